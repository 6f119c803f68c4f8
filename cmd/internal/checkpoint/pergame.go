package checkpoint

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/display"
	"example.com/memarena/cmd/internal/files"
)

const gamesHeader = "pairs,seed,strategy,turns\n"

// A gameFile is the CSV file with a row for each game. A row is always one line.
type gameFile struct {
	out    io.WriteCloser
	file   *os.File // out, unless that is a device or a pipe
	rows   *bufio.Writer
	fields map[string]string // each name as it stands in a row

	pairs int  // of the last row
	mixed bool // a smaller board follows a bigger, as when a run of several is extended
}

// openGames starts the file, or cuts it back to the games of the result so far.
func openGames(path string, soFar *arena.Result) (*gameFile, error) {
	g := &gameFile{fields: map[string]string{}}
	resumed := false
	for i, table := range soFar.Plan.Tables {
		resumed = resumed || soFar.Tables[i].Games > 0
		for _, entrant := range table.Roster {
			g.fields[entrant.Name] = csvField(entrant.Name)
		}
	}
	var err error
	switch {
	case resumed:
		if err = g.reopen(path, soFar); err != nil {
			return nil, fmt.Errorf("cannot continue the per-game file %s: %w; restore it, leave out per-game, or remove the checkpoint to start again", path, err)
		}
		g.out = g.file
	case files.IsStream(path):
		g.out, err = files.OpenStream(path)
	default:
		g.file, err = os.Create(path)
		g.out = g.file
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write the per-game file: %w", err)
	}
	g.rows = bufio.NewWriterSize(g.out, 64<<10)
	if !resumed && soFar.Tables[0].Memory > 0 {
		_, err = g.rows.WriteString("pairs,seed,strategy,turns,memory\n")
	} else if !resumed {
		_, err = g.rows.WriteString(gamesHeader)
	}
	return g, err
}

// hurry keeps a pipe that nobody reads from holding up an interrupted run.
func (g *gameFile) hurry() {
	if pipe, ok := g.out.(*os.File); ok {
		_ = pipe.SetWriteDeadline(time.Now().Add(400 * time.Millisecond)) // A regular file has none, and needs none.
	}
}

func csvField(name string) string {
	var field strings.Builder
	_ = csv.NewWriter(&field).WriteAll([][]string{{display.Cell(name)}}) // A Builder never fails.
	return strings.TrimSuffix(field.String(), "\n")
}

func (g *gameFile) reopen(path string, soFar *arena.Result) (err error) {
	if files.IsStream(path) {
		return errors.New("it is not a regular file")
	}
	if g.file, err = os.OpenFile(path, os.O_RDWR, 0); err != nil {
		return errors.Unwrap(err)
	}
	size, err := g.verify(soFar)
	if err == nil {
		err = g.file.Truncate(size)
	}
	if err == nil {
		_, err = g.file.Seek(size, io.SeekStart)
	}
	if err != nil {
		g.file.Close()
	}
	return err
}

// An account is what the rows of one entrant on one board must still add up to.
type account struct {
	table        *arena.Table
	games, turns int64
	ranked       bool // Only then are the turns known.
	lastSeed     int64
}

// verify returns the size of the rows that hold the games so far. A run that
// was killed has written more, perhaps ending in half a row.
func (g *gameFile) verify(soFar *arena.Result) (size int64, err error) {
	type entrant struct {
		pairs int
		field string
	}
	accounts, due := map[entrant]*account{}, int64(0)
	for _, table := range soFar.Tables {
		for _, row := range table.Rows {
			accounts[entrant{table.Pairs, g.fields[row.Strategy]}] = &account{&table, table.Games, row.TotalTurns, true, -1}
			due += table.Games
		}
		for _, fault := range table.Faults {
			games := table.Seeds.Below(fault.Seed).Count()
			accounts[entrant{table.Pairs, g.fields[fault.Strategy]}] = &account{&table, games, 0, false, -1}
			due += games
		}
	}

	lines := bufio.NewReaderSize(g.file, 64<<10)
	if header, _ := lines.ReadSlice('\n'); string(header) != gamesHeader {
		return 0, errors.New("it does not start with the header that memarena writes")
	}
	size = int64(len(gamesHeader))
	for number := int64(2); due > 0; number, due = number+1, due-1 {
		line, err := lines.ReadSlice('\n')
		if errors.Is(err, io.EOF) {
			return 0, fmt.Errorf("it lacks %s that the checkpoint has", display.Count(due, "game"))
		}
		game, ok := parseRow(string(line))
		a := accounts[entrant{game.Pairs, game.Strategy}]
		if err != nil || !ok || a == nil || a.games == 0 || int64(game.Seed) <= a.lastSeed || !a.table.Seeds.Contains(game.Seed) {
			return 0, fmt.Errorf("line %d is not the next game of the checkpoint", number)
		}
		a.games, a.turns, a.lastSeed = a.games-1, a.turns-game.Turns, int64(game.Seed)
		if a.games == 0 && a.ranked && a.turns != 0 {
			return 0, fmt.Errorf("the turns of %s up to line %d do not add up to the checkpoint's", game.Strategy, number)
		}
		g.note(game.Pairs)
		size += int64(len(line))
	}
	return size, nil
}

// parseRow leaves the name as it stands in the file.
func parseRow(line string) (game arena.Game, ok bool) {
	pairs, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ",")
	seed, rest, _ := strings.Cut(rest, ",")
	last := strings.LastIndexByte(rest, ',')
	if last < 0 {
		return game, false
	}
	var errs [3]error
	game.Strategy = rest[:last]
	game.Pairs, errs[0] = strconv.Atoi(pairs)
	game.Seed, errs[1] = strconv.Atoi(seed)
	game.Turns, errs[2] = strconv.ParseInt(rest[last+1:], 10, 64)
	return game, errors.Join(errs[:]...) == nil
}

func (g *gameFile) note(pairs int) { g.pairs, g.mixed = pairs, g.mixed || pairs < g.pairs }

func (g *gameFile) add(game arena.Game) error {
	g.note(game.Pairs)
	row := append(strconv.AppendInt(g.rows.AvailableBuffer(), int64(game.Pairs), 10), ',')
	row = append(strconv.AppendInt(row, int64(game.Seed), 10), ',')
	row = append(append(row, g.fields[game.Strategy]...), ',')
	row = strconv.AppendInt(row, game.Turns, 10)
	if game.Memory > 0 {
		row = strconv.AppendInt(append(row, ','), int64(game.Memory), 10)
	}
	_, err := g.rows.Write(append(row, '\n'))
	return err
}

func (g *gameFile) sync() error {
	if err := g.rows.Flush(); err != nil || g.file == nil {
		return err
	}
	return g.file.Sync()
}

// regroup puts the rows of each board together, as an undisturbed run has them.
func regroup(path string, result *arena.Result) error {
	return files.Replace(path, 0o666, func(out io.Writer) error {
		_, err := io.WriteString(out, gamesHeader)
		for i := 0; i < len(result.Tables) && err == nil; i++ {
			err = copyRows(out, path, strconv.Itoa(result.Tables[i].Pairs)+",")
		}
		return err
	})
}

func copyRows(out io.Writer, path, prefix string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	for lines.Scan() {
		if row := lines.Text(); strings.HasPrefix(row, prefix) {
			if _, err := io.WriteString(out, row+"\n"); err != nil {
				return err
			}
		}
	}
	return lines.Err()
}
