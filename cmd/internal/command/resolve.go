package command

import (
	"example.com/memarena/cmd/internal/bot"
	"example.com/memarena/cmd/internal/bot/class"
	"example.com/memarena/config"
)

// resolve makes settings ready to play, and passes on the notes. The host needs at most a Stderr and a Log.
func (a *app) resolve(settings config.Settings, host bot.Host) (config.Run, []class.Entry, error) {
	sources, entries, err := a.gatherBots(&settings)
	if err != nil {
		return config.Run{}, nil, err
	}
	host.Note, host.Abort, host.Starts = a.note, a.abort, bot.NewStarts(settings.Runner.Workers)
	run, err := a.resolveWith(settings, sources, host)
	for _, note := range run.Notes {
		a.note(note)
	}
	return run, entries, err
}

// resolveWith takes a source for each of the settings' bots.
func (a *app) resolveWith(settings config.Settings, sources []bot.Source, host bot.Host) (config.Run, error) {
	catalog := a.catalog()
	for i, spec := range settings.Plan.Bots {
		catalog = append(catalog, bot.Family(spec, sources[i], host))
	}
	return settings.Resolve(catalog)
}
