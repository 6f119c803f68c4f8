package command

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/memarena/cmd/internal/child/build"
	"example.com/memarena/cmd/internal/countsteps/cases"
	"example.com/memarena/cmd/internal/countsteps/solution"
	"example.com/memarena/cmd/internal/display"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// A caseChoice says which cases a check is of.
type caseChoice struct {
	file      []string // its name, if one was given
	random    int
	hasRandom bool // --cases was given
	maxPairs  int
}

func (c caseChoice) isStdin() bool { return len(c.file) == 0 || c.file[0] == "-" }

// name is that of the user's cases, for messages.
func (c caseChoice) name() string {
	if c.isStdin() {
		return "stdin"
	}
	return c.file[0]
}

// paths lead to the user's cases, if those are in a file.
func (c caseChoice) paths() []string {
	if c.isStdin() {
		return []string{"/dev/stdin"}
	}
	return c.file
}

// readCases returns the cases of the file that is named, or else those that are piped in, or else none.
func (a *app) readCases(choice caseChoice, read func([]byte) ([]cases.Case, error)) ([]cases.Case, error) {
	name, input := choice.name(), a.In
	switch {
	case len(choice.file) == 0:
		input = a.pipedCases()
	case !choice.isStdin():
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		input = file
	}
	if input == nil {
		return nil, nil
	}
	if choice.hasRandom {
		return nil, fmt.Errorf("--cases adds random cases to the built-in ones, which those of %s replace", name)
	}
	saved, err := readTypedInput(name, input)
	if err != nil {
		return nil, err
	}
	all, err := read(saved)
	if err != nil && build.LanguageOf(name) != "" {
		return nil, strayError(name)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return all, nil
}

// pipedCases returns stdin, or nil if that is a terminal or is empty. It says that it
// is reading as soon as there is something to read, or it has been kept waiting.
func (a *app) pipedCases() io.Reader {
	file, isFile := a.In.(*os.File)
	if isFile {
		info, err := file.Stat()
		if err != nil || info.Mode()&os.ModeCharDevice != 0 {
			return nil
		}
	}
	announce := sync.OnceFunc(func() { a.note("reading cases from stdin; for the built-in ones, add <" + os.DevNull) })
	waiting := time.AfterFunc(250*time.Millisecond, announce)
	input := bufio.NewReader(a.In)
	_, err := input.Peek(1)
	waited := !waiting.Stop()
	if !errors.Is(err, io.EOF) {
		announce()
		return input
	}
	if waited {
		announce()
		a.note("stdin was empty, so these are the built-in cases")
	}
	return nil
}

// casesLeftOut counts the cases that are over --max-pairs.
type casesLeftOut struct{ count, maxPairs int }

func (l casesLeftOut) String() string {
	return fmt.Sprintf("--max-pairs left out %s of over %s", display.Count(l.count, "case"), display.Count(l.maxPairs, "pair"))
}

// clause is for the end of a verdict.
func (l casesLeftOut) clause() string {
	if l.count == 0 {
		return ""
	}
	return "; " + l.String()
}

func upTo[C cases.Case | cases.Input](maxPairs int, all []C, pairsOf func(C) int) ([]C, casesLeftOut, error) {
	kept := slices.DeleteFunc(all, func(c C) bool { return pairsOf(c) > maxPairs })
	leftOut := casesLeftOut{count: len(all) - len(kept), maxPairs: maxPairs}
	if len(kept) == 0 {
		return nil, leftOut, fmt.Errorf("there is nothing to check: %v", leftOut)
	}
	return kept, leftOut, nil
}

// A caseList is the inputs to try a solution on.
type caseList struct {
	inputs  []cases.Input
	leftOut casesLeftOut
	origin  string   // what was read, if the inputs are a file's
	wrong   []string // a line for each answer that the file has wrong
}

func (a *app) listCases(ctx context.Context, choice caseChoice) (list caseList, err error) {
	all, err := a.readCases(choice, cases.WithOrWithoutAnswers)
	switch {
	case err != nil:
	case len(all) == 0:
		list.inputs, err = solution.Suite(choice.random)
	default:
		list, err = listFile(ctx, all, choice)
	}
	if err != nil {
		return list, err
	}
	list.inputs, list.leftOut, err = upTo(choice.maxPairs, list.inputs, func(in cases.Input) int { return in.Pairs })
	return list, err
}

func listFile(ctx context.Context, all []cases.Case, choice caseChoice) (caseList, error) {
	name := display.Line(choice.name())
	list := caseList{inputs: solution.InputsOf(all)}
	answered := 0
	for _, c := range all {
		if c.Answered {
			answered++
		}
		if !c.Answered || c.Pairs > choice.maxPairs {
			continue
		}
		turns, err := strategies.CountSteps(c.Pairs, c.Seed)
		if err != nil || ctx.Err() != nil {
			return list, cmp.Or(err, ctx.Err())
		}
		if turns != c.Turns {
			list.wrong = append(list.wrong, fmt.Sprintf("%s: line %d: the file's answer to %v is wrong: it is %d, not %d", name, c.Line, c.Input, turns, c.Turns))
		}
	}
	list.origin = fmt.Sprintf("%s has %s and %s", name, display.Count(len(all), "case"), display.Count(answered, "answer"))
	if len(list.inputs) < len(all) {
		list.origin += "; a case that is repeated runs once"
	}
	return list, nil
}

// printCases prints the cases that a solution would be tried on, with the right answers.
func (a *app) printCases(ctx context.Context, choice caseChoice) error {
	list, err := a.listCases(ctx, choice)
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
	if list.leftOut.count > 0 {
		a.note(list.leftOut.String())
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
func (a *app) checkCases(ctx context.Context, choice caseChoice) error {
	all, err := a.readCases(choice, cases.WithAnswers)
	if err == nil && len(all) == 0 {
		all, err = cases.Published()
	}
	if err != nil {
		return err
	}
	all, leftOut, err := upTo(choice.maxPairs, all, func(c cases.Case) int { return c.Pairs })
	if err != nil {
		return err
	}
	alex, err := strategies.Builtin().New(strategies.Entrant{Family: "alex"})
	if err != nil {
		return err
	}
	// The widths are fixed, so that each row can be shown when it is known.
	const layout = "%7v  %10v  %8v  %10v  %8v  %s"
	fmt.Fprintln(a.stdout, strings.TrimRight(fmt.Sprintf(layout, "PAIRS", "SEED", "EXPECTED", "COUNTSTEPS", "REFEREED", ""), " "))
	wrong := 0
	for _, c := range all {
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
		fmt.Fprintf(a.stdout, layout+"\n", c.Pairs, c.Seed, c.Turns, counted, played, verdict)
	}
	fmt.Fprintf(a.stdout, "\n%s of %s right%s.\n", display.Number(len(all)-wrong), display.Count(len(all), "case"), leftOut.clause())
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
