package kernel

import (
	"strings"

	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// A Play is a strategy whose score the kernel can read from a deck.
type Play uint8

const (
	// Alex explores from the lowest location up.
	Alex Play = iota
	// Reverse is Alex's rule from the highest location down.
	Reverse
	// Evens is Alex's rule on the even locations, and then the odd.
	Evens
	// Cautious misses once for each symbol, less once for each time that he
	// starts afresh, knowing no card on the board.
	Cautious
	// Survey misses once for each symbol, but those that his first look matches.
	Survey
)

// PlayOf returns the play of an entrant, if the kernel can count it under the
// rules, which must be resolved. Any other entrant is for the referee.
func PlayOf(catalog strategies.Catalog, entrant strategies.Entrant, rules game.Rules) (Play, bool) {
	if !knows(rules) || !catalog.IsBuiltin(entrant.Family) {
		return 0, false
	}
	entrant, err := catalog.Fit(entrant, rules)
	if err != nil {
		return 0, false
	}
	// A parameter that is added later makes a spec that is not listed here.
	spec := []string{entrant.Family}
	for key, value := range entrant.Params {
		spec = append(spec, key+"="+value)
	}
	play, found := map[string]Play{
		"alex":               Alex,
		"scan:order=reverse": Reverse,
		"scan:order=evens":   Evens,
		"cautious":           Cautious,
		"survey":             Survey,
	}[strings.ToLower(strings.Join(spec, ":"))]
	return play, found
}

// knows reports whether every rule in force is one that counting allows for.
// It copies those, so a rule that is added later makes the two values differ.
func knows(rules game.Rules) bool {
	known := game.Rules{
		Pairs:    rules.Pairs,
		Dealer:   rules.Dealer,
		Salt:     rules.Salt,
		MaxTurns: rules.MaxTurns,
		Decks:    rules.Decks,
	}
	longestGame := 2 * int64(rules.Pairs)
	return rules == known && !rules.Facts().Adaptive && rules.MaxTurns >= longestGame
}
