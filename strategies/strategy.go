// Package strategies holds the ways to play solitaire Memory.
//
// A [Strategy] plays one game. A [Family] makes strategies from parameters, and
// a [Catalog] of families turns specs such as "limited:slots=2,4,8" into
// entrants. [Builtin] is the catalog that ships, with Alex's rule at its head;
// [CountSteps] is his score on the canonical shuffle.
package strategies

import "example.com/memarena/strategies/game"

// A Strategy flips cards until the board is done.
//
// Each worker has an instance of its own and reuses it, so it needs no lock. It
// may keep its buffers from game to game, but nothing else, and must take any
// random numbers from the board.
//
// A Strategy may also be an [io.Closer]. It is closed when its worker has
// finished, or after a game that it did not finish, since it then plays no more.
// What Close returns after a fault joins the fault's detail.
type Strategy interface {
	Play(b *game.Board) error
}

// A Family is a kind of strategy, with the parameters that choose among its members.
type Family struct {
	Name, Summary string
	Params        []Param
	// New returns a fresh instance, or an error if a parameter is bad. It may
	// be called from several goroutines at once, and just to check parameters.
	New func(Params) (Strategy, error)

	fit      fitter      // nil if it plays under any rules as it is
	shipped  *Family     // a built-in family as Builtin made it; nil for a user's
	refitted func() bool // nil if it has no weights that a user can fit again
}

// A Param is a key that a family's specs may set.
type Param struct{ Name, Default, Summary string }

// Builtin returns a new catalog of the built-in families. Append your own to it.
func Builtin() Catalog {
	catalog := Catalog{
		alexFamily(),
		scanFamily(),
		cautiousFamily(),
		surveyFamily(),
		limitedFamily(),
		forgetfulFamily(),
		randomFamily(),
		blocksFamily(),
		rangesFamily(),
		trackerFamily(),
		greedyFamily(),
		predictFamily(),
	}
	for i, family := range catalog {
		catalog[i].shipped = &family
	}
	return catalog
}
