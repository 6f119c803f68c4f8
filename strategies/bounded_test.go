package strategies

import (
	"testing"

	"example.com/memarena/strategies/game"
)

func TestBoundedStrategiesHoldNoMoreThanTheirSlots(t *testing.T) {
	for _, slots := range []int{1, 2, 5} {
		l, b, r := &limited{slots: slots}, &blocks{slots: slots}, &ranges{slots: slots}
		for strategy, held := range map[Strategy]*memory{l: &l.memory, b: &b.memory, r: &r.memory} {
			referee, err := game.NewReferee(game.Rules{Pairs: 30, Dealer: game.Uniform, Known: 10})
			if err != nil {
				t.Fatal(err)
			}
			most := 0
			referee.OnFlip = func(game.Card) {
				symbols := 0
				for symbol := range held.locations {
					if _, ok := held.find(symbol); ok {
						symbols++
					}
				}
				most = max(most, symbols)
			}
			for seed := 0; seed < 20 && err == nil; seed++ {
				if err = referee.Deal(seed); err == nil {
					_, err = referee.Play(t.Context(), strategy.Play)
				}
			}
			if most != slots || err != nil {
				t.Errorf("%T with %d slots held up to %d symbols; %v", strategy, slots, most, err)
			}
		}
	}
}
