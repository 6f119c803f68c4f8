package report

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/strategies/game"
)

// hiddenCommand stands for a bot's command, which may hold keys and private paths.
const hiddenCommand = "COMMAND"

// published returns a result that is fit to publish. It has no bot's command, no
// path that leads out of the run's folder, and of each log at most one line.
func published(result *arena.Result) *arena.Result {
	public := *result
	public.Plan.Bots = slices.Clone(result.Plan.Bots)
	for i := range public.Plan.Bots {
		bot := &public.Plan.Bots[i]
		if bot.Entry {
			bot.Dir = publicPath(bot.Dir)
		} else if len(bot.Command) > 0 { // A player of a log has none.
			bot.Command, bot.Dir = []string{hiddenCommand}, ""
		}
	}
	if result.Plan.Log != "" {
		public.Plan.Log = publicPath(result.Plan.Log)
	}
	if decks := result.Plan.Decks; decks != nil {
		public.Plan.Decks = new(*decks)
		public.Plan.Decks.File = publicPath(decks.File)
	}

	public.Tables = slices.Clone(result.Tables)
	for i, table := range result.Tables {
		public.Tables[i].Faults = slices.Clone(table.Faults)
		for f, fault := range table.Faults {
			public.Tables[i].Faults[f].Message = withoutFolders(fault.Message)
			public.Tables[i].Faults[f].Log = errorLine(fault.Fault)
		}
	}
	return &public
}

func publicPath(path string) string {
	if filepath.IsLocal(path) {
		return path
	}
	return filepath.Base(path)
}

var (
	namesError = regexp.MustCompile(`(?m)^(\S.*)?(error:|Error\b|Exception\b|undefined reference).*$`)
	// folders runs to a line's last separator, since the name of a folder may hold anything.
	folders = regexp.MustCompile(`(^|[\s"'(\[=,‘]|file://)(/|[A-Za-z]:\\).*[/\\]`)
)

// errorLine picks from a log the compiler's first error, or the last of a program that crashed.
func errorLine(fault game.Fault) string {
	lines := namesError.FindAllString(fault.Log, -1)
	switch {
	case len(lines) == 0 || fault.Kind != game.FaultBuild && fault.Kind != game.FaultCrash:
		return ""
	case fault.Kind == game.FaultCrash:
		slices.Reverse(lines)
	}
	return fmt.Sprintf("%.120s", strings.TrimSpace(withoutFolders(lines[0])))
}

func withoutFolders(line string) string { return folders.ReplaceAllString(line, "$1.../") }
