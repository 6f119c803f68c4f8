package arena

import (
	"reflect"

	"example.com/memarena/arena/internal/kernel"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// newCounter returns the kernel's counter if it can stand in for the referee.
// The rules are compared whole, so that one that it does not know rules it out.
func newCounter(rules game.Rules, instances []strategies.Strategy) *kernel.Counter {
	known := game.Rules{Pairs: rules.Pairs, Dealer: game.LCG, MaxTurns: max(rules.MaxTurns, 2*int64(rules.Pairs))}
	if rules != known || len(instances) != 1 || !isAlex(instances[0]) {
		return nil
	}
	return kernel.New(rules.Pairs)
}

// isAlex goes by type, since a catalog may give the name to anything.
func isAlex(strategy strategies.Strategy) bool {
	alex, err := strategies.Builtin().New(strategies.Entrant{Family: "alex"})
	return err == nil && reflect.TypeOf(strategy) == reflect.TypeOf(alex)
}
