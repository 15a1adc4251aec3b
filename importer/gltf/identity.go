package gltf

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/zeebo/xxh3"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/resource"
)

// stableID returns the id that an artist's tool left in extras, if any.
func stableID(extras resource.Value) string {
	for _, key := range []string{"gibbon_id", "uuid", "guid", "id"} {
		if v := extras.Get(key); v.Text != "" && (v.Kind == resource.String || v.Kind == resource.Number) {
			return v.Text
		}
	}
	return ""
}

// dropSharedIDs clears ids that several items have, as after an object was
// duplicated with its properties. Name and content then decide.
func (m *model) dropSharedIDs(what string, items []importer.Item) {
	counts := map[string]int{}
	for _, item := range items {
		if item.Stable != "" {
			counts[item.Stable]++
		}
	}
	for i, item := range items {
		if counts[item.Stable] > 1 {
			items[i].Stable = ""
			m.add(diag.Notef("gltf.id", "the id in extras is shared by more than one %s, so it identifies none", what), "%.40q", item.Name)
		}
	}
}

// digest gathers the content of an item. Bulk data goes in as its 128-bit xxh3,
// which is many times faster than SHA-256, and nothing here needs to resist forgery.
type digest []byte

func (d digest) data(data []byte) digest {
	sum := xxh3.Hash128(data).Bytes()
	return append(d, sum[:]...)
}

func (d digest) text(s string) digest { return append(d.number(len(s)), s...) }

func (d digest) number(n int) digest { return binary.AppendUvarint(d, uint64(n)) }

func (d digest) hash(h uint64) digest { return binary.LittleEndian.AppendUint64(d, h) }

func (d digest) sum() resource.Hash { return resource.HashOf(d) }

func (d digest) short() uint64 { return xxh3.Hash(d) }

// hashValue does not depend on the order of an object's members.
func hashValue(v resource.Value) uint64 {
	h := mix(xxh3.HashString(v.Text), uint64(v.Kind))
	for _, m := range v.Members {
		if v.Kind == resource.Object {
			h += mix(xxh3.HashString(m.Name), hashValue(m.Value))
		} else {
			h = mix(h, hashValue(m.Value))
		}
	}
	return h
}

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd6e8feb86659fd93)
	return high ^ low
}

// hashPoint hashes three coordinates. Adding zero turns -0 into 0.
func hashPoint(p []float32) uint64 {
	x, y, z := uint64(math.Float32bits(p[0]+0)), uint64(math.Float32bits(p[1]+0)), uint64(math.Float32bits(p[2]+0))
	return mix(mix(x<<32|y, z<<32|x), z)
}

// sample is two of a set of points, chosen by their hashes (Broder's MinHash).
// Each is likely to stay the same while most of the set does.
type sample [2]uint32

func sampleOf(positions []float32) sample {
	s := sample{math.MaxUint32, math.MaxUint32}
	for ; len(positions) >= 3; positions = positions[3:] {
		h := hashPoint(positions)
		s = s.join(sample{uint32(h), uint32(h >> 32)})
	}
	return s
}

func (s sample) join(t sample) sample { return sample{min(s[0], t[0]), min(s[1], t[1])} }

// traits are the facts by which something that was both renamed and edited is
// recognised: more than half of them must have stayed. Each kind of item weighs
// its facts so that one edit leaves a majority, and so that what unrelated
// things have in common does not make one.
type traits []string

// fact adds a fact that counts weight times.
func (t traits) fact(kind string, weight int, value uint64) traits {
	var room [32]byte
	text := strconv.AppendUint(append(append(room[:0], kind...), "0 "...), value, 36)
	for range weight {
		t = append(t, string(text))
		text[len(kind)]++
	}
	return t
}

// name adds a fact that is a name, unless there is none.
func (t traits) name(kind, name string) traits {
	if name == "" {
		return t
	}
	return t.fact(kind, 1, xxh3.HashString(name))
}

// some adds the n least of a set, which mostly stay so as the set changes a little.
func (t traits) some(kind string, n int, set []uint64) traits {
	slices.Sort(set)
	set = slices.Compact(set)
	for _, value := range set[:min(n, len(set))] {
		t = t.fact(kind, 1, value)
	}
	return t
}

// place adds where an item's user stands, unless so many meshes stand there
// that it tells nothing.
func (m *model) place(t traits, weight int, u user) traits {
	if u.count == 0 || m.users.crowds[u.place] > 2 {
		return t
	}
	return t.fact("place", weight, u.place)
}
