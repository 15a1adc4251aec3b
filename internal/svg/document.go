package svg

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/gibbon-engine/gibbon/diag"
)

const (
	svgSpace   = "http://www.w3.org/2000/svg"
	xlinkSpace = "http://www.w3.org/1999/xlink"
)

// An element is an XML element of the SVG namespace.
type element struct {
	tag              string
	line             int
	attrs            []xml.Attr // without those of other namespaces
	parent, previous *element
	children         []*element
	index            int    // among its parent's children
	text             []byte // of a style element
	textSize         int    // the bytes of text in it and below it, without the spaces around

	declarations []declaration // from the weakest to the strongest
	style        *style        // as inherited through the document, once asked for
	geometry     *geometry     // of a path or polygon, once read
	stops        []stop        // of a gradient, once read
	bitmap       *bitmap       // of an image, once read
	building     bool          // a reference to it now would be circular
}

func (e *element) attr(name string) string {
	for i := range e.attrs {
		if e.attrs[i].Name.Local == name {
			return e.attrs[i].Value
		}
	}
	return ""
}

// A document is the elements of one file.
type document struct {
	report
	elements []*element // in the file's order; the first is the root
	byID     map[string]*element
}

func readDocument(ctx context.Context, text []byte) (*document, error) {
	doc := &document{byID: map[string]*element{}}
	doc.ctx, doc.work = ctx, 32<<20+64*len(text)
	doc.check = doc.work
	if text = expandEntities(text, &doc.report); doc.err != nil {
		return nil, doc.err
	}
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = charsetReader
	var open *element
	foreign := 0 // how many open elements belong to an editor and not to SVG
	for depth := 0; doc.spend(1, 4); {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if err != nil {
			line, _ = decoder.InputPos()
			doc.fail(syntaxError(err), line)
		}
		switch t := token.(type) {
		case xml.StartElement:
			ours := t.Name.Space == svgSpace || t.Name.Space == ""
			switch depth++; {
			case depth > maxDepth:
				doc.fail(tooDeep(), line)
			case len(doc.elements) == maxElements:
				doc.fail(diag.Errorf(CodeLimit, "the file has more than %d elements", maxElements), line)
			case depth == 1 && (!ours || t.Name.Local != "svg"):
				doc.fail(diag.Errorf(CodeSyntax, "the root element is <%.40s> and not SVG's <svg>", t.Name.Local), line)
			case foreign > 0 || !ours:
				foreign++
			default:
				open = doc.add(open, t, line)
			}
		case xml.EndElement:
			if depth--; depth == 0 {
				return doc, nil
			}
			if foreign > 0 {
				foreign--
			} else {
				open.parent.textSize += open.textSize
				open = open.parent
			}
		case xml.CharData:
			if open != nil && open.tag == "style" {
				open.text = append(open.text, t...)
			}
			if open != nil {
				open.textSize += len(bytes.TrimSpace(t))
			}
		case xml.ProcInst:
			if t.Target == "xml-stylesheet" {
				doc.lose(line, CodeReference, "put its rules in a <style> element", "the linked style sheet is not read")
			}
		}
	}
	return nil, doc.err
}

func tooDeep() diag.Diagnostic {
	return diag.Errorf(CodeLimit, "elements nest more than %d deep", maxDepth).Fix("ungroup them")
}

func syntaxError(err error) diag.Diagnostic {
	cause := err.Error()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		cause = syntax.Msg
	} else if errors.Is(err, io.EOF) {
		cause = "there is no <svg> element"
	}
	return diag.Errorf(CodeSyntax, "the file cannot be read as SVG: %.200s", cause).Fix("export it again")
}

// charsetReader decodes the encoding that the XML declaration names.
func charsetReader(name string, r io.Reader) (io.Reader, error) {
	if strings.HasPrefix(strings.ToLower(name), "utf-16") {
		return r, nil // Text has decoded it.
	}
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return nil, err
	}
	return encoding.NewDecoder().Reader(r), nil
}

func (doc *document) add(parent *element, start xml.StartElement, line int) *element {
	const maxAttributes = 512
	e := &element{tag: start.Name.Local, line: line, parent: parent, attrs: start.Attr[:0]}
	link := ""
	for _, a := range start.Attr {
		switch a.Name.Space {
		case "":
			e.attrs = append(e.attrs, a)
		case xlinkSpace, "xlink":
			if a.Name.Local == "href" {
				link = a.Value
			}
		}
	}
	if link != "" { // Last, because a plain href wins.
		e.attrs = append(e.attrs, xml.Attr{Name: xml.Name{Local: "href"}, Value: link})
	}
	if len(e.attrs) > maxAttributes {
		doc.fail(diag.Errorf(CodeLimit, "<%.40s> has more than %d attributes", e.tag, maxAttributes), line)
	}
	if id := e.attr("id"); id != "" && doc.byID[id] == nil {
		doc.byID[id] = e
	}
	if parent != nil {
		if e.index = len(parent.children); e.index > 0 {
			e.previous = parent.children[e.index-1]
		}
		parent.children = append(parent.children, e)
	}
	doc.elements = append(doc.elements, e)
	return e
}
