package toolchain

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"example.com/memarena/cmd/internal/child"
)

// Tools are this machine's compiler or interpreter for a language. Any number
// of builds may use them at once.
type Tools struct {
	language *Language
	path     string
}

// A MissingError says that this machine cannot build or run a language.
type MissingError struct {
	language *Language
	program  string
	cause    string
}

func (e *MissingError) Error() string {
	return fmt.Sprintf("%s needs %s, which %s", e.language.Name, e.program, e.cause)
}

// Find looks on the PATH for the first of a language's tools that works.
func Find(ctx context.Context, language *Language) (*Tools, error) {
	missing := &MissingError{language, language.Tools[0], "is not on the PATH"}
	for _, name := range language.Tools {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		path, err = realPath(ctx, language, path)
		if err == nil {
			return &Tools{language, path}, nil
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		missing = &MissingError{language, name, fmt.Sprintf("does not work here: %v", err)}
	}
	return nil, missing
}

const questionLimit = 30 * time.Second

// question returns a run of a tool that ends at once. It runs in the root folder.
// The current one may be a hand-in, or inside one, and version managers and virtual
// machines obey files that they find there or above.
func question(language *Language, path string) (child.Program, error) {
	return child.Find(append([]string{path}, language.question(path)...), string(filepath.Separator))
}

// realPath asks a program where it really is. What is on the PATH may be a version
// manager's script, which is slow and chooses by the folder, or a stub that only
// offers to install the program.
func realPath(ctx context.Context, language *Language, path string) (string, error) {
	program, err := question(language, path)
	if err != nil {
		return "", err
	}
	ran, err := run(ctx, program, questionLimit)
	if err != nil {
		return "", err
	}
	found := language.answer(path, ran.output)
	if !ran.succeeded || found == "" {
		return "", fmt.Errorf("it said %.200q", ran.output)
	}
	return exec.LookPath(found)
}

func ask(arguments ...string) func(string) []string {
	return func(string) []string { return arguments }
}

func sameTool(tool, _ string) string { return tool }

func printedPath(_, output string) string { return printed("path", output) }

// printed returns the value of a line NAME = VALUE, or "".
func printed(name, output string) string {
	for line := range strings.Lines(output) {
		value, found := strings.CutPrefix(strings.TrimSpace(line), name+" = ")
		if found {
			return value
		}
	}
	return ""
}
