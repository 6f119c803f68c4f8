package arena

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"example.com/memarena/arena/internal/tally"
)

// maxScores is the most scores that a result keeps: its games, over all tables and entrants.
const maxScores = 20_000_000

// Scores are the turns of every game in a result, packed. See [Runner.KeepScores].
type Scores struct {
	tables []map[string]tally.Scores // by entrant
}

// MarshalJSON writes a list with an object for each table, from each entrant's
// name to its scores, deflated and in base64.
func (s *Scores) MarshalJSON() ([]byte, error) {
	// Scores do not repeat in runs, so looking for any would only cost time.
	deflater, err := flate.NewWriter(nil, flate.HuffmanOnly)
	if err != nil {
		return nil, err
	}
	tables := make([]map[string][]byte, len(s.tables))
	for i, table := range s.tables {
		tables[i] = map[string][]byte{}
		for name, scores := range table {
			var packed bytes.Buffer
			deflater.Reset(&packed)
			_, err := deflater.Write(scores)
			if err := errors.Join(err, deflater.Close()); err != nil {
				return nil, err
			}
			tables[i][name] = packed.Bytes()
		}
	}
	return json.Marshal(tables)
}

// UnmarshalJSON reads what MarshalJSON writes.
func (s *Scores) UnmarshalJSON(data []byte) error {
	if err := json.Unmarshal(data, &s.tables); err != nil {
		return err
	}
	room := int64(maxScores * binary.MaxVarintLen64)
	for _, table := range s.tables {
		for name, packed := range table {
			scores, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), room))
			room -= int64(len(scores))
			if err != nil || room == 0 {
				return fmt.Errorf("the scores of %.60q are damaged", name)
			}
			table[name] = scores
		}
	}
	return nil
}

func (l *ledger) hasScores() bool { return l.tables[0].Scores != nil }

// keepScores starts each entrant's scores afresh, or lets them go.
func (l *ledger) keepScores(keep bool) {
	for i, table := range l.plan.Tables {
		l.tables[i].Scores = nil
		if keep {
			l.tables[i].Scores = make([]tally.Scores, len(table.Roster))
		}
	}
}

// scores shares its bytes with the ledger, which only ever appends to them.
func (l *ledger) scores() *Scores {
	if !l.hasScores() {
		return nil
	}
	scores := new(Scores)
	for i, table := range l.plan.Tables {
		byName := map[string]tally.Scores{}
		for e, entrant := range table.Roster {
			byName[entrant.Name] = slices.Clip(l.tables[i].Scores[e])
		}
		scores.tables = append(scores.tables, byName)
	}
	return scores
}

// restoreScores holds each entrant's scores to its sums.
func (s *tableSums) restoreScores(byName map[string]tally.Scores, table TablePlan, worst int64) error {
	for e, entrant := range table.Roster {
		scores := slices.Clip(byName[entrant.Name])
		s.Scores = append(s.Scores, scores)
		var games, total int64
		for len(scores) > 0 {
			turns := scores.Next(table.Pairs)
			if turns < int64(table.Pairs) || turns > worst {
				return fmt.Errorf("the scores of %q are damaged", entrant.Name)
			}
			games++
			total += turns
		}
		if games != s.gamesOf(e) || s.In(e) && total != s.Turns[e].Sample().Sum {
			return fmt.Errorf("the scores of %q do not add up to its row", entrant.Name)
		}
	}
	return nil
}

// gamesOf returns how many games an entrant has finished.
func (s *tableSums) gamesOf(entrant int) int64 {
	switch {
	case s.Faults[entrant] != nil:
		return s.seeds.Below(s.Faults[entrant].Seed).Count()
	case s.Drops[entrant] != nil:
		return s.Drops[entrant].Games
	}
	return s.Games
}
