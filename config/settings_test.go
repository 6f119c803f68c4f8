package config

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// The arena compares rules field by field, so this is what ties a setting to the checks on resume and merge.
func TestTheRuleSettingsAreTheFieldsOfRules(t *testing.T) {
	var declared, fields []string
	for _, s := range settings() {
		if s.rule != nil {
			declared = append(declared, strings.ReplaceAll(s.name, "-", ""))
		}
	}
	for field := range reflect.TypeFor[game.Rules]().Fields() {
		fields = append(fields, strings.ToLower(field.Name))
	}
	slices.Sort(declared)
	slices.Sort(fields)
	if !slices.Equal(declared, fields) {
		t.Errorf("the settings are %v, and the fields %v", declared, fields)
	}
}

func TestEverySettingIsInTheExampleAndTheManual(t *testing.T) {
	example, err := os.ReadFile("../config.example.toml")
	if err != nil || string(example) != Template() {
		t.Errorf("run: go run ./cmd/memarena help settings > config.example.toml (%v)", err)
	}
	manual, err := os.ReadFile("../docs/commands.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range settings() {
		if s.group != groupRoster && !strings.Contains(string(manual), "\n| `"+s.name+"`") {
			t.Errorf("docs/commands.md does not explain %s", s.name)
		}
	}
}

func TestEachLineOfTheTemplateWorks(t *testing.T) {
	needs := map[string]string{
		"against": "open old.json", "decks": "decks.csv", "bots": "bots need the command line",
		"salt": "set dealer to uniform", "fail-if-worse": "needs against",
	}
	path := filepath.Join(t.TempDir(), "run.toml")
	for _, s := range settings() {
		text := strings.Replace(Template(), "\n#"+s.name+" = ", "\n"+s.name+" = ", 1)
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		loaded, err := Load(Sources{File: path, Isolated: true})
		if err == nil {
			_, err = loaded.Resolve(strategies.Builtin())
		}
		if need := needs[s.name]; (err == nil) != (need == "") || err != nil && !strings.Contains(err.Error(), need) {
			t.Errorf("with %s: got %v, want %q", s.name, err, need)
		}
	}
}
