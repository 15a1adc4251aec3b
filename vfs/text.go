package vfs

import (
	"io"
	"path"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/internal/wire"
	"github.com/gibbon-engine/gibbon/resource"
)

// Languages are the kinds of text asset that a folder holds.
type Languages []resource.Language

// Of returns the language of a file, or nil.
func (l Languages) Of(name string) *resource.Language {
	for i := range l {
		if strings.EqualFold(path.Ext(name), l[i].Extension) {
			return &l[i]
		}
	}
	return nil
}

// ModulePath returns the path of the entry that stands for all files of a
// language that is cooked as one. No file has it.
func ModulePath(typ string) string { return "module/" + typ }

// ReadText returns the clean text of a file on disk.
func ReadText(file string) (string, error) {
	f, err := disk.Open(file)
	if err != nil {
		return "", err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, resource.MaxTextSize+1))
	if err != nil {
		return "", err
	}
	return resource.CleanText(data)
}

// TextHeader returns the header that a text file would have. Its guid is that of
// the first name that it declares or, without one, of its path.
func TextHeader(typ, name, text string, o resource.Outline) *resource.Header {
	h := &resource.Header{GUID: resource.GUID{}.Derive("path", name), Type: typ}
	if len(o.Declares) > 0 {
		h.GUID = resource.NameGUID(typ, o.Declares[0].Name)
	}
	h.Payload = &resource.Payload{Size: int64(len(text)), Hash: resource.HashOf([]byte(text))}
	return h
}

// encodeText returns the record for a text file. Its edges lead nowhere until
// [Index.link] has followed them.
func encodeText(l *resource.Language, name, text string, problem error) string {
	var o resource.Outline
	if problem == nil {
		o = l.Outline(text)
	}
	h := TextHeader(l.Type, name, text, o)
	r := record{guid: h.GUID, typ: l.Type, flags: flagText}
	r.setContent(Content{Payload: *h.Payload})
	for _, m := range o.Mentions {
		r.addEdge(resource.Edge{Name: m.Path, Line: m.Line})
	}
	seen := map[string]bool{}
	for i := range o.Declares {
		if d := &o.Declares[i]; !seen[d.Name] {
			v, _ := resource.Encode(d) // A language gives finite numbers.
			r.parts[partDeclares].Text(d.Name)
			r.parts[partDeclares].Text(string(v.AppendCompact(nil)))
			seen[d.Name] = true
		}
	}
	if len(o.Declares) > 0 {
		r.parts[partName] = wire.Writer(o.Declares[0].Name)
	}
	r.set(flagPart, l.Module || len(o.Declares) == 0)
	r.setProblem(problem, flagProblem)
	return r.encode()
}

// Text reports whether it is a script, a shader or the module of a language.
func (e *Entry) Text() bool { return e.flags&flagText != 0 }

// Module reports whether it stands for all files of a language, and is no file itself.
func (e *Entry) Module() bool { return e.flags&flagModule != 0 }

// Cooks reports whether it gives an asset of its own. A file that is only
// included does not, and nor does one of a module.
func (e *Entry) Cooks() bool { return e.flags&flagPart == 0 }

// Declares yields the names that a text file declares.
func (e *Entry) Declares(yield func(string) bool) {
	for name := range e.declarations {
		if !yield(name) {
			return
		}
	}
}

// declarations yields each name with its declaration as JSON.
func (e *Entry) declarations(yield func(name, declaration string) bool) {
	for r := e.part(partDeclares); e.Text() && r != ""; {
		if !yield(r.Text(), r.Text()) {
			return
		}
	}
}

// Sources returns the text files that cooking it reads: a module's in order, or
// itself and then all that it includes.
func (e *Entry) Sources() []*Entry { return slices.Clone(e.scope.sources[e.Position]) }

// Registry returns the registry that it was checked with, which knows what the
// text files beside it declare.
func (e *Entry) Registry() *resource.Registry { return e.scope.registry }

// CooksText reports whether there is a text asset of a type to cook.
func (x *Index) CooksText(typ string) bool {
	for position := range x.scope.sources {
		if x.Entries[position].Type == typ {
			return true
		}
	}
	return false
}
