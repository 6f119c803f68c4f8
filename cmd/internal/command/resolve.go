package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/bot"
	"example.com/memarena/cmd/internal/bot/class"
	"example.com/memarena/cmd/internal/child/sandbox"
	"example.com/memarena/config"
)

// resolve makes settings ready to play, and passes on the notes. A command that
// asks for the bots' stderr is watching one game, and not holding a contest: if
// its specs name entries, the others are left out.
func (a *app) resolve(settings config.Settings, botStderr io.Writer) (config.Run, error) {
	isContest := botStderr == nil
	sources, err := a.gatherBots(&settings, isContest)
	if err != nil {
		return config.Run{}, err
	}
	run, err := a.resolveWith(settings, sources, bot.Host{Stderr: botStderr, Note: a.note, Abort: a.abort, Starts: bot.NewStarts(settings.Workers)})
	if err != nil {
		return run, err
	}
	for _, note := range run.Notes {
		a.note(note)
	}
	if isContest {
		a.noteOpenDeals(settings, run.Plan.Bots)
	}
	return run, nil
}

// resolveWith takes a source for each of the settings' bots.
func (a *app) resolveWith(settings config.Settings, sources []bot.Source, host bot.Host) (config.Run, error) {
	catalog := a.catalog()
	for i, spec := range settings.Bots {
		catalog = append(catalog, bot.Family(spec, sources[i], host))
	}
	run, err := settings.Resolve(catalog)
	refused, ok := errors.AsType[*class.RefusedError](err)
	if ok {
		return run, refused // It is no matter which bot met it first.
	}
	return run, err
}

// noteOpenDeals says so if the bots of a contest could know the deals.
func (a *app) noteOpenDeals(settings config.Settings, bots []arena.Bot) {
	if settings.Salt == "" && slices.ContainsFunc(bots, func(spec arena.Bot) bool { return spec.Entry }) {
		a.note("with no salt, entries can tune to the deals; use --dealer uniform, and set MEMARENA_SALT to a long secret")
	}
	var secrets []string
	if settings.Salt != "" && settings.File != "" {
		secrets = append(secrets, settings.File)
	}
	if settings.Decks != nil {
		secrets = append(secrets, settings.Decks.File)
	}
	a.noteExposed(secrets, bots)
}

// noteExposed names each secret file that a confined bot can still read.
func (a *app) noteExposed(secrets []string, bots []arena.Bot) {
	for _, spec := range bots {
		policy := sandbox.Policy{Read: []string{cmp.Or(spec.Dir, ".")}}
		for _, secret := range secrets {
			if spec.Sandbox && policy.Exposing(secret) != "" {
				a.note(fmt.Sprintf("the sandbox lets %s read %s; keep what is secret outside the bot's folder", spec.Name, secret))
			}
		}
	}
}
