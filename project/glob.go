package project

import "github.com/bmatcuk/doublestar/v4"

// Matches reports whether a path matches a glob of gibbon.json. The case of letters,
// the spelling of accents and the kind of slash do not count, as they differ with
// the machine that named the file or wrote the glob.
func Matches(glob, name string) bool { return globTest(glob)(fold(name)) }

// globTest is [Matches] for many paths, which the caller folds.
func globTest(glob string) func(folded string) bool {
	glob = fold(clean(glob))
	return func(folded string) bool { return doublestar.MatchUnvalidated(glob, folded) }
}

func validGlob(glob string) bool { return doublestar.ValidatePattern(clean(glob)) }
