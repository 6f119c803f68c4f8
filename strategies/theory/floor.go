package theory

import "example.com/memarena/strategies/game"

// maxFloor is the largest board whose floor is counted, since the work grows as the cube of the pairs.
const maxFloor = 300

// Rounding must never lose a share, since that would raise the floor. So each
// share gains more than its sums and products can lose, and none can underflow.
const (
	roundUp    = 1 + 0x1p-48
	leastShare = 1e-280
)

// Floor returns a mean that no player beats on fair shuffles, under the rules'
// Pairs, Known and Memory. With known cards, or above 300 pairs, it cannot allow
// for the bound on memory, and is the best mean with perfect memory.
func Floor(rules game.Rules) (mean float64, allowsForMemory bool) {
	allowsForMemory = rules.Known == 0 && rules.Pairs <= maxFloor
	switch {
	case allowsForMemory && !memorySuffices(rules):
		return countFloor(rules.Pairs, rules.Memory), true
	case rules.Pairs <= maxMoments:
		return perfectMean(rules.Pairs, rules.Known), allowsForMemory
	case rules.Known > 0:
		return asymptote(rules.Pairs, rules.Known) - 1, false // The asymptote is within a turn.
	}
	return asymptote(rules.Pairs, 0) - 0.04/float64(rules.Pairs), false // It is over by 0.039/pairs.
}

// shares bound, for each number of misses, the share of the pairings that any
// one player finishes with no more. They end where all may be finished.
type shares []float64

func (s shares) within(misses int) float64 {
	switch {
	case misses < 0:
		return 0
	case misses < len(s):
		return s[misses]
	}
	return 1
}

// countFloor bounds the shares of bigger and bigger boards. The mean is the sum
// of what is left unfinished. docs/theory.md has the argument.
//
// It counts only tidy players. One takes a pair as soon as it shows, flips a held
// card only to do so, and forgets only between turns, down to its memory. It can
// imitate any other player: it holds what the other holds, skips the flips whose
// result it knows, and spends a spare second flip on any card that is not held.
// It then misses no more often, and a game lasts its pairs plus its misses. Each
// min in the recurrence says that no more pairings can be finished than exist.
func countFloor(pairs, memory int) float64 {
	// Rows are indexed by the cards held.
	fewer, row := make([]shares, memory+1), make([]shares, memory+1)
	for n := 1; n <= pairs; n++ {
		fewer, row = row, fewer
		for k := min(n, memory); k >= 0; k-- {
			p := chancesAt(n, k)
			// After two new cards the player holds k+2, or forgets down to its memory. It may then finish
			// a share of all the pairings that the cards kept allow, but no more than are left.
			more, allowed := k+2, p.bothNew
			switch k {
			case memory:
				more, allowed = memory, 1
			case memory - 1:
				more, allowed = memory, p.lucky+p.late+p.bothNew
			}
			mate, same := fewer[max(k-1, 0)], fewer[k]
			row[k] = row[k][:0]
			for misses := 0; ; misses++ {
				share := p.mate*mate.within(misses) + p.lucky*same.within(misses) + p.late*same.within(misses-1) +
					min(p.bothNew, allowed*row[more].within(misses-1))
				share = share*roundUp + leastShare
				if share >= 1 {
					break
				}
				row[k] = append(row[k], share)
			}
		}
	}
	mean := float64(pairs)
	for _, share := range row[0] {
		mean += 1 - share
	}
	return mean * (1 - float64(len(row[0])+1)*0x1p-52) // less what that sum can gain by rounding
}

// worstDealFloor returns the turns that some deck takes from any player with no known cards.
func worstDealFloor(pairs, memory int) int64 {
	var floor int64
	for _, dealer := range game.Dealers() {
		floor = max(floor, game.Rules{Pairs: pairs, Memory: memory, Dealer: dealer}.Facts().Floor)
	}
	return floor
}
