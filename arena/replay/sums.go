package replay

import "example.com/memarena/arena/internal/stats"

// These are the places of a game's figures. Those of the kinds come first.
const (
	firstQuarter   = len(kinds)
	allTurns       = firstQuarter + 4
	score          = allTurns + 1 // which is more than the turns in a game that the budget stopped
	newComparisons = score + 1
)

// counts are the figures of one game.
type counts [newComparisons + 1]int64

func (c *counts) add(v verdict, pairs int) {
	taken := int(c[collect] + c[match])
	c[firstQuarter+4*taken/pairs]++
	c[v.kind]++
	c[allTurns]++
	c[newComparisons] += v.comparisons
}

// sums are those of two entrants' games, which come seed by seed.
type sums struct {
	games        [2]int64
	last, totals [2]counts
	differences  [newComparisons]stats.Sample // the first entrant's less the second's
	rates        stats.Ratios                 // of new comparisons to turns
}

func (s *sums) add(entrant int, game counts) {
	s.games[entrant]++
	s.last[entrant] = game
	for figure, count := range game {
		s.totals[entrant][figure] += count
	}
	if s.games[0] != s.games[1] {
		return
	}
	a, b := s.last[0], s.last[1]
	for figure := range s.differences {
		s.differences[figure].Add(a[figure] - b[figure])
	}
	s.rates.Add(a[newComparisons], a[allTurns], b[newComparisons], b[allTurns])
}

// mean is for each game, but that of the new comparisons is for each turn.
func (s *sums) mean(entrant, figure int) float64 {
	over := s.games[entrant]
	if figure == newComparisons {
		over = s.totals[entrant][allTurns]
	}
	return float64(s.totals[entrant][figure]) / float64(over)
}

// A difference is the first entrant's figure less the second's. As in a result,
// it has no interval on few games, or if it is the same in all.
type difference struct {
	Mean float64  `json:"mean_diff"`
	Low  *float64 `json:"ci_low"`
	High *float64 `json:"ci_high"`
}

func (s *sums) difference(figure int, confidence float64) difference {
	var sample interface {
		Mean() float64
		Margin(critical float64) float64
	} = &s.rates
	if figure != newComparisons {
		sample = s.differences[figure]
	}
	d := difference{Mean: sample.Mean()}
	if s.games[0] < stats.FewestGames {
		return d
	}
	if margin := sample.Margin(stats.Critical(1-confidence, s.games[0]-1)); margin > 0 {
		d.Low, d.High = new(d.Mean-margin), new(d.Mean+margin)
	}
	return d
}
