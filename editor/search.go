package editor

import (
	"cmp"

	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/palette"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/ui"
)

const searchRow = 36

func (s *session) providers() []palette.Provider {
	commands := func() (entries []palette.Entry) {
		for _, c := range s.commands {
			if c.title != "" && c.available() {
				entries = append(entries, palette.Entry{Title: c.title, Detail: c.menu, Hint: c.shortcut, Glyph: string(c.icon), Run: c.try})
			}
		}
		return entries
	}
	folders := func(query string) (entries []palette.Entry) {
		for f := range s.ws.Listing.Folders(query) {
			if query == "" || len(entries) == palette.Limit {
				break
			}
			if score := palette.Match(query, f.Name); score > 0 && f.Parent != nil {
				entries = append(entries, palette.Entry{Title: f.Name, Detail: f.Parent.Path, Hint: "Folder", Folder: true, Score: score - 1, Run: func() {
					s.dock.Show(panelContent)
					s.browser.goTo(f.Path)
				}})
			}
		}
		return entries
	}
	return []palette.Provider{
		{Prefix: ">", Find: palette.Among(commands)},
		{Prefix: "@", Find: palette.Assets(func() *listing.Listing { return s.ws.Listing }, nil, s.present)},
		{Prefix: "/", Find: folders},
	}
}

func (s *session) showPalette() {
	providers := s.providers()
	s.showSearch(s.front(), "Search assets and commands.  > commands   @ assets   / folders", func(query string) []palette.Entry {
		return palette.Search(providers, query)
	})
}

// pickAsset asks for an asset that can stand where a type is wanted, or for none.
func (s *session) pickAsset(on *ui.Surface, want string, picked func(*listing.Item)) {
	types := []string{want}
	switch want {
	case "":
		types = s.ws.Listing.Types
	case resource.TypeTexture:
		types = append(types, resource.TypeIcon)
	}
	find := []palette.Provider{{Find: palette.Assets(func() *listing.Listing { return s.ws.Listing }, types, picked)}}
	s.showSearch(on, "Search "+typeName(cmp.Or(want, "asset"), false)+" names", func(query string) []palette.Entry {
		entries := palette.Search(find, query)
		if query == "" {
			entries = append([]palette.Entry{{Title: "None", Glyph: string(ui.IconClose), Run: func() { picked(nil) }}}, entries...)
		}
		return entries
	})
}

// showSearch shows a field with what find gives for its text below it. Enter or a click runs an entry.
func (s *session) showSearch(on *ui.Surface, hint string, find func(query string) []palette.Entry) {
	var entries []palette.Entry
	var popup *ui.Popup
	run := func(i int) {
		if i >= 0 && i < len(entries) {
			popup.Close()
			entries[i].Run()
		}
	}
	list := ui.NewList(searchRow, func() (ui.Element, func(int)) {
		picture := s.newThumb(24, 16)
		title, detail, hint := ui.NewLabel("", ui.Shrink(0), ui.MaxWidth(380)), small("", ui.Grow(1), ui.TextColor(ui.Faint)), small("", ui.Shrink(0))
		var shown int
		return ui.Row(ui.Grow(1), ui.Gap(10), ui.Pad(0, 10), picture, title, detail, hint, ui.OnClick(func() { run(shown) })), func(i int) {
			switch e := &entries[i]; {
			case e.Item != nil:
				picture.showItem(e.Item)
			case e.Folder:
				picture.showGlyph(ui.IconFolder, folderInk)
			default:
				picture.showGlyph(ui.Glyph(e.Glyph), ui.Muted)
			}
			shown = i
			title.SetName("result:" + entries[i].Title)
			title.SetText(entries[i].Title)
			detail.SetText(entries[i].Detail)
			if hint.SetText(entries[i].Hint); entries[i].Item != nil {
				hint.SetText(kindOf(entries[i].Item))
			}
		}
	}, ui.Name("results"))
	nothing := muted("Nothing matches.", ui.Pad(10))
	field := ui.NewTextField("", ui.Name("query"), ui.WithIcon(ui.IconSearch), ui.Height(36))
	field.SetPlaceholder(hint)
	field.OnChange = func(query string) {
		entries = find(query)
		list.SetCount(len(entries))
		list.Add(ui.Height(float32(min(len(entries), 10)*searchRow + 8)))
		list.SetVisible(len(entries) > 0)
		if nothing.SetVisible(len(entries) == 0); len(entries) > 0 {
			list.Select(0)
			list.ScrollTo(0)
		}
	}
	field.OnSubmit = func(string) { run(list.Current()) }
	step := func(by int) func() {
		return func() {
			if len(entries) > 0 {
				i := (list.Current() + by + len(entries)) % len(entries)
				list.Select(i)
				list.ScrollTo(i)
			}
		}
	}
	popup = on.ShowModal(ui.Column(ui.Width(min(620, on.Bounds().W-32)), ui.Pad(8), ui.Gap(8), field, list, nothing, ui.Shortcut("Down", step(1)), ui.Shortcut("Up", step(-1))))
	s.thumbnails.searching = list
	popup.OnClose = func() { s.thumbnails.searching = nil }
	field.OnChange("")
	field.Focus()
}
