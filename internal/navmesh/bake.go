// Package navmesh finds where an upright cylinder can stand among triangles, and
// covers that ground with few triangles of its own.
//
// The level is cut into tiles, which are baked apart. Its surfaces are measured in
// columns (field.go), the floors with room for the agent are linked and narrowed
// by its radius (ground.go), and parted into regions that do not lie over themselves
// (region.go), much as Mononen describes for Recast. A region's outline is
// simplified (outline.go) and triangulated (delaunay.go), and the tiles are joined (weld.go).
// A tile that an earlier bake has seen need not be baked again (recall.go).
//
// Heights and outlines are integers, and each product of floats is rounded
// explicitly, so the result is the same on any machine and for any number of workers.
//
// A border may be a cell too near a wall, or four too far. A floor must face up,
// and lie within a million cells of the root. Baking takes 40 bytes for each placed
// triangle.
package navmesh

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/gibbon-engine/gibbon/internal/exact"
)

// The limits.
const (
	// MaxTriangles is the most that all shapes may have together.
	MaxTriangles = 50_000_000
	// MaxTiles is the most squares of TileCells by TileCells that may hold geometry.
	MaxTiles  = 1 << 14
	TileCells = 128
	// MaxCells is how far from the origin geometry may lie.
	MaxCells = 1 << 20
	// maxBinned is the most pairs of a triangle and a tile that it may touch.
	maxBinned = 4 * MaxTriangles
)

// sub is the parts of a cell's side that vertices and heights are measured in.
const sub = 256

// ErrLimit is wrapped by the errors for a level that is too large.
var ErrLimit = errors.New("the level is too large to bake")

// A Shape is triangles, counter-clockwise from outside, placed in the level.
type Shape struct {
	// Positions has 3 numbers a vertex, and Indices 3 of those vertices a triangle.
	Positions []float32
	Indices   []uint32
	// Transform has a row for each axis of the level.
	Transform [3][4]float64
	// Obstacle is never walked on. Solid, for a convex shape, has its inside filled.
	Obstacle, Solid bool
}

// Options are in the level's units, and Slope in radians. The step must be less
// than the height, and the cell no more than the radius.
type Options struct {
	Radius, Height, Slope, Step float64
	// Cell is the side of a column, and Detail how far the mesh may be above or below the ground.
	Cell, Detail float64
	// Island is the least area of ground that is kept.
	Island float64
	// Parallel, where set, calls do for each i below n, perhaps at once.
	Parallel func(n int, do func(i int))
	// Recall, where set, returns what bake does, now or when it was called for the same
	// tile, which is named by a hash of all that shapes it. Parallel's calls call it.
	Recall func(tile [sha256.Size]byte, bake func() ([]byte, error)) ([]byte, error)
}

// Mesh is triangles that are counter-clockwise from above, which is +Y.
type Mesh struct {
	Positions []float32
	Indices   []uint32
	// Across has, for the edge that starts at each index, the index at which its
	// neighbour's starts, or Wall or Brink.
	Across []uint32
}

// The edges without a neighbour: where something is in the way, and where the ground ends.
const (
	Wall = 1<<32 - 1 - iota
	Brink
)

// A point is in parts of a cell, except on outlines, where x and z are in cells.
type point struct{ x, y, z int32 }

// A face is a triangle of the level.
type face struct {
	corners [3]int32
	// solid numbers the solid that it is a side of, from 1.
	solid    int32
	walkable bool
}

// level is what all tiles read.
type level struct {
	points []point
	faces  []face
	measures
}

// measures are the agent's.
type measures struct {
	// These are in parts of a cell.
	height, climb, detail int32
	// radius2 is the radius squared in cells, reach the radius rounded up, and
	// border the cells that a tile must see past its sides.
	radius2       float64
	reach, border int32
}

// Bake returns the ground of a level, which may be none.
func Bake(ctx context.Context, shapes []Shape, o Options) (*Mesh, error) {
	parts := func(length float64) int32 { return int32(min(math.Round(length/o.Cell*sub), MaxCells*sub)) }
	radius := math.Round(o.Radius/o.Cell*sub) / sub
	l := &level{measures: measures{height: max(parts(o.Height), 4), radius2: radius * radius, reach: int32(math.Ceil(radius))}}
	// Neighbouring columns on the steepest slope must be within a step of each other.
	l.climb = min(max(parts(o.Step), int32(exact.Tan(o.Slope)*sub))+2, l.height-1)
	l.detail, l.border = max(min(parts(o.Detail), l.height/4), 1), l.reach+3
	if err := l.place(ctx, shapes, o); err != nil {
		return nil, err
	}
	tiles, err := l.bin(ctx, o.Cell)
	if err != nil {
		return nil, err
	}
	bakers := sync.Pool{New: func() any { return newBaker(l) }}
	errs := make([]error, len(tiles))
	bake := func(i int) {
		b, t := bakers.Get().(*baker), tiles[i]
		if o.Recall != nil {
			errs[i] = b.recall(ctx, t, o)
		} else {
			errs[i] = b.bake(ctx, t)
		}
		t.faces = nil
		bakers.Put(b)
	}
	if o.Parallel != nil {
		o.Parallel(len(tiles), bake)
	} else {
		for i := range tiles {
			bake(i)
		}
	}
	if err := cmp.Or(ctx.Err(), cmp.Or(errs...)); err != nil {
		return nil, err
	}
	return weld(tiles, l.detail, o), nil
}

// checkEvery is how many triangles pass between looks at the context.
const checkEvery = 1 << 12

// place brings all shapes into the level's space.
func (l *level) place(ctx context.Context, shapes []Shape, o Options) error {
	triangles, vertices := 0, 0
	for _, s := range shapes {
		triangles, vertices = triangles+len(s.Indices)/3, vertices+len(s.Positions)/3
	}
	if triangles > MaxTriangles || vertices > 3*MaxTriangles {
		return fmt.Errorf("%w: it has %d triangles, and the limit is %d", ErrLimit, triangles, MaxTriangles)
	}
	l.points, l.faces = make([]point, 0, vertices), make([]face, 0, triangles)
	upright, scale := exact.Cos(o.Slope+0.002), sub/o.Cell // The slope itself is walkable, however it was rounded.
	var placed []vector
	for number, s := range shapes {
		first, m := int32(len(l.points)), &s.Transform
		placed = placed[:0]
		for p := range slices.Chunk(s.Positions, 3) {
			var v vector
			for axis := range v {
				v[axis] = vector(m[axis][:3]).dot(vectorOf(p)) + m[axis][3]
				if !(math.Abs(v[axis]) <= MaxCells*o.Cell) {
					return fmt.Errorf("%w: it has a vertex at %.6g on an axis, and the limit is %.6g", ErrLimit, v[axis], MaxCells*o.Cell)
				}
			}
			placed = append(placed, v)
			l.points = append(l.points, point{int32(math.Round(v[0] * scale)), int32(math.Round(v[1] * scale)), int32(math.Round(v[2] * scale))})
		}
		mirrors := vector(m[0][:3]).cross(vector(m[1][:3])).dot(vector(m[2][:3])) < 0
		for t := range slices.Chunk(s.Indices, 3) {
			if len(l.faces)%checkEvery == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			a, b, c := t[0], t[1], t[2]
			if mirrors {
				b, c = c, b
			}
			normal := placed[b].sub(placed[a]).cross(placed[c].sub(placed[a]))
			if normal == (vector{}) {
				continue
			}
			f := face{corners: [3]int32{first + int32(a), first + int32(b), first + int32(c)}}
			if f.walkable = !s.Obstacle && normal[1] >= upright*math.Sqrt(normal.dot(normal)); s.Solid {
				f.solid = int32(number) + 1
			}
			l.faces = append(l.faces, f)
		}
	}
	return nil
}

// A tile is the faces that come near a square of cells, and then the triangles that it gives.
type tile struct {
	x, z      int32 // its first cell
	faces     []int32
	triangles []triangle
}

// endsSolid reports whether the next of a tile's faces, after the nth, is not of the same solid.
func (l *level) endsSolid(t *tile, n int) bool {
	return n+1 == len(t.faces) || l.faces[t.faces[n+1]].solid != l.faces[t.faces[n]].solid
}

// bin returns the tiles that faces come near, row by row.
func (l *level) bin(ctx context.Context, cell float64) ([]*tile, error) {
	x0, z0 := int32(MaxCells), int32(MaxCells)
	for _, p := range l.points {
		x0, z0 = min(x0, p.x>>8), min(z0, p.z>>8)
	}
	tiles, binned := map[[2]int32]*tile{}, 0
	last := &tile{x: math.MinInt32}
	for i, f := range l.faces {
		if i%checkEvery == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		a, b, c := l.points[f.corners[0]], l.points[f.corners[1]], l.points[f.corners[2]]
		left, right := max(min(a.x, b.x, c.x)>>8-x0-l.border, 0), max(a.x, b.x, c.x)>>8+l.border
		near, far := max(min(a.z, b.z, c.z)>>8-z0-l.border, 0), max(a.z, b.z, c.z)>>8+l.border
		for z := z0 + near/TileCells*TileCells; z <= far; z += TileCells {
			for x := x0 + left/TileCells*TileCells; x <= right; x += TileCells {
				if last.x != x || last.z != z {
					if last = tiles[[2]int32{x, z}]; last == nil {
						last = &tile{x: x, z: z}
						tiles[[2]int32{x, z}] = last
					}
				}
				if binned++; len(tiles) > MaxTiles || binned > maxBinned {
					return nil, fmt.Errorf("%w: it covers more than %d squares of %.4g a side, or covers them very many times", ErrLimit, MaxTiles, TileCells*cell)
				}
				last.faces = append(last.faces, int32(i))
			}
		}
	}
	return slices.SortedFunc(maps.Values(tiles), func(a, b *tile) int { return cmp.Or(cmp.Compare(a.z, b.z), cmp.Compare(a.x, b.x)) }), nil
}

// A baker bakes tile after tile in the same memory. Each stage holds the one before.
type baker struct {
	region
	outline outline
	mesh    triangulation
}

func newBaker(l *level) *baker {
	b := new(baker)
	b.field = newField(l)
	return b
}

func (b *baker) bake(ctx context.Context, t *tile) error {
	if !b.measure(ctx, t) {
		return ctx.Err()
	}
	b.findFloors()
	b.erode()
	for range b.regions {
		b.outline.trace(&b.region)
		b.outline.simplify(b.detail)
		b.mesh.fill(&b.outline)
		b.mesh.refine(&b.region)
		t.triangles = b.mesh.appendTo(t.triangles, t.x, t.z)
	}
	return nil
}
