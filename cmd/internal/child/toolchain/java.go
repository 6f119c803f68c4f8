package toolchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/memarena/cmd/internal/child/sandbox"
)

// java compiles copies of the sources, since javac refuses a byte-order mark, any
// text that is not UTF-8, and a file that is not named and placed as its class is.
func (b *builder) java(ctx context.Context) ([]string, error) {
	if err := b.copyOtherClasses(); err != nil {
		return nil, err
	}
	stem := strings.TrimSuffix(b.main.name, filepath.Ext(b.main.name))
	if b.Class == "" {
		stem = mainClass(stem, b.main)
	}
	source, err := b.copyAs(stem+".java", b.main)
	if err != nil {
		return nil, err
	}
	options := jvmOptions(b.Scratch != "")
	// A compiler runs too briefly to gain from the optimizing one of its own JVM.
	arguments := forCompiler(append(options, "-XX:TieredStopAtLevel=1"))
	arguments = append(arguments, "-encoding", "UTF-8", "-proc:none",
		"-classpath", b.Out, "-sourcepath", b.Out, "-d", b.Out, source)
	err = b.compile(ctx, arguments...)
	if err != nil {
		return nil, err
	}
	class, err := b.findClass(cmp.Or(b.Class, stem))
	java := filepath.Join(filepath.Dir(b.tools.path), "java") // Another on the PATH may be too old for its classes.
	return slices.Concat([]string{java}, options, []string{"-classpath", b.classPath(), class}), err
}

// maxName keeps the name of a class or a package fit to be a file's.
const maxName = 200

var (
	classLine   = regexp.MustCompile(`\b(public\s+)?(?:final\s+)?(?:class|interface|enum|record)\s+([\pL\pN_$]+)`)
	packageLine = regexp.MustCompile(`(?m)^\s*package\s+([\pL\pN_$.]+)\s*;`)
)

// mainClass returns the class that is named like its file. A file that was renamed
// when it was handed in has none, so then it is the public one, or Bot or Main.
func mainClass(stem string, s source) string {
	other := ""
	for _, found := range classLine.FindAllSubmatch(s.code(), -1) {
		isPublic, name := len(found[1]) > 0, string(found[2])
		if strings.EqualFold(name, stem) {
			return name
		}
		if other == "" && len(name) <= maxName && (isPublic || name == "Bot" || name == "Main") {
			other = name
		}
	}
	return cmp.Or(other, stem)
}

// packageFolder is where Java expects a source to lie.
func (s source) packageFolder() string {
	found := packageLine.FindSubmatch(s.code())
	if found == nil || len(found[1]) > maxName {
		return ""
	}
	return filepath.Join(strings.Split(string(found[1]), ".")...)
}

// copyOtherClasses puts each where javac will look if it needs it. Of two with one name, the nearer counts.
func (b *builder) copyOtherClasses() error {
	others, err := b.readOthers()
	if err != nil {
		return err
	}
	distance := func(s source) int { return strings.Count(s.name, string(filepath.Separator)) }
	slices.SortStableFunc(others, func(s, t source) int { return distance(s) - distance(t) })
	for _, s := range slices.Backward(others) {
		name := filepath.Base(s.name)
		if name == "module-info.java" { // An IDE adds it, and it would put javac in another mode.
			continue
		}
		if _, err := b.copyAs(filepath.Join(s.packageFolder(), name), s); err != nil {
			return err
		}
	}
	return nil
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
	// With reserved pages, the overflow of a big stack takes over a gigabyte to report. Java 8 lacks the option.
	options = append(options, "-XX:+IgnoreUnrecognizedVMOptions", "-XX:StackReservedPages=0")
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

// classPath lets a class find resources beside its source, and in every folder up to the job's.
func (b *builder) classPath() string {
	resources := filepath.Join(b.Out, "resource-root") // No package has such a name.
	beside := filepath.Join(resources, b.main.packageFolder())
	// Where links cannot be made, the source must lie in its package's folder.
	_ = errors.Join(os.MkdirAll(filepath.Dir(beside), 0o700), os.Symlink(b.folder, beside))
	folders := []string{b.Out, resources, "."}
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
