package resource

import (
	"bytes"
	"cmp"

	"github.com/tailscale/hujson"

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
	if IsLFSPointer(data) {
		return diag.Errorf("vcs.lfs", "this is a Git LFS pointer, not the file itself").Fix("run `git lfs pull`")
	}
	const start = "<<<<<<< "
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
	// hujson recurses without a limit, so it is not given what could be too deep for a stack.
	if bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) < 100_000 {
		if plain, herr := hujson.Standardize(append(bytes.Clone(text), '\n')); herr == nil {
			v, err = ParseValue(plain)
			return v, true, err
		}
	}
	return Value{}, false, err
}
