package render

import (
	"errors"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/render/space"
)

// A Snapshot is all that one frame shows. The renderer keeps none of it, so the
// caller may fill the same one again for the next frame.
type Snapshot struct {
	// Scene holds the objects, and may be nil. Motion is what changed since it was last
	// drawn, so all its views belong in one snapshot.
	Scene  *Scene
	Lights []Light
	Sky    Sky
	// Environment, if not nil, takes the place of Sky.
	Environment *Environment
	// Indirect says where the light that has bounced comes from.
	Indirect Indirect
	// Time is the game's, in seconds, for materials and effects.
	Time     float32
	Views    []View
	Overlays []Overlay
	// NoWait leaves out objects and indirect light whose pipelines are still being compiled, and spreads
	// the building of what rays hit over frames. So it keeps frames even while a level streams in.
	NoWait bool
}

// A LightKind is the shape of a light.
type LightKind uint32

// The kinds of light.
const (
	Directional LightKind = iota
	Point
	Spot
)

// A Light is a light of KHR_lights_punctual. Points and spots cast shadows, and so
// does the sun: the strongest directional one without NoShadow.
type Light struct {
	Kind      LightKind
	Position  space.Vec
	Direction space.Vec // in which the light travels
	Intensity space.Vec // colour times candela, or times lux if it is directional
	// Range is where a point or a spot has faded out. With zero it reaches as far as it
	// shows. For the sun it is how far from the camera shadows go, and zero is 100.
	Range float32
	// InnerCone and OuterCone are the angles from a spot's axis between which it fades.
	InnerCone, OuterCone float32
	// ID tells it from the others from one frame to the next, so that it keeps its shadow
	// map. With zero, its place in the list does.
	ID       uint32
	NoShadow bool
}

// A Sky is the light from all around: a gradient and three soft panels.
type Sky struct {
	Zenith, Horizon, Ground space.Vec // radiance
	// Backdrop multiplies the gradient where it is seen behind the scene.
	Backdrop space.Vec
	Panels   [3]Panel
}

// A Panel is a round glow in the sky.
type Panel struct {
	Direction space.Vec // toward it, of length 1
	Radiance  space.Vec // at its middle
	Sharpness float32   // it fades to a third at sqrt(2/Sharpness) radians
}

// A View draws the snapshot into a viewport, which no other view of the frame uses.
type View struct {
	Viewport *Viewport
	Camera   Camera
	// Window, if not nil, shows the result.
	Window *Window
	// Flat draws no scene: the picture starts black, for overlays.
	Flat bool
	// Still draws a finished picture that owes nothing to earlier frames, at eight
	// times the cost (four on a software device). So does the first frame of a viewport that has no Window.
	Still bool
	// Without leaves things out.
	Without Omission
	// LOD is zero to choose levels of detail by size, and otherwise one more than the level to draw.
	LOD   int
	Debug Debug
	// Pick records the objects' ids, for [Viewport.Pick].
	Pick bool
	// Outline is drawn around the selected objects, if it has a width.
	Outline Outline
}

// An Omission is a set of things that a view does without.
type Omission uint32

// The omissions.
const (
	Antialiasing Omission = 1 << iota
	Occlusion
	Shadows
	ShadowCache // so that every shadow map is drawn in every frame
	Denoising   // so that a reflection is one ray, as it was traced
)

// An Outline is a line around objects.
type Outline struct {
	Color space.Vec // sRGB, from 0 to 1
	Width float32   // in pixels, up to 8
}

// A Debug is something to show in place of the picture.
type Debug uint32

// The debug views. All but the first two show only solid surfaces.
const (
	DebugBaseColor Debug = iota + 1
	DebugLevels          // of detail: a colour for each
	DebugDepth
	DebugNormal
	DebugRoughness
	DebugMetal
	DebugVelocity
	DebugOcclusion
	DebugCascades
	DebugLights // in each cluster, from blue to red, and magenta where they overflow
)

// DebugNames lists the debug views in order.
const DebugNames = "color, lod, depth, normal, roughness, metal, velocity, occlusion, cascades, lights"

// String returns a lower-case name, and nothing for a value that is no debug view.
func (d Debug) String() string {
	if d < DebugBaseColor || d > DebugLights {
		return ""
	}
	return strings.Split(DebugNames, ", ")[d-1]
}

// Set chooses the view of a name. With Type, it makes a Debug the value of a flag.
func (d *Debug) Set(name string) error {
	i := slices.Index(strings.Split(DebugNames, ", "), strings.ToLower(name))
	if i < 0 {
		return errors.New("want one of " + DebugNames)
	}
	*d = Debug(i + 1)
	return nil
}

// Type names the value in a flag's help.
func (*Debug) Type() string { return "VIEW" }
