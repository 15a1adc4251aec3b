package stage

import (
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// effects holds a camera's post effects, one for each that it lists.
type effects struct {
	held  []asset.Effect
	ready []render.Effect
}

// Init begins to load the camera's effects.
func (p *Camera) Init(n world.Node) {
	p.effects = effects{}
	p.readyEffects(n)
}

// Stop releases them.
func (p *Camera) Stop(world.Node) { p.effects.keep(0) }

func (e *effects) keep(count int) {
	for ; len(e.held) > count; e.held = e.held[:len(e.held)-1] {
		e.held[len(e.held)-1].Release()
	}
	for len(e.held) < count {
		e.held = append(e.held, asset.Effect{})
	}
}

// readyEffects follows the camera's properties, and returns the effects that are loaded.
func (p *Camera) readyEffects(n world.Node) []render.Effect {
	e, assets := &p.effects, n.Owner().Assets()
	e.keep(len(p.Effects))
	e.ready = e.ready[:0]
	for i := range e.held {
		e.held[i].Set(assets, &p.Effects[i])
		if effect := e.held[i].Get(assets); effect != nil {
			e.ready = append(e.ready, effect)
		}
	}
	return e.ready
}
