package unshuffle

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/memarena/shuffle"
)

// topOf returns the highest cards of a seed's deck, without dealing the rest.
func topOf(cards, seed, depth int) []int32 {
	moved := map[int]int{} // where the card now at a location started, if elsewhere
	startOf := func(location int) int {
		if start, ok := moved[location]; ok {
			return start
		}
		return location
	}
	var top []int32
	state := int64(seed)
	for last := cards - 1; len(top) < depth; last-- {
		source := int(state % int64(last+1))
		top = append(top, int32(startOf(source)/2))
		moved[source] = startOf(last)
		state = (state*1103515245 + 12345) % (1 << 31)
	}
	return top
}

// plainSeeds is listSeeds' twin. It tries every seed that gets the first card right.
func plainSeeds(cards int, top []int32) (seeds []int32) {
	for base := int64(2 * top[0]); base <= shuffle.MaxSeed; base += int64(cards) {
		for seed := base; seed <= min(base+1, shuffle.MaxSeed); seed++ {
			if fits(uint32(cards), uint32(seed), top) {
				seeds = append(seeds, int32(seed))
			}
		}
	}
	return seeds
}

// fits traces each top card back through the swaps, to where it started.
//
//go:norace
func fits(cards, state uint32, top []int32) bool {
	var sources [maxTop]uint32
	for step, symbol := range top {
		location := state % (cards - uint32(step))
		sources[step] = location
		for earlier := step - 1; earlier >= 0; earlier-- {
			if location == sources[earlier] {
				location = cards - 1 - uint32(earlier)
			}
		}
		if int32(location/2) != symbol {
			return false
		}
		state = (state*1103515245 + 12345) % (1 << 31)
	}
	return true
}

// anySeed favours the two ends, which lie on faces of the cube.
func anySeed(dice *rand.Rand) int {
	return []int{0, shuffle.MaxSeed, int(dice.Int32()), int(dice.Int32()), int(dice.Int32())}[dice.IntN(5)]
}

// anyBoard returns a number of cards from about 2^fewestBits up. Half of the
// time, one of the shuffle's first moduli is a power of two.
func anyBoard(dice *rand.Rand, fewestBits, mostBits int) int {
	power := 1 << (fewestBits + dice.IntN(mostBits-fewestBits+1))
	if dice.IntN(2) == 0 {
		return power + 2*dice.IntN(3)
	}
	return min(power+2*dice.IntN(power/2), 2*shuffle.MaxPairs)
}

func TestTheListIsThatOfTryingEverySeed(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	buffer := make([]int32, 1<<19)
	check := func(cards int, top []int32) {
		t.Helper()
		got, all := listSeeds(buffer, cards, top)
		slices.Sort(got)
		want := plainSeeds(cards, top)
		if !all || !slices.Equal(got, want) {
			t.Fatalf("%d cards under %v: listed %d seeds (all: %t), but %d fit", cards, top, len(got), all, len(want))
		}
	}
	check(52, topOf(52, 123456, 5))
	check(256, topOf(256, shuffle.MaxSeed, 3))
	for range 100 {
		cards := anyBoard(dice, 14, 20)
		top := topOf(cards, anySeed(dice), 1+dice.IntN(4))
		check(cards, top)
		top[dice.IntN(len(top))] = dice.Int32N(int32(cards / 2)) // Perhaps no seed deals this.
		check(cards, top)
	}
}

// Trying every seed is too slow on small boards. But a seed that the list can
// lose is lost on its own deck, so sampling the seeds finds it.
func TestTheListHasTheTrueSeedAndOnlySeedsThatFit(t *testing.T) {
	dice := rand.New(rand.NewPCG(3, 4))
	buffer := make([]int32, 1<<16)
	for range 300 {
		cards, seed := anyBoard(dice, 4, 4+dice.IntN(17)), anySeed(dice)
		least := depthToLeave(2000, cards)
		top := topOf(cards, seed, least+dice.IntN(maxTop-least+1))
		got, all := listSeeds(buffer, cards, top)
		if !all || !slices.Contains(got, int32(seed)) {
			t.Fatalf("%d cards under %v: seed %d is not among the %d listed (all: %t)", cards, top, seed, len(got), all)
		}
		slices.Sort(got)
		for i, listed := range got {
			if !fits(uint32(cards), uint32(listed), top) || i > 0 && listed == got[i-1] {
				t.Fatalf("%d cards under %v: seed %d does not fit, or is listed twice", cards, top, listed)
			}
		}
	}
}

func TestTheListStopsAtItsRoom(t *testing.T) {
	const cards = 2000
	top := topOf(cards, 7, 2)
	count := len(plainSeeds(cards, top))
	for _, room := range []int{0, count - 1, count} {
		got, all := listSeeds(make([]int32, room), cards, top)
		if len(got) != room || all != (room == count) {
			t.Errorf("with room for %d of %d seeds: listed %d, all: %t", room, count, len(got), all)
		}
	}
}

// plainVote deals every seed again, and counts where the decks that fit put a mate.
func plainVote(seeds []int32, cards int, seen map[int]int32, location int) (winner int) {
	votes, deck := make([]int, cards), make([]int32, cards)
	for _, seed := range seeds {
		shuffle.LCG(deck, int(seed))
		agrees := true
		for at, symbol := range seen {
			agrees = agrees && deck[at] == symbol
		}
		for at, symbol := range deck {
			if agrees && at != location && symbol == deck[location] {
				votes[at]++
			}
		}
	}
	for at, count := range votes {
		if count >= votes[winner] {
			winner = at
		}
	}
	return winner
}

func TestTheJuryVotesAsTheSeedsThatFit(t *testing.T) {
	dice := rand.New(rand.NewPCG(5, 6))
	buffer := make([]int32, 1<<16)
	var jury Jury
	var contested int
	for range 100 {
		cards := anyBoard(dice, 5, 8)
		deck := make([]int32, cards)
		shuffle.LCG(deck, anySeed(dice))
		jury.Start(cards / 2)
		top := slices.Clone(deck[cards-jury.depth:])
		slices.Reverse(top)
		seeds, _ := listSeeds(buffer, cards, top)

		seen := map[int]int32{}
		for step, symbol := range top {
			seen[cards-1-step] = symbol
			jury.Show(cards-1-step, int(symbol))
		}
		// The votes are on cards from the bottom, each of which thins the jury.
		for location := 0; location < 2 && len(seeds) <= cap(jury.seeds); location++ {
			seen[location] = deck[location]
			jury.Show(location, int(deck[location]))
			got, want := jury.Mate(location), plainVote(seeds, cards, seen, location)
			if got != want {
				t.Fatalf("%d cards, having seen %v: the mate of %d is voted to be %d, not %d", cards, seen, location, got, want)
			}
			if len(jury.jurors) > 1 {
				contested++
			}
		}
	}
	if contested < 25 {
		t.Errorf("only %d votes had more than one juror", contested)
	}
}

func TestAJuryWithoutRoomWaitsForAnotherCard(t *testing.T) {
	const cards, seed = 52, 123456
	deck := make([]int32, cards)
	shuffle.LCG(deck, seed)
	var jury Jury
	jury.Start(cards / 2)
	jury.seeds = make([]int32, 0, 50) // Five cards leave about 220 seeds, and six about 9.
	for seen := 1; seen <= 6; seen++ {
		location := cards - seen
		jury.Show(location, int(deck[location]))
		guess := jury.Mate(location)
		if seen < 6 && (guess != location-1 || len(jury.jurors) > 0) {
			t.Fatalf("after %d cards, %d jurors guess %d", seen, len(jury.jurors), guess)
		}
	}
	if !slices.ContainsFunc(jury.jurors, func(member juror) bool { return slices.Equal(member.deck, deck) }) {
		t.Errorf("the true deck is not among the %d jurors", len(jury.jurors))
	}
}
