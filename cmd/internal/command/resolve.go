package command

import (
	"io"

	"example.com/memarena/cmd/internal/bot"
	"example.com/memarena/config"
)

// resolve makes settings ready to play, and passes on the notes.
func (a *app) resolve(settings config.Settings, botStderr io.Writer) (config.Run, error) {
	catalog := a.catalog()
	host := bot.Host{Stderr: botStderr, Note: a.note, Abort: a.abort, Starts: &bot.Starts{}}
	for _, spec := range settings.Bots {
		catalog = append(catalog, bot.Family(spec, host))
	}
	run, err := settings.Resolve(catalog)
	for _, note := range run.Notes {
		a.note(note)
	}
	return run, err
}
