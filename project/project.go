// Package project is a game project on disk: its settings, what it holds, and
// the operations that change it.
//
// [Project.Read] gives a [State] to ask questions of. [Project.Lock] gives a
// [Session], which also changes things, and keeps other processes from doing so
// until it is closed. Each operation is one transaction: whatever stops it, the
// project is as it was or as it should become.
//
// Everything in .gibbon/ can be deleted at no cost but time, apart from the
// places of sources outside the project. A State is safe to read from many
// goroutines; a Session is for one.
package project

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/internal/pages"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// The parts of a project, relative to its root.
const (
	SettingsName = "gibbon.json"
	SourceDir    = "source"
	ContentDir   = "content"
	BuildDir     = "build"
	LocalDir     = ".gibbon"
)

// Options are a project's collaborators. The zero value has the stock ones.
type Options struct {
	Registry  *resource.Registry
	Importers []importer.Importer
	// Languages are the kinds of text asset. The registry must know their types.
	Languages vfs.Languages
	Disk      disk.Disk
	// Workers is how many jobs run at once; zero is one for each core.
	Workers int
	// Memory is the budget in bytes that jobs are admitted against; zero is DefaultMemory.
	Memory int64
	// Progress, where set, hears of long work. It is called from many goroutines.
	Progress func(Progress)
	// Locked, where set, is called each time that [Project.Lock] has got the project.
	Locked func(*Project)
}

// DefaultMemory keeps a cook of large textures under 1 GiB on any number of
// cores, since the workers that it leaves idle help with the jobs that run.
const DefaultMemory = 640 << 20

// Progress is how far some work has come.
type Progress struct {
	// Verb is what is being done, such as "import", "cook" or "wait".
	Verb        string
	Done, Total int
	// Name is what was last finished, or is being waited for.
	Name string
}

// Project is an open project. It holds nothing that needs closing.
type Project struct {
	// Root is the absolute path of the folder that holds gibbon.json.
	Root string
	Options
}

// Open finds the project that dir is in.
func Open(dir string, options Options) (*Project, error) {
	start, err := filepath.Abs(dir)
	if err == nil {
		start, err = disk.RealPath(start)
	}
	if err != nil {
		return nil, err
	}
	for root := start; ; root = filepath.Dir(root) {
		if _, err := os.Stat(filepath.Join(root, SettingsName)); err == nil {
			return &Project{Root: root, Options: options.withDefaults()}, nil
		}
		if root == filepath.Dir(root) {
			return nil, cmp.Or(misnamedSettings(start), error(diag.Errorf("project.missing", "there is no %s here or in a folder above", SettingsName).In(start).
				Fix("run `gibbon init`, or name the project with -C DIR")))
		}
	}
}

// misnamedSettings returns the error for the nearest file, in dir or above, whose name is that of
// the settings in other letters or with the ending that some editors add, or nil.
func misnamedSettings(dir string) error {
	entries, _ := os.ReadDir(dir) // What cannot be listed has none.
	for _, e := range entries {
		if name := strings.TrimSuffix(strings.ToLower(e.Name()), ".txt"); name == SettingsName && e.Name() != SettingsName {
			return diag.Errorf("project.missing", "a project's settings must be called exactly %s", SettingsName).In(filepath.Join(dir, e.Name())).Fix("rename the file")
		}
	}
	if dir == filepath.Dir(dir) {
		return nil
	}
	return misnamedSettings(filepath.Dir(dir))
}

// Abs returns the path on disk of a slash-separated name in the project.
func (p *Project) Abs(name string) string { return filepath.Join(p.Root, filepath.FromSlash(name)) }

// Rel returns the name in the project of a path on disk, if it lies inside.
func (p *Project) Rel(file string) (string, bool) {
	if name, ok := inside(p.Root, file); ok {
		return name, true
	}
	return inside(p.Root, realPath(file))
}

func inside(dir, file string) (string, bool) {
	rel, err := filepath.Rel(dir, file)
	return filepath.ToSlash(rel), err == nil && filepath.IsLocal(rel)
}

// realPath resolves the links in as much of a path as exists.
func realPath(file string) string {
	if resolved, err := disk.RealPath(file); err == nil {
		return resolved
	}
	if dir := filepath.Dir(file); dir != file {
		return filepath.Join(realPath(dir), filepath.Base(file))
	}
	return file
}

// Report passes progress on, if anyone listens.
func (p *Project) Report(progress Progress) {
	if p.Progress != nil {
		p.Progress(progress)
	}
}

// Load returns a file that Keep wrote, or nil.
func (p *Project) Load(name string) []byte {
	data, _ := pages.ReadFile(p.Abs(LocalDir + "/" + name)) // What cannot be read is made again.
	return data
}

// Keep writes a disposable file in .gibbon/. Failing to is no error: a project
// that cannot be written can still be read.
func (p *Project) Keep(name string, data []byte) {
	if data != nil {
		_ = disk.Replace(p.Disk, p.Abs(LocalDir+"/"+name), data)
	}
}

func (p *Project) area() disk.Area {
	return disk.Area{Disk: p.Disk, Root: p.Root, Stage: LocalDir + "/stage"}
}

// State is a project as it was when it was read.
type State struct {
	*Project
	// Index holds the resources.
	Index *vfs.Index
	// Registry is the project's, and also knows what its shaders and scripts declare.
	Registry *resource.Registry

	settings settingsFile
	// What is derived from the index on demand, and dropped when it is refreshed.
	sources func() *sourceTable
	graph   func() *Graph
}

// Settings returns the project's settings, which the caller must not change.
func (s *State) Settings() *Settings { return &s.settings.Settings }

// SettingsHash changes whenever gibbon.json does.
func (s *State) SettingsHash() resource.Hash { return resource.HashOf(s.settings.text) }

// Read returns the project as it is now. It waits for no other process, unless
// one is in the middle of a commit.
func (p *Project) Read(ctx context.Context) (*State, error) {
	if p.area().Interrupted() {
		session, err := p.Lock(ctx)
		if err != nil {
			return nil, err
		}
		return session.State, session.Close()
	}
	s, err := p.read(ctx)
	if err == nil {
		p.Keep("index", s.Index.Save())
	}
	return s, err
}

func (p *Project) read(ctx context.Context) (s *State, err error) {
	s = &State{Project: p}
	if s.settings, err = readSettings(p.Abs(SettingsName)); err != nil {
		return nil, err
	}
	s.Index = vfs.NewIndex(p.Root, ContentDir, p.Registry, p.Load("index"), p.Languages...)
	return s, s.refresh(ctx, nil)
}

func (s *State) refresh(ctx context.Context, changed []string) error {
	s.sources, s.graph = sync.OnceValue(s.tabulateSources), sync.OnceValue(s.buildGraph)
	err := s.Index.Refresh(ctx, changed)
	s.Registry = s.Index.Registry()
	return err
}
