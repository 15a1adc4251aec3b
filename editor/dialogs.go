package editor

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/task"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/window"
)

// ask shows a dialog with one action, which Enter in the field also takes. A field that is blank stops it.
func (e *editor) ask(title, action string, body ui.Element, field *ui.TextField, do func()) *ui.Popup {
	confirm := func() {
		if strings.TrimSpace(field.Text()) != "" {
			do()
		}
	}
	popup := e.front().ShowDialog(ui.Dialog{Title: title, Body: body, Choices: []ui.Choice{{Text: "Cancel"}, {Text: action, Primary: true, Do: confirm}}})
	field.OnSubmit = func(string) {
		popup.Close()
		confirm()
	}
	field.Focus()
	field.SelectAll()
	return popup
}

// askForText asks for one line, which it gives without spaces at its ends.
func (e *editor) askForText(title, action, text string, do func(string)) {
	field := ui.NewTextField(text, ui.Name("answer"))
	e.ask(title, action, field, field, func() { do(strings.TrimSpace(field.Text())) })
}

// choose asks for files or a folder with the system's dialog or, where there is none, with our own.
func (e *editor) choose(kind window.Dialog, title, dir string, chosen func(paths []string)) {
	e.app.Main.Ask(kind, dir, func(paths []string, err error) {
		if err != nil {
			e.showChooser(kind, title, dir, chosen)
		} else if len(paths) > 0 {
			chosen(paths)
		}
	})
}

// chooser is a dialog for choosing files or a folder.
type chooser struct {
	*editor
	kind    window.Dialog
	path    *ui.TextField
	list    *ui.List
	dir     string
	entries []chooserEntry
	reading task.Latest
}

type chooserEntry struct {
	name   string
	folder bool
}

func (e *editor) showChooser(kind window.Dialog, title, dir string, chosen func([]string)) {
	c := &chooser{editor: e, kind: kind, path: ui.NewTextField(dir, ui.Grow(1), ui.Name("chooser-path"))}
	c.list = ui.NewList(26, func() (ui.Element, func(int)) {
		icon, name := ui.NewIcon(ui.IconFile), ui.NewLabel("", ui.Grow(1))
		return ui.Row(ui.Grow(1), ui.Gap(8), ui.Pad(0, 8), icon, name), func(i int) {
			if showType(icon, ""); c.entries[i].folder {
				icon.SetGlyph(ui.IconFolder)
				icon.SetColor(folderInk)
			}
			name.SetText(c.entries[i].name)
		}
	}, ui.Height(300), ui.Background(ui.Field), ui.Radius(6))
	c.list.Multi = kind == window.OpenFiles
	up := ui.NewIconButton(ui.IconChevronUp, "The folder above", func() { c.enter(filepath.Dir(c.dir)) })
	popup := e.ask(title, "Open", ui.Column(ui.Gap(8), ui.Row(ui.Gap(6), up, c.path), c.list), c.path, func() { chosen(c.paths()) })
	submit := c.path.OnSubmit
	c.path.OnSubmit = func(text string) {
		if info, err := os.Stat(text); err == nil && info.IsDir() && kind != window.OpenFolder {
			c.enter(text)
		} else {
			submit(text)
		}
	}
	c.list.OnActivate = func(i int) {
		if file := filepath.Join(c.dir, c.entries[i].name); c.entries[i].folder {
			c.enter(file)
		} else {
			popup.Close()
			chosen([]string{file})
		}
	}
	c.enter(dir)
	c.path.SelectAll()
}

// paths returns what is selected in the list, unless something else has been typed.
func (c *chooser) paths() (paths []string) {
	if typed := strings.TrimSpace(c.path.Text()); typed != c.dir || len(c.list.Selected()) == 0 {
		return []string{typed}
	}
	for _, i := range c.list.Selected() {
		paths = append(paths, filepath.Join(c.dir, c.entries[i].name))
	}
	return paths
}

func (c *chooser) enter(dir string) {
	c.dir, c.entries = dir, nil
	c.path.SetText(dir)
	c.list.Select()
	c.list.SetCount(0)
	task.Replace(c.tasks, &c.reading, "", func(context.Context, *task.Task) (entries []chooserEntry, err error) {
		all, err := os.ReadDir(dir)
		for _, entry := range all {
			info, err := os.Stat(filepath.Join(dir, entry.Name()))
			if err == nil && !strings.HasPrefix(entry.Name(), ".") && (info.IsDir() || c.kind != window.OpenFolder) {
				entries = append(entries, chooserEntry{entry.Name(), info.IsDir()})
			}
		}
		files := map[bool]int{false: 1}
		slices.SortFunc(entries, func(a, b chooserEntry) int {
			return cmp.Or(files[a.folder]-files[b.folder], listing.CompareNames(listing.Fold(a.name), listing.Fold(b.name)))
		})
		return entries, err
	}, func(entries []chooserEntry, _ error) { // A folder that cannot be read shows as empty.
		c.entries = entries
		c.list.SetCount(len(entries))
	})
}
