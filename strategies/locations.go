package strategies

import (
	"slices"

	"example.com/memarena/strategies/game"
)

// A route is an order in which to explore a board.
type route struct {
	arrange   func(locations []int32) // reorders them from lowest first; nil to leave them so
	locations []int32
	reusable  bool // they are a whole board's
}

// unseen lists the locations of a new game, but for the known cards. That costs
// a fair part of a game, so the list is kept for the next and must not be changed.
func (r *route) unseen(b *game.Board) []int32 {
	if whole := len(b.Known()) == 0; !whole || !r.reusable || len(r.locations) != 2*b.Pairs() {
		r.locations, r.reusable = unknownLocations(r.locations, b), whole
		if r.arrange != nil {
			r.arrange(r.locations)
		}
	}
	return r.locations
}

// A queue hands out locations in order.
type queue struct {
	locations []int32
	taken     int
}

func (q *queue) left() int { return len(q.locations) - q.taken }

func (q *queue) next() int {
	q.taken++
	return int(q.locations[q.taken-1])
}

// allLocations lists a board's locations in a buffer, lowest first.
func allLocations(buffer []int32, b *game.Board) []int32 {
	locations := resized(buffer, 2*b.Pairs())
	for i := range locations {
		locations[i] = int32(i)
	}
	return locations
}

// unknownLocations is allLocations, but for the cards shown before play.
func unknownLocations(buffer []int32, b *game.Board) []int32 {
	const known = -1
	locations, cards := allLocations(buffer, b), b.Known()
	if len(cards) == 0 {
		return locations
	}
	for _, card := range cards {
		locations[card.Location] = known
	}
	return slices.DeleteFunc(locations, func(location int32) bool { return location == known })
}

// takePair spends a turn on two cards that are known to match, lower location first.
func takePair(b *game.Board, one, other int) {
	b.Flip(min(one, other))
	b.Flip(max(one, other))
}

// resized reuses a buffer if it is big enough.
func resized(buffer []int32, size int) []int32 {
	return slices.Grow(buffer[:0], size)[:size]
}
