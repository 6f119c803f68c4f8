package strategies

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"

	"example.com/memarena/strategies/parse"
)

// MaxEntrants is the size of the largest roster.
const MaxEntrants = 256

// A Catalog is the families that specs can name. A family appended to [Builtin]
// hides a built-in one of the same name, so no later release can take a name
// from you. Any other name may stand only once.
type Catalog []Family

// An Entrant is one member of a family, as a row of a table.
type Entrant struct {
	Name   string `json:"name"` // its own spec
	Family string `json:"family"`
	Params Params `json:"params"` // with the defaults filled in

	own bool // its family is a user's, though it may have a built-in's name
}

// Expand turns specs into a roster. A spec is name[:key=value]..., in any letter
// case. Commas sweep a value, so "limited:slots=2,4,8" is three entrants, and
// several swept keys give every combination. A range such as slots=1..12 is a
// sweep too. Each entrant is made, and closed, to check its parameters.
func (c Catalog) Expand(specs ...string) ([]Entrant, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	var roster []Entrant
	for _, spec := range specs {
		entrants, err := c.parse(spec, MaxEntrants-len(roster))
		if err != nil {
			return nil, err
		}
		for _, entrant := range entrants {
			if slices.ContainsFunc(roster, func(e Entrant) bool { return strings.EqualFold(e.Name, entrant.Name) }) {
				return nil, fmt.Errorf("strategy %q is in the roster twice; name each entrant once", entrant.Name)
			}
			roster = append(roster, entrant)
		}
	}
	for _, entrant := range roster {
		if err := c.try(entrant); err != nil {
			return nil, err
		}
	}
	return roster, nil
}

// try makes an instance and closes it.
func (c Catalog) try(entrant Entrant) (err error) {
	strategy, err := c.New(entrant)
	closer, ok := strategy.(io.Closer)
	if !ok {
		return err
	}
	defer func() {
		if panicked := recover(); panicked != nil {
			err = fmt.Errorf("strategy %.80q: its Close method panicked: %v", entrant.Name, panicked)
		}
	}()
	_ = closer.Close() // It has played nothing, so nothing can be lost.
	return nil
}

// lookUp returns an entrant's family, and a copy of its parameters with the defaults filled in.
func (c Catalog) lookUp(entrant Entrant) (Family, Params, error) {
	family, err := c.find(entrant.Family)
	if err != nil {
		return Family{}, nil, err
	}
	if entrant.own && family.isBuiltin() {
		return Family{}, nil, fmt.Errorf("strategy %.80q is your own, but this catalog has only the built-in one; "+
			"use the catalog that expanded it", entrant.Name)
	}
	params := family.defaults()
	for _, key := range slices.Sorted(maps.Keys(entrant.Params)) {
		if _, declared := params[key]; !declared {
			return Family{}, nil, fmt.Errorf("strategy %.80q has no parameter %.60q, only %q",
				entrant.Name, key, slices.Sorted(maps.Keys(params)))
		}
		params[key] = entrant.Params[key]
	}
	return family, params, nil
}

// IsBuiltin reports whether a family's name stands for the built-in family.
func (c Catalog) IsBuiltin(name string) bool {
	family, err := c.find(name)
	return err == nil && family.isBuiltin()
}

// IsReleased reports whether a name stands for a built-in family that plays as it
// was released. That is not so of tracker once its weights have been fitted again.
func (c Catalog) IsReleased(name string) bool {
	family, err := c.find(name)
	return err == nil && family.isBuiltin() && (family.refitted == nil || !family.refitted())
}

// isBuiltin is false of a copy that a user has given another name or other code.
func (f Family) isBuiltin() bool {
	return f.shipped != nil && f.Name == f.shipped.Name &&
		reflect.ValueOf(f.New).Pointer() == reflect.ValueOf(f.shipped.New).Pointer()
}

// New makes a fresh instance of an entrant.
func (c Catalog) New(entrant Entrant) (strategy Strategy, err error) {
	family, params, err := c.lookUp(entrant)
	if err != nil {
		return nil, err
	}
	defer func() {
		if panicked := recover(); panicked != nil {
			err = fmt.Errorf("its New function panicked: %v", panicked)
		}
		if err == nil && strategy == nil {
			err = errors.New("its New function returned no strategy")
		}
		if err != nil {
			strategy, err = nil, fmt.Errorf("strategy %.80q: %w", entrant.Name, err)
		}
	}()
	return family.New(params)
}

// find takes the last family of a name, which hides any built-in one.
func (c Catalog) find(name string) (Family, error) {
	var names []string
	visible := map[string]Family{}
	for _, family := range c {
		visible[strings.ToLower(family.Name)] = family
		names = append(names, family.Name)
	}
	if family, found := visible[strings.ToLower(name)]; found { // This spares Choice its search for a hint.
		return family, nil
	}
	name, err := parse.Choice("strategy", name, names...)
	return visible[strings.ToLower(name)], err
}

// check refuses families that no spec could name, or tell apart.
func (c Catalog) check() error {
	uses := map[string]int{}
	for _, family := range Builtin() {
		uses[family.Name] = -1 // It may be hidden once.
	}
	for _, family := range c {
		name := strings.ToLower(family.Name)
		switch {
		case name == "" || name != strings.TrimSpace(name):
			return fmt.Errorf("a strategy needs a name with no spaces at its ends, not %q", family.Name)
		case uses[name] > 0:
			return fmt.Errorf("the name %q is taken twice; each strategy and bot needs its own", family.Name)
		case family.New == nil:
			return fmt.Errorf("strategy %q has no New function", family.Name)
		case len(family.Params) > 0 && strings.Contains(name, ":"):
			return fmt.Errorf("strategy %q has parameters, so its name cannot hold a colon", family.Name)
		}
		uses[name]++
	}
	return nil
}

func (f Family) defaults() Params {
	params := Params{}
	for _, param := range f.Params {
		params[param.Name] = param.Default
	}
	return params
}
