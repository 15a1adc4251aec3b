package fontfile

import (
	"errors"
	"slices"

	"github.com/go-text/typesetting/font/opentype/tables"
)

var errDeltas = errors.New("its variations are not valid")

// vary moves a glyph's points as the gvar table says. ends holds the last point
// of each contour, for points whose movement is inferred.
func (a *assembly) vary(id tables.GlyphID, points []point, ends []uint16) error {
	if a.coordinates == nil || int(id) >= len(a.gvar.GlyphVariationDatas) {
		return nil
	}
	variations := &a.gvar.GlyphVariationDatas[id]
	stream := packed{data: variations.SerializedData}
	var shared []int
	if variations.HasSharedPointNumbers() {
		shared = stream.pointNumbers()
	}
	original, deltas, given := slices.Clone(points), make([]point, len(points)), make([]bool, len(points))
	for i := range variations.TupleVariationHeaders {
		header := &variations.TupleVariationHeaders[i]
		tuple := packed{data: stream.take(int(header.VariationDataSize))}
		weight := a.weight(header)
		if weight == 0 {
			continue
		}
		numbers := shared
		if header.HasPrivatePointNumbers() {
			numbers = tuple.pointNumbers()
		}
		n := len(numbers)
		if numbers == nil {
			n = len(points)
		}
		values := tuple.deltas(2 * n)
		if tuple.short {
			return errDeltas
		}
		clear(deltas)
		clear(given)
		for k := range n {
			at := k
			if numbers != nil {
				at = numbers[k]
			}
			if at < len(points) {
				deltas[at], given[at] = deltas[at].Add(point{X: values[k], Y: values[n+k]}), true
			}
		}
		start := 0
		for _, last := range ends {
			end := int(last) + 1
			infer(original[start:end], deltas[start:end], given[start:end])
			start = end
		}
		for k, d := range deltas {
			points[k] = points[k].Add(d.Mul(weight))
		}
	}
	if stream.short {
		return errDeltas
	}
	return nil
}

// weight returns how much a tuple of deltas counts at the face's coordinates.
func (a *assembly) weight(h *tables.TupleVariationHeader) float64 {
	peaks := h.PeakTuple.Values
	if peaks == nil {
		peaks = a.gvar.SharedTuples.SharedTuples[h.Index()].Values
	}
	weight := 1.0
	for i, c := range a.coordinates {
		at, peak := float64(c), float64(peaks[i])
		from, to := min(peak, 0), max(peak, 0)
		if h.IntermediateTuples[0].Values != nil {
			from, to = float64(h.IntermediateTuples[0].Values[i]), float64(h.IntermediateTuples[1].Values[i])
		}
		switch {
		case peak == 0 || at == peak || from > peak || peak > to || from < 0 && to > 0:
		case at <= from || at >= to:
			return 0
		case at < peak:
			weight *= (at - from) / (peak - from)
		default:
			weight *= (to - at) / (to - peak)
		}
	}
	return weight
}

// infer gives the points of a contour that have no delta one between those of
// their nearest neighbours that do.
func infer(points, deltas []point, given []bool) {
	first, n := slices.Index(given, true), len(points)
	if first < 0 {
		return
	}
	for before, k := first, first+1; k <= first+n; k++ {
		if !given[k%n] {
			continue
		}
		p, q := before%n, k%n
		for j := before + 1; j < k; j++ {
			deltas[j%n] = point{
				X: between(points[j%n].X, points[p].X, points[q].X, deltas[p].X, deltas[q].X),
				Y: between(points[j%n].Y, points[p].Y, points[q].Y, deltas[p].Y, deltas[q].Y),
			}
		}
		before = k
	}
}

func between(x, x0, x1, d0, d1 float64) float64 {
	if x0 > x1 {
		x0, x1, d0, d1 = x1, x0, d1, d0
	}
	switch {
	case x0 == x1 && d0 != d1:
		return 0
	case x <= x0:
		return d0
	case x >= x1:
		return d1
	}
	return d0 + (x-x0)*(d1-d0)/(x1-x0)
}

// packed reads the run-length coded numbers of a variation. Past the end it
// gives zeros and sets short.
type packed struct {
	data  []byte
	short bool
}

func (p *packed) take(n int) []byte {
	if n > len(p.data) {
		p.short, n = true, len(p.data)
	}
	part := p.data[:n]
	p.data = p.data[n:]
	return part
}

func (p *packed) unsigned(size int) (x int) {
	for _, b := range p.take(size) {
		x = x<<8 | int(b)
	}
	return x
}

// pointNumbers returns nil for all points.
func (p *packed) pointNumbers() (numbers []int) {
	n := p.unsigned(1)
	if n >= 0x80 {
		n = n&0x7f<<8 | p.unsigned(1)
	}
	for at := 0; len(numbers) < n && !p.short; {
		control := p.unsigned(1)
		for range min(control&0x7f+1, n-len(numbers)) {
			at += p.unsigned(1 + control>>7)
			numbers = append(numbers, at)
		}
	}
	return numbers
}

func (p *packed) deltas(n int) []float64 {
	values := make([]float64, 0, n)
	for len(values) < n && !p.short {
		control := p.unsigned(1)
		size := [4]int{1, 2, 0, 4}[control>>6]
		for range min(control&0x3f+1, n-len(values)) {
			shift := 64 - 8*size
			values = append(values, float64(int64(p.unsigned(size))<<shift>>shift))
		}
	}
	return values
}
