package mesh

import (
	"context"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/mesh"
)

// makeNormals repairs the normals, or makes flat ones for the base and for each
// morph target, as glTF asks.
func (p *part) makeNormals(ctx context.Context) (err error) {
	if len(p.normals.Values) > 0 {
		p.normals.Values, err = p.unitNormals(ctx, p.positions.Values, p.normals.Values)
		return err
	}
	if !p.triangles() {
		return nil
	}
	faces := make([]uint32, len(p.indices))
	for c := range faces {
		faces[c] = uint32(c / 3)
	}
	flat := func(positions []float32) ([]float32, error) {
		normals, err := mesh.FlatNormals(ctx, p.indices, positions)
		if err != nil {
			return nil, err
		}
		return p.adopt(ctx, faces, attribute(normals, 3))
	}
	if p.normals.Values, err = flat(p.positions.Values); err != nil {
		return err
	}
	for i := range p.targets {
		if t := &p.targets[i]; len(t.positions.Values) > 0 {
			normals, err := flat(displaced(p.positions, t.positions))
			if err != nil {
				return err
			}
			t.normals.Values = displacement(p.normals, normals)
		}
	}
	return nil
}

func (p *part) unitNormals(ctx context.Context, positions, normals []float32) ([]float32, error) {
	if p.triangles() {
		return mesh.UnitNormals(ctx, p.indices, positions, normals)
	}
	return mesh.UnitNormals(ctx, nil, positions, normals)
}

// makeTangents repairs the tangents, or makes them for the base and for each
// morph target, as glTF asks.
func (p *part) makeTangents(ctx context.Context) (err error) {
	if len(p.tangents.Values) > 0 {
		p.tangents.Values, err = mesh.UnitTangents(ctx, p.tangents.Values, p.normals.Values)
		return err
	}
	if !p.triangles() || len(p.uvs) == 0 {
		return nil
	}
	uvs := &p.uvs[0]
	if p.source.TangentUV < len(p.uvs) {
		uvs = &p.uvs[p.source.TangentUV]
	}
	generate := func(positions, normals []float32) ([]float32, error) {
		groups, tangents, err := mesh.Tangents(ctx, p.indices, positions, normals, uvs.Values)
		if err != nil {
			return nil, err
		}
		return p.adopt(ctx, groups, attribute(tangents, 4))
	}
	if p.tangents.Values, err = generate(p.positions.Values, p.normals.Values); err != nil {
		return err
	}
	for i := range p.targets {
		t := &p.targets[i]
		if len(t.positions.Values)+len(t.normals.Values) == 0 {
			continue
		}
		positions := displaced(p.positions, t.positions)
		normals, err := p.unitNormals(ctx, positions, displaced(p.normals, t.normals))
		if err != nil {
			return err
		}
		tangents, err := generate(positions, normals)
		if err != nil {
			return err
		}
		t.tangents.Values = displacement(p.tangents, tangents)
	}
	return nil
}

// adopt takes a direction for each group of corners and returns one for each
// vertex. It splits the vertices whose corners differ by enough to be stored apart.
func (p *part) adopt(ctx context.Context, groups []uint32, directions mesh.Attribute) ([]float32, error) {
	words, err := mesh.Octahedral(ctx, directions)
	if err != nil {
		return nil, err
	}
	copied, owners, err := mesh.Split(ctx, p.indices, p.vertices, groups, words)
	if err != nil {
		return nil, err
	}
	for _, column := range p.columns() {
		if column.Values, err = column.Gather(ctx, column.Values, copied); err != nil {
			return nil, err
		}
	}
	p.vertices = len(owners)
	return directions.Gather(ctx, nil, owners)
}

// displaced returns an attribute as a morph target has it.
func displaced(base, by mesh.Attribute) []float32 {
	values := slices.Clone(base.Values)
	for i, d := range by.Values {
		values[i] += d
	}
	return values
}

// displacement returns the three numbers a vertex that turn base into values.
func displacement(base mesh.Attribute, values []float32) []float32 {
	by := make([]float32, 0, len(values)/base.Width*3)
	for i := 0; i < len(values); i += base.Width {
		by = append(by, values[i]-base.Values[i], values[i+1]-base.Values[i+1], values[i+2]-base.Values[i+2])
	}
	return by
}
