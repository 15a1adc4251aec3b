package project

import (
	"reflect"
	"testing"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

func TestAnglesAndColoursAreReadAsPeopleSpellThem(t *testing.T) {
	angle := resource.Field{Type: reflect.TypeFor[float32](), Angle: true}
	rotation := resource.Field{Type: reflect.TypeFor[[4]float32](), Name: "rotation"}
	rgb := resource.Field{Type: reflect.TypeFor[[3]float32](), Color: true}
	rgba := resource.Field{Type: reflect.TypeFor[[4]float32](), Color: true}
	for _, c := range []struct {
		field      resource.Field
		text, want string
	}{
		{angle, "90deg", "1.5707963"},
		{angle, "0.5", "0.5"},
		{angle, "NaNdeg", `"NaNdeg"`},
		{resource.Field{Type: angle.Type}, "90deg", `"90deg"`},
		{resource.Field{Type: reflect.TypeFor[[]float32](), Name: "to"}, "0 -180deg 0", "[0, -3.1415927, 0]"},
		{rotation, "0 180deg 0", "[0, 1, 0, 0]"},
		{rotation, "0 0.6 0 0.8", "[0, 0.6, 0, 0.8]"},
		{rotation, "0 up 0", `[0, "up", 0]`},
		{resource.Field{Type: rgb.Type, Name: "scale"}, "2", "[2, 2, 2]"},
		{resource.Field{Type: reflect.TypeFor[[]resource.Binding]()}, "key/w mouse/left + mouse/x * 2 -key/s", `["key/w", "mouse/left + mouse/x * 2", "-key/s"]`},
		{resource.Field{Type: reflect.TypeFor[[]string]()}, "Very easy, Hard, 3", `["Very easy", "Hard", "3"]`},
		{rgb, "#ff8000", "[1, 0.2159, 0]"},
		{rgba, "#010203", "[0.0003, 0.0006, 0.0009, 1]"},
		{rgba, "#ffffff33", "[1, 1, 1, 0.2]"},
		{rgb, "#ffffff33", `["#ffffff33"]`},
	} {
		want, err := resource.ParseValue([]byte(c.want))
		if got := parseSpelled(c.field, c.text); err != nil || !got.Equal(want) {
			t.Errorf("%s gives %s, want %s (%v)", c.text, got, c.want, err)
		}
	}

	var got space.Quat
	if err := resource.Decode(parseSpelled(rotation, "-0.4 2 0.7"), &got); err != nil {
		t.Fatal(err)
	}
	for i, want := range space.FromEuler(space.Vec{-0.4, 2, 0.7}) {
		if d := got[i] - want; d*d > 1e-12 {
			t.Errorf("part %d of the rotation is %v, and the runtime's is %v", i, got[i], want)
		}
	}
}
