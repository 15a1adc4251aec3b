package resource

// Font is the properties of a font.
type Font struct {
	Family string `gibbon:",fixed"`
}
