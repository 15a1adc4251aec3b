package exr

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/internal/imagefile/raster"
)

// The flags beside the version.
const (
	flagTiled     = 0x200
	flagDeep      = 0x800
	flagMultipart = 0x1000
)

// The types of a channel.
const (
	typeUint = iota
	typeHalf
	typeFloat
)

const (
	maxChannels = 1024
	maxName     = 255
	maxRules    = 64 // in a DWA chunk; the library writes at most 15
)

type channel struct {
	name       string
	kind       int
	size       int  // bytes of a sample
	before     int  // bytes of the samples of earlier channels
	perceptual bool // the values are perceptually linear already
}

// file is the first part of a file.
type file struct {
	info          raster.Info
	channels      []channel
	pixelSize     int
	rgba          [4]int // the channel that gives each, or -1
	codec         codec
	data, display image.Rectangle
	tiled         bool
	multipart     bool
	chunk         image.Point // the size of a full chunk
	across, down  int
	offsets       []byte
}

// A cursor reads little-endian fields. Past the end it gives zeros and is marked short.
type cursor struct {
	rest  []byte
	short bool
}

func (c *cursor) bytes(n int) []byte {
	if n < 0 || n > len(c.rest) {
		c.rest, c.short = nil, true
		return nil
	}
	b := c.rest[:n]
	c.rest = c.rest[n:]
	return b
}

func (c *cursor) unsigned(size int) int {
	var b [8]byte
	copy(b[:], c.bytes(size))
	return int(binary.LittleEndian.Uint64(b[:]))
}

func (c *cursor) int32() int { return int(int32(c.unsigned(4))) }

func (c *cursor) text() string {
	s := string(c.bytes(bytes.IndexByte(c.rest, 0)))
	c.bytes(1)
	return s
}

func (c *cursor) box() image.Rectangle {
	return image.Rectangle{Min: image.Pt(c.int32(), c.int32()), Max: image.Pt(c.int32()+1, c.int32()+1)}
}

// attributes calls use for each attribute of one header, and returns their number.
func (c *cursor) attributes(use func(name string, value *cursor) error) (count int, err error) {
	for name := c.text(); name != ""; name = c.text() {
		c.text()
		value := cursor{rest: c.bytes(c.int32())}
		if c.short {
			break
		}
		if err := use(name, &value); err != nil {
			return 0, err
		}
		if count++; value.short {
			return 0, raster.Damaged("the attribute %.40q is incomplete", name)
		}
	}
	if c.short {
		return 0, raster.Short("its header")
	}
	return count, nil
}

func parse(data []byte) (*file, error) {
	c := cursor{rest: data}
	version := c.unsigned(8) >> 32
	f := &file{tiled: version&flagTiled != 0, multipart: version&flagMultipart != 0, info: raster.Flat(0, 0, 32)}
	if version&flagDeep != 0 {
		return nil, raster.Unsupported("deep EXR")
	}
	count, err := c.attributes(f.readAttribute)
	for f.multipart && count > 0 {
		if count, err = c.attributes(func(string, *cursor) error { return nil }); count > 0 {
			f.info.Note = "only the first of the file's parts is used"
		}
	}
	if err != nil {
		return nil, err
	}
	if len(f.channels) == 0 || f.codec.lines == 0 {
		return nil, raster.Damaged("the header lacks the channels or the compression")
	}
	f.info.Width, f.info.Height = f.display.Dx(), f.display.Dy()
	stored := raster.Flat(f.data.Dx(), f.data.Dy(), 32)
	if err := cmp.Or(f.info.Check(), stored.Check(), f.choose()); err != nil {
		return nil, err
	}
	if !f.tiled {
		f.chunk = image.Pt(stored.Width, f.codec.lines)
	} else if f.chunk.X < 1 || f.chunk.Y < 1 {
		return nil, raster.Damaged("a tile cannot be %d×%d", f.chunk.X, f.chunk.Y)
	}
	f.across, f.down = (stored.Width-1)/f.chunk.X+1, (stored.Height-1)/f.chunk.Y+1
	if f.offsets = c.bytes(8 * f.across * f.down); c.short {
		return nil, raster.Short("its table of chunks")
	}
	if err := stored.Holds(len(c.rest), int64(stored.Width*stored.Height*f.pixelSize/f.codec.inflation)); err != nil {
		return nil, err
	}
	for i := range f.across * f.down {
		if _, _, err := f.locate(data, i); err != nil {
			return nil, err
		}
	}
	// The empty border takes no room in the file. A crop of an 8K frame is allowed for.
	if f.info.Bytes() > max(16*stored.Bytes(), 576<<20) {
		return nil, raster.PastLimit("the display window of %d×%d is more than 16 times the %d×%d pixels that the file holds",
			f.info.Width, f.info.Height, stored.Width, stored.Height)
	}
	return f, nil
}

func (f *file) readAttribute(name string, value *cursor) (err error) {
	switch name {
	case "channels":
		return f.readChannels(value)
	case "compression":
		f.codec, err = codecOf(value.unsigned(1))
	case "dataWindow":
		f.data = value.box()
	case "displayWindow":
		f.display = value.box()
	case "tiles":
		f.chunk = image.Pt(value.int32(), value.int32())
		if value.unsigned(1)&15 != 0 {
			f.info.Note = "the file's smaller levels are left out, and the mips are made anew"
		}
	case "type":
		if f.tiled = string(value.rest) == "tiledimage"; bytes.HasPrefix(value.rest, []byte("deep")) {
			return raster.Unsupported("deep EXR")
		}
	}
	return err
}

func (f *file) readChannels(c *cursor) error {
	for name := c.text(); name != ""; name = c.text() {
		ch := channel{name: name, kind: c.int32(), perceptual: c.int32()&1 != 0, size: 4, before: f.pixelSize}
		switch everyX, everyY := c.int32(), c.int32(); {
		case c.short || len(name) > maxName || ch.kind < typeUint || ch.kind > typeFloat:
			return raster.Damaged("the channel %.40q is not valid", name)
		case everyX != 1 || everyY != 1:
			return raster.Unsupported("EXR with subsampled channels, such as %.40q,", name)
		case len(f.channels) == maxChannels:
			return raster.Unsupported("EXR with more than %d channels", maxChannels)
		case ch.kind == typeHalf:
			ch.size = 2
		}
		f.channels, f.pixelSize = append(f.channels, ch), f.pixelSize+ch.size
	}
	return nil
}

// split returns a channel's layer, with its dot, and its own name.
func (ch channel) split() (layer, name string) {
	i := strings.LastIndexByte(ch.name, '.') + 1
	return ch.name[:i], ch.name[i:]
}

// choose picks the channels: the colour of the unnamed layer, or else of
// Blender's combined pass or the first layer that has any, or else a grey.
func (f *file) choose() error {
	isRed := func(ch channel) bool { _, name := ch.split(); return strings.EqualFold(name, "R") }
	layer, _ := f.channels[max(
		slices.IndexFunc(f.channels, isRed),
		slices.IndexFunc(f.channels, func(ch channel) bool { return strings.HasSuffix(ch.name, "Combined.R") }), 0)].split()
	if slices.ContainsFunc(f.channels, func(ch channel) bool { return ch.name == "R" || ch.name == "Y" }) {
		layer = ""
	}
	find := func(name string) int {
		return slices.IndexFunc(f.channels, func(ch channel) bool { return strings.EqualFold(ch.name, layer+name) })
	}
	f.rgba = [4]int{find("R"), find("G"), find("B"), find("A")}
	switch y := find("Y"); {
	case len(f.channels) == 1:
		f.rgba = [4]int{0, 0, 0, -1}
	case max(f.rgba[0], f.rgba[1], f.rgba[2]) >= 0:
	case find("RY") >= 0:
		return raster.Unsupported("EXR with luminance and chroma")
	case y >= 0 && find("X") >= 0:
		f.rgba = [4]int{find("X"), y, find("Z"), -1}
	case y >= 0:
		f.rgba = [4]int{y, y, y, f.rgba[3]}
	default:
		return raster.Unsupported("EXR whose channels, such as %.40q, are neither colour nor grey,", f.channels[0].name)
	}
	for i, ch := range f.channels {
		if !slices.Contains(f.rgba[:], i) {
			f.info.Note = fmt.Sprintf("channels besides colour and alpha, such as %.40q, are left out", ch.name)
			break
		}
	}
	return nil
}
