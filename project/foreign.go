package project

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/scan"
	"github.com/gibbon-engine/gibbon/internal/wire"
	"github.com/gibbon-engine/gibbon/vfs"
)

// foreignExtensions are exports that someone may expect to import. Working files,
// such as .blend and .psd, lie beside exports all the time and are not among them.
var foreignExtensions = strings.Fields(".fbx .obj .dae .usd .usda .usdc .usdz .stl .ply .gif .avif .heic .jxl .ktx .aif .aiff .opus .m4a")

func isForeign(name string) bool {
	return slices.Contains(foreignExtensions, strings.ToLower(path.Ext(name)))
}

// noteForeign says that a tree below root has assets in formats that no importer reads.
func (b *batch) noteForeign(root string, tree *scan.Tree) {
	var names []string
	for f := range tree.Files {
		if isForeign(f.Path) && b.byExtension(f.Path) == nil {
			names = append(names, f.Path)
		}
	}
	if names == nil {
		return
	}
	d := diag.Notef("import.foreign", "it is skipped, since Gibbon does not import that format")
	if len(names) > 1 {
		d = diag.Notef("import.foreign", "it and %d more are skipped, since Gibbon does not import their formats", len(names)-1)
	}
	if root != b.Root {
		names[0] = filepath.Join(root, names[0])
	}
	b.changes.note(d.In(names[0]).Fix("export models as glTF, images as PNG, and sounds as WAV, FLAC or Ogg Vorbis"))
}

// noteMisplaced says that a script or a shader lies in source/, or a source in content/, where nothing takes it up.
// The second needs a walk through content/, which is made if thorough or while nothing has been imported.
func (b *batch) noteMisplaced(thorough bool) {
	for f := range b.local.tree.Files {
		if l := b.Languages.Of(f.Path); l != nil {
			b.changes.note(diag.Notef("import.misplaced", "it is passed over: %ss belong in %s/", l.Type, ContentDir).In(f.Path).Fix("move it there"))
			break
		}
	}
	if !thorough && len(b.sources().list) > 0 {
		return
	}
	tree, err := b.sourcesInContent()
	if err != nil {
		return // The index walks the same folders, and reports that.
	}
	for f := range tree.Files {
		if b.sources().of(vfs.Source{Path: f.Path}) == nil {
			b.changes.note(diag.Notef("import.misplaced", "it is passed over: what artists export belongs in %s/", SourceDir).In(f.Path).Fix("move it there"))
			break
		}
	}
}

// sourcesInContent lists the files below content/ that an importer would read. It keeps the
// listing, so that only the folders that changed are read the next time.
func (b *batch) sourcesInContent() (tree *scan.Tree, err error) {
	const name = "misplaced"
	tag := "gibbon misplaced 1"
	for _, imp := range b.Importers {
		tag += strings.Join(imp.Extensions, "")
	}
	if r, ok := wire.Unseal(b.Load(name), tag); ok {
		tree = scan.Decode(&r)
	}
	tree, err = scan.Scanner{Root: b.Root, Top: ContentDir, Keep: func(name string) bool { return b.byExtension(name) != nil }}.Scan(b.ctx, tree)
	if err == nil && tree.Changed {
		var w wire.Writer
		tree.Encode(&w)
		b.Keep(name, w.Seal(tag))
	}
	return tree, err
}
