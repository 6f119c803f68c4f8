package solution

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"text/template"

	"example.com/memarena/cmd/internal/child/toolchain"
	"example.com/memarena/strategies/parse"
)

const (
	answerMark   = "countSteps returned"
	unusedMain   = "memarena_unused_main" // what a C++ solution's own main is renamed
	maxSourceMiB = 4
	stackSize    = 256 << 20 // A contest's usual limit. The system's is too small for a deck.
)

// A wrapper is named for its language's extension, and its template "file" names the file that it makes.
//
//go:embed wrappers
var wrappers embed.FS

// A source is a class MemoryGame in a file, as it is submitted to a contest.
type source struct {
	name     string // without its folder
	text     string
	language *toolchain.Language
	wrapper  *template.Template
}

func openSource(path string) (source, error) {
	language := toolchain.LanguageOf(path)
	wrapper := wrapperOf(language)
	if wrapper == nil {
		return source{}, fmt.Errorf("it must be a %s file; test any other program with --solution", extensions())
	}
	file, err := os.Open(path)
	if err != nil {
		return source{}, err
	}
	defer file.Close()
	text, err := parse.ReadText("it", file, maxSourceMiB)
	return source{name: filepath.Base(path), text: text, language: language, wrapper: wrapper}, err
}

// wrapperOf returns nil for a language that has none.
func wrapperOf(language *toolchain.Language) *template.Template {
	if language == nil {
		return nil
	}
	wrapper, _ := template.ParseFS(wrappers, "wrappers/wrapper"+language.Extensions[0]+".tmpl")
	return wrapper
}

// extensions lists those of the languages that have a wrapper.
func extensions() string {
	var all []string
	for _, language := range toolchain.Languages {
		if wrapperOf(language) != nil {
			all = append(all, language.Extensions...)
		}
	}
	return strings.Join(all[:len(all)-1], ", ") + " or " + all[len(all)-1]
}

// build wraps the class in a program, in the job's empty folder.
func (s source) build(ctx context.Context, tools *toolchain.Tools, job toolchain.Job) (Solution, error) {
	if !strings.Contains(s.text, "MemoryGame") || !strings.Contains(s.text, "countSteps") {
		return Solution{}, &toolchain.Error{Reason: "has no class MemoryGame with a method countSteps"}
	}
	var name strings.Builder
	var wrapped bytes.Buffer
	fields := s.fields()
	err := errors.Join(s.wrapper.ExecuteTemplate(&name, "file", fields), s.wrapper.Execute(&wrapped, fields))
	job.Source, job.Class, job.Out = name.String(), "MemarenaMain", filepath.Join(job.Dir, "built")
	err = errors.Join(err, os.WriteFile(filepath.Join(job.Dir, job.Source), wrapped.Bytes(), 0o600))
	if s.language.Native { // The compiler quotes its lines from here.
		err = errors.Join(err, os.WriteFile(filepath.Join(job.Dir, s.name), []byte(s.text), 0o600))
	}
	err = errors.Join(err, os.Mkdir(job.Out, 0o700))
	if err != nil {
		return Solution{}, err
	}
	built := Solution{wrapped: true}
	if s.language.Native {
		job.Warn = func(output string) { built.warnings += s.ownWarnings(output) }
	}
	built.program, err = tools.Build(ctx, job)
	return built, err
}

// ownWarnings leaves out those about main, which needs a return only because it is renamed.
// GCC heads the warnings of each function with the file's name and the function's.
func (s source) ownWarnings(output string) string {
	var own strings.Builder
	inMain := false
	for line := range strings.Lines(output + "\n") {
		if strings.HasPrefix(line, s.name+": ") {
			inMain = strings.Contains(line, unusedMain)
		}
		if !inMain {
			own.WriteString(line)
		}
	}
	return own.String()
}

// untypedMain is a C++ main with no return type, which GCC allows of no other function.
var untypedMain = regexp.MustCompile(`(?m)^[ \t]*main\s*\(`)

// fields are what the wrappers fill in.
func (s source) fields() map[string]string {
	mainType := ""
	if untypedMain.MatchString(s.text) {
		mainType = "long" // It also suits an int or a signed on the line above.
	}
	return map[string]string{
		"Mark":       answerMark,
		"Stack":      strconv.Itoa(stackSize),
		"UnusedMain": unusedMain,
		"MainType":   mainType,
		"Text":       s.text,
		"QuotedText": strconv.Quote(s.text), // Go's escapes are also Python's and C++'s.
		"QuotedName": strconv.Quote(s.name),
		"JavaName":   s.javaName(),
	}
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
