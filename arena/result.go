package arena

import (
	"fmt"
	"maps"
	"slices"

	"example.com/memarena/strategies/game"
)

// A Result is what a run found, with all that is needed to add more games to
// it. It is saved as JSON. A figure that does not exist is nil.
type Result struct {
	FormatVersion int     `json:"format_version"`
	Checkpoint    bool    `json:"checkpoint,omitempty"` // the file is one that a run saves itself in
	Complete      bool    `json:"complete"`             // every seed of the plan was played
	Confidence    float64 `json:"confidence"`
	Tables        []Table `json:"tables"`             // one for each of Plan.Tables
	Plan          Plan    `json:"plan"`               // resolved, and without a secret salt
	SaltHash      string  `json:"salt_hash"`          // empty if there was no salt
	Scores        *Scores `json:"scores,omitempty"`   // only with [Runner.KeepScores]
	PerGame       *Digest `json:"per_game,omitempty"` // only in a checkpoint that has a per-game file
}

// A Digest tells a per-game file from any other.
type Digest struct {
	Bytes int64  `json:"bytes"`
	Hash  uint64 `json:"hash,string"` // the sum of the rows' XXH64 hashes
}

// A Table ranks the entrants on one board size, under one bound on memory.
type Table struct {
	Pairs    int         `json:"pairs"`
	Dealer   game.Dealer `json:"dealer"`
	Known    int         `json:"known"`
	Memory   int         `json:"memory"`        // 0 for no bound
	Seeds    Seeds       `json:"seeds"`         // played
	Missing  Seeds       `json:"missing_seeds"` // planned, and not played
	Games    int64       `json:"games"`         // for each entrant
	Baseline *string     `json:"baseline"`      // nil if there are no rows
	Rows     []Row       `json:"rows"`          // by mean, then name
	Versus   []Versus    `json:"versus"`        // every two rows, once
	Faults   []Fault     `json:"faults"`        // the entrants that have no row, by name
	Dropped  []Drop      `json:"dropped"`       // the entrants that [UntilBest] took out, by name
	Decided  *bool       `json:"decided"`       // whether the goal of [Plan.Until] was reached; nil without one
	Notes    []string    `json:"notes"`         // sentences that a reader of the figures needs
}

// Row returns the row of an entrant, if it has one.
func (t Table) Row(name string) (Row, bool) {
	i := t.rowNumber(name)
	if i < 0 {
		return Row{}, false
	}
	return t.Rows[i], true
}

// Stopped reports whether the budget stopped a game of any row. The means are then not of turns alone.
func (t Table) Stopped() bool {
	return slices.ContainsFunc(t.Rows, func(row Row) bool { return row.Matched != nil && *row.Matched < 1 })
}

func (t Table) rowNumber(name string) int {
	return slices.IndexFunc(t.Rows, func(row Row) bool { return row.Strategy == name })
}

// Compare returns the comparison of two different rows, with a as its A. The
// verdict is [Worse] if b is clearly better. It is also Worse if a had a fault,
// though there is then no comparison, and AWorst has only the fault's seed.
func (t Table) Compare(a, b string) (Versus, bool) {
	for _, fault := range t.Faults {
		if fault.Strategy == a {
			return Versus{A: a, B: b, Verdict: Worse, AWorst: &Loss{Seed: fault.Seed}}, false
		}
	}
	for _, v := range t.Versus {
		switch {
		case v.A == a && v.B == b:
			return v, true
		case v.A == b && v.B == a:
			return v.reversed(), true
		}
	}
	return Versus{}, false
}

// A Row is one entrant's turns on all of a table's seeds.
type Row struct {
	Rank       int       `json:"rank"` // 1 plus the number of rows that are better
	Strategy   string    `json:"strategy"`
	TotalTurns int64     `json:"total_turns"`
	Mean       float64   `json:"mean"`
	CILow      *float64  `json:"ci_low"` // an interval for the mean
	CIHigh     *float64  `json:"ci_high"`
	SD         *float64  `json:"sd"`
	Min        int64     `json:"min"`
	MinSeed    int       `json:"min_seed"` // the lowest seed with that score, like MaxSeed
	Max        int64     `json:"max"`
	MaxSeed    int       `json:"max_seed"`
	Histogram  Histogram `json:"histogram"`
	// Matched is its share of the pairs dealt, under a budget. Its turns are then scores; see [game.Referee.Play].
	Matched *float64 `json:"matched,omitempty"`
}

// A Histogram counts the games that took each number of turns.
type Histogram map[int64]int64

// MarshalJSON writes an object whose keys rise as numbers, not as text.
func (h Histogram) MarshalJSON() ([]byte, error) {
	object := []byte{'{'}
	for i, turns := range slices.Sorted(maps.Keys(h)) {
		if i > 0 {
			object = append(object, ',')
		}
		object = fmt.Appendf(object, `"%d":%d`, turns, h[turns])
	}
	return append(object, '}'), nil
}

// A Versus compares two rows seed by seed. In [Table.Versus], A is the higher one.
type Versus struct {
	A        string   `json:"a"`
	B        string   `json:"b"`
	MeanDiff float64  `json:"mean_diff"` // A's turns less B's
	CILow    *float64 `json:"ci_low"`    // widened so that all of a table's verdicts hold together
	CIHigh   *float64 `json:"ci_high"`
	Wins     int64    `json:"wins"` // games in which A took fewer turns
	Draws    int64    `json:"draws"`
	Losses   int64    `json:"losses"`
	Verdict  Verdict  `json:"verdict"`
	// SquaredDiffs is the exact sum of the squared differences, in decimal.
	SquaredDiffs string `json:"squared_diffs"`
	// AWorst and BWorst are the game that each side lost by most. One is nil if
	// that side lost none, or if the file that it came from does not say.
	AWorst *Loss `json:"a_worst"`
	BWorst *Loss `json:"b_worst"`
}

func (v Versus) reversed() Versus {
	v.A, v.B = v.B, v.A
	v.Wins, v.Losses = v.Losses, v.Wins
	v.AWorst, v.BWorst = v.BWorst, v.AWorst
	v.MeanDiff = 0 - v.MeanDiff // which, unlike -x, never makes -0
	if v.CILow != nil && v.CIHigh != nil {
		v.CILow, v.CIHigh = new(-*v.CIHigh), new(-*v.CILow)
	}
	if v.Verdict == Better {
		v.Verdict = Worse
	}
	return v
}

// A Loss is a game, and how many turns more than its rival an entrant took in it.
// Of equal losses, the one on the lowest seed is kept.
type Loss struct {
	Seed  int   `json:"seed"`
	Turns int64 `json:"turns"`
}

// A Verdict is what the games show of A against B.
type Verdict string

// The verdicts.
const (
	Better    Verdict = "better"    // by more than luck explains
	Worse     Verdict = "worse"     // likewise; only from [Table.Compare]
	Undecided Verdict = "undecided" // luck could explain the difference
	Identical Verdict = "identical" // no game differed
)

// A Fault is the lowest seed that an entrant failed to finish, and why.
type Fault struct {
	Strategy string `json:"strategy"`
	Seed     int    `json:"seed"`
	game.Fault
}

// Sentence says that the entrant is not ranked, and why.
func (f Fault) Sentence() string {
	if f.Kind == game.FaultBuild { // No game was played, so the seed means nothing.
		return fmt.Sprintf("%s is not ranked: %s: %s", f.Strategy, f.Kind, f.Message)
	}
	return fmt.Sprintf("%s is not ranked: %s on seed %d: %s", f.Strategy, f.Kind, f.Seed, f.Message)
}

// A Drop is an entrant that stopped playing because another was clearly better.
type Drop struct {
	Strategy   string  `json:"strategy"`
	Games      int64   `json:"games"` // the first so many of the table's seeds
	TotalTurns int64   `json:"total_turns"`
	Mean       float64 `json:"mean"`
	BeatenBy   string  `json:"beaten_by"`
}
