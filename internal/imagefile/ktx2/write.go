package ktx2

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/imagefile/texel"
)

// Encode returns t, which is RGBA or in BC4 to BC7, as a file without supercompression.
func Encode(t *texel.Texture) ([]byte, error) {
	descriptor, err := describe(t.Format)
	if err != nil {
		return nil, err
	}
	var keys []byte // They have to be in order.
	if t.Format.Codec == texel.BC4 {
		keys = appendKey(keys, "KTXswizzle", "rrr1") // Its one channel is grey, and not red.
	}
	keys = appendKey(keys, "KTXwriter", "Gibbon")
	h := header{
		Signature: [12]byte([]byte(signature)), Format: t.Format.Numbers().Vulkan, TypeSize: 1,
		Width: uint32(t.Width), Height: uint32(t.Height), Faces: uint32(t.Faces), Levels: uint32(len(t.Mips)),
		DescriptorAt: uint32(headerSize + levelSize*len(t.Mips)), DescriptorSize: uint32(len(descriptor)), KeysSize: uint32(len(keys)),
	}
	h.KeysAt = h.DescriptorAt + h.DescriptorSize
	if side, _ := t.Format.Block(); side == 1 {
		h.TypeSize = uint32(t.Format.Size / 4)
	}
	if t.Layers > 1 {
		h.Layers = uint32(t.Layers)
	}
	data := make([]byte, h.DescriptorAt, 1024+len(t.Mips[0])*4/3)
	data = append(append(data, descriptor...), keys...)
	for i, mip := range slices.Backward(t.Mips) {
		data = pad(data, t.Format.Size) // Each size that describe accepts is a multiple of 4.
		for k, v := range [...]int{len(data), len(mip), len(mip)} {
			binary.LittleEndian.PutUint64(data[headerSize+levelSize*i+8*k:], uint64(v))
		}
		data = append(data, mip...)
	}
	_, err = binary.Encode(data, binary.LittleEndian, &h)
	return data, err
}

func appendKey(keys []byte, key, value string) []byte {
	pair := key + "\x00" + value + "\x00"
	return pad(append(binary.LittleEndian.AppendUint32(keys, uint32(len(pair))), pair...), 4)
}

func pad(data []byte, multiple int) []byte {
	return append(data, make([]byte, (multiple-len(data)%multiple)%multiple)...)
}

// describe returns a format's data format descriptor.
func describe(f texel.Format) ([]byte, error) {
	side, _ := f.Block()
	d := descriptor{Version: 2, Primaries: primariesBT709, Transfer: transferLinear}
	d.Block[0], d.Block[1], d.Planes[0] = uint8(side-1), uint8(side-1), uint8(f.Size)
	channels, s := []uint8{0}, sample{Upper: math.MaxUint32}
	switch {
	case f.Signed:
	case f.Codec == texel.Masked && f.Masks == texel.RGB(2*f.Size, 2*f.Size, 2*f.Size, 2*f.Size):
		d.Model, channels, s.Upper = modelRGBA, []uint8{0, 1, 2, channelAlpha}, uint32(f.Masks[0])
	case f.Codec == texel.Half && f.Size == 8:
		d.Model, channels = modelRGBA, []uint8{0, 1, 2, channelAlpha}
		s = sample{Channel: sampleFloat | sampleSigned, Lower: math.Float32bits(-1), Upper: math.Float32bits(1)}
	case f.Codec == texel.BC4:
		d.Model = modelBC4
	case f.Codec == texel.BC5:
		d.Model, channels = modelBC5, []uint8{0, 1}
	case f.Codec == texel.BC6H:
		d.Model, s = modelBC6H, sample{Channel: sampleFloat, Upper: math.Float32bits(1)}
	case f.Codec == texel.BC7:
		d.Model = modelBC7
	}
	if d.Model == 0 {
		return nil, fmt.Errorf("there is no KTX2 descriptor for %+v", f)
	}
	if f.SRGB {
		d.Transfer = transferSRGB
	}
	samples := slices.Repeat([]sample{s}, len(channels))
	width := 8 * f.Size / len(channels)
	for i, channel := range channels {
		if channel == channelAlpha && f.SRGB {
			channel |= sampleLinear
		}
		samples[i].At, samples[i].LastBit, samples[i].Channel = uint16(i*width), uint8(width-1), s.Channel|channel
	}
	d.Total = uint32(descriptorSize + sampleSize*len(samples))
	d.Size = uint16(d.Total - 4)
	data, err := binary.Append(nil, binary.LittleEndian, &d)
	if err != nil {
		return nil, err
	}
	return binary.Append(data, binary.LittleEndian, samples)
}
