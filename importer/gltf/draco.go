package gltf

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/internal/draco"
	"github.com/gibbon-engine/gibbon/internal/gltf"
)

var dracoTypes = map[gltf.Int]draco.Type{
	gltf.Int8: draco.Int8, gltf.Uint8: draco.Uint8, gltf.Int16: draco.Int16,
	gltf.Uint16: draco.Uint16, gltf.Uint32: draco.Uint32, gltf.Float32: draco.Float32,
}

// dracoLimit is the most bytes that a primitive may decode to. It is twice what
// the accessors declare, since some exporters count before Draco splits seams.
func (m *model) dracoLimit(p *gltf.Primitive) int {
	vertices, size := m.count(p.Attributes["POSITION"]), 4*m.count(p.Indices)
	if !p.Indices.Set() || p.Mode != nil && *p.Mode != gltf.Triangles {
		size = 12 * max(m.count(p.Indices), vertices)
	}
	for name := range p.Extensions.Draco.Attributes {
		if x := p.Attributes[name]; x.Set() {
			size += vertices * m.doc.Accessors[x.Int()].Size()
		}
	}
	return 2 * size
}

// decompress decodes a Draco primitive into r.decoded, and returns its indices.
func (r *primitiveReader) decompress(ctx context.Context) ([]uint32, error) {
	compressed := r.in.Extensions.Draco
	data, err := r.reader.View(compressed.BufferView)
	if err != nil {
		return nil, err
	}
	if r.draco == nil {
		r.draco, err = draco.NewDecoder(ctx)
		if missing, ok := errors.AsType[*addon.MissingError](err); ok {
			return nil, diag.Errorf("addon.missing", "it is compressed with Draco, and the add-on %s is not installed", missing.Name).Fix("%s", missing.Remedy)
		} else if err != nil {
			return nil, diag.Errorf("gltf.draco", "%w", err)
		}
	}
	var accessors []gltf.Index
	var wanted []draco.Attribute
	for _, name := range slices.Sorted(maps.Keys(compressed.Attributes)) {
		if x := r.in.Attributes[name]; x.Set() {
			a := &r.doc.Accessors[x.Int()]
			accessors = append(accessors, x)
			wanted = append(wanted, draco.Attribute{ID: int(compressed.Attributes[name]), Components: a.Components(), Type: dracoTypes[a.ComponentType]})
		}
	}
	mesh, err := r.draco.Decode(ctx, data, wanted, r.dracoLimit(r.in))
	if err != nil {
		return nil, diag.Errorf("gltf.draco", "%w", err)
	}
	r.stored, r.decoded = mesh.Vertices, map[gltf.Index]gltf.Elements{}
	for i, x := range accessors {
		a := &r.doc.Accessors[x.Int()]
		if len(mesh.Attributes[i]) != mesh.Vertices*a.Size() {
			return nil, invalid("Draco cannot hold accessors[%d], a padded matrix", x.Int())
		}
		r.decoded[x] = gltf.Elements{Accessor: a, Len: mesh.Vertices, Stride: a.Size(), Data: mesh.Attributes[i]}
	}
	scalars := &gltf.Accessor{ComponentType: gltf.Uint32, Type: "SCALAR"}
	return gltf.Elements{Accessor: scalars, Len: len(mesh.Indices) / 4, Stride: 4, Data: mesh.Indices}.Uints(), nil
}
