// Package language outlines the text assets that come with Gibbon, GLSL and
// AngelScript: it finds what a file declares and the paths that it mentions, by
// its tokens alone.
//
// An outline is made whenever a file is saved, so it takes any text and compiles
// nothing. All functions are pure.
package language

import (
	"iter"
	"strings"
)

type kind uint8

const (
	word kind = iota + 1 // an identifier, a keyword or a number
	literal
	comment
	symbol
)

// token is a piece of a text. A literal and a comment include their delimiters.
type token struct {
	kind         kind
	text         string
	offset, line int
}

func (t token) end() int { return t.offset + len(t.text) }

func inWord(c byte) bool {
	return c == '_' || c >= 0x80 || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

// tokens splits a text by the rules that the languages of C's family share.
func tokens(text string) iter.Seq[token] {
	return func(yield func(token) bool) {
		for offset, line := 0, 1; offset < len(text); {
			k, size := next(text[offset:])
			t := token{k, text[offset : offset+size], offset, line}
			if k != 0 && !yield(t) {
				return
			}
			offset, line = offset+size, line+strings.Count(t.text, "\n")
		}
	}
}

// next returns the kind and the size of the first token, and no kind for white space.
func next(text string) (kind, int) {
	through := func(start int, end string) int {
		if at := strings.Index(text[start:], end); at >= 0 {
			return start + at + len(end)
		}
		return len(text)
	}
	size := 1
	switch c := text[0]; {
	case c <= ' ':
		return 0, 1
	case strings.HasPrefix(text, "//"):
		return comment, through(2, "\n")
	case strings.HasPrefix(text, "/*"):
		return comment, through(2, "*/")
	case strings.HasPrefix(text, `"""`):
		return literal, through(3, `"""`)
	case c == '"', c == '\'':
		for ; size < len(text) && text[size] != c && text[size] != '\n'; size++ {
			if text[size] == '\\' {
				size++
			}
		}
		return literal, min(size+1, len(text))
	case inWord(c):
		for size < len(text) && inWord(text[size]) {
			size++
		}
		return word, size
	}
	return symbol, 1
}

// code is the tokens of a text apart from its comments.
type code []token

func codeOf(text string) (c code) {
	for t := range tokens(text) {
		if t.kind != comment {
			c = append(c, t)
		}
	}
	return c
}

// at returns token i, or the zero token past either end.
func (c code) at(i int) token {
	if i < 0 || i >= len(c) {
		return token{}
	}
	return c[i]
}

func unquote(t token) string { return strings.Trim(t.text, t.text[:1]) }

// rename replaces whole identifiers. Of a qualified name it replaces the last part.
func rename(text string, to map[string]string) string {
	last := func(name string) string { return name[strings.LastIndexByte(name, ':')+1:] }
	words := map[string]string{}
	for from, name := range to {
		if old, ok := words[last(from)]; !ok || last(name) < old {
			words[last(from)] = last(name)
		}
	}
	var out strings.Builder
	done := 0
	for t := range tokens(text) {
		if name, ok := words[t.text]; ok && t.kind == word {
			out.WriteString(text[done:t.offset] + name)
			done = t.end()
		}
	}
	return out.String() + text[done:]
}
