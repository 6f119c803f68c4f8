package command

import (
	"cmp"
	"context"
	"fmt"

	"example.com/memarena/arena/replay"
	"example.com/memarena/config"
)

// account plays a run's one table, and shows where the entrants spent their turns.
func (a *app) account(ctx context.Context, run config.Run, r replayRequest) error {
	progress := a.newProgress("", "game")
	progress.follow(&run.Runner)
	account, err := replay.NewAccount(ctx, run.Runner, run.Plan)
	progress.clear()
	if err != nil {
		return err
	}

	write := account.WriteText
	if r.format == "json" {
		write = account.WriteJSON
	}
	err = a.writeTo(r.output, write)
	for _, fault := range account.Result.Tables[0].Faults {
		a.note(fmt.Sprintf("%s on seed %d: %v", fault.Strategy, fault.Seed, &fault.Fault))
		a.quote(a.program().replay(account.Result, 0, []string{fault.Strategy}, fault.Seed))
		a.quote(cmp.Or(fault.Detail, fault.Log))
		err = cmp.Or(err, errFailed)
	}
	return err
}
