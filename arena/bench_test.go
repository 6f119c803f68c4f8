package arena_test

import (
	"fmt"
	"testing"

	"example.com/memarena/arena"
	"example.com/memarena/strategies"
)

// BenchmarkRun is for profiles: an operation is one seed at 26 pairs, played by every entrant.
func BenchmarkRun(b *testing.B) {
	orders := []string{"alex", "scan:order=reverse,evens"}
	for _, bench := range []struct {
		name    string
		catalog strategies.Catalog
		memory  int
		specs   []string
	}{
		{name: "alex", specs: []string{"alex"}},
		{name: "counted", specs: orders},
		{name: "refereed", specs: orders, catalog: refereedCatalog()},
		{name: "default", specs: append([]string{"cautious", "survey", "limited:slots=8", "random"}, orders...)},
		{name: "memory", specs: []string{"random"}, memory: 8},
	} {
		b.Run(bench.name, func(b *testing.B) {
			b.ReportAllocs()
			plan := planOf(b, bench.catalog, 26, fmt.Sprint("0..", b.N-1), bench.specs...)
			plan.Tables[0].Memory = bench.memory
			run(b, arena.Runner{Catalog: bench.catalog, Workers: 1}, plan)
		})
	}
}
