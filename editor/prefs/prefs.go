// Package prefs is what the editor keeps for its user: settings, recent projects
// and the layout of the panels. They are files in one folder, which several
// editors may share. A [Folder] holds no state, so any goroutine may use it.
package prefs

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"time"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/resource"
)

// MaxRecent is how many projects the launcher remembers.
const MaxRecent = 12

const (
	settingsName = "settings.json"
	recentName   = "recent.json"
	layoutName   = "layout.json"
)

// Settings is settings.json.
type Settings struct {
	Theme string `gibbon:",default=dark,oneof=dark light,group=Appearance"`
	// Scale multiplies the display's own.
	Scale float32 `gibbon:",default=1,range=0.75 3,snap=0.25"`
	// View is how the content browser shows assets.
	View          string `gibbon:",default=grid,oneof=grid list,group=Content browser"`
	ThumbnailSize int    `gibbon:",default=96,range=64 192,snap=8"`
	// Grid shows the grid, LocalAxes moves and rotates along a node's own axes, and Snap keeps drags to the steps.
	Grid            bool `gibbon:",default=true,group=Scene view"`
	LocalAxes, Snap bool
	// Colliders and Navmesh show those of the whole scene.
	Colliders, Navmesh bool
	// The steps are in metres, in degrees, and of the factor.
	MoveStep   float32 `gibbon:",default=0.5,range=0.001 10000,snap=0.05"`
	RotateStep float32 `gibbon:",default=15,range=0.1 180,snap=1"`
	ScaleStep  float32 `gibbon:",default=0.1,range=0.001 100,snap=0.05"`
	// GameShape is that of the picture in the Game panel.
	GameShape string `gibbon:",default=free,oneof=free 16:9 21:9 4:3 9:16,group=Game"`
	// CodeEditor is the command that opens a script or a shader, or empty for the system's choice.
	CodeEditor string `gibbon:",group=Scripts and shaders"`
	// ExportFolder, from the project's, is where exports go, each target's in a folder of its own.
	ExportFolder string `gibbon:",default=build,group=Export"`
	// ExportSystem is empty for this one.
	ExportSystem  string `gibbon:",oneof=linux windows macos"`
	ExportQuality string `gibbon:",default=default,oneof=fast default best"`
}

// Recent is a project or a bundle that was open.
type Recent struct {
	Name, Path string
	Opened     time.Time
}

// Folder is where the files lie.
type Folder string

// UserFolder returns the user's: "editor" in the Gibbon folder.
func UserFolder() (Folder, error) {
	home, err := addon.Home()
	return Folder(filepath.Join(home, "editor")), err
}

func (f Folder) path(name string) string { return filepath.Join(string(f), name) }

// read returns a file's value, which is absent if there is no file.
func (f Folder) read(name string) (resource.Value, error) {
	text, err := os.ReadFile(f.path(name))
	if errors.Is(err, os.ErrNotExist) {
		return resource.Value{}, nil
	}
	var v resource.Value
	if err == nil {
		v, err = resource.ParseText(text)
	}
	return v, diag.In(f.path(name), "editor.settings", err)
}

func (f Folder) write(name string, text []byte) error {
	return diag.In(f.path(name), "io", disk.Replace(disk.OS{}, f.path(name), text))
}

// Settings returns the settings, and the defaults along with any error.
func (f Folder) Settings() (Settings, error) {
	var s Settings
	v, err := f.read(settingsName)
	if err == nil {
		err = resource.Decode(v, &s)
	}
	if err != nil {
		s = resource.Default[Settings]()
	}
	return s, diag.In(f.path(settingsName), "editor.settings", err)
}

// SaveSettings writes the settings, and keeps what else the file holds. A file
// that cannot be read is someone's half-done edit, and is left as it is.
func (f Folder) SaveSettings(s Settings) error {
	stored, err := f.read(settingsName)
	if err != nil {
		return err
	}
	v, err := resource.Encode(&s)
	if err != nil {
		return err
	}
	for _, field := range resource.Fields(reflect.TypeFor[Settings]()) {
		stored = stored.With(field.Name, v.Get(field.Name))
	}
	return f.write(settingsName, stored.AppendCanonical(nil))
}

// Recent returns the projects that were open, the latest first. A damaged list is an empty one.
func (f Folder) Recent() (list []Recent) {
	if v, err := f.read(recentName); err != nil || resource.Decode(v, &list) != nil {
		return nil
	}
	return list
}

// Remember puts a project first among the recent ones.
func (f Folder) Remember(r Recent) error {
	list := slices.Insert(f.without(r.Path), 0, r)
	return f.saveRecent(list[:min(len(list), MaxRecent)])
}

// Forget takes a project off the recent ones.
func (f Folder) Forget(path string) error { return f.saveRecent(f.without(path)) }

func (f Folder) without(path string) []Recent {
	return slices.DeleteFunc(f.Recent(), func(r Recent) bool { return r.Path == path })
}

func (f Folder) saveRecent(list []Recent) error {
	v, err := resource.Encode(&list)
	if err != nil {
		return err
	}
	return f.write(recentName, v.AppendCanonical(nil))
}

// Layout returns the layout that was saved, or nil.
func (f Folder) Layout() []byte {
	data, _ := os.ReadFile(f.path(layoutName)) // Without one, the editor has its own.
	return data
}

// SaveLayout keeps the layout of the panels.
func (f Folder) SaveLayout(data []byte) error { return f.write(layoutName, data) }

// Journals returns the folder for the journals of the project at root. It lies
// outside the project, where cleaning a clone does not reach.
func (f Folder) Journals(root string) string {
	if place, err := disk.RealPath(root); err == nil { // The project may be opened by another way next time.
		root = place
	}
	return filepath.Join(string(f), "unsaved", resource.HashOf([]byte(root)).Short())
}

// Reverted returns the folder for copies of the files that a revert in the project at root replaces.
func (f Folder) Reverted(root string, when time.Time) string {
	return filepath.Join(string(f), "reverted", filepath.Base(root), when.Format("2006-01-02 15.04.05.000"))
}
