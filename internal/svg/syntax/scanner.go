// Package syntax reads SVG's numbers and path data. It stands apart from package
// svg so that the player, whose icons are paths, links no XML and no image decoder.
// All of it is pure.
package syntax

import (
	"math"
	"strings"
	"unsafe"

	"github.com/tdewolff/parse/v2/strconv"
)

// A Scanner is the unread part of a value. It never starts with a space.
type Scanner string

// Scan begins to read a value.
func Scan(s string) Scanner { return Scanner(strings.TrimSpace(s)) }

// advance skips n bytes and the spaces after them.
func (s *Scanner) advance(n int) {
	t := *s
	for n < len(t) && t[n] <= ' ' {
		n++
	}
	*s = t[n:]
}

// Skip passes c if it comes next.
func (s *Scanner) Skip(c byte) bool {
	ok := *s != "" && (*s)[0] == c
	if ok {
		s.advance(1)
	}
	return ok
}

// peekNumber returns the next number and its length, which is 0 if there is none.
func (s Scanner) peekNumber() (float64, int) {
	x, n := strconv.ParseFloat(unsafe.Slice(unsafe.StringData(string(s)), len(s)))
	if !(math.Abs(x) <= math.MaxFloat32) {
		return 0, 0
	}
	return x, n
}

// Number reads a number and the comma after it.
func (s *Scanner) Number() (float64, bool) {
	x, n := s.peekNumber()
	if n > 0 {
		s.advance(n)
		s.Skip(',')
	}
	return x, n > 0
}

// wordLen returns the length of the name or unit that s starts with.
func wordLen(s Scanner) int {
	n := 0
	for n < len(s) && (s[n]|0x20 >= 'a' && s[n]|0x20 <= 'z' || s[n] == '%') {
		n++
	}
	return n
}

// Word reads a name.
func (s *Scanner) Word() string {
	w := string((*s)[:wordLen(*s)])
	s.advance(len(w))
	return w
}

// Dimension reads a number with its unit, in lower case, and the comma after it.
func (s *Scanner) Dimension() (x float64, unit string, ok bool) {
	x, n := s.peekNumber()
	if n == 0 {
		return 0, "", false
	}
	*s = (*s)[n:]
	unit = strings.ToLower(s.Word())
	s.Skip(',')
	return x, unit, true
}
