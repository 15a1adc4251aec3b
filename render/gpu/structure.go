package gpu

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/gibbon-engine/gibbon/render/vk"
)

// BuildAlignment is that of every buffer, and enough for a build's scratch memory on any device.
const BuildAlignment = 256

// A Geometry is what an acceleration structure holds: triangles, or with no
// Vertices, instances of other structures. Making a structure needs no addresses.
type Geometry struct {
	Count uint32 // of triangles or instances
	// Data is the address of the instances, or of positions of three floats.
	Data             uint64
	Vertices, Stride uint32
	Indices          uint64
	IndexType        vk.IndexType
	Deforms          bool // so that it can be refitted
}

// A Structure is an acceleration structure, which shaders reach by its address.
type Structure struct {
	Address uint64
	// Scratch is the bytes that building or refitting it takes, a multiple of BuildAlignment.
	Scratch uint64
	Buffer  *Buffer

	handle vk.AccelerationStructureKHR
}

// A Build fills a structure with a geometry no larger than the one that it was made for.
type Build struct {
	Geometry
	Structure *Structure
	Scratch   uint64 // an address
	Refit     bool   // only the positions have changed since it was built
}

func (g *Geometry) describe(to *vk.AccelerationStructureGeometryKHR) vk.AccelerationStructureBuildGeometryInfoKHR {
	info := vk.AccelerationStructureBuildGeometryInfoKHR{
		SType: vk.StructureTypeAccelerationStructureBuildGeometryInfoKHR, Flags: vk.BuildAccelerationStructurePreferFastTraceKHR, GeometryCount: 1, Geometries: to,
	}
	if g.Deforms {
		info.Flags = vk.BuildAccelerationStructurePreferFastBuildKHR | vk.BuildAccelerationStructureAllowUpdateKHR
	}
	*to = vk.AccelerationStructureGeometryKHR{SType: vk.StructureTypeAccelerationStructureGeometryKHR}
	if g.Vertices == 0 {
		info.Type, to.GeometryType = vk.AccelerationStructureTypeTopLevelKHR, vk.GeometryTypeInstancesKHR
		*(*vk.AccelerationStructureGeometryInstancesDataKHR)(unsafe.Pointer(&to.Geometry)) = vk.AccelerationStructureGeometryInstancesDataKHR{
			SType: vk.StructureTypeAccelerationStructureGeometryInstancesDataKHR, Data: g.Data,
		}
		return info
	}
	info.Type, to.GeometryType = vk.AccelerationStructureTypeBottomLevelKHR, vk.GeometryTypeTrianglesKHR
	to.Geometry = vk.AccelerationStructureGeometryTrianglesDataKHR{
		SType: vk.StructureTypeAccelerationStructureGeometryTrianglesDataKHR, VertexFormat: vk.FormatR32G32B32Sfloat,
		VertexData: g.Data, VertexStride: uint64(g.Stride), MaxVertex: g.Vertices - 1, IndexType: g.IndexType, IndexData: g.Indices,
	}
	return info
}

// NewStructure returns a structure with room for a geometry, which [Frame.Build] fills.
func (d *Device) NewStructure(g Geometry) (*Structure, error) {
	if g.Vertices == 0 && g.Count > maxInstances || g.Count > maxTriangles {
		return nil, fmt.Errorf("rays cannot be traced through %d things: the limits are %d instances, and %d triangles in each", g.Count, maxInstances, maxTriangles)
	}
	info := g.describe(new(vk.AccelerationStructureGeometryKHR))
	sizes := vk.AccelerationStructureBuildSizesInfoKHR{SType: vk.StructureTypeAccelerationStructureBuildSizesInfoKHR}
	d.vk.GetAccelerationStructureBuildSizesKHR(d.handle, vk.AccelerationStructureBuildTypeDeviceKHR, &info, new(g.Count), &sizes)
	buffer, err := d.newBuffer(sizes.AccelerationStructureSize, OnDevice, vk.BufferUsageAccelerationStructureStorageKHR)
	if err != nil {
		return nil, err
	}
	s := &Structure{Buffer: buffer, Scratch: alignUp(max(sizes.BuildScratchSize, sizes.UpdateScratchSize, 1), BuildAlignment)}
	if err := d.vk.CreateAccelerationStructureKHR(d.handle, &vk.AccelerationStructureCreateInfoKHR{
		SType: vk.StructureTypeAccelerationStructureCreateInfoKHR, Buffer: buffer.handle, Size: buffer.Size, Type: info.Type,
	}, nil, &s.handle); err != nil {
		buffer.release()
		return nil, err
	}
	s.Address = d.vk.GetAccelerationStructureDeviceAddressKHR(d.handle, &vk.AccelerationStructureDeviceAddressInfoKHR{
		SType: vk.StructureTypeAccelerationStructureDeviceAddressInfoKHR, AccelerationStructure: s.handle,
	})
	return s, nil
}

// Destroy releases the structure, if it is not nil.
func (s *Structure) Destroy() {
	if s != nil {
		d := s.Buffer.device
		d.Retire(func() { d.vk.DestroyAccelerationStructureKHR(d.handle, s.handle, nil) })
		s.Buffer.Destroy()
	}
}

// Build runs some builds side by side. No two share scratch memory, and none holds another.
func (f *Frame) Build(builds []Build) {
	n := len(builds)
	f.builds, f.geometries = slices.Grow(f.builds[:0], n)[:n], slices.Grow(f.geometries[:0], n)[:n]
	f.ranges, f.rangesOf = slices.Grow(f.ranges[:0], n)[:n], slices.Grow(f.rangesOf[:0], n)[:n]
	for i := range builds {
		b, info := &builds[i], &f.builds[i]
		*info = b.describe(&f.geometries[i])
		info.DstAccelerationStructure, info.ScratchData = b.Structure.handle, b.Scratch
		if b.Refit {
			info.Mode, info.SrcAccelerationStructure = vk.BuildAccelerationStructureModeUpdateKHR, b.Structure.handle
		}
		f.ranges[i].PrimitiveCount, f.rangesOf[i] = b.Count, &f.ranges[i]
	}
	f.vk.CmdBuildAccelerationStructuresKHR(f.commands, uint32(n), &f.builds[0], &f.rangesOf[0])
}
