package svg

import (
	"encoding/xml"
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2/css"
)

type testKind uint8

// The kinds of test. Those from isTag on are in order of how few elements pass.
const (
	isAny testKind = iota
	isNever
	isRoot
	isLast
	isNth
	hasAttribute
	isTag
	isClass
	isID
)

// A test is one simple selector.
type test struct {
	kind         testKind
	negated      bool
	operator     byte // of an attribute test: the first character, as '~' for ~=
	name, value  string
	step, offset int // of :nth-child
}

// A compound is the tests on one element, and how it stands to the element of
// the compound before it: ' ', '>', '+' or '~'.
type compound struct {
	tests      []test
	combinator byte
}

// A selector's last compound is its subject.
type selector []compound

// readSelectors returns those of a list that it can read, and whether that is all.
func readSelectors(tokens []css.Token) (list []selector, all bool) {
	all = true
	start, depth := 0, 0
	for i := 0; i <= len(tokens); i++ {
		switch {
		case i == len(tokens) || depth == 0 && tokens[i].TokenType == css.CommaToken:
			if sel, ok := readSelector(tokens[start:i]); ok {
				list = append(list, sel)
			} else {
				all = false
			}
			start = i + 1
		case tokens[i].TokenType == css.FunctionToken:
			depth++
		case tokens[i].TokenType == css.RightParenthesisToken:
			depth--
		}
	}
	return list, all
}

func readSelector(tokens []css.Token) (selector, bool) {
	const maxTokens = 256
	if len(tokens) > maxTokens {
		return nil, false
	}
	sel := selector{{}}
	for len(tokens) > 0 {
		last := &sel[len(sel)-1]
		if c := tokens[0].Data; len(c) == 1 && strings.IndexByte(" >+~", c[0]) >= 0 {
			if len(last.tests) == 0 {
				return nil, false
			}
			sel, tokens = append(sel, compound{combinator: c[0]}), tokens[1:]
			continue
		}
		t, n := readTest(tokens)
		if n == 0 {
			return nil, false
		}
		last.tests, tokens = append(last.tests, t), tokens[n:]
	}
	return sel, len(sel[len(sel)-1].tests) > 0
}

// readTest returns the test that tokens begin with and how many it takes, or 0.
func readTest(tokens []css.Token) (test, int) {
	first := string(tokens[0].Data)
	switch {
	case first == "*":
		return test{}, 1
	case tokens[0].TokenType == css.IdentToken:
		return test{kind: isTag, value: unescape(first)}, 1
	case tokens[0].TokenType == css.HashToken:
		return test{kind: isID, value: unescape(first[1:])}, 1
	case len(tokens) < 2:
	case first == "." && tokens[1].TokenType == css.IdentToken:
		return test{kind: isClass, value: unescape(string(tokens[1].Data))}, 2
	case first == ":":
		return readPseudoClass(tokens)
	case first == "[" && tokens[1].TokenType == css.IdentToken:
		t := test{kind: hasAttribute, name: string(tokens[1].Data)}
		switch end := slices.IndexFunc(tokens, func(t css.Token) bool { return t.TokenType == css.RightBracketToken }); {
		case end == 2:
			return t, 3
		case end == 4 && strings.HasSuffix(string(tokens[2].Data), "="):
			t.operator, t.value = tokens[2].Data[0], unescape(unquote(string(tokens[3].Data)))
			return t, 5
		}
	}
	return test{}, 0
}

func readPseudoClass(tokens []css.Token) (test, int) {
	end := slices.IndexFunc(tokens, func(t css.Token) bool { return t.TokenType == css.RightParenthesisToken })
	switch name := strings.ToLower(string(tokens[1].Data)); {
	case name == "root":
		return test{kind: isRoot}, 2
	case name == "first-child":
		return test{kind: isNth, offset: 1}, 2
	case name == "last-child":
		return test{kind: isLast}, 2
	case name == "hover" || name == "active" || name == "focus" || name == "visited" || name == "target":
		return test{kind: isNever}, 2
	case end < 3:
	case name == "not(":
		if t, n := readTest(tokens[2:end]); n == end-2 {
			t.negated = true
			return t, end + 1
		}
	case name == "nth-child(":
		if t, ok := readNth(strings.ReplaceAll(joinTokens(tokens[2:end]), " ", "")); ok {
			return t, end + 1
		}
	}
	return test{}, 0
}

// readNth reads the an+b notation.
func readNth(s string) (test, bool) {
	switch s {
	case "odd":
		s = "2n+1"
	case "even":
		s = "2n"
	}
	a, b, found := strings.Cut(s, "n")
	switch {
	case !found:
		a, b = "0", s
	case a == "" || a == "+" || a == "-":
		a += "1"
	}
	if b == "" {
		b = "0"
	}
	step, errA := strconv.ParseInt(a, 10, 24)
	offset, errB := strconv.ParseInt(b, 10, 24)
	return test{kind: isNth, step: int(step), offset: int(offset)}, errA == nil && errB == nil
}

// unescape resolves the backslashes of a CSS name.
func unescape(s string) string {
	var b strings.Builder
	for {
		plain, rest, found := strings.Cut(s, `\`)
		if b.WriteString(plain); !found || rest == "" {
			return b.String()
		}
		digits := min(len(rest)-len(strings.TrimLeft(rest, "0123456789abcdefABCDEF")), 6)
		if code, err := strconv.ParseInt(rest[:digits], 16, 32); err == nil {
			b.WriteRune(rune(code))
			s = strings.TrimPrefix(rest[digits:], " ")
		} else {
			b.WriteByte(rest[0])
			s = rest[1:]
		}
	}
}

func (sel selector) specificity() int {
	sum := 0
	for _, c := range sel {
		for _, t := range c.tests {
			switch t.kind {
			case isAny:
			case isTag:
				sum++
			case isID:
				sum += 1 << 20
			default:
				sum += 1 << 10
			}
		}
	}
	return sum
}

// key returns the subject's most selective test of a tag, class or id, if any.
func (sel selector) key() test {
	var key test
	for _, t := range sel[len(sel)-1].tests {
		if t.kind >= isTag && t.kind > key.kind && !t.negated {
			key = t
		}
	}
	return key
}

func (sel selector) matches(e *element, r *report) bool {
	subject, rest := sel[len(sel)-1], sel[:len(sel)-1]
	for i := range subject.tests {
		t := &subject.tests[i]
		if !r.spend(e.line, 1+len(e.attrs)/4) || t.passes(e, r) == t.negated {
			return false
		}
	}
	if len(rest) == 0 {
		return true
	}
	for r.err == nil {
		if subject.combinator == ' ' || subject.combinator == '>' {
			e = e.parent
		} else {
			e = e.previous
		}
		if e == nil {
			break
		}
		if found := rest.matches(e, r); found || subject.combinator == '>' || subject.combinator == '+' {
			return found
		}
	}
	return false
}

func (t *test) passes(e *element, r *report) bool {
	switch t.kind {
	case isAny:
		return true
	case isRoot:
		return e.parent == nil
	case isLast:
		return e.parent == nil || e.index == len(e.parent.children)-1
	case isNth:
		n := e.index + 1 - t.offset
		return n == 0 || t.step != 0 && n%t.step == 0 && n/t.step > 0
	case isTag:
		return e.tag == t.value
	case isID:
		return e.attr("id") == t.value
	case isClass:
		return r.spend(e.line, len(e.attr("class"))/4) && hasWord(e.attr("class"), t.value)
	case hasAttribute:
		i := slices.IndexFunc(e.attrs, func(a xml.Attr) bool { return a.Name.Local == t.name })
		return i >= 0 && r.spend(e.line, len(e.attrs[i].Value)/4) && t.accepts(e.attrs[i].Value)
	default:
		return false
	}
}

func (t *test) accepts(value string) bool {
	switch t.operator {
	case '=':
		return value == t.value
	case '~':
		return hasWord(value, t.value)
	case '|':
		rest, ok := strings.CutPrefix(value, t.value)
		return ok && (rest == "" || rest[0] == '-')
	case '^':
		return t.value != "" && strings.HasPrefix(value, t.value)
	case '$':
		return t.value != "" && strings.HasSuffix(value, t.value)
	case '*':
		return t.value != "" && strings.Contains(value, t.value)
	}
	return true
}

func hasWord(list, word string) bool {
	for w := range strings.FieldsSeq(list) {
		if w == word {
			return true
		}
	}
	return false
}
