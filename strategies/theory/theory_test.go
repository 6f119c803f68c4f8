package theory

import (
	"fmt"
	"math"
	"math/big"
	"os"
	"strconv"
	"strings"
	"testing"

	"example.com/memarena/arena"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// reference returns the rows of a CSV file, without its header.
func reference(t *testing.T, name string) (rows [][]string) {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Fields(string(text))[1:] {
		rows = append(rows, strings.Split(line, ","))
	}
	return rows
}

func number(t *testing.T, text string) float64 {
	t.Helper()
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

// play runs one entrant, with settings written as "pairs=8 dealer=uniform".
func play(t *testing.T, spec, settings string) (arena.Table, arena.Row) {
	t.Helper()
	given := map[string]string{"known": "0", "memory": "0", "games": "10000"}
	for setting := range strings.FieldsSeq(settings) {
		name, value, _ := strings.Cut(setting, "=")
		given[name] = value
	}
	plan := arena.Plan{Dealer: game.Dealer(given["dealer"]), Known: int(number(t, given["known"]))}
	table := arena.TablePlan{Pairs: int(number(t, given["pairs"])), Memory: int(number(t, given["memory"]))}
	last := int(number(t, given["games"])) - 1
	if plan.Dealer == game.Exhaustive {
		last = plan.Rules(table).LastSeed()
	}
	table.Seeds, _ = arena.ParseSeeds(fmt.Sprint("0..", last)) // The runner refuses what is left empty.
	table.Roster, _ = strategies.Builtin().Expand(spec)
	plan.Tables = []arena.TablePlan{table}
	result, err := arena.Runner{}.Run(t.Context(), plan)
	if err != nil || len(result.Tables[0].Rows) != 1 {
		t.Fatal(err, result)
	}
	return result.Tables[0], result.Tables[0].Rows[0]
}

// agrees allows 3.5 standard errors, with those of a simulated reference.
func agrees(t *testing.T, spec, settings string, mean, halfWidth float64) {
	t.Helper()
	table, row := play(t, spec, settings+" dealer=uniform")
	if allowed := 3.5 * math.Hypot(*row.SD/math.Sqrt(float64(table.Games)), halfWidth/1.96); math.Abs(row.Mean-mean) > allowed {
		t.Errorf("%s with %s: got %g, want %g ±%g", spec, settings, row.Mean, mean, allowed)
	}
}

func TestFairDeck(t *testing.T) {
	for _, row := range reference(t, "fair-deck.csv") {
		pairs, known, mean, sd := int(number(t, row[0])), int(number(t, row[1])), number(t, row[2]), number(t, row[4])
		f := Of(game.Rules{Pairs: pairs, Known: known})
		var total, first, second float64
		for turns, chance := range f.Distribution {
			total, first, second = total+chance, first+chance*float64(turns), second+chance*math.Pow(float64(turns)-*f.Mean, 2)
		}
		for i, off := range []float64{*f.Mean - mean, *f.SD - sd, total - 1, first - mean, math.Sqrt(second) - sd} {
			if !(math.Abs(off) <= 1e-9) {
				t.Errorf("%v: figure %d is off by %g", row, i, off)
			}
		}
		if *f.Mean < f.LowerBound || *f.Mean > *f.UpperBound || f.Distribution[*f.WorstCase] == 0 || f.Distribution[*f.WorstCase+1] > 0 {
			t.Errorf("%v: the bounds do not hold in %+v", row, f)
		}

		board := fmt.Sprintf("pairs=%d known=%d", pairs, known)
		agrees(t, "alex", board, mean, 0)
		agrees(t, "cautious", board, number(t, row[6]), 0)
		if pairs > 6 {
			continue
		}
		table, alex := play(t, "alex", board+" dealer=exhaustive")
		if got := big.NewRat(alex.TotalTurns, table.Games).RatString(); got != row[3] {
			t.Errorf("%v: alex takes %s on every pairing", row, got)
		}
		for turns, chance := range f.Distribution {
			if games := alex.Histogram[int64(turns)]; math.Abs(float64(games)-chance*float64(table.Games)) > 1e-9 {
				t.Errorf("%v: %d games take %d turns, but the chance is %g", row, games, turns, chance)
			}
		}
		if _, cautious := play(t, "cautious", board+" dealer=exhaustive"); fmt.Sprintf("%.9f", cautious.Mean) != row[6] {
			t.Errorf("%v: cautious takes %.9f on every pairing", row, cautious.Mean)
		}
	}
}

func TestBigBoards(t *testing.T) {
	f := Of(game.Rules{Pairs: 1000})
	mean := 0.0
	for turns, chance := range f.Distribution {
		mean += chance * float64(turns)
	}
	if got := fmt.Sprintf("%.7f %.7f", *f.Mean, mean); got != "1613.1943054 1613.1943054" {
		t.Errorf("the mean, and that of the distribution: %s", got)
	}
	for known, allowed := range map[int]float64{0: 0.0001, 1: 1, 500: 1, 1400: 1, 1500: 0} {
		if f := Of(game.Rules{Pairs: 1500, Known: known}); !f.Exact || f.Distribution != nil || math.Abs(*f.Mean-*f.Asymptote) > allowed {
			t.Errorf("%+v", f)
		}
	}
	if f := Of(game.Rules{Pairs: maxMoments + 1}); f.Exact || f.SD != nil || f.Distribution != nil || *f.Mean != *f.Asymptote {
		t.Errorf("%+v", f)
	}
}

func TestTheQuickMeanIsTheExactOne(t *testing.T) {
	boards := [][2]int{{2000, 0}, {2000, 1}, {2000, 1000}, {2000, 1999}}
	for pairs := 1; pairs <= 40; pairs++ {
		for known := range pairs + 1 {
			boards = append(boards, [2]int{pairs, known})
		}
	}
	for _, b := range boards {
		want, _ := moments(b[0], b[1])
		if got := perfectMean(b[0], b[1]); !(math.Abs(got-want) < 1e-9) {
			t.Errorf("%d pairs, %d known: got %v, want %v", b[0], b[1], got, want)
		}
	}
}

func BenchmarkTheMeanWithKnownCards(b *testing.B) {
	b.Run("quick", func(b *testing.B) {
		for b.Loop() {
			perfectMean(maxMoments, maxMoments/2)
		}
	})
	b.Run("moments", func(b *testing.B) {
		for b.Loop() {
			moments(maxMoments, maxMoments/2)
		}
	})
}

func TestBoundedMemory(t *testing.T) {
	for _, row := range reference(t, "bounded-memory.csv") {
		games := map[string]string{"26": "20000", "1000": "100"}[row[0]]
		agrees(t, row[1], "pairs="+row[0]+" games="+games, number(t, row[2]), number(t, row[3]))
	}
	agrees(t, "random", "pairs=26", 26*26, 0)
	agrees(t, "random", "pairs=3 known=2", 3*3, 0)
	agrees(t, "forgetful:recall=0", "pairs=8", 8*8, 0)
	for _, spec := range []string{"forgetful:recall=1", "limited:slots=26", "scan:order=random"} {
		agrees(t, spec, "pairs=26 known=10", *Of(game.Rules{Pairs: 26, Known: 10}).Mean, 0)
	}
}
