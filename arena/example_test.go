package arena_test

import (
	"context"
	"fmt"
	"log"

	"example.com/memarena/arena"
	"example.com/memarena/strategies"
)

// To enter your own strategies, append their families to the catalog.
func Example() {
	catalog := strategies.Builtin()
	roster, err := catalog.Expand("alex", "cautious", "scan:order=evens")
	if err != nil {
		log.Fatal(err)
	}
	seeds, err := arena.ParseSeeds("0..9999")
	if err != nil {
		log.Fatal(err)
	}
	plan := arena.Plan{Tables: []arena.TablePlan{{Pairs: 26, Seeds: seeds, Roster: roster}}}
	result, err := arena.Runner{Catalog: catalog}.Run(context.Background(), plan)
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range result.Tables[0].Rows {
		fmt.Println(row.Rank, row.Strategy, row.Mean)
	}
	// Output:
	// 1 scan:order=evens 41.2406
	// 2 alex 41.3352
	// 3 cautious 50.9669
}
