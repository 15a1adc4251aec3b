package cook

import (
	"slices"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/internal/collide"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// baseGame lends a mod's cookers the assets of the game that it is cooked against.
// It is nil in any other cook, and is used only while the cook is planned.
type baseGame struct {
	*released
	registry *resource.Registry
	lent     map[resource.GUID]*lent
}

// lent is a cooked asset, turned back into what a cooker reads.
type lent struct {
	cooker.Input
	content vfs.Content
	edges   []resource.Edge
	// err fails the actions that read it.
	err error
}

// find returns the game's asset with a guid. Of a mesh it prefers the variant
// for collisions, whose positions are exact.
func (g *baseGame) find(guid resource.GUID) (entry gpkg.Entry, ok bool) {
	if g == nil {
		return entry, false
	}
	for _, s := range slices.Backward(g.shipped) {
		for e, err := range s.top().Variants(guid) {
			if err == nil && (!ok || e.Ref.Variant.Usage() == resource.UsageCollision) {
				entry, ok = e, true
			}
		}
		if ok {
			break
		}
	}
	return entry, ok
}

// lend takes a mesh, of which only the triangles are kept, or an asset that was cooked as a document.
func (g *baseGame) lend(e *gpkg.Entry) *lent {
	l := g.lent[e.Ref.GUID]
	if l != nil {
		return l
	}
	l = &lent{Input: cooker.Input{GUID: e.Ref.GUID, Type: e.Type, Properties: resource.Value{Kind: resource.Object}}}
	g.lent[e.Ref.GUID] = l
	data, err := e.Read()
	switch {
	case err != nil:
	case e.Type == resource.TypeMesh:
		l.Payload, err = trianglesOf(data, e.Ref.Variant)
	default:
		l.Payload, err = resource.Unpack(data, &l.Properties)
		_, l.edges, _ = g.registry.Bind(e.Type, l.Properties) // The game's cook has checked them.
	}
	if l.err = diag.In(e.Bundle().Name(), "cook.base", err); l.err == nil {
		l.content.Properties = resource.HashOf(l.Properties.AppendCompact(nil))
	}
	if len(l.Payload) > 0 {
		l.content.Payload = resource.Payload{Size: int64(len(l.Payload)), Hash: resource.HashOf(l.Payload)}
	}
	return l
}

func trianglesOf(cooked []byte, variant resource.Variant) ([]byte, error) {
	mesh, err := collide.Unpack(cooked, variant)
	if err != nil {
		return nil, err
	}
	var geometry resource.Geometry
	if len(mesh.Indices) > 0 {
		geometry.Primitives = []resource.Primitive{{Topology: resource.Triangles, Positions: mesh.Positions, Indices: mesh.Indices}}
	}
	return resource.Pack(&geometry)
}
