package player

import (
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/anim"
	"github.com/gibbon-engine/gibbon/runtime/audio"
	"github.com/gibbon-engine/gibbon/runtime/controls"
	"github.com/gibbon-engine/gibbon/runtime/nav"
	"github.com/gibbon-engine/gibbon/runtime/physics"
	"github.com/gibbon-engine/gibbon/runtime/script"
	"github.com/gibbon-engine/gibbon/runtime/spline"
	"github.com/gibbon-engine/gibbon/runtime/stage"
	"github.com/gibbon-engine/gibbon/runtime/ui/screen"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// registerStock adds the components that every game has, in the order of their updates.
func registerStock(types *world.Types) {
	controls.Register(types)
	script.Register(types)
	nav.Register(types)
	spline.Register(types)
	anim.Register(types)
	physics.Register(types)
	stage.Register(types)
	screen.Register(types)
	audio.Register(types)
	world.Register[world.Unpaused](types, resource.NodeUnpaused)
}

// setupStock starts the systems that every game has, before the game's own.
func setupStock(s *Session) error {
	s.Actions.Use(controls.Stock())
	addPhysics(s)
	addScreen(s)
	if err := addSound(s); err != nil {
		return err
	}
	scripts := script.New(s.World, script.Options{
		Screen: func() (int, int, float32) { return s.size.Width, s.size.Height, s.Scale() }, Quit: s.Quit,
	})
	s.Add(System{Close: func() {
		if scripts.Close(); s.headless && scripts.Faults() > 0 { // Nobody may be reading the log.
			s.Fail(diag.Errorf("script.fault", "a script failed while the game played").Fix("the log above names its file and line"))
		}
	}})
	return nil
}
