package project_test

import (
	"testing"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

func TestAnAddressThatNoCookCouldUseIsNotSet(t *testing.T) {
	g := newGame(t)
	for _, address := range []string{"cache.example/game", "htps://cache.example", "s3://", "https://cache.example/a b"} {
		g.refuse(g.set("project", "remoteCache="+address), "resource.field", "remoteCache", "https://HOST/PATH")
	}
	for _, address := range []string{"https://cache.example/game/", "s3://bucket/game", "off", ""} {
		g.do(g.set("project", "remoteCache="+address))
	}
}

func TestALaterFormatIsNamedWhateverItHolds(t *testing.T) {
	g := newGame(t)
	g.write(project.SettingsName, []byte(`{"roots": {"game": []}, "gibbon": 2}`))
	_, err := g.Read(t.Context())
	g.want(diag.List(err, ""), "project.settings", "format 2", "update Gibbon")
}

func TestAGlobMatchesHoweverItsMachineSpellsIt(t *testing.T) {
	for _, glob := range []string{"source/Été/*.png", `source\\été\\**`, "./source/E\u0301te\u0301/*.{png,jpg}"} {
		g := newGame(t)
		g.write("source/Été/IMG_1.PNG", fixture.PNG(1))
		g.do(g.set("project", `import=[{"match": "`+glob+`", "set": {"usage": "data"}}]`))
		g.sync()
		equal(t, g.header("source/Été/IMG_1.PNG").Effective().Get("usage").Text, "data")
	}
}

func TestTextInAnotherEncodingIsNamed(t *testing.T) {
	for text, says := range map[string]string{"{\x00\"\x00": "UTF-16", "\xfe\xff\x00{": "UTF-16", "{\n\"name\": \"Caf\xe9\"}": "line 2: the text is not UTF-8"} {
		g := newGame(t)
		g.write(mainScene, []byte(text))
		g.want(g.check(), "json.encoding", mainScene, says, "save it as UTF-8")
	}
}

func TestARootMatchesHoweverItsMachineSpellsIt(t *testing.T) {
	g := newGame(t)
	g.write("source/Été/IMG_1.PNG", fixture.PNG(1))
	g.sync()
	for _, root := range []string{"source/Été/*.png", `content\été`, "content/E\u0301te\u0301/*.gres"} {
		found, err := g.state().Select(root)
		if err != nil || len(found) != 1 {
			t.Errorf("%s selects %v, %v", root, found, err)
		}
	}
}

func TestASettingOfALaterToolchainOutlivesAnImport(t *testing.T) {
	const texture = "content/wood.texture.gres"
	g := shipyard(t)
	h := g.header(texture)
	h.Settings = h.Settings.With("dither", resource.Text("fine"))
	h.Origin.Given = h.Settings
	text, err := h.Marshal()
	fixture.Check(t, err)
	g.write(texture, append(text, fixture.PNG(1)...))
	g.write("source/wood.png", fixture.PNG(7))
	equal(t, g.sync().Imported, 1)
	equal(t, g.header(texture).Settings.Get("dither").Text, "fine")
}
