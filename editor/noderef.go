package editor

import (
	"strings"

	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/form"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/palette"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/ui"
)

// takes reports whether a node can stand in a row. A field that is named after a component wants a node with it.
func (r *formRow) takes(n *compose.Node) bool {
	if r.view.fits != nil {
		return r.view.fits(r, n)
	}
	return r.view.s.ws.Registry.Component(r.Field.Name) == nil || n.Has(r.Field.Name)
}

// nodeControl shows the node that a row refers to. A click picks another, as does dropping one from the hierarchy.
func (r *formRow) nodeControl() (ui.Element, func()) {
	s := r.view.s
	target := func() *compose.Node {
		if id := r.NodeID(); id != "" && s.composer.scene != nil {
			return s.composer.scene.Node(id)
		}
		return nil
	}
	refer := func(n *compose.Node) {
		if n == nil {
			r.put(r.Label, resource.Value{Kind: resource.Null})
		} else {
			r.put(r.Label, form.NodeValue(n.ID))
		}
	}
	icon, name := ui.NewIcon("", ui.Size(14, 14), ui.Margin(0, 4), ui.Shrink(0)), ui.NewLabel("", ui.Grow(1))
	box, locate := r.referenceBox(icon, name, func() { s.composer.scene.Select(target()) }, func() { s.pickNode(name.Surface(), r.takes, refer) }, func() { refer(nil) },
		ui.DropTarget(func(d draggedNodes) bool { return len(d.nodes) == 1 && r.takes(d.nodes[0]) }, func(d draggedNodes, _ *ui.Event) { refer(d.nodes[0]) }))
	return box, func() {
		n := target()
		locate.SetVisible(n != nil && !r.Mixed(-1))
		icon.SetGlyph(ui.IconLink)
		icon.SetColor(ui.Faint)
		name.SetColor(ui.Faint)
		switch box.SetTip(""); {
		case r.Mixed(-1):
			name.SetText(mixedText)
		case r.NodeID() == "" && r.Field.Name == "to":
			name.SetText("Itself")
		case r.NodeID() == "":
			name.SetText("None")
		case n == nil:
			name.SetText("Missing")
			name.SetColor(ui.Danger)
			box.SetTip(string(r.NodeID()))
		default:
			name.SetText(n.Title())
			glyph, ink := lookOfNode(n)
			icon.SetGlyph(glyph)
			icon.SetColor(ink)
			if name.SetColor(nil); !r.takes(n) {
				name.SetColor(ui.Warning)
				box.SetTip("It is not of the kind that is wanted here.")
			}
		}
	}
}

// pickNode asks for one of the open scene's nodes that fit, or for none.
func (s *session) pickNode(on *ui.Surface, fits func(*compose.Node) bool, picked func(*compose.Node)) {
	scene := s.composer.scene
	if scene == nil {
		return
	}
	s.showSearch(on, "Search the nodes that fit", func(query string) (entries []palette.Entry) {
		if query = listing.Fold(query); query == "" {
			entries = append(entries, palette.Entry{Title: "None", Glyph: string(ui.IconClose), Run: func() { picked(nil) }})
		}
		for n := range scene.Root().Tree() {
			if query != "" && !strings.Contains(listing.Fold(n.Title()), query) || !fits(n) {
				continue
			}
			glyph, _ := lookOfNode(n)
			entry := palette.Entry{Title: n.Title(), Hint: componentTitle(n.Type), Glyph: string(glyph), Run: func() { picked(n) }}
			if n.Parent != nil {
				entry.Detail = "in " + n.Parent.Title()
			}
			if entries = append(entries, entry); len(entries) == palette.Limit {
				break
			}
		}
		return entries
	})
}
