package checkpoint

import (
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/display"
)

// The books are what the rows of a per-game file must still add up to.
type books struct {
	accounts map[rowKey][]*account // by name
	due      int64                 // rows
}

type rowKey struct {
	board
	field string
}

// An account is that of one entrant on one board.
type account struct {
	name         string
	seeds        arena.Seeds
	games, turns int64
	summed       bool // the turns are known, as they are not after a fault
	lastSeed     int
}

func (l layout) newBooks(soFar *arena.Result) *books {
	b := &books{accounts: map[rowKey][]*account{}}
	for _, table := range soFar.Tables {
		for _, a := range accountsOf(soFar.Plan, table) {
			b.due += a.games
			// A file of the first release may lack the quote that display.Cell puts before a name.
			spellings := []string{l.fields[a.name], csvField(display.Line(a.name))}
			for _, field := range slices.Compact(spellings) {
				key := rowKey{board{table.Pairs, table.Memory}, field}
				b.accounts[key] = append(b.accounts[key], a)
			}
		}
	}
	return b
}

// accountsOf returns, by name, the entrants of whose games [arena.Runner.OnGame] has been told.
func accountsOf(plan arena.Plan, table arena.Table) []*account {
	var accounts []*account
	add := func(a account) {
		if !plan.IsSavedSelf(a.name) {
			a.seeds, a.lastSeed = table.Seeds, -1
			accounts = append(accounts, &a)
		}
	}
	for _, row := range table.Rows {
		add(account{name: row.Strategy, games: table.Games, turns: row.TotalTurns, summed: true})
	}
	for _, drop := range table.Dropped {
		add(account{name: drop.Strategy, games: drop.Games, turns: drop.TotalTurns, summed: true})
	}
	for _, fault := range table.Faults {
		add(account{name: fault.Strategy, games: table.Seeds.Below(fault.Seed).Count()})
	}
	slices.SortFunc(accounts, func(a, b *account) int { return strings.Compare(a.name, b.name) })
	return accounts
}

// accountFor returns whose next game a row can be, or nil. Of two that are
// spelt alike it is the first, since the rows of a seed go by name.
func (b *books) accountFor(row arena.Game) *account {
	for _, a := range b.accounts[rowKey{board{row.Pairs, row.Memory}, row.Strategy}] {
		if a.games > 0 && row.Seed > a.lastSeed && a.seeds.Contains(row.Seed) {
			return a
		}
	}
	return nil
}

func (b *books) enter(a *account, row arena.Game) {
	b.due--
	a.games--
	a.turns -= row.Turns
	a.lastSeed = row.Seed
}
