// Package svg reads static SVG drawings and draws them.
//
// [Parse] reads the XML into elements, applies the CSS cascade, and builds a
// tree of nodes in which every reference is resolved. Whatever it leaves out
// becomes a warning with its line. [Drawing.Render] paints the nodes.
//
// The package opens no file and no URL. Each stage has a budget that grows with
// the size of the file and of the picture, so a small file cannot cost much.
// The pixels are the same on every CPU and for any number of workers. A Drawing
// does not change once parsed, and may be rendered by many goroutines at once.
//
// CSS has selectors by type, class, id and attribute, all four combinators, :root,
// :first-child, :last-child, :nth-child() and :not(), and var(). Geometry such as r
// or d is read from attributes only. A switch chooses as a reader of English, ex
// and ch are half an em, and animation is shown at rest.
package svg

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
)

// The limits.
const (
	// MaxSide is the largest width or height of a rendering.
	MaxSide = 16384
	// MaxText is the most bytes of SVG text.
	MaxText = 256 << 20

	maxDepth    = 256 // of elements, counting through references
	maxElements = 1 << 20
	maxDashes   = 20000 // in one shape
	maxWarnings = 100
)

// The codes of this package's diagnostics.
const (
	CodeSyntax      diag.Code = "svg.syntax"      // the file is not well-formed SVG
	CodeLimit       diag.Code = "svg.limit"       // it is too large or too complex
	CodeUnsupported diag.Code = "svg.unsupported" // a valid part is left out
	CodeValue       diag.Code = "svg.value"       // a value cannot be read
	CodeReference   diag.Code = "svg.reference"   // a reference leads outside, nowhere or in a circle
	CodeColors      diag.Code = "svg.colors"      // a silhouette was asked of more than one colour
)

// A Drawing is a parsed file.
type Drawing struct {
	// Width and Height are its own size in CSS pixels. Both are positive.
	Width, Height float64
	// Warnings name, in order of line, what is not drawn as the file asks.
	Warnings []diag.Diagnostic
	// Losses are the warnings about valid parts that an editor would show in the picture.
	Losses []diag.Diagnostic
	// ImagePixels is the size of its embedded images, all together.
	ImagePixels int64

	root     *node // in CSS pixels; nil if nothing is drawn
	textSize int
	filtered bool
}

// Parse reads a drawing from a file's bytes, which it does not change.
func Parse(ctx context.Context, data []byte) (*Drawing, error) {
	text, err := Text(data)
	if err != nil {
		return nil, err
	}
	doc, err := readDocument(ctx, text)
	if err != nil {
		return nil, err
	}
	doc.cascade()
	d := &Drawing{textSize: len(text)}
	newBuilder(doc, d).drawing()
	if doc.err != nil {
		return nil, doc.err
	}
	d.Warnings, d.Losses = doc.warnings.diagnostics(), doc.lost.diagnostics()
	return d, nil
}

// A warning is a diagnostic before its place is put in words.
type warning struct {
	line          int
	code          diag.Code
	cause, remedy string
}

func newWarning(line int, code diag.Code, remedy, format string, args ...any) warning {
	return warning{line, code, fmt.Sprintf(format, args...), remedy}
}

// warnings holds the first few different ones.
type warnings struct {
	list    []warning
	omitted bool
}

func (s *warnings) add(w warning) {
	switch {
	case slices.Contains(s.list, w):
	case len(s.list) < maxWarnings:
		s.list = append(s.list, w)
	default:
		s.omitted = true
	}
}

// A report collects what goes wrong with one file, and meters the work on it.
type report struct {
	ctx            context.Context
	err            error
	warnings, lost warnings
	work           int // how many more steps, each about a byte read, may be taken
	check          int // the work at which ctx is next looked at
}

func (r *report) warn(line int, code diag.Code, remedy, format string, args ...any) {
	r.spend(line, 200)
	r.warnings.add(newWarning(line, code, remedy, format, args...))
}

func (r *report) fail(d diag.Diagnostic, line int) {
	if r.err == nil {
		r.err = d.At("line %d", line)
	}
}

// spend reports whether the work may go on after n more steps.
func (r *report) spend(line, n int) bool {
	if r.work -= n; r.work < r.check && r.err == nil {
		r.check, r.err = max(r.work-1<<18, 0), r.ctx.Err()
		if r.work < 0 {
			r.fail(diag.Errorf(CodeLimit, "references and style rules multiply the drawing far beyond the size of its file").
				Fix("look for <use> elements that repeat each other"), line)
		}
	}
	return r.err == nil
}

func (s *warnings) diagnostics() []diag.Diagnostic {
	slices.SortStableFunc(s.list, func(a, b warning) int { return cmp.Compare(a.line, b.line) })
	var list []diag.Diagnostic
	for _, w := range s.list {
		list = append(list, diag.Warningf(w.code, "%s", w.cause).At("line %d", w.line).Fix("%s", w.remedy))
	}
	if s.omitted {
		list = append(list, diag.Warningf(CodeLimit, "there are more problems than these %d", maxWarnings))
	}
	return list
}
