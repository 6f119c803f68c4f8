package display

import "testing"

func TestCellsStayTextAndApart(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "alex": "alex", "'tis": "'tis", "a-b": "a-b", "-1.5": "-1.5", "-1e-3": "-1e-3",
		"-x": "'-x", "'-x": "''-x", "''-x": "'''-x", "'-1": "''-1", " =1": "' =1", "' =1": "'' =1", "@a": "'@a",
		"+inf": "'+inf", "-Inf": "'-Inf", "+5": "'+5", "-0x1p4": "'-0x1p4", "-1-1": "'-1-1", "-": "'-",
		"Li;=1+1": "Li;'=1+1", "Li;'=1": "Li;''=1", `Li;"=1"`: `Li;'"=1"`, "Li; Wei": "Li; Wei",
	} {
		if got := Cell(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
