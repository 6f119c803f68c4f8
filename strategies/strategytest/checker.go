package strategytest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// A checker checks one entrant. What a fresh instance flips on each deal is the
// standard that every other way of playing that deal is held to.
type checker struct {
	ctx     context.Context
	catalog strategies.Catalog
	entrant strategies.Entrant
	deals   []deal
	fresh   map[deal][]int
}

// An outcome is one game as it was played.
type outcome struct {
	flips []int // their locations
	err   error
}

// await returns the verdict of a check, even if the strategy hangs or ends its goroutine.
func (c *checker) await(check func() error) error {
	verdict := make(chan error, 1)
	go func() {
		err := errors.New("the strategy called runtime.Goexit, as t.Fatal does")
		defer func() { verdict <- err }()
		err = check()
	}()
	select {
	case err := <-verdict:
		return err
	case <-c.ctx.Done():
		return fmt.Errorf("strategy %q was still playing: %w", c.entrant.Name, c.ctx.Err())
	}
}

func (c *checker) check() error {
	if err := c.checkAlone(mustFinish); err != nil {
		return err
	}
	return c.withInstance(func(one strategies.Strategy) error {
		return c.withInstance(func(other strategies.Strategy) error { return c.checkSideBySide(one, other) })
	})
}

// checkAlone plays each deal with a new instance, whose fault breaks the given rule, and then all of them with one.
func (c *checker) checkAlone(rule string) error {
	c.fresh = map[deal][]int{}
	for _, d := range c.deals {
		err := c.withInstance(func(instance strategies.Strategy) error {
			played := c.play(instance, d, nil)
			c.fresh[d] = played.flips
			return c.judge(rule, "a new instance", d, played)
		})
		if err != nil {
			return err
		}
	}
	return c.withInstance(c.checkReuse)
}

// checkReuse has one instance play every deal, on growing and then on shrinking boards.
func (c *checker) checkReuse(veteran strategies.Strategy) error {
	backwards := slices.Clone(c.deals)
	slices.Reverse(backwards)
	who := "a new instance"
	for _, d := range slices.Concat(c.deals, backwards) {
		if err := c.judge(mustForget, who, d, c.play(veteran, d, nil)); err != nil {
			// Is it the past, or would any second try have differed?
			if again := c.withInstance(func(instance strategies.Strategy) error {
				return c.judge(mustRepeat, "another new instance", d, c.play(instance, d, nil))
			}); again != nil {
				return again
			}
			return err
		}
		who = fmt.Sprintf("an instance that had just played %s", d)
	}
	return nil
}

// checkSideBySide has two instances play different deals, taking a flip each in
// turn. That shows shared state on every run, where a race would only on some.
func (c *checker) checkSideBySide(one, other strategies.Strategy) error {
	all := c.deals
	for i := 1; i < len(all); i++ {
		var second outcome
		step, stop := iter.Pull(func(yield func(struct{}) bool) {
			second = c.play(other, all[i-1], func() { yield(struct{}{}) })
		})
		first := c.play(one, all[i], func() { step() })
		for playing := true; playing; {
			_, playing = step()
		}
		stop()
		const who = "an instance that flipped by turns with another, playing %s,"
		if err := c.judge(mustOwn, fmt.Sprintf(who, all[i-1]), all[i], first); err != nil {
			return err
		}
		if err := c.judge(mustOwn, fmt.Sprintf(who, all[i]), all[i-1], second); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) withInstance(use func(strategies.Strategy) error) error {
	instance, err := c.catalog.New(c.entrant)
	if err != nil {
		return err
	}
	err = use(instance)
	if closer, ok := instance.(io.Closer); ok {
		closeErr := closer.Close()
		if failure, ok := errors.AsType[*Failure](err); ok && closeErr != nil {
			failure.Detail = strings.TrimSpace(failure.Detail + "\n" + closeErr.Error())
		} else if err == nil && closeErr != nil {
			return fmt.Errorf("closing strategy %q: %w", c.entrant.Name, closeErr)
		}
	}
	return err
}

// play calls pause, unless it is nil, during every flip.
func (c *checker) play(instance strategies.Strategy, d deal, pause func()) (played outcome) {
	referee, err := game.NewReferee(d.rules)
	if err == nil {
		err = referee.Deal(d.seed)
	}
	if err != nil {
		return outcome{err: err}
	}
	referee.OnFlip = func(card game.Card) {
		played.flips = append(played.flips, card.Location)
		if pause != nil {
			pause()
		}
	}
	_, played.err = referee.Play(c.ctx, instance.Play)
	return played
}

// judge blames a rule unless the game went as it did for a fresh instance.
func (c *checker) judge(rule, who string, d deal, played outcome) error {
	failure := &Failure{strategy: c.entrant.Name, Requirement: rule, Rules: d.rules, Seed: d.seed}
	if fault, ok := errors.AsType[*game.Fault](played.err); ok {
		failure.What, failure.Detail = fmt.Sprintf("%s had a fault, %v", who, fault), fault.Detail
		return failure
	}
	if played.err != nil {
		return played.err
	}
	// Only under a budget can one game have all the flips of the other, and more.
	fresh := c.fresh[d]
	for i, got := range played.flips[:min(len(fresh), len(played.flips))] {
		if got != fresh[i] {
			failure.What = fmt.Sprintf("%s flipped location %d on turn %d, where the first new instance flipped %d",
				who, got, i/2+1, fresh[i])
			return failure
		}
	}
	if len(fresh) != len(played.flips) {
		failure.What = fmt.Sprintf("%s made %d flips, where the first new instance made %d",
			who, len(played.flips), len(fresh))
		return failure
	}
	return nil
}
