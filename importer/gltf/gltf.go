// Package gltf imports glTF 2.0 models, as .gltf or .glb, into scenes, meshes,
// materials, textures, skins and animations. docs/importing.md is its manual.
//
// Nothing that identifies a resource or a node depends on a position in the
// file. What a file would expand to is worked out from its JSON, and refused
// before any of it is allocated. Imports share nothing and may run at once.
//
// The main scene is the default one, or else the first. A node with more than one
// of mesh, camera and light gets a child for each further one. Strips, fans and
// loops become lists, and attributes floats. What has no name takes one from what
// uses it, as in Wood_normal.
//
// Extras are kept. Those of a camera or a light become the node's extras.camera or
// extras.light, and those of the document the main scene's extras.document, .asset
// and .copyright. An id in them is gibbon_id, uuid, guid or id; one that several
// things share counts for none.
//
// An unknown extension is an error if it is required, and otherwise a note. These
// faults of exporters are mended with a warning: NaN in normals or tangents,
// factors out of range, indices after the last triangle, a wrong count of morph
// weights, a skeleton outside its scene, names that are not UTF-8, and a missing
// image that nothing uses.
package gltf

import (
	"cmp"
	"context"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/internal/draco"
	"github.com/gibbon-engine/gibbon/internal/gltf"
	"github.com/gibbon-engine/gibbon/resource"
)

// Importer returns the importer of glTF models.
func Importer() importer.Importer {
	return importer.Importer{
		Name: "gltf", Version: 1, Extensions: []string{".gltf", ".glb"},
		Sniff: gltf.Sniff, Text: true, Compound: true, Import: run,
	}
}

// model is one import. Each step fills in its own fields, and reads those of
// the steps before it.
type model struct {
	importer.Source
	doc    *gltf.Document
	reader *gltf.Reader
	draco  *draco.Decoder
	report

	tree     tree
	bill     bill
	users    users
	variants []string
	geometry []geometry
	nodes    []node
	// These go by position in the document.
	images, materials, meshes, skins []resource.GUID
	clips                            []clip

	assets []importer.Asset
}

func run(ctx context.Context, source importer.Source) (importer.Result, error) {
	doc, chunk, err := gltf.Parse(source.Data)
	if err != nil {
		return importer.Result{}, cmp.Or(resource.EncodingFault(source.Data), err)
	}
	m := &model{Source: source, doc: doc}
	if doc.BadText > 0 {
		m.add(diag.Warningf("gltf.mended", "the text is not UTF-8, so some letters of its names are replaced").Fix("save or export it as UTF-8"), "line %d", doc.BadText)
	}
	if m.reader, err = gltf.NewReader(doc, chunk, source.Host.ReadFile); err != nil {
		return importer.Result{}, err
	}
	defer func() {
		if m.draco != nil {
			m.draco.Close(ctx)
		}
	}()
	steps := []func(context.Context) error{
		m.survey, m.admit, m.readGeometry, m.importImages, m.importMaterials, m.importMeshes,
		m.readNodes, m.importSkins, m.importAnimations, m.importScenes,
	}
	for _, step := range steps {
		if err := ctx.Err(); err != nil {
			return importer.Result{}, err
		}
		if err := step(ctx); err != nil {
			return importer.Result{}, err
		}
		if m.err != nil {
			return importer.Result{}, m.err
		}
	}
	m.noteUnread()
	return importer.Result{Assets: m.assets, Notes: m.notes()}, nil
}

// draft is a resource that has no guid yet.
type draft struct {
	importer.Item
	properties resource.Value
	payload    []byte
}

// emit identifies all the resources of one type and adds them to the result.
// One that has no name, not even from its users, is named after the source.
func (m *model) emit(typ string, drafts []draft) []resource.GUID {
	items := make([]importer.Item, len(drafts))
	for i, d := range drafts {
		items[i] = d.Item
	}
	m.dropSharedIDs(typ, items)
	guids := m.Host.Identify(typ, items)
	m.assets = slices.Grow(m.assets, len(drafts))
	for i, d := range drafts {
		if d.Name == "" {
			d.Name = m.Name
		}
		m.assets = append(m.assets, importer.Asset{GUID: guids[i], Type: typ, Name: d.Name, Properties: d.properties, Payload: d.payload})
	}
	return guids
}

// encode returns x's properties. The first failure ends the import after the step.
func encode[T any](m *model, x *T) resource.Value {
	v, err := resource.Encode(x)
	m.fail(err)
	return v
}

// ref returns the reference to one of a list of resources, or none.
func ref(guids []resource.GUID, x gltf.Index) resource.Ref {
	if !x.Set() {
		return resource.Ref{}
	}
	return resource.Ref{GUID: guids[x.Int()]}
}

func invalid(format string, args ...any) diag.Diagnostic {
	return diag.Errorf("gltf.invalid", format, args...)
}
