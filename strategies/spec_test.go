package strategies_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"example.com/memarena/strategies"
)

func catalog() strategies.Catalog {
	alex := strategies.Builtin()[0].New
	return append(strategies.Builtin(),
		strategies.Family{Name: "two", New: alex, Params: []strategies.Param{{Name: "a", Default: "0"}, {Name: "B", Default: "0"}}},
		strategies.Family{Name: "Ada: v2, final", New: alex},
		strategies.Family{Name: "panics", New: func(strategies.Params) (strategies.Strategy, error) { panic("boom") }},
		strategies.Family{Name: "nothing", New: func(strategies.Params) (strategies.Strategy, error) { return nil, nil }},
	)
}

func TestEntrantNames(t *testing.T) {
	for spec, want := range map[string]string{
		" ALEX ":                    "alex",
		"limited":                   "limited",
		"Limited:SLOTS = 010, 1e1 ": "limited:slots=010|limited:slots=1e1",
		"scan:order=Evens":          "scan:order=Evens",
		"two:b=x,y:a=1,2":           "two:b=x:a=1|two:b=x:a=2|two:b=y:a=1|two:b=y:a=2",
		"ada: V2, final":            "Ada: v2, final",
	} {
		roster, err := catalog().Expand(spec)
		var names []string
		for _, entrant := range roster {
			names = append(names, entrant.Name)
		}
		if got := strings.Join(names, "|"); got != want || err != nil {
			t.Errorf("%q: got %s, %v, want %s", spec, got, err, want)
		}
	}
}

func TestBadSpecs(t *testing.T) {
	many := strings.Repeat("1,", 100_000) + "1"
	for specs, want := range map[string]string{
		"alx":                          `unknown strategy "alx"; did you mean "alex"?`,
		"alex,cautious":                "give each a spec of its own",
		"limted:slots=2":               `did you mean "limited"?`,
		"zzz":                          `unknown strategy "zzz" (allowed: alex, scan,`,
		"limited:slot=2":               `unknown parameter "slot"; did you mean "slots"?`,
		"scan:order=revrse":            `unknown order "revrse"; did you mean "reverse"?`,
		"alex:x=1":                     "alex takes no parameters",
		"limited:8":                    `"8" is not key=value, as in limited:slots=8`,
		"limited:slots=2,,3":           "slots must be one value, or several",
		"limited:slots=1,000":          `"1,000" is unclear`,
		"limited:slots=1:slots=2":      "sets slots twice",
		"limited:slots=-1":             `slots must be a whole number from 0 to 1000000, not "-1"`,
		"blocks:slots=0":               "from 1 to 1000000",
		"forgetful:recall=nan":         `recall must be a number from 0 to 1, not "nan"`,
		"alex ALEX":                    `"alex" is in the roster twice`,
		"limited:slots=2,2":            "in the roster twice",
		"two:a=" + many + ":b=" + many: "past the limit of 256 entrants",
		"panics":                       "its New function panicked: boom",
		"nothing":                      "returned no strategy",
	} {
		if _, err := catalog().Expand(strings.Fields(specs)...); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.40s: got %v, want %s", specs, err, want)
		}
	}
}

func TestAUsersFamilyHidesABuiltInOne(t *testing.T) {
	own := strategies.Family{Name: "Blocks", New: strategies.Builtin()[0].New}
	roster, err := append(catalog(), own).Expand("blocks")
	if err != nil || roster[0].Name != "Blocks" || len(roster[0].Params) > 0 {
		t.Errorf("got %v, %v", roster, err)
	}
	for _, own.Name = range []string{"Blocks", "mine"} {
		if _, err := append(catalog(), own, own).Expand("scan"); !strings.Contains(fmt.Sprint(err), "is taken twice") {
			t.Errorf("two of %s: got %v", own.Name, err)
		}
	}
}

func TestWholeNumbers(t *testing.T) {
	for text, want := range map[string]int{
		"10000": 10000, "10_000": 10000, "1e4": 10000, "1.5E3": 1500, "+7": 7, "010": 10, "26.0": 26,
		"": -1, "26.5": -1, "10.000": -1, "10,000": -1, "0x10": -1, "1e30": -1, "1e-1": -1, "1e999999999": -1,
		"nan": -1, "true": -1, "1__0": -1, "1/1": -1, "100001": -1, "-1": -1, "18446744073709551617": -1,
	} {
		got, err := strategies.Params{"n": text}.Int("n", 0, 100_000)
		if err != nil {
			got = -1
		}
		if got != want {
			t.Errorf("%q: got %d, %v, want %d", text, got, err, want)
		}
	}
}

// Whatever a spec expands to, each entrant's name must be a spec for just that entrant.
func FuzzExpand(f *testing.F) {
	for _, spec := range []string{"alex", "Limited:slots=2, 4", "two:b=x=y,z:a=1", "scan:", ":", "forgetful:recall=.5e0", "Ada: v2, final", "\xff:="} {
		f.Add(spec)
	}
	f.Fuzz(func(t *testing.T, spec string) {
		roster, _ := catalog().Expand(spec)
		if len(roster) > strategies.MaxEntrants {
			t.Fatalf("%d entrants", len(roster))
		}
		for _, entrant := range roster {
			if again, err := catalog().Expand(entrant.Name); err != nil || !reflect.DeepEqual(again, []strategies.Entrant{entrant}) {
				t.Fatalf("%+v comes back as %+v, %v", entrant, again, err)
			}
		}
	})
}
