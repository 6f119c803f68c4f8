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

// isEmptyVariable finds what viper takes for a variable that is not set.
func (l *layers) isEmptyVariable(name string) bool {
	value, set := os.LookupEnv(variable(name))
	return set && value == "" && !l.isolated
}

// needsVariableFilled is false where the table would show that the default was taken. Load sees to the salt.
func (s setting) needsVariableFilled() bool {
	return s.shape != scalar && s.shape != list && s.name != "salt" && s.group != groupRoster
}

func emptyVariable(name string) error {
	return fmt.Errorf("%s is empty; give it a value, or unset it", variable(name))
}

func (l *layers) bindVariables() error {
	if l.isolated {
		return nil
	}
	if l.file == "" && l.isEmptyVariable("config") {
		return emptyVariable("config")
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
		upper := strings.ToUpper(name) // Windows takes a name in any case.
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
