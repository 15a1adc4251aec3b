package dds

import (
	"encoding/binary"
	"fmt"

	"github.com/gibbon-engine/gibbon/internal/imagefile/texel"
)

// Encode returns t as a file with a DX10 header.
func Encode(t *texel.Texture) ([]byte, error) {
	h := header{
		Signature: [8]byte([]byte(signature)), Flags: flagsRequired | flagsMips,
		Width: uint32(t.Width), Height: uint32(t.Height), Depth: 1, Mips: uint32(len(t.Mips)),
		FormatSize: 32, FormatFlags: formatFourCC, FourCC: [4]byte([]byte("DX10")), Caps: capsTexture,
	}
	x := extension{Format: t.Format.Numbers().DXGI, Dimension: dimension2D, Layers: uint32(t.Layers)}
	if x.Format == 0 {
		return nil, fmt.Errorf("DDS has no format for %+v", t.Format)
	}
	if side, _ := t.Format.Block(); side > 1 {
		h.Flags, h.Pitch = h.Flags|flagsLinearSize, uint32(t.Format.Bytes(t.Width, t.Height))
	} else {
		h.Flags, h.Pitch = h.Flags|flagsPitch, uint32(t.Format.Bytes(t.Width, 1))
	}
	if len(t.Mips) > 1 {
		h.Caps |= capsComplex | capsMips
	}
	if t.Faces == 6 {
		h.Caps, h.Caps2, x.Flags = h.Caps|capsComplex, caps2Cube|caps2AllFaces, extensionCube
	}
	data, err := binary.Append(make([]byte, 0, 256+len(t.Mips[0])*4/3), binary.LittleEndian, &struct {
		Header    header
		Extension extension
	}{h, x})
	count := t.Faces * t.Layers
	for n := range count {
		for _, mip := range t.Mips {
			size := len(mip) / count
			data = append(data, mip[n*size:][:size]...)
		}
	}
	return data, err
}
