package meshopt

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// load returns an element of four signed components, of 8 or 16 bits.
func load(element []byte) (c [4]int32) {
	for i := range c {
		if len(element) == 4 {
			c[i] = int32(int8(element[i]))
		} else {
			c[i] = int32(int16(binary.LittleEndian.Uint16(element[2*i:])))
		}
	}
	return c
}

func store(element []byte, c [4]int32) {
	for i, x := range c {
		if len(element) == 4 {
			element[i] = byte(x)
		} else {
			binary.LittleEndian.PutUint16(element[2*i:], uint16(x))
		}
	}
}

// round returns x×scale to the nearest integer, halves away from zero. The
// product must be finite and fit.
func round(x, scale float32) int32 {
	half := math.Float32frombits(math.Float32bits(0.5) | math.Float32bits(x)&(1<<31))
	return int32(float32(x*scale) + half)
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func abs(x int32) int32 { return max(x, -x) }

func octahedral(data []byte, stride int) {
	one := float32(int32(1)<<(2*stride-1) - 1)
	for ; len(data) > 0; data = data[stride:] {
		// The vector is normalized in the end, so it can stay in the stored scale.
		c := load(data[:stride])
		height := c[2] - abs(c[0]) - abs(c[1])
		fold := min(height, 0)
		x, y, z := float32(c[0]+fold*(c[0]>>31|1)), float32(c[1]+fold*(c[1]>>31|1)), float32(height)
		scale := one / max(sqrt(float32(x*x)+float32(y*y)+float32(z*z)), 1)
		store(data[:stride], [4]int32{round(x, scale), round(y, scale), round(z, scale), c[3]})
	}
}

func quaternion(data []byte, stride int) {
	for ; len(data) > 0; data = data[stride:] {
		c := load(data[:stride])
		scale := (1 / math.Sqrt2) / float32(c[3]|3)
		x, y, z := float32(c[0])*scale, float32(c[1])*scale, float32(c[2])*scale
		w := sqrt(max(0, 1-float32(x*x)-float32(y*y)-float32(z*z)))
		var q [4]int32
		for i, part := range [4]float32{w, x, y, z} {
			q[(int(c[3])+i)&3] = round(part, math.MaxInt16)
		}
		store(data[:stride], q)
	}
}

func exponential(data []byte, _ int) {
	for ; len(data) >= 4; data = data[4:] {
		v := int32(binary.LittleEndian.Uint32(data))
		power := math.Float32frombits(uint32(max(v>>24, -126)+127) << 23)
		binary.LittleEndian.PutUint32(data, math.Float32bits(power*float32(v<<8>>8)))
	}
}

func color(data []byte, stride int) {
	full := int32(1)<<(2*stride) - 1
	for ; len(data) > 0; data = data[stride:] {
		c := load(data[:stride])
		y, co, cg := c[0]&full, c[1], c[2]
		// The highest bit of alpha marks the precision, and alpha has one bit less.
		one := int32(1)<<bits.Len32(uint32(c[3]&full|1)) - 1
		alpha := c[3] & (one >> 1)
		c = [4]int32{y + co - cg, y + cg, y - co - cg, alpha<<1 | alpha&1}
		scale := float32(full) / float32(one)
		for i, x := range c {
			c[i] = round(float32(min(max(x, 0), one)), scale)
		}
		store(data[:stride], c)
	}
}
