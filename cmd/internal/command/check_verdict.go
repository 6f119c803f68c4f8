package command

import (
	"fmt"
	"strings"
	"time"

	"example.com/memarena/arena/display"
	"example.com/memarena/cmd/internal/countsteps/solution"
	"example.com/memarena/strategies/game"
)

// readableBoard is the most pairs whose deck and replay are worth reading: under 60 turns.
const readableBoard = 30

// quotedLines is the most lines that are shown of a compiler's warnings, or of a solution's stderr.
const quotedLines = 20

// showVerdicts prints how the candidates did: one in words, and several in a table with their failures below it.
func (a *app) showVerdicts(candidates []*candidate, list trialList) error {
	if list.origin != "" {
		fmt.Fprintf(a.stdout, "%s.\n", list.origin)
		for _, line := range list.wrong {
			fmt.Fprintln(a.stdout, line)
		}
		fmt.Fprintln(a.stdout)
	}
	if len(candidates) == 1 {
		return a.showVerdict(candidates[0], list)
	}

	var rows [][]string
	var failed []*candidate
	for _, c := range candidates {
		rows = append(rows, c.row())
		if !c.passed() {
			failed = append(failed, c)
		}
	}
	headings := []string{"SOLUTION", "VERDICT", "FIRST FAILURE", "REDUCED TO", "SLOWEST CASE"}
	lines := display.Columns(headings, rows, 0, 1, 2, 3, 4)
	fmt.Fprintf(a.stdout, "%s\n\n%d of %d solutions passed %s%s.\n", strings.Join(lines, "\n"),
		len(candidates)-len(failed), len(candidates), display.Count(len(list.inputs), "case"), list.leftOutClause())
	for _, c := range failed {
		fmt.Fprintln(a.stdout)
		if c.verdict.Failure != nil {
			fmt.Fprintln(a.stdout, display.Line(c.name))
		}
		err := a.showVerdict(c, list)
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *candidate) row() []string {
	name, v := display.Line(c.name), c.verdict
	switch {
	case c.unbuilt != nil:
		return []string{name, "not built", "", "", ""}
	case c.unrun != nil:
		return []string{name, "not run", "", "", ""}
	case v.Failure == nil:
		return []string{name, "right", "", "", slowestCase(v)}
	case v.Smallest == nil:
		return []string{name, string(v.Failure.Kind), v.Failure.String(), "", ""}
	}
	return []string{name, string(v.Failure.Kind), v.Failure.String(), v.Smallest.String(), ""}
}

func slowestCase(v solution.Verdict) string {
	return fmt.Sprintf("%v in %v", v.Slowest, max(v.Took.Round(time.Millisecond), time.Millisecond))
}

func (a *app) showVerdict(c *candidate, list trialList) error {
	v := c.verdict
	switch {
	case c.unbuilt != nil:
		fmt.Fprintf(a.stdout, "%s %s.\n", display.Line(c.name), c.unbuilt.Reason)
		if c.unbuilt.Output != "" {
			fmt.Fprintln(a.stdout, display.Lines(c.unbuilt.Output))
		}
		return nil
	case c.unrun != nil:
		fmt.Fprintln(a.stdout, display.Line(c.name+": "+c.unrun.Error()))
		return nil
	case v.Failure == nil:
		fmt.Fprintf(a.stdout, "All %s right%s.\nSlowest case: %s, with start-up.\n",
			display.Count(len(list.inputs), "case"), list.leftOutClause(), slowestCase(v))
		return nil
	}

	fmt.Fprintf(a.stdout, "Case %d of %d failed: %s\n", v.Passed+1, len(list.inputs), v.Failure.Kind)
	a.showAnswers(v.Failure)
	if v.Smallest == nil {
		return a.showClues(c, v.Failure)
	}
	fmt.Fprintf(a.stdout, "The smallest board found to fail has %s: %s\n",
		display.Count(v.Smallest.Pairs, "pair"), v.Smallest.Kind)
	a.showAnswers(v.Smallest)
	return a.showClues(c, v.Smallest)
}

func (a *app) showAnswers(f *solution.Failure) {
	fmt.Fprintf(a.stdout, "  input:    %v\n  expected: %d\n  got:      %s\n", f.Input, f.Expected, display.Line(f.Got))
}

// showClues prints what helps to debug a failure.
func (a *app) showClues(c *candidate, f *solution.Failure) error {
	if f.Stdout != "" { // Java, for one, says there why it cannot start.
		printed := display.Lines(lastLines(f.Stdout, 10))
		fmt.Fprintf(a.stdout, "  printed:  %s\n", strings.ReplaceAll(printed, "\n", "\n            "))
	}
	if f.Pairs <= readableBoard {
		referee, err := dealt(f.Input)
		if err != nil {
			return err
		}
		command := a.program().replayGame("alex", nil, game.Rules{Pairs: f.Pairs}, f.Seed)
		deck := strings.Trim(fmt.Sprint(referee.Deck()), "[]")
		fmt.Fprintf(a.stdout, "  deck:     %s\n  replay:   %s\n", deck, command)
	}
	if warnings := strings.TrimSpace(c.verdict.Warnings); warnings != "" {
		lines := strings.Split(warnings, "\n")
		a.note(fmt.Sprintf("the compiler warned about %s:", c.name))
		a.quote(strings.Join(lines[:min(len(lines), quotedLines)], "\n"))
	}
	if f.Stderr != "" {
		a.note(fmt.Sprintf("the last stderr of %s on %v:", c.name, f.Input))
		a.quote(lastLines(f.Stderr, quotedLines))
	}
	return nil
}

// lastLines returns the end of a program's output, and at least its last line. It takes
// fewer bytes than are kept of that output, so it leaves out a first line that was cut.
func lastLines(output string, most int) string {
	const mostBytes = 2 << 10
	for strings.Count(output, "\n") >= most || len(output) > mostBytes && strings.Contains(output, "\n") {
		_, output, _ = strings.Cut(output, "\n")
	}
	return output
}
