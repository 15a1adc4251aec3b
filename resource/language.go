package resource

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gibbon-engine/gibbon/diag"
)

// The types of the stock text assets.
const (
	TypeShader = "shader"
	TypeScript = "script"
)

// MaxTextSize is the largest that a text asset may be.
const MaxTextSize = 16 << 20

// Language makes the plain text files with one extension assets of one type.
// They have no header. A resource refers to one by a name that it declares, with
// a member such as "$shader": "Toon" in any object, so a file can move freely.
type Language struct {
	// Type is the type of its files, and Extension, with its dot, picks them in any case.
	Type, Extension string
	// Module is set where all its files are cooked together, as one asset that
	// always ships; the paths that they mention are then those of resources.
	// Otherwise each file that declares a name is an asset, and mentions the files
	// that it includes.
	Module bool
	// Outline reads a file without compiling it. It takes any text, and gives what
	// it can of one that has errors. It is called from many goroutines.
	Outline func(text string) Outline
	// Rename returns text with some identifiers replaced, for a copy of a file.
	Rename func(text string, to map[string]string) string
}

// Outline is what a text file means to the rest of a project.
type Outline struct {
	Declares []Declaration
	Mentions []Mention
}

// Declaration is a name that resources can refer to.
type Declaration struct {
	Name string
	// Kind, where set, must be among the oneof values of a field that refers to it.
	Kind string
	// Parameters are what a reference may set under "parameters".
	Parameters []Parameter
}

// Mention is a path written in a text file.
type Mention struct {
	Path string
	Line int
}

// Source is one text file as a cooker gets it.
type Source struct {
	GUID GUID
	Path string
	Text string
	// Links holds what each path that it mentions leads to.
	Links map[string]Link
}

// Link is the resource or the text file that a mention leads to.
type Link struct {
	GUID GUID
	Type string
}

// NameGUID returns the guid that a declared name stands for, in any project.
func NameGUID(typ, name string) GUID { return GUID{}.Derive("name", typ, name) }

// ModuleGUID returns the guid of the asset that all files of a language are cooked into.
func ModuleGUID(typ string) GUID { return GUID{}.Derive("module", typ) }

// CleanText returns a text file without its byte order mark, and with one kind of line end.
func CleanText(file []byte) (string, error) {
	if len(file) > MaxTextSize {
		return "", diag.Errorf("limit.text", "the text is longer than %d bytes", MaxTextSize).Fix("split it")
	}
	file = bytes.TrimPrefix(file, []byte(ByteOrderMark))
	if bytes.IndexByte(file, 0) >= 0 {
		return "", diag.Errorf("text.encoding", "the file is UTF-16, or is not text").Fix("save it as UTF-8")
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(file))
	if !utf8.ValidString(text) {
		line := slices.IndexFunc(strings.Split(text, "\n"), func(s string) bool { return !utf8.ValidString(s) })
		return "", diag.Errorf("text.encoding", "the text is not UTF-8").At("line %d", line+1).Fix("save it as UTF-8")
	}
	return text, VersionControlFault(file)
}

// RegisterLanguage makes a member "$"+typ, whose value is a name, a reference.
func RegisterLanguage(r *Registry, typ string) { r.languages["$"+typ] = typ }

// Declaring returns a registry that also knows what a project's text files
// declare. lookup takes a [NameGUID], and gives nil for one that is not declared.
func (r *Registry) Declaring(lookup func(GUID) *Declaration) *Registry {
	with := *r
	with.declared = lookup
	return &with
}

// Declaration returns what a name is declared as, or nil.
func (r *Registry) Declaration(typ, name string) *Declaration {
	if r.declared == nil {
		return nil
	}
	return r.declared(NameGUID(typ, name))
}

// Parameters returns the fields that a reference to a name may set.
func (r *Registry) Parameters(typ, name string) []Field {
	if d := r.Declaration(typ, name); d != nil {
		return Fields(parametersType(d.Parameters))
	}
	return nil
}

// named returns the reference that v makes by name, if it makes one.
func (r *Registry) named(v Value) (Edge, bool) {
	for _, m := range v.Members {
		if m.Value.Kind == String && m.Value.Text != "" && strings.HasPrefix(m.Name, "$") && r.languages[m.Name] != "" {
			return Edge{Type: r.languages[m.Name], Name: m.Value.Text}, true
		}
	}
	return Edge{}, false
}

// Rename returns v with each reference to a name that is a key of to, by its
// [NameGUID], pointing at its value.
func (r *Registry) Rename(v Value, to map[GUID]string) Value {
	if len(v.Members) == 0 || len(to) == 0 {
		return v
	}
	members := make([]Member, len(v.Members))
	for i, m := range v.Members {
		members[i] = Member{m.Name, r.Rename(m.Value, to)}
	}
	v.Members = members
	if edge, ok := r.named(v); ok && to[NameGUID(edge.Type, edge.Name)] != "" {
		return v.With("$"+edge.Type, Text(to[NameGUID(edge.Type, edge.Name)]))
	}
	return v
}
