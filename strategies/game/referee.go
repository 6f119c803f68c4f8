package game

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
)

// A cell holds its card's symbol, or one of these.
const (
	undealt int32 = -1 - iota
	removed
)

// reviewEvery is the number of turns between two looks at the context.
const reviewEvery = 128

// A Move is a flip as the player saw it, or a Forget.
type Move struct {
	Card        // that was flipped
	Label  int  // that it showed, which is its symbol if memory has no bound; or the one given to Forget
	Match  bool // it took a pair
	Forget bool
	// Illegal marks a flip that showed nothing and ended the turn, under a budget. Its symbol and label are -1.
	Illegal bool
}

// A Referee deals a board and lets strategies play it, one game at a time. Make
// one with [NewReferee]. It allocates nothing for a game that is played to its end.
type Referee struct {
	// OnFlip, if set, is told of every legal flip before the strategy is. The
	// card has its true symbol, never a label. The denier may yet revise it.
	OnFlip func(Card)
	// OnMove, if set, is told of every legal flip too, under a budget of every
	// illegal one, and under a bound on memory of every Forget.
	OnMove func(Move)

	// The game in progress.
	cells []int32
	// At most one of these is the cells. With neither, every flip goes through flipInFull.
	quickCells, labelledCells []int32
	upAt                      int // the face-up card's location, or -1 between turns
	pairsLeft                 int32
	untilReview               int64 // counts the turns down
	nextReview                int64
	ended                     error // the fault or the cancellation that ended it early, or errStopped
	leftAtEnd                 int32 // pairsLeft, when that was set
	ctx                       context.Context
	labels                    labels
	knownCopy                 []Card
	random                    stream

	boards    [251]Board
	lastBoard int
	retired   *Referee     // behind the board of every game that is over; nil in that one itself
	strays    atomic.Int32 // see unwind

	// The deal.
	rules    Rules
	deal     func(*Referee)
	lastSeed int
	lastTurn int64 // the Budget, or else MaxTurns
	seed     int
	deck     []int32
	known    []Card
	symbols  []int32 // the permutation that hides a dealer's order of symbols
	hook     hook    // nil unless the dealer is adaptive
	dealing  stream
}

// NewReferee returns a referee for the rules, with nothing dealt yet.
func NewReferee(rules Rules) (*Referee, error) {
	rules, err := rules.Resolve()
	if err != nil {
		return nil, err
	}
	d, _ := findDealer(rules.Dealer)
	r := &Referee{
		rules: rules, deal: d.deal, lastSeed: rules.LastSeed(), cells: apart(2 * rules.Pairs),
		lastTurn: max(rules.Budget, rules.MaxTurns), retired: newRetired(rules),
	}
	if rules.Memory > 0 {
		r.labels = newLabels(rules)
	}
	if d.newHook != nil {
		r.hook = d.newHook()
	}
	return r, nil
}

// Play lets a strategy play the current deal from its start, and returns the
// turns that it took. The error is a *[Fault], or the context's if that ended
// the game; cancellation is noticed within 128 turns.
//
// Under a Budget, a game that is not done when the turns run out, or when the
// strategy returns nil, is no fault. It scores the budget plus the pairs left.
func (r *Referee) Play(ctx context.Context, strategy func(*Board) error) (turns int64, err error) {
	if r.deck == nil {
		return 0, errors.New("nothing has been dealt")
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	r.setUp(ctx)
	board := r.newBoard()
	defer func() {
		r.retire(board)
		if panicked := recover(); panicked != nil && r.ended == nil {
			r.ended = faultOf(panicked)
		}
		if r.ended != nil && ctx.Err() != nil {
			r.ended = ctx.Err()
		}
		turns, err = r.outcome()
	}()
	err = strategy(board)
	if r.ended == nil && (err != nil || r.pairsLeft > 0) {
		r.ended, r.leftAtEnd = r.blame(err), r.pairsLeft
	}
	return turns, err // The deferred call gives both their values.
}

// errStopped ends a game under a budget. It is no fault, and never leaves the referee.
var errStopped = errors.New("the budget has stopped the game")

func (r *Referee) outcome() (score int64, err error) {
	switch {
	case r.ended != errStopped: //nolint:errorlint // It is never wrapped, and every game comes this way.
		return r.turns(), r.ended
	case r.leftAtEnd == 0:
		return r.turns(), nil
	}
	return r.rules.Budget + int64(r.leftAtEnd), nil
}

func (r *Referee) setUp(ctx context.Context) {
	if r.hook != nil {
		r.hook.start(r)
	}
	copy(r.cells, r.deck)
	r.quickCells, r.labelledCells = nil, nil
	switch {
	case r.OnFlip != nil || r.OnMove != nil:
	case !r.bounded():
		r.quickCells = r.cells
	case r.hook == nil && len(r.labels.symbols) <= lowLabels:
		r.labelledCells = r.cells
	}
	if r.bounded() {
		r.labels.reset(r.known)
	}
	r.upAt, r.pairsLeft = -1, int32(r.rules.Pairs)
	r.nextReview = min(reviewEvery, r.lastTurn)
	r.untilReview = r.nextReview
	r.ended, r.ctx = nil, ctx
	r.random.inUse = false
}

// blame says what it means that a strategy returned err too soon, or at all.
func (r *Referee) blame(err error) error {
	if err == nil && r.rules.Budget > 0 {
		return errStopped
	}
	if err == nil {
		return &Fault{Kind: FaultGaveUp, Message: fmt.Sprintf(
			"returned on turn %d with %d of %d pairs on the board", r.turns()+1, r.pairsLeft, r.rules.Pairs)}
	}
	own, ok := errors.AsType[*Fault](err)
	ownKinds := []FaultKind{FaultCrash, FaultTimeout, FaultProtocol, FaultBuild, FaultGaveUp}
	if ok && own != nil && slices.Contains(ownKinds, own.Kind) {
		return own
	}
	return &Fault{Kind: FaultError, Message: err.Error()}
}

func (r *Referee) bounded() bool { return r.rules.Memory > 0 }

func (r *Referee) turns() int64 { return r.nextReview - r.untilReview }

// flipInFull is the whole rule of a flip, of which [Board.Flip] repeats the usual cases.
func (r *Referee) flipInFull(location int) (shown int) {
	if err := r.objection(); err != nil {
		r.abort(err)
		return 0
	}
	if !r.isLegal(location) {
		return r.refuse(location)
	}
	if r.hook != nil {
		r.hook.decide(r, location)
	}
	symbol := r.cells[location]
	if r.OnFlip != nil {
		r.OnFlip(Card{location, int(symbol)})
	}
	shown = int(symbol)
	if r.bounded() {
		shown = r.labels.hold(symbol)
	}
	match := r.upAt >= 0 && r.cells[r.upAt] == symbol
	if r.OnMove != nil {
		r.OnMove(Move{Card: Card{location, int(symbol)}, Label: shown, Match: match})
	}
	if r.upAt < 0 {
		r.upAt = location
		return shown
	}

	if match {
		r.cells[r.upAt], r.cells[location] = removed, removed
		r.pairsLeft--
		if r.bounded() {
			r.labels.free(shown)
		}
	}
	return r.endTurn(shown)
}

func (r *Referee) endTurn(shown int) int {
	r.upAt = -1
	r.untilReview--
	if r.untilReview == 0 {
		return r.review(shown)
	}
	return shown
}

// objection returns why the game cannot go on with any flip, or nil.
func (r *Referee) objection() error {
	if r.ended == nil && r.bounded() && r.upAt < 0 && r.labels.held > r.rules.Memory {
		return &Fault{Kind: FaultOverMemory, Message: fmt.Sprintf(
			"turn %d began with %d symbols held, and memory is %d; forget some first",
			r.turns()+1, r.labels.held, r.rules.Memory)}
	}
	return r.ended
}

func (r *Referee) isLegal(location int) bool {
	return location >= 0 && location < len(r.cells) && r.cells[location] != removed && location != r.upAt
}

// refuse answers an illegal flip, which under a budget costs the turn, and otherwise the game.
func (r *Referee) refuse(location int) (shown int) {
	switch {
	case r.rules.Budget == 0:
		r.abort(&Fault{Kind: FaultIllegalFlip, Message: fmt.Sprintf(
			"turn %d flipped location %d, %s", r.turns()+1, location, r.whyIllegal(location))})
	case r.pairsLeft == 0: // The game is done, so there is no turn to lose.
		r.abort(errStopped)
	default:
		if r.OnMove != nil {
			r.OnMove(Move{Card: Card{location, none}, Label: none, Illegal: true})
		}
		return r.endTurn(none)
	}
	return none
}

func (r *Referee) whyIllegal(location int) string {
	const hint = "; under --budget that only costs the turn"
	switch {
	case r.pairsLeft == 0:
		return "after the last pair had left the board; under --budget that only ends the game"
	case location < 0 || location >= len(r.cells):
		return fmt.Sprintf("but the locations are 0 to %d", len(r.cells)-1) + hint
	case location == r.upAt:
		return "which is already face up" + hint
	}
	return "whose card has left the board" + hint
}

// review ends a game that has been cancelled or has run out of turns. It passes
// the symbol through so that Flip has nothing to keep across the call.
func (r *Referee) review(symbol int) int {
	switch {
	case r.pairsLeft == 0:
	case r.ctx.Err() != nil:
		r.abort(r.ctx.Err())
	case r.nextReview == r.rules.Budget:
		r.abort(errStopped)
	case r.nextReview == r.rules.MaxTurns:
		r.abort(&Fault{Kind: faultTurnLimit, Message: fmt.Sprintf(
			"turn %d, the last allowed, left %d of %d pairs on the board; --budget scores such a game",
			r.nextReview, r.pairsLeft, r.rules.Pairs)})
	default:
		r.untilReview = min(reviewEvery, r.lastTurn-r.nextReview)
		r.nextReview += r.untilReview
	}
	return symbol
}

// apart makes a buffer that shares no cache line with any other, which another worker may be writing.
func apart(size int) []int32 {
	const line = 32
	return make([]int32, size+2*line)[line:][:size:size]
}
