package mesh

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"runtime"
	"slices"
)

// golden is 2**64 over the golden ratio, the multiplier of Fibonacci hashing.
const golden = 0x9e3779b97f4a7c15

// Weld returns, for each vertex, the first one that is equal to it in every
// attribute. Zeros of either sign are equal, and so are NaNs of the same bits.
func Weld(ctx context.Context, vertices int, attributes ...Attribute) ([]uint32, error) {
	first := make([]uint32, vertices)
	// A slot holds a vertex plus one, and in the bits that it leaves free some of
	// the hash, so that unequal vertices are seldom compared.
	table := make([]uint32, 1<<bits.Len(uint(vertices+vertices/4)))
	mask := uint32(len(table) - 1)
	seed := rand.Uint64() // The result does not depend on it, and no file can be made to collide.
	var block [512]uint64
	for base := 0; base < vertices; base += len(block) {
		if cancelled(ctx, base) {
			return nil, ctx.Err()
		}
		hashes := block[:min(len(block), vertices-base)]
		for i := range hashes {
			hashes[i] = seed
		}
		for _, a := range attributes {
			hashInto(hashes, a.Values[base*a.Width:], a.Width, seed|1)
		}
		// Reading the block's slots first lets their cache misses overlap.
		var fetched uint32
		for i := range hashes {
			hashes[i] *= golden
			fetched |= table[uint32(hashes[i]>>32)&mask]
		}
		runtime.KeepAlive(fetched)
		for i, hash := range hashes {
			v := uint32(base + i)
			tag := uint32(hash) &^ mask
			for slot := uint32(hash>>32) & mask; ; slot = (slot + 1) & mask {
				entry := table[slot]
				if entry == 0 {
					table[slot], first[v] = tag|(v+1), v
					break
				}
				if other := entry ^ tag; other <= mask && equal(attributes, int(v), int(other-1)) {
					first[v] = other - 1
					break
				}
			}
		}
	}
	return first, nil
}

// hashInto mixes one attribute of some vertices into their hashes.
func hashInto(hashes []uint64, values []float32, width int, seed uint64) {
	word := func(x float32) uint64 { return uint64(math.Float32bits(x + 0)) } // -0 + 0 is 0.
	mix := func(a, b uint64) uint64 {
		hi, lo := bits.Mul64(a, b)
		return hi ^ lo
	}
	c := 0
	for ; width-c >= 3; c += 3 {
		for i, at := 0, c; i < len(hashes); i, at = i+1, at+width {
			v := values[at : at+3 : at+3]
			hashes[i] = mix(hashes[i]^(word(v[0])<<32|word(v[1])), seed^word(v[2])<<8)
		}
	}
	if c < width {
		for i, at := 0, 0; i < len(hashes); i, at = i+1, at+width {
			hashes[i] = mix(hashes[i]^(word(values[at+c])<<32|word(values[at+width-1])), seed)
		}
	}
}

func equal(attributes []Attribute, v, w int) bool {
	for i := range attributes {
		values, width := attributes[i].Values, attributes[i].Width
		for j, k, end := v*width, w*width, (v+1)*width; j < end; j, k = j+1, k+1 {
			if x, y := math.Float32bits(values[j]), math.Float32bits(values[k]); x != y && (x|y)<<1 != 0 {
				return false
			}
		}
	}
	return true
}

// Remap returns the indices with each replaced by its entry in to.
func Remap(ctx context.Context, indices, to []uint32) ([]uint32, error) {
	mapped := make([]uint32, len(indices))
	for c, v := range indices {
		if cancelled(ctx, c) {
			return nil, ctx.Err()
		}
		mapped[c] = to[v]
	}
	return mapped, nil
}

// Split takes a group for each corner and a key for each group, and makes each
// vertex's corners agree in their keys. It changes the indices of those that do
// not to name new vertices, numbered after the old. It returns the vertex that
// each new one copies, and a group for every vertex: 0 for one that is not used.
func Split(ctx context.Context, indices []uint32, vertices int, groups, keys []uint32) (copied, owners []uint32, err error) {
	owners = make([]uint32, vertices)
	for c := len(indices) - 1; c >= 0; c-- {
		if cancelled(ctx, c) {
			return nil, nil, ctx.Err()
		}
		owners[indices[c]] = groups[c]
	}
	var others []uint32 // The corners that disagree with their vertex's first.
	for c, v := range indices {
		if cancelled(ctx, c) {
			return nil, nil, ctx.Err()
		}
		if keys[owners[v]] != keys[groups[c]] {
			others = append(others, uint32(c))
		}
	}
	copied, owners = make([]uint32, 0, len(others)), slices.Grow(owners, len(others))
	size := bits.Len(uint(len(others) + len(others)/2))
	table := make([]uint32, 1<<size) // New vertices, of which none is 0.
	seed := rand.Uint64() | 1
	for i, c := range others {
		if cancelled(ctx, i) {
			return nil, nil, ctx.Err()
		}
		v, key := indices[c], keys[groups[c]]
		hash := (uint64(v)<<32 | uint64(key)) * seed
		slot := (hash ^ hash>>32) * golden >> (64 - size)
		for table[slot] != 0 && (copied[int(table[slot])-vertices] != v || keys[owners[table[slot]]] != key) {
			slot = (slot + 1) & uint64(len(table)-1)
		}
		if table[slot] == 0 {
			table[slot] = uint32(len(owners))
			copied, owners = append(copied, v), append(owners, groups[c])
		}
		indices[c] = table[slot]
	}
	return copied, owners, nil
}
