package replay

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"example.com/memarena/arena"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// A sight is a flip as the player saw it, with the cards that it held just before.
type sight struct {
	location int
	held     []int
}

// wander flips and forgets at random, but mostly takes a pair that it has seen.
func wander(b *game.Board) (sights []sight) {
	random, last := b.Rand(), map[int]int{} // by label
	var seen []int
	for _, card := range b.Known() {
		last[card.Symbol], seen = card.Location, append(seen, card.Location)
	}
	forgetOne := func() {
		label := random.IntN(b.Pairs()+2) - 1
		b.Forget(label)
		delete(last, label)
	}
	flip := func(location int) (label, mate int) {
		held := slices.Collect(maps.Values(last))
		if b.Memory() == 0 {
			held = slices.DeleteFunc(slices.Clone(seen), b.Removed)
		}
		sights, seen = append(sights, sight{location, held}), append(seen, location)
		label = b.Flip(location)
		mate, isHeld := last[label]
		if last[label] = location; !isHeld {
			mate = location
		}
		return label, mate
	}
	for !b.Done() {
		for b.Memory() > 0 && len(last) > b.Memory() {
			forgetOne()
		}
		cards := twoCards(b, random)
		_, mate := flip(cards[0])
		if mate != cards[0] && random.IntN(3) > 0 {
			cards[1] = mate
		}
		if b.Memory() > 0 && random.IntN(2) == 0 {
			forgetOne()
		}
		if label, _ := flip(cards[1]); b.Removed(cards[1]) {
			delete(last, label)
		}
	}
	return sights
}

// plainTwin follows the definitions of docs/replay.md word for word, on the deck as the game left it.
func plainTwin(deck []int, known []game.Card, sights []sight) (names []string, comparisons int64) {
	compared, shown := map[[2]int]bool{}, map[int]bool{} // The second is by symbol.
	for _, a := range known {
		for _, b := range known {
			compared[[2]int{a.Location, b.Location}] = true
		}
	}
	flip := func(card int, others []int) (fresh int64) {
		before := maps.Clone(shown)
		for _, other := range others {
			if other == card {
				continue
			}
			if !compared[[2]int{card, other}] && !before[deck[card]] && !before[deck[other]] {
				fresh++
			}
			compared[[2]int{card, other}], compared[[2]int{other, card}] = true, true
			shown[deck[card]] = shown[deck[card]] || deck[card] == deck[other]
		}
		return fresh
	}
	for turn := range slices.Chunk(sights, 2) {
		first, second := turn[0].location, turn[1].location
		beforeTurn := maps.Clone(shown)
		fresh := flip(first, turn[0].held)
		afterFirst := maps.Clone(shown)
		fresh += flip(second, append(turn[1].held, first))
		comparisons += fresh
		switch takes := deck[first] == deck[second]; {
		case takes && beforeTurn[deck[first]]:
			names = append(names, "collect")
		case takes:
			names = append(names, "match")
		case afterFirst[deck[first]]:
			names = append(names, "pass")
		case !afterFirst[deck[second]] && shown[deck[second]]:
			names = append(names, "find")
		case fresh > 0:
			names = append(names, "rule_out")
		default:
			names = append(names, "wasted")
		}
	}
	return names, comparisons
}

// twinFigures plays one game of wander, and returns its kinds and its figures by their names in the JSON.
func twinFigures(t *testing.T, rules game.Rules, seed int) ([]string, map[string]float64) {
	t.Helper()
	referee, _ := game.NewReferee(rules)
	if err := referee.Deal(seed); err != nil {
		t.Fatal(err)
	}
	var sights []sight
	if _, err := referee.Play(t.Context(), func(b *game.Board) error { sights = wander(b); return nil }); err != nil {
		t.Fatal(err)
	}
	names, comparisons := plainTwin(referee.Deck(), referee.Known(), sights)
	figures := map[string]float64{"turns": float64(len(names)), "comparisons": float64(comparisons)}
	for _, name := range names {
		figures[fmt.Sprint("quarter ", math.Floor(4*(figures["match"]+figures["collect"])/float64(rules.Pairs)))]++
		figures[name]++
	}
	return names, figures
}

var wanderer = playFunc(func(b *game.Board) error { wander(b); return nil })

type series struct {
	runner arena.Runner
	plan   arena.Plan
}

// seriesOf enters built-in strategies by their names, and "own" and "twin" as the strategy given.
func seriesOf(rules game.Rules, games int64, own strategies.Strategy, names ...string) series {
	newOwn := func(strategies.Params) (strategies.Strategy, error) { return own, nil }
	catalog := append(strategies.Builtin(), strategies.Catalog{{Name: "own", New: newOwn}, {Name: "twin", New: newOwn}}...)
	table := arena.TablePlan{Pairs: rules.Pairs, Memory: rules.Memory}
	table.Seeds, _ = arena.ParseSeeds(fmt.Sprint("0..", games-1))
	for _, name := range names {
		table.Roster = append(table.Roster, strategies.Entrant{Name: name, Family: name})
	}
	plan := arena.Plan{Dealer: rules.Dealer, Known: rules.Known, Tables: []arena.TablePlan{table}}
	return series{arena.Runner{Catalog: catalog, Workers: 3}, plan}
}

func accountOf(t *testing.T, s series) (parsed jsonAccount, text string) {
	t.Helper()
	account, err := NewAccount(t.Context(), s.runner, s.plan)
	if err != nil {
		t.Fatal(err)
	}
	var data, table strings.Builder
	if err := errors.Join(account.WriteJSON(&data), account.WriteText(&table)); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal([]byte(data.String()), &parsed); err != nil {
		t.Fatal(err)
	}
	return parsed, table.String()
}

func (f figures[T]) byName() map[string]T {
	named := map[string]T{
		"turns": f.Turns, "collect": f.Collect, "match": f.Match, "pass": f.Pass, "find": f.Find,
		"rule_out": f.RuleOut, "wasted": f.Wasted,
	}
	for quarter, figure := range f.Quarters {
		named[fmt.Sprint("quarter ", quarter)] = figure
	}
	if f.Comparisons != nil {
		named["comparisons"] = *f.Comparisons
	}
	return named
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-7 }

// everyRules has each dealer, with and without a bound on memory and known cards.
func everyRules() (all []game.Rules) {
	for _, dealer := range game.Dealers() {
		for _, r := range []game.Rules{
			{Pairs: 1}, {Pairs: 3, Memory: 1}, {Pairs: 5}, {Pairs: 6, Memory: 2}, {Pairs: 6, Memory: 6},
			{Pairs: 5, Known: 2}, {Pairs: 6, Memory: 3, Known: 4},
		} {
			r.Dealer = dealer
			if r, err := r.Resolve(); err == nil {
				all = append(all, r)
			}
		}
	}
	return all
}

func TestKindsAgainstAPlainTwin(t *testing.T) {
	met := map[string]bool{}
	for _, rules := range everyRules() {
		games, want := min(11, rules.LastSeed())+1, map[string]float64{}
		for seed := range games {
			names, figures := twinFigures(t, rules, seed)
			for name, figure := range figures {
				want[name], met[name] = want[name]+figure/float64(games), true
			}
			var replayed struct{ Turns []struct{ Kind string } }
			text := written(t, "json", Game{Entrants: []Entrant{{Strategy: wanderer}}, Rules: rules, Seed: seed})
			if err := json.Unmarshal([]byte(text), &replayed); err != nil {
				t.Fatal(err)
			}
			got := mapped(replayed.Turns, func(t struct{ Kind string }) string { return t.Kind })
			if !slices.Equal(got, names) {
				t.Fatalf("%+v, seed %d: got %v, want %v", rules, seed, got, names)
			}
		}
		want["comparisons"] /= want["turns"]

		account, _ := accountOf(t, seriesOf(rules, int64(games), wanderer, "own"))
		f := account.Account[0].figures
		for name, got := range f.byName() {
			if !near(got, want[name]) {
				t.Errorf("%+v: %s is %v, want %v", rules, name, got, want[name])
			}
		}
		if !near(f.Collect+f.Match+f.Pass+f.Find+f.RuleOut+f.Wasted, f.Turns) ||
			!near(f.Collect+f.Match, float64(rules.Pairs)) || (f.Comparisons == nil) != (rules.Memory == 0) {
			t.Errorf("%+v: got %+v", rules, f)
		}
	}
	for _, k := range kindsUnder(game.Rules{}) {
		if !met[k.Name] {
			t.Errorf("no turn was a %s", k.Name)
		}
	}
}

func TestAlexWastesNothing(t *testing.T) {
	for _, rules := range everyRules() {
		if rules.Memory == 0 {
			account, _ := accountOf(t, seriesOf(rules, int64(min(199, rules.LastSeed())+1), nil, "alex"))
			if f := account.Account[0]; f.Wasted != 0 || f.Pass != 0 || f.Find != f.Collect {
				t.Errorf("%+v: got %+v", rules, f)
			}
		}
	}
}

func TestDifferencesArePaired(t *testing.T) {
	const games = 40
	rules := resolved(t, game.Rules{Pairs: 8, Memory: 2, Dealer: game.Uniform})
	var a, b []map[string]float64
	for seed := range games {
		_, figures := twinFigures(t, rules, seed)
		a = append(a, figures)
		one := seriesOf(rules, 1, nil, "random")
		one.plan.Tables[0].Seeds, _ = arena.ParseSeeds(fmt.Sprint(seed))
		account, _ := accountOf(t, one)
		figures = account.Account[0].byName()
		figures["comparisons"] *= figures["turns"]
		b = append(b, figures)
	}
	column := func(games []map[string]float64, name string) []float64 {
		return mapped(games, func(figures map[string]float64) float64 { return figures[name] })
	}
	// A game's share in a rate is the rate, and what the game adds to it to a first order.
	shares := func(games []map[string]float64, name string) []float64 {
		if name != "comparisons" {
			return column(games, name)
		}
		turns := stat.Mean(column(games, "turns"), nil)
		rate := stat.Mean(column(games, name), nil) / turns
		return mapped(games, func(g map[string]float64) float64 { return rate + (g[name]-rate*g["turns"])/turns })
	}

	account, _ := accountOf(t, seriesOf(rules, games, wanderer, "own", "random"))
	for name, got := range account.Differences.byName() {
		differences := shares(a, name)
		for i, share := range shares(b, name) {
			differences[i] -= share
		}
		mean, sd := stat.MeanStdDev(differences, nil)
		margin := distuv.StudentsT{Sigma: 1, Nu: games - 1}.Quantile(0.975) * sd / math.Sqrt(games)
		if got.Low == nil || !near(got.Mean, mean) || !near(*got.Low, mean-margin) || !near(*got.High, mean+margin) {
			t.Errorf("%s: got %s, want %v ±%v", name, marshal(got), mean, margin)
		}
	}

	for rival, games := range map[string]int64{"random": 29, "twin": games} {
		if _, text := accountOf(t, seriesOf(rules, games, wanderer, "own", rival)); strings.Contains(text, "±") {
			t.Errorf("few games, or equal ones, have intervals:\n%s", text)
		}
	}
}

func TestAFaultLeavesOnlyTheOthersAccount(t *testing.T) {
	rules := resolved(t, game.Rules{Pairs: 4})
	quitter := playFunc(func(b *game.Board) error {
		if b.Rand().IntN(20) == 0 {
			return errors.New("bad\x1bluck")
		}
		return wanderer(b)
	})
	alone, _ := accountOf(t, seriesOf(rules, 300, nil, "alex"))
	got, text := accountOf(t, seriesOf(rules, 300, quitter, "own", "alex"))
	if !slices.Equal(got.Account, alone.Account) || got.Differences != nil || len(got.Faults) != 1 ||
		!strings.HasSuffix(text, fmt.Sprintf("own has no account: error on seed %d: bad\\x1bluck\n", got.Faults[0].Seed)) {
		t.Errorf("got %+v, and\n%s", got, text)
	}
	got, text = accountOf(t, seriesOf(rules, 1<<31, quitter, "own"))
	if len(got.Account) > 0 || strings.Contains(text, "MEAN") {
		t.Errorf("got %+v, and\n%s", got, text)
	}
}

func TestGamesThatCannotAllBePlayedHaveNoAccount(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	interrupter := playFunc(func(b *game.Board) error {
		if b.Rand().IntN(20) == 0 {
			interrupt()
		}
		return wanderer(b)
	})
	small := game.Rules{Pairs: 3}
	for _, c := range []struct {
		want string
		series
	}{
		{"up to 5,000 pairs, not 5,001", seriesOf(game.Rules{Pairs: 5001}, 1, nil, "alex")},
		{"one or two entrants", seriesOf(small, 1, nil, "alex", "survey", "random")},
		{"context canceled", seriesOf(small, 1<<31, interrupter, "own")},
	} {
		account, err := NewAccount(ctx, c.runner, c.plan)
		if account != nil || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
