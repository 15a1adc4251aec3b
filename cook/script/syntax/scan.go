package syntax

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

type tokenKind uint8

const (
	end tokenKind = iota
	symbol
	keyword
	identifier
	number
	text
)

// A token's text is its spelling, but a string's is a quote and then its value.
// Each > is a token by itself, since it may close a template.
type token struct {
	Place
	text string
	kind tokenKind
	// spaced is set where white space comes before it.
	spaced bool
}

func isPrimitive(word string) bool {
	switch word {
	case "void", "bool", "int", "int8", "int16", "int32", "int64", "uint", "uint8", "uint16", "uint32", "uint64", "float", "double", "auto":
		return true
	}
	return false
}

func isKeyword(word string) bool {
	switch word {
	case "and", "break", "case", "cast", "catch", "class", "const", "continue", "default", "do", "else", "enum", "false", "for",
		"funcdef", "if", "import", "in", "inout", "interface", "is", "mixin", "namespace", "not", "null", "or", "out",
		"private", "protected", "return", "switch", "true", "try", "typedef", "while", "xor":
		return true
	}
	return isPrimitive(word)
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

func isWord(b byte) bool { return b|0x20 >= 'a' && b|0x20 <= 'z' || b == '_' || isDigit(b) }

type scanner struct {
	source string
	at     int
	// place is that of the byte at counted.
	place   Place
	counted int
}

func (s *scanner) here() Place {
	for ; s.counted < s.at; s.counted++ {
		if b := s.source[s.counted]; b == '\n' {
			s.place = Place{Line: s.place.Line + 1, Column: 1}
		} else if utf8.RuneStart(b) {
			s.place.Column++
		}
	}
	return s.place
}

func (s *scanner) peek(ahead int) byte {
	if s.at+ahead < len(s.source) {
		return s.source[s.at+ahead]
	}
	return 0
}

func (s *scanner) fail(format string, args ...any) {
	panic(&Error{Place: s.here(), Cause: fmt.Sprintf(format, args...)})
}

func scan(source string) []token {
	s := scanner{source: source, place: Place{Line: 1, Column: 1}}
	tokens := make([]token, 0, len(source)/3+4)
	for {
		before := s.at
		s.skipSpace()
		t, start := token{Place: s.here(), spaced: s.at > before}, s.at
		switch b := s.peek(0); {
		case s.at == len(source):
			return append(tokens, t, t, t, t) // So that looking ahead needs no check.
		case isDigit(b) || b == '.' && isDigit(s.peek(1)):
			s.number()
			t.kind, t.text = number, source[start:s.at]
		case isWord(b):
			for isWord(s.peek(0)) {
				s.at++
			}
			if t.kind, t.text = identifier, source[start:s.at]; isKeyword(t.text) {
				t.kind = keyword
			}
		case b == '"' || b == '\'':
			t.kind, t.text = text, s.text(b)
		default:
			s.at += s.symbol()
			t.kind, t.text = symbol, source[start:s.at]
		}
		tokens = append(tokens, t)
	}
}

func (s *scanner) skipSpace() {
	for {
		switch b := s.peek(0); {
		case b == ' ' || b == '\t' || b == '\n' || b == '\r':
			s.at++
		case b == '/' && s.peek(1) == '/':
			line, _, _ := strings.Cut(s.source[s.at:], "\n")
			s.at += len(line)
		case b == '/' && s.peek(1) == '*':
			n := strings.Index(s.source[s.at+2:], "*/")
			if n < 0 {
				s.fail("this comment is never closed")
			}
			s.at += n + 4
		default:
			return
		}
	}
}

// number takes all that could belong to one; the compiler says if it does not.
func (s *scanner) number() {
	based := s.peek(0) == '0' && strings.IndexByte("xXbBoOdD", s.peek(1)) >= 0
	for b := s.peek(0); isWord(b) || b == '.' && !based; b = s.peek(0) {
		if s.at++; b|0x20 == 'e' && !based && (s.peek(0) == '-' || s.peek(0) == '+') {
			s.at++
		}
	}
}

func (s *scanner) symbol() int {
	b, next := s.peek(0), s.peek(1)
	switch b {
	case '(', ')', '[', ']', '{', '}', ',', ';', '.', '?', '~', '@', '>':
		return 1
	case '!':
		if next == 'i' && s.peek(2) == 's' && !isWord(s.peek(3)) {
			return 3
		}
	case '*', '<':
		if next == b && s.peek(2) == '=' {
			return 3
		}
	case '+', '-', '/', '%', '&', '|', '^', '=', ':':
	case '#':
		panic(&Error{Place: s.here(), Cause: "there is no preprocessor", Remedy: "remove the line: all scripts of a project see one another", LeftOut: true})
	default:
		r, _ := utf8.DecodeRuneInString(s.source[s.at:])
		s.fail("the character %q cannot stand outside a string or a comment", r)
	}
	if next == '=' && b != ':' || next == b && strings.IndexByte("+-*&|^<:", b) >= 0 {
		return 2
	}
	return 1
}

// text reads a string. Its bytes are shown to players, so they must be UTF-8, which
// a comment's need not be.
func (s *scanner) text(quote byte) string {
	start := s.at
	value := s.quoted(quote)
	if !utf8.ValidString(s.source[start:s.at]) {
		s.at = start
		panic(&Error{Place: s.here(), Cause: "this string is not UTF-8", Remedy: "save the file as UTF-8"})
	}
	return value
}

func (s *scanner) quoted(quote byte) string {
	if body, ok := strings.CutPrefix(s.source[s.at:], `"""`); ok {
		body, _, closed := strings.Cut(body, `"""`)
		if !closed {
			s.fail("this string is never closed")
		}
		s.at += len(body) + 6
		// A first or a last line that is only white space is dropped.
		if first, rest, ok := strings.Cut(body, "\n"); ok && strings.Trim(first, " \t\r") == "" {
			body = rest
		}
		if last := strings.LastIndexByte(body, '\n'); last >= 0 && strings.Trim(body[last+1:], " \t\r") == "" {
			body = body[:last+1]
		}
		return `"` + body
	}
	start, value := s.at, []byte{'"'}
	for s.at++; s.peek(0) != quote; s.at++ {
		switch b := s.peek(0); {
		case b == '\n' || s.at >= len(s.source):
			s.at = start
			s.fail("this string does not end on its line")
		case b == '\\':
			value = s.escape(value)
		default:
			value = append(value, b)
		}
	}
	s.at++
	return string(value)
}

// escape stops on the last byte of the sequence.
func (s *scanner) escape(value []byte) []byte {
	letter := s.peek(1)
	if i := strings.IndexByte(`0\'"nrt`, letter); i >= 0 {
		s.at++
		return append(value, "\x00\\'\"\n\r\t"[i])
	}
	least, most := 1, 2
	switch letter {
	case 'x', 'X':
	case 'u':
		least, most = 4, 4
	case 'U':
		least, most = 8, 8
	default:
		s.fail("this is not an escape sequence")
	}
	n := 0
	for n < most && strings.IndexByte("0123456789abcdefABCDEF", s.peek(2+n)) >= 0 {
		n++
	}
	code, _ := strconv.ParseInt(s.source[s.at+2:s.at+2+n], 16, 32)
	if n < least || !utf8.ValidRune(rune(code)) {
		s.fail("this escape sequence is not a character")
	}
	if s.at += 1 + n; most == 2 {
		return append(value, byte(code))
	}
	return utf8.AppendRune(value, rune(code))
}
