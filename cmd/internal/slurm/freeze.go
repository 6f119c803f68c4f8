package slurm

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/config"
)

// settingsHeader keeps the number of shards with the settings, of which it is not one.
const settingsHeader = "# Frozen by memarena submit, for %d shards. Do not edit.\n"

// Frozen returns the run that was submitted to a folder, and its settings under any flags.
func Frozen(path string, flags map[string][]string) (Folder, config.Settings, error) {
	f := Folder{Path: path}
	text, err := os.ReadFile(f.file(settingsName))
	if err != nil {
		return f, config.Settings{}, err
	}
	_, err = fmt.Sscanf(string(text), settingsHeader, &f.Shards)
	if err != nil || f.Shards < 1 || f.Shards > MaxShards {
		return f, config.Settings{}, fmt.Errorf("%s was not written by submit", f.file(settingsName))
	}
	settings, err := config.Load(config.Sources{File: f.file(settingsName), Isolated: true, Flags: flags})
	if errors.Is(err, fs.ErrNotExist) { // That would say that the folder holds no run.
		err = errors.New(err.Error())
	}
	return f, settings, err
}

// settingsText returns the file that gives the shards exactly this plan, from any current folder.
func (f Folder) settingsText(plan arena.Plan, workers int) ([]byte, error) {
	text := fmt.Appendf(nil, settingsHeader, f.Shards)
	if workers > 0 {
		text = fmt.Appendf(text, "workers = %d\n", workers)
	}
	if plan.Decks != nil {
		text = fmt.Appendf(text, "# The decks are %s.\n", plan.Decks)
		plan.Decks = new(*plan.Decks)
		plan.Decks.File = copyIn(decksDir, plan.Decks.File)
	}
	plan.Bots = slices.Clone(plan.Bots)
	for i, bot := range plan.Bots {
		dir, err := filepath.Abs(bot.Dir)
		if err != nil {
			return nil, err
		}
		plan.Bots[i].Dir = dir
	}
	settings, err := config.Encode(plan)
	return append(text, settings...), err
}

// checkFolder refuses a folder that holds another run, or files that this one would overwrite.
func (s Submission) checkFolder(settings []byte) error {
	frozen, err := os.ReadFile(s.file(settingsName))
	if errors.Is(err, fs.ErrNotExist) {
		return s.checkUnused()
	}
	if err != nil || bytes.Equal(frozen, settings) {
		return err
	}
	// Another release may have put the same settings in other words.
	frozen, err = s.frozenInOurWords()
	if err != nil {
		return fmt.Errorf("%s holds other settings: %w", s.Path, err)
	}
	if !bytes.Equal(frozen, settings) {
		return fmt.Errorf("%s holds other settings or another number of shards; "+
			"use a new folder, or give submit only the folder to continue that run", s.file(settingsName))
	}
	return nil
}

func (s Submission) frozenInOurWords() ([]byte, error) {
	folder, settings, err := Frozen(s.Path, nil)
	if err != nil {
		return nil, err
	}
	plan, err := s.Resolve(settings)
	if err != nil {
		return nil, err
	}
	return folder.settingsText(plan, settings.Runner.Workers)
}

func (s Submission) checkUnused() error {
	names := []string{startName, programDir, shardScript, mergeScript, resultName, reportName, shardsDir}
	if decks := s.Run.Plan.Decks; decks != nil {
		names = append(names, copyIn(decksDir, decks.File))
	}
	for _, name := range names {
		if _, err := os.Lstat(s.file(name)); err == nil {
			return fmt.Errorf("%s is in the way; give each run a folder of its own", s.file(name))
		}
	}
	return nil
}

// copyIn names the copy of a file in one of the run's folders. It keeps its name, which reports show.
func copyIn(dir, path string) string { return dir + "/" + filepath.Base(path) }

// A frozenFile is one that submit writes once, and never changes.
type frozenFile struct {
	name    string
	perm    fs.FileMode
	content []byte
}

// frozenFiles copies the decks and the program, so that an edit, a rebuild or
// the end of a go run cannot change a run under way. The settings mark the folder
// as this run's, so only the start, which they cannot give again, comes before them.
func (s Submission) frozenFiles(start *arena.Result, settings []byte, program string,
	scripts map[string]string) ([]frozenFile, error) {
	const secret = 0o600 // The salt and the decks give the deals away.
	var frozen []frozenFile
	if _, err := os.Stat(s.file(shardScript)); err != nil { // A script that is there has its own, or needs none.
		var text bytes.Buffer
		if err := start.WriteJSON(&text); err != nil {
			return nil, err
		}
		frozen = append(frozen, frozenFile{startName, 0o666, text.Bytes()})
	}
	frozen = append(frozen, frozenFile{settingsName, secret, settings})
	if decks := s.Run.Plan.Decks; decks != nil {
		text, err := os.ReadFile(decks.File)
		if err != nil {
			return nil, err
		}
		frozen = append(frozen, frozenFile{copyIn(decksDir, decks.File), secret, text})
	}
	binary, err := os.ReadFile(program)
	if err != nil {
		return nil, err
	}
	frozen = append(frozen, frozenFile{copyIn(programDir, program), 0o777, binary})
	for name, script := range scripts {
		frozen = append(frozen, frozenFile{name, 0o777, []byte(script)})
	}
	return frozen, nil
}

// freeze writes whatever of the folder is missing.
func (f Folder) freeze(frozen []frozenFile) error {
	for _, file := range frozen {
		path := f.file(file.name)
		if _, err := os.Stat(path); err == nil {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := files.Write(path, file.perm, file.content); err != nil {
			return err
		}
	}
	return errors.Join(os.MkdirAll(f.file(shardsDir), 0o777), os.MkdirAll(f.file(logsDir), 0o777))
}
