package resource

// Icon is the properties of a vector image. The payload is the SVG text, and it
// is cooked to a [CookedTexture].
type Icon struct {
	// Width is the cooked width in texels. Zero takes the drawing's own.
	Width int `gibbon:",range=0 16384"`
}
