package fontfile

import (
	"errors"
	"math"
	"reflect"

	"github.com/go-text/typesetting/font/cff"
	ps "github.com/go-text/typesetting/font/cff/interpreter"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/gibbon-engine/gibbon/diag"
)

// The limits on PostScript outlines. A step is an operator or an operand, each
// time that it is run, and draws one segment at most. Source Sans Pro takes
// 1.6 steps for each byte of its table, and the largest glyph of Noto Sans CJK 4,000.
const (
	maxGlyphSteps = 2 * maxGlyphPoints
	stepsPerByte  = 64
)

// fontDict is what a glyph's charstring starts with.
type fontDict struct {
	subroutines [][]byte
	vsindex     int
}

// checkCharstrings refuses charstrings that would take the library too long to run,
// or that it would cut short.
// It is done for all glyphs on opening, because the shaper runs them too.
//
// parsed is a cff.CFF or cff.CFF2, from a table of size bytes. Its subroutines are
// not exported. They are read by reflection, since a second parser might
// disagree with the first on a hostile file and count what is not run.
func checkCharstrings(parsed reflect.Value, charstrings [][]byte, variations tables.ItemVarStore, glyphs, size int) error {
	if len(charstrings) != glyphs {
		return Damaged("there are %d outlines for %d glyphs", len(charstrings), glyphs).At("table CFF")
	}
	global, dicts := byteSlices(parsed.FieldByName("globalSubrs")), fontDicts(parsed)
	chosen, err := dictOfEachGlyph(parsed.FieldByName("fdSelect").Elem(), glyphs)
	if err != nil {
		return err
	}
	var (
		machine ps.Machine
		counter stepCounter
		total   int64
		caller  = -1 // a glyph that calls a subroutine
	)
	limit := maxGlyphSteps + stepsPerByte*int64(size)
	for id, charstring := range charstrings {
		if int(chosen[id]) >= len(dicts) {
			return Damaged("the glyph has no font dictionary").At("glyph %d", id)
		}
		dict := dicts[chosen[id]]
		counter = stepCounter{variations: variations}
		counter.selectRegions(dict.vsindex)
		// Any other error stops the library as well, and is reported when the glyph is drawn.
		if err := machine.Run(charstring, dict.subroutines, global, &counter); errors.Is(err, errBlend) {
			return Damaged("%w", err).At("glyph %d", id)
		}
		if counter.steps > maxGlyphSteps {
			return diag.Errorf("font.limit", "the outline and its subroutines take more than the limit of %d steps", maxGlyphSteps).At("glyph %d", id).Fix(remedy)
		}
		if total += counter.steps; total > limit {
			return diag.Errorf("font.limit", "the outlines and their subroutines take more than %d steps, the limit for %d bytes of them", limit, size).At("table CFF").Fix(remedy)
		}
		if counter.called && caller < 0 {
			caller = id
		}
	}
	// CFF2 has no return operator. go-text/typesetting v0.3.5 ends the glyph where
	// a subroutine ends, and rejects a return that is added to one.
	if caller >= 0 && parsed.Type() == reflect.TypeFor[cff.CFF2]() {
		return diag.Errorf("font.unsupported", "the outline calls a CFF2 subroutine, which Gibbon cannot draw in full").At("glyph %d", caller).
			Fix("import the TrueType variable font (.ttf) or a static release of the font, or remove the subroutines with `pyftsubset --desubroutinize`")
	}
	return nil
}

func byteSlices(list reflect.Value) [][]byte {
	out := make([][]byte, list.Len())
	for i := range out {
		out[i] = list.Index(i).Bytes()
	}
	return out
}

func fontDicts(parsed reflect.Value) (dicts []fontDict) {
	if fonts := parsed.FieldByName("fonts"); fonts.IsValid() {
		for _, f := range fonts.Seq2() {
			dicts = append(dicts, fontDict{byteSlices(f.FieldByName("localSubrs")), int(f.FieldByName("defaultVSIndex").Int())})
		}
		return dicts
	}
	for _, list := range parsed.FieldByName("localSubrs").Seq2() {
		dicts = append(dicts, fontDict{subroutines: byteSlices(list)})
	}
	return dicts
}

// dictOfEachGlyph expands an FDSelect, which is absent, a list, or ranges.
func dictOfEachGlyph(selector reflect.Value, glyphs int) ([]byte, error) {
	chosen := make([]byte, glyphs)
	if !selector.IsValid() {
		return chosen, nil
	}
	if list := selector.FieldByName("fds"); list.IsValid() {
		copy(chosen, list.Bytes())
		return chosen, nil
	}
	ranges, end := selector.FieldByName("ranges"), selector.FieldByName("sentinel").Uint()
	for i := ranges.Len() - 1; i >= 0; i-- {
		first, dict := ranges.Index(i).FieldByName("first").Uint(), ranges.Index(i).FieldByName("fd").Uint()
		if first > end {
			return nil, Damaged("the glyph ranges of the font dictionaries are out of order").At("table CFF")
		}
		for id := first; id < min(end, uint64(glyphs)); id++ {
			chosen[id] = byte(dict)
		}
		end = first
	}
	return chosen, nil
}

var errBlend = errors.New("the outline has a blend that is not valid, or that decides what is run")

// stepCounter follows a charstring's calls without drawing, and stops past
// maxGlyphSteps. Blended operands become NaN and may not steer it, so one count
// holds at every point of the variations.
type stepCounter struct {
	variations tables.ItemVarStore
	regions    int
	hints      ps.CharstringReader
	steps      int64
	counted    int32 // operands that the last operator left on the stack
	called     bool  // a subroutine was called
}

func (*stepCounter) Context() ps.Context { return ps.Type2Charstring }

// selectRegions charges for weighing each region along each axis.
func (c *stepCounter) selectRegions(vsindex int) {
	c.regions = 0
	if sets := c.variations.ItemVariationDatas; vsindex >= 0 && vsindex < len(sets) {
		c.regions = len(sets[vsindex].RegionIndexes)
	}
	c.steps += int64(c.regions) * int64(max(c.variations.AxisCount(), 1))
}

// The operators that bear on which bytes are run, from Adobe's Technical Note 5177
// and OpenType's CFF2 chapter.
const (
	opHstem     = 1
	opVstem     = 3
	opCallsubr  = 10
	opReturn    = 11
	opEndchar   = 14
	opVsindex   = 15
	opBlend     = 16
	opHstemhm   = 18
	opHintmask  = 19
	opCntrmask  = 20
	opVstemhm   = 23
	opCallgsubr = 29
)

func (c *stepCounter) Apply(m *ps.Machine, op ps.Operator) (err error) {
	stack := &m.ArgStack
	if c.steps += int64(1 + stack.Top - c.counted); c.steps > maxGlyphSteps {
		return ps.ErrInterrupt
	}
	if op.IsEscaped {
		op.Operator = 0 // Those that the library knows only draw.
	}
	switch op.Operator {
	case opEndchar:
		err = ps.ErrInterrupt
	case opReturn:
		err = m.Return()
	case opCallsubr, opCallgsubr, opVsindex, opBlend:
		err = c.steer(m, op.Operator)
	case opHintmask, opCntrmask:
		c.hints.Hintmask(m)
	case opHstem, opHstemhm, opVstem, opVstemhm:
		c.hints.Hstem(m) // A mask's length depends only on the sum of both kinds.
		stack.Clear()
	default:
		stack.Clear()
	}
	c.counted = stack.Top
	return err
}

// steer applies an operator whose last operand is an index or a count.
func (c *stepCounter) steer(m *ps.Machine, op byte) error {
	stack := &m.ArgStack
	if stack.Top == 0 {
		return ps.ErrInterrupt
	}
	operand := stack.Pop()
	if math.IsNaN(operand) {
		return errBlend
	}
	switch n := int32(operand); op {
	case opVsindex:
		c.selectRegions(int(n))
		stack.Clear()
	case opBlend:
		if n < 0 || int(n)*(c.regions+1) > int(stack.Top) {
			return errBlend
		}
		stack.Top -= n * int32(c.regions)
		for i := range n {
			stack.Vals[stack.Top-1-i] = math.NaN()
		}
		c.steps += int64(n)
	default:
		c.called = true
		return m.CallSubroutine(n, op == opCallsubr)
	}
	return nil
}
