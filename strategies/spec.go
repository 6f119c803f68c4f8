package strategies

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// parse expands one spec into at most room entrants.
func (c Catalog) parse(spec string, room int) ([]Entrant, error) {
	// A bot's name may hold colons, so the whole spec is tried as a name first.
	family, err := c.find(spec)
	var settings []string
	if err != nil {
		parts := strings.Split(spec, ":")
		if family, err = c.find(parts[0]); err != nil {
			return nil, err
		}
		settings = parts[1:]
	}
	tooMany := fmt.Errorf("strategy %.80q takes the roster past the limit of %d entrants", spec, MaxEntrants)
	if room < 1 {
		return nil, tooMany
	}

	entrants := []Entrant{{Name: family.Name, Family: family.Name, Params: family.defaults()}}
	var keys []string
	for _, setting := range settings {
		key, values, err := family.parseSetting(setting)
		switch {
		case err != nil:
			return nil, fmt.Errorf("strategy %.80q: %w", spec, err)
		case slices.Contains(keys, key):
			return nil, fmt.Errorf("strategy %.80q sets %s twice; to sweep it, write %s=A,B", spec, key, key)
		case len(values) > room/len(entrants):
			return nil, tooMany
		}
		keys = append(keys, key)
		entrants = sweep(entrants, key, values)
	}
	return entrants, nil
}

// parseSetting reads key=value,value...
func (f Family) parseSetting(setting string) (key string, values []string, err error) {
	if len(f.Params) == 0 {
		return "", nil, fmt.Errorf("%s takes no parameters", f.Name)
	}
	key, list, ok := strings.Cut(setting, "=")
	if !ok {
		return "", nil, fmt.Errorf("%.60q is not key=value, as in %s:%s=%s", setting, f.Name, f.Params[0].Name, f.Params[0].Default)
	}
	if key, err = (Params{"parameter": key}).Choice("parameter", slices.Sorted(maps.Keys(f.defaults()))...); err != nil {
		return "", nil, err
	}
	values, err = Params{key: list}.List(key)
	return key, values, err
}

func sweep(entrants []Entrant, key string, values []string) []Entrant {
	var swept []Entrant
	for _, entrant := range entrants {
		for _, value := range values {
			params := maps.Clone(entrant.Params)
			params[key] = value
			swept = append(swept, Entrant{entrant.Name + ":" + strings.ToLower(key) + "=" + value, entrant.Family, params})
		}
	}
	return swept
}
