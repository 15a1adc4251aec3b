package editor

import (
	"fmt"
	"math"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/git"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

// The sizes of text that is not the theme's own.
const (
	smallText = 11.5
	titleText = 15
)

// The editor's own glyphs, stroked on a grid of 24.
const (
	// glyphLogo is a gibbon that hangs from a branch by one arm.
	glyphLogo      ui.Glyph = "M3 3.5c6-1.5 12 1.5 18 0M16.5 4c1 4-1 7.5-4.5 9.5M12 13.5c-3 .5-6 0-8.5-2.5M12 13.5c.5 2 .5 3 0 4.5M12 18c-1.5 0-3 1-3.5 3.5M12 18c2-.5 3.5.5 4 3M12.2 8.7a2.2 2.2 0 1 1-4.4 0a2.2 2.2 0 1 1 4.4 0"
	glyphAnimation ui.Glyph = "M3 18c7 0 6-12 12-12M15 6l3-3 3 3-3 3zM3 21h18"
	glyphSkin      ui.Glyph = "M8 6a2.5 2.5 0 1 1-5 0a2.5 2.5 0 1 1 5 0M21 18a2.5 2.5 0 1 1-5 0a2.5 2.5 0 1 1 5 0M7.5 8l5.5 1.5 4 6.5M7 8.5l2 5 7.5 3"
	glyphShape     ui.Glyph = "M12 3l2.7 5.8 6.3.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3-4.6-4.4 6.3-.8z"
	glyphGamepad   ui.Glyph = "M7 7h10a5 5 0 0 1 0 10H7A5 5 0 0 1 7 7zM6 12h4M8 10v4M15 13h.01M17.5 11h.01"
	glyphShader    ui.Glyph = "M13 3L5 14h6l-1 7 8-11h-6z"
	glyphProbes    ui.Glyph = "M3 20h18M4 5l8 12 8-12M15 6l5-1 1 5"
	glyphBranch    ui.Glyph = "M6 3v12M21 6a3 3 0 1 1-6 0a3 3 0 1 1 6 0M9 18a3 3 0 1 1-6 0a3 3 0 1 1 6 0M18 9a9 9 0 0 1-9 9"
	glyphSliders   ui.Glyph = "M4 7h9M17 7h3M15 4.5v5M4 17h3M11 17h9M9 14.5v5"
	glyphFrame     ui.Glyph = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5"
	glyphPackage   ui.Glyph = "M3 4h18v5H3zM5 9v11h14V9M10 13h4"
	glyphLocate    ui.Glyph = "M19 12a7 7 0 1 1-14 0a7 7 0 1 1 14 0M12 2v5M12 17v5M2 12h5M17 12h5"
	glyphLeadsTo   ui.Glyph = "M6 3v7a4 4 0 0 0 4 4h9M15 10l4 4-4 4"
	glyphPin       ui.Glyph = "M8 3h8M9.5 3v6L6 14h12l-3.5-5V3M12 14v7"
	glyphSplit     ui.Glyph = "M3 5h18v14H3zM12 5v14"
)

var folderInk = ui.Hex(0xc9a35c)

// lookOf returns the glyph and the colour of a type of asset.
func lookOf(typ string) (ui.Glyph, ui.Color) {
	switch typ {
	case resource.TypeScene:
		return ui.IconScene, ui.Hex(0xf0965a)
	case resource.TypeMesh:
		return ui.IconCube, ui.Hex(0x4fb8dc)
	case resource.TypeMaterial:
		return ui.IconSphere, ui.Hex(0x62c37f)
	case resource.TypeTexture:
		return ui.IconImage, ui.Hex(0xe5707e)
	case resource.TypeIcon:
		return glyphShape, ui.Hex(0xe58ac4)
	case resource.TypeFont:
		return ui.IconFont, ui.Hex(0xd6bb52)
	case resource.TypeAudio:
		return ui.IconSound, ui.Hex(0xa68af0)
	case resource.TypeAnimation:
		return glyphAnimation, ui.Hex(0x9cc451)
	case resource.TypeSkin:
		return glyphSkin, ui.Hex(0x58c2b0)
	case resource.TypeNavMesh:
		return glyphNavmesh, ui.Hex(0x4fb8dc)
	case resource.TypeProbes:
		return glyphProbes, ui.Hex(0xd6bb52)
	case resource.TypeInputMap:
		return glyphGamepad, ui.Hex(0x7f9cf5)
	case resource.TypeShader:
		return glyphShader, ui.Hex(0x58c2b0)
	case resource.TypeScript:
		return ui.IconCode, ui.Hex(0x7f9cf5)
	}
	return ui.IconFile, ui.Hex(0x8b93a1)
}

func showType(icon *ui.Icon, typ string) {
	glyph, ink := lookOf(typ)
	icon.SetGlyph(glyph)
	icon.SetColor(ink)
}

func typeIcon(typ string, parts ...ui.Part) *ui.Icon {
	icon := ui.NewIcon(ui.IconFile, parts...)
	showType(icon, typ)
	return icon
}

func lookOfSeverity(s diag.Severity) (ui.Glyph, ui.Ink) {
	switch s {
	case diag.Error:
		return ui.IconError, ui.Danger
	case diag.Warning:
		return ui.IconWarning, ui.Warning
	}
	return ui.IconInfo, ui.Faint
}

// lookOfGit returns the letter that git itself shows, and its colour.
func lookOfGit(s git.State) (string, ui.Ink) {
	inks := [...]ui.Ink{ui.Faint, ui.Success, ui.Success, ui.Accent, ui.Danger, ui.Warning, ui.Danger}
	return [...]string{"", "U", "A", "R", "D", "M", "!"}[s], inks[s]
}

func muted(text string, parts ...ui.Part) *ui.Label {
	return ui.NewLabel(text, append([]ui.Part{ui.TextColor(ui.Muted)}, parts...)...)
}

func small(text string, parts ...ui.Part) *ui.Label {
	return muted(text, append([]ui.Part{ui.TextSize(smallText)}, parts...)...)
}

// toolbar is the row of controls at the top or the bottom of a panel.
func toolbar(parts ...ui.Part) *ui.Widget {
	return ui.Row(append([]ui.Part{ui.Height(38), ui.Shrink(0), ui.Pad(0, 8), ui.Gap(6), ui.Clip()}, parts...)...)
}

// notice fills a panel that has nothing else to show, and says why.
type notice struct {
	*ui.Widget
	icon         *ui.Icon
	title, about *ui.Label
}

func newNotice(parts ...ui.Part) *notice {
	n := &notice{
		icon:  ui.NewIcon(ui.IconFile, ui.Size(36, 36), ui.TextColor(ui.Faint), ui.Margin(0, 0, 6, 0)),
		title: muted("", ui.Bold()),
		about: ui.NewLabel("", ui.TextColor(ui.Faint), ui.WrapText(), ui.TextAlign(flex.Center), ui.MaxWidth(420)),
	}
	n.Widget = ui.Column(ui.Fill(), ui.Passive(), ui.Justify(flex.Center), ui.AlignItems(flex.Center), ui.Gap(4), ui.Pad(16), ui.Clip(), n.icon, n.title, n.about)
	n.Add(parts...)
	return n
}

func (n *notice) say(glyph ui.Glyph, title, about string) {
	n.icon.SetGlyph(glyph)
	n.title.SetText(title)
	n.about.SetText(about)
	n.SetVisible(true)
}

// banner sets a diagnostic, or any message with buttons, apart from what is round it.
func banner(severity diag.Severity, title, text string, buttons ...ui.Part) *ui.Widget {
	glyph, ink := lookOfSeverity(severity)
	body := ui.Column(ui.Grow(1), ui.Gap(4), ui.NewLabel(title, ui.Bold(), ui.WrapText()), muted(text, ui.WrapText()))
	if buttons != nil {
		body.Add(ui.Row(append(buttons, ui.Gap(6), ui.Margin(4, 0, 0, 0))...))
	}
	return ui.Row(ui.AlignItems(flex.Start), ui.Shrink(0), ui.Gap(8), ui.Pad(10), ui.Radius(6), ui.Background(ui.Raised), ui.Border(1, ink),
		ui.NewIcon(glyph, ui.TextColor(ink)), body)
}

// explain returns a diagnostic's cause and remedy as sentences.
func explain(d diag.Diagnostic) string {
	text := sentence(d.Cause)
	if d.Place != "" {
		text = d.Place + ": " + d.Cause + "."
	}
	if d.Remedy != "" {
		text += " " + sentence(d.Remedy)
	}
	return text
}

func sentence(text string) string {
	if text != "" && text[0] >= 'a' && text[0] <= 'z' {
		text = string(text[0]-'a'+'A') + text[1:]
	}
	return text + "."
}

// listBox lists the first few of some things, for a dialog.
func listBox[T any](all []T, row func(T) []ui.Part) *ui.Widget {
	const most = 8
	list := ui.Column(ui.Gap(6), ui.Pad(10), ui.Radius(6), ui.Background(ui.Field))
	for _, x := range all[:min(len(all), most)] {
		list.Add(ui.Row(ui.Gap(8)).Add(row(x)...))
	}
	if len(all) > most {
		list.Add(muted(fmt.Sprintf("and %d more", len(all)-most)))
	}
	return list
}

// factHeight is that of a row with nothing to edit.
const factHeight = 20

// labelColumn gives the name of a property its width.
func labelColumn() ui.Option {
	return ui.Layout(func(s *flex.Style) { s.Size[flex.X], s.Max[flex.X], s.Shrink = flex.Percent(39), flex.Units(200), 0 })
}

// fact is a name and a value that cannot be edited.
func fact(name, value string, parts ...ui.Part) *ui.Widget {
	return ui.Row(ui.Height(factHeight), ui.Shrink(0), ui.Gap(4), muted(name, labelColumn()), ui.NewLabel(value, append(parts, ui.Grow(1), ui.Tip(value))...))
}

// clock writes seconds as 1:02.50.
func clock(seconds float64) string {
	hundredths := int(seconds*100 + 0.5)
	return fmt.Sprintf("%d:%02d.%02d", hundredths/6000, hundredths/100%60, hundredths%100)
}

// rounded writes a number to so many digits, but a large one whole and not with an exponent.
func rounded(x float64, digits int) string {
	if size := math.Abs(x); size >= math.Pow10(digits)-0.5 && size < 1e12 {
		return fmt.Sprintf("%.0f", x)
	}
	return fmt.Sprintf("%.*g", digits, x)
}
