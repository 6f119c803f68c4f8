package strategies_test

import (
	"fmt"
	"log"

	"example.com/memarena/strategies"
)

func ExampleCountSteps() {
	fmt.Println(strategies.CountSteps(7, 123456))
	// Output: 12 <nil>
}

func ExampleCatalog_Expand() {
	roster, err := strategies.Builtin().Expand("Scan", "limited:slots=2,4")
	if err != nil {
		log.Fatal(err)
	}
	for _, entrant := range roster {
		fmt.Println(entrant.Name, entrant.Params)
	}
	// Output:
	// scan map[order:reverse]
	// limited:slots=2 map[slots:2]
	// limited:slots=4 map[slots:4]
}
