//go:build unix

package main

import (
	"cmp"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the output shown in the docs, and the README's plot")

var (
	fence   = regexp.MustCompile("(?ms)^```(console|\\w+ file=\\S+)\n(.*?)^```$")
	prompt  = regexp.MustCompile(`(?m)^\$ (.*)\n((?:[^$\n].*\n|\n)*)`)
	exits   = regexp.MustCompile(`# exits (\d+)$`)
	program = regexp.MustCompile(`\b(python3|node|javac|java)\b|g\+\+`)
	link    = regexp.MustCompile(`\]\(([^)#: ]+)[)#]`)
)

// TestTheDocs follows each page from the top, in an empty folder beside a clone
// named memarena. A block marked file=NAME is saved. Each command of a console
// block is run, and must print what is shown, where ... stands for any lines.
func TestTheDocs(t *testing.T) {
	t.Parallel()
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range append(pages, "../../README.md") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			page, dir := read(t, path), workFolder(t)
			for _, target := range link.FindAllStringSubmatch(page, -1) {
				_, err := os.Stat(filepath.Join(filepath.Dir(path), target[1]))
				if err != nil {
					t.Error(err)
				}
			}
			followed := fence.ReplaceAllStringFunc(page, func(block string) string {
				parts := fence.FindStringSubmatch(block)
				_, name, isFile := strings.Cut(parts[1], "file=")
				if isFile {
					file := filepath.Join(dir, name)
					err := cmp.Or(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(parts[2]), 0o666))
					if err != nil {
						t.Fatal(err)
					}
					return block
				}
				return "```console\n" + prompt.ReplaceAllStringFunc(parts[2], func(shown string) string { return follow(t, dir, shown) }) + "```"
			})
			if *update {
				err := os.WriteFile(path, []byte(followed), 0o666)
				if err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

func workFolder(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "work")
	err := os.Mkdir(dir, 0o777)
	if err != nil {
		t.Fatal(err)
	}
	for name, target := range map[string]string{"../memarena": ".", "docs": "docs", "config.example.toml": "config.example.toml"} {
		err := os.Symlink(filepath.Join(repository(t), target), filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// follow runs one command, and returns it with the output that the page should show.
func follow(t *testing.T, dir, shown string) string {
	t.Helper()
	parts := prompt.FindStringSubmatch(shown)
	command, want := parts[1], parts[2]
	need(t, program.FindAllString(command, -1)...)
	if strings.Contains(command, "--bots ") || strings.Contains(command, "--source ") {
		need(t, "python3")
		needSandbox(t)
	}
	if strings.HasPrefix(command, "go mod tidy") && os.Getenv("CI") == "" {
		t.Skip("go mod tidy may need the network, so the rest of this page is followed only under CI")
	}
	status := 0
	match := exits.FindStringSubmatch(command)
	if match != nil {
		status, _ = strconv.Atoi(match[1])
	}
	cmd := exec.CommandContext(t.Context(), "sh", "-c", command)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "SLURM_CONF="+os.DevNull) // Without one, squeue would look for a cluster.
	output, err := cmd.CombinedOutput()
	if statusOf(err) != status {
		t.Fatalf("%s: got %v, want status %d\n%s", command, err, status, output)
	}
	if *update && !strings.Contains(want, "...\n") {
		return "$ " + command + "\n" + string(output)
	}
	if !regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(want), `\.\.\.`+"\n", `(?:.*\n)*`) + "$").Match(output) {
		t.Errorf("%s prints\n%s\nbut the page shows\n%s", command, output, want)
	}
	return shown
}

func TestTheReadmesPlotIsTheTools(t *testing.T) {
	t.Parallel()
	const (
		path    = "../../docs/time-space.svg"
		command = "memarena run tracker limited blocks --memory 1,2,4,8,16,25 --games 200 --dealer uniform -o time-space.svg"
	)
	dir := t.TempDir()
	run(t, dir, 0, strings.Fields(command)...)
	plot := read(t, dir, "time-space.svg")
	if *update {
		err := os.WriteFile(path, []byte(plot), 0o666)
		if err != nil {
			t.Fatal(err)
		}
	}
	if read(t, path) != plot {
		t.Error("the plot is stale; run these tests with -update")
	}
	if !strings.Contains(read(t, "../../README.md"), command+"\n") {
		t.Errorf("the README does not show the plot's command: %s", command)
	}
}
