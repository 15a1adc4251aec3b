// Package spirv reads what a compiled shader asks of a device, and holds that to
// what Vulkan 1.3 promises. A driver may crash on a shader that asks for more.
//
// Modules must be a compiler's valid output. All functions may be called concurrently.
package spirv

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
)

// Needs is what a module asks of a device.
type Needs struct {
	Capabilities []uint32
	// Group is the size of a work group, or zeros.
	Group [3]uint32
	// Shared and Constants are the most bytes that shared memory and push constants may take.
	Shared, Constants uint64
}

// granted are the capabilities of every device on which the renderer runs: Matrix, Shader,
// StorageImageExtendedFormats, ImageQuery, DerivativeControl, ShaderNonUniform, RuntimeDescriptorArray,
// SampledImageArrayNonUniformIndexing, PhysicalStorageBufferAddresses and DemoteToHelperInvocation.
var granted = []uint32{0, 1, 49, 50, 51, 5301, 5302, 5307, 5347, 5379}

// Check returns an error for the first need that some device lacks. The capabilities
// in also are known to be there.
func (n Needs) Check(also ...uint32) error {
	const invocations, shared, constants = 128, 16384, 128
	for _, c := range n.Capabilities {
		if !slices.Contains(granted, c) && !slices.Contains(also, c) {
			return fmt.Errorf("it needs what the renderer does not ask of a device (SPIR-V capability %d)", c)
		}
	}
	switch g := n.Group; {
	case uint64(g[0])*uint64(g[1])*uint64(g[2]) > invocations:
		return fmt.Errorf("its work groups are %v, and some devices allow only %d invocations", g, invocations)
	case n.Shared > shared:
		return fmt.Errorf("its shared variables take %d bytes, and some devices have only %d", n.Shared, shared)
	case n.Constants > constants:
		return fmt.Errorf("its push constants take %d bytes, and some devices have only %d", n.Constants, constants)
	}
	return nil
}

// The numbers of instructions and operands.
const (
	opExecutionMode, opCapability, opExecutionModeID = 16, 17, 331
	opBool, opInt, opFloat, opVector, opMatrix       = 20, 21, 22, 23, 24
	opArray, opStruct, opPointer, opForwardPointer   = 28, 30, 32, 39
	opConstant, opSpecConstant, opVariable           = 43, 50, 59
	opDecorate, opMemberDecorate                     = 71, 72
	localSize, localSizeID                           = 17, 38
	arrayStride, memberOffset                        = 6, 35
	workgroupStorage, pushConstantStorage            = 4, 9
)

// A shape is a type's size and alignment: as decorated, or else as in a standard storage buffer.
type shape struct{ size, alignment uint64 }

// after returns where a value of this shape starts, behind so many bytes.
func (s shape) after(bytes uint64) uint64 {
	a := max(s.alignment, 1)
	return (bytes + a - 1) / a * a
}

// Read returns a module's needs.
func Read(code []byte) (n Needs) {
	const header = 5
	words := make([]uint32, len(code)/4)
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(code[4*i:])
	}
	shapes, pointees, values := map[uint32]shape{}, map[uint32]uint32{}, map[uint32]uint32{}
	strides, offsets := map[uint32]uint64{}, map[[2]uint32]uint64{}
	var groupIDs []uint32
	for at := header; at < len(words) && words[at]>>16 > 0; at += int(words[at] >> 16) {
		switch op, x := words[at]&0xffff, words[at+1:at+int(words[at]>>16)]; op {
		case opCapability:
			n.Capabilities = append(n.Capabilities, x[0])
		case opExecutionMode, opExecutionModeID:
			switch x[1] {
			case localSize:
				n.Group = [3]uint32(x[2:])
			case localSizeID:
				groupIDs = x[2:]
			}
		case opDecorate:
			if x[1] == arrayStride {
				strides[x[0]] = uint64(x[2])
			}
		case opMemberDecorate:
			if x[2] == memberOffset {
				offsets[[2]uint32(x)] = uint64(x[3])
			}
		case opConstant, opSpecConstant:
			values[x[1]] = x[2]
		case opBool:
			shapes[x[0]] = shape{4, 4}
		case opInt, opFloat:
			shapes[x[0]] = shape{uint64(x[1] / 8), uint64(x[1] / 8)}
		case opVector:
			size := shapes[x[1]].size
			shapes[x[0]] = shape{size * uint64(x[2]), size * uint64(x[2]+x[2]%2)}
		case opMatrix, opArray:
			element, count := shapes[x[1]], x[2]
			if op == opArray {
				count = values[count]
			}
			shapes[x[0]] = shape{cmp.Or(strides[x[0]], element.after(element.size)) * uint64(count), element.alignment}
		case opStruct:
			var s shape
			for i, member := range x[1:] {
				m := shapes[member]
				offset, decorated := offsets[[2]uint32{x[0], uint32(i)}]
				if !decorated {
					offset = m.after(s.size)
				}
				s = shape{max(s.size, offset+m.size), max(s.alignment, m.alignment)}
			}
			shapes[x[0]] = s
		case opForwardPointer:
			shapes[x[0]] = shape{8, 8}
		case opPointer:
			shapes[x[0]], pointees[x[0]] = shape{8, 8}, x[2]
		case opVariable:
			switch s := shapes[pointees[x[0]]]; x[2] {
			case workgroupStorage:
				n.Shared = s.after(n.Shared) + s.after(s.size)
			case pushConstantStorage:
				n.Constants = max(n.Constants, s.size)
			}
		}
	}
	for i, id := range groupIDs {
		n.Group[i] = values[id]
	}
	return n
}
