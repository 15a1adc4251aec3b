package resource

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
)

// The resource type and the components of navigation.
const (
	TypeNavMesh    = "navmesh"
	NodeNavigation = "navigation"
	NodeNavSurface = "navsurface"
	NodeAgent      = "agent"
)

func registerNavigation(r *Registry) {
	Register[NavMesh](r, TypeNavMesh)
	RegisterNode[Navigation](r, NodeNavigation)
	RegisterNode[NavSurface](r, NodeNavSurface)
	RegisterNode[Agent](r, NodeAgent)
}

// NavMesh says what to bake, and for whom. It has no payload, and is cooked as a [CookedNavMesh].
type NavMesh struct {
	// Level is the scene whose geometry is baked, in the space of its root.
	Level Ref `gibbon:",asset=scene"`
	// From says which of the things that stand still count.
	From string `gibbon:",default=all,oneof=all meshes colliders"`

	Radius float32 `gibbon:",default=0.4,range=0.01 100,snap=0.05,group=Agent"`
	Height float32 `gibbon:",default=1.8,range=0.02 1000,snap=0.1"`
	// Slope is the steepest ground that it walks on.
	Slope float32 `gibbon:",default=0.87266463,range=0 1.4,angle"`
	// Step is the highest that it steps up or down.
	Step float32 `gibbon:",default=0.35,range=0 1000,snap=0.05"`

	// Cell is the side of the squares that the level is measured in. Zero is a quarter of the radius.
	Cell float32 `gibbon:",range=0 100,group=Baking"`
	// Detail is how far above or below the ground the mesh may lie.
	Detail float32 `gibbon:",default=0.15,range=0.001 100"`
	// Island is the area below which ground that is joined to no other is left out.
	Island float32 `gibbon:",default=1,range=0 1e9"`
}

// Validate implements [Validator].
func (m *NavMesh) Validate() error {
	switch {
	case m.Step >= m.Height:
		return errors.New("the step must be less than the height")
	case m.Cell != 0 && (m.Cell > m.Radius || 32*m.Cell < m.Radius):
		return errors.New("the cell must be between a 32nd of the radius and the radius, or 0 for a quarter of it")
	}
	return nil
}

// CookedNavMesh is the layout of a cooked navmesh: triangles on which an agent's
// feet may be. Two that share an edge's vertices are joined there.
type CookedNavMesh struct {
	Radius, Height, Step, Cell float32
	// Positions has 3 numbers for each vertex.
	Positions Array[float32]
	// Indices has 3 vertices for each triangle, counter-clockwise from above.
	Indices Array[uint32]
	// Across has, for the edge that starts at each index, the index at which the
	// neighbour's edge starts, or [NavWall] or [NavBrink].
	Across Array[uint32]
}

// Validate implements [Validator], so that no index of a mesh that was read leads outside it.
func (m *CookedNavMesh) Validate() error {
	if len(m.Positions)%3 != 0 || len(m.Indices)%3 != 0 || len(m.Across) != len(m.Indices) {
		return errors.New("the navmesh's arrays do not agree in length")
	}
	if slices.ContainsFunc(m.Positions, func(x float32) bool { return !(x*x < math.MaxFloat32) }) {
		return errors.New("a vertex of the navmesh is not finite")
	}
	if len(m.Indices) > 0 && !(m.Radius >= 0.005 && m.Cell > 0) {
		return errors.New("the navmesh is for an agent without a size")
	}
	next := func(e uint32) uint32 { return e - e%3 + (e+1)%3 }
	for e := range uint32(len(m.Indices)) {
		if int(m.Indices[e]) >= len(m.Positions)/3 {
			return fmt.Errorf("index %d of the navmesh names no vertex", e)
		}
		if twin := m.Across[e]; twin < NavBrink && (int(twin) >= len(m.Across) || twin/3 == e/3 || m.Across[twin] != e || m.Indices[next(twin)] != m.Indices[e]) {
			return fmt.Errorf("edge %d of the navmesh is not its neighbour's", e)
		}
	}
	return nil
}

// The edges that have no neighbour.
const (
	// NavWall is an edge at which something is in the way.
	NavWall = 1<<32 - 1 - iota
	// NavBrink is an edge at which the ground ends, and another level's may begin.
	NavBrink
)

// Navigation puts a navmesh into the world, at its node.
type Navigation struct {
	Mesh Ref `gibbon:",asset=navmesh"`
	// Layer keeps meshes for agents of different sizes apart.
	Layer string
}

// NavSurface says how a node, and all below it, is baked.
type NavSurface struct {
	// Bake is "ignore" to leave it out, "obstacle" for what is in the way and never
	// walked on, and "ground" to count it even if it seems to move.
	Bake string `gibbon:",default=ignore,oneof=ignore obstacle ground"`
}

// Agent walks its node over the navmesh.
type Agent struct {
	// Target is a node to walk to, and to follow when it moves.
	Target NodeRef
	// Speed is in metres a second.
	Speed float32 `gibbon:",default=3,range=0 1000,snap=0.1"`
	// Reach is how near it must come to have arrived.
	Reach float32 `gibbon:",default=0.1,range=0 1e6,snap=0.1"`
	// Turn is how fast, in radians a second, it turns its -Z the way that it goes. Zero leaves its rotation alone.
	Turn float32 `gibbon:",default=10,range=0 1000,angle"`
	// Lift is how far the node is above its feet.
	Lift  float32 `gibbon:",snap=0.05"`
	Layer string
}

// WalkingSpeed is for the [Agent] that steers a character.
func (c *Character) WalkingSpeed() float32 { return c.Speed }

// Methods implements [Callable].
func (Navigation) Methods() []reflect.Method {
	type running interface {
		Clear(from, to [3]float32) bool
		Corner(i int) [3]float32
		Distance(from, to [3]float32) float32
		Nearest(point [3]float32) [3]float32
		Plan(from, to [3]float32) int
		Ready() bool
	}
	return []reflect.Method{
		Method("Clear", running.Clear), Method("Corner", running.Corner), Method("Distance", running.Distance),
		Method("Nearest", running.Nearest), Method("Plan", running.Plan), Method("Ready", running.Ready),
	}
}

// Methods implements [Callable].
func (Agent) Methods() []reflect.Method {
	type running interface {
		Follow(target NodeRef)
		GoTo(point [3]float32)
		Halt()
		Remaining() float32
		Velocity() [3]float32
		Walking() bool
	}
	return []reflect.Method{
		Method("Follow", running.Follow), Method("GoTo", running.GoTo), Method("Halt", running.Halt),
		Method("Remaining", running.Remaining), Method("Velocity", running.Velocity), Method("Walking", running.Walking),
	}
}
