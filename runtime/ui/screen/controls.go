package screen

import (
	"strconv"

	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// Button is the component "button".
type Button struct {
	resource.ButtonNode
	element
	button *ui.Button
}

// Init implements [world.Initer].
func (c *Button) Init(n world.Node) {
	c.button = ui.NewButton("", func() { n.Emit(world.Signal{Name: Pressed, Text: c.Text}) }, ui.Pad(10, 24), ui.Gap(10))
	c.start(n, c, c.button)
}

func (c *Button) common() *resource.Widget { return &c.Widget }

func (c *Button) show() {
	c.control(&c.Operable)
	c.button.SetText(c.Text)
}

// Receive implements [world.Receiver]. The call "set" takes the signal's text.
func (c *Button) Receive(_ world.Node, s world.Signal) {
	if c.heed(s) {
		c.Text = s.Text
	}
}

// Toggle is the component "toggle".
type Toggle struct {
	resource.ToggleNode
	element
	toggle *ui.Checkbox
}

// Init implements [world.Initer].
func (c *Toggle) Init(n world.Node) {
	c.toggle = ui.NewToggle("", false, func(on bool) {
		s := world.Signal{Name: Changed}
		if c.On = on; on {
			s.Number = 1
		}
		n.Emit(s)
	}, ui.Pad(4), ui.Gap(12))
	c.start(n, c, c.toggle)
}

func (c *Toggle) common() *resource.Widget { return &c.Widget }

func (c *Toggle) show() {
	c.control(&c.Operable)
	c.toggle.SetText(c.Text)
	c.toggle.SetValue(c.On)
}

// Receive implements [world.Receiver]. The call "set" turns it on if the signal's number is not zero.
func (c *Toggle) Receive(_ world.Node, s world.Signal) {
	if c.heed(s) {
		c.On = s.Number != 0
	}
}

// Slider is the component "slider".
type Slider struct {
	resource.SliderNode
	element
	slider *ui.Slider
}

// Init implements [world.Initer].
func (c *Slider) Init(n world.Node) {
	c.slider = ui.NewSlider(0, 0, 1, func(value float64, _ bool) {
		if float32(value) != c.Value {
			c.Value = float32(value)
			n.Emit(world.Signal{Name: Changed, Number: decimal(c.Value)})
		}
	}, ui.MinHeight(32))
	c.start(n, c, c.slider)
}

// decimal returns the number that a float32 is written as, so that a step of 0.1 adds up.
func decimal(x float32) float64 {
	wide, _ := strconv.ParseFloat(strconv.FormatFloat(float64(x), 'g', -1, 32), 64)
	return wide
}

func (c *Slider) common() *resource.Widget { return &c.Widget }

func (c *Slider) show() {
	c.control(&c.Operable)
	c.slider.Min, c.slider.Max, c.slider.Step = decimal(c.Min), decimal(c.Max), decimal(c.Step)
	c.slider.SetValue(decimal(c.Value))
}

// Receive implements [world.Receiver]. The call "set" takes the signal's number.
func (c *Slider) Receive(_ world.Node, s world.Signal) {
	if c.heed(s) {
		c.Value = float32(s.Number)
	}
}

// TextField is the component "textfield".
type TextField struct {
	resource.TextFieldNode
	element
	field *ui.TextField
}

// Init implements [world.Initer].
func (c *TextField) Init(n world.Node) {
	c.field = ui.NewTextField("", ui.Pad(6, 12), ui.MinWidth(120))
	c.field.OnChange = func(text string) {
		c.Text = text
		n.Emit(world.Signal{Name: Changed, Text: text})
	}
	c.field.OnSubmit = func(text string) { n.Emit(world.Signal{Name: Submitted, Text: text}) }
	c.start(n, c, c.field)
}

func (c *TextField) common() *resource.Widget { return &c.Widget }

func (c *TextField) show() {
	c.control(&c.Operable)
	c.field.SetText(c.Text)
	c.field.SetPlaceholder(c.Placeholder)
}

// Receive implements [world.Receiver]. The call "set" takes the signal's text.
func (c *TextField) Receive(_ world.Node, s world.Signal) {
	if c.heed(s) {
		c.Text = s.Text
	}
}

// Dropdown is the component "dropdown".
type Dropdown struct {
	resource.DropdownNode
	element
	dropdown *ui.Dropdown
}

// Init implements [world.Initer].
func (c *Dropdown) Init(n world.Node) {
	c.dropdown = ui.NewDropdown(nil, 0, func(i int) {
		if i < len(c.Options) {
			c.Selected = i
			n.Emit(world.Signal{Name: Changed, Number: float64(i), Text: c.Options[i]})
		}
	}, ui.Pad(8, 12))
	c.start(n, c, c.dropdown)
}

func (c *Dropdown) common() *resource.Widget { return &c.Widget }

func (c *Dropdown) show() {
	c.control(&c.Operable)
	c.dropdown.SetOptions(c.Options)
	c.dropdown.SetSelected(c.Selected)
}

// Receive implements [world.Receiver]. The call "set" takes the signal's number as the index.
func (c *Dropdown) Receive(_ world.Node, s world.Signal) {
	if c.heed(s) {
		c.Selected = int(s.Number)
	}
}
