package asset

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"math/bits"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
	"github.com/gibbon-engine/gibbon/vfs"
)

const (
	gridSide = 128
	viewSide = 256
)

// addWall adds a mesh from -1 to 1 with three LODs, and its unlit material. Its
// texture's mip n is grey, 200 - 20n.
func addWall(b *assettest.Bundle, name string, side int) {
	texture := resource.Default[resource.CookedTexture]()
	texture.SRGB, texture.Width, texture.Height, texture.Mips = true, side, side, bits.Len(uint(side))
	var texels []byte
	for mip := texture.Mips - 1; mip >= 0; mip-- {
		grey := byte(max(200-20*mip, 0))
		texels = append(texels, bytes.Repeat([]byte{grey, grey, grey, 255}, int(texture.ImageBytes(mip)/4))...)
	}
	assettest.Add(b, name+"-texture", resource.TypeTexture, texture, texels...)
	m, slot := resource.Default[resource.Material](), resource.Default[resource.Slot]()
	m.Unlit, m.BaseColorTexture, slot.Texture = true, &slot, ref(name+"-texture")
	assettest.Add(b, name+"-material", resource.TypeMaterial, m)

	const row = gridSide + 1
	var positions, uvs resource.Array[float32]
	for i := range row * row {
		u, v := float32(i%row)/gridSide, float32(i/row)/gridSide
		positions, uvs = append(positions, 2*u-1, 2*v-1, 0), append(uvs, u, v)
	}
	p := resource.Default[resource.CookedPrimitive]()
	p.Material, p.Vertices, p.UVs = ref(name+"-material"), row*row, []resource.Stream{resource.Default[resource.Stream]()}
	p.Positions.Data, p.UVs[0].Data = positions.Bytes(), uvs.Bytes()
	p.Normals.Encoding, p.Normals.Data = resource.Oct16, make([]byte, 4*p.Vertices)
	for n, step := range []uint16{1, 2, 64} {
		lod := resource.LOD{Error: 0.05 * float32(n*n)}
		for y := uint16(0); y < gridSide; y += step {
			for x := uint16(0); x < gridSide; x += step {
				at := y*row + x
				lod.Indices16 = append(lod.Indices16, at, at+step, at+step*row+step, at, at+step*row+step, at+step*row)
			}
		}
		p.LODs = append(p.LODs, lod)
	}
	assettest.Add(b, name, resource.TypeMesh, resource.CookedMesh{
		Bounds: resource.Bounds{Min: [3]float32{-1, -1, 0}, Max: [3]float32{1, 1, 0}}, Primitives: []resource.CookedPrimitive{p},
	})
}

// metered counts the bytes that are read of a catalog's assets, and fails reads that end past limit, if that is set.
type metered struct {
	vfs.Catalog
	bytes, limit atomic.Int64
}

type meteredAsset struct {
	*metered
	asset vfs.Asset
}

func (m *metered) Find(ref resource.Ref) (vfs.Asset, error) {
	a, err := m.Catalog.Find(ref)
	a.ReaderAt = meteredAsset{m, a}
	return a, err
}

func (m meteredAsset) ReadAt(p []byte, offset int64) (int, error) {
	if limit := m.limit.Load(); limit > 0 && m.asset.Type == resource.TypeTexture && offset+int64(len(p)) > limit {
		return 0, io.ErrUnexpectedEOF
	}
	m.bytes.Add(int64(len(p)))
	return m.asset.ReadAt(p, offset)
}

func walls(t testing.TB, count int) *metered {
	b := assettest.New(t)
	for i := range count {
		addWall(b, fmt.Sprint("wall", i), 256)
	}
	return &metered{Catalog: b.Mount()}
}

// A gallery draws meshes that stand 1,000 apart along x.
type gallery struct {
	*Library
	t        testing.TB
	log      *bytes.Buffer
	viewport *render.Viewport
	scene    render.Scene
	meshes   []Handle[Mesh]
	// The camera faces the mesh with the index at, from a distance.
	at       int
	distance float32
}

func newGallery(t testing.TB, c vfs.Catalog, budget int64, names ...string) *gallery {
	rendertest.Use(t)
	r, err := render.New(nil)
	fixture.Check(t, err)
	t.Cleanup(func() { fixture.Check(t, r.Close()) })
	g := &gallery{t: t, distance: 1}
	g.viewport, err = r.NewViewport(viewSide, viewSide)
	fixture.Check(t, err)
	t.Cleanup(g.viewport.Destroy)
	g.Library, g.log = open(t, c, Options{Renderer: r, Budget: budget})
	g.load(names...)
	return g
}

func (g *gallery) load(names ...string) {
	for _, name := range names {
		g.meshes = append(g.meshes, Load(g.Library, Meshes, ref(name), Normal))
	}
	wait(g.t, g.Library)
	for i, h := range g.meshes {
		g.scene.Add(render.Object{Mesh: h.Get().Loaded, Materials: h.Get().Paints, Transform: place(1000*float32(i), 0)})
	}
	g.t.Cleanup(g.scene.Destroy)
}

func (g *gallery) snapshot() *render.Snapshot {
	camera := render.Camera{Transform: place(1000*float32(g.at), g.distance), FOV: math.Pi / 2, Near: 0.1, Exposure: 1, ToneMap: render.Neutral}
	return &render.Snapshot{Scene: &g.scene, Views: []render.View{{Viewport: g.viewport, Camera: camera, Without: render.Antialiasing | render.Occlusion | render.Shadows}}}
}

func place(x, z float32) space.Transform {
	return space.Compose(space.Vec{x, 0, z}, [4]float32{3: 1}, space.Vec{1, 1, 1})
}

func (g *gallery) draw() error { return g.Renderer().Render(g.snapshot()) }

func (g *gallery) settle() {
	fixture.Check(g.t, g.Settle(g.t.Context(), g.snapshot()))
	fixture.Check(g.t, g.draw())
}

// play draws frames until streaming has had its time, and checks the budget in each.
func (g *gallery) play() {
	g.t.Helper()
	for range recentFrames + 3 { // Empty frames, until earlier views are forgotten.
		fixture.Check(g.t, g.Renderer().Render(new(render.Snapshot)))
	}
	for range 7 {
		g.Update()
		if r := g.Residency(); r.Bytes > r.Budget {
			g.t.Fatalf("%+v is over the budget", r)
		}
		fixture.Check(g.t, g.draw())
		g.queue.group.Wait()
	}
}

func (g *gallery) middle() [3]uint8 {
	picture, err := g.viewport.Capture()
	fixture.Check(g.t, err)
	r, green, b, _ := picture.At(viewSide/2, viewSide/2).RGBA()
	return [3]uint8{uint8(r >> 8), uint8(green >> 8), uint8(b >> 8)}
}

// shows checks which mip is in the middle of the picture. The tone map takes 0.04 off its light.
func (g *gallery) shows(mip int) {
	g.t.Helper()
	if got := int(g.middle()[0]); got < 200-20*mip-12 || got > 200-20*mip {
		g.t.Errorf("the picture has the grey %d, which is not mip %d", got, mip)
	}
}

// tops returns the finest mip and LOD that a wall holds.
func (g *gallery) tops(i int) [2]int {
	m := g.meshes[i].Get()
	return [2]int{m.materials[0].Get().textures[0].Get().Loaded.Top(), m.Loaded.Top()}
}

func TestOnlyWhatIsWantedIsRead(t *testing.T) {
	c := walls(t, 2)
	g := newGallery(t, c, 0, "wall0", "wall1")
	equal(t, g.tops(0), [2]int{2, 2})
	base := g.Residency().Bytes
	if read := c.bytes.Load(); read > base+6*resource.LayoutGuess {
		t.Errorf("%d bytes were read, for %d of the coarsest levels", read, base)
	}
	g.distance = 200
	g.play()
	equal(t, g.Residency().Bytes, base)
	g.distance = 1
	g.play()
	g.shows(0)
	equal(t, g.tops(0), [2]int{0, 0})
	equal(t, g.tops(1), [2]int{2, 2})
	if read, held := c.bytes.Load(), g.Residency().Bytes; read > held+baseBytes+6*resource.LayoutGuess {
		t.Errorf("%d bytes were read, and %d are held", read, held)
	}
	equal(t, testing.AllocsPerRun(10, g.Update), 0)

	g.Reload(nil, ref("wall0-texture").GUID, ref("wall0").GUID)
	wait(t, g.Library)
	equal(t, g.tops(0), [2]int{0, 0}) // A reload must not blur what is in view.
}

// wallBytes returns what a wall takes at its coarsest and whole.
func wallBytes(t *testing.T) (base, whole int64) {
	g := newGallery(t, walls(t, 1), 0, "wall0")
	base = g.Residency().Bytes
	g.settle()
	equal(t, g.tops(0), [2]int{0, 0})
	return base, g.Residency().Bytes
}

func TestTheBudgetHolds(t *testing.T) {
	base, whole := wallBytes(t)
	g := newGallery(t, walls(t, 3), whole+2*base, "wall0", "wall1", "wall2")
	for _, g.at = range []int{0, 1, 2, 0} {
		g.play()
		g.shows(0)
		equal(t, g.tops(g.at), [2]int{0, 0})
	}

	// Too little for the one in view. Whatever went before, Settle gives the same.
	g.options.Budget = 3*base + (whole-base)/3
	var tops [][2]int
	for _, before := range []int{1, 0} {
		g.at = before
		g.play()
		g.at = 0
		g.settle()
		g.shows(1)
		tops = append(tops, g.tops(0), g.tops(1))
	}
	equal(t, fmt.Sprint(tops), "[[1 1] [2 2] [1 1] [2 2]]")
}

func TestADamagedMipLeavesTheCoarserOnes(t *testing.T) {
	c := walls(t, 1)
	c.limit.Store(128 << 10)
	g := newGallery(t, c, 0, "wall0")
	g.play()
	g.shows(1)
	if g.Faults() == nil || strings.Count(g.log.String(), "\n") != 1 || !strings.Contains(g.log.String(), "test.gpkg: wall0-texture.texture.gres") {
		t.Errorf("the log has:\n%s", g.log)
	}
}

func TestPlaceholdersShow(t *testing.T) {
	b := assettest.New(t)
	b.Square("unpainted", "gone")
	m, slot := resource.Default[resource.Material](), resource.Default[resource.Slot]()
	m.Unlit, m.BaseColorTexture, slot.Texture = true, &slot, ref("gone")
	assettest.Add(b, "blank", resource.TypeMaterial, m)
	b.Square("untextured", "blank")
	g := newGallery(t, b.Mount(), 0, "gone", "unpainted", "untextured")
	g.distance = 3
	for g.at = range g.meshes {
		g.settle()
		if c := g.middle(); c[0] < 200 || c[1] > 100 || c[2] < 200 {
			t.Errorf("mesh %d is %v, not magenta", g.at, c)
		}
	}
}

func TestWithoutARendererOnlyLayoutsAreRead(t *testing.T) {
	c := walls(t, 1)
	l, _ := open(t, c, Options{})
	h := Load(l, Meshes, ref("wall0"), Normal)
	fixture.Check(t, h.Wait(t.Context()))
	if m := h.Get(); c.bytes.Load() > 3*resource.LayoutGuess || m.Bounds.Max != (space.Vec{1, 1, 0}) || l.Len() != 3 {
		t.Errorf("%d bytes were read, for %d assets with the bounds %v", c.bytes.Load(), l.Len(), m.Bounds)
	}
	positions, err := h.Get().Positions()
	if err != nil || len(positions) != h.Get().Vertices || positions[len(positions)-1] != (space.Vec{1, 1, 0}) {
		t.Errorf("%d positions: %v", len(positions), err)
	}
}

func TestTargetsFitTheBudgetInAnyOrder(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		l := New(nil, Options{Budget: rapid.Int64Range(1, 3000).Draw(rt, "budget")})
		var least, wanted int64
		for i := range rapid.IntRange(1, 12).Draw(rt, "assets") {
			s := &stream{key: key{ref: ref(fmt.Sprint(i))}, sizes: []int64{1024, 256, 64, 16}[rapid.IntRange(0, 3).Draw(rt, "size"):]}
			s.want = rapid.IntRange(0, s.base()).Draw(rt, "want")
			l.streams, least, wanted = append(l.streams, s), least+s.sizes[s.base()], wanted+s.sizes[s.want]
		}
		l.aim()
		var total int64
		targets := map[*stream]int{}
		for _, s := range l.streams {
			total, targets[s] = total+s.sizes[s.target], s.target
			for _, other := range l.streams {
				if s.target < s.want || other.target < other.base() && s.target-s.want > other.target-other.want+1 {
					rt.Fatalf("%+v is treated unlike %+v", s, other)
				}
			}
		}
		if total > max(l.options.Budget, least) || wanted <= l.options.Budget && total != wanted {
			rt.Fatalf("the targets take %d, and %d is wanted", total, wanted)
		}
		slices.Reverse(l.streams)
		l.aim()
		for s, target := range targets {
			if s.target != target {
				rt.Fatalf("the order of loading changes the target of %+v", s)
			}
		}
	})
}
