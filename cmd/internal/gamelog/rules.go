package gamelog

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"example.com/memarena/strategies/game"
)

// rules are [game.Rules] as a line holds them: with no secret salt and no cards.
type rules struct {
	Pairs    int         `json:"pairs"`
	Memory   int         `json:"memory,omitempty"`
	Dealer   game.Dealer `json:"dealer"`
	Known    int         `json:"known,omitempty"`
	Budget   int64       `json:"budget,omitempty"`
	MaxTurns int64       `json:"max_turns,omitempty"`

	DecksHash   string `json:"decks_hash,omitempty"`
	DecksCount  int    `json:"decks_count,omitempty"`
	DecksRepeat bool   `json:"decks_repeat,omitempty"`

	SaltHash  string `json:"salt_hash,omitempty"`
	DrawnSalt string `json:"drawn_salt,omitempty"`
	DrawnFor  string `json:"drawn_for,omitempty"` // a hash of the entries that were fixed before it was drawn
}

// UnmarshalJSON refuses a field that it does not know, since that may be a rule.
func (r *rules) UnmarshalJSON(data []byte) error {
	type plain rules
	strict := json.NewDecoder(bytes.NewReader(data))
	strict.DisallowUnknownFields()
	if err := strict.Decode((*plain)(r)); err != nil {
		return fmt.Errorf("its rules are damaged, or of a later release: %w", err)
	}
	return nil
}

func rulesOf(r game.Rules) rules {
	kept := rules{
		Pairs: r.Pairs, Memory: r.Memory, Dealer: r.Dealer, Known: r.Known, Budget: r.Budget, MaxTurns: r.MaxTurns,
		SaltHash: r.SaltHash(),
	}
	if r.Decks != nil {
		kept.DecksHash, kept.DecksCount, kept.DecksRepeat = r.Decks.Hash, r.Decks.Count, r.Decks.Repeats
	}
	return kept
}

// forReferee returns rules that can referee a deal, though they may not be able to deal it.
func (r rules) forReferee(path string) game.Rules {
	whole := game.Rules{
		Pairs: r.Pairs, Memory: r.Memory, Dealer: r.Dealer, Known: r.Known, Budget: r.Budget, MaxTurns: r.MaxTurns,
		Salt: r.DrawnSalt,
	}
	if r.DecksCount > 0 {
		whole.Decks = &game.Decks{
			File: path, Pairs: r.Pairs, Count: r.DecksCount, Hash: r.DecksHash, Repeats: r.DecksRepeat,
		}
	}
	return whole
}

// A board tells the tables of a log apart.
type board struct{ pairs, memory int }

func (r rules) board() board { return board{r.Pairs, r.Memory} }

// checkSame refuses rules whose games cannot stand in one log. Those of two tables may differ in what a table chooses.
func (r rules) checkSame(want rules) error {
	if r.board() != want.board() && (r.Memory > 0) == (want.Memory > 0) {
		r.Pairs, r.Memory, r.MaxTurns = want.Pairs, want.Memory, want.MaxTurns
	}
	if r == want {
		return nil
	}
	if r.Dealer == want.Dealer && r.SaltHash != want.SaltHash {
		return errors.New("its salt differs")
	}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[rules]()) {
		has, wanted := reflect.ValueOf(r).FieldByIndex(field.Index), reflect.ValueOf(want).FieldByIndex(field.Index)
		if !has.Equal(wanted) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			return fmt.Errorf("its %s is %s, not %s", name, settingText(has), settingText(wanted))
		}
	}
	return nil
}

func settingText(value reflect.Value) string {
	if value.IsZero() {
		return "unset"
	}
	return fmt.Sprintf("%.20s", fmt.Sprint(value))
}
