package gamelog

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"time"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/strategies/game"
)

// This file says whether a run may add to a log.

// Drawn returns the dealer and the salt of a log whose salt was drawn. Otherwise both are empty.
func (k *Keeper) Drawn() (game.Dealer, string) {
	if len(k.log.tables) == 0 || k.log.tables[0].kept.DrawnSalt == "" {
		return "", ""
	}
	return k.log.tables[0].kept.Dealer, k.log.tables[0].kept.DrawnSalt
}

// Admit refuses a plan whose games cannot join those of the log, and otherwise opens the file.
func (k *Keeper) Admit(plan arena.Plan, noRecheck bool) error {
	if err := cmp.Or(k.admitSalt(plan), k.admitRules(plan), k.admitBots(plan, noRecheck)); err != nil {
		return err
	}
	var err error
	if k.mended != nil {
		err = files.Write(k.log.path, private, k.mended)
	} else if k.log.WasCut() {
		err = os.Truncate(k.log.path, int64(k.size))
	}
	if err != nil {
		return err
	}
	file, err := os.OpenFile(k.log.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, private)
	if err != nil {
		return err
	}
	_ = file.Chmod(private) // If it is another user's, its mode is that user's choice.
	k.file, k.mended, k.synced = file, nil, time.Now()
	return nil
}

// admitSalt refuses an entry that may have been written with a drawn salt in hand.
func (k *Keeper) admitSalt(plan arena.Plan) error {
	entries := map[string]arena.Fingerprint{}
	for _, bot := range plan.Bots {
		if bot.Entry && !plan.Carries(bot.Name) {
			entries[bot.Name] = plan.Fingerprints[bot.Name]
		}
	}
	if plan.DrawnSalt != "" {
		k.drawnSalt, k.drawnFor = plan.DrawnSalt, hashOf(entries)
	}
	if _, salt := k.Drawn(); salt == "" || salt != cmp.Or(plan.Salt, plan.DrawnSalt) {
		return nil
	}
	first := k.log.tables[0].kept
	k.drawnSalt, k.drawnFor = first.DrawnSalt, first.DrawnFor
	if len(entries) > 0 && hashOf(entries) != first.DrawnFor {
		return fmt.Errorf("the salt of %s was drawn for other entries, or one has changed; its deals may be public "+
			"by now, so start a new log, or keep one under a salt of your own", k.log.path)
	}
	return nil
}

func (k *Keeper) admitRules(plan arena.Plan) error {
	tables := len(k.log.tables)
	for _, table := range plan.Tables {
		wanted := plan.Rules(table)
		if wanted.Facts().Adaptive {
			return fmt.Errorf("log cannot go with the %s, which fixes no deal to play a game back on", wanted.Dealer)
		}
		if len(k.log.tables) == 0 {
			continue
		}
		r := k.rulesOf(wanted)
		if err := k.log.nearest(r).kept.checkSame(r); err != nil {
			return fmt.Errorf("%s is a log of other rules: %w; give its rules, or start a new log", k.log.path, err)
		}
		if k.log.find(r.board()) == nil {
			tables++
		}
	}
	if tables > arena.MaxTables {
		return fmt.Errorf("%s would have over %d tables; start a new log", k.log.path, arena.MaxTables)
	}
	return nil
}

func (k *Keeper) admitBots(plan arena.Plan, noRecheck bool) error {
	if err := k.log.CheckUnmixed(); err != nil && !noRecheck {
		return err
	}
	for _, bot := range plan.Bots {
		if plan.Carries(bot.Name) {
			continue
		}
		if err := k.log.checkName(bot.Name); err != nil {
			return fmt.Errorf("%s: %w", k.log.path, err)
		}
		if len(plan.Fingerprints[bot.Name]) == 0 && !bot.Entry && !noRecheck {
			return fmt.Errorf("the command of %q names none of its files, so nothing would show that it has changed "+
				"since its logged games; name them in it, or if it stays the same, give --recheck=false", bot.Name)
		}
		// The command may choose the model. It may also hold a key, so it too is kept as a hash.
		fingerprint := arena.Fingerprint{"its command": hashOf(bot.Command)}
		maps.Copy(fingerprint, plan.Fingerprints[bot.Name])
		before, found := k.log.fingerprints[bot.Name]
		changed := found && !maps.Equal(before, fingerprint)
		if changed && !noRecheck {
			return fmt.Errorf("%q has changed since its games in %s: %s; start a new log, "+
				"or if the change cannot alter its play, give --recheck=false",
				bot.Name, k.log.path, fingerprint.ChangeFrom(before))
		}
		k.bots[bot.Name] = record{Version: version, Until: plan.Until != "", Fingerprint: fingerprint, Vouched: changed}
	}
	return nil
}

func hashOf[T []string | map[string]arena.Fingerprint](value T) string {
	text, _ := json.Marshal(value) // Text cannot fail, and the keys of a map are sorted.
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:])
}

// CheckHolds refuses a checkpoint whose games are not those of the log. It tries the best and the worst of each bot.
func (k *Keeper) CheckHolds(saved *arena.Result) error {
	for _, table := range saved.Tables {
		t := k.log.find(board{table.Pairs, table.Memory})
		for name := range k.bots {
			has := func(seed int, turns int64) bool {
				return t != nil && t.games[name][seed] != nil && t.games[name][seed].Turns == turns
			}
			if row, ranked := table.Row(name); ranked && (!has(row.MinSeed, row.Min) || !has(row.MaxSeed, row.Max)) {
				return fmt.Errorf("it has games of %q that %s lacks; give the log that it was played with, "+
					"or remove the checkpoint to go on from this one", name, k.log.path)
			}
		}
	}
	return nil
}
