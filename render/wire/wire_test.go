package wire

import (
	"math"
	"reflect"
	"testing"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/render/space"
)

func TestLinesAreProjectedAndClipped(t *testing.T) {
	at := space.Compose(space.Vec{0, 0, 4}, space.NoTurn(), space.Vec{2, 2, 2})
	lens, flat := render.Camera{Transform: at, FOV: math.Pi / 2, Near: 1}, render.Camera{Transform: at, HalfHeight: 10}
	for name, c := range map[string]struct {
		camera   render.Camera
		from, to space.Vec
		want     []canvas.Point
	}{
		"whole":            {lens, space.Vec{}, space.Vec{1, 2, 0}, []canvas.Point{{X: 120, Y: 50}, {X: 132.5, Y: 25}}},
		"orthographic":     {flat, space.Vec{}, space.Vec{1, 2, -50}, []canvas.Point{{X: 120, Y: 50}, {X: 125, Y: 40}}},
		"past the sides":   {lens, space.Vec{-16, 0, 0}, space.Vec{16, 0, 0}, []canvas.Point{{X: 20, Y: 50}, {X: 220, Y: 50}}},
		"past the camera":  {lens, space.Vec{0, -0.5, 0}, space.Vec{0, -0.5, 8}, []canvas.Point{{X: 120, Y: 56.25}, {X: 120, Y: 75}}},
		"behind":           {lens, space.Vec{0, 0, 5}, space.Vec{1, 0, 9}, nil},
		"around a corner":  {lens, space.Vec{20, 0, 0}, space.Vec{0, 10, 0}, nil},
		"that is no place": {lens, space.Vec{float32(math.NaN())}, space.Vec{}, nil},
	} {
		var got, want canvas.List
		got.Reset(300, 100)
		want.Reset(300, 100)
		pen := New(&got, c.camera, canvas.Rect{X: 20, W: 200, H: 100})
		pen.zoom = math.Round(pen.zoom*1e4) / 1e4 // A right angle is not exact as a float32.
		if pen.Line(c.from, c.to, 1, canvas.Color{A: 255}); c.want != nil {
			want.Line(c.want[0], c.want[1], 1, canvas.Color{A: 255})
		}
		if !reflect.DeepEqual(&got, &want) {
			t.Errorf("a line %s is %+v, want %v", name, got, c.want)
		}
	}
}
