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
	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/cmd/internal/report"
	"example.com/memarena/cmd/internal/report/plots"
	"example.com/memarena/config"
	"example.com/memarena/strategies/game"
)

// checkOutput refuses, before any game, an output that cannot be given.
func (a *app) checkOutput(settings config.Settings) error {
	if report.IsBinary(settings.Format) && a.reachesTerminal(settings.Output) {
		return fmt.Errorf("%s is binary, and would garble the terminal; write it to a file with -o plot.%[1]s",
			settings.Format)
	}
	if settings.Plot != "" {
		if err := plots.CheckName(settings.Plot); err != nil {
			return err
		}
		if !report.IsPlot(settings.Format) {
			return fmt.Errorf("plot chooses the one plot of svg, pdf or png, but the format is %s; "+
				"add -o plot.svg, or leave plot out", settings.Format)
		}
	}
	a.noteMisnamed(settings)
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

// noteMisnamed says so if a file's extension promises another format than it will get.
func (a *app) noteMisnamed(settings config.Settings) {
	aliases := map[string][]string{
		"table": {".txt", ".log", ".out"}, "markdown": {".md"}, "html": {".htm"}, "latex": {".tex"},
	}
	fitting := append([]string{"", "." + settings.Format}, aliases[settings.Format]...)
	if !slices.Contains(fitting, strings.ToLower(filepath.Ext(settings.Output))) {
		a.note(fmt.Sprintf("%s will be in the format %s; "+
			"--format chooses among table, markdown, latex, csv, json, html, svg, pdf and png",
			settings.Output, settings.Format))
	}
}

// show writes a result to the settings' output, and puts on stderr what its
// reader would otherwise miss. It returns errFailed for a fault.
func (a *app) show(result *arena.Result, settings config.Settings) error {
	return a.showThrough(replaceOutput, result, settings)
}

func (a *app) showThrough(writeFile fileWriter, result *arena.Result, settings config.Settings) error {
	tableInSight := settings.Format == "table" && settings.Output == ""
	err := a.checkPlot(result, settings)
	if err == nil {
		err = a.write(writeFile, result, settings)
	}
	if a.readerLeft(err) {
		return err
	}
	if err != nil && !tableInSight {
		err = a.rescue(result, settings, err)
	}

	if result.Plan.Dealer == game.LCG && (settings.Format == "json" || settings.Format == "csv") {
		a.note("the LCG is not a fair shuffle; compare with --dealer uniform")
	}
	for index, table := range result.Tables {
		if table.Missing.Count() > 0 && !tableInSight {
			a.note(fmt.Sprintf("the result is partial: at %s it lacks the seeds %.200s",
				report.TableName(table), table.Missing))
		}
		if a.noteFaults(result, index, tableInSight) {
			err = cmp.Or(err, errFailed)
		}
	}
	return err
}

// checkPlot finds whether a result has the plot asked for, and names any others that it could mean.
func (a *app) checkPlot(result *arena.Result, settings config.Settings) error {
	if !report.IsPlot(settings.Format) {
		return nil
	}
	figure, others, err := report.FindPlot(result, settings.Format, settings.Plot)
	if others != "" {
		a.note(fmt.Sprintf("the plot is %s; --plot can also name %s", figure.Name(), others))
	}
	return err
}

func (a *app) write(writeFile fileWriter, result *arena.Result, settings config.Settings) error {
	style := report.Style{Program: a.program(), Plot: settings.Plot}
	if settings.Format != "table" { // These get published, so they name no path.
		style.Program = []string{a.programName()}
	}
	if settings.Output != "" {
		return writeFile(settings.Output, func(w io.Writer) error {
			return report.Write(w, result, settings.Format, style)
		})
	}
	style.Colour = takesColour(a.Out)
	return report.Write(a.stdout, result, settings.Format, style)
}

// rescue shows a result that could not go where it was meant to, and adds to
// the failure where it went. In place of a plot it shows the table.
func (a *app) rescue(result *arena.Result, settings config.Settings, failure error) error {
	if settings.Output == "" && report.IsPlot(settings.Format) {
		_ = report.Write(a.Err, result, "table", report.Style{Program: a.program()})
		return fmt.Errorf("%w; the table went to stderr instead", failure)
	}
	if settings.Output == "" {
		return failure
	}
	settings.Output = ""
	if report.IsPlot(settings.Format) {
		settings.Format = "table"
	}
	if err := a.write(replaceOutput, result, settings); err != nil {
		return fmt.Errorf("%w; and stdout did not take the result either", failure)
	}
	return fmt.Errorf("%w; the result went to stdout instead", failure)
}

// noteFaults gives a table's faults, unless they are in sight, and their detail.
// It reports whether an entrant of this run has one.
func (a *app) noteFaults(result *arena.Result, index int, inSight bool) (failed bool) {
	faults := result.Tables[index].Faults
	if len(faults) == 0 {
		return false
	}
	for i, remark := range report.Sheet(a.program(), result, index).Faults {
		detail := cmp.Or(faults[i].Detail, faults[i].Log)
		if !inSight || detail != "" {
			a.note(remark.Text)
		}
		if !inSight {
			a.quote(remark.Command)
		}
		a.quote(detail)
		failed = failed || !result.Plan.Carries(faults[i].Strategy)
	}
	return failed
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
func (a *app) program() []string {
	name := a.programName()
	onPath, err := exec.LookPath(name)
	if err == nil && files.Same(onPath, a.invokedAs) {
		return []string{name}
	}
	info, ok := debug.ReadBuildInfo()
	if ok && strings.Contains(a.invokedAs, "go-build") && info.Path != "command-line-arguments" {
		return []string{"go", "run", info.Path}
	}
	return []string{a.invokedAs}
}

func (a *app) programName() string { return strings.TrimSuffix(filepath.Base(a.invokedAs), ".exe") }
