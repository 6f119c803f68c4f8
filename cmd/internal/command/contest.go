package command

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/bot"
	"example.com/memarena/cmd/internal/child/sandbox"
	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/config"
	"example.com/memarena/strategies/game"
)

// resolveContest makes ready a run whose result is kept: it takes the bots'
// fingerprints, and sees that no entry can know the deals. If the run continues
// an earlier one, it takes that one's dealer, and the runner will take its salt.
func (a *app) resolveContest(settings config.Settings, earlier game.Dealer) (config.Run, error) {
	hasEntries := len(settings.BotFolders) > 0
	if hasEntries {
		settings.Plan.Dealer = cmp.Or(settings.Plan.Dealer, earlier, game.Uniform)
	}
	run, entries, err := a.resolve(settings, nil)
	if err != nil {
		return run, err
	}

	if run.Plan.Fingerprints == nil {
		run.Plan.Fingerprints = map[string]arena.Fingerprint{}
	}
	for _, spec := range run.Plan.Bots {
		if !spec.Entry && !run.Plan.Carries(spec.Name) {
			if run.Plan.Fingerprints[spec.Name], err = bot.Fingerprint(spec); err != nil {
				return run, err
			}
		}
	}
	for _, entry := range entries {
		if run.Plan.Fingerprints[entry.Name], err = entry.Fingerprint(); err != nil {
			return run, fmt.Errorf("the entry %q: %w", entry.Name, err)
		}
	}

	isNew, takesSalt := earlier == "" && settings.Saved == nil, run.Plan.Rules(run.Plan.Tables[0]).Facts().TakesSalt
	if hasEntries && isNew && settings.Plan.Salt == "" && takesSalt {
		if settings.Runner.Shard.Of > 0 {
			return run, errors.New("shard needs a salt when there are entries, or each part would draw its own; " +
				"give every part the same MEMARENA_SALT, or use submit")
		}
		run.Plan.DrawnSalt = rand.Text()
	}
	return run, nil
}

// checkReach refuses a file that would give an entry the deals, or that the run
// itself would change under the entry's fingerprint.
func (a *app) checkReach(settings config.Settings, plan arena.Plan, secrets ...string) error {
	if settings.Plan.Salt != "" {
		secrets = append(secrets, settings.Inputs["config"])
	}
	secrets = append(secrets, settings.Inputs["decks"])
	private := append(slices.Clone(secrets), settings.Inputs["against"])
	if settings.Save != "" {
		private = append(private, settings.Save, settings.Output, settings.PerGame)
	}

	for _, spec := range plan.Bots {
		policy := sandbox.Policy{Read: []string{cmp.Or(spec.Dir, ".")}}
		for _, path := range private {
			if path == "" || plan.Carries(spec.Name) {
				continue
			}
			switch open := policy.Exposing(files.Resolve(path)); {
			case open != "" && spec.Entry:
				return fmt.Errorf("%s is inside %s, which the entry %q may read; keep it somewhere else", path, open, spec.Name)
			case open != "" && spec.Sandbox && slices.Contains(secrets, path):
				a.note(fmt.Sprintf("the sandbox lets %s read %s; keep what is secret outside the bot's folder",
					spec.Name, path))
			}
		}
	}
	return nil
}
