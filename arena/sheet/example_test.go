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
	// Intervals are 95%. Rows share a rank unless one is clearly better.
	// The best possible mean on fair shuffles is 41.444.
	// The LCG is not fair; compare with --dealer uniform.
}
