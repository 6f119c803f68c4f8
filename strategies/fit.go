package strategies

import (
	"fmt"
	"strconv"

	"example.com/memarena/shuffle"
	"example.com/memarena/strategies/game"
)

// Fit returns an entrant as it plays under some rules, with every default filled
// in. Under a bound on memory, slots are that bound if the spec is a bare name.
// It refuses a built-in strategy that cannot play under the rules, with the cause.
func (c Catalog) Fit(entrant Entrant, rules game.Rules) (Entrant, error) {
	family, params, err := c.lookUp(entrant)
	if err != nil {
		return Entrant{}, err
	}
	entrant.Params = params
	if family.fit != nil {
		if err := family.fit(entrant, rules); err != nil {
			return Entrant{}, fmt.Errorf("strategy %.80q %w", entrant.Name, err)
		}
	}
	return entrant, nil
}

// A fitter may change an entrant's parameters. Its error follows the entrant's name.
type fitter func(Entrant, game.Rules) error

// unbounded is the fitter of a family that cannot play with bounded memory.
func unbounded(cause string) fitter {
	return func(_ Entrant, rules game.Rules) error {
		if rules.Memory > 0 {
			return fmt.Errorf("cannot play under memory = %d: %s; tracker, greedy, limited, blocks and random can",
				rules.Memory, cause)
		}
		return nil
	}
}

const remembersAll = "it remembers every card that it sees"

const defaultSlots = "8"

const slotsUnderMemory = "; under --memory K, the default is K"

func fitSlots(entrant Entrant, rules game.Rules) error {
	if rules.Memory == 0 {
		return nil
	}
	if entrant.Name == entrant.Family && entrant.Params["slots"] == defaultSlots {
		entrant.Params["slots"] = strconv.Itoa(rules.Memory)
	}
	// Slots that are no number are left for New to explain.
	if slots, _ := entrant.Params.Int("slots", 0, shuffle.MaxPairs); slots > rules.Memory {
		return fmt.Errorf("cannot play under memory = %d: it has %d slots; give it fewer, or leave slots out",
			rules.Memory, slots)
	}
	return nil
}

// forgetKnown lets go of the cards shown before play, for a player that ignores them.
func forgetKnown(b *game.Board) {
	for _, card := range b.Known() {
		b.Forget(card.Symbol)
	}
}
