package render

import (
	"bytes"
	"testing"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

// stepped returns the quad with two coarser levels: its lower right half, and then its upper left.
func stepped() resource.CookedPrimitive {
	p := quad()
	p.LODs = append(p.LODs, resource.LOD{Error: 0.1, Indices16: []uint16{0, 1, 2}}, resource.LOD{Error: 0.3, Indices32: []uint32{0, 2, 3}})
	return p
}

// levelAt tells which level of stepped is drawn around a place.
func levelAt(p picture, x, y, size float64) int {
	lower, upper := p.at(x+size/2, y-size/2).G > 0, p.at(x-size/2, y+size/2).G > 0
	return map[[2]bool]int{{true, true}: 0, {true, false}: 1, {false, true}: 2, {false, false}: -1}[[2]bool{lower, upper}]
}

func TestLevelFollowsSizeAndResidency(t *testing.T) {
	s := newStage(t)
	coarse := stepped()
	coarse.LODs[0].Indices16, coarse.LODs[1].Indices16 = nil, nil
	mesh := s.mesh(coarse)
	// A unit covers 16 pixels, so a level's error is under one at the scales 0.625 and 0.208.
	places := [][3]float64{{-0.35, 0.35, 0.65}, {0.65, -0.65, 0.3}, {-0.7, -0.7, 0.2}}
	var largest Handle
	for i := range places {
		p := places[len(places)-1-i]
		largest = s.add(mesh, unlit(1, 1, 1, 1), nil, space.Compose(space.Vec{float32(p[0]), float32(p[1])}, space.NoTurn(), one.Scale(float32(p[2]))))
	}
	want := func(what string, levels ...int) {
		t.Helper()
		got := s.draw()
		for i, level := range levels {
			if drawn := levelAt(got, places[i][0], places[i][1], places[i][2]); drawn != level {
				t.Errorf("%s, object %d is drawn at level %d, want %d", what, i, drawn, level)
			}
		}
	}
	if _, frame := mesh.Wanted(); frame != 0 || mesh.Top() != 2 {
		t.Errorf("before any frame it holds level %d, and was wanted in frame %d", mesh.Top(), frame)
	}
	s.check(s.Survey(&s.Snapshot))
	if level, frame := mesh.Wanted(); level != 0 || frame == 0 {
		t.Errorf("level %d was wanted in frame %d", level, frame)
	}
	want("with only the coarsest", 2, 2, 2)
	before := mesh.Bytes()
	s.check(mesh.Refine(&resource.CookedMesh{Primitives: []resource.CookedPrimitive{stepped()}}))
	want("refined", 0, 1, 2)
	s.Views[0].LOD = 2
	want("forced", 1, 1, 1)
	s.Views[0].LOD = 0
	s.check(mesh.Shrink(1))
	want("shrunk", 1, 1, 2)
	if s.check(mesh.Shrink(9)); mesh.Bytes() != before {
		t.Errorf("shrunk again, it takes %d bytes, and at first %d", mesh.Bytes(), before)
	}

	s.Scene.Move(largest, at(2.1, 0, 0))
	for range 2*demandFrames + 3 {
		s.check(s.Render(&s.Snapshot))
	}
	if level, _ := mesh.Wanted(); level != 1 {
		t.Errorf("with the largest object culled, level %d is wanted", level)
	}
}

func TestMipsComeAndGoUnderAMaterial(t *testing.T) {
	s := newStage(t)
	empty := s.AssetBytes()
	// Mip m is the grey 20 m. The top one is more than one frame's budget.
	layout := resource.CookedTexture{Format: resource.FormatRGBA8, Width: 2048, Height: 1024, Mips: 12, Faces: 1, Layers: 1}
	var body []byte
	for mip := layout.Mips - 1; mip >= 0; mip-- {
		body = append(body, bytes.Repeat([]byte{byte(20 * mip)}, int(layout.ImageBytes(mip)))...)
	}
	m, with := unlit(1, 1, 1, 1), textures{}
	m.BaseColorTexture = s.slot(with, layout, body[:layout.Mip(7).Offset+5])
	m.BaseColorTexture.MipFilter = "nearest"
	texture := with[m.BaseColorTexture.Texture]
	h := s.add(s.quad, m, with, at(0, 0, 0))
	s.draw().want("with mips from 8 on", 0, 0, 8*20.0/255)
	s.check(s.Survey(&s.Snapshot))
	wanted, _ := texture.Wanted()
	if wanted != 4 { // 1,024 texels over 32 pixels, and one to spare
		t.Errorf("mip %d is wanted", wanted)
	}
	s.check(texture.Refine(body[:layout.Mip(wanted-1).Offset]))
	refined := s.draw()

	s.check(texture.Stream(body))
	frames := 0
	for ; texture.Streaming(); frames++ {
		if texture.Top() != wanted || !bytes.Equal(s.draw().Pix, refined.Pix) {
			t.Fatalf("finer mips than it wants changed the picture, or were used before they were whole")
		}
	}
	s.Scene.Move(h, scaled(space.Vec{0, 99}, 100, 100)) // its last rows, close up
	if s.draw().want("with all mips", 0, 0, 0); frames != 3 {
		t.Errorf("10.7 MiB took %d frames", frames)
	}
	s.check(texture.Shrink(3))
	s.draw().want("shrunk", 0, 0, 3*20.0/255)

	s.check(texture.Stream(body))
	texture.Destroy()
	s.draw().want("without its texture, as bright as 1", 0, 0, 0.88)
	material := s.Scene.groups[0].material
	material.Destroy()
	s.draw().want("with the default material, and no light", 0, 0, 0)
	if got := s.AssetBytes(); got != empty {
		t.Errorf("assets take %d bytes, and at first %d", got, empty)
	}
}
