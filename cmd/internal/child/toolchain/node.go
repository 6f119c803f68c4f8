package toolchain

import (
	"context"
	"errors"
	"os"
	"path/filepath"
)

// node hides a package.json that lies above a confined job's folder. Node looks for one in
// every folder above a source, and a recent Node fails at one that it may not read. So
// the source is run through a link, beside an empty package.json that ends the search.
func (b *builder) node(ctx context.Context) ([]string, error) {
	command, err := b.script(ctx)
	if err != nil || b.Scratch == "" {
		return command, err
	}
	err = os.WriteFile(filepath.Join(b.Out, "package.json"), []byte("{}"), 0o600)
	isCopy := isBelow(command[1], b.Out)
	if isCopy || !hasPackageAbove(linkTarget(b.Dir)) {
		return command, err
	}
	link := filepath.Join(b.Out, "entry")
	command = []string{b.tools.path, "--preserve-symlinks", "--preserve-symlinks-main", filepath.Join(link, b.Source)}
	return command, errors.Join(err, os.Symlink(b.Dir, link))
}

func hasPackageAbove(dir string) bool {
	above := filepath.Dir(dir)
	_, err := os.Stat(filepath.Join(above, "package.json"))
	return above != dir && (err == nil || hasPackageAbove(above))
}
