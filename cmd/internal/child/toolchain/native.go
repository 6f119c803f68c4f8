package toolchain

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// native returns the build of a language whose compiler takes GCC's options.
func native(options ...string) func(*builder, context.Context) ([]string, error) {
	options = append([]string{"-O2", "-pthread", "-iquote", "."}, options...)
	return func(b *builder, ctx context.Context) ([]string, error) {
		source, err := b.readable(b.main)
		if err != nil {
			return nil, err
		}
		object := filepath.Join(b.Out, "program.o")
		if err := b.compile(ctx, slices.Concat(options, []string{"-c", source, "-o", object})...); err != nil {
			return nil, err
		}
		binary := filepath.Join(b.Out, "program.exe") // Windows needs the extension, and no other system minds it.
		err = b.compile(ctx, "-pthread", "-o", binary, object, "-lm")
		if err != nil {
			parts, partsErr := b.parts()
			if partsErr != nil {
				return nil, partsErr
			}
			if len(parts) > 0 {
				err = b.compile(ctx, slices.Concat([]string{"-o", binary, object}, options, parts, []string{"-lm"})...)
			}
		}
		if err != nil {
			return nil, err
		}
		return []string{binary}, os.Chmod(binary, 0o700) // A confined linker may not.
	}
}

var (
	comment      = regexp.MustCompile(`(?s)("(?:\\.|[^"\\\n])*")|/\*.*?\*/|//[^\n]*`)
	mainFunction = regexp.MustCompile(`\bmain\s*\(`)
	include      = regexp.MustCompile(`#\s*include\s*"(.*?)"`)
)

// code is a source's text without its comments. Strings are matched too, and kept, since they may hold //.
func (s source) code() []byte { return comment.ReplaceAll(s.text, []byte("$1 ")) }

// parts returns the other sources to link, which leaves out programs of their own and what is already included.
func (b *builder) parts() (paths []string, err error) {
	others, err := b.readOthers()
	if err != nil {
		return nil, err
	}
	others = slices.DeleteFunc(others, func(s source) bool { return mainFunction.Match(s.code()) })
	included := map[string]bool{}
	for _, s := range append(others, b.main) {
		for _, found := range include.FindAllSubmatch(s.code(), -1) {
			included[filepath.Join(filepath.Dir(s.name), string(found[1]))] = true
		}
	}
	for _, s := range others {
		if included[s.name] {
			continue
		}
		path, err := b.readable(s)
		if err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}
