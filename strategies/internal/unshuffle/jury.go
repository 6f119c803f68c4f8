// Package unshuffle works out from a few cards which deck [shuffle.LCG] has
// dealt. A [Jury] is shown each card as it is seen, and says where a mate is
// likeliest to lie.
package unshuffle

import (
	"slices"

	"example.com/memarena/shuffle"
)

const (
	// cardsToDeal bounds the work of a game: the seeds are listed once their
	// decks have about this many cards in all, or there is about one of them.
	cardsToDeal = 1 << 16
	// crowding is the room for seeds, as a multiple of that number. The LCG's
	// low bits make some cards leave several times the average.
	crowding = 3

	unseen = -1
)

// A Jury is the decks of all the seeds that fit the cards seen. It is empty
// until the cards at the highest locations leave few enough of them, and again
// when no seed fits. It allocates only for a new size of board.
type Jury struct {
	seen    []int32 // the symbol at each location, or unseen
	highest int     // no unseen card lies above it
	depth   int     // how many top cards the next try at listing the seeds takes
	listed  bool
	jurors  []juror

	top    [maxTop]int32 // the highest cards, highest first
	seeds  []int32       // its capacity is the room for jurors
	seats  []int32       // the jurors' slices, one after another
	firsts []int32       // the lower location of each symbol, in the deck being seated
	votes  []int32       // by location; all zero between two votes
}

// A juror has the symbol at each location, and the location of its mate.
type juror struct{ deck, mates []int32 }

// Start begins a game, with no card seen.
func (j *Jury) Start(pairs int) {
	cards := 2 * pairs
	affordable := max(1, cardsToDeal/cards)
	if len(j.seen) != cards {
		room := crowding * affordable
		*j = Jury{
			seen:   make([]int32, cards),
			jurors: make([]juror, 0, room),
			seeds:  make([]int32, 0, room),
			seats:  make([]int32, room*2*cards),
			firsts: make([]int32, pairs),
			votes:  make([]int32, cards),
		}
	}
	for location := range j.seen {
		j.seen[location] = unseen
	}
	j.highest = cards - 1
	j.depth = depthToLeave(affordable, cards)
	j.listed = false
	j.jurors = j.jurors[:0]
}

// depthToLeave returns how many top cards leave no more than some seeds, on
// average. It is over maxTop if no search can take that many.
func depthToLeave(seeds, cards int) int {
	left := int64(states)
	for depth := 1; depth <= min(maxTop, cards-1); depth++ {
		left = 2 * left / int64(cards-depth+1)
		if left <= int64(seeds) {
			return depth
		}
	}
	return maxTop + 1
}

// Show tells the jury of a card, and dismisses the decks that lack it.
func (j *Jury) Show(location, symbol int) {
	j.seen[location] = int32(symbol)
	j.jurors = slices.DeleteFunc(j.jurors, func(member juror) bool { return member.deck[location] != int32(symbol) })
}

// HighestUnseen returns the location that the jury most needs to see. There
// must be an unseen card.
func (j *Jury) HighestUnseen() int {
	for j.seen[j.highest] != unseen {
		j.highest--
	}
	return j.highest
}

// Mate guesses where a card's mate lies, which must not have been seen. It is
// the location that most jurors vote for, and among equals the highest unseen.
func (j *Jury) Mate(location int) int {
	next := j.HighestUnseen()
	seenOnTop := len(j.seen) - 1 - next
	for !j.listed && j.depth <= min(seenOnTop, maxTop) {
		j.summon()
	}
	switch len(j.jurors) {
	case 0:
		return next
	case 1: // Counting would cost a big board a miss of the cache on every turn.
		return int(j.jurors[0].mates[location])
	default:
		return j.vote(location)
	}
}

// summon seats the seeds that fit. If they are too many, it asks for another card.
func (j *Jury) summon() {
	for step := range j.depth {
		j.top[step] = j.seen[len(j.seen)-1-step]
	}
	j.seeds, j.listed = listSeeds(j.seeds, len(j.seen), j.top[:j.depth])
	if !j.listed {
		j.depth++
		return
	}
	for _, seed := range j.seeds {
		j.seat(int(seed))
	}
}

// seat deals a seed's deck, and keeps it if it has every card seen.
func (j *Jury) seat(seed int) {
	cards := len(j.seen)
	free := j.seats[len(j.jurors)*2*cards:]
	deck, mates := free[:cards], free[cards:2*cards]
	shuffle.LCG(deck, seed)
	for location, symbol := range j.seen {
		if symbol != unseen && symbol != deck[location] {
			return
		}
	}

	for location, symbol := range slices.Backward(deck) {
		j.firsts[symbol] = int32(location)
	}
	// A lower card is noted as its own mate, until the higher one puts that right.
	for location, symbol := range deck {
		first := j.firsts[symbol]
		mates[location] = first
		mates[first] = int32(location)
	}
	j.jurors = append(j.jurors, juror{deck, mates})
}

// vote does not depend on the order of the jurors, which may differ between platforms.
func (j *Jury) vote(location int) int {
	var winner, most int32
	for _, member := range j.jurors {
		mate := member.mates[location]
		j.votes[mate]++
		if j.votes[mate] > most || j.votes[mate] == most && mate > winner {
			winner, most = mate, j.votes[mate]
		}
	}
	for _, member := range j.jurors {
		j.votes[member.mates[location]] = 0
	}
	return int(winner)
}
