package config_test

import (
	"fmt"
	"log"

	"example.com/memarena/config"
	"example.com/memarena/strategies"
)

func Example() {
	settings, err := config.Load(config.Sources{
		File:     "../config.example.toml",
		Isolated: true,
		Flags:    map[string][]string{"games": {"100"}},
		Specs:    []string{"alex", "survey"},
	})
	if err != nil {
		log.Fatal(err)
	}
	run, err := settings.Resolve(strategies.Builtin())
	if err != nil {
		log.Fatal(err)
	}
	// run.Runner.Run(ctx, run.Plan) would play these.
	for _, table := range run.Plan.Tables {
		fmt.Println(table.Pairs, table.Seeds, len(table.Roster))
	}
	// Output:
	// 8 0..99 2
	// 26 0..99 2
}
