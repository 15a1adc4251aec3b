package editor

import (
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/studio"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

// A tile is its thumbnail with tilePad all round, and tileCaption for two lines below.
const (
	tilePad     = 7
	tileCaption = 36
)

// cellView is what a tile of the grid and a row of the list both have.
type cellView struct {
	*browser
	widget          *ui.Widget
	picture         *thumb
	name, kind, git *ui.Label
	failed, lock    *ui.Icon
	unsaved         *ui.Widget

	folder *listing.Folder
	item   *listing.Item
}

func (b *browser) newCellView(side, glyph float32) *cellView {
	return &cellView{
		browser: b, picture: b.newThumb(side, glyph), name: ui.NewLabel(""), kind: small(""), git: ui.NewLabel("", ui.Bold(), ui.TextSize(10.5)),
		failed:  ui.NewIcon(ui.IconError, ui.Size(14, 14), ui.TextColor(ui.Danger), ui.Name("failed")),
		lock:    ui.NewIcon(ui.IconLock, ui.Size(13, 13), ui.Shrink(0)),
		unsaved: ui.Row(ui.Size(7, 7), ui.Shrink(0), ui.Radius(4), ui.Background(ui.Accent)),
	}
}

// own makes w the cell's widget, which can be dragged and, for a folder, dropped on.
func (c *cellView) own(w *ui.Widget) {
	c.widget = w
	w.Add(c.takesDrops(func() *listing.Folder { return c.folder }), ui.Draggable(func() (dragged, string, bool) {
		if c.pressed = false; c.deferred {
			c.deferred = false
			c.showSelection()
		}
		paths := c.chosen()
		if !slices.Contains(paths, c.path()) {
			paths = []string{c.path()}
		}
		item := c.item
		if l := c.ws.Listing; c.folder != nil && l.State != nil {
			if scene := l.State.ModelIn(c.folder.Path); scene != nil {
				item = l.At(scene.Path)
			}
		}
		return dragged{paths, item}, describe(paths), !c.ws.ReadOnly()
	}))
}

func (c *cellView) path() string {
	if c.folder != nil {
		return c.folder.Path
	}
	return c.item.Path
}

// bind shows a cell, and reports whether it has a mark of git's and one of failure.
func (c *cellView) bind(i int) (changed, failed bool) {
	c.folder, c.item = c.cell(i)
	tip := c.path()
	if c.folder != nil {
		c.picture.showGlyph(ui.IconFolder, folderInk)
		c.name.SetText(c.folder.Name)
		c.kind.SetText(workspace.Count(c.folder.Count(), "asset"))
	} else {
		c.picture.showItem(c.item)
		c.name.SetText(c.item.Name)
		c.kind.SetText(kindOf(c.item))
		if d, ok := c.ws.Failure(c.item); ok {
			tip, failed = tip+"\n"+clipped(explain(d), 200), true
		}
	}
	state := c.ws.Git.Paths[c.path()]
	letter, ink := lookOfGit(state)
	if letter != "" {
		tip += "\nIn git: " + state.String()
	}
	lock, locked := c.locks.At(c.path())
	if c.lock.SetVisible(locked); locked {
		ink, who := lookOfLock(lock)
		tip += "\nLocked by " + who
		c.lock.SetColor(ink)
		c.lock.SetName("lock:" + who)
	}
	c.git.SetText(letter)
	c.git.SetColor(ink)
	c.failed.SetVisible(failed)
	c.unsaved.SetVisible(c.item != nil && c.ws.Unsaved(c.item))
	c.widget.SetName("asset:" + c.path())
	c.widget.SetTip(tip)
	return letter != "", failed
}

// kindOf returns an item's type for people, with its variant if it has one.
func kindOf(item *listing.Item) string {
	if item.Ref.Variant != 0 {
		return typeName(item.Type, true) + " · " + string(item.Ref.Variant.Usage())
	}
	return typeName(item.Type, true)
}

func (b *browser) newTile(side float32) (ui.Element, func(int)) {
	c := b.newCellView(side, side*0.42)
	badge := func(content ui.Part, place ui.Part) *ui.Widget {
		return ui.Row(place, ui.Size(18, 18), ui.Radius(5), ui.Background(ui.Panel), ui.Justify(flex.Center), content)
	}
	gitBadge, failBadge := badge(c.git, ui.Absolute(4, 4, ui.Auto, ui.Auto)), badge(c.failed, ui.Absolute(4, ui.Auto, ui.Auto, 4))
	dot := ui.Row(ui.Size(6, 6), ui.Radius(2), ui.Shrink(0))
	var inside []canvas.Source
	c.picture.Add(ui.Radius(6), gitBadge, failBadge, ui.OnPaint(func(p *ui.Painter) {
		if c.folder != nil {
			paintFolder(p, inside)
		}
	}))
	c.name.Add(ui.TextSize(12), ui.Shrink(1))
	c.kind.Add(ui.TextSize(10.5))
	c.own(ui.Column(ui.Grow(1), ui.Width(side+2*tilePad), ui.AlignSelf(flex.Center), ui.Pad(tilePad), c.picture,
		ui.Row(ui.Gap(4), ui.Height(18), ui.Margin(4, 1, 0, 1), c.name, c.unsaved, c.lock), ui.Row(ui.Gap(5), ui.Height(14), ui.Margin(0, 1), dot, c.kind)))
	return c.widget, func(i int) {
		changed, failed := c.bind(i)
		gitBadge.SetVisible(changed)
		failBadge.SetVisible(failed)
		if c.picture.SetBackground(ui.Field); c.folder != nil {
			c.picture.SetBackground(nil)
			c.picture.showGlyph("", nil)
			inside = inside[:0]
			for _, item := range b.ws.Listing.Sample(c.folder, 2, func(item *listing.Item) bool { return studio.Paints(item.Type) }) {
				if source := b.thumbnails.get(item); source != nil {
					inside = append(inside, source)
				}
			}
			c.picture.Redraw()
		}
		if dot.SetVisible(c.item != nil); c.item != nil {
			_, ink := lookOf(c.item.Type)
			dot.SetBackground(ink)
		}
	}
}

// paintFolder draws a folder with pictures of what is in it standing out of it.
func paintFolder(p *ui.Painter, inside []canvas.Source) {
	side := p.Size().X
	box := func(x, y, w, h float32) ui.Rect { return ui.Rect{X: x * side, Y: y * side, W: w * side, H: h * side} }
	back := folderInk.Mix(ui.Hex(0), 0.38)
	p.RoundRect(box(0.02, 0.1, 0.4, 0.2), 0.06*side, back)
	p.RoundRect(box(0.02, 0.18, 0.96, 0.72), 0.07*side, back)
	for i, source := range inside {
		r := box(0.5-0.215*float32(len(inside))+0.43*float32(i)+0.01, 0.24, 0.41, 0.41)
		width, height := source.Size()
		p.RoundRect(r, 6, stageInk)
		tall, wide := r.H*float32(height)/float32(max(width, height)), r.W*float32(width)/float32(max(width, height))
		p.Image(source, ui.Rect{X: r.X + (r.W-wide)/2, Y: r.Y + (r.H-tall)/2, W: wide, H: tall})
	}
	top := map[bool]float32{true: 0.3, false: 0.6}[len(inside) == 0]
	p.Gradient(box(0.02, top, 0.96, 0.9-top), 0.07*side, folderInk, folderInk.Mix(ui.Hex(0), 0.14), false)
}

func (b *browser) newRow() (ui.Element, func(int)) {
	c := b.newCellView(24, 16)
	where, source := small("", ui.Grow(2)), small("", ui.Grow(2), ui.TextColor(ui.Faint))
	c.kind.Add(ui.Width(110), ui.Shrink(0))
	c.git.Add(ui.Width(12), ui.Shrink(0))
	c.own(ui.Row(ui.Grow(1), ui.Gap(10), ui.Pad(0, 8), c.picture, ui.Row(ui.Grow(3), ui.Gap(6), c.name, c.unsaved, c.lock, c.failed), c.kind, where, source, c.git))
	return c.widget, func(i int) {
		c.bind(i)
		var folder, from string
		if c.item != nil && c.item.Folder != b.folder {
			folder = strings.TrimPrefix(c.item.Folder.Path, b.folder.Path+"/")
		}
		if c.item != nil && c.item.Entry != nil {
			from = c.item.Entry.Source().Path
		}
		where.SetText(folder)
		source.SetText(from)
	}
}
