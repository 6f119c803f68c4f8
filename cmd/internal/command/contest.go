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
	"example.com/memarena/cmd/internal/gamelog"
	"example.com/memarena/config"
	"example.com/memarena/strategies/game"
)

// resolveContest makes ready a run whose result is kept: it takes the bots'
// fingerprints, and sees that no entry can know the deals. If the run continues
// an earlier one, it takes that one's dealer and seeds, and its salt if that was
// drawn. A log, which may be nil, gives a drawn salt too.
func (a *app) resolveContest(settings config.Settings, earlier arena.Plan, log *gamelog.Keeper) (config.Run, error) {
	if log != nil && earlier.Dealer == "" {
		earlier.Dealer, earlier.DrawnSalt = log.Drawn()
	}
	hasEntries := len(settings.BotFolders) > 0
	if hasEntries {
		settings.Plan.Dealer = cmp.Or(settings.Plan.Dealer, earlier.Dealer, game.Uniform)
	}
	if hasEntries || len(earlier.Bots) > 0 {
		settings.Plan.Tables = withSeedsOf(earlier, settings.Plan.Tables)
	}
	run, entries, err := a.resolve(settings, bot.Host{Log: log})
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

	if log != nil && run.Plan.Salt == "" { // The log needs it before the runner would take it.
		run.Plan.DrawnSalt = cmp.Or(run.Plan.DrawnSalt, earlier.DrawnSalt)
	}
	isNew := earlier.Dealer == "" && settings.Saved == nil
	takesSalt := run.Plan.Rules(run.Plan.Tables[0]).Facts().TakesSalt
	if hasEntries && isNew && settings.Plan.Salt == "" && takesSalt {
		if settings.Runner.Shard.Of > 0 {
			return run, errors.New("shard needs a salt when there are entries, or each part would draw its own; " +
				"give every part the same MEMARENA_SALT, or use submit")
		}
		run.Plan.DrawnSalt = rand.Text()
	}
	return run, nil
}

// withSeedsOf gives the tables that have no seeds those of an earlier run, whose default may have been another.
func withSeedsOf(earlier arena.Plan, tables []arena.TablePlan) []arena.TablePlan {
	tables = slices.Clone(tables)
	for i, table := range tables {
		for _, was := range earlier.Tables {
			if table.Seeds.Count() == 0 && was.Pairs == table.Pairs && was.Memory == table.Memory {
				tables[i].Seeds = was.Seeds
			}
		}
	}
	return tables
}

// checkReach refuses a file that would give an entry the deals, or that the run
// itself would change under the entry's fingerprint.
func (a *app) checkReach(settings config.Settings, plan arena.Plan, secrets ...string) error {
	if settings.Plan.Salt != "" {
		secrets = append(secrets, settings.Inputs["config"])
	}
	secrets = append(secrets, settings.Inputs["decks"])
	private := append(slices.Clone(secrets), settings.Inputs["against"], plan.Log)
	if settings.Save != "" {
		private = append(private, settings.Save, settings.Output, settings.PerGame)
	}
	slices.Sort(private)
	private = slices.Compact(private)

	for _, spec := range plan.Bots {
		policy := sandbox.Policy{Read: []string{cmp.Or(spec.Dir, ".")}}
		for _, path := range private {
			if path == "" || plan.Carries(spec.Name) {
				continue
			}
			switch open := policy.Exposing(files.Resolve(path)); {
			case open != "" && spec.Entry:
				return fmt.Errorf("%s is inside %s, which the entry %q may read; keep it somewhere else", path, open, spec.Name)
			case open != "" && spec.Sandbox && path == plan.Log: // It would hold the deal of a game yet to be played.
				return fmt.Errorf("%s is inside %s, which the confined bot %q may read; keep it somewhere else",
					path, open, spec.Name)
			case open != "" && spec.Sandbox && slices.Contains(secrets, path):
				a.note(fmt.Sprintf("the sandbox lets %s read %s; keep what is secret outside the bot's folder",
					spec.Name, path))
			}
		}
	}
	return nil
}
