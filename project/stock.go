package project

import (
	"runtime"

	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/importer/audio"
	"github.com/gibbon-engine/gibbon/importer/font"
	"github.com/gibbon-engine/gibbon/importer/gltf"
	"github.com/gibbon-engine/gibbon/importer/image"
	"github.com/gibbon-engine/gibbon/importer/svg"
	"github.com/gibbon-engine/gibbon/internal/language"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// StockImporters returns the importers that come with Gibbon.
func StockImporters() []importer.Importer {
	return []importer.Importer{gltf.Importer(), image.Importer(), svg.Importer(), font.Importer(), audio.Importer()}
}

// StockLanguages returns the kinds of text asset that come with Gibbon.
func StockLanguages() vfs.Languages { return vfs.Languages{language.GLSL(), language.AngelScript()} }

func (o Options) withDefaults() Options {
	if o.Registry == nil {
		o.Registry = resource.NewRegistry()
	}
	if o.Importers == nil {
		o.Importers = StockImporters()
	}
	if o.Languages == nil {
		o.Languages = StockLanguages()
	}
	if o.Disk == nil {
		o.Disk = disk.OS{}
	}
	if o.Workers <= 0 {
		o.Workers = runtime.GOMAXPROCS(0)
	}
	if o.Memory <= 0 {
		o.Memory = DefaultMemory
	}
	return o
}
