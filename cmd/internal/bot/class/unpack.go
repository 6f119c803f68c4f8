package class

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

const (
	maxHandIn   = 64 << 20 // a zip or a loose source
	maxUnpacked = 256 << 20
	maxPath     = 1 << 10
	maxPacked   = 10_000 // files and folders
)

var errTooFull = errors.New("it holds over 10,000 files and folders, or over 256 MiB")

func isZip(name string) bool { return strings.EqualFold(filepath.Ext(name), ".zip") }

// unpack makes an empty folder hold what is in a zip, or a copy of any other file.
func unpack(file, folder string) error {
	handIn, err := os.Open(file)
	if err != nil {
		return err
	}
	defer handIn.Close()
	info, err := handIn.Stat()
	if err != nil {
		return err
	}
	if info.Size() > maxHandIn {
		return errors.New("it is over the limit of 64 MiB")
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	if !isZip(file) {
		return create(root, filepath.Base(file), handIn)
	}
	members, err := membersOf(handIn, info.Size())
	if err != nil {
		return err
	}
	for _, member := range members {
		if err := extract(root, member); err != nil {
			return fmt.Errorf("%.80q: %w", member.Name, causeOf(err))
		}
	}
	return nil
}

// membersOf returns a zip's files, with names as this system needs them, if it is fit to unpack.
// Its sizes can be trusted, since package zip reads no more than they say.
func membersOf(file io.ReaderAt, size int64) ([]*zip.File, error) {
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return nil, errors.New("it is damaged, or is no zip; zip it again")
	}
	var members []*zip.File
	var total uint64
	paths := map[string]bool{}
	for _, member := range archive.File {
		if !utf8.ValidString(member.Name) { // This is the format's own default, which Windows uses.
			member.Name, _ = charmap.CodePage437.NewDecoder().String(member.Name) // Every byte has a meaning.
		}
		member.Name = strings.ReplaceAll(member.Name, `\`, "/")
		if member.Mode().IsDir() { // It is made for the files in it.
			continue
		}
		if !filepath.IsLocal(member.Name) {
			return nil, fmt.Errorf("%.80q leads out of its folder", member.Name)
		}
		if len(member.Name) > maxPath {
			return nil, fmt.Errorf("the path that starts %.80q is over 1 KiB", member.Name)
		}
		if member.Flags&1 != 0 {
			return nil, errors.New("it has a password; zip it without one")
		}
		member.Name = path.Clean(member.Name)
		for name := member.Name; name != "." && !paths[name] && len(paths) <= maxPacked; name = path.Dir(name) {
			paths[name] = true
		}
		total += min(member.UncompressedSize64, maxUnpacked+1)
		if len(paths) > maxPacked || total > maxUnpacked {
			return nil, errTooFull
		}
		members = append(members, member)
	}
	return members, nil
}

func extract(root *os.Root, member *zip.File) error {
	content, err := member.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	if err := root.MkdirAll(path.Dir(member.Name), 0o700); err != nil {
		return err
	}
	if member.Mode()&fs.ModeSymlink == 0 {
		return create(root, member.Name, content)
	}
	target, err := io.ReadAll(io.LimitReader(content, 4096))
	if err != nil {
		return err
	}
	return root.Symlink(string(target), member.Name)
}

// create makes every file executable, since a zip from Windows cannot say which are.
func create(root *os.Root, name string, content io.Reader) error {
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o700)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return cmp.Or(err, file.Close())
}

// causeOf leaves out the paths that an error names, which differ from run to run.
func causeOf(err error) error {
	switch err := err.(type) { //nolint:errorlint // An error that wraps one has said what it needs to.
	case *fs.PathError:
		return causeOf(err.Err)
	case *os.LinkError:
		return err.Err
	}
	return err
}

// isDiskTrouble reports whether an error is the machine's, and no hand-in's.
func isDiskTrouble(err error) bool {
	cause, _ := errors.AsType[syscall.Errno](err)
	return slices.Contains([]syscall.Errno{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG, syscall.EIO}, cause)
}
