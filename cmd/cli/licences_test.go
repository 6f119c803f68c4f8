package cli_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestEveryLibrarysLicenceIsListed(t *testing.T) {
	page, err := os.ReadFile("../../docs/licences.md")
	if err != nil {
		t.Fatal(err)
	}
	modules, err := exec.Command("go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}{{end}}{{end}}").Output()
	if err != nil || len(modules) == 0 {
		t.Fatalf("go list gave %q, %v", modules, err)
	}
	for module := range strings.FieldsSeq(string(modules)) {
		if !strings.Contains(string(page), "| `"+module) {
			t.Fatalf("%s is not in docs/licences.md; run .ci/licences", module)
		}
	}
}
