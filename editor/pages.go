package editor

import (
	"reflect"
	"slices"

	"github.com/gibbon-engine/gibbon/editor/document"
	"github.com/gibbon-engine/gibbon/editor/form"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/prefs"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

// page is a panel with a title and a form, no wider than reads well.
func page(title, about string, parts ...ui.Part) *ui.Widget {
	column := ui.Column(ui.Grow(1), ui.MaxWidth(720), ui.Pad(18, 24, 24), ui.Gap(4), ui.NewLabel(title, ui.Bold(), ui.TextSize(18)), muted(about, ui.WrapText())).Add(parts...)
	return ui.NewScroll(ui.Grow(1), ui.Row(ui.Justify(flex.Center), ui.AlignItems(flex.Start), column)).Widget
}

func newProjectPage(s *session) *ui.Widget {
	d := s.ws.Settings()
	groups := map[string]string{"name": "Game", "roots": "What ships", "maxBundleSize": "Limits", "remoteCache": "Team", "import": "Import rules"}
	var fields []resource.Field
	group := ""
	for _, f := range resource.Fields(reflect.TypeFor[project.Settings]()) {
		if groups[f.Name] != "" {
			group = groups[f.Name]
		}
		if f.Group = group; !f.ReadOnly {
			fields = append(fields, f)
		}
	}
	source := s.documentSource([]*document.Document{d}, fields)
	source.special = s.projectControl
	source.help = map[string]string{
		"start": "The scene that plays first. All that it uses ships.", "player": "The folder of the game's own Go player, if it has one.",
		"roots": "What ships besides: paths, folders, globs or guids.", "packages": "Levels or downloads that ship in bundles of their own.",
		"maxBundleSize": "Splits a package into bundles no larger, such as 2 GiB.", "budgets": "A cook fails where assets take more than these.",
		"remoteCache": "The address of the team's cache.", "import": "Settings for the sources that match a glob. The later rule wins.",
	}
	view, notes := s.newFormView(source), ui.Column()
	refresh := func() {
		if notes.Clear(); d.Conflict() {
			notes.Add(s.conflictBanner(d))
		}
		view.refresh()
	}
	s.ws.Listed.Listen(func(*workspace.Workspace) { refresh() })
	s.ws.Edited.Listen(func(changed []*document.Document) {
		if slices.Contains(changed, d) {
			refresh()
		}
	})
	s.thumbnails.changed.Listen(func(*thumbnails) { view.refresh() })
	return page("Project settings", "These are kept in gibbon.json, with its comments, when you save.", notes, view)
}

// projectControl gives the start scene a picker, and has each list begin its items with something valid.
func (s *session) projectControl(r *formRow) (ui.Element, func()) {
	if r.ID() == "start" {
		target := func() resource.GUID {
			if e, err := s.ws.Listing.State.Resolve("", r.Values[0].Text); err == nil {
				return e.GUID
			}
			guid, _ := resource.ParseGUID(r.Values[0].Text) // What names nothing shows as none.
			return guid
		}
		return r.assetControl(resource.TypeScene, target, func(item *listing.Item) {
			if item == nil {
				r.put("Start scene", resource.Value{})
			} else {
				r.put("Start scene", resource.Text(item.Ref.GUID.String()))
			}
		})
	}
	first, ok := map[string][3]string{
		"packages": {"name", "Name of the package", "level-1"}, "budgets": {"max", "The most that it may take", "100 MiB"}, "import": {"match", "Sources to match", "source/**"},
	}[r.ID()]
	if !ok {
		return nil, nil
	}
	count := muted("", ui.Grow(1))
	add := func() {
		s.askForText(first[1], "Add", first[2], func(text string) { r.add(resource.Value{}.With(first[0], resource.Text(text))) })
	}
	return ui.Row(count, ui.NewIconButton(ui.IconPlus, "Add", add, ui.Name("add:"+r.ID()))), func() { count.SetText(r.countText()) }
}

// preferencesSource edits some of the user's settings, which apply at once.
func (s *session) preferencesSource(keep func(resource.Field) bool) formSource {
	value := func() resource.Value {
		v, _ := resource.Encode(&s.settings) // Its numbers are finite.
		return v
	}
	dragging := false
	return formSource{
		fields:   slices.DeleteFunc(slices.Clone(resource.Fields(reflect.TypeFor[prefs.Settings]())), func(f resource.Field) bool { return !keep(f) }),
		subjects: func() []form.Subject { return []form.Subject{{Effective: value(), Own: value()}} },
		set: func(_ string, keys []string, to func(int) resource.Value) error {
			var changed prefs.Settings
			err := resource.Decode(value().With(keys[0], to(0)), &changed)
			if err == nil {
				s.configure(!dragging, func(p *prefs.Settings) { *p = changed })
			}
			return err
		},
		gesture: func(begins bool) {
			if dragging = begins; !begins {
				s.configure(true, func(*prefs.Settings) {})
			}
		},
	}
}

func newPreferencesPage(s *session) *ui.Widget {
	source := s.preferencesSource(func(resource.Field) bool { return true })
	source.help = map[string]string{
		"scale":        "Multiplies the display's own scale.",
		"moveStep":     "In metres.",
		"rotateStep":   "In degrees.",
		"codeEditor":   "Such as code -g {file}:{line}. Left empty, the system chooses.",
		"exportFolder": "From the project's folder. Each target gets a folder in it.",
	}
	view := s.newFormView(source)
	s.configured.Listen(func(prefs.Settings) { view.refresh() })
	return page("Editor settings", "These are yours, for every project, and apply at once.", view)
}
