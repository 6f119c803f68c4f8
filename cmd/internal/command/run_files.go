package command

import (
	"cmp"
	"errors"
	"fmt"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/checkpoint"
	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/config"
)

func (a *app) checkRunPaths(settings config.Settings, keeper checkpoint.Keeper) error {
	taken := inputsOf(settings)
	for _, lock := range keeper.LockFiles() {
		taken = append(taken, use{"this run's lock", lock})
	}
	if settings.Plan.Log != "" {
		taken = append(taken, use{"the log's lock", files.LockName(settings.Plan.Log)})
	}
	outputs := []use{
		{"log", settings.Plan.Log}, {"output", settings.Output}, {"per-game", settings.PerGame}, {"save", settings.Save},
	}
	return cmp.Or(a.checkRedirections(settings.Output == "", outputs...), checkPaths(taken, outputs...))
}

// showUnfinished shows what a run had when it was interrupted or failed, but
// not at the cost of an earlier report. Its own errors are only noted.
func (a *app) showUnfinished(result *arena.Result, settings config.Settings, played bool) {
	writeFile := replaceOutput
	if settings.Output != "" && !files.IsStream(settings.Output) && !result.Complete {
		if !played {
			a.note(fmt.Sprintf("no game was finished, so %s is not written", settings.Output))
			return
		}
		writeFile = a.supersedeOutput
	}
	err := a.showThrough(writeFile, result, settings)
	if err != nil && !errors.Is(err, errFailed) && !a.readerLeft(err) {
		a.note(err.Error())
	}
}
