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
	maxOthers    = 4096
)

// A Job is one source file to build.
type Job struct {
	Dir    string        // the folder that holds the source, and whatever it includes or imports
	Source string        // the file, relative to Dir; the compiler and the program run beside it
	Others []string      // more sources of its language, relative to Dir, which are built only if it needs them
	Out    string        // the absolute path of a folder for what is built, which the caller removes
	Limit  time.Duration // for the compiler; a minute if 0
	Class  string        // Java's main class, without its package; if empty, the one named like the file

	// Scratch, unless it is empty, puts the compiler and the program in the
	// sandbox. It is the folder in which their scratch folders are made.
	Scratch string

	Warn func(output string) // if not nil, it gets what a compiler wrote though it succeeded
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

// A builder does one job, whose Dir it has made absolute.
type builder struct {
	Job
	tools  *Tools
	folder string // the source's
	main   source
	env    []string
}

// A source is a file that has been read.
type source struct {
	name string // from the builder's folder
	text []byte // as UTF-8, with no byte-order mark
	wide bool   // the file is UTF-16, which no compiler reads
}

func newBuilder(tools *Tools, job Job) (*builder, error) {
	var err error
	job.Dir, err = filepath.Abs(job.Dir)
	if err != nil {
		return nil, err
	}
	b := &builder{Job: job, tools: tools, folder: filepath.Dir(filepath.Join(job.Dir, job.Source))}
	b.main, err = b.read(job.Source)
	return b, err
}

func (b *builder) read(name string) (source, error) {
	path := filepath.Join(b.Dir, name)
	file, err := os.Open(path)
	if err != nil {
		return source{}, err
	}
	defer file.Close()
	saved, err := io.ReadAll(io.LimitReader(file, maxSource+1))
	if err != nil {
		return source{}, err
	}
	if len(saved) > maxSource {
		return source{}, errTooBig
	}
	text, _ := io.ReadAll(parse.Text(bytes.NewReader(saved))) // Decoding cannot fail.
	name, err = filepath.Rel(b.folder, path)
	return source{name, bytes.ToValidUTF8(text, []byte("\uFFFD")), slices.Contains(saved[:min(len(saved), 4)], 0)}, err
}

var errTooBig = &Error{Reason: "is over the limit of 16 MiB and 4,096 files, with the sources that it may use"}

func (b *builder) readOthers() (others []source, err error) {
	size := len(b.main.text)
	for i, name := range b.Others {
		other, err := b.read(name)
		if err != nil {
			return nil, err
		}
		if size += len(other.text); size > maxSource || i >= maxOthers {
			return nil, errTooBig
		}
		others = append(others, other)
	}
	return others, nil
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

// copyAs puts a source's text among what is built, and returns its path.
func (b *builder) copyAs(name string, s source) (string, error) {
	path := filepath.Join(b.Out, name)
	return path, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, s.text, 0o600))
}

// readable returns the path of a source, or of a copy if it needs one.
func (b *builder) readable(s source) (string, error) {
	if s.wide {
		return b.copyAs(filepath.Join(filepath.Dir(b.Source), s.name), s)
	}
	if s.name[0] == '-' || s.name[0] == '@' { // It would be taken for an option.
		return "./" + s.name, nil
	}
	return s.name, nil
}

func (b *builder) script(context.Context) ([]string, error) {
	source, err := b.readable(b.main)
	return []string{b.tools.path, source}, err
}

func (b *builder) python(context.Context) ([]string, error) {
	if b.main.wide { // A copy runs, so Python would look for modules beside that.
		b.env = []string{"PYTHONPATH=" + b.folder}
	}
	source, err := b.readable(b.main)
	return []string{b.tools.path, "-B", source}, err // -B writes no __pycache__.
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
	case b.Warn != nil && ran.output != "":
		b.Warn(ran.output)
	}
	return nil
}
