package exr

import (
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/gibbon-engine/gibbon/internal/exact"
	"github.com/gibbon-engine/gibbon/internal/half"
	"github.com/gibbon-engine/gibbon/internal/imagefile/cosine"
)

// dwaHeader starts a DWA chunk. Rules follow, which say how each channel is
// coded, and then the four sections whose stored sizes it gives.
type dwaHeader struct {
	Version                        uint64
	PlainSize, PlainStored         uint64
	ACStored, DCStored, RunsStored uint64
	RunsSize, RunsExpanded         uint64
	ACCount, DCCount, ACDeflated   uint64
}

// The ways to code a channel.
const (
	dwaPlain = iota
	dwaCosine
	dwaRuns
)

// dwaPlan sorts the channels by their coding.
type dwaPlan struct {
	plain, runs []*channel
	cosine      [][]*channel // three channels that are coded as YCbCr, or one
}

func (d *decoder) planDWA(rules []byte) (plan dwaPlan, err error) {
	ways, colours := make([]int, len(d.channels)), map[string][]*channel{}
	for c, n := (cursor{rest: rules}), 0; len(c.rest) > 0; n++ {
		suffix, code, kind := c.text(), c.unsigned(1), c.unsigned(1)
		if c.short || n == maxRules || code>>4 > 3 || code>>2&3 > dwaRuns {
			return plan, errors.New("a channel rule is not valid")
		}
		for i := range d.channels {
			ch := &d.channels[i]
			layer, name := ch.split()
			if ch.kind != kind || name != suffix && (code&1 == 0 || !strings.EqualFold(name, suffix)) {
				continue
			}
			if ways[i] = code >> 2 & 3; code>>4 > 0 && ways[i] == dwaCosine {
				if layer = strings.TrimSuffix(layer, "."); colours[layer] == nil {
					colours[layer] = make([]*channel, 3)
				}
				colours[layer][code>>4-1] = ch
			}
		}
	}
	for _, layer := range slices.Sorted(maps.Keys(colours)) {
		if !slices.Contains(colours[layer], nil) {
			plan.cosine = append(plan.cosine, colours[layer])
		}
	}
	grouped := slices.Concat(plan.cosine...)
	for i, way := range ways {
		switch ch := &d.channels[i]; {
		case slices.Contains(grouped, ch):
		case way == dwaCosine:
			plan.cosine = append(plan.cosine, []*channel{ch})
		case way == dwaRuns:
			plan.runs = append(plan.runs, ch)
		default:
			plan.plain = append(plan.plain, ch)
		}
	}
	return plan, nil
}

func (d *decoder) expandDWA(stored []byte) error {
	var h dwaHeader
	n, err := binary.Decode(stored, binary.LittleEndian, &h)
	if err != nil || h.Version != 2 {
		return errors.New("it is not of version 2")
	}
	c := cursor{rest: stored[n:]}
	plan, err := d.planDWA(c.bytes(c.unsigned(2) - 2))
	if err != nil {
		return err
	}
	plain, ac, dc, runs := c.bytes(int(h.PlainStored)), c.bytes(int(h.ACStored)), c.bytes(int(h.DCStored)), c.bytes(int(h.RunsStored))
	blocks := (d.size.X + 7) / 8 * ((d.size.Y + 7) / 8) * len(slices.Concat(plan.cosine...))
	if c.short || h.DCCount != uint64(blocks) || h.ACCount > uint64(63*blocks) || h.RunsSize > uint64(2*d.rawSize()) {
		return errSize
	}
	// Every section is expanded before the chunk is allocated, and so vouches for its size.
	if len(plan.plain) > 0 {
		if plain, err = d.inflater.Inflate(nil, plain, d.planeBytes(plan.plain)); err != nil {
			return err
		}
	}
	if len(plan.runs) > 0 {
		if runs, err = d.inflater.Inflate(nil, runs, int(h.RunsSize)); err != nil {
			return err
		}
		if runs, err = expandRuns(nil, runs, d.planeBytes(plan.runs)); err != nil {
			return err
		}
	}
	var coefficients dwaCoefficients
	if blocks > 0 {
		if coefficients, err = d.expandCoefficients(&h, ac, dc); err != nil {
			return err
		}
	}
	d.raw = sized(d.raw, d.rawSize())
	c = cursor{rest: plain}
	for _, ch := range plan.plain {
		d.copyPlane(ch, &c)
	}
	for _, ch := range plan.runs { // in planes of bytes
		for i := range ch.size * d.size.Y {
			out := d.line(d.raw, ch, i%d.size.Y)[i/d.size.Y:]
			for x, b := range runs[:d.size.X] {
				out[x*ch.size] = b
			}
			runs = runs[d.size.X:]
		}
	}
	for _, group := range plan.cosine {
		if err := d.readCosines(group, &coefficients); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) planeBytes(channels []*channel) (size int) {
	for _, ch := range channels {
		size += ch.size * d.size.X * d.size.Y
	}
	return size
}

// dwaCoefficients is those not yet used, as halves.
type dwaCoefficients struct {
	dc []byte
	ac []uint16
}

func (d *decoder) expandCoefficients(h *dwaHeader, ac, dc []byte) (c dwaCoefficients, err error) {
	if dc, err = d.inflater.Inflate(nil, dc, 2*int(h.DCCount)); err != nil {
		return c, err
	}
	if h.ACDeflated == 0 {
		d.words, err = d.huffman.decode(d.words, ac, int(h.ACCount))
	} else if ac, err = d.inflater.Inflate(nil, ac, 2*int(h.ACCount)); err == nil {
		d.words = sized(d.words, len(ac)/2)
		_, err = binary.Decode(ac, binary.LittleEndian, d.words)
	}
	return dwaCoefficients{unshuffle(nil, dc), d.words}, err
}

// readCosines decodes a group's blocks of 8×8. The DC values come channel by
// channel, and the AC values block by block.
func (d *decoder) readCosines(group []*channel, c *dwaCoefficients) error {
	across := (d.size.X + 7) / 8
	count := across * ((d.size.Y + 7) / 8)
	for n := range count {
		var blocks [3][64]float32
		for i := range group {
			blocks[i][0] = half.ToFloat32(binary.LittleEndian.Uint16(c.dc[2*(i*count+n):]))
			for k := 1; k < 64; c.ac = c.ac[1:] {
				switch {
				case len(c.ac) == 0:
					return errSize
				case c.ac[0] == 0xff00: // the rest are zero
					k = 64
				case c.ac[0] > 0xff00: // a run of zeros
					k += int(c.ac[0] & 0xff)
				default:
					blocks[i][k] = half.ToFloat32(c.ac[0])
					k++
				}
			}
			cosine.Inverse(&blocks[i])
		}
		for k := 0; len(group) == 3 && k < 64; k++ {
			y, cb, cr := blocks[0][k], blocks[1][k], blocks[2][k]
			blocks[0][k] = y + float32(1.5747*cr)
			blocks[1][k] = y - float32(0.1873*cb) - float32(0.4682*cr)
			blocks[2][k] = y + float32(1.8556*cb)
		}
		for i, ch := range group {
			d.storeBlock(ch, n%across*8, n/across*8, &blocks[i], len(group) == 3 || !ch.perceptual)
		}
	}
	c.dc = c.dc[2*count*len(group):]
	return nil
}

func (d *decoder) storeBlock(ch *channel, left, top int, block *[64]float32, linearize bool) {
	linear := dwaLinear()
	for y := range min(8, d.size.Y-top) {
		out := d.line(d.raw, ch, top+y)[left*ch.size:]
		for x, v := range block[8*y:][:min(8, d.size.X-left)] {
			h := half.FromFloat32(v)
			if linearize {
				h = h&0x8000 | linear[h&0x7fff]
			}
			if ch.kind == typeHalf {
				binary.LittleEndian.PutUint16(out[2*x:], h)
			} else {
				binary.LittleEndian.PutUint32(out[4*x:], math.Float32bits(half.ToFloat32(h)))
			}
		}
	}
}

// dwaLinear undoes the perceptual curve on a positive half: gamma 2.2 up to 1, and a logarithm above.
var dwaLinear = sync.OnceValue(func() *[0x8000]uint16 {
	linear := new([0x8000]uint16)
	for h := uint16(1); h < 0x7c00; h++ {
		if v := float64(half.ToFloat32(h)); v <= 1 {
			linear[h] = half.FromFloat32(float32(exact.Pow(v, 2.2)))
		} else {
			linear[h] = half.FromFloat32(float32(exact.Exp(2.2 * (min(v, 8) - 1))))
		}
	}
	return linear
})
