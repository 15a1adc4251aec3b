package project

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/unicode/norm"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/resource"
)

//go:embed templates
var templates embed.FS

func template(name string) string {
	text, _ := templates.ReadFile("templates/" + name) // The names are constants.
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// InitOptions are the choices for a new project.
type InitOptions struct {
	// LFS has git keep sources, and resources with payloads, in Git LFS.
	LFS bool
}

// Init makes a project in dir with one empty scene, so that it cooks and runs.
// Files that are there already are kept; git's settings are added to.
func Init(dir string, options Options, init InitOptions) (*Project, error) {
	root, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	p := &Project{Root: realPath(root), Options: options.withDefaults()}
	if err := p.area().Recover(); err != nil {
		return nil, err
	}
	if _, err := os.Lstat(p.Abs(SettingsName)); err == nil {
		return nil, diag.Errorf("project.exists", "there is a project here already").In(p.Root)
	}
	if d, ok := errors.AsType[diag.Diagnostic](misnamedSettings(p.Root)); ok && filepath.Dir(d.File) == p.Root {
		return nil, d
	}
	t := p.area().Begin()
	defer t.Abort()
	first, free := p.namespace().claim(resource.FileName(ContentDir+"/main", resource.TypeScene))
	settings := Settings{Version: SettingsVersion, ID: resource.NewGUID(), Name: filepath.Base(p.Root)}
	if h := newHeader(resource.TypeScene, "main"); free {
		settings.Start = h.GUID.String()
		if err := writeHeader(t, first, h); err != nil {
			return nil, err
		}
	}
	for name, lines := range map[string]string{".gitignore": template("gitignore"), ".gitattributes": template("gitattributes") + p.storageAttributes(init.LFS)} {
		old, _ := os.ReadFile(p.Abs(name)) // There may be none.
		if len(old) > 0 {
			old = append(old, '\n')
		}
		if err := t.Write(name, old, []byte(lines)); err != nil {
			return nil, err
		}
	}
	v, err := resource.Encode(&settings)
	if err != nil {
		return nil, err
	}
	file, err := settingsFile{text: v.AppendCanonical(nil)}.with("/roots", resource.Value{Kind: resource.List})
	if err == nil {
		err = p.Disk.MkdirAll(p.Abs(SourceDir))
	}
	if err == nil {
		err = t.Write(SettingsName, file.text)
	}
	if err == nil {
		err = t.Commit()
	}
	return p, err
}

func newHeader(typ, name string) *resource.Header {
	h := &resource.Header{GUID: resource.NewGUID(), Type: typ, Properties: resource.Value{Kind: resource.Object}}
	h.Properties, _ = resource.ParseValue([]byte(strings.ReplaceAll(cmp.Or(documents[typ], "{}"), "NAME", resource.Text(name).String()))) // They are constants.
	return h
}

func writeHeader(t *disk.Transaction, name string, h *resource.Header) error {
	text, err := h.Marshal()
	if err != nil {
		return err
	}
	return t.Write(name, text)
}

// documents holds what a new resource of each authored type starts as.
var documents = map[string]string{
	resource.TypeScene:    `{"nodes": {"root": {"name": NAME, "id": "root"}}}`,
	resource.TypeMaterial: `{"baseColor": [0.8, 0.8, 0.8, 1], "metallic": 0, "roughness": 0.5}`,
	resource.TypeNavMesh:  `{"radius": 0.4, "height": 1.8}`,
	resource.TypeInputMap: `{"actions": {"accept": ["key/enter", "gamepad/south"], "cancel": ["key/escape", "gamepad/east"]}}`,
}

// texts holds the type of the text asset that each template makes, and its extension.
var texts = map[string]struct{ typ, ending string }{
	"script": {resource.TypeScript, ".as"}, "shader": {resource.TypeShader, ".glsl"}, "effect": {resource.TypeShader, ".glsl"},
}

// NewTypes returns the stock types that [Session.New] makes.
func NewTypes() []string {
	return slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(documents)), maps.Keys(texts))))
}

// NewTypes returns the stock types that [Session.New] makes, and the game's own.
func (o Options) NewTypes() []string {
	if o.Registry == nil {
		return NewTypes()
	}
	stock := resource.NewRegistry().Types()
	return append(NewTypes(), slices.DeleteFunc(o.Registry.Types(), func(typ string) bool { return slices.Contains(stock, typ) })...)
}

// New makes a resource, a script, a shader or an effect. The name is a path below content/,
// with or without that folder and the ending, or is relative to dir where that
// lies in content/.
func (s *Session) New(ctx context.Context, dir, typ, name string) (*Changes, error) {
	return s.make(ctx, dir, typ, name, "Node")
}

// NewScript is [Session.New] for a script whose class derives from base, such as Camera.
func (s *Session) NewScript(ctx context.Context, dir, name, base string) (*Changes, error) {
	return s.make(ctx, dir, resource.TypeScript, name, base)
}

func (s *Session) make(ctx context.Context, dir, typ, name, base string) (*Changes, error) {
	changes, c := new(Changes), s.begin()
	defer c.Abort()
	ending := texts[typ].ending
	// A script's class may be a resource type too; the cook says so if it is not.
	if !slices.Contains(s.NewTypes(), typ) && (!resource.ValidType(typ) || s.Index.Get(resource.NameGUID(resource.TypeScript, typ)) == nil) {
		return changes.finish(diag.Errorf("new.type", "there is no type %q to make", typ).Fix("use one of %s", strings.Join(s.NewTypes(), ", ")))
	}
	isText := ending != ""
	if !isText {
		ending = resource.FileName("", typ)
	}
	inner := clean(name)
	if here := s.candidates(dir, name)[0]; below(here, ContentDir) && !below(inner, ContentDir) {
		inner = here
	}
	inner = strings.TrimSuffix(strings.TrimPrefix(inner, ContentDir+"/"), ending)
	if safePath(inner) != inner {
		return changes.finish(diag.Errorf("path.destination", "%q is not a name below %s/ that every system allows", name, ContentDir))
	}
	file, free := s.namespace().claim(path.Join(ContentDir, inner+ending))
	if !free {
		return changes.finish(diag.Errorf("path.destination", "it exists").In(file).Fix("choose another name"))
	}
	info := Info{Type: typ, Name: path.Base(inner), Path: file}
	var err error
	if !isText {
		h := newHeader(typ, info.Name)
		info.GUID, err = h.GUID, writeHeader(c.Transaction, file, h)
	} else {
		info.Type, info.Name = texts[typ].typ, ClassName(info.Name)
		if info.Type == resource.TypeScript && info.Name == base {
			return changes.finish(diag.Errorf("name.duplicate", "its class would derive from itself, %s", base).In(file).Fix("choose another name"))
		}
		info.GUID = resource.NameGUID(info.Type, info.Name)
		if other := s.Index.Get(info.GUID); other != nil {
			return changes.finish(diag.Errorf("name.duplicate", "it declares the %s %s already", info.Type, info.Name).In(other.Path).Fix("choose another name"))
		}
		err = c.Write(file, []byte(strings.NewReplacer("NAME : Node", info.Name+" : "+base, "NAME", info.Name).Replace(template(typ+ending))))
	}
	if err == nil {
		err = s.commit(ctx, c)
	}
	if err == nil {
		changes.Added = []Info{info}
	}
	return changes.finish(err)
}

// ClassName returns what a new script or shader declares: it turns "enemy-spawner" into EnemySpawner.
func ClassName(name string) string {
	var id strings.Builder
	name = runes.Remove(runes.In(unicode.Mn)).String(norm.NFD.String(name)) // Accents go, and their letters stay.
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		id.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	if s := id.String(); s == "" || s[0] <= '9' {
		return "New" + s
	}
	return id.String()
}
