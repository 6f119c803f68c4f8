package gamelog

import (
	"fmt"

	"example.com/memarena/strategies/game"
)

// strangers are the games of a file from elsewhere, whose decks are numbered as seeds.
type strangers struct {
	games  []*Game
	deals  []strangeDeal     // by seed
	seeds  map[string][]int  // by deck: its first deal, its second and so on
	played map[[2]string]int // by player and deck
}

type strangeDeal struct {
	cards []string
	line  int
}

func newStrangers() *strangers {
	return &strangers{seeds: map[string][]int{}, played: map[[2]string]int{}}
}

// add gives a game its seed. A player's second game on a deck is another deal.
func (s *strangers) add(g *Game, cards []string) {
	deck := fmt.Sprintf("%q", cards)
	before := s.played[[2]string{g.Strategy, deck}]
	s.played[[2]string{g.Strategy, deck}]++
	if before == len(s.seeds[deck]) {
		s.seeds[deck] = append(s.seeds[deck], len(s.deals))
		s.deals = append(s.deals, strangeDeal{cards, g.line})
	}
	g.Seed = s.seeds[deck][before]
	s.games = append(s.games, g)
}

// joinLog makes the games a log's one table.
func (s *strangers) joinLog(l *Log, budget int64) error {
	var last strangeDeal
	decks, err := game.NewDecks(func(yield func([]string) bool) {
		for _, last = range s.deals {
			if !yield(last.cards) {
				return
			}
		}
	})
	if err != nil {
		return l.lineError(last.line, err)
	}
	decks.File = l.path
	t, err := l.addTable(game.Rules{Pairs: decks.Pairs, Decks: decks, Budget: budget})
	if err != nil {
		return l.lineError(last.line, err)
	}
	for _, g := range s.games {
		if err := t.add(g); err != nil {
			return l.lineError(g.line, err)
		}
	}
	return nil
}
