package sheet_test

import (
	"context"
	"log"
	"os"

	"example.com/memarena/arena/sheet"
	"example.com/memarena/config"
	"example.com/memarena/strategies"
)

func ExamplePrint() {
	settings, err := config.Load(config.Sources{Isolated: true, Specs: []string{"alex", "cautious", "survey"}})
	if err != nil {
		log.Fatal(err)
	}
	run, err := settings.Resolve(strategies.Builtin())
	if err != nil {
		log.Fatal(err)
	}
	result, err := run.Runner.Run(context.Background(), run.Plan)
	if err != nil {
		log.Fatal(err)
	}
	if err := sheet.Print(os.Stdout, result); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 26 pairs, 10,000 games, lcg seeds 0..9999
	//
	// RANK  STRATEGY     MEAN TURNS         VS alex  WON/DREW/LOST  MIN  MAX
	//    1  alex      41.335 ±0.021        baseline                  37   45
	//    2  cautious  50.967 ±0.004   +9.632 ±0.025      0/0/10000   49   51
	//    3  survey    51.486 ±0.014  +10.150 ±0.025      0/0/10000   48   52
	//
	// alex takes the fewest turns: 9.632 ±0.025 a game fewer than cautious, with 95% confidence.
	// Only a bias in the shuffle lets a mean fall under 41.444, the best possible on fair shuffles.
	// These games use TopCoder's shuffle, which is biased; compare with --dealer uniform, which is fair.
}
