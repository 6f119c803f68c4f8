package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/memarena/cmd/internal/child"
	"example.com/memarena/cmd/internal/child/sandbox"
)

// heapMiB leaves a quarter of the cap for the rest of a virtual machine.
const heapMiB = sandbox.MaxMemory >> 20 * 3 / 4

// Told nothing, Node would let its garbage grow past the cap.
var nodeOptions = fmt.Sprint("NODE_OPTIONS=--max-old-space-size=", heapMiB)

// policy lets a program use these tools, wherever they are installed, and nothing more.
func (t *Tools) policy(scratch string) sandbox.Policy {
	return sandbox.Policy{Read: installation(t.path), Path: []string{filepath.Dir(t.path)}, Temp: scratch}
}

// tryConfined returns a *[MissingError] if the tools do not start in the sandbox,
// for which no source should be blamed.
func (t *Tools) tryConfined(ctx context.Context, scratch string) error {
	program, err := question(t.language, t.path)
	if err != nil {
		return err
	}
	ran, err := run(ctx, program.Confined(t.policy(scratch)), questionLimit)
	if err == nil && ran.succeeded || ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		ran.output = err.Error()
	}
	return &MissingError{t.language, t.path, fmt.Sprintf("does not start in the sandbox: %.200q", ran.output)}
}

// installation returns a tool and the parts of its prefix that it needs. The
// prefix as a whole may be ~/.local, or a project that holds a virtual environment.
func installation(path string) (parts []string) {
	home, _ := os.UserHomeDir()
	for _, tool := range []string{path, linkTarget(path)} {
		parts = append(parts, tool)
		prefix := filepath.Dir(filepath.Dir(tool))
		if filepath.Base(filepath.Dir(tool)) != "bin" || prefix == home {
			continue
		}
		// Conda's Node will not start without this.
		parts = append(parts, filepath.Join(prefix, "ssl", "openssl.cnf"))
		entries, _ := os.ReadDir(prefix) // Without them the tool will not start, and say why.
		for _, entry := range entries {
			if installed.MatchString(entry.Name()) {
				parts = append(parts, filepath.Join(prefix, entry.Name()))
			}
		}
	}
	return parts
}

var installed = regexp.MustCompile(`^(bin|lib|lib64|libexec|include|conf|release|pyvenv\.cfg|.*-linux-gnu)$`)

// Confine puts a ready command, which runs in dir, in the sandbox. It may read a
// folder that holds dir, the files outside it that the command names, and the
// interpreter of its first word or its #! line.
func Confine(ctx context.Context, command []string, dir, folder, scratch string) (child.Program, error) {
	program, err := findDirect(ctx, command, dir)
	if err != nil {
		return program, err
	}
	folder, err = filepath.Abs(folder)
	if err != nil {
		return program, err
	}
	policy := scriptPolicy(ctx, program, scratch)
	wanted := []string{program.Path()}
	if interpreted(program.Path()) != nil && interpreted(linkTarget(program.Path())) != nil {
		wanted = installation(program.Path())
	}
	for _, word := range command[1:] {
		if !filepath.IsAbs(word) {
			word = filepath.Join(program.Dir(), word)
		}
		wanted = append(wanted, word)
	}
	// Inside the folder, a name may be a link that its author aimed elsewhere.
	wanted = slices.DeleteFunc(wanted, func(path string) bool {
		return isBelow(path, folder) || isBelow(path, linkTarget(folder))
	})
	policy.Read = slices.Concat(policy.Read, wanted, []string{folder})
	javaOptions := `JAVA_TOOL_OPTIONS="` + strings.Join(jvmOptions(true), `" "`) + `"`
	return program.Confined(policy).WithEnv(nodeOptions, javaOptions), nil
}

// findDirect is child.Find, past any version manager. Only a program on the
// user's PATH is asked where it is, since the asking is not confined.
func findDirect(ctx context.Context, command []string, dir string) (child.Program, error) {
	program, err := child.Find(command, dir)
	language := interpreted(command[0])
	if err != nil || language == nil || command[0] != filepath.Base(command[0]) {
		return program, err
	}
	path, err := realPath(ctx, language, program.Path())
	if err != nil {
		return program, &MissingError{language, command[0], fmt.Sprintf("does not work here: %v", err)}
	}
	return child.Find(append([]string{path}, command[1:]...), dir)
}

func isBelow(path, folder string) bool {
	below, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(below)
}

func linkTarget(path string) string {
	target, _ := filepath.EvalSymlinks(path) // A broken link stands for itself.
	return cmp.Or(target, path)
}

// scriptPolicy gives a script this machine's usual interpreter for the language of its #! line.
func scriptPolicy(ctx context.Context, program child.Program, scratch string) sandbox.Policy {
	line, isScript := strings.CutPrefix(program.FirstLine(), "#!")
	for word := range strings.FieldsSeq(line) {
		if !isScript || interpreted(word) == nil {
			continue
		}
		tools, err := Find(ctx, interpreted(word))
		if err == nil {
			return tools.policy(scratch)
		}
	}
	return sandbox.Policy{Temp: scratch}
}
