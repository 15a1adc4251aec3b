package imagefile_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/jpeg"
	"slices"
)

// This file builds small files field by field, for what no encoder at hand will write.

// little packs strings and bytes as they are, an int as 32 bits, and other numbers at their own size.
func little(fields ...any) []byte { return pack(binary.LittleEndian, fields) }

func big(fields ...any) []byte { return pack(binary.BigEndian, fields) }

func pack(order binary.ByteOrder, fields []any) (data []byte) {
	for _, field := range fields {
		switch v := field.(type) {
		case string:
			field = []byte(v)
		case int:
			field = int32(v)
		}
		var err error
		if data, err = binary.Append(data, order, field); err != nil {
			panic(err)
		}
	}
	return data
}

func deflated(data []byte) []byte {
	var b bytes.Buffer
	w := zlib.NewWriter(&b)
	if _, err := w.Write(data); err != nil || w.Close() != nil {
		panic("a buffer refused bytes")
	}
	return b.Bytes()
}

func pngChunk(kind string, body []byte) []byte {
	return big(len(body), kind, body, crc32.ChecksumIEEE(append([]byte(kind), body...)))
}

// pngFile is 8-bit RGBA.
func pngFile(width, height int, rows []byte, extra ...[]byte) []byte {
	return pngOf(width, height, 8, 6, rows, extra...)
}

func pngOf(width, height int, depth, colour uint8, rows []byte, extra ...[]byte) []byte {
	return big("\x89PNG\r\n\x1a\n", pngChunk("IHDR", big(width, height, depth, colour, "\x00\x00\x00")),
		slices.Concat(extra...), pngChunk("IDAT", deflated(rows)), pngChunk("IEND", nil))
}

// jpegFile has the data of a grey 16×16 image, whatever size it declares.
func jpegFile(width, height int, frameMarker byte) []byte {
	var b bytes.Buffer
	if err := jpeg.Encode(&b, image.NewGray(image.Rect(0, 0, 16, 16)), nil); err != nil {
		panic(err)
	}
	at := bytes.Index(b.Bytes(), []byte{0xff, 0xc0})
	b.Bytes()[at+1] = frameMarker
	copy(b.Bytes()[at+5:], big(uint16(height), uint16(width)))
	return b.Bytes()
}

func tgaFile(kind uint8, width, height int, bits, descriptor uint8, pixels string) []byte {
	return little("\x00\x00", kind, [9]byte{}, uint16(width), uint16(height), bits, descriptor, pixels)
}

func bmpFile(width, height int, bits uint16, compression int, palette, pixels string) []byte {
	return little("BM", 0, 0, 54+len(palette), 40, width, height, uint16(1), bits, compression, [5]int32{}, palette, pixels)
}

// tiffFile is one strip of 8-bit samples.
func tiffFile(width, height, compression, samples, extra int, strip []byte) []byte {
	data := little("II*\x00", 8+len(strip), strip, uint16(9))
	for _, e := range [][2]int{{256, width}, {257, height}, {258, 8}, {259, compression}, {262, 2}, {273, 8}, {277, samples}, {279, len(strip)}, {338, extra}} {
		data = append(data, little(uint16(e[0]), uint16(4), 1, e[1])...)
	}
	return append(data, 0, 0, 0, 0)
}

func webpFile(chunks ...[]byte) []byte {
	body := slices.Concat(chunks...)
	return little("RIFF", 4+len(body), "WEBP", body)
}

func webpChunk(kind string, fields ...any) []byte {
	body := little(fields...)
	return little(kind, len(body), body, make([]byte, len(body)&1))
}

func hdrFile(size, pixels string) []byte {
	return fmt.Appendf(nil, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n%s\n%s", size, pixels)
}

// exrFile has one channel of halves, and a table of chunks that all point to the one given.
func exrFile(data, display image.Point, compression uint8, chunks int, stored []byte) []byte {
	attribute := func(name, kind string, value []byte) []byte {
		return little(name, "\x00", kind, "\x00", len(value), value)
	}
	head := little("v/1\x01", 2, attribute("channels", "chlist", little("Y\x00", 1, 0, 1, 1, "\x00")),
		attribute("compression", "compression", []byte{compression}),
		attribute("dataWindow", "box2i", little(0, 0, data.X-1, data.Y-1)),
		attribute("displayWindow", "box2i", little(0, 0, display.X-1, display.Y-1)), "\x00")
	return little(head, bytes.Repeat(little(int64(len(head)+8*chunks)), chunks), 0, len(stored), stored)
}

func ddsHead(width, height, mips, flags int, fourCC string, bits int, masks [4]uint32, caps2 int) []byte {
	return little("DDS ", 124, 0x1007, height, width, 0, 0, mips, [11]int32{}, 32, flags, fourCC, bits, masks, 0x1000, caps2, [3]int32{})
}

func ddsFile(width, height, mips, dxgi, layers int, texels []byte) []byte {
	return little(ddsHead(width, height, mips, 4, "DX10", 0, [4]uint32{}, 0), dxgi, 3, 0, layers, 0, texels)
}

type ktx2File struct {
	format, width, height, layers, faces, scheme int
	model, flags                                 uint8
	key                                          string
	stored                                       []byte
	uncompressed                                 int64
}

func (f ktx2File) bytes() []byte {
	keys := little(len(f.key), f.key, make([]byte, -len(f.key)&3))
	return little("\xabKTX 20\xbb\r\n\x1a\n", f.format, 1, f.width, f.height, 0, f.layers, max(f.faces, 1), 1, f.scheme, 104, 44, 148, len(keys), [2]int64{},
		int64(148+len(keys)), int64(len(f.stored)), f.uncompressed,
		44, 0, uint16(2), uint16(40), f.model, "\x01\x02", f.flags, [28]byte{}, keys, f.stored)
}
