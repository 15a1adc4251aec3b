// Package icc converts pixels to sRGB from the colour space that an ICC profile describes.
//
// It reads the profiles of displays and working spaces, such as Display P3, Adobe RGB and
// ProPhoto: three curves and a matrix, or one curve for grey (ICC.1:2022, annex F). White maps
// to white and black to black, and colours outside sRGB are clipped. The same profile gives
// the same pixels on every machine. All functions and methods may be called concurrently.
package icc

import (
	"encoding/binary"
	"errors"
	"math"
	"strings"
	"unicode/utf16"

	"github.com/gibbon-engine/gibbon/internal/exact"
)

// ErrUnsupported is the error for a profile that is damaged, or made of tables as a printer's is.
var ErrUnsupported = errors.New("the colour profile is not one of curves and a matrix")

// Space is a colour space other than sRGB.
type Space struct {
	curves [3]curve
	// matrix holds, for each of its primaries, that colour in linear sRGB.
	matrix [3][3]float64
}

// A curve takes a stored value to linear light, both from 0 to 1.
type curve func(x float64) float64

// fromXYZ takes XYZ, under D50 as profiles have it, to linear sRGB.
var fromXYZ = [3][3]float64{
	{3.1341864, -1.6172089, -0.4906941},
	{-0.9787485, 1.9161301, 0.0334334},
	{0.0719639, -0.2289939, 1.4057537},
}

var (
	be       = binary.BigEndian
	identity = [3][3]float64{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
)

const headerSize = 128

// Parse returns the space of a profile. For none, and for one of sRGB's many, it returns nil.
func Parse(profile []byte) (*Space, error) {
	if len(profile) == 0 {
		return nil, nil //nolint:nilnil // No profile means sRGB.
	}
	s, ok := read(profile)
	switch {
	case !ok && !strings.Contains(Name(profile), "sRGB"):
		return nil, ErrUnsupported
	case !ok || s.isSRGB():
		return nil, nil //nolint:nilnil // As above.
	}
	return s, nil
}

func read(profile []byte) (*Space, bool) {
	if len(profile) < headerSize || string(profile[20:24]) != "XYZ " {
		return nil, false
	}
	s := &Space{matrix: identity}
	for i, letter := range [...]string{"r", "g", "b"} {
		switch string(profile[16:20]) {
		case "GRAY":
			letter = "k"
		case "RGB ":
			xyz := tag(profile, letter+"XYZ")
			if len(xyz) < 20 {
				return nil, false
			}
			for c, row := range fromXYZ {
				s.matrix[i][c] = float64(row[0]*fixed(xyz[8:])) + float64(row[1]*fixed(xyz[12:])) + float64(row[2]*fixed(xyz[16:]))
			}
		default:
			return nil, false
		}
		raw := readCurve(tag(profile, letter+"TRC"))
		if raw == nil {
			return nil, false
		}
		black, white := raw(0), raw(1)
		if !(black < white) || white > 2 || black < -1 { // Neither is NaN then.
			return nil, false
		}
		s.curves[i] = func(x float64) float64 { return unit((raw(x) - black) / (white - black)) }
	}
	return s, true
}

// tag returns the data with a signature, or nil.
func tag(profile []byte, signature string) []byte {
	if len(profile) < headerSize+4 {
		return nil
	}
	table := profile[headerSize+4:]
	for n := be.Uint32(profile[headerSize:]); n > 0 && len(table) >= 12; n, table = n-1, table[12:] {
		if string(table[:4]) == signature {
			return span(profile, be.Uint32(table[4:]), be.Uint32(table[8:]))
		}
	}
	return nil
}

func span(data []byte, offset, size uint32) []byte {
	if uint64(offset)+uint64(size) > uint64(len(data)) {
		return nil
	}
	return data[offset:][:size]
}

func fixed(b []byte) float64 { return float64(int32(be.Uint32(b))) / 65536 }

// unit clamps to the range from 0 to 1, and turns NaN into 0.
func unit(x float64) float64 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}

func power(x, exponent float64) float64 {
	if x <= 0 {
		return 0
	}
	return exact.Pow(x, exponent)
}

// readCurve returns the curve in a tag of the type curv or para, or nil.
func readCurve(data []byte) curve {
	if len(data) < 12 {
		return nil
	}
	body := data[12:]
	if string(data[:4]) == "para" {
		return readParametric(int(be.Uint16(data[8:])), body)
	}
	switch n := int(be.Uint32(data[8:])); {
	case string(data[:4]) != "curv" || n > len(body)/2:
		return nil
	case n == 0:
		return func(x float64) float64 { return x }
	case n == 1:
		return func(x float64) float64 { return power(x, float64(be.Uint16(body))/256) }
	default:
		return func(x float64) float64 {
			at := float64(x * float64(n-1))
			i := min(int(at), n-2)
			low, high := float64(be.Uint16(body[2*i:])), float64(be.Uint16(body[2*i+2:]))
			return (low + float64((at-float64(i))*(high-low))) / 0xffff
		}
	}
}

func readParametric(kind int, body []byte) curve {
	counts := [...]int{1, 3, 4, 5, 7}
	if kind >= len(counts) || len(body) < 4*counts[kind] {
		return nil
	}
	p := [7]float64{1: 1}
	for i := range counts[kind] {
		p[i] = fixed(body[4*i:])
	}
	g, a, b, c, d, e, f := p[0], p[1], p[2], p[3], p[4], p[5], p[6]
	if kind == 2 { // Its c is an offset.
		c, e = 0, c
	}
	return func(x float64) float64 {
		if x < d {
			return float64(c*x) + f
		}
		return power(float64(a*x)+b, g) + e
	}
}

// isSRGB reports whether converting would change no more than profiles of sRGB differ among themselves.
func (s *Space) isSRGB() bool {
	for i, primary := range s.matrix {
		for c, v := range primary {
			if math.Abs(v-identity[i][c]) > 0.005 {
				return false
			}
		}
		for _, x := range [...]float64{0.02, 0.06, 0.15, 0.3, 0.5, 0.75, 0.9} {
			if math.Abs(encode(s.curves[i](x))-x) > 1.0/255 {
				return false
			}
		}
	}
	return true
}

// Name returns what a profile calls itself, which may be nothing.
func Name(profile []byte) string {
	var name string
	switch data := tag(profile, "desc"); {
	case len(data) >= 12 && string(data[:4]) == "desc":
		name = string(span(data, 12, be.Uint32(data[8:])))
	case len(data) >= 28 && string(data[:4]) == "mluc":
		var units []uint16
		for text := span(data, be.Uint32(data[24:]), be.Uint32(data[20:])); len(text) >= 2; text = text[2:] {
			units = append(units, be.Uint16(text))
		}
		name = string(utf16.Decode(units))
	}
	return strings.TrimRight(name, "\x00 ")
}
