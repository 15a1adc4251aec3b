package resource

import (
	"bytes"
	"cmp"

	"github.com/gibbon-engine/gibbon/diag"
)

// ByteOrderMark is what some editors put before UTF-8 text.
const ByteOrderMark = "\ufeff"

// IsLFSPointer reports whether data is what git leaves in place of a file that
// Git LFS has not downloaded.
func IsLFSPointer(data []byte) bool {
	return len(data) < 1024 && bytes.HasPrefix(data, []byte("version https://git-lfs."))
}

// VersionControlFault explains data that cannot be read because of what version
// control left in it, and is nil for any other data.
func VersionControlFault(data []byte) error {
	const start = "<<<<<<< "
	if IsLFSPointer(data) && bytes.Contains(data, []byte(start)) {
		return diag.Errorf("vcs.conflict", "two branches changed it, and git left their Git LFS pointers in its place").
			Fix("take one side with `git checkout --ours FILE` or `--theirs`")
	} else if IsLFSPointer(data) {
		return diag.Errorf("vcs.lfs", "this is a Git LFS pointer, not the file itself").Fix("run `git lfs pull`")
	}
	at := bytes.Index(data, []byte("\n"+start)) + 1
	if (at > 0 || bytes.HasPrefix(data, []byte(start))) && bytes.Contains(data[at:], []byte("\n>>>>>>> ")) {
		return diag.Errorf("vcs.conflict", "the file has git conflict markers").
			At("line %d", 1+bytes.Count(data[:at], []byte("\n"))).Fix("finish the merge")
	}
	return nil
}

// EncodingFault explains JSON text that cannot be read because it is UTF-16, and is
// nil for any other.
func EncodingFault(text []byte) error {
	for _, start := range []string{"\xff\xfe", "\xfe\xff", "{\x00", "\x00{"} {
		if bytes.HasPrefix(text, []byte(start)) {
			return diag.Errorf("json.encoding", "the text is UTF-16").Fix("save it as UTF-8")
		}
	}
	return nil
}

// ParseText is [ParseValue] for a file that people may have edited: it may have
// a byte order mark, comments and trailing commas.
func ParseText(text []byte) (Value, error) {
	v, _, err := parseText(text)
	return v, err
}

// parseText also reports whether the text is more than plain JSON.
func parseText(text []byte) (_ Value, loose bool, _ error) {
	text = bytes.TrimPrefix(text, []byte(ByteOrderMark))
	v, err := ParseValue(text)
	if err == nil {
		return v, false, nil
	}
	if fault := cmp.Or(VersionControlFault(text), EncodingFault(text)); fault != nil {
		return Value{}, false, fault
	}
	v, err = ParseValue(withoutComments(text))
	return v, true, err
}

// withoutComments returns text with spaces for its comments and trailing commas, and
// its lines as they were. hujson does the same, but would add 0.1 MB to the player.
func withoutComments(text []byte) []byte {
	plain := bytes.Clone(text)
	comma, last := 0, byte('[') // where the last comma is, and the last byte that counts
	for i := 0; i < len(plain); i++ {
		rest, comment := plain[i:], 0
		switch c := rest[0]; {
		case c == ' ', c == '\t', c == '\r', c == '\n':
			continue
		case bytes.HasPrefix(rest, []byte("//")):
			line, _, _ := bytes.Cut(rest, []byte("\n"))
			comment = len(line)
		case bytes.HasPrefix(rest, []byte("/*")):
			inside, _, closed := bytes.Cut(rest[2:], []byte("*/"))
			if !closed {
				return plain
			}
			comment = len(inside) + len("/**/")
		case c == '"':
			for i++; i < len(plain) && plain[i] != '"'; i++ {
				if plain[i] == '\\' {
					i++
				}
			}
		case c == ',':
			if comma = i; last == '[' || last == '{' {
				return plain // It follows no value.
			}
		case (c == ']' || c == '}') && last == ',':
			plain[comma] = ' '
		}
		if comment == 0 {
			last = rest[0]
		}
		for j := range comment {
			if rest[j] != '\n' {
				rest[j] = ' '
			}
		}
	}
	return plain
}
