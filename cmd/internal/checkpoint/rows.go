package checkpoint

import (
	"encoding/csv"
	"errors"
	"strconv"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/arena/display"
)

// A board is what tells a run's tables apart.
type board struct{ pairs, memory int }

// A layout is the form of one run's per-game file. A row is always one line.
type layout struct {
	bounded bool              // there is a column for memory
	fields  map[string]string // each name as it stands in a row
}

func newLayout(plan arena.Plan) layout {
	l := layout{fields: map[string]string{}}
	for _, table := range plan.Tables {
		l.bounded = l.bounded || table.Memory > 0
		for _, entrant := range table.Roster {
			if l.fields[entrant.Name] == "" {
				l.fields[entrant.Name] = csvField(display.Cell(entrant.Name))
			}
		}
	}
	return l
}

func csvField(text string) string {
	var field strings.Builder
	_ = csv.NewWriter(&field).WriteAll([][]string{{text}}) // A Builder never fails.
	return strings.TrimSuffix(field.String(), "\n")
}

func (l layout) header() string {
	if l.bounded {
		return "pairs,seed,strategy,turns,memory\n"
	}
	return "pairs,seed,strategy,turns\n"
}

func (l layout) appendRow(row []byte, game arena.Game) []byte {
	row = append(strconv.AppendInt(row, int64(game.Pairs), 10), ',')
	row = append(strconv.AppendInt(row, int64(game.Seed), 10), ',')
	row = append(append(row, l.fields[game.Strategy]...), ',')
	row = strconv.AppendInt(row, game.Turns, 10)
	if l.bounded {
		row = strconv.AppendInt(append(row, ','), int64(game.Memory), 10)
	}
	return append(row, '\n')
}

// parseRow leaves the name as it stands in the file.
func (l layout) parseRow(line []byte) (game arena.Game, ok bool) {
	pairs, rest, _ := strings.Cut(strings.TrimSuffix(string(line), "\n"), ",")
	seed, rest, _ := strings.Cut(rest, ",")
	memory := "0"
	if l.bounded {
		rest, memory = cutLastField(rest)
	}
	name, turns := cutLastField(rest)

	var errs [4]error
	game.Strategy = name
	game.Pairs, errs[0] = strconv.Atoi(pairs)
	game.Seed, errs[1] = strconv.Atoi(seed)
	game.Turns, errs[2] = strconv.ParseInt(turns, 10, 64)
	game.Memory, errs[3] = strconv.Atoi(memory)
	return game, errors.Join(errs[:]...) == nil
}

func cutLastField(text string) (before, last string) {
	comma := strings.LastIndexByte(text, ',')
	return text[:max(comma, 0)], text[comma+1:]
}
