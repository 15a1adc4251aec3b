package project

import (
	"cmp"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/gibbon-engine/gibbon/resource"
)

// maxName leaves room, within the 255 bytes of a file name, for a suffix, a type and a variant.
const maxName = 120

var deviceNames = strings.Fields("con prn aux nul com0 com1 com2 com3 com4 com5 com6 com7 com8 com9 lpt0 lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9")

// safeName returns a name that is valid, visible and spelled alike on every system.
func safeName(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == utf8.RuneError || strings.ContainsRune(`<>:"/\|?*`, r) {
			return '_'
		}
		return r
	}, norm.NFC.String(name))
	if len(name) > maxName {
		name = strings.ToValidUTF8(name[:maxName], "")
	}
	name = strings.Trim(name, ". ")
	if first, _, _ := strings.Cut(name, "."); name == "" || slices.Contains(deviceNames, strings.ToLower(strings.TrimSpace(first))) {
		return "_" + name
	}
	return name
}

// FileName returns the project's name as one that a file may have on any system.
func (s *Settings) FileName() string { return safeName(cmp.Or(s.Name, BasePackage)) }

// safePath is safeName for each part of a slash-separated path.
func safePath(name string) string {
	parts := strings.Split(name, "/")
	for i := range parts {
		parts[i] = safeName(parts[i])
	}
	return strings.Join(parts, "/")
}

// fold gives the same for names that some system takes to be the same.
func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// stem returns a path without its extension.
func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// suffixed tells a name from one that it clashes with, by a key that does not
// depend on the order in which they were met.
func suffixed(name, key string) string { return name + "-" + resource.HashOf([]byte(key)).Short()[:6] }

// namespace hands out paths in the project that clash with nothing, on any system.
type namespace struct {
	project *Project
	// dirs holds, for each folder looked at, its names' spellings by their folded forms.
	dirs map[string]map[string]string
}

func (p *Project) namespace() *namespace { return &namespace{p, map[string]map[string]string{}} }

func (n *namespace) list(dir string) map[string]string {
	names, ok := n.dirs[dir]
	if !ok {
		names = map[string]string{}
		entries, _ := os.ReadDir(n.project.Abs(dir)) // A folder that is not there holds nothing.
		for _, e := range entries {
			names[fold(e.Name())] = e.Name()
		}
		n.dirs[dir] = names
	}
	return names
}

// spell returns a path with each part that exists, or was claimed, spelled as
// it is there, and whether all of it does.
func (n *namespace) spell(name string) (string, bool) {
	if name == "." || name == ".." {
		return name, true
	}
	dir, _ := n.spell(path.Dir(name))
	if known, ok := n.list(dir)[fold(path.Base(name))]; ok {
		return path.Join(dir, known), true
	}
	return path.Join(dir, path.Base(name)), false
}

// claim takes a path. If it is taken already, it returns what has it and false.
func (n *namespace) claim(name string) (string, bool) {
	name, taken := n.spell(name)
	for part := name; !taken && part != "."; part = path.Dir(part) {
		n.list(path.Dir(part))[fold(path.Base(part))] = path.Base(part)
	}
	return name, !taken
}

// typedWord quotes a path, where it needs that, for a command that someone may paste.
// Windows' own shell knows only double quotes, within which the others read $ and `.
func typedWord(name string) string {
	word := shellWord(name)
	if runtime.GOOS == "windows" && word != name && !strings.ContainsAny(name, "$`%") {
		return `"` + name + `"`
	}
	return word
}

// shellWord quotes a path, where it needs that, for sh.
func shellWord(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool {
		return r <= unicode.MaxASCII && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/._-+", r)
	}) {
		return name
	}
	return "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
}
