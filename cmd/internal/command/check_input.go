package command

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"example.com/memarena/arena/display"
	"example.com/memarena/cmd/internal/child/toolchain"
	"example.com/memarena/cmd/internal/countsteps/cases"
	"example.com/memarena/cmd/internal/countsteps/solution"
	"example.com/memarena/shuffle"
	"example.com/memarena/strategies/parse"
)

// maxInputMiB is the most that check and numbergame read. It holds the longest list that check prints.
const maxInputMiB = 32

// A caseList is the cases that a check is of.
type caseList struct {
	cases   []cases.Case
	name    string // of the user's file or stdin; empty for built-in cases
	origin  string // how many cases and answers that has
	leftOut string // what --max-pairs left out, if anything
}

// leftOutClause is for the end of a verdict.
func (l caseList) leftOutClause() string {
	if l.leftOut == "" {
		return ""
	}
	return "; " + l.leftOut
}

// chooseCases returns the user's cases, or else the built-in ones: the published, if they must have answers.
func (a *app) chooseCases(f *checkFlags, layout cases.Layout) (list caseList, err error) {
	random, randomErr := parse.Int("cases", cmp.Or(f.random, "100"), 0, 1_000_000)
	maxPairs, pairsErr := parse.Int("max-pairs", cmp.Or(f.maxPairs, fmt.Sprint(shuffle.MaxPairs)), 1, shuffle.MaxPairs)
	if err = cmp.Or(randomErr, pairsErr); err == nil {
		list, err = a.readCases(f.file, layout)
	}
	switch {
	case err != nil:
	case list.name != "" && f.random != "":
		err = fmt.Errorf("--cases adds random cases to the built-in ones, which those of %s replace", list.name)
	case list.name != "":
	case layout == cases.Answers:
		list.cases, err = cases.Published()
	default:
		list.cases, err = solution.Suite(random)
	}
	if err != nil {
		return list, err
	}

	total := len(list.cases)
	list.cases = slices.DeleteFunc(list.cases, func(c cases.Case) bool { return c.Pairs > maxPairs })
	if len(list.cases) < total {
		list.leftOut = fmt.Sprintf("--max-pairs left out %s of over %s",
			display.Count(total-len(list.cases), "case"), display.Count(maxPairs, "pair"))
	}
	if len(list.cases) == 0 {
		return list, errors.New("there is nothing to check: " + list.leftOut)
	}
	return list, nil
}

// readCases returns the cases of the file that is named, or else those that are piped in, or else none.
func (a *app) readCases(path string, layout cases.Layout) (caseList, error) {
	name, input := "stdin", a.In
	switch path {
	case "-":
	case "":
		input = a.pipedCases()
	default:
		file, err := os.Open(path)
		if err != nil {
			return caseList{}, err
		}
		defer file.Close()
		name, input = display.Line(path), file
	}
	if input == nil {
		return caseList{}, nil
	}
	text, err := parse.ReadText(name, input, maxInputMiB)
	if err != nil {
		return caseList{}, err
	}
	all, err := cases.All(text, layout)
	if err != nil && toolchain.LanguageOf(name) != nil {
		return caseList{}, strayError(name)
	}
	if err != nil {
		return caseList{}, fmt.Errorf("%s: %w", name, err)
	}
	answers := 0
	for _, c := range all {
		if c.Answered {
			answers++
		}
	}
	origin := fmt.Sprintf("%s has %s and %s", name, display.Count(len(all), "case"), display.Count(answers, "answer"))
	return caseList{cases: all, name: name, origin: origin}, nil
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
