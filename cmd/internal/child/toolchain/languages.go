package toolchain

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
)

// A Language is one that can be built.
type Language struct {
	Name       string
	Extensions []string // in lower case, the usual one first
	Entry      string   // the source that a class's entry hands in
	Yields     bool     // any other language's Entry, or an executable bot, comes before its own
	Tools      []string // what builds or runs a source, as it may be named on the PATH; results record the first
	Native     bool     // it compiles to an executable

	interpreters []string // what a ready command or a #! line may name, without a version
	// question gives the arguments of a run of a tool that ends at once.
	question func(tool string) []string
	// answer finds in that run's output where the tool really is, or returns "".
	answer func(tool, output string) string
	// build returns the command that runs a source.
	build func(*builder, context.Context) ([]string, error)
}

// Languages are all that can be built.
var Languages = []*Language{
	{
		Name: "Python", Extensions: []string{".py"}, Entry: "bot.py", Tools: []string{"python3", "python"},
		interpreters: []string{"python", "pypy"},
		question:     ask("-I", "-c", "import sys; sys.stdout.buffer.write(f'path = {sys.executable}'.encode())"),
		answer:       printedPath,
		build:        (*builder).python,
	},
	{
		Name: "JavaScript", Extensions: []string{".js"}, Entry: "bot.js", Tools: []string{"node", "nodejs"},
		interpreters: []string{"node", "nodejs"},
		question:     ask("-p", "'path = ' + process.execPath"),
		answer:       printedPath,
		build:        (*builder).node,
	},
	{
		Name: "C++", Extensions: []string{".cpp", ".cc", ".cxx"}, Entry: "bot.cpp",
		Tools:    []string{"g++", "clang++", "c++"},
		Native:   true,
		question: ask("--version"),
		answer:   sameTool,
		build:    native("-std=gnu++2a", "-x", "c++"), // GCC 9 has no other name for C++20.
	},
	{
		Name: "Java", Extensions: []string{".java"}, Entry: "Bot.java", Tools: []string{"javac"},
		interpreters: []string{"java"},
		question:     askJava,
		answer:       inJavaHome,
		build:        (*builder).java,
	},
	{
		Name: "C", Extensions: []string{".c"}, Entry: "bot.c", Yields: true,
		Tools:    []string{"gcc", "clang", "cc"},
		Native:   true,
		question: ask("--version"),
		answer:   sameTool,
		build:    native("-std=gnu17", "-x", "c"),
	},
}

// LanguageOf goes by a file's extension, in any letter case. It returns nil for any other file.
func LanguageOf(file string) *Language {
	for _, language := range Languages {
		if slices.Contains(language.Extensions, strings.ToLower(filepath.Ext(file))) {
			return language
		}
	}
	return nil
}

// interpreted returns the language that a program runs, by its name, or nil.
func interpreted(path string) *Language {
	for _, language := range Languages {
		if slices.Contains(language.interpreters, strings.TrimRight(filepath.Base(path), "0123456789.")) {
			return language
		}
	}
	return nil
}
