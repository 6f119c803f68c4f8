package command

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"example.com/memarena/cmd/internal/checkpoint"
	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/cmd/internal/gamelog"
	"example.com/memarena/config"
)

// A use is a file that a command reads or writes, and the setting that names it.
type use struct{ setting, path string }

// checkPaths finds, before any work, an output that cannot be written or that
// would overwrite another of the command's files.
func checkPaths(inputs []use, outputs ...use) error {
	for _, output := range outputs {
		if output.path == "" {
			continue
		}
		for _, other := range inputs {
			if files.Same(output.path, other.path) {
				return clash(other.setting, output)
			}
		}
		if err := files.CheckWritable(output.path); err != nil {
			return fmt.Errorf("%s: %w", output.setting, err)
		}
		if err := checkFree(output); err != nil {
			return err
		}
		inputs = append(inputs, output)
	}
	return nil
}

// checkFree refuses an output that would take the place of a run's work.
func checkFree(output use) error {
	if err := files.CheckUnlocked(output.path); err != nil {
		return err
	}
	if output.setting != "save" && checkpoint.IsAt(output.path) {
		return fmt.Errorf("%s: %s is a checkpoint, which only --save replaces, or an older result that may be one; "+
			"name another file, or remove it", output.setting, output.path)
	}
	if output.setting != "log" && gamelog.IsAt(output.path) {
		return fmt.Errorf("%s: %s is a log of games, which no output replaces; name another file, or remove it",
			output.setting, output.path)
	}
	return nil
}

// A fileWriter gives a file the content that write produces.
type fileWriter func(path string, write func(io.Writer) error) error

// replaceOutput is the usual fileWriter. It checks again, since a run may have saved itself there meanwhile.
func replaceOutput(path string, write func(io.Writer) error) error {
	if err := checkFree(use{"output", path}); err != nil {
		return err
	}
	return files.Replace(path, 0o666, write)
}

// supersedeOutput is the fileWriter of an unfinished run, which keeps the earlier file too.
func (a *app) supersedeOutput(path string, write func(io.Writer) error) error {
	if err := checkFree(use{"output", path}); err != nil {
		return err
	}
	earlier, err := files.Supersede(path, write)
	if earlier != "" {
		a.note(files.KeptNote(path, earlier))
	}
	return err
}

// checkRedirections finds an output to whose file stdout or stderr is redirected too.
func (a *app) checkRedirections(usesStdout bool, outputs ...use) error {
	for _, output := range outputs {
		switch {
		case usesStdout && files.LeadsTo(a.Out, output.path):
			return clash("stdout", output)
		case files.LeadsTo(a.Err, output.path):
			return clash("stderr", output)
		}
	}
	return nil
}

func clash(other string, output use) error {
	return fmt.Errorf("%s and %s are both %s; give each a file of its own", other, output.setting, output.path)
}

// inputsOf returns the files that settings read: their own, and any that a bot's command names.
func inputsOf(settings config.Settings) []use {
	var inputs []use
	for setting, path := range settings.Inputs {
		inputs = append(inputs, use{setting, path})
	}
	for _, bot := range settings.Plan.Bots {
		for _, word := range bot.Command {
			if !filepath.IsAbs(word) {
				word = filepath.Join(bot.Dir, word)
			}
			if _, err := os.Stat(word); err == nil {
				inputs = append(inputs, use{"a file of the bot " + bot.Name, word})
			}
		}
	}
	return inputs
}
