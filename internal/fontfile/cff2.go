package fontfile

import (
	"fmt"

	ps "github.com/go-text/typesetting/font/cff/interpreter"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// variablePen draws a CFF2 charstring. The library's own ends the glyph where a
// subroutine ends (go-text/typesetting v0.3.5). This one relies on
// [programs.check] for the operands of calls and blends.
type variablePen struct {
	ps.CharstringReader
	variations  tables.ItemVarStore
	coordinates []tables.Coord
	weights     []float32 // of the regions in use
}

// drawVariable returns the outline of a glyph of a CFF2 table.
func (p *programs) drawVariable(id tables.GlyphID, coordinates []tables.Coord) ([]opentype.Segment, error) {
	dict, pen := p.dicts[p.chosen[id]], variablePen{variations: p.variations, coordinates: coordinates}
	err := pen.selectRegions(dict.vsindex)
	if err == nil {
		err = new(ps.Machine).Run(p.charstrings[id], dict.subroutines, p.global, &pen)
	}
	return pen.Segments, err
}

func (*variablePen) Context() ps.Context { return ps.Type2Charstring }

func (p *variablePen) selectRegions(vsindex int) error {
	sets := p.variations.ItemVariationDatas
	if len(sets) == 0 {
		return nil
	}
	if vsindex < 0 || vsindex >= len(sets) {
		return fmt.Errorf("there is no set of regions %d", vsindex)
	}
	p.weights = p.weights[:0]
	for _, i := range sets[vsindex].RegionIndexes {
		p.weights = append(p.weights, p.variations.VariationRegionList.VariationRegions[i].Evaluate(p.coordinates))
	}
	return nil
}

// blend adds to each of n operands its deltas, which follow them all.
func (p *variablePen) blend(stack *ps.ArgStack) {
	n, regions := int(stack.Pop()), len(p.weights)
	stack.Top -= int32(n * regions)
	if len(p.coordinates) == 0 {
		return
	}
	for i := range n {
		sum := 0.0
		for k, weight := range p.weights {
			sum += float64(float64(weight) * stack.Vals[int(stack.Top)+i*regions+k])
		}
		stack.Vals[int(stack.Top)-n+i] += sum
	}
}

// escaped marks an operator of two bytes.
const escaped = 12 << 8

// The operators that leave nothing on the stack, by whether they can fail.
var (
	sureOperators = map[int]func(*ps.CharstringReader, *ps.Machine){
		opHstem: (*ps.CharstringReader).Hstem, opHstemhm: (*ps.CharstringReader).Hstem,
		opVstem: (*ps.CharstringReader).Vstem, opVstemhm: (*ps.CharstringReader).Vstem,
		opHintmask: (*ps.CharstringReader).Hintmask, opCntrmask: (*ps.CharstringReader).Hintmask,
		5: (*ps.CharstringReader).Rlineto, 6: (*ps.CharstringReader).Hlineto, 7: (*ps.CharstringReader).Vlineto,
		8: (*ps.CharstringReader).Rrcurveto, 26: (*ps.CharstringReader).Vvcurveto, 27: (*ps.CharstringReader).Hhcurveto,
		30: (*ps.CharstringReader).Vhcurveto, 31: (*ps.CharstringReader).Hvcurveto,
	}
	fallibleOperators = map[int]func(*ps.CharstringReader, *ps.Machine) error{
		4: (*ps.CharstringReader).Vmoveto, 21: (*ps.CharstringReader).Rmoveto, 22: (*ps.CharstringReader).Hmoveto,
		24: (*ps.CharstringReader).Rcurveline, 25: (*ps.CharstringReader).Rlinecurve,
		escaped | 34: (*ps.CharstringReader).Hflex, escaped | 35: (*ps.CharstringReader).Flex,
		escaped | 36: (*ps.CharstringReader).Hflex1, escaped | 37: (*ps.CharstringReader).Flex1,
	}
)

func (p *variablePen) Apply(m *ps.Machine, op ps.Operator) (err error) {
	code := int(op.Operator)
	if op.IsEscaped {
		code |= escaped
	}
	switch code {
	case opReturn:
		return m.Return()
	case opCallsubr:
		return ps.LocalSubr(m)
	case opCallgsubr:
		return ps.GlobalSubr(m)
	case opBlend:
		p.blend(&m.ArgStack)
		return nil
	case opVsindex:
		err = p.selectRegions(int(m.ArgStack.Pop()))
	default:
		if run := sureOperators[code]; run != nil {
			run(&p.CharstringReader, m)
		} else if run := fallibleOperators[code]; run != nil {
			err = run(&p.CharstringReader, m)
		} else {
			err = fmt.Errorf("there is no operator %s", op)
		}
	}
	m.ArgStack.Clear()
	return err
}
