package resource

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
)

// GUID identifies a resource for life. Its text is 32 hexadecimal digits.
// The zero GUID refers to nothing.
type GUID [16]byte

// NewGUID returns a random guid.
func NewGUID() GUID {
	var g GUID
	_, _ = rand.Read(g[:]) // Never fails, by its contract.
	return g
}

// Derive returns the guid that g and parts always give.
func (g GUID) Derive(parts ...string) GUID {
	buf := append(make([]byte, 0, 256), g[:]...)
	for _, p := range parts {
		buf = append(binary.AppendUvarint(buf, uint64(len(p))), p...)
	}
	sum := sha256.Sum256(buf)
	return GUID(sum[:16])
}

// ParseGUID reads the text of a guid.
func ParseGUID(s string) (GUID, error) {
	var g GUID
	return g, g.UnmarshalText([]byte(s))
}

// IsZero reports whether g refers to nothing.
func (g GUID) IsZero() bool { return g == GUID{} }

// Compare orders guids by their bytes.
func (g GUID) Compare(h GUID) int { return bytes.Compare(g[:], h[:]) }

func (g GUID) String() string { return hex.EncodeToString(g[:]) }

// MarshalText implements encoding.TextMarshaler.
func (g GUID) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, g[:]), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (g *GUID) UnmarshalText(text []byte) error { return unhex(g[:], text, "guid") }

// Hash is the SHA-256 of some content.
type Hash [32]byte

// HashOf returns the hash of data.
func HashOf(data []byte) Hash { return sha256.Sum256(data) }

// IsZero reports whether h is the hash of nothing known.
func (h Hash) IsZero() bool { return h == Hash{} }

func (h Hash) String() string { return hex.EncodeToString(h[:]) }

// Short returns the first 64 bits of h as text, enough to tell apart the few
// things that one source holds or has been.
func (h Hash) Short() string { return hex.EncodeToString(h[:8]) }

// MarshalText implements encoding.TextMarshaler.
func (h Hash) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, h[:]), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (h *Hash) UnmarshalText(text []byte) error { return unhex(h[:], text, "hash") }

func unhex(dst, text []byte, what string) error {
	if len(text) == 2*len(dst) {
		if _, err := hex.Decode(dst, text); err == nil {
			return nil
		}
	}
	return fmt.Errorf("%.80q is not a %s of %d hexadecimal digits", text, what, 2*len(dst))
}

// Ref refers to a resource. In a cooked asset it also names the variant, and
// so is the id of a cooked asset. It is stored as {"$ref": "GUID"}.
type Ref struct {
	GUID    GUID    `gibbon:"$ref"`
	Variant Variant `gibbon:"variant"`
}

// IsZero reports whether r refers to nothing.
func (r Ref) IsZero() bool { return r.GUID.IsZero() }

// Compare orders references by guid, then variant.
func (r Ref) Compare(s Ref) int {
	return cmp.Or(r.GUID.Compare(s.GUID), cmp.Compare(r.Variant, s.Variant))
}

func (r Ref) String() string {
	if r.Variant == 0 {
		return r.GUID.String()
	}
	return r.GUID.String() + "@" + r.Variant.String()
}
