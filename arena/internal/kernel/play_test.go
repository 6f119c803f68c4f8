package kernel

import (
	"reflect"
	"slices"
	"testing"

	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

func plainRules() game.Rules { return game.Rules{Pairs: 26, Dealer: game.LCG, MaxTurns: 52} }

func TestOnlyFixedOrdersAreCounted(t *testing.T) {
	catalog := strategies.Builtin()
	for p, entrant := range allEntrants(t) {
		if play, counted := PlayOf(catalog, entrant, plainRules()); !counted || play != allPlays()[p] {
			t.Errorf("%s: got %v, %v", entrant.Name, play, counted)
		}
	}
	if play, counted := PlayOf(catalog, strategies.Entrant{Family: "SCAN"}, plainRules()); !counted || play != Reverse {
		t.Errorf("scan with its default: got %v, %v", play, counted)
	}
	for _, entrant := range []strategies.Entrant{
		{Family: "scan", Params: strategies.Params{"order": "random"}},
		{Family: "alex", Params: strategies.Params{"order": "evens"}},
		{Family: "limited"},
		{Family: "random"},
		{Family: "nobody"},
	} {
		if _, counted := PlayOf(catalog, entrant, plainRules()); counted {
			t.Errorf("%v is counted", entrant)
		}
	}
}

func TestAUsersStrategyIsNeverCounted(t *testing.T) {
	alex := strategies.Builtin()[0]
	wrapped := func(p strategies.Params) (strategies.Strategy, error) { return alex.New(p) }
	recoded, renamed := alex, alex
	recoded.New, renamed.Name = wrapped, "survey"
	for _, own := range []strategies.Family{
		recoded,
		renamed,
		{Name: "alex", New: wrapped},
		{Name: "Alex", New: wrapped},
		{Name: "survey", New: alex.New},
		{Name: "mine", New: alex.New},
	} {
		for _, catalog := range []strategies.Catalog{{own}, append(strategies.Builtin(), own)} {
			if _, counted := PlayOf(catalog, strategies.Entrant{Family: own.Name}, plainRules()); counted {
				t.Errorf("a user's %s is counted", own.Name)
			}
		}
	}
}

// This sets each field of the rules in turn, so it covers a new one unasked.
func TestAnUnknownRuleGoesToTheReferee(t *testing.T) {
	allowedFor := []string{"Pairs", "Dealer", "Salt", "MaxTurns", "Decks"}
	for field := range reflect.TypeFor[game.Rules]().Fields() {
		if slices.Contains(allowedFor, field.Name) {
			continue
		}
		rules := plainRules()
		switch value := reflect.ValueOf(&rules).Elem().FieldByIndex(field.Index); {
		case value.CanInt():
			value.SetInt(1)
		case value.Kind() == reflect.Bool:
			value.SetBool(true)
		case value.Kind() == reflect.String:
			value.SetString("new")
		default:
			t.Fatalf("this test cannot yet set a %v", field.Type)
		}
		if knows(rules) {
			t.Errorf("the kernel claims to know the rule %s", field.Name)
		}
	}
	for _, rules := range []game.Rules{
		{Pairs: 26, Dealer: game.LCG, MaxTurns: 51},
		{Pairs: 26, Dealer: game.Adversary, MaxTurns: 52},
	} {
		if knows(rules) {
			t.Errorf("the kernel claims to know %+v", rules)
		}
	}
}
