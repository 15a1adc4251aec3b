// Package radiance reads Radiance HDR files of RGBE pixels. As in other content
// tools, the header's exposure is not applied. All functions may be called
// concurrently.
package radiance

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"github.com/gibbon-engine/gibbon/internal/imagefile/raster"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// Sniff reports whether data starts as a Radiance file does.
func Sniff(data []byte) bool {
	return bytes.HasPrefix(data, []byte("#?RADIANCE")) || bytes.HasPrefix(data, []byte("#?RGBE"))
}

// Probe reads the header.
func Probe(data []byte) (raster.Info, error) {
	info, _, err := parse(data)
	return info, err
}

func parse(data []byte) (info raster.Info, coded []byte, err error) {
	var line []byte
	for blank, last := false, false; !last; {
		var whole bool
		if line, data, whole = bytes.Cut(data, []byte("\n")); !whole {
			return info, nil, raster.Short("its header")
		}
		line = bytes.TrimSpace(line)
		if format, ok := bytes.CutPrefix(line, []byte("FORMAT=")); ok && !bytes.HasSuffix(format, []byte("rgbe")) {
			return info, nil, raster.Unsupported("the Radiance format %.40q", format)
		}
		last, blank = blank && len(line) > 0, len(line) == 0
	}
	var rows, columns string
	info = raster.Flat(0, 0, 32)
	_, err = fmt.Sscanf(string(line[:min(len(line), 80)]), "%s %d %s %d", &rows, &info.Height, &columns, &info.Width)
	axes := strings.TrimLeft(rows, "+-") + strings.TrimLeft(columns, "+-")
	if err != nil || len(rows) != 2 || len(columns) != 2 || axes != "YX" && axes != "XY" {
		return info, nil, raster.Damaged("%.40q is not a size such as \"-Y 512 +X 1024\"", line)
	}
	info.Orientation = raster.Orientation(axes == "XY", rows == "-X" || columns == "-X", rows == "+Y" || columns == "+Y")
	if err := info.Check(); err != nil {
		return info, nil, err
	}
	// A run of 127 pixels takes two bytes in each of four planes.
	return info, data, info.Holds(len(data), int64(info.Width)*int64(info.Height)/16)
}

// Check expands every row, one at a time.
func Check(data []byte) (raster.Info, error) {
	info, coded, err := parse(data)
	if err != nil {
		return info, err
	}
	return info, eachRow(info, coded, func(int, []byte) {})
}

// Decode returns the image as stored.
func Decode(data []byte) ([]*pixel.Image, error) {
	info, coded, err := parse(data)
	if err != nil {
		return nil, err
	}
	var scale [256]float32
	for e := 1; e < len(scale); e++ {
		scale[e] = float32(math.Ldexp(1, e-136))
	}
	width := info.Width
	m := pixel.New(width, info.Height, pixel.F32)
	return raster.One(m, eachRow(info, coded, func(y int, planes []byte) {
		out, r, g, b := m.F32[4*width*y:], planes[:width], planes[width:][:width], planes[2*width:][:width]
		for x, e := range planes[3*width:][:width] {
			s, texel := scale[e], (*[4]float32)(out[4*x:])
			texel[0], texel[1], texel[2], texel[3] = float32(r[x])*s, float32(g[x])*s, float32(b[x])*s, 1
		}
	}))
}

// eachRow calls use with each row's planes of red, green, blue and exponent.
func eachRow(info raster.Info, coded []byte, use func(y int, planes []byte)) error {
	planes := make([]byte, 4*info.Width)
	for y := range info.Height {
		read := readPixels
		if len(coded) >= 4 && info.Width >= 8 && coded[0] == 2 && coded[1] == 2 && coded[2] < 128 {
			read = readPlanes
		}
		var ok bool
		if coded, ok = read(planes, coded); !ok {
			return raster.Damaged("the pixels are cut short or their runs do not fit the row").At("row %d", y)
		}
		use(y, planes)
	}
	return nil
}

// readPlanes reads a row whose four planes are run-length encoded one after another.
func readPlanes(planes, coded []byte) (rest []byte, ok bool) {
	if 4*(int(coded[2])<<8|int(coded[3])) != len(planes) {
		return nil, false
	}
	for coded = coded[4:]; len(planes) > 0; {
		if len(coded) < 2 {
			return nil, false
		}
		switch n := int(coded[0]); {
		case n > 128 && n-128 <= len(planes):
			for i := range planes[:n-128] {
				planes[i] = coded[1]
			}
			planes, coded = planes[n-128:], coded[2:]
		case n > 0 && n <= min(128, len(planes), len(coded)-1):
			copy(planes, coded[1:1+n])
			planes, coded = planes[n:], coded[1+n:]
		default:
			return nil, false
		}
	}
	return coded, true
}

// readPixels reads a row of whole pixels, where (1, 1, 1, n) repeats the last one.
func readPixels(planes, coded []byte) (rest []byte, ok bool) {
	width, shift := len(planes)/4, 0
	var last [4]byte
	for x := 0; x < width; coded = coded[4:] {
		if len(coded) < 4 || shift > 16 {
			return nil, false
		}
		n := 1
		if x > 0 && string(coded[:3]) == "\x01\x01\x01" {
			n, shift = int(coded[3])<<shift, shift+8
		} else {
			last, shift = [4]byte(coded), 0
		}
		if n > width-x {
			return nil, false
		}
		for ; n > 0; n, x = n-1, x+1 {
			planes[x], planes[width+x], planes[2*width+x], planes[3*width+x] = last[0], last[1], last[2], last[3]
		}
	}
	return coded, true
}
