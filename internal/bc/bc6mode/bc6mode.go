// Package bc6mode describes the fourteen modes of BC6H, from the Khronos Data Format
// Specification, for the decoder and for the generator of the encoder. The table is read-only.
package bc6mode

import (
	"strconv"
	"strings"
	"sync"
)

// Mode is one way to fill the head of a block: its number, its endpoints, and for two subsets
// five bits of partition. The indices follow.
type Mode struct {
	// Number is the value of the block's first NumberBits bits.
	Number, NumberBits uint
	// Subsets is 1, with 4-bit indices, or 2, with 3-bit indices.
	Subsets int
	// Precision is the bits of an endpoint.
	Precision uint
	// Delta is, for each channel, the bits stored of every endpoint but the first. Where they
	// are fewer than Precision, they hold a signed difference from the first.
	Delta [3]uint
	// Runs lists the endpoints' bits in the order in which they follow the number.
	Runs []Run
}

// Run is Count bits of one channel of one endpoint, from bit Low up.
type Run struct{ Endpoint, Channel, Low, Count uint }

// Modes returns the modes by the first five bits of a block. Reserved values give nil.
func Modes() *[32]*Mode { return modes() }

var modes = sync.OnceValue(func() *[32]*Mode {
	// A run is a channel, an endpoint, and a bit or a range of bits.
	const base = "r0:0-9 g0:0-9 b0:0-9 "
	var table [32]*Mode
	for number, layout := range map[uint]string{
		0:  "g2:4 b2:4 b3:4 " + base + "r1:0-4 g3:4 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-4 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3",
		1:  "g2:5 g3:4-5 r0:0-6 b3:0-1 b2:4 g0:0-6 b2:5 b3:2 g2:4 b0:0-6 b3:3 b3:5 b3:4 r1:0-5 g2:0-3 g1:0-5 g3:0-3 b1:0-5 b2:0-3 r2:0-5 r3:0-5",
		2:  base + "r1:0-4 r0:10 g2:0-3 g1:0-3 g0:10 b3:0 g3:0-3 b1:0-3 b0:10 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3",
		6:  base + "r1:0-3 r0:10 g3:4 g2:0-3 g1:0-4 g0:10 g3:0-3 b1:0-3 b0:10 b3:1 b2:0-3 r2:0-3 b3:0 b3:2 r3:0-3 g2:4 b3:3",
		10: base + "r1:0-3 r0:10 b2:4 g2:0-3 g1:0-3 g0:10 b3:0 g3:0-3 b1:0-4 b0:10 b2:0-3 r2:0-3 b3:1-2 r3:0-3 b3:4 b3:3",
		14: "r0:0-8 b2:4 g0:0-8 g2:4 b0:0-8 b3:4 r1:0-4 g3:4 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-4 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3",
		18: "r0:0-7 g3:4 b2:4 g0:0-7 b3:2 g2:4 b0:0-7 b3:3-4 r1:0-5 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-4 b3:1 b2:0-3 r2:0-5 r3:0-5",
		22: "r0:0-7 b3:0 b2:4 g0:0-7 g2:5 g2:4 b0:0-7 g3:5 b3:4 r1:0-4 g3:4 g2:0-3 g1:0-5 g3:0-3 b1:0-4 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3",
		26: "r0:0-7 b3:1 b2:4 g0:0-7 b2:5 g2:4 b0:0-7 b3:5 b3:4 r1:0-4 g3:4 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-5 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3",
		30: "r0:0-5 g3:4 b3:0-1 b2:4 g0:0-5 g2:5 b2:5 b3:2 g2:4 b0:0-5 g3:5 b3:3 b3:5 b3:4 r1:0-5 g2:0-3 g1:0-5 g3:0-3 b1:0-5 b2:0-3 r2:0-5 r3:0-5",
		3:  base + "r1:0-9 g1:0-9 b1:0-9",
		7:  base + "r1:0-8 r0:10 g1:0-8 g0:10 b1:0-8 b0:10",
		11: base + "r1:0-7 r0:11 r0:10 g1:0-7 g0:11 g0:10 b1:0-7 b0:11 b0:10",
		15: base + "r1:0-3 r0:15 r0:14 r0:13 r0:12 r0:11 r0:10 g1:0-3 g0:15 g0:14 g0:13 g0:12 g0:11 g0:10 b1:0-3 b0:15 b0:14 b0:13 b0:12 b0:11 b0:10",
	} {
		m := parse(number, layout)
		for n := number; n < 32; n += 1 << m.NumberBits {
			table[n] = m
		}
	}
	return &table
})

func parse(number uint, layout string) *Mode {
	m := &Mode{Number: number, NumberBits: 5}
	if number < 2 {
		m.NumberBits = 2
	}
	for field := range strings.FieldsSeq(layout) {
		first, last, ranged := strings.Cut(field[3:], "-")
		if !ranged {
			last = first
		}
		low, _ := strconv.Atoi(first) // The table holds only digits here.
		high, _ := strconv.Atoi(last)
		r := Run{uint(field[1] - '0'), uint(strings.IndexByte("rgb", field[0])), uint(low), uint(high - low + 1)}
		m.Runs = append(m.Runs, r)
		m.Subsets = max(m.Subsets, int(r.Endpoint/2+1))
		if r.Endpoint == 1 {
			m.Delta[r.Channel] += r.Count
		} else if r.Endpoint == 0 && r.Channel == 0 {
			m.Precision += r.Count
		}
	}
	return m
}
