package command

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/term"

	"example.com/memarena/arena"
	"example.com/memarena/arena/report"
	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/config"
	"example.com/memarena/strategies/game"
)

// checkOutput refuses, before any game, an output that cannot be given.
func (a *app) checkOutput(settings config.Settings) error {
	format := settings.Format
	if format.Binary && a.reachesTerminal(settings.Output) {
		return fmt.Errorf("%s is binary, and would garble the terminal; write it to a file with -o plot.%[1]s", format.Name)
	}
	if err := format.CheckPlot(settings.Plot); err != nil {
		return err
	}
	extension := strings.ToLower(filepath.Ext(settings.Output))
	if extension != "" && !slices.Contains(format.Extensions, extension) {
		a.note(fmt.Sprintf("%s will be in the format %s; --format chooses another", settings.Output, format.Name))
	}
	return nil
}

// reachesTerminal reports whether output to a path, or to stdout if it is empty, would be shown on a terminal.
func (a *app) reachesTerminal(path string) bool {
	switch path {
	case "", "/dev/stdout", "/dev/fd/1":
		return isTTY(a.Out)
	case "/dev/stderr", "/dev/fd/2":
		return isTTY(a.Err)
	}
	return path == "/dev/tty"
}

// show writes a result to the settings' output, and puts on stderr what its
// reader would otherwise miss. It returns errFailed for a fault.
func (a *app) show(result *arena.Result, settings config.Settings) error {
	return a.showThrough(replaceOutput, result, settings)
}

func (a *app) showThrough(writeFile fileWriter, result *arena.Result, settings config.Settings) error {
	tableInSight := settings.Format.Name == asTable.Name && settings.Output == ""
	err := a.write(writeFile, result, settings)
	if a.readerLeft(err) {
		return err
	}
	if err != nil && !tableInSight {
		err = a.rescue(result, settings, err)
	}

	facts := result.Plan.Rules(result.Plan.Tables[0]).Facts()
	if facts.Note != "" && (settings.Format.Name == "json" || settings.Format.Name == "csv") {
		a.note(facts.Note) // These formats have no place for it.
	}
	for index, table := range result.Tables {
		if table.Missing.Count() > 0 && !tableInSight {
			a.note(fmt.Sprintf("the result is partial: at %s it lacks the seeds %.200s",
				result.Plan.Tables[index], table.Missing))
		}
		for _, fault := range table.Faults {
			detail := cmp.Or(fault.Detail, fault.Log)
			if !tableInSight || detail != "" {
				a.note(fault.Sentence())
			}
			if !tableInSight && fault.Kind != game.FaultBuild {
				a.quote(a.program().replay(result, index, []string{fault.Strategy}, fault.Seed))
			}
			a.quote(detail)
			if !result.Plan.Carries(fault.Strategy) {
				err = cmp.Or(err, errFailed)
			}
		}
	}
	return err
}

var asTable = report.Formats()[0]

func (a *app) write(writeFile fileWriter, result *arena.Result, settings config.Settings) error {
	p := a.program()
	if settings.Format.Name != asTable.Name { // These get published, so they name no path.
		p = program{a.programName()}
	}
	options := report.Options{
		Plot: settings.Plot, Replay: p.replay, Account: p.account, Settings: p.settings, Note: a.note,
	}
	if settings.Output != "" {
		return writeFile(settings.Output, func(w io.Writer) error { return settings.Format.Write(w, result, options) })
	}
	options.Colour = takesColour(a.Out)
	return settings.Format.Write(a.stdout, result, options)
}

// rescue shows a result that could not go where it was meant to, and adds to
// the failure where it went. In place of a plot it shows the table.
func (a *app) rescue(result *arena.Result, settings config.Settings, failure error) error {
	if settings.Output == "" && settings.Format.Plot {
		_ = asTable.Write(a.Err, result, report.Options{Replay: a.program().replay})
		return fmt.Errorf("%w; the table went to stderr instead", failure)
	}
	if settings.Output == "" {
		return failure
	}
	settings.Output = ""
	if settings.Format.Plot {
		settings.Format = asTable
	}
	if err := a.write(replaceOutput, result, settings); err != nil {
		return fmt.Errorf("%w; and stdout did not take the result either", failure)
	}
	return fmt.Errorf("%w; the result went to stdout instead", failure)
}

func isTTY(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// isTerminal reports whether a writer can show more than plain lines.
func isTerminal(w io.Writer) bool { return isTTY(w) && os.Getenv("TERM") != "dumb" }

func takesColour(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && isTerminal(file) && os.Getenv("NO_COLOR") == "" && enableColour(file)
}

// program returns the words with which the user can start this program again.
func (a *app) program() program {
	name := a.programName()
	onPath, err := exec.LookPath(name)
	if err == nil && files.Same(onPath, a.invokedAs) {
		return program{name}
	}
	info, ok := debug.ReadBuildInfo()
	if ok && strings.Contains(a.invokedAs, "go-build") && info.Path != "command-line-arguments" {
		return program{"go", "run", info.Path}
	}
	return program{a.invokedAs}
}

func (a *app) programName() string { return strings.TrimSuffix(filepath.Base(a.invokedAs), ".exe") }
