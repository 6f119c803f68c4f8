package class

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"

	"example.com/memarena/arena"
)

// mostNamed is how many of an entry's files a result names. The rest share one hash.
const mostNamed = 50

// Fingerprint hashes the entry's files, but for those that the search for its source passes over.
func (e Entry) Fingerprint() (arena.Fingerprint, error) {
	fingerprint := arena.Fingerprint{}
	if len(e.files) == 0 {
		return fingerprint, nil
	}
	root, err := os.OpenRoot(e.folder)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	rest := sha256.New()
	for i, name := range e.files {
		hash, err := e.hash(root, name)
		if err != nil {
			return nil, err
		}
		if _, taken := fingerprint[asUTF8(name)]; i < mostNamed && !taken {
			fingerprint[asUTF8(name)] = hash
			continue
		}
		fmt.Fprintf(rest, "%q %s\n", name, hash)
		fingerprint["one of its other files (...)"] = hex.EncodeToString(rest.Sum(nil))
	}
	return fingerprint, nil
}

// hash takes whatever cannot be read for empty. It reads only the source through
// a link, since links would let a small folder take for ever.
func (e Entry) hash(root *os.Root, name string) (string, error) {
	hash := sha256.New()
	if name == e.Source && e.flaw != "" { // Mending it may change no byte, as with chmod.
		fmt.Fprint(hash, "flawed ")
	}
	if target, err := root.Readlink(name); err == nil {
		fmt.Fprint(hash, "link ", target)
	}
	stat := root.Lstat
	if name == e.Source {
		stat = root.Stat
	}
	info, err := stat(name)
	if err == nil && info.Mode().IsRegular() {
		err = copyFile(hash, root, name)
		if err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

func copyFile(to io.Writer, root *os.Root, name string) error {
	file, err := root.Open(name)
	if err != nil {
		return nil // The entry cannot read it either.
	}
	defer file.Close()
	_, err = io.Copy(to, file)
	return err
}
