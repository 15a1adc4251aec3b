package editor

import (
	"image/png"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/prefs"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/runtime/ui"
)

func TestZShots(t *testing.T) {
	if os.Getenv("SHOT") == "" {
		t.Skip()
	}
	rendertest.Use(t)
	t.Setenv("VK_INSTANCE_LAYERS", "")
	testenv.UseAddOns(t)
	exec.Command("cp", "-rn", "../examples/beacon", "/tmp/composer-shots/").Run()
	t.Setenv("GIBBON_CACHE", "/tmp/composer-shots/cache")
	scale, _ := strconv.Atoi(os.Getenv("SCALE"))
	s := sitWith(t, Options{Path: "/tmp/composer-shots/beacon", Prefs: prefs.Folder(t.TempDir()), Width: 1280 * scale, Height: 800 * scale}, mode{headless: true, passive: os.Getenv("ACTIVE") == ""})
	s.configure(true, func(p *prefs.Settings) { p.Scale = float32(scale) })
	fixture.Check(t, s.settle(t.Context()))
	s.session.dock.Load(s.session.defaultLayout())
	c := s.session.composer
	for _, step := range strings.Split(os.Getenv("SHOT"), ";") {
		verb, arg, _ := strings.Cut(step, " ")
		s.Draw()
		switch verb {
		case "select":
			var nodes []*compose.Node
			for n := range c.scene.Root().Tree() {
				if n.Name == arg && nodes == nil {
					nodes = append(nodes, n)
				}
			}
			c.scene.Select(nodes...)
		case "list":
			for n := range c.scene.Root().Tree() {
				t.Log(n.ID, n.Name, n.Components())
			}
		case "click":
			s.click(arg)
		case "run":
			s.run(arg)
		case "enter":
			s.enter(arg)
		case "press":
			s.Press(arg)
		case "zoom":
			f, _ := strconv.ParseFloat(arg, 32)
			c.views[0].camera.Zoom(float32(f))
			c.redraw()
		case "open":
			c.open(s.session.ws.Listing.At(arg).Ref.GUID)
			fixture.Check(t, s.settle(t.Context()))
		case "pick":
			s.pick(arg)
		case "away":
			s.Move(s.At("palette-button").Add(ui.Point{X: -220}))
		case "go":
			s.session.browser.goTo(arg)
		case "shot":
			fixture.Check(t, s.settle(t.Context()))
			m, err := s.app.Capture()
			fixture.Check(t, err)
			f, _ := os.Create("/tmp/composer-shots/" + arg + ".png")
			png.Encode(f, m)
			f.Close()
		}
	}
	t.Log(s.log.Lines)
}
