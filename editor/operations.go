package editor

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/document"
	"github.com/gibbon-engine/gibbon/editor/form"
	"github.com/gibbon-engine/gibbon/editor/palette"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/window"
)

func (s *session) askToImport() {
	folder := s.browser.folder.Path
	s.choose(window.OpenFiles, "Import into "+folder, s.ws.Path, func(files []string) { s.importFiles(files, folder) })
}

// takesFiles has files that are dropped on a widget imported into the browser's folder.
func (s *session) takesFiles() ui.Part {
	return ui.DropTarget(func(ui.Files) bool { return !s.ws.ReadOnly() }, func(files ui.Files, _ *ui.Event) { s.importFiles(files, s.browser.folder.Path) })
}

func (s *session) importFiles(files []string, folder string) {
	s.ws.Import(files, folder, false, func(c *project.Changes, err error) {
		s.revealAdded(c, err)
		if d, ok := errors.AsType[diag.Diagnostic](err); ok && d.Code == "import.clash" && len(files) == 1 {
			s.front().ShowDialog(ui.Dialog{
				Title: "Is this a new version?", Text: sentence(d.Cause) + " Replacing it keeps your edits and all references.",
				Choices: []ui.Choice{{Text: "Cancel"}, {Text: "Replace", Primary: true, Do: func() { s.ws.Import(files, folder, true, s.revealAdded) }}},
			})
		}
	})
}

// revealAdded shows the main thing that an operation made or changed.
func (s *session) revealAdded(c *project.Changes, _ error) {
	made := slices.Concat(c.Added, c.Updated)
	main := slices.IndexFunc(made, func(info project.Info) bool {
		item := s.ws.Listing.At(info.Path)
		return item != nil && item.Entry.Main() && item.Type != resource.TypeTexture
	})
	if len(made) > 0 {
		if item := s.ws.Listing.At(made[max(main, 0)].Path); item != nil {
			s.reveal(item)
		}
	}
}

func (s *session) askForNew(typ string) {
	folder := s.browser.folder.Path
	s.askForText("New "+typeName(typ, false)+" in "+folder, "Create", typ, func(name string) { s.ws.New(typ, folder, name, s.revealAdded) })
}

func (s *session) askForFolder() {
	folder := s.browser.folder.Path
	s.askForText("New folder in "+folder, "Create", "folder", func(name string) { s.ws.NewFolder(folder, name, ignore) })
}

func (s *session) askToRename() {
	old := s.browser.chosen()[0]
	name := path.Base(old)
	if item := s.ws.Listing.At(old); item != nil {
		name = item.Name
	}
	s.askForText("Rename "+name, "Rename", name, func(to string) {
		if to != name {
			s.ws.Rename(old, to, ignore)
		}
	})
}

func (s *session) askToMove() {
	paths := s.browser.chosen()
	s.showSearch(s.front(), "Move "+describe(paths)+" to…", func(query string) (entries []palette.Entry) {
		for f := range s.ws.Listing.Folders(query) {
			entries = append(entries, palette.Entry{Title: f.Path, Folder: true, Run: func() { s.move(paths, f.Path) }})
			if len(entries) == palette.Limit {
				break
			}
		}
		return entries
	})
}

// move moves those of paths that are not in a folder already.
func (s *session) move(paths []string, folder string) {
	if paths = slices.DeleteFunc(slices.Clone(paths), func(p string) bool { return path.Dir(p) == folder }); len(paths) > 0 {
		s.locks.unlessHeld(paths, "Go on", func() { s.ws.Move(paths, folder+"/", ignore) })
	}
}

func describe(paths []string) string {
	if len(paths) == 1 {
		return path.Base(paths[0])
	}
	return workspace.Count(len(paths), "item")
}

func (s *session) askToDelete() {
	paths := s.browser.chosen()
	text := "This cannot be undone. Nothing is deleted if something else still uses it."
	sources, unsaved := s.ws.Losses(paths)
	if sources > 0 {
		text += " It also deletes " + workspace.Count(sources, "source file") + "."
	}
	if unsaved > 0 {
		text += " The unsaved changes to " + workspace.Count(unsaved, "asset") + " are lost."
	}
	s.front().ShowDialog(ui.Dialog{
		Title: "Delete " + describe(paths) + "?", Text: text,
		Choices: []ui.Choice{
			{Text: "Cancel"}, {Text: "Delete", Primary: true, Destructive: true, Do: func() { s.ws.Remove(paths, ignore) }},
		},
	})
}

func (s *session) useAsStart() {
	guid := resource.Text(s.current().Ref.GUID.String())
	s.log.Fail(s.ws.Documents.Set("Start scene", []*document.Document{s.ws.Settings()}, []string{"start"}, func(int) resource.Value { return guid }))
}

// importFields returns the settings that apply to a source's resources as a whole:
// those that are no reference and no property of a material or of its main resource.
func (s *session) importFields(types []string) (fields []resource.Field) {
	for _, typ := range types {
		if typ == resource.TypeMaterial || typ == resource.TypeScene || typ == resource.TypeSkin {
			continue
		}
		for _, f := range s.ws.Registry.Fields(typ) {
			taken := slices.ContainsFunc(fields, func(g resource.Field) bool { return g.Name == f.Name })
			if f.Group = typeName(typ, true); !f.ReadOnly && !taken && form.IsPlain(f) {
				fields = append(fields, f)
			}
		}
	}
	return fields
}

// askForImportSettings edits the settings of the selected item's whole source, as `gibbon set` does.
func (s *session) askForImportSettings() {
	source := s.current().Entry.Source()
	main := s.current()
	var types []string
	for i := range s.ws.Listing.Items {
		if item := &s.ws.Listing.Items[i]; item.Entry.Source() == source {
			if types = append(types, item.Type); item.Entry.Main() {
				main = item
			}
		}
	}
	if len(types) == 1 { // Its settings are its own properties.
		s.dock.Show(panelInspector)
		return
	}
	slices.Sort(types)
	fields := s.importFields(slices.Compact(types))
	origin := main.Entry.Import()
	var rules, given resource.Value
	for _, f := range fields {
		parsed := func(v resource.Value) resource.Value {
			if v.Kind == resource.String {
				return f.Parse(v.Text)
			}
			return v
		}
		rules, given = rules.With(f.Name, parsed(origin.Rules.Get(f.Name))), given.With(f.Name, parsed(origin.Given.Get(f.Name)))
	}
	before := given
	view := s.newFormView(formSource{
		fields:   fields,
		subjects: func() []form.Subject { return []form.Subject{{Effective: rules.Merge(given), Own: given}} },
		set: func(_ string, keys []string, value func(int) resource.Value) error {
			given = given.With(keys[0], value(0))
			return nil
		},
	})
	s.front().ShowDialog(ui.Dialog{
		Title: "Import settings for " + path.Base(source.Path), Body: view,
		Text: fmt.Sprintf("They apply to all %s of the source, and to later imports. Edits to one asset win over them.", workspace.Count(len(types), "asset")),
		Choices: []ui.Choice{{Text: "Cancel"}, {Text: "Apply", Primary: true, Do: func() {
			var changes []project.Assignment
			for _, f := range fields {
				if v := given.Get(f.Name); !v.Equal(before.Get(f.Name)) {
					changes = append(changes, project.Assignment{Key: f.Name, Value: v.Text})
				}
			}
			s.ws.SetImport(main, changes, ignore)
		}}},
	})
}
