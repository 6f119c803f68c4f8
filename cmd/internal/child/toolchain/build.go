// Package toolchain turns one source file into a program that can be started, and
// writes nothing beside the source.
//
//	tools, err := toolchain.Find(ctx, toolchain.LanguageOf("Main.java")) // a *MissingError with no JDK
//	program, err := tools.Build(ctx, toolchain.Job{Dir: dir, Source: "Main.java", Out: temporary})
//	process, err := program.Start(nil)
//
// A source that does not compile, or not in time, gives an *[Error] with the
// compiler's own words. Python and JavaScript are not compiled, so their
// mistakes show when the program starts.
package toolchain

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/memarena/cmd/internal/child"
	"example.com/memarena/strategies/parse"
)

const (
	defaultLimit = time.Minute
	maxSource    = 16 << 20
)

// A Job is one source file to build.
type Job struct {
	Dir    string        // the folder that holds the source, and whatever it includes or imports
	Source string        // the file, relative to Dir; the compiler and the program run beside it
	Out    string        // an existing folder for what is built, which the caller removes
	Limit  time.Duration // for the compiler; a minute if 0
	Class  string        // Java's main class, without its package; if empty, the one named like the file

	// Scratch, unless it is empty, puts the compiler and the program in the
	// sandbox. It is the folder in which their scratch folders are made.
	Scratch string
}

// An Error is a build that failed through the fault of its source.
type Error struct {
	Reason string // such as "did not compile"; it follows the file's name, and is the same on any machine
	Output string // the first 64 KiB that the compiler wrote
}

func (e *Error) Error() string { return e.Reason }

// Build compiles a job's source, if its language needs that, and returns the program.
func (t *Tools) Build(ctx context.Context, job Job) (child.Program, error) {
	b, err := newBuilder(t, job)
	if err != nil {
		return child.Program{}, err
	}
	command, err := t.language.build(b, ctx)
	if err != nil {
		return child.Program{}, err
	}
	return b.program(command, nil)
}

// A builder does one job, whose folders it has made absolute.
type builder struct {
	Job
	tools  *Tools
	folder string // the source's
	name   string // the source's, in that folder
	text   []byte // the source as UTF-8, with no byte-order mark
	wide   bool   // its file is UTF-16, which no compiler reads
	env    []string
}

func newBuilder(tools *Tools, job Job) (*builder, error) {
	var err error
	job.Dir, err = filepath.Abs(job.Dir)
	if err != nil {
		return nil, err
	}
	job.Out, err = filepath.Abs(job.Out)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(job.Dir, job.Source)
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	saved, err := io.ReadAll(io.LimitReader(file, maxSource+1))
	if len(saved) > maxSource {
		return nil, &Error{Reason: "is over the limit of 16 MiB"}
	}
	text, _ := io.ReadAll(parse.Text(bytes.NewReader(saved))) // Decoding cannot fail.
	return &builder{
		Job: job, tools: tools, folder: filepath.Dir(path), name: filepath.Base(path),
		text: bytes.ToValidUTF8(text, []byte("\uFFFD")), wide: slices.Contains(saved[:min(len(saved), 4)], 0),
	}, err
}

func (b *builder) program(command, writable []string) (child.Program, error) {
	program, err := child.Find(command, b.folder)
	if b.Scratch != "" {
		policy := b.tools.policy(b.Scratch)
		policy.Read = append(policy.Read, b.Dir, b.Out)
		policy.Write = writable
		program = program.Confined(policy).WithEnv(nodeOptions)
	}
	return program.WithEnv(b.env...), err
}

// copyAs puts the source's text among what is built, and returns its path.
func (b *builder) copyAs(name string) (string, error) {
	path := filepath.Join(b.Out, name)
	return path, os.WriteFile(path, b.text, 0o600)
}

// readable returns the path of the source, or of a copy if it needs one.
func (b *builder) readable() (string, error) {
	if b.wide {
		return b.copyAs(b.name)
	}
	if b.name[0] == '-' || b.name[0] == '@' { // It would be taken for an option.
		return "./" + b.name, nil
	}
	return b.name, nil
}

func (b *builder) script(context.Context) ([]string, error) {
	source, err := b.readable()
	return []string{b.tools.path, source}, err
}

func (b *builder) python(context.Context) ([]string, error) {
	if b.wide { // A copy runs, so Python would look for modules beside that.
		b.env = []string{"PYTHONPATH=" + b.folder}
	}
	source, err := b.readable()
	return []string{b.tools.path, "-B", source}, err // -B writes no __pycache__.
}

// native returns the build of a language whose compiler takes GCC's options.
func native(options ...string) func(*builder, context.Context) ([]string, error) {
	return func(b *builder, ctx context.Context) ([]string, error) {
		source, err := b.readable()
		if err != nil {
			return nil, err
		}
		binary := filepath.Join(b.Out, "program.exe") // Windows needs the extension, and no other system minds it.
		usual := []string{"-O2", "-pthread", "-iquote", ".", "-o", binary}
		err = b.compile(ctx, slices.Concat(usual, options, []string{source, "-lm"})...)
		if err != nil {
			return nil, err
		}
		return []string{binary}, os.Chmod(binary, 0o700) // A confined linker may not.
	}
}

func (b *builder) compile(ctx context.Context, arguments ...string) error {
	compiler, err := b.program(append([]string{b.tools.path}, arguments...), []string{b.Out})
	if err != nil {
		return err
	}
	limit := cmp.Or(b.Limit, defaultLimit)
	ran, err := run(ctx, compiler, limit)
	// A copy goes by its source's name.
	ran.output = strings.ReplaceAll(ran.output, b.Out+string(filepath.Separator), "")
	excess, isExcess := errors.AsType[*child.LimitError](ran.trouble)
	switch {
	case err != nil:
		return fmt.Errorf("cannot run %s: %w", b.tools.path, err)
	case isExcess:
		return &Error{Reason: "did not compile: the compiler " + excess.Error(), Output: ran.output}
	case ran.trouble != nil && !ran.succeeded:
		return ran.trouble
	case ran.late:
		return &Error{Reason: fmt.Sprintf("did not compile within %v", limit), Output: ran.output}
	case !ran.succeeded:
		return &Error{Reason: "did not compile", Output: ran.output}
	}
	return nil
}
