package command

import (
	"cmp"
	"context"
	"fmt"

	"example.com/memarena/arena/display"
	"example.com/memarena/cmd/internal/countsteps/cases"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// A trialList is the inputs to try a solution on, each once.
type trialList struct {
	caseList
	inputs []cases.Input
	wrong  []string // a line for each answer that the file has wrong
}

func (a *app) listTrials(ctx context.Context, f *checkFlags) (list trialList, err error) {
	list.caseList, err = a.chooseCases(f, cases.OptionalAnswers)
	if err != nil {
		return list, err
	}
	listed := map[cases.Input]bool{}
	for _, c := range list.cases {
		if !listed[c.Input] {
			listed[c.Input] = true
			list.inputs = append(list.inputs, c.Input)
		}
		if !c.Answered {
			continue
		}
		turns, err := strategies.CountSteps(c.Pairs, c.Seed)
		if err != nil || ctx.Err() != nil {
			return list, cmp.Or(err, ctx.Err())
		}
		if turns != c.Turns {
			list.wrong = append(list.wrong, fmt.Sprintf("%s: line %d: the file's answer to %v is wrong: it is %d, not %d",
				list.name, c.Line, c.Input, turns, c.Turns))
		}
	}
	if len(list.inputs) < len(list.cases) {
		list.origin += "; a case that is repeated runs once"
	}
	return list, nil
}

// printCases prints the cases that a solution would be tried on, with the right answers.
func (a *app) printCases(ctx context.Context, f *checkFlags) error {
	list, err := a.listTrials(ctx, f)
	if err != nil {
		return err
	}
	for _, in := range list.inputs {
		turns, err := strategies.CountSteps(in.Pairs, in.Seed)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintln(a.stdout, in, turns)
		if err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
	}
	if list.leftOut != "" {
		a.note(list.leftOut)
	}
	for _, line := range list.wrong {
		a.note(line)
	}
	if len(list.wrong) > 0 {
		return errFailed
	}
	return nil
}

// checkCases checks the answers of a file, or the published ones.
func (a *app) checkCases(ctx context.Context, f *checkFlags) error {
	list, err := a.chooseCases(f, cases.Answers)
	if err != nil {
		return err
	}
	alex, err := strategies.Builtin().New(strategies.Entrant{Family: "alex"})
	if err != nil {
		return err
	}
	// The widths are fixed, so that each row can be shown when it is known.
	const layout = "%7v  %10v  %8v  %10v  %8v"
	fmt.Fprintf(a.stdout, layout+"\n", "PAIRS", "SEED", "EXPECTED", "COUNTSTEPS", "REFEREED")
	wrong := 0
	for _, c := range list.cases {
		counted, err := strategies.CountSteps(c.Pairs, c.Seed)
		if err != nil {
			return err
		}
		referee, err := dealt(c.Input)
		if err != nil {
			return err
		}
		played, err := referee.Play(ctx, alex.Play)
		if err != nil {
			return err
		}
		verdict := "ok"
		if counted != c.Turns || played != int64(c.Turns) {
			verdict = "WRONG"
			wrong++
		}
		fmt.Fprintf(a.stdout, layout+"  %s\n", c.Pairs, c.Seed, c.Turns, counted, played, verdict)
	}
	fmt.Fprintf(a.stdout, "\n%s of %s right%s.\n",
		display.Number(len(list.cases)-wrong), display.Count(len(list.cases), "case"), list.leftOutClause())
	if wrong > 0 {
		return errFailed
	}
	return nil
}

// dealt returns a referee with the board of a case.
func dealt(c cases.Input) (*game.Referee, error) {
	referee, err := game.NewReferee(game.Rules{Pairs: c.Pairs})
	if err != nil {
		return nil, err
	}
	return referee, referee.Deal(c.Seed)
}
