package arena

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"sync"

	"example.com/memarena/strategies"
)

// A Fingerprint says what code is behind an entrant's name: the SHA-256 hash of
// each of its files, in hexadecimal, by the file's name.
type Fingerprint map[string]string

// programHash is that of the running program, which holds every Go family.
var programHash = sync.OnceValues(func() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer program.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, program)
	return hex.EncodeToString(hash.Sum(nil)), err
})

// fingerprintFamilies records the program for each entrant that is a user's own Go code or weights.
func (p *Plan) fingerprintFamilies(catalog strategies.Catalog) error {
	if p.Fingerprints == nil {
		p.Fingerprints = map[string]Fingerprint{}
	}
	for _, table := range p.Tables {
		for _, entrant := range table.Roster {
			if _, isBot := p.bot(entrant.Name); isBot || p.Carries(entrant.Name) {
				continue
			}
			delete(p.Fingerprints, entrant.Name)
			if catalog.IsReleased(entrant.Family) {
				continue
			}
			hash, err := programHash()
			if err != nil {
				return fmt.Errorf("cannot take the fingerprint of the program that holds %q: %w", entrant.Name, err)
			}
			p.Fingerprints[entrant.Name] = Fingerprint{"the Go program": hash}
		}
	}
	return nil
}

// IsOwn reports whether a result's entrant was a user's own code, and no built-in strategy.
func (p Plan) IsOwn(entrant strategies.Entrant) bool {
	_, isBot := p.bot(entrant.Name)
	_, hasFingerprint := p.Fingerprints[entrant.Name]
	return isBot || hasFingerprint || !strategies.Builtin().IsBuiltin(entrant.Family)
}

// vouchesFor reports whether a result's plan would show any change to an entrant.
func (p Plan) vouchesFor(name string) bool {
	bot, isBot := p.bot(name)
	mayReadOtherFiles := isBot && !bot.Entry
	return p.Fingerprints != nil && !p.Carries(name) && !mayReadOtherFiles
}

// changeIn says how an entrant's code differs in two plans, or "" if it is not known to.
func changeIn(name string, was, is Plan) string {
	if was.Fingerprints == nil || is.Fingerprints == nil {
		return ""
	}
	before, wasOwn := was.Fingerprints[name]
	now, isOwn := is.Fingerprints[name]
	switch {
	case !wasOwn && was.Carries(name), !isOwn && is.Carries(name): // It may come from an older file.
		return ""
	case wasOwn != isOwn:
		return "it is built in on one side, and your own on the other"
	}
	return now.ChangeFrom(before)
}

// ChangeFrom names a file that differs in an earlier fingerprint, or returns "".
func (f Fingerprint) ChangeFrom(before Fingerprint) string {
	for _, file := range slices.Sorted(maps.Keys(f)) {
		if _, had := before[file]; !had {
			return file + " is new"
		}
		if before[file] != f[file] {
			return file + " differs"
		}
	}
	for _, file := range slices.Sorted(maps.Keys(before)) {
		if _, has := f[file]; !has {
			return file + " is gone"
		}
	}
	return ""
}

const adviceOnChange = "compare the two with --against, or if it is the same player, give --recheck=false"

// checkUnchanged refuses to count the games of two programs under one name.
func checkUnchanged(was, is Plan) error {
	for _, name := range is.names() {
		if change := changeIn(name, was, is); change != "" {
			return fmt.Errorf("%q has changed: %s; %s", name, change, adviceOnChange)
		}
	}
	return nil
}

// CheckMergeable refuses a bot whose fingerprint holds no file, as with python3 -m bot.
// A merge plays nothing, so it could not tell the parts of two versions apart.
func (p Plan) CheckMergeable() error {
	for _, bot := range p.Bots {
		if files, known := p.Fingerprints[bot.Name]; known && len(files) == 0 && !bot.Entry {
			return fmt.Errorf("the command of %q names none of its files, so nothing shows that one version plays "+
				"every part; name them in it, or if it stays the same, give --recheck=false", bot.Name)
		}
	}
	return nil
}

// checkEntriesAreFixed refuses an entry that may have been written with a drawn salt in hand.
func checkEntriesAreFixed(was, is Plan) error {
	if was.DrawnSalt == "" {
		return nil
	}
	const advice = "the deals of a drawn salt may be public by now, " +
		"so run the class again, or save under a salt of your own"
	for _, bot := range is.Bots {
		if !bot.Entry || is.Carries(bot.Name) {
			continue
		}
		if earlier, _ := was.bot(bot.Name); !earlier.Entry {
			return fmt.Errorf("the entry %q is new; %s", bot.Name, advice)
		}
		if change := changeIn(bot.Name, was, is); change != "" {
			return fmt.Errorf("the entry %q has changed: %s; %s", bot.Name, change, advice)
		}
	}
	return nil
}
