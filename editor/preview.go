package editor

import (
	"context"
	"errors"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/studio"
	"github.com/gibbon-engine/gibbon/editor/task"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

// stageInk is what flat assets are shown on, in any theme, as models are on their sky.
var stageInk = ui.Hex(0x17181c)

// viewer shows the assets of some types in the preview.
type viewer interface {
	// widgets returns what fills the preview, and the controls for its toolbar.
	widgets() (body, controls *ui.Widget)
	// show loads an item. fresh is unset where it is the same one, cooked anew.
	show(item *listing.Item, fresh bool)
}

// preview is the panel that shows the first of the selection, as it is being edited.
type preview struct {
	*session
	root, body, controls, bar *ui.Widget
	icon                      *ui.Icon
	name, facts               *ui.Label
	progress                  *ui.Progress
	notice                    *notice

	models  *modelViewer
	sounds  *soundViewer
	viewers map[string]viewer
	text    viewer
	viewer  viewer
	loading task.Latest
	// pinned, where set, is shown whatever is selected.
	pinned *listing.Item
	pin    *ui.Button
	// missed holds the scenes whose edits it has not followed.
	missed []resource.GUID
}

func newPreview(s *session) *preview {
	p := &preview{
		session: s, icon: ui.NewIcon(""), name: ui.NewLabel("", ui.Bold(), ui.MinWidth(40), ui.Name("preview-name")), facts: small("", ui.Grow(1), ui.Name("preview-facts")),
		body: ui.Column(ui.Fill()), controls: ui.Row(ui.Shrink(0)), notice: newNotice(),
		progress: ui.NewProgress(ui.Absolute(0, 0, ui.Auto, 0), ui.Height(2), ui.Hidden()),
	}
	p.models, p.sounds, p.text = newModelViewer(p), newSoundViewer(p), newTextViewer(p)
	images := newImageViewer(p)
	p.viewers = map[string]viewer{resource.TypeTexture: images, resource.TypeIcon: images, resource.TypeFont: newFontViewer(p), resource.TypeAudio: p.sounds}
	p.pin = ui.NewIconButton(glyphPin, "Keep showing this, to see what editing other assets does to it", p.togglePin, ui.Name("pin"))
	p.bar = toolbar(ui.Pad(0, 8, 0, 12), ui.Gap(8), p.icon, p.name, p.facts, p.controls, p.pin)
	p.root = ui.Column(ui.Grow(1), p.bar, ui.Column(ui.Grow(1), ui.Clip(), ui.Name("stage"), p.body, p.notice, p.progress))
	s.selected.Listen(func([]*listing.Item) {
		if p.pinned == nil {
			p.show()
		}
	})
	s.ws.Listed.Listen(func(w *workspace.Workspace) {
		if p.pinned != nil && w.Listing.Find(p.pinned) == nil {
			p.togglePin()
		}
		if item := p.current(); item != nil {
			p.name.SetText(item.Name)
		}
	})
	s.ws.Recooked.Listen(func(changed []resource.GUID) {
		if len(changed) != 1 || changed[0] != s.composer.guid() {
			p.recooked(changed)
		} else if !slices.Contains(p.missed, changed[0]) {
			p.missed = append(p.missed, changed[0])
		}
	})
	p.show()
	return p
}

func (p *preview) recooked(changed []resource.GUID) {
	p.models.recooked(changed)
	if item := p.current(); item != nil && p.viewer != nil && (slices.Contains(changed, item.Ref.GUID) || slices.Contains(changed, resource.ModuleGUID(item.Type))) {
		p.viewer.show(item, false)
	}
}

// catchUp follows the edits of scenes once the preview shows, since that cooks each of them whole.
func (p *preview) catchUp() {
	if missed := p.missed; missed != nil && p.root.Shown() {
		p.missed = nil
		p.recooked(missed)
	}
}

// current returns the item that is shown, or nil.
func (p *preview) current() *listing.Item {
	if p.pinned != nil {
		return p.ws.Listing.Find(p.pinned)
	}
	return p.session.current()
}

func (p *preview) togglePin() {
	shown := p.current()
	if p.pin.SetActive(p.pinned == nil); p.pinned == nil {
		p.pinned = shown
	} else if p.pinned = nil; shown != p.current() || shown == nil {
		p.show()
	}
}

func (p *preview) show() {
	item := p.current()
	p.loading.Cancel()
	p.progress.SetVisible(false)
	p.body.Clear()
	p.controls.Clear()
	p.facts.SetText("")
	p.models.clear()
	p.sounds.audition.use(nil)
	p.bar.SetVisible(item != nil)
	if p.viewer = nil; item == nil {
		p.notice.say(ui.IconEye, "Nothing is selected", "Pick an asset in the content browser, or press Ctrl+K to search.")
		return
	}
	showType(p.icon, item.Type)
	p.name.SetText(item.Name)
	p.notice.SetVisible(false)
	switch p.viewer = p.viewers[item.Type]; {
	case item.Ref.IsZero():
		p.viewer = nil
		p.fail(item.Entry.Problem())
		return
	case studio.Shows(item.Type):
		p.viewer = p.models
	case p.viewer == nil:
		p.viewer = p.text
	}
	body, controls := p.viewer.widgets()
	body.SetVisible(false)
	p.body.Add(body.Add(ui.Grow(1)))
	p.controls.Add(controls.Add(ui.Gap(6)))
	p.viewer.show(item, true)
}

// load runs a viewer's reading as a task, shows that it does, and shows the viewer or the error afterwards.
func load[T any](p *preview, read func(context.Context) (T, error), done func(T)) {
	p.progress.SetValue(-1)
	p.progress.SetVisible(true)
	task.Replace(p.ws.Tasks, &p.loading, "", func(ctx context.Context, _ *task.Task) (T, error) { return read(ctx) }, func(result T, err error) {
		if p.progress.SetVisible(false); err != nil {
			p.fail(err)
			return
		}
		body, _ := p.viewer.widgets()
		body.SetVisible(true)
		p.notice.SetVisible(false)
		done(result)
	})
}

func (p *preview) fail(err error) {
	if p.viewer != nil {
		body, _ := p.viewer.widgets()
		body.SetVisible(false)
	}
	if !errors.Is(err, context.Canceled) {
		p.notice.say(ui.IconWarning, "It cannot be shown", clipped(explain(diag.List(err, "failed")[0]), 400))
	}
}

// caption is a few words that float over a picture.
func caption(label *ui.Label, parts ...ui.Part) *ui.Widget {
	return ui.Row(ui.Passive(), ui.Height(22), ui.Pad(0, 8), ui.Radius(5), ui.Background(ui.Hex(0).Fade(0.55)), ui.AlignSelf(flex.Center),
		label.Add(ui.TextSize(smallText), ui.TextColor(ui.Hex(0xe4e6eb)), ui.Passive())).Add(parts...)
}

// dragging calls move for each movement of the pointer while a button is held on the widget.
func dragging(move func(*ui.Event)) ui.Option {
	return func(w *ui.Widget) {
		w.Add(ui.On(ui.PointerDown, (*ui.Event).Accept), ui.On(ui.PointerMove, func(e *ui.Event) {
			if w.Captured() {
				move(e)
			}
		}))
	}
}
