package arena

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/memarena/arena/internal/kernel"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// A worker plays chunks, with instances of the strategies that are its own.
type worker struct {
	catalog   strategies.Catalog
	instances map[string]strategies.Strategy // kept from stage to stage, until a fault

	stage   *stage
	players []func(*game.Board) error // by entrant
	referee *game.Referee
	counter *kernel.Counter // instead of the referee, for Alex alone on the LCG
}

func newWorker(catalog strategies.Catalog) *worker {
	return &worker{catalog: catalog, instances: map[string]strategies.Strategy{}}
}

// work plays until the queue is closed or the run is stopped.
func (w *worker) work(ctx context.Context, stop context.CancelCauseFunc, queue <-chan *chunk) (err error) {
	// This stands only if the goroutine is ended under our feet.
	err = errors.New("a strategy called runtime.Goexit, as t.Fatal does")
	defer func() {
		if err != nil {
			stop(err)
		}
		err = errors.Join(err, w.closeAll())
	}()
	for c := range queue {
		began := time.Now()
		if err := w.play(ctx, c); err != nil {
			return err
		}
		c.count(&c.sums, c.size)
		c.took = time.Since(began)
		c.done <- struct{}{}
	}
	return nil
}

func (w *worker) play(ctx context.Context, c *chunk) error {
	if err := errors.Join(ctx.Err(), w.enter(c.stage)); err != nil {
		return err
	}
	if w.counter != nil {
		w.counter.Count(c.first, c.turns[0])
		c.played.Store(int32(c.size))
		return nil
	}
	for i := range c.size {
		seed := c.first + i
		if err := w.referee.Deal(seed); err != nil {
			return err
		}
		for e, player := range w.players {
			if c.stage.faultBy(e, seed) != nil {
				continue
			}
			turns, err := w.referee.Play(ctx, player)
			if err != nil && !w.disqualify(e, seed, err) {
				return err
			}
			c.turns[e][i] = turns
		}
		c.played.Store(int32(i + 1))
	}
	return nil
}

// enter gets ready for the chunks of a stage.
func (w *worker) enter(s *stage) (err error) {
	if w.stage == s {
		return nil
	}
	w.stage, w.players, w.referee, w.counter = s, nil, nil, nil
	for _, entrant := range s.roster {
		instance := w.instances[entrant.Name]
		if instance == nil {
			if instance, err = w.catalog.New(entrant); err != nil {
				return err
			}
			w.instances[entrant.Name] = instance
		}
		w.players = append(w.players, instance.Play)
	}
	plain := s.rules.Dealer == game.LCG && s.rules.Known == 0 && s.rules.MaxTurns >= 2*int64(s.rules.Pairs)
	if plain && len(s.roster) == 1 && isAlex(w.instances[s.roster[0].Name]) {
		w.counter = kernel.New(s.rules.Pairs)
		return nil
	}
	w.referee, err = game.NewReferee(s.rules)
	return err
}

// isAlex goes by type, since a catalog may give the name to anything.
func isAlex(strategy strategies.Strategy) bool {
	alex, err := strategies.Builtin().New(strategies.Entrant{Family: "alex"})
	return err == nil && reflect.TypeOf(strategy) == reflect.TypeOf(alex)
}

// disqualify records the error of a game if it is a fault, and reports whether it was.
func (w *worker) disqualify(entrant, seed int, err error) bool {
	cause, ok := errors.AsType[*game.Fault](err)
	if !ok {
		return false
	}
	name := w.stage.roster[entrant].Name
	fault := &Fault{Strategy: name, Seed: seed, Fault: *cause}
	// The message is saved, so it must come back from JSON as it went in.
	fault.Message = strings.ToValidUTF8(fmt.Sprintf("%.1000s", fault.Message), "\uFFFD")
	if err := closeInstance(w.instances[name]); err != nil {
		fault.Detail = strings.TrimSpace(fault.Detail + "\n" + err.Error())
	}
	delete(w.instances, name)
	w.stage.record(entrant, fault)
	return true
}

// closeAll closes the instances together, since each bot may take a second.
func (w *worker) closeAll() error {
	var closing errgroup.Group
	for name, instance := range w.instances {
		closing.Go(func() error {
			if err := closeInstance(instance); err != nil {
				return fmt.Errorf("closing strategy %q: %w", name, err)
			}
			return nil
		})
	}
	return closing.Wait()
}

func closeInstance(instance strategies.Strategy) (err error) {
	defer func() {
		if panicked := recover(); panicked != nil {
			err = fmt.Errorf("its Close method panicked: %v", panicked)
		}
	}()
	if closer, ok := instance.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}
