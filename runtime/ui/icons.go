package ui

// A Glyph is an icon's drawing: SVG path data on a grid of 24 by 24, which is
// traced with a round pen.
type Glyph string

const iconGrid = 24

const (
	ring = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0z"
	page = "M14 3H7a2 2 0 0 0-2 2v14a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2V8zM14 3v5h5"
	card = "M5.5 3.75h13a2 2 0 0 1 2 2v12.5a2 2 0 0 1-2 2h-13a2 2 0 0 1-2-2V5.75a2 2 0 0 1 2-2z"
	tray = "M3.75 15v3.25a2 2 0 0 0 2 2h12.5a2 2 0 0 0 2-2V15"
)

// The built-in icons.
const (
	IconCheck        Glyph = "M5 12.5l4.5 4.5L19 7.5"
	IconChevronDown  Glyph = "M6.5 9.5l5.5 5.5 5.5-5.5"
	IconChevronLeft  Glyph = "M14.5 6.5L9 12l5.5 5.5"
	IconChevronRight Glyph = "M9.5 6.5L15 12l-5.5 5.5"
	IconChevronUp    Glyph = "M6.5 14.5L12 9l5.5 5.5"
	IconClose        Glyph = "M6.5 6.5l11 11M17.5 6.5l-11 11"
	IconCode         Glyph = "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14"
	IconCopy         Glyph = "M10.25 8.25h8a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-8a2 2 0 0 1-2-2v-8a2 2 0 0 1 2-2zM15.75 4.75a2 2 0 0 0-2-1h-8a2 2 0 0 0-2 2v8a2 2 0 0 0 1 2"
	IconCube         Glyph = "M12 2.5l8.25 4.75v9.5L12 21.5l-8.25-4.75v-9.5zM3.75 7.25L12 12l8.25-4.75M12 12v9.5"
	IconEdit         Glyph = "M4 20l1-4.5L16.5 4a2.47 2.47 0 0 1 3.5 3.5L8.5 19zM14.5 6l3.5 3.5"
	IconError        Glyph = ring + "M9 9l6 6M15 9l-6 6"
	IconExport       Glyph = tray + "M12 15V4M7.5 8.5L12 4l4.5 4.5"
	IconEye          Glyph = "M2.5 12Q6 5.5 12 5.5T21.5 12Q18 18.5 12 18.5T2.5 12zM9.25 12a2.75 2.75 0 1 0 5.5 0a2.75 2.75 0 1 0-5.5 0z"
	IconFile         Glyph = page
	IconFilter       Glyph = "M3.75 6.75h16.5M6.75 12.75h10.5M10 18.75h4"
	IconFolder       Glyph = "M2.75 7.25a2 2 0 0 1 2-2H9l2.5 3h7.75a2 2 0 0 1 2 2v6.5a2 2 0 0 1-2 2H4.75a2 2 0 0 1-2-2z"
	IconFont         Glyph = "M2.5 19L8 5l5.5 14M4.5 14.25h7M21.5 12v7M15.5 15.75a3 3.25 0 1 0 6 0a3 3.25 0 1 0-6 0"
	IconGrid         Glyph = "M3.75 3.75h6v6h-6zM14.25 3.75h6v6h-6zM3.75 14.25h6v6h-6zM14.25 14.25h6v6h-6z"
	IconImage        Glyph = card + "M3.5 16.5l5-5 8.5 8.5M13.5 16l3-3 4 4M14.5 8.5a.75.75 0 1 0 1.5 0a.75.75 0 1 0-1.5 0z"
	IconImport       Glyph = tray + "M12 4v11M7.5 10.5L12 15l4.5-4.5"
	IconInfo         Glyph = ring + "M12 11.5v5M12 7.75v.2"
	IconLink         Glyph = "M9.5 14.5l5-5M10.5 7l2-2a4.6 4.6 0 0 1 6.5 6.5l-2 2M13.5 17l-2 2A4.6 4.6 0 0 1 5 12.5l2-2"
	IconList         Glyph = "M8.5 6.75h12M8.5 12.75h12M8.5 18.75h12M3.75 6.75h.5M3.75 12.75h.5M3.75 18.75h.5"
	IconLock         Glyph = "M7.25 11.25h9.5a2 2 0 0 1 2 2v5a2 2 0 0 1-2 2h-9.5a2 2 0 0 1-2-2v-5a2 2 0 0 1 2-2zM8.25 11.25V7.5a3.75 3.75 0 0 1 7.5 0v3.75"
	IconMinus        Glyph = "M6 12h12"
	IconMore         Glyph = "M5 12a.6.6 0 1 0 1.2 0a.6.6 0 1 0-1.2 0zM11.4 12a.6.6 0 1 0 1.2 0a.6.6 0 1 0-1.2 0zM17.8 12a.6.6 0 1 0 1.2 0a.6.6 0 1 0-1.2 0z"
	IconPause        Glyph = "M6.75 5.25h3v13.5h-3zM14.25 5.25h3v13.5h-3z"
	IconPlay         Glyph = "M6.75 4.5L19.5 12L6.75 19.5z"
	IconPlus         Glyph = "M12 5v14M5 12h14"
	IconRedo         Glyph = "M15.5 5l4.75 4.75-4.75 4.75M20.25 9.75h-12a4.5 4.5 0 0 0 0 9H13"
	IconRefresh      Glyph = "M20 12a8 8 0 1 1-2.5-5.8L20 8.5M20.25 3.75v4.5h-4.5"
	IconSave         Glyph = "M5.75 3.75H16L20.25 8v10.25a2 2 0 0 1-2 2H5.75a2 2 0 0 1-2-2V5.75a2 2 0 0 1 2-2zM8.25 3.75v4.5h6M8.25 20.25v-7.5h7.5v7.5"
	IconScene        Glyph = "M12 3.5l9 4.75-9 4.75-9-4.75zM3 12.25L12 17l9-4.75M3 16.25L12 21l9-4.75"
	IconSearch       Glyph = "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0zM15.5 15.5L20 20"
	IconSettings     Glyph = "M3.75 6.75h9M18 6.75h2.25M3.75 17.25H6M11.25 17.25h9M12.75 6.75a2.6 2.6 0 1 0 5.2 0a2.6 2.6 0 1 0-5.2 0zM6 17.25a2.6 2.6 0 1 0 5.2 0a2.6 2.6 0 1 0-5.2 0z"
	IconSound        Glyph = "M3.75 9.75v4.5H7L11.25 18.5v-13L7 9.75zM15 9a4.5 4.5 0 0 1 0 6M18 6a8.5 8.5 0 0 1 0 12"
	IconSphere       Glyph = ring + "M7 11.5A5.5 5.5 0 0 1 11.5 7"
	IconStop         Glyph = "M6.75 5.25h10.5a1.5 1.5 0 0 1 1.5 1.5v10.5a1.5 1.5 0 0 1-1.5 1.5H6.75a1.5 1.5 0 0 1-1.5-1.5V6.75a1.5 1.5 0 0 1 1.5-1.5z"
	IconTerminal     Glyph = card + "M7.5 9l3 3-3 3M13 15.75h3.5"
	IconTrash        Glyph = "M4 6.75h16M9 6.75v-3h6v3M6 6.75l.8 11.7a2 2 0 0 0 2 1.8h6.4a2 2 0 0 0 2-1.8l.8-11.7M9.75 11v5M14.25 11v5"
	IconUndo         Glyph = "M8.5 5L3.75 9.75L8.5 14.5M3.75 9.75h12a4.5 4.5 0 0 1 0 9H11"
	IconWarning      Glyph = "M12 3.75l9.5 16.5h-19zM12 10v4M12 17v.2"
	IconWindow       Glyph = card + "M3.5 8.25h17"
)

// A NamedGlyph is a built-in icon with its name.
type NamedGlyph struct {
	Name  string
	Glyph Glyph
}

// Icons returns the built-in icons.
func Icons() []NamedGlyph {
	return []NamedGlyph{
		{"check", IconCheck}, {"chevron-down", IconChevronDown}, {"chevron-left", IconChevronLeft}, {"chevron-right", IconChevronRight}, {"chevron-up", IconChevronUp},
		{"close", IconClose}, {"code", IconCode}, {"copy", IconCopy}, {"cube", IconCube}, {"edit", IconEdit},
		{"error", IconError}, {"export", IconExport}, {"eye", IconEye}, {"file", IconFile}, {"filter", IconFilter},
		{"folder", IconFolder}, {"font", IconFont}, {"grid", IconGrid}, {"image", IconImage}, {"import", IconImport},
		{"info", IconInfo}, {"link", IconLink}, {"list", IconList}, {"lock", IconLock}, {"minus", IconMinus},
		{"more", IconMore}, {"pause", IconPause}, {"play", IconPlay}, {"plus", IconPlus}, {"redo", IconRedo},
		{"refresh", IconRefresh}, {"save", IconSave}, {"scene", IconScene}, {"search", IconSearch}, {"settings", IconSettings},
		{"sound", IconSound}, {"sphere", IconSphere}, {"stop", IconStop}, {"terminal", IconTerminal}, {"trash", IconTrash},
		{"undo", IconUndo}, {"warning", IconWarning}, {"window", IconWindow},
	}
}
