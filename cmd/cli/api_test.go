package cli_test

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/memarena/cmd/internal/command"
)

var update = flag.Bool("update", false, "add what is new to testdata/api.txt")

// Every line of the listing was released, so it must hold for ever.
func TestTheAPIOnlyGrows(t *testing.T) {
	const path = "testdata/api.txt"
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	released := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	current := append(goAPI(t), commandLine(t)...)
	for _, line := range released {
		if !slices.Contains(current, line) {
			t.Errorf("this breaks programs written against a release: %s", line)
		}
	}
	for _, line := range current {
		if !slices.Contains(released, line) {
			if released = append(released, line); !*update {
				t.Errorf("this would be permanent; if it is needed, list it with -update: %s", line)
			}
		}
	}
	if slices.Sort(released); *update {
		if err := os.WriteFile(path, []byte(strings.Join(released, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func goAPI(t *testing.T) (lines []string) {
	listing, err := exec.Command("go", "list", "-export", "-f", "{{.Name}} {{.ImportPath}} {{.Export}}", "example.com/memarena/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for entry := range strings.Lines(string(listing)) {
		fields := strings.SplitN(strings.TrimSpace(entry), " ", 3)
		if fields[0] == "main" || strings.Contains(fields[1], "/internal/") {
			continue
		}
		open := func(string) (io.ReadCloser, error) { return os.Open(fields[2]) }
		pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", open).Import(fields[1])
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) {
				for _, fact := range facts(pkg.Scope().Lookup(name)) {
					lines = append(lines, strings.TrimSpace(strings.TrimPrefix(fields[1], "example.com/memarena/")+"."+name+fact))
				}
			}
		}
	}
	return lines
}

// facts are what a program can rely on about an object, each apart from those
// that may be added later. An interface is one fact, since it cannot gain a method.
func facts(object types.Object) []string {
	named, isType := object.Type().(*types.Named)
	if constant, ok := object.(*types.Const); ok && strings.HasPrefix(object.Name(), "Max") {
		return []string{" const " + spell(object.Type())} // A limit may rise.
	} else if ok {
		return []string{fmt.Sprintf(" const %s = %s", spell(object.Type()), constant.Val())}
	} else if !isType {
		return []string{" " + spell(object.Type())}
	}
	all := []string{" type " + spell(named.Underlying())}
	if fields, ok := named.Underlying().(*types.Struct); ok {
		all[0] = " type struct"
		for i := range fields.NumFields() {
			if field := fields.Field(i); field.Exported() {
				all = append(all, fmt.Sprintf(".%s %s %s", field.Name(), spell(field.Type()), fields.Tag(i)))
			}
		}
	}
	if types.Comparable(named) {
		all = append(all, " is comparable")
	}
	for method := range named.Methods() {
		if method.Exported() {
			all = append(all, fmt.Sprintf(".%s %s, on %s", method.Name(), spell(method.Type()), spell(method.Signature().Recv().Type())))
		}
	}
	return all
}

var parameterName = regexp.MustCompile(`(\(|, )[#\w]+ `)

func spell(t types.Type) string {
	return parameterName.ReplaceAllString(types.TypeString(t, (*types.Package).Name), "$1")
}

func commandLine(t *testing.T) (lines []string) {
	find := func(pattern string, args ...string) (found []string) {
		var help strings.Builder
		if status := command.Execute(t.Context(), append(args, "--help"), command.Streams{Out: &help, Err: &help}, nil); status != 0 {
			t.Fatalf("%s: %s", args, help.String())
		}
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(help.String(), -1) {
			found = append(found, strings.Join(args, " ")+" "+match[1])
		}
		return found
	}
	const flags = `(?m)^ +((?:-\w, )?--[\w-]+)`
	for _, line := range find(`(?m)^  ([a-z]+)  +[A-Z]`, "memarena") {
		lines = append(lines, find(flags, strings.Fields(line)...)...)
	}
	return append(lines, find(flags, "memarena")...)
}
