package arena

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"

	"example.com/memarena/strategies"
	"example.com/memarena/strategies/parse"
)

// This file is the one home of the saved form, its versions and their migrations.
//
// Version 2 added memory, decks and until to the plan. Version 3 added its drawn
// salt, fingerprints, carried entrants, saved selves, budget and log. A field that
// an older version lacks reads as its zero value, but for those that migrate fills in.
const formatVersion = 3

// migrate finds the saved selves of an older file, which only their names tell.
func (r *Result) migrate() {
	if r.FormatVersion >= 3 {
		return
	}
	r.Plan.SavedSelves = map[string]string{}
	for _, table := range r.Plan.Tables {
		for _, entrant := range table.Roster {
			saved := table.index(entrant.Name + SavedSuffix)
			if saved >= 0 && table.Roster[saved].Family == entrant.Family {
				r.Plan.SavedSelves[entrant.Name] = table.Roster[saved].Name
				r.Plan.Carried = append(r.Plan.Carried, table.Roster[saved].Name)
			}
		}
	}
}

func checkVersion(version int) error {
	switch {
	case version < 1:
		return errors.New("it is not a memarena result: it has no format_version")
	case version > formatVersion:
		return fmt.Errorf("its format_version is %d, and this release reads up to %d; upgrade memarena",
			version, formatVersion)
	}
	return nil
}

// ParseResult reads a result that this or an earlier release saved as JSON. It
// takes only the exact sums, and works every figure out from them. It refuses a
// result that is cut short, whose sums contradict each other, or that has a
// newer format or a rule that this release does not know.
func ParseResult(data []byte) (*Result, error) {
	if err := checkOutline(data); err != nil {
		return nil, err
	}
	var saved Result
	if err := json.Unmarshal(data, &saved); err != nil {
		return nil, inconsistent(err)
	}
	saved.migrate()
	l, err := saved.ledger()
	if err != nil {
		return nil, err
	}
	result := l.result()
	result.Checkpoint, result.PerGame = saved.Checkpoint, saved.PerGame
	return result, nil
}

// counted is a JSON list of objects that is read only for its length, and takes no memory.
type counted []struct{}

// checkOutline refuses a document that is of another version, has a rule that
// this release does not know, or has lists so long that they would exhaust memory.
func checkOutline(data []byte) error {
	var top struct {
		FormatVersion  int             `json:"format_version"`
		Plan           json.RawMessage `json:"plan"`
		Tables, Scores counted
	}
	if err := json.Unmarshal(data, &top); err != nil {
		return fmt.Errorf("it is cut short, or is not a JSON result: %w", err)
	}
	if err := checkVersion(top.FormatVersion); err != nil {
		return err
	}
	tooLong := inconsistent(fmt.Errorf("it has over %d tables, or %d entrants in one", MaxTables, strategies.MaxEntrants))
	var plan struct{ Tables, Bots counted }
	_ = json.Unmarshal(top.Plan, &plan) // What is wrong with it shows when it is read whole.
	if max(len(top.Tables), len(top.Scores), len(plan.Tables)) > MaxTables || len(plan.Bots) > maxListed {
		return tooLong
	}

	var inner struct {
		Tables []struct{ Rows, Versus, Faults, Dropped counted }
		Plan   struct{ Tables []struct{ Roster counted } }
	}
	_ = json.Unmarshal(data, &inner) // likewise
	for _, t := range inner.Tables {
		if len(t.Rows)+len(t.Faults)+len(t.Dropped) > strategies.MaxEntrants || len(t.Versus) > maxListed {
			return tooLong
		}
	}
	for _, t := range inner.Plan.Tables {
		if len(t.Roster) > strategies.MaxEntrants {
			return tooLong
		}
	}

	strict := json.NewDecoder(bytes.NewReader(top.Plan))
	strict.DisallowUnknownFields()
	if err := strict.Decode(new(Plan)); err != nil && top.Plan != nil {
		return fmt.Errorf("its plan has a rule that this release does not know (%w); upgrade memarena", err)
	}
	return nil
}

// maxListed is the length of the longest list, which has every two entrants.
const maxListed = strategies.MaxEntrants * (strategies.MaxEntrants - 1) / 2

// maxResultSize is the limit of ReadResult, in bytes: 2 GiB.
const maxResultSize = math.MaxInt32 - 1

// ReadResult is [ParseResult] for a file of up to 2 GiB, in UTF-8 or with a
// byte-order mark. It refuses what is no JSON object at its first bytes.
func ReadResult(r io.Reader) (*Result, error) {
	text := bufio.NewReader(parse.Text(r))
	start, err := text.Peek(text.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if err := checkStart(start); err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(text, maxResultSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxResultSize {
		return nil, errors.New("it is over the limit of 2 GiB for a result")
	}
	return ParseResult(data)
}

// checkStart refuses the first bytes of a file unless a JSON object could go on from them.
func checkStart(start []byte) error {
	err := json.NewDecoder(bytes.NewReader(start)).Decode(new(json.RawMessage))
	opens := bytes.HasPrefix(bytes.TrimSpace(start), []byte("{"))
	if bytes.HasPrefix(start, []byte(`{"strategy"`)) {
		return errors.New("it is a log of games, and no result; only report and --log take one, by its file's name")
	}
	if len(start) > 0 && (!opens || err != nil && !errors.Is(err, io.ErrUnexpectedEOF)) {
		return fmt.Errorf("it is not a JSON result: it starts with %.30q", start)
	}
	return nil
}

// WriteJSON writes the result, indented, as [ParseResult] reads it. It needs
// memory for only one table at a time.
func (r *Result) WriteJSON(w io.Writer) error {
	frame := *r
	frame.Tables = nil
	text, err := json.MarshalIndent(&frame, "", "  ")
	if err != nil {
		return err
	}
	before, after, _ := bytes.Cut(text, []byte(`"tables": null`))

	out := bufio.NewWriter(w) // It keeps its first error for Flush.
	fmt.Fprintf(out, `%s"tables": [`, before)
	separator := ""
	for _, table := range r.Tables {
		text, err := json.MarshalIndent(table, "    ", "  ")
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "%s\n    %s", separator, text)
		separator = ","
	}
	fmt.Fprintf(out, "\n  ]%s\n", after)
	return out.Flush()
}
