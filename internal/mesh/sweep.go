package mesh

import (
	"context"
	"math"
	"slices"
)

// The points are cut into blocks by their numbers alone, and each block has a mover,
// which moves only points whose neighbours are all in it. Such a move changes only the
// block's points and triangles with three corners there, and reads no triangle without
// one. So movers cannot see each other, and may work at once. The points that they
// leave are visited afterwards, in order.

// blockPoints is the size of a block. Smaller ones leave more points to the one mover that
// follows them: a quarter of this made a million points no faster on two cores.
const blockPoints = 1 << 17

// A mover moves the points from first up to end.
type mover struct {
	*Simplifier
	first, end uint32
	gauge      gauge
	mark       uint32
	drift      float32  // The most of any triangle that it has shaped.
	dropped    int      // Triangles, in this sweep.
	straddling []uint32 // The points that it had to leave, in this sweep.

	from, onto fan    // Scratch.
	warmed     uint32 // Keeps the compiler from dropping the reads of warm.
}

func (s *mover) owns(point uint32) bool { return point-s.first < s.end-s.first }

// divide makes the movers.
func (s *Simplifier) divide(g gauge) {
	points := uint32(len(s.points))
	s.whole = &mover{Simplifier: s, end: points, gauge: g}
	for first := uint32(0); first < points; first += blockPoints {
		g.pulls = slices.Clone(g.pulls)
		s.blocks = append(s.blocks, &mover{Simplifier: s, first: first, end: min(first+blockPoints, points), gauge: g})
	}
}

// Reduce goes on until at most so many triangles are left, or no move is allowed
// whose own error is under about maxError, in the surface's units.
func (s *Simplifier) Reduce(ctx context.Context, triangles int, maxError float32) error {
	maxError /= s.unit
	ceiling := min(maxError*maxError*measuredWeight, stuck/2)
	for s.left > triangles {
		excess := s.left - triangles
		limit, due := s.nextLimit((excess+1)/2, ceiling)
		if due == 0 {
			break
		}
		s.parallel(len(s.blocks), func(i int) {
			block := s.blocks[i]
			points, own := block.share(limit)
			block.mark = s.whole.mark
			block.sweep(ctx, points, limit, int((int64(excess)*int64(own)+int64(due)-1)/int64(due)))
		})
		var straddling []uint32
		for _, block := range s.blocks {
			s.left, straddling = s.left-block.dropped, append(straddling, block.straddling...)
			s.whole.mark, s.whole.drift = max(s.whole.mark, block.mark), greater(s.whole.drift, block.drift)
		}
		s.whole.sweep(ctx, straddling, limit, s.left-triangles)
		if s.left -= s.whole.dropped; ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}

// share returns the mover's movable points, and how many are under a limit.
func (s *mover) share(limit float32) (points []uint32, due int) {
	from, _ := slices.BinarySearch(s.movable, s.first)
	to, _ := slices.BinarySearch(s.movable, s.end)
	for _, p := range s.movable[from:to] {
		due += under(s.costs[p], limit)
	}
	return s.movable[from:to], due
}

// under is one if a cost is at most a limit, and otherwise zero, without a branch.
func under(cost, limit float32) int {
	return int((math.Float32bits(cost) - math.Float32bits(limit) - 1) >> 31)
}

// sweep visits the points that are under a limit, until so many triangles are dropped or ctx ends.
func (s *mover) sweep(ctx context.Context, points []uint32, limit float32, triangles int) {
	s.dropped, s.straddling = 0, s.straddling[:0]
	for i, p := range points {
		if s.dropped >= triangles || cancelled(ctx, i) {
			return
		}
		if i%warmStride == 0 && len(s.points) >= warmFrom {
			s.warm(points[i:min(i+warmStride, len(points))], limit)
		}
		if s.costs[p] <= limit {
			s.visit(p, limit)
		}
	}
}

const (
	// warmStride is how many points of a sweep are warmed at a time.
	warmStride = 256
	// warmFrom is the fewest points that outgrow the processor's caches. Warming a million
	// saves a tenth of their cook, and warming 60,000 costs a little.
	warmFrom = 1 << 17
)

// warm reads what visits to these points will. A visit waits for a point, then its
// corners, their triangles and their sites; here many such reads are under way at once.
func (s *mover) warm(points []uint32, limit float32) {
	var due [warmStride]uint32
	var corners [8 * warmStride]uint32
	n, count := 0, 0
	for _, p := range points {
		due[n%warmStride] = p
		n += under(s.costs[p], limit)
	}
	var sum uint32
	for _, p := range due[:n] {
		sum += s.points[p].count + s.valences[p]
	}
	for _, p := range due[:n] {
		sum += s.corners[p/blockPoints][s.points[p].start]
	}
	for _, p := range due[:n] {
		count += copy(corners[count:], s.cornersOf(p))
	}
	for i, corner := range corners[:count] {
		corners[i] = s.triangles[corner>>2].vertices[following(corner&3)]
	}
	for _, v := range corners[:count] {
		sum += s.sites[v].point
	}
	s.warmed = sum
}

// nextLimit returns the cost under which the next sweep moves points, given how
// many moves are still wanted, and how many are under it. None is if none is under the ceiling.
func (s *Simplifier) nextLimit(wanted int, ceiling float32) (limit float32, due int) {
	const shift = 20 // Leaves 8 steps to each doubling of the cost.
	var counts [1 << (31 - shift)]int32
	kept := 0
	for _, p := range s.movable {
		s.movable[kept] = p
		cost := math.Float32bits(s.costs[p])
		counts[cost>>shift%uint32(len(counts))]++
		if cost != math.Float32bits(removed) {
			kept++
		}
	}
	s.movable = s.movable[:kept]
	// The floor bounds the number of sweeps where most visits come to nothing.
	wanted = max(min(wanted, kept/sweepShare), kept/32, 1)
	step, seen := uint32(0), int(counts[0])
	for ; seen < wanted && step < math.Float32bits(ceiling)>>shift; seen += int(counts[step]) {
		step++
	}
	return math.Float32frombits((step+1)<<shift - 1), seen
}
