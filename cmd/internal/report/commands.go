package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/display"
	"example.com/memarena/strategies/game"
)

// saltPlaceholder stands for the salt in commands, since reports get published.
const saltPlaceholder = ` --salt "$MEMARENA_SALT"`

// FaultText says in one line who failed, where and how.
func FaultText(fault arena.Fault) string {
	return display.Line(fmt.Sprintf("%s is not ranked: %s on seed %d: %s", fault.Strategy, fault.Kind, fault.Seed, fault.Message))
}

// ReplayCommand returns the shell command that plays the game of a fault again.
func ReplayCommand(program []string, result *arena.Result, index int, fault arena.Fault) string {
	rules := result.Plan.Rules(result.Plan.Tables[index])
	if result.SaltHash != "" {
		rules.Salt = result.SaltHash // It is not shown; this only says that there is one.
	}
	return Replay(program, fault.Strategy, result.Plan.Bots, rules, fault.Seed)
}

// Replay returns the shell command that plays one game of an entrant, which may
// be one of the bots. It needs no file of settings, and is deaf to any.
func Replay(program []string, name string, bots []arena.Bot, rules game.Rules, seed int) string {
	who := []string{name}
	if i := slices.IndexFunc(bots, func(bot arena.Bot) bool { return bot.Name == name }); i >= 0 {
		// A name in a flag ends at its first "=", and has no say in the game.
		bot := bots[i]
		who = []string{"--bot", strings.ReplaceAll(name, "=", "_") + "=" + display.Words(bot.Command...)}
		if bot.Dir != "" {
			who = append(who, "--bot-dir", bot.Dir)
		}
		if bot.Timeout != 0 {
			who = append(who, "--timeout", bot.Timeout.String())
		}
	}
	words := slices.Concat(program, []string{"replay"}, who, []string{"--pairs", strconv.Itoa(rules.Pairs), "--seed", strconv.Itoa(seed)})
	if rules.Dealer != game.LCG {
		words = append(words, "--dealer", string(rules.Dealer))
	}
	if rules.Known > 0 {
		words = append(words, "--known", strconv.Itoa(rules.Known))
	}
	if hasOwnTurnLimit(rules) {
		words = append(words, "--max-turns", strconv.FormatInt(rules.MaxTurns, 10))
	}
	command := display.Command(append(words, "--isolated")...)
	if rules.Salt != "" {
		command += saltPlaceholder
	}
	return command
}

func hasOwnTurnLimit(rules game.Rules) bool {
	usual, err := game.Rules{Pairs: rules.Pairs}.Resolve()
	return err != nil || rules.MaxTurns != 0 && rules.MaxTurns != usual.MaxTurns
}
