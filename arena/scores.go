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
)

// maxScores is the most scores that a result keeps: its games, over all tables and entrants.
const maxScores = 20_000_000

// Scores are the turns of every game in a result, packed. See [Runner.KeepScores].
type Scores struct {
	tables []map[string][]byte // by entrant, a varint for each seed; see appendScore
}

// appendScore writes the misses of a game, which take fewer bytes than its turns.
func appendScore(scores []byte, turns int64, pairs int) []byte {
	return binary.AppendUvarint(scores, uint64(turns-int64(pairs)))
}

// A scoreReader reads one entrant's scores in order.
type scoreReader struct {
	rest  []byte
	pairs int
}

// next returns 0 past the end.
func (r *scoreReader) next() int64 {
	misses, size := binary.Uvarint(r.rest)
	if size <= 0 {
		return 0
	}
	r.rest = r.rest[size:]
	return int64(misses) + int64(r.pairs)
}

func (r *scoreReader) read(turns []int64) {
	for i := range turns {
		turns[i] = r.next()
	}
}

// skip passes over so many scores, and returns their sum.
func (r *scoreReader) skip(games int64) (total int64) {
	for ; games > 0 && len(r.rest) > 0; games-- {
		total += r.next()
	}
	return total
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

func (l *ledger) hasScores() bool { return l.pages[0].kept != nil }

func (l *ledger) startScores() {
	for i, table := range l.plan.Tables {
		l.pages[i].kept = make([][]byte, len(table.Roster))
	}
}

func (l *ledger) dropScores() {
	for i := range l.pages {
		l.pages[i].kept = nil
	}
}

// scores shares its bytes with the ledger, which only ever appends to them.
func (l *ledger) scores() *Scores {
	if !l.hasScores() {
		return nil
	}
	scores := new(Scores)
	for i, table := range l.plan.Tables {
		byName := map[string][]byte{}
		for e, entrant := range table.Roster {
			byName[entrant.Name] = slices.Clip(l.pages[i].kept[e])
		}
		scores.tables = append(scores.tables, byName)
	}
	return scores
}

// gamesOf returns how many games an entrant has finished.
func (p *page) gamesOf(entrant int) int64 {
	switch {
	case p.faults[entrant] != nil:
		return p.seeds.Below(p.faults[entrant].Seed).Count()
	case p.drops[entrant] != nil:
		return p.drops[entrant].Games
	}
	return p.games
}

// restoreScores holds each entrant's scores to its sums.
func (p *page) restoreScores(byName map[string][]byte, table TablePlan) error {
	p.kept = make([][]byte, len(table.Roster))
	for e, entrant := range table.Roster {
		p.kept[e] = slices.Clip(byName[entrant.Name])
		reader := scoreReader{p.kept[e], table.Pairs}
		var games, total int64
		for len(reader.rest) > 0 {
			turns := reader.next()
			if turns < int64(table.Pairs) || turns > table.MaxTurns {
				return fmt.Errorf("the scores of %q are damaged", entrant.Name)
			}
			games++
			total += turns
		}
		if games != p.gamesOf(e) || p.in(e) && total != p.scores[e].sample().Sum {
			return fmt.Errorf("the scores of %q do not add up to its row", entrant.Name)
		}
	}
	return nil
}

// keepScores notes the games of a chunk's first seeds, before they are added to the page.
func (r *run) keepScores(c *chunk, seeds int) {
	s := c.stage
	for e, scores := range s.page.kept {
		if !s.page.in(e) {
			continue
		}
		turns := c.turns[e][:seeds]
		if fault := s.faultBy(e, c.first+(seeds-1)); fault != nil {
			turns = turns[:fault.Seed-c.first]
		}
		for _, t := range turns {
			scores = appendScore(scores, t, s.rules.Pairs)
		}
		s.page.kept[e] = scores
	}
}

// limitScores stops keeping scores once it is clear that there will be too many.
func (r *run) limitScores() error {
	if !r.ledger.hasScores() {
		return nil
	}
	var scores int64
	for _, s := range r.stages {
		games := s.seeds.Count()
		if s.plan.Until != "" { // It may stop far short of its seeds.
			games = s.page.games
		}
		scores += games * int64(len(s.roster))
	}
	if scores <= maxScores {
		return nil
	}
	r.ledger.dropScores()
	return r.note(fmt.Sprintf("this run has over %d million scores, so it is saved without them, and against cannot use it", maxScores/1_000_000))
}
