package editor

import (
	"strings"

	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/form"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/ui"
)

// The glyphs of nodes and of the scene's tools.
const (
	glyphNode      ui.Glyph = "M12 4v4M12 16v4M4 12h4M16 12h4M13 12a1 1 0 1 1-2 0a1 1 0 1 1 2 0"
	glyphCamera    ui.Glyph = "M5 6.5h8.5a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2zM15.5 10.5L21 7.5v9l-5.5-3"
	glyphLight     ui.Glyph = "M9 17.5h6M10 20.75h4M9 14.5c0-2-3-2.5-3-5.75a6 5.75 0 0 1 12 0C18 12 15 12.5 15 14.5z"
	glyphSky       ui.Glyph = "M3 17.5h18M7 17.5a5 5 0 0 1 10 0M12 6.5v2.5M4.5 10l1.7 1.7M19.5 10l-1.7 1.7"
	glyphPath      ui.Glyph = "M5 19C5 8 19 16 19 5M6.5 19a1.5 1.5 0 1 1-3 0a1.5 1.5 0 1 1 3 0M20.5 5a1.5 1.5 0 1 1-3 0a1.5 1.5 0 1 1 3 0"
	glyphBody      ui.Glyph = "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M16 12a4 4 0 1 1-8 0a4 4 0 1 1 8 0"
	glyphComponent ui.Glyph = "M12 3.5l7.5 4.25v8.5L12 20.5l-7.5-4.25v-8.5zM14.5 12a2.5 2.5 0 1 1-5 0a2.5 2.5 0 1 1 5 0"
	glyphTree      ui.Glyph = "M4 5h9M7 5v12a2 2 0 0 0 2 2h1M7 12h3M13.5 12H20M13.5 19H20"
	glyphHidden    ui.Glyph = "M3 10q3.5 5.5 9 5.5T21 10M6.5 14L5 16.75M12 15.5V19M17.5 14l1.5 2.75"
	glyphMove      ui.Glyph = "M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5M9.5 18.5L12 21l2.5-2.5M5.5 9.5L3 12l2.5 2.5M18.5 9.5L21 12l-2.5 2.5"
	glyphScale     ui.Glyph = "M4 13h7v7H4zM4 9V4h16v16h-5M11 13l5.5-5.5M12.5 7.5h4v4"
	glyphMagnet    ui.Glyph = "M5 4h4.5v8a2.5 2.5 0 0 0 5 0V4H19v8a7 7 0 0 1-14 0zM5 8h4.5M14.5 8H19"
	glyphGround    ui.Glyph = "M8.5 4v16M15.5 4v16M4 8.5h16M4 15.5h16"
)

// componentTitle returns a component's name as people read it.
func componentTitle(name string) string { return form.Title(strings.ReplaceAll(name, "-", " ")) }

// lookOfComponent returns the glyph and the colour of a component, or for no name those of a plain node.
func lookOfComponent(name string) (ui.Glyph, ui.Color) {
	const plain = 0x8b93a1
	switch name {
	case "":
		return glyphNode, ui.Hex(plain)
	case resource.NodeMesh, resource.NodeScript:
		return lookOf(name)
	case resource.NodeSound, resource.NodeListener, resource.NodeFader:
		return lookOf(resource.TypeAudio)
	case resource.NodeAnimator, resource.NodeTweens:
		return lookOf(resource.TypeAnimation)
	case resource.NodeInput:
		return lookOf(resource.TypeInputMap)
	case resource.NodeCamera, resource.NodeFlyCamera:
		return glyphCamera, ui.Hex(0xb49cf5)
	case resource.NodeLight:
		return glyphLight, ui.Hex(0xe0b545)
	case resource.NodeSky:
		return glyphSky, ui.Hex(0xe0b545)
	case resource.NodeSpline, resource.NodeFollower, resource.NodeNavigation, resource.NodeNavSurface, resource.NodeAgent:
		return glyphPath, ui.Hex(0x58c2b0)
	case resource.NodeCollider, resource.NodeStaticBody, resource.NodeKinematicBody, resource.NodeDynamicBody, resource.NodeTrigger, resource.NodeCharacter:
		return glyphBody, ui.Hex(0x62c37f)
	case resource.NodeScreen, resource.NodeBox, resource.NodeLabel, resource.NodeImage, resource.NodeButton, resource.NodeToggle,
		resource.NodeSlider, resource.NodeProgress, resource.NodeTextField, resource.NodeDropdown:
		return ui.IconWindow, ui.Hex(0xe58ac4)
	}
	return glyphComponent, ui.Hex(plain)
}

// lookOfNode returns those of the scene that a node places, or else of its first component.
func lookOfNode(n *compose.Node) (ui.Glyph, ui.Color) {
	if n.Parent == nil || !n.Places.IsZero() {
		return lookOf(resource.TypeScene)
	}
	return lookOfComponent(append(n.Components(), "")[0])
}
