package gltf

import (
	"bytes"

	"github.com/go-json-experiment/json/jsontext"
)

// withoutOverridden blanks each member whose name comes again in its object, since glTF asks
// that the later one replace it. Lines keep their numbers. It returns nil if there is none.
func withoutOverridden(text []byte) (blanked []byte) {
	type span struct{ start, end int64 }
	type object struct {
		members map[string]*span
		last    *span
	}
	var open []object
	var overridden []*span
	dec := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for {
		start := dec.InputOffset()
		token, err := dec.ReadToken()
		if err != nil { // The end, or a fault that the next reading reports.
			break
		}
		switch kind, count := dec.StackIndex(dec.StackDepth()); {
		case token.Kind() == '{':
			open = append(open, object{members: map[string]*span{}})
		case token.Kind() == '}':
			open = open[:len(open)-1]
		case kind == '{' && count%2 == 1: // A member spans from its name to the next one.
			start += int64(bytes.IndexByte(text[start:], '"'))
			o, name := &open[len(open)-1], token.String()
			if o.last != nil {
				o.last.end = start
			}
			if earlier := o.members[name]; earlier != nil {
				overridden = append(overridden, earlier)
			}
			o.last = &span{start: start}
			o.members[name] = o.last
		}
	}
	if overridden == nil {
		return nil
	}
	// Spans nest, so each is marked at its ends, and one pass blanks them all.
	blanked, ends := bytes.Clone(text), map[int64]int64{}
	for _, s := range overridden {
		ends[s.start] = s.end
	}
	var until int64
	for i := range int64(len(text)) {
		if i >= until && text[i] == '"' {
			until = ends[i]
		}
		if i < until && text[i] != '\n' {
			blanked[i] = ' '
		}
	}
	return blanked
}
