// Package exif reads the directory of tags that starts a TIFF file, and that
// JPEG, PNG and WebP files embed to say how a photograph is turned.
//
// A Directory shares the memory of its file and is safe for concurrent use.
package exif

import (
	"bytes"
	"encoding/binary"

	"github.com/gibbon-engine/gibbon/internal/imagefile/raster"
)

// Tag names an entry of a directory.
type Tag uint16

const tagOrientation Tag = 274

const entrySize = 12

// Directory is the first directory of a TIFF structure.
type Directory struct {
	// Order is the byte order of the whole structure.
	Order binary.ByteOrder
	// More reports whether another directory follows.
	More bool

	data, entries []byte
}

// Parse finds the first directory of the TIFF structure in data.
func Parse(data []byte) (Directory, error) {
	d := Directory{data: data}
	switch {
	case len(data) < 8:
		return d, raster.Short("its header")
	case string(data[:4]) == "II*\x00":
		d.Order = binary.LittleEndian
	case string(data[:4]) == "MM\x00*":
		d.Order = binary.BigEndian
	default:
		return d, raster.Damaged("the TIFF header is missing")
	}
	at := int(d.Order.Uint32(data[4:])) + 2
	if at > len(data) {
		return d, raster.Short("its directory").At("byte %d", at-2)
	}
	end := at + entrySize*int(d.Order.Uint16(data[at-2:]))
	if end > len(data) {
		return d, raster.Short("its directory").At("byte %d", at-2)
	}
	d.entries = data[at:end]
	d.More = end+4 <= len(data) && d.Order.Uint32(data[end:]) != 0
	return d, nil
}

// Values is the unsigned integers of one entry.
type Values struct {
	// Bytes is their memory.
	Bytes []byte

	size  int
	order binary.ByteOrder
}

// Len returns the number of values.
func (v Values) Len() int { return len(v.Bytes) / max(v.size, 1) }

// At returns value i.
func (v Values) At(i int) int {
	switch v.size {
	case 2:
		return int(v.order.Uint16(v.Bytes[2*i:]))
	case 4:
		return int(v.order.Uint32(v.Bytes[4*i:]))
	}
	return int(v.Bytes[i])
}

// Values returns a tag's values. There are none where the tag is absent, holds
// no unsigned integers, or points outside the data.
func (d Directory) Values(tag Tag) Values {
	for e := d.entries; len(e) > 0; e = e[entrySize:] {
		if Tag(d.Order.Uint16(e)) != tag {
			continue
		}
		sizes := [...]int{1: 1, 3: 2, 4: 4, 7: 1}
		kind := int(d.Order.Uint16(e[2:]))
		if kind >= len(sizes) {
			break
		}
		n := sizes[kind] * int(d.Order.Uint32(e[4:]))
		if n <= 4 {
			return Values{e[8:][:n], sizes[kind], d.Order}
		}
		if at := int(d.Order.Uint32(e[8:])); at+n <= len(d.data) {
			return Values{d.data[at:][:n], sizes[kind], d.Order}
		}
	}
	return Values{}
}

// Value returns a tag's first value, or otherwise where it has none.
func (d Directory) Value(tag Tag, otherwise int) int {
	if v := d.Values(tag); v.Len() > 0 {
		return v.At(0)
	}
	return otherwise
}

// Orientation returns the directory's orientation, from 1 to 8.
func (d Directory) Orientation() int {
	if n := d.Value(tagOrientation, 1); n >= 1 && n <= 8 {
		return n
	}
	return 1
}

// Prefix starts the EXIF block of a JPEG file, and sometimes of other files.
const Prefix = "Exif\x00\x00"

// Orientation returns the orientation in an embedded EXIF block. As in image
// viewers, a damaged block leaves the image upright.
func Orientation(block []byte) int {
	d, err := Parse(bytes.TrimPrefix(block, []byte(Prefix)))
	if err != nil {
		return 1
	}
	return d.Orientation()
}
