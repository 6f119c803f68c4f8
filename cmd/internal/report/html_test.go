package report

import (
	"regexp"
	"strings"
	"testing"
)

func TestAPageOfManyTablesHasContentsAndOneSetOfSettings(t *testing.T) {
	result := resultOf(t, "limited --pairs=3,4 --memory=1,2 --games=2")
	page := render(t, result, "html")
	has(t, page, `<a href="#pairs-4-memory-2">4 pairs, memory 2</a>`, "pairs = [3, 4]", "memory = [1, 2]")
	for _, link := range regexp.MustCompile(`href="#(.*?)"`).FindAllStringSubmatch(page, -1) {
		if n := strings.Count(page, `id="`+link[1]+`"`); n != 1 {
			t.Errorf("%d places are named %s", n, link[1])
		}
	}
	if n := strings.Count(page, `class="settings"`); n != 1 {
		t.Errorf("there are %d sets of settings", n)
	}

	result.Plan.Tables[0].Seeds = resultOf(t, "alex --games=1").Tables[0].Seeds // which no one file can say
	if n := strings.Count(render(t, result, "html"), `class="settings"`); n != 4 {
		t.Errorf("there are %d sets of settings for tables that differ", n)
	}
}
