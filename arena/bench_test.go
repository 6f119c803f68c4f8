package arena_test

import (
	"fmt"
	"testing"

	"example.com/memarena/arena"
)

// BenchmarkRun is for profiles: an operation is one seed, played by every entrant.
func BenchmarkRun(b *testing.B) {
	for name, specs := range map[string][]string{
		"alex":     {"alex"},
		"refereed": {"alex", "scan:order=reverse,evens"},
		"default":  {"alex", "scan:order=reverse,evens", "cautious", "survey", "limited:slots=8", "random"},
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			run(b, arena.Runner{Workers: 1}, planOf(b, nil, 26, fmt.Sprint("0..", b.N-1), specs...))
		})
	}
}
