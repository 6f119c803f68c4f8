package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/memarena/cmd/internal/child/sandbox"
)

// java compiles a copy of the source, since javac refuses a byte-order mark,
// and a file whose name differs from its class's in letter case.
func (b *builder) java(ctx context.Context) ([]string, error) {
	stem := strings.TrimSuffix(b.name, filepath.Ext(b.name))
	declaration := regexp.MustCompile(`(?m)^\s*public\s+(?:final\s+)?class\s+((?i)` + regexp.QuoteMeta(stem) + `)\b`)
	public := declaration.FindSubmatch(b.text)
	if public != nil {
		stem = string(public[1])
	}
	source, err := b.copyAs(stem + ".java")
	if err != nil {
		return nil, err
	}
	options := jvmOptions(b.Scratch != "")
	// A compiler runs too briefly to gain from the optimizing one of its own JVM.
	arguments := forCompiler(append(options, "-XX:TieredStopAtLevel=1"))
	arguments = append(arguments, "-encoding", "UTF-8", "-proc:none",
		"-classpath", b.Out, "-sourcepath", b.sourcePath(), "-d", b.Out, source)
	err = b.compile(ctx, arguments...)
	if err != nil {
		return nil, err
	}
	class, err := b.findClass(cmp.Or(b.Class, stem))
	java := filepath.Join(filepath.Dir(b.tools.path), "java") // Another on the PATH may be too old for its classes.
	return slices.Concat([]string{java}, options, []string{"-classpath", b.Out, class}), err
}

func askJava(tool string) []string {
	arguments := append(jvmOptions(true), "-XshowSettings:properties", "-version")
	if strings.HasPrefix(filepath.Base(tool), "javac") {
		return forCompiler(arguments)
	}
	return arguments
}

func inJavaHome(tool, output string) string {
	// Up to Java 8, the home is a folder inside the JDK.
	home := strings.TrimSuffix(printed("java.home", output), string(filepath.Separator)+"jre")
	if home == "" {
		return ""
	}
	return filepath.Join(home, "bin", filepath.Base(tool))
}

// jvmOptions keep a JVM to few threads. In the sandbox it must also be told its
// limits, since it sizes its heap by the machine and does not read TMPDIR.
func jvmOptions(confined bool) []string {
	options := []string{"-XX:+UseSerialGC", "-XX:-UsePerfData"}
	if confined {
		options = append(options, "-Xms16m", fmt.Sprintf("-Xmx%dm", heapMiB), "-Djava.io.tmpdir="+sandbox.Scratch)
	}
	return options
}

// forCompiler has javac pass options on to its JVM.
func forCompiler(options []string) (passed []string) {
	for _, option := range options {
		passed = append(passed, "-J"+option)
	}
	return passed
}

// sourcePath is every folder from the source's up to the job's: any may be the root of its package.
func (b *builder) sourcePath() string {
	folders := []string{"."}
	for range strings.Count(filepath.Clean(b.Source), string(filepath.Separator)) {
		folders = append(folders, filepath.Join(folders[len(folders)-1], ".."))
	}
	return strings.Join(folders, string(filepath.ListSeparator))
}

// findClass returns the full name of a class that has been compiled, in whatever package.
func (b *builder) findClass(name string) (string, error) {
	var found []string
	err := fs.WalkDir(os.DirFS(b.Out), ".", func(path string, file fs.DirEntry, err error) error {
		if err == nil && strings.EqualFold(file.Name(), name+".class") {
			found = append(found, strings.ReplaceAll(strings.TrimSuffix(path, ".class"), "/", "."))
		}
		return err
	})
	if err != nil {
		return "", err
	}
	if len(found) == 0 {
		return "", &Error{Reason: fmt.Sprintf("has no class %s", name)}
	}
	return slices.Min(found), nil
}
