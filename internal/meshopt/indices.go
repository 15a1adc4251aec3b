package meshopt

import "encoding/binary"

// cursor reads bytes. Past the end it gives zeros, and finish reports it.
type cursor struct {
	data []byte
	at   int
}

func (c *cursor) byte() byte {
	if c.at++; c.at > len(c.data) {
		return 0
	}
	return c.data[c.at-1]
}

// varint reads an unsigned LEB128 number of at most five bytes.
func (c *cursor) varint() uint32 {
	var v uint32
	for shift := 0; shift < 35; shift += 7 {
		b := c.byte()
		if v |= uint32(b&0x7f) << shift; b < 0x80 {
			break
		}
	}
	return v
}

func (c *cursor) finish(out []byte) ([]byte, error) {
	switch {
	case c.at > len(c.data):
		return nil, errShort
	case c.at < len(c.data):
		return nil, errLong
	}
	return out, nil
}

func unzigzag(v uint32) uint32 { return v>>1 ^ -(v & 1) }

func putIndex(out []byte, i, stride int, index uint32) {
	if stride == 2 {
		binary.LittleEndian.PutUint16(out[2*i:], uint16(index))
	} else {
		binary.LittleEndian.PutUint32(out[4*i:], index)
	}
}

func indices(src []byte, count, stride int) ([]byte, error) {
	const padding = 4
	if src[0] != 0xd1 {
		return nil, errHeader(src[0])
	}
	if count > len(src)-1-padding {
		return nil, errShort
	}
	out, data := make([]byte, count*stride), cursor{data: src[1 : len(src)-padding]}
	var last [2]uint32
	for i := range count {
		v := data.varint()
		last[v&1] += unzigzag(v >> 1)
		putIndex(out, i, stride, last[v&1])
	}
	return data.finish(out)
}

// fifo remembers the last sixteen things pushed.
type fifo[T any] struct {
	items [16]T
	top   uint8
}

func (f *fifo[T]) push(x T) {
	f.top++
	f.items[f.top&15] = x
}

func (f *fifo[T]) recent(age uint8) T { return f.items[(f.top-age)&15] }

func triangles(src []byte, count, stride int) ([]byte, error) {
	const tableSize = 16
	if src[0] != 0xe1 {
		return nil, errHeader(src[0])
	}
	if count/3 > len(src)-1-tableSize {
		return nil, errShort
	}
	codes, table := src[1:1+count/3], src[len(src)-tableSize:]
	out, data := make([]byte, count*stride), cursor{data: src[1+len(codes) : len(src)-tableSize]}
	var edges fifo[[2]uint32]
	var vertices fifo[uint32]
	var next, last uint32
	fresh := func() uint32 {
		next++
		return next - 1
	}
	explicit := func() uint32 {
		last += unzigzag(data.varint())
		return last
	}
	// corner finds the second or third vertex of a triangle that shares no edge.
	corner := func(how uint8) (vertex uint32, unseen bool) {
		switch how {
		case 0:
			return fresh(), true
		case 15:
			return explicit(), true
		}
		return vertices.recent(how - 1), false
	}
	for t, code := range codes {
		var a, b, c uint32
		if age, how := code>>4, code&15; age < 15 {
			edge := edges.recent(age)
			a, b = edge[0], edge[1]
			switch how {
			case 0:
				c = fresh()
			case 13:
				last--
				c = last
			case 14:
				last++
				c = last
			case 15:
				c = explicit()
			default:
				c = vertices.recent(how)
			}
			if how == 0 || how >= 13 {
				vertices.push(c)
			}
		} else {
			corners := table[how]
			if how >= 14 {
				if corners = data.byte(); corners == 0 {
					next = 0
				}
			}
			if how == 15 {
				a = explicit()
			} else {
				a = fresh()
			}
			var newB, newC bool
			b, newB = corner(corners >> 4)
			c, newC = corner(corners & 15)
			if vertices.push(a); newB {
				vertices.push(b)
			}
			if newC {
				vertices.push(c)
			}
			edges.push([2]uint32{b, a})
		}
		edges.push([2]uint32{c, b})
		edges.push([2]uint32{a, c})
		putIndex(out, 3*t, stride, a)
		putIndex(out, 3*t+1, stride, b)
		putIndex(out, 3*t+2, stride, c)
	}
	return data.finish(out)
}
