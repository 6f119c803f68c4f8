package strategies

import "example.com/memarena/strategies/parse"

// Params are values by name, as the user typed them. A [Family] gets them with
// the defaults filled in and unknown keys refused. The errors of the methods
// name the key, the value and what is allowed.
type Params map[string]string

// Int returns a whole number from least to most. It reads 10000, 10_000 and 1e4
// alike, and 010 as ten.
func (p Params) Int(name string, least, most int) (int, error) {
	return parse.Int(name, p[name], least, most)
}

// Float returns a number from least to most.
func (p Params) Float(name string, least, most float64) (float64, error) {
	return parse.Float(name, p[name], least, most)
}

// Choice returns the one of the choices that was typed, in any letter case.
// Its error suggests the nearest.
func (p Params) Choice(name string, choices ...string) (string, error) {
	return parse.Choice(name, p[name], choices...)
}
