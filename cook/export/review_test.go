package export

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/resource"
)

func TestTheGamesOwnTypesAreNotExportedWrongly(t *testing.T) {
	g := newDraft(t)
	var picture bytes.Buffer
	fixture.Check(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 4, 4))))
	fixture.Write(t, g.Abs("source/dents.png"), picture.Bytes())
	g.export()
	state, err := g.Read(t.Context())
	fixture.Check(t, err)
	texture, err := state.Resolve(g.Root, "source/dents.png")
	fixture.Check(t, err)
	write := func(typ, guid, properties string) {
		fixture.Write(t, g.Abs("content/main."+typ+".gres"), fmt.Appendf(nil, `{"gres": 1, "guid": "%032s", "type": %q, "properties": %s}`, guid, typ, properties))
	}
	decal := fmt.Sprintf(`{"normals": {"$ref": %q}}`, texture.GUID)
	g.settings(`"start": "content/main.scene.gres", "roots": ["content"]`)

	stock := g.options
	stock.Player = ""
	for _, node := range []string{`{"type": "decal"}`, `{"components": {"decal": {}}}`} {
		write("scene", "1", `{"nodes": {"a": `+node+`}}`)
		g.refused(stock, "content/main.scene.gres", `the stock player does not know the game's component "decal"`)
		g.export()
	}

	write("scene", "1", `{"nodes": {"a": {"components": {"decal": `+decal+`}}}}`)
	g.refused(g.options, "content/main.scene.gres", `"decal"`, "content/dents.texture.gres")
	write("scene", "1", `{"nodes": {"a": {}}}`)
	write("stamp", "2", decal)
	g.refused(g.options, "content/main.stamp.gres", `"stamp"`, "content/dents.texture.gres")

	resource.Register[struct {
		Normals resource.Ref `gibbon:",asset=texture,usage=normal"`
	}](g.Registry, "stamp")
	g.export()
}
