package checkpoint

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/cespare/xxhash/v2"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/files"
)

// pipeGrace is how long an interrupt waits for the reader of a pipe.
const pipeGrace = 400 * time.Millisecond

// A gameFile is the CSV file with a row for each game.
type gameFile struct {
	layout
	path    string
	earlier string // where the file that this one replaces is kept until the run is finished

	out   io.WriteCloser // nil until a new file has a row, so that a run that plays nothing leaves the old one
	fsync func() error   // nil for a device or a pipe
	rows  *bufio.Writer

	digest arena.Digest
	blocks []block
}

// A block is rows of one board that stand together in the file. A board has
// several when a run of several boards has been extended.
type block struct {
	board
	start, end int64
}

// openGames prepares a new file, or cuts one back to the games of the result so far.
func openGames(ctx context.Context, path string, soFar *arena.Result) (*gameFile, error) {
	g := &gameFile{layout: newLayout(soFar.Plan), path: path}
	g.digest.Bytes = int64(len(g.header()))
	if Games(soFar) > 0 {
		if err := g.reopen(soFar); err != nil {
			return nil, fmt.Errorf("cannot continue the per-game file %s: %w; "+
				"restore it, leave out per-game, or remove the checkpoint to start again", path, withoutPath(err))
		}
		return g, nil
	}
	if !files.IsStream(path) {
		return g, nil
	}
	stream, err := files.OpenStream(path)
	if err != nil {
		return nil, fmt.Errorf("cannot write the per-game file: %w", err)
	}
	if pipe, ok := stream.(*os.File); ok {
		context.AfterFunc(ctx, func() {
			_ = pipe.SetWriteDeadline(time.Now().Add(pipeGrace)) // A device has none, and needs none.
		})
	}
	g.attach(stream, nil)
	_, err = g.rows.WriteString(g.header())
	return g, err
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func (g *gameFile) attach(out io.WriteCloser, fsync func() error) {
	g.out, g.fsync, g.rows = out, fsync, bufio.NewWriterSize(out, 64<<10)
}

// create starts a new file, unless it is open.
func (g *gameFile) create() (err error) {
	if g.out != nil {
		return nil
	}
	g.earlier, err = files.Supersede(g.path, func(out io.Writer) error {
		_, err := io.WriteString(out, g.header())
		return err
	})
	if err != nil {
		return err
	}
	return g.openToAppend()
}

func (g *gameFile) reopen(soFar *arena.Result) error {
	if files.IsStream(g.path) {
		return errors.New("it is not a regular file")
	}
	if err := g.readBack(soFar); err != nil {
		return err
	}
	if err := os.Truncate(g.path, g.digest.Bytes); err != nil {
		return err
	}
	return g.openToAppend()
}

func (g *gameFile) openToAppend() error {
	file, err := os.OpenFile(g.path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	g.attach(file, file.Sync)
	return nil
}

func (g *gameFile) add(game arena.Game) error {
	if err := g.create(); err != nil {
		return err
	}
	row := g.appendRow(g.rows.AvailableBuffer(), game)
	g.count(game, row)
	_, err := g.rows.Write(row)
	return err
}

// count notes where the row of a game stands, and adds it to the digest. That is
// a sum, so that it still holds when complete has put the rows in order.
func (g *gameFile) count(game arena.Game, row []byte) {
	its := board{game.Pairs, game.Memory}
	if len(g.blocks) == 0 || g.blocks[len(g.blocks)-1].board != its {
		g.blocks = append(g.blocks, block{board: its, start: g.digest.Bytes})
	}
	g.digest.Bytes += int64(len(row))
	g.digest.Hash += xxhash.Sum64(row)
	g.blocks[len(g.blocks)-1].end = g.digest.Bytes
}

// sync creates the file if it must, since a checkpoint needs one even where faults have left it no rows.
func (g *gameFile) sync() error {
	if err := g.create(); err != nil {
		return err
	}
	if err := g.rows.Flush(); err != nil || g.fsync == nil {
		return err
	}
	return g.fsync()
}

func (g *gameFile) close() error {
	if g.out == nil {
		return nil
	}
	return g.out.Close()
}

// complete closes the file of a finished run, and leaves it as an undisturbed run would.
func (g *gameFile) complete() error {
	if err := g.close(); err != nil {
		return err
	}
	if g.earlier != "" {
		return os.Remove(g.earlier)
	}
	if slices.IsSortedFunc(g.blocks, compareBlocks) {
		return nil
	}
	slices.SortStableFunc(g.blocks, compareBlocks)
	return files.Replace(g.path, 0o666, g.copyBlocks)
}

func compareBlocks(a, b block) int {
	return cmp.Or(cmp.Compare(a.pairs, b.pairs), cmp.Compare(a.memory, b.memory))
}

func (g *gameFile) copyBlocks(out io.Writer) error {
	file, err := os.Open(g.path)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := io.WriteString(out, g.header()); err != nil {
		return err
	}
	for _, b := range g.blocks {
		if _, err := io.Copy(out, io.NewSectionReader(file, b.start, b.end-b.start)); err != nil {
			return err
		}
	}
	return nil
}
