//go:build unix

package toolchain

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

func toolsFor(t *testing.T, language *Language) *Tools {
	t.Helper()
	tools, err := Find(t.Context(), language)
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	return tools
}

func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o777))
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestSourcesAreBuiltAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	wide := func(text string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
	for source, files := range map[string]map[string]string{
		"a.py":  {"a.py": wide("import b\r\nprint(b.n)"), "b.py": "n = 42"},
		"-a.js": {"-a.js": "\ufeffconsole.log(require('./b'))", "b.js": "module.exports = '42'"},
		"A.CPP": {"A.CPP": wide("#include \"b.h\"\r\nint main() { puts(N); }"), "b.h": "#include <stdio.h>\n#define N \"42\""},
		"src/p/a.java": {
			"src/p/a.java": "\ufeffpackage p; // caf\xe9\r\npublic class A { public static void main(String[] a) { System.out.println(B.N); } }",
			"src/p/B.java": "package p; class B { static int N = 42; }",
		},
		"a.c": {"a.c": "#include <stdio.h>\nint n(void);\nint main(void) { int class = n(); printf(\"%d\", class); }",
			"b.c": "int n(void) { return 42; }"},
		"parts.cpp": {
			"parts.cpp": "#include <stdio.h>\n#include \"in.cpp\"\nint n();\nint main() { printf(\"%d\", n() + two()); }",
			"in.cpp":    "int two() { return 2; }",
			"util.cpp":  wide("// Called by main().\nint n() { return 40; }"),
			"test.cpp":  "#include <no_such_framework.h>\nint main() {}",
		},
		"alone.cpp": {"alone.cpp": "#include <stdio.h>\nint main() { puts(\"42\"); }", "draft.cpp": "not yet C++"},
		"sam_1234_Bot.java": {
			"sam_1234_Bot.java": `/* The public class Foo. */ package edu.x; public class Bot {
				public static void main(String[] a) throws Exception {
					System.out.println(Words.N + Bot.class.getResourceAsStream("words.txt").read() - '0'); } }`,
			"Words.java":       "\ufeffpackage edu.x; /* caf\xe9 */ class Words { static int N = 40; }",
			"old/Words.java":   "package edu.x; class Words { static int N = 0; }",
			"words.txt":        "2",
			"BotTest.java":     "package edu.x; import org.junit.Test; class BotTest {}",
			"module-info.java": "module hw {}",
		},
	} {
		t.Run(source, func(t *testing.T) {
			t.Parallel()
			dir := folderOf(t, files)
			job := Job{Dir: dir, Source: source, Out: t.TempDir()}
			for name := range files {
				if name != source && LanguageOf(name) == LanguageOf(source) {
					job.Others = append(job.Others, name)
				}
			}
			program, err := toolsFor(t, LanguageOf(source)).Build(t.Context(), job)
			if err != nil {
				t.Fatalf("%#v", err)
			}
			ran, err := run(t.Context(), program, time.Minute)
			if err != nil || ran.output != "42" {
				t.Errorf("got %+v, %v", ran, err)
			}
			beside, err := os.ReadDir(filepath.Join(dir, filepath.Dir(source)))
			if err != nil || len(beside) != len(files) {
				t.Errorf("the folder now holds %v, %v", beside, err)
			}
		})
	}
}

func TestAFailedBuildGivesTheCompilersWords(t *testing.T) {
	t.Parallel()
	job := Job{Dir: folderOf(t, map[string]string{"a.cpp": "int main() { retrun 0; }"}), Source: "a.cpp", Out: t.TempDir()}
	_, err := toolsFor(t, LanguageOf("a.cpp")).Build(t.Context(), job)
	failure, ok := errors.AsType[*Error](err)
	if !ok || failure.Reason != "did not compile" || !strings.Contains(failure.Output, "a.cpp:1:14: error") {
		t.Errorf("got %#v", err)
	}

	stuck := &Tools{LanguageOf("a.cpp"), filepath.Join(folderOf(t, map[string]string{"cc": "#!/bin/sh\nsleep 60"}), "cc")}
	job.Limit = 50 * time.Millisecond
	_, err = stuck.Build(t.Context(), job)
	failure, ok = errors.AsType[*Error](err)
	if !ok || failure.Reason != "did not compile within 50ms" {
		t.Errorf("got %#v", err)
	}
}

func TestWhatIsMissingIsNamed(t *testing.T) {
	t.Setenv("PATH", folderOf(t, map[string]string{"python3": "#!/bin/sh\necho Get it from the store; exit 9"}))
	for file, want := range map[string]string{
		"A.java": "Java needs javac, which is not on the PATH",
		"a.py":   `Python needs python3, which does not work here: it said "Get it from the store"`,
	} {
		_, err := Find(t.Context(), LanguageOf(file))
		missing, ok := errors.AsType[*MissingError](err)
		if !ok || missing.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
