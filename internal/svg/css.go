package svg

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

// A declaration gives a property a value.
type declaration struct {
	name, value string
	line        int
	important   bool
}

// A rule is one selector of a style sheet with its declarations.
type rule struct {
	selector     selector
	declarations []declaration
	specificity  int
	order        int
}

// A sheet holds the rules of all style elements, by the key of their subject,
// so that an element meets only those that may match it.
type sheet struct {
	doc   *document
	rules map[test][]*rule
	count int
}

// cascade gives each element its declarations, in the order of CSS: attributes,
// rules by specificity, the style attribute, and then those that are important.
func (doc *document) cascade() {
	s := sheet{doc: doc}
	for _, e := range doc.elements {
		if e.tag != "style" {
			continue
		}
		if kind := trim(e.attr("type")); kind != "" && kind != "text/css" || !forScreen(e.attr("media")) {
			doc.warn(e.line, CodeUnsupported, "use plain CSS", "the style sheet is for another language or medium and is not applied")
			continue
		}
		s.read(e)
	}
	for _, e := range doc.elements {
		if doc.err != nil {
			return
		}
		for _, a := range e.attrs {
			if name := a.Name.Local; isPresentation(name) {
				e.declarations = append(e.declarations, declaration{name: name, value: trim(a.Value), line: e.line})
			}
		}
		for _, r := range s.matching(e) {
			// Declarations are kept for each element, so they count as memory.
			if doc.spend(e.line, 128*len(r.declarations)) {
				e.declarations = append(e.declarations, r.declarations...)
			}
		}
		if inline := e.attr("style"); inline != "" {
			e.declarations = doc.readDeclarations(e.declarations, css.NewParser(parse.NewInputString(inline), true), func() int { return e.line })
		}
		if slices.ContainsFunc(e.declarations, func(d declaration) bool { return d.important }) {
			var plain, important []declaration
			for _, d := range e.declarations {
				if d.important {
					important = append(important, d)
				} else {
					plain = append(plain, d)
				}
			}
			e.declarations = slices.Concat(plain, important)
		}
	}
}

// isPresentation reports whether an attribute sets the property of its name.
func isPresentation(name string) bool {
	return name != "mix-blend-mode" && name != "isolation" && setterOf(name) != nil
}

func forScreen(media string) bool {
	media = strings.ToLower(trim(media))
	return media == "" || media == "all" || media == "screen"
}

func (s *sheet) read(e *element) {
	p := css.NewParser(parse.NewInputBytes(slices.Clip(e.text)), false)
	counted, current := 0, e.line
	line := func() int {
		at := min(max(p.Offset(), counted), len(e.text))
		current += bytes.Count(e.text[counted:at], []byte("\n"))
		counted = at
		return current
	}
	for s.doc.spend(e.line, 1) {
		switch kind, _, name := p.Next(); kind {
		case css.ErrorGrammar:
			if !p.HasParseError() {
				return
			}
			s.doc.warn(line(), CodeValue, "correct it", "a part of the style sheet cannot be read")
		case css.AtRuleGrammar:
			if string(name) == "@import" {
				s.doc.lose(line(), CodeReference, "put its rules in the file", "the imported style sheet is not read")
			}
		case css.BeginAtRuleGrammar:
			if string(name) == "@media" && forScreen(joinTokens(p.Values())) {
				continue
			}
			if string(name) != "@font-face" {
				s.doc.warn(line(), CodeUnsupported, "use plain rules", "the rules of %.40s are not applied", name)
			}
			skipBlock(p)
		case css.BeginRulesetGrammar:
			selectors, ok := readSelectors(p.Values())
			if !ok {
				s.doc.lose(line(), CodeUnsupported, "select by element, class, id or attribute",
					"the rule for %.60q is not applied", joinTokens(p.Values()))
			}
			if declarations := s.doc.readDeclarations(nil, p, line); len(declarations) > 0 {
				for _, sel := range selectors {
					s.add(sel, declarations)
				}
			}
		default:
		}
	}
}

// skipBlock reads to the end of the block that has just begun.
func skipBlock(p *css.Parser) {
	for depth := 1; depth > 0; {
		switch kind, _, _ := p.Next(); {
		case kind == css.BeginAtRuleGrammar || kind == css.BeginRulesetGrammar:
			depth++
		case kind == css.EndAtRuleGrammar || kind == css.EndRulesetGrammar:
			depth--
		case kind == css.ErrorGrammar && !p.HasParseError():
			return
		}
	}
}

// readDeclarations appends those of one block that affect drawing.
func (doc *document) readDeclarations(list []declaration, p *css.Parser, line func() int) []declaration {
	for doc.err == nil {
		switch kind, _, name := p.Next(); kind {
		case css.DeclarationGrammar, css.CustomPropertyGrammar:
			if kind == css.DeclarationGrammar && setterOf(string(name)) == nil {
				continue
			}
			d := declaration{name: string(name), value: trim(joinTokens(p.Values())), line: line()}
			if at := strings.LastIndexByte(d.value, '!'); at >= 0 && strings.EqualFold(trim(d.value[at+1:]), "important") {
				d.value, d.important = trim(d.value[:at]), true
			}
			list = append(list, d)
		case css.BeginRulesetGrammar, css.BeginAtRuleGrammar:
			doc.lose(line(), CodeUnsupported, "write it at the top of the style sheet", "a nested rule is not applied")
			skipBlock(p)
		case css.ErrorGrammar:
			if !p.HasParseError() {
				return list
			}
			doc.warn(line(), CodeValue, "correct it", "a style declaration cannot be read")
		case css.EndRulesetGrammar:
			return list
		default:
		}
	}
	return list
}

func joinTokens(tokens []css.Token) string {
	var b strings.Builder
	for _, t := range tokens {
		b.Write(t.Data)
	}
	return b.String()
}

func (s *sheet) add(sel selector, declarations []declaration) {
	if s.rules == nil {
		s.rules = map[test][]*rule{}
	}
	key := sel.key()
	s.count++
	s.rules[key] = append(s.rules[key], &rule{sel, declarations, sel.specificity(), s.count})
}

// matching returns the rules that apply to e, from the weakest to the strongest.
func (s *sheet) matching(e *element) []*rule {
	if s.count == 0 {
		return nil
	}
	var found []*rule
	try := func(key test) {
		for _, r := range s.rules[key] {
			if !s.doc.spend(e.line, 1) {
				return
			}
			if r.selector.matches(e, &s.doc.report) {
				found = append(found, r)
			}
		}
	}
	try(test{})
	try(test{kind: isTag, value: e.tag})
	try(test{kind: isID, value: e.attr("id")})
	for class := range strings.FieldsSeq(e.attr("class")) {
		try(test{kind: isClass, value: class})
	}
	slices.SortFunc(found, func(a, b *rule) int {
		return cmp.Or(cmp.Compare(a.specificity, b.specificity), cmp.Compare(a.order, b.order))
	})
	return slices.Compact(found)
}
