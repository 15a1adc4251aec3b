package navmesh

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/collide"
	"github.com/gibbon-engine/gibbon/internal/navmesh"
	"github.com/gibbon-engine/gibbon/internal/standing"
	"github.com/gibbon-engine/gibbon/resource"
)

// A heritage is what a node passes on to those below it.
type heritage struct {
	transform standing.Transform
	// bake is that of the nearest navsurface.
	bake           string
	moving, hidden bool
	// made is the collider that is made from the meshes here, if any.
	made *made
}

// made is a collider without a mesh of its own.
type made struct {
	navmesh.Shape
	// center is what its meshes are moved by, in the level's space.
	center [3]float64
	convex bool
}

type gatherer struct {
	job               *cooker.Job
	meshes, colliders bool
	// loaded holds each mesh, and its hull if that has been asked for.
	loaded, hulls map[resource.GUID]navmesh.Shape
	shapes        []navmesh.Shape
	wraps         []*made
	triangles     int
}

// gather returns what stands still in a level, in the space of its root.
func gather(ctx context.Context, job *cooker.Job, p *resource.NavMesh) ([]navmesh.Shape, error) {
	if p.Level.IsZero() {
		return nil, nil
	}
	g := gatherer{
		job: job, meshes: p.From != "colliders", colliders: p.From != "meshes",
		loaded: map[resource.GUID]navmesh.Shape{}, hulls: map[resource.GUID]navmesh.Shape{},
	}
	nodes, _, err := resource.Expand(p.Level.GUID, func(guid resource.GUID) (*resource.Scene, error) {
		scene := new(resource.Scene)
		if in := g.input(guid, resource.TypeScene); in != nil {
			return scene, resource.Decode(in.Properties, scene)
		}
		return scene, nil
	})
	if err != nil {
		return nil, err
	}
	heritages := make([]heritage, len(nodes))
	for i, n := range nodes {
		s := heritage{transform: standing.Identity()}
		if i > 0 {
			s = heritages[n.Parent]
		}
		if err := g.visit(&s, n.Properties, i == 0); err != nil {
			return nil, fmt.Errorf("at the node %s of the level: %w", cmp.Or(n.Properties.Get("name").Text, string(n.ID)), err)
		}
		if heritages[i] = s; ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if g.triangles > navmesh.MaxTriangles {
			return nil, tooLarge(fmt.Errorf("%w: it has more than %d triangles", navmesh.ErrLimit, navmesh.MaxTriangles))
		}
	}
	for _, m := range g.wraps {
		g.shapes = append(g.shapes, hullOf(m.Shape))
	}
	return g.shapes, nil
}

// input warns of what is missing. A cook refuses that anyway, unless only the game of a mod refers to it.
func (g *gatherer) input(guid resource.GUID, typ string) *cooker.Input {
	if in := g.job.Input(guid); in != nil && in.Type == typ {
		return in
	}
	g.job.Notes = append(g.job.Notes, diag.Warningf("navmesh.missing", "the %s %s is missing, and is left out of the navmesh", typ, guid).
		Fix("restore it or, for a mod, cook against the game's whole build"))
	return nil
}

func (g *gatherer) visit(s *heritage, properties resource.Value, root bool) error {
	var node resource.Node
	err := resource.Decode(properties, &node)
	surface, surfaceErr := standing.Component[resource.NavSurface](properties, resource.NodeNavSurface)
	collider, colliderErr := standing.Component[resource.Collider](properties, resource.NodeCollider)
	mesh, meshErr := standing.Component[resource.MeshNode](properties, resource.NodeMesh)
	if err := cmp.Or(err, surfaceErr, colliderErr, meshErr); err != nil {
		return err
	}
	if !root {
		s.transform = s.transform.Child(&node)
		s.moving, s.hidden = s.moving || standing.Moves(properties), s.hidden || node.Hidden
	} else if node.Scale != [3]float32{1, 1, 1} {
		g.job.Notes = append(g.job.Notes, diag.Warningf("navmesh.scale", "the level's root is scaled, and so is the agent that it is baked for").
			Fix("scale a node below the root"))
	}
	if surface != nil {
		s.bake, s.moving = surface.Bake, false
	}
	if collider != nil || standing.Has(properties, resource.NodeStaticBody) {
		s.made = nil
	}
	if s.moving || s.bake == "ignore" {
		return nil
	}
	if collider != nil && g.colliders {
		if err := g.addCollider(s, collider); err != nil {
			return err
		}
	}
	if mesh == nil || mesh.Mesh.IsZero() || !mesh.Skin.IsZero() {
		return nil
	}
	return g.addMesh(s, mesh)
}

func (g *gatherer) add(s *heritage, shape navmesh.Shape, t standing.Transform) {
	shape.Transform, shape.Obstacle = t, s.bake == "obstacle"
	g.shapes, g.triangles = append(g.shapes, shape), g.triangles+len(shape.Indices)/3
}

func (g *gatherer) addCollider(s *heritage, c *resource.Collider) error {
	centered := s.transform.Times(standing.Compose(c.Center, [4]float32{3: 1}, [3]float32{1, 1, 1}))
	switch convex := c.Shape == resource.ShapeConvex; {
	case !convex && c.Shape != resource.ShapeMesh:
		positions, indices := collide.Triangles(c)
		g.add(s, navmesh.Shape{Positions: positions, Indices: indices, Solid: true}, s.transform)
	case c.Mesh.IsZero():
		s.made = &made{Shape: navmesh.Shape{Transform: standing.Identity(), Obstacle: s.bake == "obstacle"}, convex: convex}
		for axis := range 3 {
			s.made.center[axis] = centered[axis][3] - s.transform[axis][3]
		}
		if convex {
			g.wraps = append(g.wraps, s.made)
		}
	default:
		shape, err := g.mesh(c.Mesh.GUID)
		if err != nil {
			return err
		}
		if convex {
			if _, known := g.hulls[c.Mesh.GUID]; !known {
				g.hulls[c.Mesh.GUID] = hullOf(shape)
			}
			shape = g.hulls[c.Mesh.GUID]
		}
		g.add(s, shape, centered)
	}
	return nil
}

func (g *gatherer) addMesh(s *heritage, node *resource.MeshNode) error {
	drawn := g.meshes && !s.hidden
	if !drawn && s.made == nil {
		return nil
	}
	shape, err := g.mesh(node.Mesh.GUID)
	for i := 0; i < max(len(node.Instances), 1) && g.triangles <= navmesh.MaxTriangles; i++ {
		t := s.transform
		if len(node.Instances) > 0 {
			at := node.Instances[i]
			t = t.Times(standing.Compose([3]float32(at[:]), [4]float32(at[3:]), [3]float32(at[7:])))
		}
		if drawn {
			g.add(s, shape, t)
		}
		if s.made == nil {
			continue
		}
		for axis := range 3 {
			t[axis][3] += s.made.center[axis]
		}
		if s.made.convex {
			s.made.Positions, g.triangles = t.AppendPoints(s.made.Positions, shape.Positions), g.triangles+len(shape.Indices)/3
		} else if !drawn || s.made.center != [3]float64{} {
			g.add(s, shape, t)
		}
	}
	return err
}

// mesh returns the triangles of all of a mesh's primitives.
func (g *gatherer) mesh(guid resource.GUID) (navmesh.Shape, error) {
	shape, known := g.loaded[guid]
	if known {
		return shape, nil
	}
	var geometry resource.Geometry
	if in := g.input(guid, resource.TypeMesh); in != nil {
		if _, err := resource.Unpack(in.Payload, &geometry); err != nil {
			return shape, err
		}
	}
	shape.Positions, shape.Indices = collide.Weld(geometry.Primitives)
	shape.Solid = navmesh.Convex(shape.Positions, shape.Indices)
	g.loaded[guid] = shape
	return shape, nil
}

func hullOf(shape navmesh.Shape) navmesh.Shape {
	shape.Indices, shape.Solid = collide.Hull(shape.Positions), true
	return shape
}
