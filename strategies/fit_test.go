package strategies_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/strategytest"
)

func fit(spec string, memory int) (strategies.Entrant, error) {
	roster, err := strategies.Builtin().Expand(spec)
	if err != nil {
		return strategies.Entrant{}, err
	}
	return strategies.Builtin().Fit(roster[0], game.Rules{Pairs: 26, Memory: memory})
}

func TestSlotsFollowTheBound(t *testing.T) {
	for _, c := range []struct {
		spec   string
		memory int
		want   string
	}{
		{"limited", 0, "8"}, {"limited", 3, "3"}, {"blocks", 20, "20"}, {"limited:slots=8", 20, "8"}, {"blocks:slots=2", 2, "2"},
		{"limited:slots=8", 3, `strategy "limited:slots=8" cannot play under memory = 3: it has 8 slots`},
		{"alex", 3, "it remembers every card"}, {"ranges:slots=2", 3, "it needs the symbols' values"}, {"forgetful", 3, "fade by chance"},
	} {
		entrant, err := fit(c.spec, c.memory)
		if entrant.Params["slots"] != c.want && (err == nil || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%+v: got %v, %v", c, entrant, err)
		}
	}
}

func TestARenamedEntrantKeepsItsSlots(t *testing.T) {
	entrant := strategies.Entrant{Name: "eight", Family: "limited", Params: strategies.Params{"slots": "8"}}
	if fitted, err := strategies.Builtin().Fit(entrant, game.Rules{Pairs: 26, Memory: 20}); err != nil || fitted.Params["slots"] != "8" {
		t.Errorf("got %v, %v", fitted, err)
	}
}

// A built-in that is not refused under the rule must keep it.
func TestEveryBuiltinKeepsTheBoundOrIsRefused(t *testing.T) {
	var playing []string
	for _, family := range strategies.Builtin() {
		if _, err := fit(family.Name, 2); err != nil {
			continue
		}
		playing = append(playing, family.Name)
		for _, memory := range []int{1, 2, 5} {
			if err := strategytest.CheckUnderMemory(t.Context(), family, memory); err != nil {
				t.Error(err)
			}
		}
	}
	if slices.Sort(playing); fmt.Sprint(playing) != "[blocks greedy limited random tracker]" {
		t.Errorf("these play under the rule: %v", playing)
	}
}

func TestTheRuleChangesNoFlipOfABoundedPlayer(t *testing.T) {
	dice := rand.New(rand.NewPCG(4, 5))
	for seed := range 400 {
		free := game.Rules{Pairs: 1 + dice.IntN(30), Dealer: []game.Dealer{game.LCG, game.Uniform, game.Exhaustive}[seed%3]}
		if free.Dealer == game.Exhaustive {
			free.Pairs = 5 + dice.IntN(5)
		} else {
			free.Known = dice.IntN(2) * dice.IntN(free.Pairs+1)
		}
		slots, bounded := 1+dice.IntN(6), free
		bounded.Memory = slots + dice.IntN(2)
		for _, spec := range []string{fmt.Sprint("limited:slots=", slots), fmt.Sprint("blocks:slots=", slots), "limited:slots=0", "random"} {
			if !slices.Equal(flipsOf(t, spec, free, seed), flipsOf(t, spec, bounded, seed)) {
				t.Fatalf("%s flips differently under %+v, seed %d", spec, bounded, seed)
			}
		}
	}
}

func TestAHandMadeEntrantIsCheckedLikeASpec(t *testing.T) {
	for _, key := range []string{"slot", "Slots"} {
		want := fmt.Sprintf(`has no parameter %q, only ["slots"]`, key)
		entrant := strategies.Entrant{Name: "mine", Family: "limited", Params: strategies.Params{key: "2"}}
		if _, err := strategies.Builtin().New(entrant); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v", key, err)
		}
	}
}

type panicsOnClose struct{ strategies.Strategy }

func (panicsOnClose) Close() error { panic("boom") }

func TestAPanicInCloseIsAnError(t *testing.T) {
	catalog := strategies.Catalog{{Name: "mine", New: func(strategies.Params) (strategies.Strategy, error) { return panicsOnClose{}, nil }}}
	if _, err := catalog.Expand("mine"); !strings.Contains(fmt.Sprint(err), "its Close method panicked: boom") {
		t.Errorf("got %v", err)
	}
}

func TestRangesSweep(t *testing.T) {
	catalog := append(strategies.Builtin(), strategies.Family{
		Name: "mixed", Params: []strategies.Param{{Name: "span", Default: "0..0"}, {Name: "depth", Default: "1"}},
		New: func(p strategies.Params) (strategies.Strategy, error) {
			if _, err := p.Int("depth", 1, 9); err != nil {
				return nil, err
			}
			return strategies.Builtin()[0].New(p)
		},
	})
	for spec, want := range map[string]string{
		"limited:slots=1..3,8":       "limited:slots=1 limited:slots=2 limited:slots=3 limited:slots=8",
		"mixed:span=1..2":            "mixed:span=1 mixed:span=2",
		"mixed:span=a..b:depth=2..3": "mixed:span=a..b:depth=2 mixed:span=a..b:depth=3",
		"limited:slots=1..1000000":   "past the limit of 256 entrants",
		"limited:slots=3..1":         `not "3..1"`,
		"blocks:slots=0..2":          `not "0"`,
	} {
		roster, err := catalog.Expand(spec)
		var names []string
		for _, entrant := range roster {
			names = append(names, entrant.Name)
		}
		if got := strings.Join(names, " "); got != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %s, %v", spec, got, err)
		}
	}
}
