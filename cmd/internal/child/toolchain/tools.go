package toolchain

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"example.com/memarena/cmd/internal/child"
)

// A Language is one that can be built.
type Language string

// The languages, by the names that messages use.
const (
	Cpp        Language = "C++"
	Java       Language = "Java"
	JavaScript Language = "JavaScript"
	Python     Language = "Python"
)

// LanguageOf goes by a file's extension, in any letter case. It returns "" for any other file.
func LanguageOf(file string) Language {
	switch strings.ToLower(filepath.Ext(file)) {
	case ".cpp", ".cc", ".cxx":
		return Cpp
	case ".java":
		return Java
	case ".js":
		return JavaScript
	case ".py":
		return Python
	}
	return ""
}

// Tools are this machine's compiler and interpreter for a language. Any number
// of builds may use them at once.
type Tools struct {
	language Language
	compiler string // empty if the language has none
	runner   string // the interpreter or virtual machine, if it has one
}

// A MissingError says that this machine cannot build or run a language.
type MissingError struct {
	Language Language
	Program  string // the usual name of what is missing
	Cause    string
}

func (e *MissingError) Error() string {
	return fmt.Sprintf("%s needs %s, which %s", e.Language, e.Program, e.Cause)
}

// Find looks on the PATH for a language's tools, and tries them.
func Find(ctx context.Context, language Language) (*Tools, error) {
	tools := &Tools{language: language}
	var err error
	switch language {
	case Cpp:
		tools.compiler, err = locate(ctx, language, "g++", "clang++", "c++")
	case Java:
		tools.compiler, err = locate(ctx, language, "javac")
		tools.runner = filepath.Join(filepath.Dir(tools.compiler), "java") // Another on the PATH may be too old for its classes.
	case JavaScript:
		tools.runner, err = locate(ctx, language, "node", "nodejs")
	case Python:
		tools.runner, err = locate(ctx, language, "python3", "python")
	default:
		err = fmt.Errorf("cannot build the language %q", language)
	}
	if err != nil {
		return nil, err
	}
	return tools, nil
}

// locate returns the real path of the first of some programs that works.
func locate(ctx context.Context, language Language, names ...string) (string, error) {
	missing := &MissingError{Language: language, Program: names[0], Cause: "is not on the PATH"}
	for _, name := range names {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		path, err = realPath(ctx, language, path)
		if err == nil {
			return path, nil
		}
		if ctx.Err() != nil {
			return "", ctx.Err()
		}
		missing.Program, missing.Cause = name, fmt.Sprintf("does not work here: %v", err)
	}
	return "", missing
}

const questionLimit = 30 * time.Second

// question returns a run of a tool that ends at once, with the answer if the tool has one.
// It runs in the root folder. The current one may be a hand-in, or inside one, and
// version managers and virtual machines obey files that they find there or above.
func question(language Language, path string, confined bool) (child.Program, error) {
	var arguments []string
	switch language {
	case Cpp:
		arguments = []string{"--version"}
	case Java:
		arguments = append(jvmOptions(confined), "-XshowSettings:properties", "-version")
	case JavaScript:
		arguments = []string{"-p", "'path = ' + process.execPath"}
	case Python:
		arguments = []string{"-I", "-c", "import sys; sys.stdout.buffer.write(f'path = {sys.executable}'.encode())"}
	}
	if strings.HasPrefix(filepath.Base(path), "javac") {
		arguments = forCompiler(arguments)
	}
	return child.Find(append([]string{path}, arguments...), string(filepath.Separator))
}

var answer = regexp.MustCompile(`(?m)^\s*(?:path|java\.home) = (.+?)\r?$`)

// realPath asks a program where it really is. What is on the PATH may be a version
// manager's script, which is slow and chooses by the folder, or a stub that only
// offers to install the program.
func realPath(ctx context.Context, language Language, path string) (string, error) {
	program, err := question(language, path, false)
	if err != nil {
		return "", err
	}
	ran, err := run(ctx, program, questionLimit)
	if err != nil {
		return "", err
	}
	if language == Cpp && ran.succeeded {
		return path, nil
	}
	found := answer.FindStringSubmatch(ran.output)
	if !ran.succeeded || found == nil {
		return "", fmt.Errorf("it said %.200q", ran.output)
	}
	if language == Java {
		// Up to Java 8, the home is a folder inside the JDK.
		return exec.LookPath(filepath.Join(strings.TrimSuffix(found[1], string(filepath.Separator)+"jre"), "bin", filepath.Base(path)))
	}
	return found[1], nil
}
