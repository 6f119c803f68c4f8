package strategies

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/memarena/strategies/parse"
)

// A setting is one key=value,value... of a spec.
type setting struct {
	key    string
	values []string
}

// parse expands one spec into at most room entrants.
func (c Catalog) parse(spec string, room int) ([]Entrant, error) {
	// A bot's name may hold colons, so the whole spec is tried as a name first.
	family, err := c.find(spec)
	var texts []string
	if err != nil {
		parts := strings.Split(spec, ":")
		if family, err = c.find(parts[0]); err != nil {
			return nil, c.explainUnknown(spec, err)
		}
		texts = parts[1:]
	}
	settings, err := family.parseSettings(texts)
	if err != nil {
		return nil, fmt.Errorf("strategy %.80q: %w", spec, err)
	}
	plain := Entrant{Name: family.Name, Family: family.Name, Params: family.defaults(), own: !family.isBuiltin()}

	tooMany := fmt.Errorf("strategy %.80q takes the roster past the limit of %d entrants", spec, MaxEntrants)
	if room < 1 {
		return nil, tooMany
	}
	entrants := []Entrant{plain}
	for _, s := range settings {
		if len(s.values) > room/len(entrants) {
			return nil, tooMany
		}
		entrants = sweep(entrants, s)
	}
	return entrants, nil
}

// explainUnknown finds several specs that were written as one.
func (c Catalog) explainUnknown(spec string, unknown error) error {
	first, _, several := strings.Cut(strings.ReplaceAll(spec, ",", " "), " ")
	if _, err := c.find(first); err != nil || !several {
		return unknown
	}
	return fmt.Errorf(`unknown strategy %.60q; give each a spec of its own, `+
		`as in alex cautious, or in a file ["alex", "cautious"]`, spec)
}

func (f Family) parseSettings(texts []string) ([]setting, error) {
	var settings []setting
	for _, text := range texts {
		key, list, ok := strings.Cut(text, "=")
		if !ok && len(f.Params) > 0 {
			return nil, fmt.Errorf("%.60q is not key=value, as in %s:%s=%s",
				text, f.Name, f.Params[0].Name, f.Params[0].Default)
		}
		key, err := f.findParam(key)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(settings, func(s setting) bool { return s.key == key }) {
			return nil, fmt.Errorf("it sets %s twice; to sweep it, write %[1]s=A,B", key)
		}
		values, err := parse.List(key, list)
		if err != nil {
			return nil, err
		}
		settings = append(settings, setting{key, unroll(values)})
	}
	return settings, nil
}

func (f Family) findParam(key string) (string, error) {
	if len(f.Params) == 0 {
		return "", fmt.Errorf("%s takes no parameters", f.Name)
	}
	return parse.Choice("parameter", key, slices.Sorted(maps.Keys(f.defaults()))...)
}

// unroll turns 1..3 into 1,2,3, up to one more value than fit a roster.
func unroll(items []string) (values []string) {
	for _, item := range items {
		first, last, err := parse.Range[int64]("", item, -math.MaxInt64/2, math.MaxInt64/2)
		if err != nil || !strings.Contains(item, "..") {
			values = append(values, item)
			continue
		}
		for n := first; n <= last && len(values) <= MaxEntrants; n++ {
			values = append(values, strconv.FormatInt(n, 10))
		}
	}
	return values
}

func sweep(entrants []Entrant, s setting) []Entrant {
	var swept []Entrant
	for _, entrant := range entrants {
		for _, value := range s.values {
			member := entrant
			member.Name += ":" + strings.ToLower(s.key) + "=" + value
			member.Params = maps.Clone(entrant.Params)
			member.Params[s.key] = value
			swept = append(swept, member)
		}
	}
	return swept
}
