package jpeg

import (
	"github.com/gibbon-engine/gibbon/internal/imagefile/cosine"
	"github.com/gibbon-engine/gibbon/internal/imagefile/raster"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// A block is coefficients in zigzag order.
type block [64]int16

// A decoder gathers the coefficients of the scans that its walker finds.
type decoder struct {
	w *walker
	// The tables are as the file has them. Huffman's are by class, DC or AC, and number.
	huffman      [2][4][]byte
	quantization [4][]byte
	planes       [4]plane
}

// A plane is one component, padded to whole units.
type plane struct {
	blocks       []block
	across       int
	quantization []byte // in force at its first scan
}

// coefficients decodes all the scans of a file.
func coefficients(data []byte) (*walker, error) {
	w := &walker{data: data}
	w.decoder = &decoder{w: w}
	return w, w.walk(true)
}

// decodeIrregular decodes a file that has passed the walk.
func decodeIrregular(data []byte) (*pixel.Image, error) {
	w, err := coefficients(data)
	if err != nil {
		return nil, err
	}
	m := pixel.New(w.info.Width, w.info.Height, pixel.U8)
	var channels []*chroma
	for i, c := range w.components {
		p := &w.decoder.planes[i]
		channels = append(channels, newChroma(m, p.samples(), 8*p.across, w.maxH/c.h, w.maxV/c.v))
	}
	for y := range m.Height {
		out, done := m.U8[4*m.Width*y:][:4*m.Width], 0
		if w.hasLuma() {
			convertRow(out, channels[0].row(y)[:m.Width], channels[1].row(y), channels[2].row(y))
			done = 3
		}
		for c := done; c < len(channels); c++ {
			var invert uint8 // Adobe stores inks inverted, except through YCbCr.
			if len(channels) == 4 {
				invert = 255
			}
			for x, v := range channels[c].row(y)[:m.Width] {
				out[4*x+c] = v ^ invert
			}
		}
	}
	switch len(channels) {
	case 1:
		raster.Swizzle(m, "rrr1")
	case 3:
		raster.Swizzle(m, "rgb1")
	default:
		raster.FromCMYK(m.U8)
	}
	return m, nil
}

func (p *plane) samples() []uint8 {
	var steps [64]float32
	for k := range steps {
		if steps[k] = float32(p.quantization[k]); len(p.quantization) == 128 {
			steps[k] = float32(int(p.quantization[2*k])<<8 | int(p.quantization[2*k+1]))
		}
	}
	samples := make([]uint8, 64*len(p.blocks))
	for n := range p.blocks {
		var scaled [64]float32
		for k, v := range &p.blocks[n] {
			scaled[k] = float32(v) * steps[k]
		}
		out := samples[n/p.across*64*p.across+n%p.across*8:]
		cosine.Inverse(&scaled)
		for i, v := range &scaled {
			out[i/8*8*p.across+i%8] = uint8(min(max(v+128.5, 0), 255))
		}
	}
	return samples
}

// A member is a component's part in a scan.
type member struct {
	component
	*plane
	dc, ac []byte
	last   int // the previous DC coefficient
}

// scan decodes one scan, and reports whether it is valid.
func (d *decoder) scan(header, coded []byte) bool {
	w, tail := d.w, header[len(header)-3:]
	s := scanner{coded: coded, to: 63, sequential: !w.progressive}
	if w.progressive {
		s.from, s.to, s.refining, s.shift = int(tail[0]), int(tail[1]), tail[2]>>4 != 0, tail[2]&15
	}
	across, down := divUp(w.info.Width, 8*w.maxH), divUp(w.info.Height, 8*w.maxV)
	members := d.members(header[1:len(header)-3], across, down)
	if len(members) == 0 || s.from > s.to || s.to > 63 {
		return false
	}
	if m := &members[0]; len(members) == 1 { // Alone, a component has units of one block, and no padding.
		across, down = divUp(w.info.Width*m.h, 8*w.maxH), divUp(w.info.Height*m.v, 8*w.maxV)
		m.h, m.v = 1, 1
	}
	s.members, s.across = members, across
	for unit := 0; unit < across*down && !s.failed; unit++ {
		restart := unit > 0 && w.interval > 0 && unit%w.interval == 0
		if restart {
			s.restart()
		}
		for i := range members {
			m := &members[i]
			if restart {
				m.last = 0
			}
			for n := range m.h * m.v {
				s.read(&m.blocks[(unit/across*m.v+n/m.h)*m.across+unit%across*m.h+n%m.h], m)
			}
		}
	}
	s.leave(len(s.coded))
	return !s.failed
}

// members returns the components that a scan's header lists, or none if one cannot be decoded.
func (d *decoder) members(list []byte, across, down int) (members []member) {
	for ; len(list) > 0; list = list[2:] {
		for i, c := range d.w.components {
			if c.id != list[0] {
				continue
			}
			p := &d.planes[i]
			if p.blocks == nil {
				*p = plane{make([]block, across*c.h*down*c.v), across * c.h, d.quantization[c.table]}
			}
			if p.quantization == nil || len(members) == len(d.w.components) {
				return nil
			}
			members = append(members, member{component: c, plane: p, dc: d.huffman[0][list[1]>>4&3], ac: d.huffman[1][list[1]&3]})
		}
	}
	return members
}
