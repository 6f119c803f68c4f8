package checkpoint

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestACheckpointIsToldFromAPlainResult(t *testing.T) {
	dir := t.TempDir()
	today, _ := small("10").finish(t, dir)
	scored := read(t, "testdata", "unmarked.json")
	unscored, _, _ := strings.Cut(scored, ",\n  \"scores\"")
	for name, c := range map[string]struct {
		text string
		want bool
	}{
		"today's":         {today, true},
		"cut short":       {today[:100], true},
		"from an editor":  {"\ufeff" + strings.ReplaceAll(today, "\n", "\r\n"), true},
		"of a later form": {`{"format_version":99,"checkpoint":true}`, true},
		"of version 1":    {scored, true},
		"of version 2":    {strings.Replace(scored, `"format_version": 1`, `"format_version": 2`, 1), true},
		"with no scores":  {unscored + "\n}\n", true},
		"a plain result":  {strings.Replace(today, `"checkpoint": true,`, "", 1), false},
		"some other JSON": {`{"list": []}`, false},
		"an empty file":   {"", false},
	} {
		write(t, dir, "file", c.text)
		if IsAt(filepath.Join(dir, "file")) != c.want {
			t.Errorf("%s: want %t", name, c.want)
		}
	}
	if IsAt(dir) || IsAt(filepath.Join(dir, "none")) || IsAt(os.DevNull) {
		t.Error("what is no file passes for a checkpoint")
	}
}

func TestReadingKeepsTheMark(t *testing.T) {
	dir := t.TempDir()
	small("10").finish(t, dir)
	if saved, err := Read(filepath.Join(dir, "save.json")); err != nil || !saved.Checkpoint {
		t.Errorf("the mark is lost (%v)", err)
	}
}
