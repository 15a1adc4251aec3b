package player

import (
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui/screen"
)

// addScreen draws the world's widget nodes over the game, and offers them events first.
func addScreen(s *Session) {
	o := screen.Options{Renderer: s.Renderer}
	if s.Windows != nil {
		o.Clipboard = s.Windows
	}
	widgets := screen.New(s.World, o)
	fit := func() {
		widgets.Resize(s.size.Width, s.size.Height, s.Scale())
		widgets.Locked = s.Actions.RelativeMouse
	}
	typing := false
	s.Add(System{
		Name: "widgets", Draw: widgets.Draw, Close: widgets.Close,
		Event: func(e input.Event) bool {
			fit()
			return widgets.Handle(e)
		},
		Update: func(dt float32) {
			fit()
			widgets.Update(dt)
			if s.inMenu = widgets.Modal(); s.Window == nil {
				return
			}
			caret, ok := widgets.Surface.TextCaret()
			if ok {
				s.Window.StartText(caret)
			} else if typing {
				s.Window.StopText()
			}
			typing = ok
		},
	})
}
