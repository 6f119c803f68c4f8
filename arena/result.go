package arena

import (
	"fmt"
	"maps"
	"slices"

	"example.com/memarena/strategies/game"
)

// formatVersion is the newest layout of a saved Result. Every older one must
// go on opening in ParseResult.
const formatVersion = 1

// A Result is what a run found, with all that is needed to add more games to
// it. It is saved as JSON. A figure that does not exist is nil.
type Result struct {
	FormatVersion int     `json:"format_version"`
	Complete      bool    `json:"complete"` // every seed of the plan was played
	Confidence    float64 `json:"confidence"`
	Tables        []Table `json:"tables"`    // one for each of Plan.Tables
	Plan          Plan    `json:"plan"`      // resolved, and without its salt
	SaltHash      string  `json:"salt_hash"` // empty if there was no salt
}

// A Table ranks the entrants on one board size.
type Table struct {
	Pairs    int         `json:"pairs"`
	Dealer   game.Dealer `json:"dealer"`
	Known    int         `json:"known"`
	Seeds    Seeds       `json:"seeds"`         // played
	Missing  Seeds       `json:"missing_seeds"` // planned, and not played
	Games    int64       `json:"games"`         // for each entrant
	Baseline *string     `json:"baseline"`      // nil if there are no rows
	Rows     []Row       `json:"rows"`          // by mean, then name
	Versus   []Versus    `json:"versus"`        // every two rows, once
	Faults   []Fault     `json:"faults"`        // the entrants that have no row, by name
	Notes    []string    `json:"notes"`         // sentences that a reader of the figures needs
}

// A Row is one entrant's turns on all of a table's seeds.
type Row struct {
	Rank       int       `json:"rank"` // 1 plus the number of rows that are better
	Strategy   string    `json:"strategy"`
	TotalTurns int64     `json:"total_turns"`
	Mean       float64   `json:"mean"`
	CILow      *float64  `json:"ci_low"` // a Student t interval for the mean
	CIHigh     *float64  `json:"ci_high"`
	SD         *float64  `json:"sd"`
	Min        int64     `json:"min"`
	MinSeed    int       `json:"min_seed"` // the lowest seed with that score, like MaxSeed
	Max        int64     `json:"max"`
	MaxSeed    int       `json:"max_seed"`
	Histogram  Histogram `json:"histogram"`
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

// A Versus compares two rows seed by seed. A is the higher one.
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
}

// A Verdict is what the games show of the higher row against the lower.
type Verdict string

// The verdicts.
const (
	Better    Verdict = "better"    // by more than luck explains
	Undecided Verdict = "undecided" // luck could explain the difference
	Identical Verdict = "identical" // no game differed
)

// A Fault is the lowest seed that an entrant failed to finish, and why.
type Fault struct {
	Strategy string `json:"strategy"`
	Seed     int    `json:"seed"`
	game.Fault
}
