package nav

import (
	"reflect"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// Register adds the components of this package. It comes before physics, so that
// a character heeds its agent in the same step.
func Register(types *world.Types) {
	world.Register[Navigation](types, resource.NodeNavigation)
	world.Register[resource.NavSurface](types, resource.NodeNavSurface)
	world.Register[Agent](types, resource.NodeAgent)
}

// Meshes returns the kind of the cooked navmeshes. One that fails is empty.
func Meshes() *asset.Kind[resource.CookedNavMesh] {
	return asset.Data[resource.CookedNavMesh](resource.TypeNavMesh)
}

type layer struct {
	name string
	Map
	// loading is set while one of its meshes is.
	loading bool
	// known is set once it has had a navigation component, or the lack has been logged.
	known bool
}

// layers is a world's service.
type layers struct{ list []*layer }

func (ls *layers) named(name string) *layer {
	for _, l := range ls.list {
		if l.name == name {
			return l
		}
	}
	ls.list = append(ls.list, &layer{name: name})
	return ls.list[len(ls.list)-1]
}

// follow returns a world's layers, with its meshes as they are loaded and placed now.
func follow(w *world.World) *layers {
	ls := world.Service[*layers](w)
	if ls == nil {
		ls = new(layers)
		world.Provide(w, ls)
	}
	for _, l := range ls.list {
		l.loading = false
	}
	for n, c := range world.Each[Navigation](w) {
		c.follow(n, ls.named(c.Layer))
	}
	return ls
}

func layersOf(w *world.World) []*layer { return follow(w).list }

// MapOf returns the map of one of a world's layers, as its levels are now. The usual layer has no name.
func MapOf(w *world.World, layer string) *Map { return &follow(w).named(layer).Map }

// Navigation is the component that puts a navmesh into its world's map. Its
// methods ask all of that map, so any level's will do, and are in the world's space.
type Navigation struct {
	resource.Navigation

	node   world.Node
	handle asset.Handle[resource.CookedNavMesh]
	layer  *layer
	piece  *Piece
	// plan is the last that Plan found, and scratch the last that Distance did.
	plan, scratch []space.Vec
}

// Init implements [world.Initer].
func (c *Navigation) Init(n world.Node) { c.Changed(n) }

// Changed implements [world.Changer].
func (c *Navigation) Changed(n world.Node) {
	c.handle.Release()
	c.node, c.handle = n, asset.Load(n.Owner().Assets(), Meshes(), c.Mesh, asset.High)
}

// Stop implements [world.Stopper].
func (c *Navigation) Stop(world.Node) {
	c.handle.Release()
	c.part()
}

func (c *Navigation) part() {
	if c.piece != nil {
		c.layer.Remove(c.piece)
		c.piece = nil
	}
}

func (c *Navigation) follow(n world.Node, l *layer) {
	l.known, l.loading = true, l.loading || c.handle.State() == asset.Loading
	mesh, place := c.handle.Get(), n.World()
	if c.piece != nil && c.piece.mesh == mesh && c.piece.place == place && c.layer == l {
		return
	}
	if c.part(); mesh != nil {
		c.layer, c.piece = l, l.Add(mesh, place)
	}
}

// stepsPerUpdate is what a world spends on [Map.Prepare] in each fixed step.
const stepsPerUpdate = 2000

// FixedUpdate implements [world.FixedUpdater].
func (c *Navigation) FixedUpdate(n world.Node, _ float32) {
	if c.piece == nil {
		follow(n.Owner())
	}
	if c.piece != nil && c.piece == c.layer.pieces[0] {
		c.Map().Prepare(stepsPerUpdate)
	}
}

// Map returns the map of its layer.
func (c *Navigation) Map() *Map { return MapOf(c.node.Owner(), c.Layer) }

// Ready reports whether its mesh has loaded.
func (c *Navigation) Ready() bool { return c.handle.State() == asset.Ready }

// Nearest is [Map.Nearest]. With no mesh it returns the point.
func (c *Navigation) Nearest(point space.Vec) space.Vec {
	point, _ = c.Map().Nearest(point)
	return point
}

// Clear is [Map.Clear].
func (c *Navigation) Clear(from, to space.Vec) bool { return c.Map().Clear(from, to) }

// Distance returns how far it is to walk, or -1 if there is no way.
func (c *Navigation) Distance(from, to space.Vec) float32 {
	var complete bool
	if c.scratch, complete = c.Map().Path(c.scratch[:0], from, to); !complete {
		return -1
	}
	return Length(c.scratch)
}

// Plan finds a path as [Map.Path] does, and returns how many corners it has.
func (c *Navigation) Plan(from, to space.Vec) int {
	c.plan, _ = c.Map().Path(c.plan[:0], from, to)
	return len(c.plan)
}

// Corner returns a point of the last plan. Past either end it is that end.
func (c *Navigation) Corner(i int) space.Vec {
	if len(c.plan) == 0 {
		return space.Vec{}
	}
	return c.plan[min(max(i, 0), len(c.plan)-1)]
}

// Methods implements [resource.Callable], with the vectors that the stored form cannot name.
func (*Navigation) Methods() []reflect.Method {
	return []reflect.Method{
		resource.Method("Clear", (*Navigation).Clear), resource.Method("Corner", (*Navigation).Corner),
		resource.Method("Distance", (*Navigation).Distance), resource.Method("Nearest", (*Navigation).Nearest),
		resource.Method("Plan", (*Navigation).Plan), resource.Method("Ready", (*Navigation).Ready),
	}
}
