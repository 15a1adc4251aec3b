package gltf_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/gibbon-engine/gibbon/importer/gltf"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
)

func TestCorpusModelsHaveTheExpectedTrianglesBoundsAndCounts(t *testing.T) {
	testenv.UseAddOns(t)
	rows, matched := expectations(t), 0
	for _, want := range rows {
		ok := t.Run(want.file, func(t *testing.T) {
			if !gltf.Importer().Sniff(fixture.Must(os.ReadFile(want.path))) {
				t.Error("it is not recognised by its content")
			}
			m := importFile(t, want.path)
			m.check()
			if got := m.extent(); !got.near(want.extent, 2e-6) {
				t.Errorf("got %+v, want %+v", got, want.extent)
			}
			got := [4]int{
				len(m.ofType(resource.TypeMaterial)), len(m.ofType(resource.TypeTexture)) + len(m.images),
				len(m.ofType(resource.TypeAnimation)), len(m.ofType(resource.TypeSkin)),
			}
			if counts := [4]int{want.materials, want.images, want.animations, want.skins}; got != counts {
				t.Errorf("materials, images, animations and skins: got %v, want %v", got, counts)
			}
			if report := m.report(); report != "" {
				t.Log(report)
			}
		})
		if ok {
			matched++
		}
	}
	t.Logf("%d of %d models match expected.tsv", matched, len(rows))
}

func BenchmarkImport(b *testing.B) {
	testenv.UseAddOns(b)
	for _, file := range []string{
		"models/DenseGrid/01_vertex_count_32bit.gltf", "models/SheenChairRoom/MixedLightingExample.gltf",
		"models/Mannequiny/mannequiny.glb", "models/ChessBoard/chess-board.glb", "features/GpuInstancing/24_gpu_instancing.gltf",
	} {
		b.Run(filepath.Base(filepath.Dir(file)), func(b *testing.B) {
			for path := testenv.Corpus(b, "gltf", file); b.Loop(); {
				importFile(b, path)
			}
		})
	}
}
