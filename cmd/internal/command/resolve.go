package command

import (
	"io"

	"example.com/memarena/cmd/internal/bot"
	"example.com/memarena/cmd/internal/bot/class"
	"example.com/memarena/config"
)

// resolve makes settings ready to play, and passes on the notes. A command that
// asks for the bots' stderr is watching one game, and not holding a contest: if
// its specs name entries, the others are left out.
func (a *app) resolve(settings config.Settings, botStderr io.Writer) (config.Run, []class.Entry, error) {
	entries, err := a.findEntries(settings)
	if err != nil {
		return config.Run{}, nil, err
	}
	sources, err := a.enter(&settings, entries, botStderr == nil)
	if err != nil {
		return config.Run{}, nil, err
	}
	run, err := a.resolveWith(settings, sources, bot.Host{Stderr: botStderr, Note: a.note, Abort: a.abort, Starts: bot.NewStarts(settings.Workers)})
	for _, note := range run.Notes {
		a.note(note)
	}
	return run, entries, err
}

// resolveWith takes a source for each of the settings' bots.
func (a *app) resolveWith(settings config.Settings, sources []bot.Source, host bot.Host) (config.Run, error) {
	catalog := a.catalog()
	for i, spec := range settings.Bots {
		catalog = append(catalog, bot.Family(spec, sources[i], host))
	}
	return settings.Resolve(catalog)
}
