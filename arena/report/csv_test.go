package report_test

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/memarena/arena"
)

type records [][]string

func csvOf(t *testing.T, result *arena.Result) records {
	t.Helper()
	all, err := csv.NewReader(strings.NewReader(render(t, result, "csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func (r records) column(name string) []string {
	var cells []string
	for _, record := range r[1:] {
		cells = append(cells, record[slices.Index(r[0], name)])
	}
	return cells
}

func TestCSVHasThePairedDifference(t *testing.T) {
	rows := csvOf(t, resultOf(t, "alex scan:order=evens,reverse"))
	// The totals are 412406, 413352 and 413769, so one row is above the baseline and one below.
	got := fmt.Sprint(rows.column("baseline"), rows.column("diff"), rows.column("wins"), rows.column("draws"), rows.column("losses"))
	if got != "[alex alex alex] [-0.0946  0.0417] [3929  2781] [2639  4107] [3432  3112]" {
		t.Errorf("got %s", got)
	}
	low, _ := strconv.ParseFloat(rows.column("diff_low")[2], 64)
	high, _ := strconv.ParseFloat(rows.column("diff_high")[2], 64)
	if fmt.Sprintf("%.4f", (low+high)/2) != "0.0417" || low <= 0 || low >= high {
		t.Errorf("the interval is %g to %g", low, high)
	}
}

func TestAParameterGivesWayToTheOtherColumns(t *testing.T) {
	const released = "pairs,dealer,known,games,rank,strategy,family,mean,ci_low,ci_high,sd,min,min_seed,max,max_seed,fault,"
	for line, want := range map[string]string{
		"":           "param_diff,param_mean,memory,param_param_diff,slots,baseline,diff,diff_low,diff_high,wins,draws,losses,status",
		"--memory=2": "param_diff,param_mean,param_memory,param_param_diff,slots,baseline,diff,diff_low,diff_high,wins,draws,losses,status,memory",
	} {
		result := resultOf(t, "limited --games=1 "+line)
		for _, name := range []string{"diff", "mean", "memory", "param_diff"} {
			result.Plan.Tables[0].Roster[0].Params[name] = "mine"
		}
		rows := csvOf(t, result)
		if got := strings.Join(rows[0], ","); got != released+want || rows.column("param_diff")[0] != "mine" {
			t.Errorf("%q: got %s", line, rows)
		}
	}
	if got := csvOf(t, resultOf(t, "limited --games=1 --memory=1,3")).column("memory"); !slices.Equal(got, []string{"1", "3"}) {
		t.Errorf("memory is %q", got)
	}
}
