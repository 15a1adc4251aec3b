package cook

import (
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

// readOfGame returns the game's asset with a guid, if it is of a wanted type and what its cooker
// read can be had from it. Of a mesh it prefers the variant for collisions, whose positions are exact.
func (k *kitchen) readOfGame(guid resource.GUID, wanted func(typ string) bool) (r read, ok bool) {
	if k.game == nil {
		return r, false
	}
	var best gpkg.Entry
	for e, err := range k.game.entries(guid) {
		if err != nil { // The damaged record may be the one that is wanted.
			return read{guid: guid, lent: &lent{err: err}}, true
		}
		if !ok || e.Ref.Variant.Usage() == resource.UsageCollision && best.Ref.Variant != e.Ref.Variant {
			best, ok = e, true
		}
	}
	if !ok || !wanted(best.Type) || best.Type != resource.TypeMesh && k.recipes[best.Type] != nil {
		return r, false
	}
	return read{guid: guid, typ: best.Type, lent: k.game.lend(&best)}, true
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
