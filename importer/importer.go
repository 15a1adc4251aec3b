// Package importer is the contract between a source format and a project. Each
// format has a package below this one that exports an [Importer].
//
// An importer is a pure function of the bytes that it is given. It opens no
// file and invents no identity: it asks its [Host] for both. One Importer may
// run on many sources at once.
package importer

import (
	"context"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
)

// Importer turns the files of one family of formats into resources.
type Importer struct {
	// Name and Version are stored in each resource. Raising Version makes
	// projects import their sources again.
	Name    string
	Version int
	// Extensions are the file endings, in lower case with the dot, that make a
	// file in a folder an asset.
	Extensions []string
	// Sniff reports whether data, a whole file, bears this family's signature.
	// It wins over the extension.
	Sniff func(data []byte) bool
	// Text is set where sources may be text, which then arrives with LF line ends.
	Text bool
	// Compound is set where one source gives several resources, which go into a
	// folder named after it.
	Compound bool
	// Import converts one source. Its diagnostics need not name the file.
	Import func(ctx context.Context, source Source) (Result, error)
}

// Source is one file to import.
type Source struct {
	// Name is the file's name without its folder or extension.
	Name string
	// Data is the file. The importer may keep it in its result, and must not change it.
	Data []byte
	Host Host
}

// Host gives a compound importer the files that its source refers to, and the
// identities that the things in it had when it was last imported. Call it from
// one goroutine.
type Host interface {
	// ReadFile returns a file that is part of the source, such as a buffer.
	// The path is relative to the source, with any percent-escapes decoded.
	ReadFile(path string) ([]byte, error)
	// Image returns the texture for an image file, importing it if need be.
	Image(path string) (resource.GUID, error)
	// Identify returns a guid for each of the source's resources of one type.
	// Call it once for each type, with all of them. Each guid must then be the
	// GUID of one asset in the result.
	Identify(typ string, items []Item) []resource.GUID
	// IdentifyNodes does the same for all the nodes of all the source's scenes.
	IdentifyNodes(items []Item) []resource.NodeID
}

// Item describes one thing in a source, so that it can be recognised after the
// source has been edited. Nothing in it may depend on a position in the file.
type Item struct {
	// Name is the artist's name for it, and may be empty or shared.
	Name string
	// Stable is an id that the artist's tool keeps, if there is one. It decides alone.
	Stable string
	// Content is a hash of what it is, leaving out its name.
	Content resource.Hash
	// Traits are a few independent facts about it, such as "vertices 812" or
	// "used by Door". Where both name and content have changed, sharing more
	// than half of them makes a match.
	Traits []string
}

// Result is what a source gave.
type Result struct {
	// Assets starts with the main one: for a model, its default scene.
	Assets []Asset
	// Notes are warnings and notes, such as what was left out.
	Notes []diag.Diagnostic
}

// Asset is one imported resource.
type Asset struct {
	// GUID comes from Host.Identify. An importer that is not compound leaves it zero.
	GUID       resource.GUID
	Type       string
	Name       string
	Properties resource.Value
	Payload    []byte
}

// Single returns the result of an importer that gives one resource.
func Single[T any](source Source, typ string, properties *T, payload []byte, notes ...diag.Diagnostic) (Result, error) {
	v, err := resource.Encode(properties)
	return Result{Assets: []Asset{{Type: typ, Name: source.Name, Properties: v, Payload: payload}}, Notes: notes}, err
}
