package project_test

import (
	"testing"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/project"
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
