package resource

import "fmt"

// The node types of a game's user interface.
const (
	NodeScreen    = "screen"
	NodeBox       = "box"
	NodeLabel     = "label"
	NodeImage     = "image"
	NodeButton    = "button"
	NodeToggle    = "toggle"
	NodeSlider    = "slider"
	NodeProgress  = "progress"
	NodeTextField = "textfield"
	NodeDropdown  = "dropdown"
)

func registerWidgets(r *Registry) {
	RegisterNode[ScreenNode](r, NodeScreen)
	RegisterNode[BoxNode](r, NodeBox)
	RegisterNode[LabelNode](r, NodeLabel)
	RegisterNode[ImageNode](r, NodeImage)
	RegisterNode[ButtonNode](r, NodeButton)
	RegisterNode[ToggleNode](r, NodeToggle)
	RegisterNode[SliderNode](r, NodeSlider)
	RegisterNode[ProgressNode](r, NodeProgress)
	RegisterNode[TextFieldNode](r, NodeTextField)
	RegisterNode[DropdownNode](r, NodeDropdown)
}

// Widget is what all widget nodes have. Lengths are in the screen's points, and
// colours are linear. A colour with no alpha is not set.
type Widget struct {
	// Anchor takes the widget out of its parent's flow, to cover the parent or to
	// stand at one of nine places in it.
	Anchor string `gibbon:",default=flow,oneof=flow fill top-left top top-right left center right bottom-left bottom bottom-right,group=Layout"`
	// A Width or a Height of zero fits the content.
	Width  float32 `gibbon:",range=0 16384"`
	Height float32 `gibbon:",range=0 16384"`
	// Grow is its share of the parent's spare length.
	Grow float32 `gibbon:",range=0 1000"`
	// Margin and Padding hold one to four lengths, as in CSS.
	Margin  []float32 `gibbon:",range=-16384 16384"`
	Padding []float32 `gibbon:",range=0 16384"`

	Background [4]float32 `gibbon:",color,group=Look"`
	// Gradient is the colour that the background turns into toward the bottom.
	Gradient    [4]float32 `gibbon:",color"`
	Border      [4]float32 `gibbon:",color"`
	BorderWidth float32    `gibbon:",default=1,range=0 256"`
	Radius      float32    `gibbon:",range=0 4096"`
	Shadow      float32    `gibbon:",range=0 256"`
	// Blur blurs what is behind it.
	Blur    float32 `gibbon:",range=0 64"`
	Opacity float32 `gibbon:",default=1,range=0 1"`
	// Disabled greys it and all below it, and keeps input from them.
	Disabled bool

	// The settings of text hold for all below the widget that do not have their own.
	Color      [4]float32 `gibbon:",color,group=Text"`
	TextShadow [4]float32 `gibbon:",color"`
	FontSize   float32    `gibbon:",range=0 1024"`
	// Fonts are tried in order for each character.
	Fonts []Ref `gibbon:",asset=font"`
	// Bold chooses the heavier of the built-in fonts, in place of inherited ones.
	Bold bool
}

// Validate implements [Validator].
func (w *Widget) Validate() error {
	for i, sides := range [...][]float32{w.Margin, w.Padding} {
		if len(sides) > 4 {
			return within([...]string{"margin", "padding"}[i], fmt.Errorf("a box has four sides, and this lists %d", len(sides)))
		}
	}
	return nil
}

// BoxNode lays out the widgets below it by flexbox.
type BoxNode struct {
	Direction string `gibbon:",default=column,oneof=column row"`
	// Justify places them along the direction, and Align across it.
	Justify string  `gibbon:",default=start,oneof=start center end between around evenly"`
	Align   string  `gibbon:",default=stretch,oneof=stretch start center end"`
	Gap     float32 `gibbon:",range=0 16384"`
	Wrap    bool
	// Overflow says what happens to widgets that do not fit.
	Overflow string `gibbon:",default=show,oneof=show clip scroll"`
	Widget
}

// ScreenNode is a box that covers the picture.
type ScreenNode struct {
	// Points is the picture's height in points, so that the interface grows with the
	// window. Zero follows the display's scale. The first screen of a world decides.
	Points float32 `gibbon:",default=720,range=0 16384"`
	// Modal keeps the pointer and the focus from the screens before it, and the pointer from the game.
	Modal bool
	BoxNode
}

// LabelNode shows text.
type LabelNode struct {
	Text      string
	TextAlign string `gibbon:",default=start,oneof=start center end"`
	// Wrap breaks lines that are too long. Without it they end in an ellipsis.
	Wrap bool `gibbon:",default=true"`
	Widget
}

// ImageNode shows a texture or an icon. Without a width or a height it takes the image's.
type ImageNode struct {
	Image Ref        `gibbon:",asset=texture,usage=ui"`
	Tint  [4]float32 `gibbon:",default=1 1 1 1,color"`
	// Stretch fills the widget, whatever the image's proportions.
	Stretch bool
	// Slice, if above zero, makes it a frame that fits the widgets below it. Its corners of that many texels do not stretch.
	Slice float32 `gibbon:",range=0 16384"`
	Widget
}

// Operable is what widgets that take input have.
type Operable struct {
	// Focus gives it the keyboard and the gamepad whenever it shows and nothing else has them.
	Focus bool
	// Accent is the colour of its filled part.
	Accent [4]float32 `gibbon:",color"`
	Widget
}

// ButtonNode emits "pressed".
type ButtonNode struct {
	Text string
	Operable
}

// ToggleNode is a switch. It emits "changed", with 0 or 1.
type ToggleNode struct {
	Text string
	On   bool
	Operable
}

// SliderNode emits "changed" with its value.
type SliderNode struct {
	Value float32
	Min   float32
	Max   float32 `gibbon:",default=1"`
	// Step, if above zero, is the distance between values.
	Step float32
	Operable
}

// ProgressNode is a bar that is filled from 0 to 1.
type ProgressNode struct {
	Value  float32
	Accent [4]float32 `gibbon:",color"`
	Widget
}

// TextFieldNode emits "changed" with its text, and "submitted" for Enter.
type TextFieldNode struct {
	Text        string
	Placeholder string
	Operable
}

// DropdownNode emits "changed" with the index and the text of the choice.
type DropdownNode struct {
	Options  []string
	Selected int
	Operable
}
