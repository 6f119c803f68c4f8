package game

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"unsafe"
)

// A cell holds its card's symbol, or one of these.
const (
	removed int32 = -1 - iota
	undealt
)

// reviewEvery is the number of turns between two looks at the context.
const reviewEvery = 128

// A Referee deals a board and lets strategies play it, one game at a time. It
// allocates nothing for a game that is played to its end.
type Referee struct {
	// OnFlip, if set, is told of every legal flip before the strategy is.
	OnFlip func(Card)

	// The game in progress.
	cells       []int32
	unwatched   []int32 // cells, or nil to send every flip through flipSlowly
	upAt        int     // the face-up card's location, or -1 between turns
	pairsLeft   int32
	untilReview int64 // counts the turns down
	nextReview  int64
	ended       error // the fault or the cancellation that ended it early
	ctx         context.Context
	board       Board
	knownCopy   []Card
	random      stream

	// The deal.
	rules     Rules
	seed      int
	deck      []int32
	known     []Card
	symbols   []int32    // the permutation that hides a dealer's order of symbols
	adversary *adversary // nil unless the deal is lazy
	dealing   stream
}

// NewReferee returns a referee for the rules, with nothing dealt yet.
func NewReferee(rules Rules) (*Referee, error) {
	rules, err := rules.Resolve()
	if err != nil {
		return nil, err
	}
	r := &Referee{rules: rules, cells: make([]int32, 2*rules.Pairs)}
	if rules.Dealer == Adversary {
		r.adversary = new(adversary)
	}
	return r, nil
}

// Play lets a strategy play the current deal from its start, and returns the
// turns that it took. The error is a *[Fault], or the context's if that ended
// the game; cancellation is noticed within 128 turns.
func (r *Referee) Play(ctx context.Context, strategy func(*Board) error) (turns int64, err error) {
	if r.deck == nil {
		return 0, errors.New("nothing has been dealt")
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	r.setUp(ctx)
	defer func() {
		if panicked := recover(); panicked != nil && r.ended == nil {
			r.ended = &Fault{Kind: FaultPanic, Message: fmt.Sprint(panicked), Detail: string(debug.Stack())}
		}
		if r.ended != nil && ctx.Err() != nil {
			r.ended = ctx.Err()
		}
		turns, err = r.turns(), r.ended
	}()
	if err := strategy(&r.board); r.ended == nil && (err != nil || r.pairsLeft > 0) {
		r.ended = r.blame(err)
	}
	return r.turns(), r.ended
}

func (r *Referee) setUp(ctx context.Context) {
	if r.adversary != nil {
		r.adversary.reset(r.deck)
	}
	copy(r.cells, r.deck)
	r.unwatched = r.cells
	if r.OnFlip != nil {
		r.unwatched = nil
	}
	r.upAt, r.pairsLeft = -1, int32(r.rules.Pairs)
	r.nextReview = min(reviewEvery, r.rules.MaxTurns)
	r.untilReview = r.nextReview
	r.ended, r.ctx = nil, ctx
	r.board = Board{unsafe.Pointer(r)}
	r.random.inUse = false
}

// blame names the fault of a strategy that returned err too soon, or at all.
func (r *Referee) blame(err error) *Fault {
	if err == nil {
		return &Fault{Kind: FaultGaveUp, Message: fmt.Sprintf(
			"returned on turn %d with %d of %d pairs on the board", r.turns()+1, r.pairsLeft, r.rules.Pairs)}
	}
	own, ok := errors.AsType[*Fault](err)
	if ok && own != nil && slices.Contains([]FaultKind{FaultCrash, FaultTimeout, FaultProtocol}, own.Kind) {
		return own
	}
	return &Fault{Kind: FaultError, Message: err.Error()}
}

func (r *Referee) turns() int64 { return r.nextReview - r.untilReview }

// flipSlowly is the one path of every flip that is illegal, watched or of a
// card not yet dealt.
func (r *Referee) flipSlowly(location int) (symbol int) {
	illegal := ""
	switch {
	case r.ended != nil:
		r.abort(r.ended)
	case r.pairsLeft == 0:
		illegal = "after the last pair had left the board"
	case location < 0 || location >= len(r.cells):
		illegal = fmt.Sprintf("but the locations are 0 to %d", len(r.cells)-1)
	case r.cells[location] == removed:
		illegal = "whose card has left the board"
	case location == r.upAt:
		illegal = "which is already face up"
	case r.cells[location] == undealt:
		r.dealLazily(location)
	}
	if illegal != "" {
		r.abort(&Fault{Kind: FaultIllegalFlip, Message: fmt.Sprintf(
			"turn %d flipped location %d, %s", r.turns()+1, location, illegal)})
	}
	if r.OnFlip != nil {
		r.OnFlip(Card{location, int(r.cells[location])})
	}
	usual := r.unwatched
	r.unwatched = r.cells
	symbol = (&Board{unsafe.Pointer(r)}).Flip(location)
	r.unwatched = usual
	return symbol
}

// review ends a game that has been cancelled or has run out of turns. It passes
// the symbol through so that Flip has nothing to keep across the call.
func (r *Referee) review(symbol int) int {
	if r.pairsLeft == 0 {
		return symbol
	}
	if err := r.ctx.Err(); err != nil {
		r.abort(err)
	}
	if r.nextReview == r.rules.MaxTurns {
		r.abort(&Fault{Kind: FaultTurnLimit, Message: fmt.Sprintf(
			"turn %d, the last allowed, left %d of %d pairs on the board", r.nextReview, r.pairsLeft, r.rules.Pairs)})
	}
	r.untilReview = min(reviewEvery, r.rules.MaxTurns-r.nextReview)
	r.nextReview += r.untilReview
	return symbol
}

// abort records why the game ends and only then unwinds the strategy, so one
// that recovers finds the game done and can flip nothing more.
func (r *Referee) abort(cause error) {
	r.ended, r.unwatched, r.pairsLeft = cause, nil, 0
	panic(unwind{})
}

type unwind struct{}
