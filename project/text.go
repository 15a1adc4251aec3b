package project

import (
	"maps"
	"os"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

type textFile struct{ *strings.Reader }

func (textFile) Close() error { return nil }

// openText opens a text asset, and reports whether the path is that of one.
func (p *Project) openText(name string) (f *File, ok bool, err error) {
	for _, l := range p.Languages {
		if name == vfs.ModulePath(l.Type) {
			return &File{Header: &resource.Header{GUID: resource.ModuleGUID(l.Type), Type: l.Type}, path: name, file: textFile{new(strings.Reader)}}, true, nil
		}
	}
	l := p.Languages.Of(name)
	if l == nil {
		return nil, false, nil
	}
	text, err := vfs.ReadText(p.Abs(name))
	if err != nil {
		return nil, true, diag.In(name, "io", err)
	}
	return &File{Header: vfs.TextHeader(l.Type, name, text, l.Outline(text)), path: name, file: textFile{strings.NewReader(text)}}, true, nil
}

// unnamed explains a name that nothing declares, or a mention that leads nowhere.
func (f Fault) unnamed() diag.Diagnostic {
	remedy := "correct the path; its case matters"
	if norm.NFD.String(f.Edge.Name) != norm.NFC.String(f.Edge.Name) {
		remedy += ", and accents that look alike may be encoded in two ways, so copy it from `gibbon ls`"
	}
	switch {
	case f.Edge.Line == 0:
		return diag.Errorf("name.missing", "it refers to the %s %s, which no file declares", f.Edge.Type, f.Edge.Name).In(f.From.Path).
			Fix("correct the name; `gibbon ls --type %s` lists the files, and `gibbon inspect` what each declares", f.Edge.Type)
	case resource.IsFile(f.Edge.Name):
		return diag.Errorf("ref.dangling", "there is no resource at %q", f.Edge.Name).In(f.From.Path).At("line %d", f.Edge.Line).
			Fix("%s", remedy)
	}
	return diag.Errorf("ref.dangling", "%q is not beside this file, and not the end of exactly one %s's path", f.Edge.Name, f.From.Type).
		In(f.From.Path).At("line %d", f.Edge.Line).Fix("%s", remedy)
}

// mention is a path on a line of a text file.
type mention struct {
	file string
	resource.Mention
}

// mentions returns the file that each mention leads to, with the paths of both as transfers will leave them.
func (s *State) mentions(list []transfer) map[mention]string {
	targets := map[mention]string{}
	for i := range s.Index.Entries {
		e := &s.Index.Entries[i]
		if !e.Text() || e.Module() {
			continue
		}
		file, _ := moved(list, e.Path)
		for edge := range e.Edges {
			if to := s.Index.Get(edge.GUID); to != nil {
				targets[mention{file, resource.Mention{Path: edge.Name, Line: edge.Line}}], _ = moved(list, to.Path)
			}
		}
	}
	return targets
}

// brokenMentions warns of those that no longer lead to the files that they did.
func (s *State) brokenMentions(before map[mention]string) (warnings []diag.Diagnostic) {
	if len(before) == 0 {
		return nil
	}
	now := s.mentions(nil)
	for m, target := range before {
		if now[m] != target {
			warnings = append(warnings, diag.Warningf("mv.literal", "%q no longer leads to the file that it did", m.Path).
				In(m.file).At("line %d", m.Line).Fix("change it to %q", target))
		}
	}
	return diag.Sorted(warnings)
}

// copyTexts stages copies of text files, in which every name that they declare is
// replaced by a free one. It returns the new names by the guids of the old.
func (s *Session) copyTexts(c *change, set map[*vfs.Entry]string) (infos []Info, names map[resource.GUID]string, err error) {
	files := slices.SortedFunc(maps.Keys(set), func(a, b *vfs.Entry) int { return int(a.Position - b.Position) })
	names = map[resource.GUID]string{}
	renames, taken := map[string]map[string]string{}, map[resource.GUID]bool{}
	for _, e := range files {
		if renames[e.Type] == nil {
			renames[e.Type] = map[string]string{}
		}
		for old := range e.Declares {
			name := old
			if old == e.Name() && path.Base(set[e]) != path.Base(e.Path) {
				name = old[:strings.LastIndexByte(old, ':')+1] + ClassName(stem(path.Base(set[e])))
			}
			for n := 2; s.Index.Get(resource.NameGUID(e.Type, name)) != nil || taken[resource.NameGUID(e.Type, name)]; n++ {
				name = old + strconv.Itoa(n)
			}
			renames[e.Type][old], names[resource.NameGUID(e.Type, old)], taken[resource.NameGUID(e.Type, name)] = name, name, true
		}
	}
	for _, e := range files {
		data, err := os.ReadFile(s.Abs(e.Path))
		if err != nil {
			return nil, nil, err
		}
		l := s.Languages.Of(e.Path)
		text, marked := strings.CutPrefix(string(data), resource.ByteOrderMark)
		text = l.Rename(text, renames[e.Type])
		info := Info{GUID: vfs.TextHeader(e.Type, set[e], text, l.Outline(text)).GUID, Type: e.Type, Name: stem(path.Base(set[e])), Path: set[e]}
		if name, ok := names[e.GUID]; ok {
			info.Name = name
		}
		if marked {
			text = resource.ByteOrderMark + text
		}
		if err := c.Write(set[e], []byte(text)); err != nil {
			return nil, nil, err
		}
		infos = append(infos, info)
	}
	return infos, names, nil
}

// parseShaders reads a shader, or several separated by commas, each by its name or its path.
func (s *State) parseShaders(dir string, f resource.Field, text string) (resource.Value, error) {
	list := resource.Value{Kind: resource.List}
	for ref := range strings.SplitSeq(text, ",") {
		ref = strings.TrimSpace(ref)
		e := s.Index.Get(resource.NameGUID(resource.TypeShader, ref))
		if e == nil {
			e, _ = s.Resolve(dir, ref) // The error below says more.
		}
		if e == nil || e.Type != resource.TypeShader || !e.Cooks() {
			return list, diag.Errorf("name.missing", "%q is neither the name nor the file of a shader", ref).Fix("`gibbon ls --type shader` lists them")
		}
		use, _ := resource.Encode(&resource.ShaderUse{Name: e.Name()}) // A string always encodes.
		list.Members = append(list.Members, resource.Member{Value: use})
	}
	if f.Type.Kind() != reflect.Slice && len(list.Members) == 1 {
		return list.Members[0].Value, nil
	}
	return list, nil
}

// inspectText adds what a text asset declares to what identifies it.
func (s *State) inspectText(e *vfs.Entry, info resource.Value) (resource.Value, error) {
	var facts struct{ Declares []*resource.Declaration }
	for name := range e.Declares {
		facts.Declares = append(facts.Declares, s.Registry.Declaration(e.Type, name))
	}
	v, err := resource.Encode(&facts)
	return info.Merge(v), err
}
