package command

import (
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
	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/cmd/internal/report"
	"example.com/memarena/config"
	"example.com/memarena/strategies/game"
)

// checkOutput looks, before any game, at where and how the result will be shown.
func (a *app) checkOutput(settings config.Settings) error {
	a.noteMisnamed(settings)
	return nil
}

// noteMisnamed says so if a file's extension promises another format than it will get.
func (a *app) noteMisnamed(settings config.Settings) {
	fitting := map[string][]string{"table": {".txt", ".log", ".out"}, "markdown": {".md"}, "html": {".htm"}}[settings.Format]
	if extension := strings.ToLower(filepath.Ext(settings.Output)); !slices.Contains(append(fitting, "", "."+settings.Format), extension) {
		a.note(fmt.Sprintf("%s will be in the format %s; --format chooses among table, markdown, csv, json and html", settings.Output, settings.Format))
	}
}

// show writes a result to a file, or to stdout if output is empty, and puts on
// stderr what its reader would otherwise miss. It returns errFailed for a fault.
func (a *app) show(result *arena.Result, settings config.Settings) error {
	format, output := settings.Format, settings.Output
	style := report.Style{Program: a.program(), Colour: output == "" && isTerminal(a.Out) && os.Getenv("NO_COLOR") == ""}
	if format != "table" { // These get published, so they name no path.
		style.Program = []string{a.programName()}
	}
	document, err := report.Render(result, format, style)
	if err != nil {
		return err
	}
	if output != "" {
		if err = files.Write(output, 0o666, document); err != nil {
			err = fmt.Errorf("%w; the result went to stdout instead", err)
		}
	}
	if output == "" || err != nil {
		_, _ = a.stdout.Write(document) // Execute reports a failure.
	}

	if result.Plan.Dealer == game.LCG && (format == "json" || format == "csv") {
		a.note("the LCG is not a fair shuffle; compare with --dealer uniform")
	}
	inSight := format == "table" && output == ""
	for index, table := range result.Tables {
		if table.Missing.Count() > 0 && !inSight {
			a.note(fmt.Sprintf("the result is partial: at %d pairs it lacks the seeds %.200s", table.Pairs, table.Missing))
		}
		for _, fault := range table.Faults {
			if !inSight || fault.Detail != "" {
				a.note(report.FaultText(fault))
			}
			if !inSight {
				a.quote(report.ReplayCommand(a.program(), result, index, fault))
			}
			a.quote(fault.Detail)
		}
	}
	if err == nil && slices.ContainsFunc(result.Tables, func(table arena.Table) bool { return len(table.Faults) > 0 }) {
		return errFailed
	}
	return err
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// program returns the words with which the user can start this program again.
func (a *app) program() []string {
	name := a.programName()
	if onPath, err := exec.LookPath(name); err == nil && files.Same(onPath, a.invokedAs) {
		return []string{name}
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.Contains(a.invokedAs, "go-build") && info.Path != "command-line-arguments" {
		return []string{"go", "run", info.Path}
	}
	return []string{a.invokedAs}
}

func (a *app) programName() string { return strings.TrimSuffix(filepath.Base(a.invokedAs), ".exe") }
