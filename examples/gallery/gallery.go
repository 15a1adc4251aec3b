package main

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"path"
	"strings"

	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/desktop"
	"github.com/gibbon-engine/gibbon/runtime/ui/dock"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

type gallery struct {
	app    *desktop.App
	dock   *dock.Dock
	status *ui.Label
	name   *ui.TextField
}

func newGallery(app *desktop.App) *gallery {
	g := &gallery{app: app, dock: dock.New(app), status: ui.NewLabel("Ready", ui.TextSize(12), ui.TextColor(ui.Muted))}
	panels := []dock.Panel{
		{ID: "tree", Title: "Tree", Icon: ui.IconFolder, Content: g.tree()},
		{ID: "grid", Title: "Grid", Icon: ui.IconGrid, Content: g.grid()},
		{ID: "text", Title: "Text", Icon: ui.IconFont, Content: text()},
		{ID: "painting", Title: "Painting", Icon: ui.IconEdit, Content: painting()},
		{ID: "controls", Title: "Controls", Icon: ui.IconSettings, Content: g.controls()},
		{ID: "icons", Title: "Icons", Icon: ui.IconImage, Content: icons()},
	}
	var show []ui.MenuItem
	for _, p := range panels {
		g.dock.Register(p)
		show = append(show, ui.MenuItem{Text: p.Title, Icon: p.Icon, Do: func() { g.dock.Show(p.ID) }})
	}
	g.dock.Load(dock.Layout{Root: dock.Row(0.2, dock.Column(0.62, dock.Tabs("tree"), dock.Tabs("icons")),
		dock.Row(0.64, dock.Column(0.56, dock.Tabs("grid"), dock.Tabs("text", "painting")), dock.Tabs("controls")))})
	bar := ui.NewMenuBar(
		ui.Menu{Title: "File", Items: func() []ui.MenuItem {
			return []ui.MenuItem{
				{Text: "Save", Icon: ui.IconSave, Shortcut: "Ctrl+S", Do: g.ask}, {Text: "Export", Icon: ui.IconExport, Disabled: true}, {},
				{Text: "Panels", Items: show}, {}, {Text: "Quit", Do: app.Quit},
			}
		}},
		ui.Menu{Title: "Theme", Items: func() []ui.MenuItem {
			dark := app.UI.Theme() == ui.Dark()
			return []ui.MenuItem{
				{Text: "Dark", Checked: dark, Do: func() { app.UI.SetTheme(ui.Dark()) }},
				{Text: "Light", Checked: !dark, Do: func() { app.UI.SetTheme(ui.Light()) }},
			}
		}})
	app.Main.Surface.Root.Add(ui.Shortcut("Ctrl+S", g.ask),
		ui.Row(ui.Height(38), ui.Pad(0, 6), ui.Gap(2), bar, ui.Spacer(), ui.NewIconButton(ui.IconUndo, "Undo", nil), ui.NewIconButton(ui.IconRedo, "Redo", nil, ui.Disabled()),
			ui.Divider(ui.Margin(10, 6)), ui.NewButton("Play", nil, ui.Primary(), ui.WithIcon(ui.IconPlay))),
		g.dock, ui.Row(ui.Height(26), ui.Pad(0, 10), g.status))
	return g
}

func (g *gallery) say(format string, args ...any) { g.status.SetText(fmt.Sprintf(format, args...)) }

func (g *gallery) ask() {
	g.app.Main.Surface.ShowDialog(ui.Dialog{
		Title: "Save the changes?", Text: "Two materials and one scene have changed. What is not saved is lost when the project closes.",
		Choices: []ui.Choice{{Text: "Discard", Destructive: true}, {Text: "Cancel"}, {Text: "Save", Primary: true, Do: func() { g.say("Saved") }}},
	})
}

func (g *gallery) tree() ui.Element {
	t := ui.NewTree(ui.TreeModel[string]{
		Roots: func() []string { return []string{"content", "source"} },
		Children: func(folder string) (inside []string) {
			for _, name := range [][]string{{"characters", "levels", "props"}, {"materials", "meshes", "textures"}, nil}[strings.Count(folder, "/")] {
				inside = append(inside, folder+"/"+name)
			}
			return inside
		},
	}, func() (ui.Element, func(string)) {
		var folder string
		label := ui.NewLabel("")
		row := ui.Row(ui.Gap(6), ui.NewIcon(ui.IconFolder, ui.TextColor(ui.Muted)), label,
			ui.DropTarget(nil, func(item int, _ *ui.Event) { g.say("Dropped item %d on %s", item, folder) }))
		return row, func(key string) {
			folder = key
			row.SetName(key)
			label.SetText(path.Base(key))
		}
	})
	t.Expand("content", true)
	t.Expand("content/props", true)
	t.Select("content/props/materials")
	return t
}

// ball returns a picture of a lit sphere.
func ball(turn float64) *canvas.Pixels {
	const side = 192
	m := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := float64(i%side)/side*2.6-1.3, float64(i/side)/side*2.6-1.3
		light := max(0, -0.45*x-0.55*y+0.7*math.Sqrt(max(0, 1-x*x-y*y)))
		tone := func(phase float64) uint8 {
			return uint8(255 * min(1, (0.6+0.3*math.Cos(turn+phase))*(0.25+0.8*light)+0.5*math.Pow(light, 60)))
		}
		m.SetNRGBA(i%side, i/side, color.NRGBA{tone(0), tone(2.1), tone(4.2), uint8(255 * min(max((1-math.Hypot(x, y))*side/2.6, 0), 1))})
	}
	return canvas.NewPixels(m)
}

func (g *gallery) grid() ui.Element {
	kinds := []string{"brushed_steel", "moss", "old_painted_planks", "sandstone", "glazed_tile", "copper", "velvet"}
	var pictures []*canvas.Pixels
	for i := range kinds {
		pictures = append(pictures, ball(float64(i)*0.9))
	}
	grid := ui.NewGrid(104, 124, func() (ui.Element, func(int)) {
		var item int
		picture := ui.NewImage(nil, ui.Grow(1), ui.Radius(6), ui.Background(ui.Field))
		label := ui.NewLabel("", ui.TextSize(12), ui.TextAlign(flex.Center), ui.Shrink(0))
		cell := ui.Column(ui.Pad(8, 8, 6), ui.Gap(5), picture, label, ui.Draggable(func() (int, string, bool) { return item, label.Text(), true }))
		return cell, func(i int) {
			item = i
			cell.SetName(fmt.Sprint("item ", i))
			picture.SetSource(pictures[i%len(kinds)])
			label.SetText(fmt.Sprintf("%s_%d", kinds[i%len(kinds)], i))
		}
	}, ui.Grow(1), ui.Name("items"))
	grid.Multi = true
	grid.SetCount(100_000)
	grid.Select(1)
	grid.OnSelect = func() { g.say("%d selected", len(grid.Selected())) }
	search := ui.NewTextField("", ui.WithIcon(ui.IconSearch), ui.Grow(1))
	search.SetPlaceholder("Search")
	tiles := ui.NewIconButton(ui.IconGrid, "Tiles", nil)
	tiles.SetActive(true)
	return ui.Column(ui.Row(ui.Pad(8, 8, 4), ui.Gap(6), search, ui.NewDropdown([]string{"All types", "Meshes", "Materials"}, 0, nil, ui.Width(120), ui.Name("types")),
		tiles, ui.NewIconButton(ui.IconList, "Rows", nil)), grid)
}

func property(name string, parts ...ui.Part) ui.Element {
	return ui.Row(ui.Gap(4), ui.NewLabel(name, ui.Width(84), ui.Shrink(0), ui.TextColor(ui.Muted))).Add(parts...)
}

func (g *gallery) controls() ui.Element {
	position := property("Position").Base()
	for i, ink := range []ui.Ink{ui.Danger, ui.Success, ui.Accent} {
		n := ui.NewNumber(1.25*float64(i*i-1), nil, ui.Grow(1))
		n.SetPrefix("XYZ"[i:i+1], ink)
		position.Add(n)
	}
	mixed, progress := ui.NewCheckbox("Mixed", false, nil), ui.NewProgress(ui.Grow(1))
	mixed.SetMixed()
	progress.SetValue(0.62)
	g.name = ui.NewTextField("Crate", ui.Grow(1), ui.Name("name"))
	tabs := ui.NewTabs(nil)
	tabs.AddTab("Notes", ui.Column(ui.Pad(10), ui.NewTextArea("A text area wraps its lines, and has a selection, undo and input methods.")))
	tabs.AddTab("History", ui.NewLabel("Nothing yet", ui.Pad(10), ui.TextColor(ui.Faint)))
	return ui.NewScroll(
		ui.NewSection("Fields", property("Name", g.name), position,
			property("Colour", ui.NewColorField([4]float32{0.93, 0.55, 0.24, 1}, nil, ui.Grow(1), ui.Name("colour"))),
			property("Roughness", ui.NewSlider(0.35, 0, 1, nil, ui.Grow(1))),
			property("Blending", ui.NewDropdown([]string{"Opaque", "Masked", "Blended"}, 0, nil, ui.Grow(1))),
			property("Cooking", progress, ui.Height(22))),
		ui.NewSection("Switches",
			ui.Row(ui.Gap(16), ui.NewCheckbox("On", true, nil), ui.NewCheckbox("Off", false, nil), mixed),
			ui.Row(ui.Gap(16), ui.NewToggle("Shadows", true, nil), ui.NewToggle("Fog", false, nil), ui.NewToggle("Locked", true, nil, ui.Disabled()))),
		ui.NewSection("Buttons", ui.Row(ui.Gap(6), ui.Wrap(),
			ui.NewButton("Apply", g.ask, ui.Primary()), ui.NewButton("Import", nil, ui.WithIcon(ui.IconImport), ui.Tip("Brings files into the project")),
			ui.NewButton("Delete", nil, ui.Destructive()), ui.NewButton("Flat", nil, ui.Flat()), ui.NewButton("Disabled", nil, ui.Disabled()))),
		tabs)
}

func text() ui.Element {
	return ui.NewScroll(ui.Pad(14, 16), ui.Gap(6),
		ui.NewLabel("Sphinx of black quartz", ui.Bold(), ui.TextSize(34)),
		ui.NewLabel("Large text is drawn from distance fields, and small text from exact coverage, fitted to the pixels. "+
			"Lines wrap where Unicode allows, and fonts of the system stand in for characters that are missing.", ui.WrapText(), ui.TextColor(ui.Muted)),
		ui.NewLabel("Größe, été, Ελληνικά, Кириллица, مرحبا بالعالم"),
		ui.NewLabel("content/props/crate.mesh.gres  0x7f3a 12.5 KiB", ui.Mono(), ui.TextSize(12)),
		ui.Row(ui.Gap(6), ui.TextColor(ui.Warning), ui.NewIcon(ui.IconWarning),
			ui.NewLabel("A line that is too long for the room that it has been given ends in an ellipsis, and never spills out of its panel")),
		ui.NewLabel("Eleven points: the quick brown fox jumps over the lazy dog, 0123456789", ui.TextSize(11), ui.TextColor(ui.Muted)))
}

func painting() ui.Element {
	return ui.Column(ui.Background(ui.Hex(0x2a1a5e)), ui.Gradient(ui.Hex(0x0b6b7a), flex.Row), ui.Justify(flex.Center), ui.AlignItems(flex.Center),
		ui.OnPaint(func(p *ui.Painter) {
			size := p.Size()
			wave := func(x float32) ui.Point {
				return ui.Point{X: x, Y: size.Y * float32(0.5+0.4*math.Sin(float64(x)/14)*math.Sin(float64(x)/110))}
			}
			for x := float32(0); x < size.X; x += 3 {
				p.Line(wave(x), wave(x+3), 2, ui.Warning)
			}
		}),
		ui.Column(ui.Pad(30, 44), ui.Radius(14), ui.Blur(8), ui.Background(ui.Hex(0xffffff).Fade(0.1)), ui.Border(1, ui.Hex(0xffffff).Fade(0.25)),
			ui.NewLabel("Frosted glass", ui.TextSize(20), ui.TextColor(ui.OnAccent))))
}

func icons() ui.Element {
	all := ui.Row(ui.Wrap(), ui.Gap(2))
	for _, g := range ui.Icons() {
		all.Add(ui.NewIconButton(g.Glyph, g.Name, nil))
	}
	return ui.NewScroll(ui.Pad(8), all)
}
