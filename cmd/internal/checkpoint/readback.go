package checkpoint

import (
	"bufio"
	"errors"
	"io"
	"os"

	"example.com/memarena/arena"
)

var errOtherGames = errors.New("its games are not those of the checkpoint")

// readBack counts the rows that hold the games of a checkpoint, and refuses any
// others. A run that was killed has written more, perhaps ending in half a row.
func (g *gameFile) readBack(saved *arena.Result) error {
	file, err := os.Open(g.path)
	if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewReaderSize(file, 64<<10)
	if header, _ := lines.ReadSlice('\n'); string(header) != g.header() {
		return errors.New("it does not start with the header that memarena writes")
	}
	if saved.PerGame == nil {
		return g.readBackByTotals(lines, saved)
	}
	for g.digest.Bytes < saved.PerGame.Bytes {
		if _, err := g.readRow(lines); err != nil {
			return err
		}
	}
	if g.digest != *saved.PerGame {
		return errOtherGames
	}
	return nil
}

func (g *gameFile) readRow(lines *bufio.Reader) (arena.Game, error) {
	line, err := lines.ReadSlice('\n')
	if errors.Is(err, io.EOF) {
		return arena.Game{}, errors.New("it lacks games that the checkpoint has")
	}
	if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
		return arena.Game{}, err
	}
	game, ok := g.parseRow(line)
	if !ok {
		return arena.Game{}, errOtherGames
	}
	g.count(game, line)
	return game, nil
}

// A rowKey is an entrant on one board, by its name as it stands in a row.
type rowKey struct {
	board
	field string
}

// readBackByTotals is for a checkpoint with no digest, as in format versions 1 and 2.
// Each entrant must have as many rows as games, and a ranked one its total of turns.
func (g *gameFile) readBackByTotals(lines *bufio.Reader, saved *arena.Result) error {
	games, turns := g.totals(saved)
	for len(games) > 0 {
		game, err := g.readRow(lines)
		if err != nil {
			return err
		}
		key := rowKey{board{game.Pairs, game.Memory}, game.Strategy}
		_, ranked := turns[key]
		if ranked {
			turns[key] -= game.Turns
		}
		games[key]--
		if games[key] < 0 || games[key] == 0 && turns[key] != 0 {
			return errOtherGames
		}
		if games[key] == 0 {
			delete(games, key)
		}
	}
	return nil
}

// totals returns what the rows of a result add up to.
func (l layout) totals(saved *arena.Result) (games, turns map[rowKey]int64) {
	games, turns = map[rowKey]int64{}, map[rowKey]int64{}
	for _, table := range saved.Tables {
		key := func(name string) rowKey { return rowKey{board{table.Pairs, table.Memory}, l.fields[name]} }
		expect := func(name string, count int64) {
			if count > 0 && !saved.Plan.IsSavedSelf(name) {
				games[key(name)] = count
			}
		}
		for _, row := range table.Rows {
			expect(row.Strategy, table.Games)
			turns[key(row.Strategy)] = row.TotalTurns
		}
		for _, drop := range table.Dropped {
			expect(drop.Strategy, drop.Games)
		}
		for _, fault := range table.Faults {
			expect(fault.Strategy, table.Seeds.Below(fault.Seed).Count())
		}
	}
	return games, turns
}
