package play

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/memarena/arena/internal/tally"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// instances are one worker's strategies. Each is kept from table to table, until a game that it does not finish.
type instances struct {
	catalog strategies.Catalog
	made    map[instanceKey]strategies.Strategy
}

// An instanceKey has the parameters, since one name may have others in another table.
type instanceKey struct{ name, family, params string }

func keyOf(entrant strategies.Entrant) instanceKey {
	return instanceKey{entrant.Name, entrant.Family, fmt.Sprintf("%q", entrant.Params)}
}

// get returns an entrant's instance, and whether it had to be made.
func (in *instances) get(entrant strategies.Entrant) (instance strategies.Strategy, fresh bool, err error) {
	key := keyOf(entrant)
	if instance, found := in.made[key]; found {
		return instance, false, nil
	}
	instance, err = in.catalog.New(entrant)
	if err != nil {
		return nil, false, err
	}
	in.made[key] = instance
	return instance, true, nil
}

// remove closes an instance whose game was stopped. What it says on closing is about that game, and so is no error.
func (in *instances) remove(entrant strategies.Entrant) {
	key := keyOf(entrant)
	_ = Close(in.made[key])
	delete(in.made, key)
}

// discard closes the instance that had a fault, and returns the fault as a result holds it.
func (in *instances) discard(entrant strategies.Entrant, seed int, cause *game.Fault) *tally.Fault {
	fault := &tally.Fault{Seed: seed, Fault: *cause}
	key := keyOf(entrant)
	if err := Close(in.made[key]); err != nil {
		fault.Detail = strings.TrimSpace(fault.Detail + "\n" + err.Error())
		if last, ok := errors.AsType[*game.Fault](err); ok && last != nil && fault.Log == "" {
			fault.Log = last.Log
		}
	}
	delete(in.made, key)

	// These are saved, so they must come back from JSON as they went in.
	const longestLog = 4 << 10
	fault.Message = strings.ToValidUTF8(fmt.Sprintf("%.1000s", fault.Message), "\uFFFD")
	fault.Log = strings.ToValidUTF8(fault.Log[:min(len(fault.Log), longestLog)], "\uFFFD")
	return fault
}

// close closes the instances of some entrants together, since each bot may take a second.
func (in *instances) close(chosen func(name string) bool) error {
	var closing errgroup.Group
	for key, instance := range in.made {
		if !chosen(key.name) {
			continue
		}
		delete(in.made, key)
		closing.Go(func() error {
			if err := Close(instance); err != nil {
				return fmt.Errorf("closing strategy %q: %w", key.name, err)
			}
			return nil
		})
	}
	return closing.Wait()
}

// Close closes an instance that needs it, and returns any panic as an error.
func Close(instance strategies.Strategy) (err error) {
	defer func() {
		if panicked := recover(); panicked != nil {
			err = fmt.Errorf("its Close method panicked: %v", panicked)
		}
	}()
	if closer, ok := instance.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}
