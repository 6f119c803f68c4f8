package game

import (
	"context"
	"errors"
	"fmt"
	"path"
	"reflect"
	"runtime"
	"strings"
	"unsafe"
)

// abort records why the game ends and only then unwinds the strategy, so one
// that recovers finds the game done and can flip nothing more.
func (r *Referee) abort(cause error) {
	own, inPlay := strategyStack()
	if r.ended == nil {
		r.leftAtEnd = r.pairsLeft
		if fault, ok := errors.AsType[*Fault](cause); ok && fault.Kind != faultTurnLimit {
			fault.Detail = own
			if !inPlay {
				fault.Message += "; and a board may be used only on the goroutine that was given it"
			}
		}
		r.ended, r.quickCells, r.labelledCells, r.pairsLeft = cause, nil, nil, 0
		r.strays.Store(0)
	}
	if inPlay {
		panic(unwind{cause})
	}
	// Nothing would recover a panic on this goroutine. It may finish its turn,
	// see that the game is done and report back; if it flips on, it is ended.
	if r.strays.Add(1) > 2 {
		runtime.Goexit()
	}
}

// An unwind is the panic that takes a strategy back to Play.
type unwind struct{ cause error }

// Unwrap gives the fault to a strategy that is being unwound. A bot's stand-in
// adds to its message what only the protocol knows.
func (u unwind) Unwrap() error { return u.cause }

// faultOf explains a panic that the game's own referee did not start.
func faultOf(panicked any) *Fault {
	own, _ := strategyStack()
	if _, ok := panicked.(unwind); ok {
		return &Fault{Kind: FaultIllegalFlip, Message: errOldBoard.Message, Detail: own}
	}
	return &Fault{Kind: faultPanic, Message: fmt.Sprint(panicked), Detail: own}
}

var errOldBoard = &Fault{
	Kind:    FaultIllegalFlip,
	Message: "used the board of another game; keep no Board after Play has returned",
}

// newBoard takes the boards in rotation, so that one that a strategy has kept is
// not that of the games that follow, and nothing is allocated.
func (r *Referee) newBoard() *Board {
	r.lastBoard = (r.lastBoard + 1) % len(r.boards)
	board := &r.boards[r.lastBoard]
	board.hidden = unsafe.Pointer(r)
	return board
}

func (r *Referee) retire(board *Board) { board.hidden = unsafe.Pointer(r.retired) }

// newRetired returns a referee whose game is over, and that never has another.
func newRetired(rules Rules) *Referee {
	over, cancel := context.WithCancel(context.Background())
	cancel()
	return &Referee{rules: Rules{Pairs: rules.Pairs, Memory: rules.Memory}, ended: errOldBoard, ctx: over}
}

// confirmDone stops a strategy that asks an old board whether to play on. It
// returns true, so that Done stays one expression and is inlined.
func (b *Board) confirmDone() bool { //nolint:unparam // See above.
	if b.referee().retired != nil {
		return true
	}
	if _, inPlay := strategyStack(); inPlay {
		panic(unwind{errOldBoard})
	}
	return true
}

// These come from the compiler, so that they hold whatever the module is called.
var (
	ownPackage   = reflect.TypeFor[Referee]().PkgPath()
	toolPackages = path.Join(ownPackage, "../../cmd/internal")
)

// strategyStack returns the calls of the strategy's own code, innermost first,
// and whether a panic from here would reach Play.
func strategyStack() (stack string, inPlay bool) {
	const shown = 20
	callers := make([]uintptr, 64)
	for runtime.Callers(0, callers) == len(callers) {
		callers = make([]uintptr, 4*len(callers))
	}
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	var calls []string
	for more := true; more && !inPlay; {
		var frame runtime.Frame
		frame, more = frames.Next()
		switch name := frame.Function; {
		case name == ownPackage+".(*Referee).Play" || strings.HasPrefix(name, "iter.Pull"): // Pull passes a panic on.
			inPlay = true
		case strings.HasPrefix(name, "runtime."):
		case strings.HasPrefix(name, ownPackage+".") || strings.HasPrefix(name, toolPackages+"/"):
		case len(calls) < shown:
			calls = append(calls, fmt.Sprintf("%s:%d in %s", frame.File, frame.Line, name))
		}
	}
	return strings.Join(calls, "\n"), inPlay
}
