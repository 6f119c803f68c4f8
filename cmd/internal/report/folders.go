package report

import (
	"path/filepath"
	"slices"

	"example.com/memarena/arena"
)

// withoutFolders returns a result fit to publish, and whether it differs. The
// bots' folders and the file of decks, where they lie outside the run's own
// folder, are given from the folder that holds them all. If only the top folder
// does, they keep their last names.
func withoutFolders(result *arena.Result) (*arena.Result, bool) {
	published := *result
	plan := &published.Plan
	plan.Bots = slices.Clone(plan.Bots)

	var paths []*string
	root := ""
	include := func(path *string, keepsName bool) {
		if *path == "" || filepath.IsLocal(*path) {
			return
		}
		if !filepath.IsAbs(*path) {
			*path = filepath.Join("/", *path) // which drops each leading ".."
		}
		paths = append(paths, path)
		if keepsName {
			root = commonFolder(root, filepath.Dir(*path))
		} else {
			root = commonFolder(root, *path)
		}
	}
	for i, bot := range plan.Bots {
		include(&plan.Bots[i].Dir, bot.Entry) // An entry is named after its folder.
	}
	if plan.Decks != nil {
		plan.Decks = new(*plan.Decks)
		include(&plan.Decks.File, true)
	}

	for _, path := range paths {
		relative, err := filepath.Rel(root, *path)
		switch {
		case relative == ".":
			*path = ""
		case err != nil || isTop(root):
			*path = filepath.Base(*path)
		default:
			*path = filepath.ToSlash(relative)
		}
	}
	return &published, len(paths) > 0
}

// commonFolder returns the deepest folder that is or holds both. The first may be empty.
func commonFolder(a, b string) string {
	if a == "" {
		return filepath.Clean(b)
	}
	for ; !isTop(a); a = filepath.Dir(a) {
		relative, err := filepath.Rel(a, b)
		if err == nil && filepath.IsLocal(relative) {
			break
		}
	}
	return a
}

func isTop(folder string) bool { return filepath.Dir(folder) == folder }
