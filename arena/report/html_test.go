package report_test

import (
	"regexp"
	"strings"
	"testing"

	"example.com/memarena/arena/report"
)

func TestAPageOfManyTablesHasContentsAndOneSetOfSettings(t *testing.T) {
	result := resultOf(t, "limited --pairs=3,4 --memory=1,2 --games=2")
	page := render(t, result, "html")
	has(t, page, `<a href="#pairs-4-memory-2">4 pairs, memory 2</a>`, "games = &lt;9&gt;", "run again")
	for _, link := range regexp.MustCompile(`href="#(.*?)"`).FindAllStringSubmatch(page, -1) {
		if n := strings.Count(page, `id="`+link[1]+`"`); n != 1 {
			t.Errorf("%d places are named %s", n, link[1])
		}
	}
	if n := strings.Count(page, `class="settings"`); n != 1 {
		t.Errorf("there are %d sets of settings", n)
	}
	lacks(t, renderIn(t, result, "html", report.Options{}), `href="#settings"`, "run.toml")
}
