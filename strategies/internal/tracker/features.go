package tracker

import (
	"math/bits"

	"example.com/memarena/strategies/mates"
)

// fitted is the policy that scores each candidate with a network. The features
// are scaled to about 1, and the weights were fitted to them as they stand.
type fitted struct {
	survey
	memory   int
	networks *weights
	choose   func(*mates.Graph, *Choice) int // nil unless weights are being fitted

	// For the choice in hand.
	choice         Choice
	scores         []float32
	hand           []int   // the held cards, oldest first; the last may be face up
	held, faceDown uint64  // faceDown is the held cards but the one that is face up
	open           uint64  // the cards that may be the mates of all that are held, or else of the oldest
	narrowed       uint64  // the cards not held whose degree is below the mean
	perOther       float32 // 1 over the number of other cards
	leastDegree    int     // of faceDown
	weightScale    float32
	weights        [surveyed]float32 // of the held cards and the candidates
	heldWeight     float32           // of faceDown
	pull           [surveyed]float32 // how likely a candidate is to match faceDown, times the other cards
	mostPull       float32
}

func (f *fitted) start(g *mates.Graph, memory int, choose func(*mates.Graph, *Choice) int) {
	f.memory, f.networks, f.choose = memory, weightsFor(memory), choose
	f.renumber(g.Open())
	f.size = 0 // The survey is of another game.
}

func (f *fitted) prepare(g *mates.Graph, kind Kind) {
	f.update(g)
	f.choice.reset(kind)
	f.perOther, f.weightScale = reciprocal[f.size-1], f.scale()
	f.held, f.hand = 0, f.hand[:0]
	for _, held := range g.Held() {
		card := int(f.number[held.Location])
		f.hand = append(f.hand, card)
		f.held |= bit(card)
		f.weights[card] = f.weight(card, f.weightScale)
	}
	faceDown := f.hand
	if kind == SecondFlip {
		faceDown = f.hand[:len(f.hand)-1]
	}
	f.faceDown, f.heldWeight, f.leastDegree = 0, 0, f.size-1
	for _, card := range faceDown {
		f.faceDown |= bit(card)
		f.heldWeight += f.weights[card]
		f.leastDegree = min(f.leastDegree, f.degree[card])
	}
	f.open = f.all &^ f.held
	for _, card := range f.hand {
		if f.open&f.mates[card] != 0 {
			f.open &= f.mates[card]
		}
	}
	f.narrowed = f.below[(f.ends+f.size-1)/f.size] &^ f.held
}

// pick returns the location of the candidate with the highest score, or the first of several.
func (f *fitted) pick(g *mates.Graph) int {
	c := &f.choice
	if f.choose != nil {
		return c.Locations[f.choose(g, c)]
	}
	f.scores = f.networks.byKind[c.Kind].AppendScores(f.scores[:0], c)
	best := 0
	for i, score := range f.scores {
		if score > f.scores[best] {
			best = i
		}
	}
	return c.Locations[best]
}

// shortlist returns the flips that are worth scoring, and works out their pull.
// The more memory, the shorter the game, and the longer the list can be.
func (f *fitted) shortlist(allowed uint64) uint64 {
	fresh := allowed &^ f.below[f.size-1]
	allowed &^= fresh & (fresh - 1) // Of the cards never compared, one stands for all.
	open := allowed & f.open
	widest := open &^ f.narrowest(open, max(count(open)-3, 0))
	list := f.narrowest(open, 3+3*f.memory) | widest | f.narrowest(allowed&^open, 2*f.memory)

	f.mostPull = 0
	for card := range members(list) {
		var ofMates float32
		for mate := range members(f.faceDown & f.mates[card]) {
			ofMates += f.weights[mate]
		}
		f.weights[card] = f.weight(card, f.weightScale)
		f.pull[card] = times(ofMates, f.weights[card])
		f.mostPull = max(f.mostPull, f.pull[card])
	}
	return list
}

// context takes three figures whose meaning depends on the choice.
func (f *fitted) context(slots float32, degree int, chance float32) Context {
	return Context{
		1,
		ratio(f.size-32, 32),
		times(8, f.perOther),
		slots,
		ratio(2, min(f.memory, surveyed)+1),
		capped(ratio(2*f.memory, f.size-1)),
		ratio(degree, f.size-1),
		capped(chance),
	}
}

func (f *fitted) flipContext(degree int) Context {
	free := min(f.memory-count(f.faceDown), 2)
	return f.context(ratio(free, 2), degree, times(f.mostPull, f.perOther))
}

// describeFlip sets the features that both flips have.
func (f *fitted) describeFlip(x *Features, card int) {
	mates := f.mates[card]
	if f.mostPull > 0 {
		x[0] = f.pull[card] / f.mostPull
	}
	x[2] = share(mates, f.faceDown)
	x[3] = f.centered(f.degree[card])
	x[4] = f.rank(card)
	x[5] = share(mates, f.open)
	x[6] = ratio(2, count(mates&^f.held)+1)
	x[7] = f.crowding(card)
	x[8] = times(2, capped(times(f.pull[card], f.perOther)))
}

func (f *fitted) firstFlip(g *mates.Graph) int {
	f.prepare(g, FirstFlip)
	list := f.shortlist(f.all &^ f.held)
	f.choice.Context = f.flipContext(f.leastDegree)
	for card := range members(list) {
		x := f.choice.add(f.location[card])
		f.describeFlip(x, card)
		seconds := f.mates[card] & f.open
		x[1] = scarcity(seconds & f.narrowed)
		x[9] = indicator(f.degree[card] < f.leastDegree)
		x[10] = indicator(seconds != 0)
		x[11] = ratio(count(seconds), f.degree[card])
	}
	return f.pick(g)
}

func (f *fitted) secondFlip(g *mates.Graph) int {
	f.prepare(g, SecondFlip)
	first := f.hand[len(f.hand)-1]
	var informative uint64
	for _, card := range f.hand {
		informative |= f.mates[card]
	}
	list := f.shortlist(informative)
	f.choice.Context = f.flipContext(f.degree[first])
	for card := range members(list) {
		x := f.choice.add(f.location[card])
		f.describeFlip(x, card)
		mates := f.mates[card]
		lucky := times(times(f.weights[card], f.weights[first]), f.perOther)
		x[1] = scarcity(mates & f.narrowed)
		x[9] = indicator(mates&bit(first) != 0)
		x[10] = times(times(2, x[9]), capped(lucky))
		x[11] = share(f.mates[first], mates)
	}
	return f.pick(g)
}

func (f *fitted) leastUseful(g *mates.Graph) int {
	f.prepare(g, Forget)
	held := len(f.hand)
	moreToGo := indicator(held > f.memory+1)
	f.choice.Context = f.context(moreToGo, f.leastDegree, reciprocal[f.leastDegree])
	for _, card := range f.hand {
		mates, degree := f.mates[card], f.degree[card]
		shared, openAfter := 0, f.all&^f.held
		for other := range members(f.held &^ bit(card)) {
			shared += count(mates & f.mates[other])
			openAfter &= f.mates[other]
		}
		nextDegree := f.size - 1
		if openAfter != 0 {
			nextDegree = f.degree[bits.TrailingZeros64(f.narrowest(openAfter, 1))]
		}
		*f.choice.add(f.location[card]) = Features{
			f.centered(degree),
			ratio(2, degree),
			times(f.weights[card]/f.heldWeight, float32(held)) - 1,
			ratio(count(f.held&f.below[degree]), held-1),
			f.rank(card),
			times(ratio(shared, degree), reciprocal[held-1]),
			f.centered(nextDegree),
			scarcity(mates & f.narrowed),
			f.crowding(card),
			scarcity(openAfter & f.narrowed),
			ratio(2, count(openAfter)+1),
			share(mates, f.open),
		}
	}
	return f.pick(g)
}

// centered turns a number of other cards into a figure from -1 to 1.
func (f *fitted) centered(cards int) float32 { return times(float32(2*cards), f.perOther) - 1 }

// rank is -1 for the card of the lowest degree, and 1 for that of the highest.
func (f *fitted) rank(card int) float32 { return f.centered(count(f.below[f.degree[card]])) }

// crowding is above 0 if a card's possible mates have many of their own.
func (f *fitted) crowding(card int) float32 {
	return times(f.weights[card], times(float32(4*f.degree[card]), f.perOther)) - 4
}

// scarcity is 1 for no cards, and falls towards 0.
func scarcity(cards uint64) float32 { return ratio(2, count(cards)+2) }

// share returns how much of one set is in another.
func share(in, of uint64) float32 { return ratio(count(in&of), count(of)) }

// ratio is 0 if it would divide by 0.
func ratio(part, of int) float32 { return times(float32(part), reciprocal[of]) }

var reciprocal = func() (table [surveyed + 3]float32) {
	for i := 1; i < len(table); i++ {
		table[i] = 1 / float32(i)
	}
	return table
}()

func capped(x float32) float32 { return min(x, 1) }

func indicator(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}
