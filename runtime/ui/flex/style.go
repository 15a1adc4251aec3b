package flex

import "math"

// A Length is a number of units, a share of the parent's content, or automatic.
// The zero Length is automatic.
type Length struct {
	value float32
	unit  unit
}

type unit uint8

const (
	automatic unit = iota
	units
	percent
)

// Units returns a fixed length. NaN gives an automatic one.
func Units(x float32) Length {
	if !known(x) {
		return Length{}
	}
	return Length{x, units}
}

// Percent returns a share of the parent's content, where 100 is all of it.
func Percent(x float32) Length { return Length{x, percent} }

// of returns the length within a parent of the given size, or NaN.
func (l Length) of(parent float32) float32 {
	switch l.unit {
	case units:
		return l.value
	case percent:
		return l.value * parent * 0.01
	}
	return Unbounded()
}

// Unbounded returns NaN, which as a size means that there is no limit.
func Unbounded() float32 { return float32(math.NaN()) }

func known(x float32) bool { return !math.IsNaN(float64(x)) }

// A Direction is the way in which a node's children follow each other.
type Direction uint8

// The directions.
const (
	Column Direction = iota
	Row
	ColumnReverse
	RowReverse
)

// The axes, which index sizes and positions.
const (
	X = iota
	Y
)

// Axis returns X or Y.
func (d Direction) Axis() int { return 1 - int(d&1) }

// Wrapping says whether children that do not fit start a new line.
type Wrapping uint8

// The ways to wrap.
const (
	NoWrap Wrapping = iota
	Wrap
	WrapReverse
)

// An Align shares out spare room.
type Align uint8

// The alignments. Default is Start for Justify and AlignContent, Stretch for
// AlignItems, and the parent's AlignItems for AlignSelf.
const (
	Default Align = iota
	Start
	Center
	End
	Stretch
	SpaceBetween
	SpaceAround
	SpaceEvenly
)

// The sides, which index [Edges]. A side's axis is its index modulo two.
const (
	Left = iota
	Top
	Right
	Bottom
)

// Edges holds a length for each side.
type Edges [4]float32

// Along returns the sum of the two sides of an axis.
func (e *Edges) Along(axis int) float32 { return e[axis] + e[axis+2] }

// A Style is what CSS's properties of the same names say, with Yoga's defaults:
// the zero Style is a column that does not shrink. Sizes include padding.
type Style struct {
	Direction                                    Direction
	Wrap                                         Wrapping
	Justify, AlignItems, AlignSelf, AlignContent Align
	// Hidden takes the node out of the layout.
	Hidden bool
	// Absolute takes it out of the flow, to where Inset puts it in its parent.
	Absolute bool
	Inset    [4]Length

	Grow, Shrink float32
	Basis        Length
	// Size, Min, Max and Gap are indexed by axis.
	Size, Min, Max [2]Length
	Gap            [2]float32
	// Aspect, if above zero, is the width over the height.
	Aspect          float32
	Margin, Padding Edges
	// AutoMargin marks the sides that take spare room. Their Margin should be zero.
	AutoMargin [4]bool
}

// size returns the size that the style fixes, or NaN.
func (s *Style) size(axis int, parent float32) float32 {
	if x := s.length(axis).of(parent); x >= 0 {
		return x
	}
	return Unbounded()
}

func (s *Style) length(axis int) Length {
	if s.Max[axis].unit != automatic && s.Max[axis] == s.Min[axis] {
		return s.Max[axis]
	}
	return s.Size[axis]
}

// limit holds x between the least and the greatest size.
func (s *Style) limit(axis int, x, parent float32) float32 {
	if most := s.Max[axis].of(parent); most >= 0 && x > most {
		return most
	}
	if least := s.Min[axis].of(parent); least >= 0 && x < least {
		return least
	}
	return x
}

// bound is limit, and leaves room for the padding.
func (s *Style) bound(axis int, x, parent float32) float32 {
	if x = s.limit(axis, x, parent); x > s.Padding.Along(axis) {
		return x
	}
	return s.Padding.Along(axis)
}

// across returns the size on an axis that Aspect gives for the size on the other.
func (s *Style) across(axis int, other float32) float32 {
	if axis == X {
		return other * s.Aspect
	}
	return other / s.Aspect
}

func (s *Style) usesPercent(axis int) bool {
	return s.Size[axis].unit == percent || s.Min[axis].unit == percent || s.Max[axis].unit == percent
}

// alignment returns how a child is placed across its line.
func (s *Style) alignment(child *Style) Align {
	switch {
	case child.AlignSelf != Default:
		return child.AlignSelf
	case s.AlignItems != Default:
		return s.AlignItems
	}
	return Stretch
}

// stretches reports whether a child is aligned by filling its line.
func (s *Style) stretches(child *Style, cross int) bool {
	return s.alignment(child) == Stretch && !child.AutoMargin[cross] && !child.AutoMargin[cross+2]
}

// spread returns the room before the first of n things and between them.
func spread(how Align, spare float32, n int) (before, between float32) {
	switch {
	case how == Center:
		return spare / 2, 0
	case how == End:
		return spare, 0
	case spare < 0 || n == 0:
	case how == SpaceBetween && n > 1:
		return 0, spare / float32(n-1)
	case how == SpaceAround:
		return spare / float32(2*n), spare / float32(n)
	case how == SpaceEvenly:
		return spare / float32(n+1), spare / float32(n+1)
	}
	return 0, 0
}
