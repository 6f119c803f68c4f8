package replay

import (
	"context"
	"errors"
	"fmt"

	"example.com/memarena/arena/display"
)

// maxRecordedTurns bounds the memory that a bot's game takes beside another's.
const maxRecordedTurns = 1_000_000

// A telling plays a game, or recounts one, a step at a time.
type telling func(tell func(step))

// playTogether writes the players' games as rows, and returns the turn on which
// they part. Go strategies take turns, so that what they print stands in order.
func playTogether(ctx context.Context, players []*player, botStderr *Relay, write func(row) error) (parted int64, err error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var games []telling
	for _, p := range players {
		if p.Bot && len(players) > 1 {
			games = append(games, record(ctx, stop, p, botStderr))
		} else {
			games = append(games, func(tell func(step)) { p.play(ctx, tell) })
		}
	}

	steps := make([]step, len(players))
	writeSteps := func() {
		if ctx.Err() != nil {
			return
		}
		first, last := steps[0], steps[len(steps)-1]
		r := row{number: max(first.number, last.number), settled: first.after != nil || last.after != nil, steps: steps}
		if parted == 0 && !first.flipsAs(last.turn) {
			parted, r.parting = r.number, true
		}
		if err := write(r); err != nil {
			stop(err)
		}
	}
	if len(games) == 1 {
		games[0](func(s step) {
			steps[0] = s
			writeSteps()
		})
		return 0, context.Cause(ctx)
	}

	second := pause(games[1], stop)
	games[0](func(s step) {
		steps[0], steps[1] = s, second.next()
		writeSteps()
	})
	for s := second.next(); !second.over; s = second.next() {
		steps[0], steps[1] = step{}, s
		writeSteps()
	}
	return parted, context.Cause(ctx)
}

// record plays a bot's whole game at once: its clock would run on while it
// waited for the other entrant. Its stderr is kept for the steps that followed it.
func record(ctx context.Context, stop context.CancelCauseFunc, p *player, stderr *Relay) telling {
	var steps []step
	said := map[int]string{} // before each step
	stderr.hold()
	p.play(ctx, func(s step) {
		if s.number > maxRecordedTurns {
			stop(fmt.Errorf("a bot's game may take up to %s turns beside another's, and that of %s takes more; replay it alone",
				display.Number(maxRecordedTurns), p.Name))
		}
		lines := stderr.takeLines()
		if lines != "" {
			said[len(steps)] = lines
		}
		steps = append(steps, s)
	})
	lastWords := stderr.release()
	return func(tell func(step)) {
		for i, s := range steps {
			stderr.quote(p.Name, said[i])
			tell(s)
		}
		stderr.quote(p.Name, lastWords)
	}
}

// A pausedGame goes on only while its next step is awaited. It is no iter.Pull,
// which would crash on a strategy that locks its thread, as a call from C does.
type pausedGame struct {
	resume chan struct{}
	steps  chan step
	over   bool
}

func pause(play telling, stop context.CancelCauseFunc) *pausedGame {
	g := &pausedGame{resume: make(chan struct{}), steps: make(chan step)}
	go func() {
		returned := false
		defer func() {
			if !returned {
				stop(errors.New("a strategy called runtime.Goexit"))
			}
			close(g.steps)
		}()
		<-g.resume
		play(func(s step) {
			g.steps <- s
			<-g.resume
		})
		returned = true
	}()
	return g
}

func (g *pausedGame) next() step {
	if g.over {
		return step{}
	}
	g.resume <- struct{}{}
	s, open := <-g.steps
	g.over = !open
	return s
}
