package cook

import (
	"context"

	"github.com/gibbon-engine/gibbon/cook/animation"
	"github.com/gibbon-engine/gibbon/cook/audio"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/font"
	"github.com/gibbon-engine/gibbon/cook/icon"
	"github.com/gibbon-engine/gibbon/cook/mesh"
	"github.com/gibbon-engine/gibbon/cook/navmesh"
	"github.com/gibbon-engine/gibbon/cook/probes"
	"github.com/gibbon-engine/gibbon/cook/script"
	"github.com/gibbon-engine/gibbon/cook/shader"
	"github.com/gibbon-engine/gibbon/cook/texture"
	"github.com/gibbon-engine/gibbon/resource"
)

// StockCookers returns the cookers that come with Gibbon.
func StockCookers() []cooker.Cooker {
	return []cooker.Cooker{
		texture.Cooker(), mesh.Cooker(), animation.Cooker(), icon.Cooker(), font.Cooker(), audio.Cooker(),
		shader.Cooker(), script.Cooker(), navmesh.Cooker(), probes.Cooker(),
	}
}

// documentCooker cooks what has no cooker of its own, such as scenes, materials
// and a game's types: the properties are the layout, and any payload is the body.
func documentCooker() cooker.Cooker {
	return cooker.Cooker{
		Version: 1,
		Effort:  cooker.PerByte(2),
		Memory:  func(_ resource.Value, payloadSize int64) int64 { return 2 * payloadSize },
		Cook: func(_ context.Context, job *cooker.Job) ([]byte, error) {
			data, err := resource.Pack(&job.Properties)
			return append(data, job.Payload...), err
		},
	}
}
