package config

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const variablePrefix = "MEMARENA_"

func variable(name string) string {
	return variablePrefix + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
}

func (l *layers) bindVariables() error {
	if l.isolated {
		return nil
	}
	l.file = cmp.Or(l.file, os.Getenv(variable("config")))
	known := []string{variable("config")}
	for _, setting := range settings() {
		known = append(known, variable(setting.name))
		if err := l.BindEnv(setting.name, variable(setting.name)); err != nil {
			return err
		}
	}
	for _, entry := range slices.Sorted(slices.Values(os.Environ())) {
		name, value, _ := strings.Cut(entry, "=")
		upper := strings.ToUpper(name)                   // Windows takes a name in any case.
		if slices.Contains(known, name) && value == "" { // It is what a shell makes of another that is not set.
			return fmt.Errorf("%s is empty; give it a value, or unset it", name)
		}
		if !strings.HasPrefix(upper, variablePrefix) || slices.Contains(known, upper) && os.Getenv(upper) == value {
			continue
		}
		// Scripts have variables of their own, so only a near miss is refused.
		i := slices.IndexFunc(known, func(right string) bool { return isNearMiss(upper, right) })
		if i >= 0 && strings.HasPrefix(name, variablePrefix) && name != variable("bot") {
			return fmt.Errorf("unknown variable %s; did you mean %s?", name, known[i])
		}
		l.notes = append(l.notes, fmt.Sprintf("the variable %.80s is no setting, and is ignored", name))
	}
	return nil
}

// isNearMiss allows about one wrong letter in four, or the right letters in another order.
func isNearMiss(typed, right string) bool {
	letters := func(name string) []byte { return slices.Sorted(slices.Values([]byte(name))) }
	allowed := (len(right) - len(variablePrefix) + 2) / 4
	return len(typed) <= len(right)+allowed &&
		(levenshtein.ComputeDistance(typed, right) <= allowed || slices.Equal(letters(typed), letters(right)))
}
