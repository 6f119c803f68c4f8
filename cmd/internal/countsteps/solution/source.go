package solution

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"text/template"

	"example.com/memarena/cmd/internal/child/toolchain"
	"example.com/memarena/cmd/internal/files"
)

const (
	answerMark   = "countSteps returned"
	maxSourceMiB = 4
	stackSize    = 256 << 20 // A contest's usual limit. The system's is too small for a deck.
)

//go:embed wrappers
var wrappers embed.FS

// A source is a class MemoryGame in a file, as it is submitted to a contest.
type source struct {
	name     string // without its folder
	text     string
	language toolchain.Language
}

func openSource(path string) (source, error) {
	language := toolchain.LanguageOf(path)
	if language != toolchain.Cpp && language != toolchain.Java && language != toolchain.Python {
		return source{}, errors.New("it must be a .cpp, .cc, .cxx, .java or .py file; test any other program with --solution")
	}
	file, err := os.Open(path)
	if err != nil {
		return source{}, err
	}
	defer file.Close()
	text, err := files.ReadText("it", file, maxSourceMiB)
	return source{name: filepath.Base(path), text: text, language: language}, err
}

// build wraps the class in a program, in the job's empty folder.
func (s source) build(ctx context.Context, tools *toolchain.Tools, job toolchain.Job) (Solution, error) {
	if !strings.Contains(s.text, "MemoryGame") || !strings.Contains(s.text, "countSteps") {
		return Solution{}, &toolchain.Error{Reason: "has no class MemoryGame with a method countSteps"}
	}
	job.Out = filepath.Join(job.Dir, "built")
	wrapper := "wrapper.py.tmpl"
	written := map[string][]byte{}
	switch s.language {
	case toolchain.Cpp:
		wrapper, job.Source = "wrapper.cpp.tmpl", "memarena-wrapper.c++"
		written[s.name] = []byte(s.text) // The compiler quotes its lines from here.
	case toolchain.Java:
		wrapper, job.Source, job.Class = "wrapper.java.tmpl", s.javaName(), "MemarenaMain"
	default:
		job.Source = "wrapper.py"
	}

	var err error
	written[job.Source], err = s.wrap(wrapper)
	for name, text := range written {
		err = errors.Join(err, os.WriteFile(filepath.Join(job.Dir, name), text, 0o600))
	}
	err = errors.Join(err, os.Mkdir(job.Out, 0o700))
	if err != nil {
		return Solution{}, err
	}
	program, err := tools.Build(ctx, job)
	return Solution{program: program, wrapped: true}, err
}

// untypedMain is a C++ main with no return type, which GCC allows of no other function.
var untypedMain = regexp.MustCompile(`(?m)^[ \t]*main\s*\(`)

func (s source) wrap(wrapper string) ([]byte, error) {
	parsed, err := template.ParseFS(wrappers, "wrappers/"+wrapper)
	if err != nil {
		return nil, err
	}
	mainType := ""
	if untypedMain.MatchString(s.text) {
		mainType = "long" // It also suits an int or a signed on the line above.
	}
	var wrapped bytes.Buffer
	err = parsed.Execute(&wrapped, map[string]string{
		"Mark":       answerMark,
		"Stack":      strconv.Itoa(stackSize),
		"MainType":   mainType,
		"Text":       s.text,
		"QuotedText": strconv.Quote(s.text), // Go's escapes are also Python's and C++'s.
		"QuotedName": strconv.Quote(s.name),
	})
	return wrapped.Bytes(), err
}

var (
	javaComment = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*`)
	publicClass = regexp.MustCompile(`\bpublic\s+(?:final\s+)?class\s+([\pL\pN_$]+)`)
)

// javaName is the name that javac demands for the file: that of its public class.
func (s source) javaName() string {
	code := javaComment.ReplaceAllString(s.text, " ")
	name := s.name
	for i, found := range publicClass.FindAllStringSubmatch(code, -1) {
		if i == 0 || found[1] == "MemoryGame" { // The others are nested.
			name = found[1] + ".java"
		}
	}
	return name
}
