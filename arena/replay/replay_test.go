package replay

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

type playFunc func(*game.Board) error

func (f playFunc) Play(b *game.Board) error { return f(b) }

// scripted flips each location in its moves; forget(label) stands for a Forget.
func scripted(name string, moves ...int) Entrant {
	return Entrant{Name: name, Strategy: playFunc(func(b *game.Board) error {
		for _, move := range moves {
			if move < 0 {
				b.Forget(-1 - move)
			} else {
				b.Flip(move)
			}
		}
		return nil
	})}
}

func forget(label int) int { return -1 - label }

// onDeck is a game on the deck 0 1 2 0 1 2.
func onDeck(t testing.TB, memory int, entrants ...Entrant) Game {
	t.Helper()
	decks, err := game.NewDecks(slices.Values([][]string{strings.Fields("0 1 2 0 1 2")}))
	if err != nil {
		t.Fatal(err)
	}
	decks.File = "private/decks.txt"
	return Game{Entrants: entrants, Rules: resolved(t, game.Rules{Pairs: 3, Memory: memory, Decks: decks})}
}

func resolved(t testing.TB, rules game.Rules) game.Rules {
	t.Helper()
	rules, err := rules.Resolve()
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func written(t testing.TB, format string, g Game) string {
	t.Helper()
	var text strings.Builder
	if _, err := Write(t.Context(), &text, format, g); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func expectText(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// careless forgets the 0 that would have matched on turn 2.
func careless() Entrant {
	return scripted("careless", 0, 1, forget(0), 3, 2, forget(0), forget(2), 4, 1, 0, 3, 2, 5)
}

func TestTwoEntrantsUnderMemory(t *testing.T) {
	hoarder := scripted("hoarder", 0, 1, forget(1), 3, 0, 1, 2, 4)
	g := onDeck(t, 1, careless(), hoarder)
	expectText(t, written(t, "text", g), `careless and hoarder, 3 pairs, memory 1, deck 1 of decks.txt, seed 0
deck: 0 1 2 0 1 2

      careless                              |  hoarder
TURN  LOCATIONS  SYMBOLS  LABELS  KIND      |  LOCATIONS  SYMBOLS  LABELS  KIND
   1  (0,1)      0 1      0 1     rule_out  |  (0,1)      0 1      0 1     rule_out
      holds 1=1, forgot 0=0                 |  holds 0=0, forgot 1=1  <- they part here
   2  (3,2)      0 2      0 2     rule_out  |  (3,0)      0 0      0 0     match
      holds 1=1, forgot 0=0 2=2             |  holds nothing
   3  (4,1)      1 1      1 1     match     |  (1,2)      1 2      0 1     rule_out
      holds nothing                         |  holds 0=1 1=2
   4  (0,3)      0 0      0 0     match     |
      holds nothing                         |
   5  (2,5)      2 2      0 0     match     |
      holds nothing                         |

match     takes a pair that it shows in the same turn
rule_out  misses, but learns that some cards differ
What is held or forgotten is written LABEL=SYMBOL.

careless: Done in 5 turns.
hoarder: Fault: over-memory: turn 4 began with 2 symbols held, and memory is 1; forget some first
They part on turn 1.
`)
}

func TestWhereTwoEntrantsPart(t *testing.T) {
	whole := []int{0, 3, 1, 4, 2, 5}
	for _, c := range []struct {
		name       string
		a, b       []int
		parted     int
		rows       int
		turnCounts [2]int
	}{
		{"the same flips", whole, whole, 0, 3, [2]int{3, 3}},
		{"the same cards in the other order", whole, []int{0, 3, 4, 1, 2, 5}, 2, 3, [2]int{3, 3}},
		{"the first never flips", nil, whole, 1, 3, [2]int{0, 3}},
		{"the second stops between turns", whole, whole[:4], 3, 3, [2]int{3, 2}},
		{"the first stops within a turn", whole[:3], whole, 2, 3, [2]int{1, 3}},
		{"both stop on one card", whole[:3], whole[:3], 0, 1, [2]int{1, 1}},
		{"each stops on its own card", whole[:3], []int{0, 3, 2}, 2, 1, [2]int{1, 1}},
	} {
		for _, memory := range []int{0, 2} {
			g := onDeck(t, memory, scripted("a", c.a...), scripted("b", c.b...))
			var got struct {
				Parted     int
				Turns      [][2]*struct{}
				TurnCounts [2]int `json:"turn_count"`
			}
			err := json.Unmarshal([]byte(written(t, "json", g)), &got)
			if err != nil || got.Parted != c.parted || len(got.Turns) != c.rows || got.TurnCounts != c.turnCounts {
				t.Errorf("%s, memory %d: got %+v, %v", c.name, memory, got, err)
			}
		}
	}
}

func TestTwoEntrantsPartWhereTheyForgetDifferently(t *testing.T) {
	plain := []int{0, 1, forget(0), forget(1), 2, 0, 5, 2}
	for _, c := range []struct {
		other        []int
		marked, ends string
	}{
		{[]int{0, 1, forget(1), forget(7), forget(0), 2, 0, 5, 2}, "", "They flip the same cards throughout."},
		{[]int{0, 1, forget(0), 2, 0, 5, 2}, "holds 1=1, forgot 0=0", "They part on turn 1."},
		{[]int{0, 1, forget(0), forget(1), 2, 0, 5, forget(1), 2}, "(between the flips)", "They part on turn 3."},
	} {
		text := written(t, "text", onDeck(t, 2, scripted("a", plain...), scripted("b", c.other...)))
		isMarked := strings.Contains(text, c.marked+"  <- they part here")
		if isMarked != (c.marked != "") || !strings.HasSuffix(text, c.ends+"\n") {
			t.Errorf("%v: got\n%s", c.other, text)
		}
	}
}

func TestEachForgetIsShownByItsLabel(t *testing.T) {
	g := onDeck(t, 2, scripted("a", forget(4), 1, 2, forget(99), forget(0), 0, forget(1), forget(0), 3))
	text, data := written(t, "text", g), written(t, "json", g)
	for _, want := range []string{
		"holds nothing, forgot 4 (ignored: not held)\n", "holds 1=2, forgot 99 (ignored: not held) 0=1\n",
		"forgot 1=2 (between the flips) 0=0 (between the flips)\n",
		`"forgot":[1],"forgets":[{"label":99,"symbol":null,"between_flips":false},{"label":0,"symbol":1,`,
	} {
		if !strings.Contains(text+data, want) {
			t.Errorf("no %q in\n%s%s", want, text, data)
		}
	}

	flood := onDeck(t, 2, scripted("a", slices.Repeat([]int{forget(9)}, 5000)...))
	text = written(t, "text", flood)
	if len(text) > 3000 || !strings.Contains(text, "and 4,900 more that were ignored") {
		t.Errorf("got\n%s", text)
	}
}

func TestAMatchOfTwoLabelsIsExplained(t *testing.T) {
	g := onDeck(t, 2, scripted("a", 0, 1, 4, forget(0), forget(1), 1))
	text := written(t, "text", g)
	if !strings.Contains(text, "1 0     match\n") || !strings.Contains(text, whyTwoLabels) {
		t.Errorf("got\n%s", text)
	}
	expectText(t, framesOf(t, g)[2].Why, whyTwoLabels)
}

func TestADeckOfWordsShowsThem(t *testing.T) {
	decks, err := game.NewDecks(slices.Values([][]string{
		{"a", "b", "a", "b"}, {"1", "1", "0", "0"}, {"red fox", "猫\x1b", "猫\x1b", "red fox"},
	}))
	if err != nil {
		t.Fatal(err)
	}
	for seed := 2; seed < 12; seed += 3 { // The symbols change with the seed.
		g := Game{Entrants: []Entrant{builtin(t, "alex")}, Rules: game.Rules{Pairs: 2, Decks: decks}, Seed: seed}
		const rows = `   1  (0,1)      "red fox" 猫\x1b     rule_out
   2  (2,1)      猫\x1b 猫\x1b        match
`
		if text := written(t, "text", g); !strings.Contains(text, rows) {
			t.Errorf("got\n%s", text)
		}
		expectText(t, framesOf(t, g)[1].Status,
			`Turn 1 of 3: locations 0 and 1 show "red fox" and 猫\x1b, a miss. Pairs left: 2.`)
		var got struct {
			Words []string
			Deck  []int
		}
		if err := json.Unmarshal([]byte(written(t, "json", g)), &got); err != nil {
			t.Fatal(err)
		}
		expectText(t, got.Words[got.Deck[0]]+","+got.Words[got.Deck[1]], "red fox,猫\x1b")
	}
	if got := fmt.Sprint(decks.Words(3), decks.Words(4) == nil); got != "[a b a b] true" {
		t.Errorf("got %s", got)
	}
}

// A recollection is a turn in the JSON, and as a player itself knows it.
type recollection struct {
	Labels     []int
	Held       []int
	HeldLabels []int `json:"held_labels"`
	Forgot     []int
}

// The player here keeps its own account of the labels that it is shown, and forgets at random moments.
func TestMemoryIsAsThePlayerSawIt(t *testing.T) {
	for seed := range 60 {
		rules := resolved(t, game.Rules{Pairs: 6, Dealer: game.Uniform, Memory: 1 + seed%3, Known: seed % 5})
		referee, _ := game.NewReferee(rules)
		if err := referee.Deal(seed); err != nil {
			t.Fatal(err)
		}
		var want []recollection
		player := playFunc(func(b *game.Board) error {
			want = playAtRandom(b, referee.Deck())
			return nil
		})
		var got struct {
			Start recollection
			Turns []recollection
		}
		text := written(t, "json", Game{Entrants: []Entrant{{Strategy: player}}, Rules: rules, Seed: seed})
		if err := json.Unmarshal([]byte(text), &got); err != nil {
			t.Fatal(err)
		}
		all := append([]recollection{got.Start}, got.Turns...)
		for _, turn := range slices.Concat(all, want) {
			slices.Sort(turn.Forgot)
		}
		expectText(t, fmt.Sprint(all), fmt.Sprint(want))
	}
}

func playAtRandom(b *game.Board, deck []int) []recollection {
	random, symbols := b.Rand(), map[int]int{}
	for _, card := range b.Known() {
		symbols[card.Symbol] = deck[card.Location]
	}
	var turns []recollection
	var turn recollection
	forgetOne := func() {
		label := random.IntN(b.Pairs())
		if symbol, held := symbols[label]; held {
			turn.Forgot = append(turn.Forgot, symbol)
		}
		delete(symbols, label)
		b.Forget(label)
	}
	for {
		for len(symbols) > b.Memory() {
			forgetOne()
		}
		for label := range b.Pairs() {
			if symbol, held := symbols[label]; held {
				turn.Held, turn.HeldLabels = append(turn.Held, symbol), append(turn.HeldLabels, label)
			}
		}
		turns, turn = append(turns, turn), recollection{}
		if b.Done() {
			return turns
		}
		locations := twoCards(b, random)
		for i, location := range locations {
			label := b.Flip(location)
			symbols[label], turn.Labels = deck[location], append(turn.Labels, label)
			if i == 0 {
				forgetOne()
			}
		}
		if b.Removed(locations[0]) {
			delete(symbols, turn.Labels[1])
		}
	}
}

func twoCards(b *game.Board, random *rand.Rand) []int {
	return slices.DeleteFunc(random.Perm(2*b.Pairs()), b.Removed)[:2]
}

func TestPrintedLinesComeBeforeTheirTurn(t *testing.T) {
	var screen strings.Builder
	talker := func(name string) Entrant {
		return Entrant{Name: name, Strategy: playFunc(func(b *game.Board) error {
			for location := range 2 {
				fmt.Fprintf(&screen, "%s thinks %d\n", name, location+1)
				b.Flip(location)
				b.Flip(location + 3)
			}
			fmt.Fprintf(&screen, "%s stops\n", name)
			return nil
		})}
	}
	for want, entrants := range map[string][]Entrant{
		"a thinks 1, 1, a thinks 2, 2, a stops":                                  {talker("a")},
		"a thinks 1, a thinks 2, a stops, b thinks 1, b thinks 2, b stops, 1, 2": {talker("a"), talker("b")},
	} {
		for _, memory := range []int{0, 1} {
			screen.Reset()
			g := onDeck(t, memory, entrants...)
			g.Live = true
			if _, err := Write(t.Context(), &screen, "text", g); err != nil {
				t.Fatal(err)
			}
			var order []string
			for line := range strings.Lines(screen.String()) {
				if strings.Contains(line, "thinks") || strings.Contains(line, "stops") {
					order = append(order, strings.TrimSpace(line))
				} else if strings.HasSuffix(line, " match\n") {
					order = append(order, strings.Fields(line)[0])
				}
			}
			expectText(t, strings.Join(order, ", "), want)
		}
	}
}

type countingWriter struct{ writes, bytes int }

func (w *countingWriter) Write(data []byte) (int, error) {
	w.writes++
	w.bytes += len(data)
	return len(data), nil
}

func builtin(t testing.TB, family string) Entrant {
	t.Helper()
	strategy, err := strategies.Builtin().New(strategies.Entrant{Family: family})
	if err != nil {
		t.Fatal(err)
	}
	return Entrant{Name: family, Strategy: strategy}
}

func TestTextIsWrittenInBlocksUnlessItIsLive(t *testing.T) {
	var w countingWriter
	g := Game{Entrants: []Entrant{builtin(t, "random")}, Rules: game.Rules{Pairs: 100}}
	if _, err := Write(t.Context(), &w, "text", g); err != nil || w.writes > 2+w.bytes/4096 {
		t.Errorf("got %+v, %v", w, err)
	}
}

// looper flips two known cards for ever, and calls each before every turn.
func looper(each func(turn int)) Entrant {
	return Entrant{Name: "looper", Strategy: playFunc(func(b *game.Board) error {
		known := b.Known()
		for turn := 1; ; turn++ {
			each(turn)
			b.Flip(known[0].Location)
			b.Flip(known[1].Location)
		}
	})}
}

func TestOneEntrantsTurnsAreNotKept(t *testing.T) {
	const turns = 3 * maxPageTurns
	for format := range formats {
		var heap []int64
		player := looper(func(turn int) {
			if turn == maxPageTurns+2 || turn == turns {
				var stats runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&stats)
				heap = append(heap, int64(stats.HeapAlloc))
			}
		})
		g := Game{Entrants: []Entrant{player}, Rules: game.Rules{Pairs: 2, Known: 2, Memory: 2, MaxTurns: turns}}
		if _, err := Write(t.Context(), io.Discard, format, g); err != nil || heap[1]-heap[0] > 8*turns {
			t.Errorf("%s: the heap had %v bytes, and the error is %v", format, heap, err)
		}
	}
}

func TestARecordHasLimits(t *testing.T) {
	for want, rules := range map[string]game.Rules{
		"1,000,000 turns, and that of looper has more; replay it alone": {Pairs: 2, Known: 2, MaxTurns: 1_000_001},
		"10,000,000 symbols held": {Pairs: 1000, Known: 1000, Memory: 1000, MaxTurns: 10_001},
	} {
		g := Game{Entrants: []Entrant{looper(func(int) {}), scripted("idle")}, Rules: rules}
		if _, err := Write(t.Context(), io.Discard, "text", g); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnInterruptStopsTheGameAndGivesNoEnding(t *testing.T) {
	for format := range formats {
		for entrants := 1; entrants <= 2; entrants++ {
			ctx, interrupt := context.WithCancel(t.Context())
			played := 0
			player := looper(func(turn int) {
				played++
				if turn == 5 {
					interrupt()
				}
			})
			g := Game{Entrants: slices.Repeat([]Entrant{player}, entrants), Rules: game.Rules{Pairs: 2, Known: 2}}
			var text strings.Builder
			_, err := Write(ctx, &text, format, g)
			interrupt()
			ended := regexp.MustCompile("Done|[Ff]ault").MatchString(text.String())
			if !errors.Is(err, context.Canceled) || played > 128 || ended {
				t.Errorf("%s of %d: got %v after %d turns, and\n%s", format, entrants, err, played, &text)
			}
		}
	}
}

type closingStrategy struct {
	strategies.Strategy
	closes int
}

func (s *closingStrategy) Close() error {
	s.closes++
	return nil
}

func TestEntrantsAreClosedOnceEvenIfRefused(t *testing.T) {
	small := game.Rules{Pairs: 2}
	for _, c := range []struct {
		format   string
		entrants int
		rules    game.Rules
		want     string
	}{
		{"text", 2, small, "<nil>"},
		{"csv", 1, small, `format must be text, json or html, not "csv"`},
		{"text", 0, small, "one entrant or two, not 0"},
		{"text", 3, small, "one entrant or two, not 3"},
		{"json", 1, game.Rules{}, "pairs must be from 1"},
		{"json", 2, game.Rules{Pairs: 2, Dealer: game.Adversary}, "the adversary deals each card as it is flipped"},
	} {
		strategy := &closingStrategy{Strategy: scripted("").Strategy}
		g := Game{Entrants: slices.Repeat([]Entrant{{Strategy: strategy}}, c.entrants), Rules: c.rules}
		_, err := Write(t.Context(), io.Discard, c.format, g)
		if !strings.Contains(fmt.Sprint(err), c.want) || strategy.closes != c.entrants {
			t.Errorf("%+v: got %v, and %d closes", c, err, strategy.closes)
		}
	}
}

func BenchmarkText(b *testing.B) {
	g := Game{Entrants: []Entrant{builtin(b, "random")}, Rules: resolved(b, game.Rules{Pairs: 300})}
	for b.Loop() {
		if _, err := Write(b.Context(), io.Discard, "text", g); err != nil {
			b.Fatal(err)
		}
	}
}
