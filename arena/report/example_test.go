package report_test

import (
	"context"
	"log"
	"os"

	"example.com/memarena/arena/report"
	"example.com/memarena/config"
	"example.com/memarena/strategies"
)

func Example() {
	settings, err := config.Load(config.Sources{Isolated: true, Specs: []string{"alex"}, Flags: map[string][]string{"games": {"1"}}})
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
	if err := report.FormatOf("result.csv").Write(os.Stdout, result, report.Options{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// pairs,dealer,known,games,rank,strategy,family,mean,ci_low,ci_high,sd,min,min_seed,max,max_seed,fault,baseline,diff,diff_low,diff_high,wins,draws,losses,status
	// 26,lcg,0,1,1,alex,alex,39,,,,39,0,39,0,,alex,,,,,,,complete
}
