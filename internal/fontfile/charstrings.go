package fontfile

import (
	"errors"
	"math"
	"reflect"
	"slices"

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

// programs is the charstrings of a table, with all that they run.
type programs struct {
	charstrings, global [][]byte
	dicts               []fontDict
	chosen              []byte // each glyph's dictionary
	variations          tables.ItemVarStore
	size                int // of the table
}

// readPrograms takes them from a cff.CFF or a cff.CFF2, whose subroutines are not
// exported. They are read by reflection, since a second parser might disagree
// with the first on a hostile file and count what is not run.
func readPrograms(parsed reflect.Value, charstrings [][]byte, glyphs, size int) (p *programs, err error) {
	if len(charstrings) != glyphs {
		return nil, Damaged("there are %d outlines for %d glyphs", len(charstrings), glyphs).At("table CFF")
	}
	p = &programs{size: size, charstrings: charstrings, global: byteSlices(parsed.FieldByName("globalSubrs")), dicts: fontDicts(parsed)}
	if parsed.Type() == reflect.TypeFor[cff.CFF2]() {
		// Its subroutines just end, and the machine needs a return. Dictionaries may share theirs.
		closed, copied := map[*byte][]byte{}, 0
		for _, dict := range append(p.dicts, fontDict{subroutines: p.global}) {
			for i, s := range dict.subroutines {
				if len(s) == 0 {
					dict.subroutines[i] = []byte{opReturn}
					continue
				}
				if len(closed[&s[0]]) != len(s)+1 {
					closed[&s[0]] = append(slices.Clip(s), opReturn)
					if copied += len(s); copied > 2*size {
						return nil, Damaged("the subroutines overlap").At("table CFF")
					}
				}
				dict.subroutines[i] = closed[&s[0]]
			}
		}
	}
	p.chosen, err = dictOfEachGlyph(parsed.FieldByName("fdSelect").Elem(), glyphs)
	return p, err
}

// check refuses charstrings that would take too long to run, and finds the accented
// glyphs. It is done for all glyphs on opening, because the shaper runs them too.
func (p *programs) check() (map[tables.GlyphID]accented, error) {
	var (
		machine ps.Machine
		counter stepCounter
		total   int64
	)
	composites := map[tables.GlyphID]accented{}
	limit := maxGlyphSteps + stepsPerByte*int64(p.size)
	for id, charstring := range p.charstrings {
		if int(p.chosen[id]) >= len(p.dicts) {
			return nil, Damaged("the glyph has no font dictionary").At("glyph %d", id)
		}
		dict := p.dicts[p.chosen[id]]
		counter = stepCounter{variations: p.variations}
		counter.selectRegions(dict.vsindex)
		// Any other error stops the library as well, and is reported when the glyph is drawn.
		if err := machine.Run(charstring, dict.subroutines, p.global, &counter); errors.Is(err, errBlend) {
			return nil, Damaged("%w", err).At("glyph %d", id)
		}
		if counter.steps > maxGlyphSteps {
			return nil, diag.Errorf("font.limit", "the outline and its subroutines take more than the limit of %d steps", maxGlyphSteps).At("glyph %d", id).Fix(remedy)
		}
		if total += counter.steps; total > limit {
			return nil, diag.Errorf("font.limit", "the outlines and their subroutines take more than %d steps, the limit for %d bytes of them", limit, p.size).At("table CFF").Fix(remedy)
		}
		if counter.parts != nil {
			composites[tables.GlyphID(id)] = *counter.parts
		}
	}
	return composites, nil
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
	counted    int32     // operands that the last operator left on the stack
	parts      *accented // where it ends as an accented glyph does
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
		if stack.Top >= 4 { // A width may come first.
			v := stack.Vals[stack.Top-4:]
			c.parts = &accented{point{X: v[0], Y: v[1]}, int(v[2]), int(v[3])}
		}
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
		return m.CallSubroutine(n, op == opCallsubr)
	}
	return nil
}
