package resource

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gibbon-engine/gibbon/diag"
)

// MaxDepth is the deepest nesting of a [Value].
const MaxDepth = 200

// parser keeps the members of all open objects on one stack, so that each
// object costs one allocation of its exact size. Names, numbers and strings
// without escapes are parts of one copy of the text.
type parser struct {
	dec   jsontext.Decoder
	text  string
	stack []Member
}

var parsers = sync.Pool{New: func() any { return new(parser) }}

// ParseValue reads one JSON value. Errors give the line.
func ParseValue(text []byte) (Value, error) {
	p := parsers.Get().(*parser)
	defer parsers.Put(p)
	p.dec.Reset(bytes.NewBuffer(text))
	p.text, p.stack = string(text), p.stack[:0]
	v, err := p.value()
	if err == nil {
		if _, err = p.dec.ReadToken(); errors.Is(err, io.EOF) {
			return v, nil
		} else if err == nil {
			err = errors.New("more text follows the JSON value")
		}
	}
	return Value{}, syntaxError(text, p.dec.InputOffset(), err)
}

// scalar reads a name, a string, a number, true or false.
func (p *parser) scalar() (string, error) {
	raw, err := p.dec.ReadValue()
	if err != nil {
		return "", err
	}
	end := int(p.dec.InputOffset())
	text := p.text[end-len(raw) : end]
	switch {
	case text[0] != '"':
		return text, nil
	case strings.IndexByte(text, '\\') < 0:
		return text[1 : len(text)-1], nil
	}
	plain, err := jsontext.AppendUnquote(nil, raw)
	return string(plain), err
}

func (p *parser) value() (v Value, err error) {
	switch p.dec.PeekKind() {
	case 't', 'f':
		v.Kind = Bool
	case '0':
		v.Kind = Number
	case '"':
		v.Kind = String
	default:
		return p.composite()
	}
	v.Text, err = p.scalar()
	return v, err
}

// composite reads null, a list or an object.
func (p *parser) composite() (Value, error) {
	tok, err := p.dec.ReadToken()
	if err != nil {
		return Value{}, err
	}
	kind, end := List, jsontext.Kind(']')
	switch tok.Kind() {
	case 'n':
		return Value{Kind: Null}, nil
	case '{':
		kind, end = Object, '}'
	}
	if p.dec.StackDepth() > MaxDepth {
		return Value{}, errors.New("values are nested more than 200 deep")
	}
	start := len(p.stack)
	for p.dec.PeekKind() != end {
		var m Member
		if kind == Object {
			if m.Name, err = p.scalar(); err != nil {
				return Value{}, err
			}
		}
		if m.Value, err = p.value(); err != nil {
			return Value{}, err
		}
		p.stack = append(p.stack, m)
	}
	v := Value{Kind: kind, Members: slices.Clone(p.stack[start:])}
	p.stack = p.stack[:start]
	_, err = p.dec.ReadToken()
	return v, err
}

func syntaxError(text []byte, offset int64, err error) error {
	var pointer jsontext.Pointer
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, pointer, err = syntax.ByteOffset, syntax.JSONPointer, syntax.Err
	}
	line := 1 + bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n"))
	switch {
	case errors.Is(err, jsontext.ErrDuplicateName):
		return diag.Errorf("json.duplicate", "%q is listed twice, as after a merge of two edits to it", pointer.LastToken()).
			At("line %d", line).Fix("keep one of the two; after a merge, `git diff HEAD^1 HEAD^2` shows what each side did")
	case offset < int64(len(text)) && invalidAt(text[offset:]):
		return diag.Errorf("json.encoding", "the text is not UTF-8").At("line %d", line).Fix("save it as UTF-8")
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return diag.Errorf("json.syntax", "the JSON text is cut short").At("line %d", line)
	}
	return diag.Errorf("json.syntax", "%w", err).At("line %d", line)
}

func invalidAt(text []byte) bool {
	r, size := utf8.DecodeRune(text)
	return r == utf8.RuneError && size == 1
}

// MarshalJSON returns v without white space.
func (v Value) MarshalJSON() ([]byte, error) { return v.AppendCompact(nil), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (v *Value) UnmarshalJSON(text []byte) (err error) {
	*v, err = ParseValue(text)
	return err
}

func (v Value) String() string { return string(v.appendLine(nil, " ")) }

// AppendCompact appends v without white space.
func (v Value) AppendCompact(dst []byte) []byte { return v.appendLine(dst, "") }

func (v Value) brackets() (open, end byte) {
	if v.Kind == Object {
		return '{', '}'
	}
	return '[', ']'
}

// roomy doubles a large buffer that is nearly full. Left to append, it would grow by quarters.
func roomy(dst []byte) []byte {
	if len(dst) > 4096 && cap(dst)-len(dst) < 256 {
		return slices.Grow(dst, len(dst))
	}
	return dst
}

func appendQuoted(dst []byte, s string) []byte {
	dst, _ = jsontext.AppendQuote(dst, s) // Its one error is invalid UTF-8, which it writes as U+FFFD.
	return dst
}

func (v Value) appendLine(dst []byte, space string) []byte {
	switch v.Kind {
	case Absent, Null:
		return append(dst, "null"...)
	case Bool, Number:
		return append(dst, v.Text...)
	case String:
		return appendQuoted(dst, v.Text)
	}
	open, end := v.brackets()
	return append(v.appendMembers(append(dst, open), space), end)
}

func (v Value) appendMembers(dst []byte, space string) []byte {
	for i := range v.Members {
		m := &v.Members[i]
		if dst = roomy(dst); i > 0 {
			dst = append(append(dst, ','), space...)
		}
		if v.Kind == Object {
			dst = append(append(appendQuoted(dst, m.Name), ':'), space...)
		}
		dst = m.Value.appendLine(dst, space)
	}
	return dst
}

// AppendCanonical appends v as it is stored: a member on each line, indented by
// two spaces, with references and lists of numbers kept on one line.
//
// Each member of an object called "nodes" takes one line, or three where
// [Mergeable] has closed it with its id.
func (v Value) AppendCanonical(dst []byte) []byte {
	return append(v.appendIndented(dst, 0, false), '\n')
}

func (v Value) appendIndented(dst []byte, depth int, nodes bool) []byte {
	numbers := v.Kind == List && !slices.ContainsFunc(v.Members, func(m Member) bool { return m.Value.Kind != Number })
	if len(v.Members) == 0 || numbers || v.index(refKey) >= 0 {
		return v.appendLine(dst, " ")
	}
	newline := func(depth int) {
		dst = append(dst, '\n')
		for range depth {
			dst = append(dst, "  "...)
		}
	}
	open, end := v.brackets()
	dst = append(dst, open)
	for i, m := range v.Members {
		if dst = roomy(dst); i > 0 {
			dst = append(dst, ',')
		}
		if newline(depth + 1); v.Kind == Object {
			dst = append(appendQuoted(dst, m.Name), ": "...)
		}
		switch last := len(m.Value.Members) - 1; {
		case !nodes:
			dst = m.Value.appendIndented(dst, depth+1, m.Name == nodesKey && m.Value.Kind == Object)
		case last >= 0 && m.Value.Members[last].Name == idKey:
			dst = append(dst, '{')
			if newline(depth + 2); last > 0 {
				dst = append(Value{Kind: Object, Members: m.Value.Members[:last]}.appendMembers(dst, " "), ',')
				newline(depth + 2)
			}
			dst = append(Value{Kind: Object, Members: m.Value.Members[last:]}.appendMembers(dst, " "), '}')
		default:
			dst = m.Value.appendLine(dst, " ")
		}
	}
	newline(depth)
	return append(dst, end)
}
