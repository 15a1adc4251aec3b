package screen

import (
	"strconv"

	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// The signals that widgets emit.
const (
	Pressed   = "pressed"
	Changed   = "changed"
	Submitted = "submitted"
)

// Register adds the widget nodes. After writing a property of one, call [world.Changed].
func Register(types *world.Types) {
	world.Register[Root](types, resource.NodeScreen)
	world.Register[Box](types, resource.NodeBox)
	world.Register[Label](types, resource.NodeLabel)
	world.Register[Image](types, resource.NodeImage)
	world.Register[Button](types, resource.NodeButton)
	world.Register[Toggle](types, resource.NodeToggle)
	world.Register[Slider](types, resource.NodeSlider)
	world.Register[Progress](types, resource.NodeProgress)
	world.Register[TextField](types, resource.NodeTextField)
	world.Register[Dropdown](types, resource.NodeDropdown)
}

func alignment(name string) flex.Align {
	return map[string]flex.Align{
		"start": flex.Start, "center": flex.Center, "end": flex.End, "stretch": flex.Stretch,
		"between": flex.SpaceBetween, "around": flex.SpaceAround, "evenly": flex.SpaceEvenly,
	}[name]
}

// startBox shows a component as a box. Whether it scrolls is settled here.
func (e *element) startBox(n world.Node, c component, p *resource.BoxNode) {
	if p.Overflow != "scroll" {
		e.start(n, c, ui.Column())
		return
	}
	view := ui.NewScroll()
	e.start(n, c, view)
	e.inner = view.Content
}

// showBox lays a box out. One that draws nothing lets the pointer through, unless it is solid.
func (e *element) showBox(p *resource.BoxNode, solid bool) {
	e.inner.Add(ui.Gap(p.Gap), ui.Justify(alignment(p.Justify)), ui.AlignItems(alignment(p.Align)), ui.Layout(func(s *flex.Style) {
		if s.Direction, s.Wrap = flex.Column, flex.NoWrap; p.Direction == "row" {
			s.Direction = flex.Row
		}
		if p.Wrap {
			s.Wrap = flex.Wrap
		}
	}))
	if solid && p.Background[3] == 0 && p.Gradient[3] == 0 {
		e.widget.SetBackground(ui.Color{})
	}
	e.widget.SetClip(p.Overflow != "show")
	e.widget.SetPassive(!solid && p.Background[3] == 0 && p.Blur == 0 && e.inner == e.widget)
}

// Root is the component "screen".
type Root struct {
	resource.ScreenNode
	element
}

// Init implements [world.Initer].
func (c *Root) Init(n world.Node)        { c.startBox(n, c, &c.BoxNode) }
func (c *Root) common() *resource.Widget { return &c.Widget }

func (c *Root) show() {
	c.showBox(&c.BoxNode, c.Modal)
	// A tint over the whole picture is no reason to keep the pointer from the game.
	c.widget.SetPassive(!c.Modal && c.inner == c.widget)
	if c.outer == c.widget {
		c.widget.Add(ui.Fill())
	}
}

// Box is the component "box".
type Box struct {
	resource.BoxNode
	element
}

// Init implements [world.Initer].
func (c *Box) Init(n world.Node)        { c.startBox(n, c, &c.BoxNode) }
func (c *Box) common() *resource.Widget { return &c.Widget }
func (c *Box) show()                    { c.showBox(&c.BoxNode, false) }

// Label is the component "label".
type Label struct {
	resource.LabelNode
	element
	label *ui.Label
}

// Init implements [world.Initer].
func (c *Label) Init(n world.Node) {
	c.label = ui.NewLabel("", ui.Passive())
	c.start(n, c, c.label)
	c.inner = nil
}

func (c *Label) common() *resource.Widget { return &c.Widget }

func (c *Label) show() {
	c.label.SetText(c.Text)
	c.label.SetWrap(c.Wrap)
	c.label.Add(ui.TextAlign(alignment(c.TextAlign)))
}

// Receive implements [world.Receiver]. The call "set" shows the signal's text, or else its number.
func (c *Label) Receive(_ world.Node, s world.Signal) {
	if !c.heed(s) {
		return
	}
	if c.Text = s.Text; s.Text == "" && world.Get[TextField](s.From) == nil {
		c.Text = strconv.FormatFloat(s.Number, 'g', 6, 64)
	}
}

// Image is the component "image".
type Image struct {
	resource.ImageNode
	element
	image *ui.Image
}

// Init implements [world.Initer].
func (c *Image) Init(n world.Node) {
	c.image = ui.NewImage(nil, ui.Passive())
	c.start(n, c, c.image)
}

func (c *Image) common() *resource.Widget { return &c.Widget }

func (c *Image) show() {
	t := hold(&c.element, &c.texture, asset.Textures, c.Image)
	if c.image.SetSource(nil); t == nil {
		return
	}
	if t.Loaded != nil {
		c.image.SetSource(canvas.Texture(t.Loaded))
	}
	c.image.SetView(canvas.View{Nearest: t.Layout.Nearest})
	c.image.SetField(t.Layout.DistanceRange)
	c.image.SetTint(color(c.Tint))
	c.image.SetStretch(c.Stretch)
	c.image.SetSlice(c.Slice)
	width, height := float32(t.Layout.Width), float32(t.Layout.Height)
	switch {
	case c.Anchor == "fill" || c.Slice > 0 || c.Width > 0 && c.Height > 0:
	case c.Width > 0:
		c.image.Add(ui.Height(c.Width * height / width))
	case c.Height > 0:
		c.image.Add(ui.Width(c.Height * width / height))
	default:
		c.image.Add(ui.Size(width, height))
	}
}

// Progress is the component "progress".
type Progress struct {
	resource.ProgressNode
	element
	bar *ui.Progress
}

// Init implements [world.Initer].
func (c *Progress) Init(n world.Node) {
	c.bar = ui.NewProgress(ui.Passive())
	c.start(n, c, c.bar)
}

func (c *Progress) common() *resource.Widget { return &c.Widget }

func (c *Progress) show() {
	c.bar.SetValue(max(float64(c.Value), 0))
	if c.bar.Add(ui.Tinted(ink(c.Accent))); c.Height == 0 {
		c.bar.Add(ui.Height(10))
	}
}

// Receive implements [world.Receiver]. The call "set" takes the signal's number.
func (c *Progress) Receive(_ world.Node, s world.Signal) {
	if c.heed(s) {
		c.Value = float32(s.Number)
	}
}
