// Package orrery is a small game with Go types of its own: a resource, a component
// and a service. This folder is also its project. To play it:
//
//	go run ./toolchain run
package orrery

import (
	"math"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/player"
	"github.com/gibbon-engine/gibbon/runtime/stage"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// Game is all that the player and the toolchain need to know.
var Game = player.Game{
	Name: "Orrery",
	Register: func(types *world.Types) {
		resource.Register[Planet](types.Registry(), "planet")
		world.Register[Orbit](types, "orbit")
	},
	Setup: func(s *player.Session) error {
		world.Provide(s.World, &Calendar{DaysPerSecond: 30})
		return nil
	},
}

// Planet is a resource type. Its tags are enough for the toolchain to check it,
// and to ship the material that it refers to.
type Planet struct {
	Radius  float32      `gibbon:",default=0.3,range=0.01 10,snap=0.05"`
	Surface resource.Ref `gibbon:",asset=material"`
}

var planets = asset.Data[Planet]("planet")

// Calendar is a service: one for the world, handed to each component that asks.
type Calendar struct{ DaysPerSecond float32 }

// Orbit is a component. It carries its node around the parent, dresses the node's
// mesh as a planet, and emits the signal "year" at each turn.
type Orbit struct {
	Planet   resource.Ref `gibbon:",asset=planet"`
	Distance float32      `gibbon:",default=2,range=0 100,group=Path"`
	Days     float32      `gibbon:",default=365,range=1 100000"`
	Phase    float32      `gibbon:",angle"`

	calendar *Calendar      `gibbon:",service"`
	assets   *asset.Library `gibbon:",service"`
	planet   asset.Handle[Planet]
	version  uint64
}

// Init begins to load the planet.
func (o *Orbit) Init(world.Node) { o.planet = asset.Load(o.assets, planets, o.Planet, asset.Normal) }

// Stop lets go of it.
func (o *Orbit) Stop(world.Node) { o.planet.Release() }

// Update moves the node.
func (o *Orbit) Update(n world.Node, dt float32) {
	if o.Phase += 2 * math.Pi * dt * o.calendar.DaysPerSecond / o.Days; o.Phase >= 2*math.Pi {
		o.Phase -= 2 * math.Pi
		n.Emit(world.Signal{Name: "year"})
	}
	n.SetTranslation(space.Turn(space.Vec{0, 1, 0}, o.Phase).Rotate(space.Vec{o.Distance, 0, 0}))

	// The version changes when the planet arrives, and when its file is saved under `run`.
	if mesh := world.Get[stage.Mesh](n); mesh != nil && o.version != o.planet.Version() {
		p := o.planet.Get()
		o.version, mesh.Materials = o.planet.Version(), []resource.Swap{{To: p.Surface}}
		world.Changed[stage.Mesh](n)
		n.SetScale(space.Vec{p.Radius, p.Radius, p.Radius})
	}
}
