package command

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"example.com/memarena/shuffle"
	"example.com/memarena/strategies/parse"
)

func (a *app) numberGameCommand() *cobra.Command {
	return takingNumbers(&cobra.Command{
		Use:   "numbergame [INT...]",
		Short: "Play the Number Game of The Weekly Challenge 268",
		Long: `Sort an even number of integers from the smallest, and swap the first two, the next two, and so on:
2 5 3 4 becomes 3 2 5 4.

Spaces, commas or brackets may separate them. With no arguments, read them from stdin, up to 32 MiB.`,
		Example: `  memarena numbergame 2 5 3 4
  echo '[9, 4, -1, 3]' | memarena numbergame`,
	}, func(_ *cobra.Command, args []string) error {
		text, err := a.numbersText(args)
		if err != nil {
			return err
		}
		numbers, err := parseNumbers(text)
		if err != nil {
			return err
		}
		numbers, err = shuffle.NumberGame(numbers)
		if err != nil {
			return err
		}
		var line []byte
		for _, number := range numbers {
			line = append(strconv.AppendInt(line, int64(number), 10), ' ')
		}
		_, err = fmt.Fprintf(a.stdout, "%s\n", line[:max(0, len(line)-1)])
		return err
	})
}

// numbersText returns the arguments, or else stdin.
func (a *app) numbersText(args []string) (string, error) {
	text := strings.Join(args, " ")
	if len(args) > 0 && text != "-" {
		return text, nil
	}
	return parse.ReadText("stdin", a.In, maxInputMiB)
}

var thousands = regexp.MustCompile(`,0\d\d\b`)

func parseNumbers(text string) (numbers []int, err error) {
	grouped := thousands.FindString(text)
	if grouped != "" {
		return nil, fmt.Errorf("a comma separates numbers, so %q is unclear; write a big number as 10000 or 10_000", grouped)
	}
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;()[]{}", r) }
	for word := range strings.FieldsFuncSeq(strings.ReplaceAll(text, "−", "-"), separates) {
		number, err := strconv.Atoi(word)
		if err != nil { // The general reader is too slow for a million plain numbers.
			number, err = parse.Int(fmt.Sprint("number ", len(numbers)+1), word, math.MinInt, math.MaxInt)
		}
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, number)
	}
	return numbers, nil
}
