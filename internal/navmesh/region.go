package navmesh

// pitch is the length of a row of a region's grid, which has a margin of one cell.
const pitch = TileCells + 2

// strides holds what a step in each direction adds to a place in the grid.
var strides = [4]int32{1, pitch, -1, -pitch}

// A run is floors that are linked in a row, as far as they go within the tile.
type run struct{ floor, place, length int32 }

// A region is runs that are linked, and that seen from above neither overlap nor
// touch where they are not linked. So it can be outlined and triangulated in a plane.
type region struct {
	ground
	number int32
	runs   []run
	// grid holds, for each place, one more than the region's floor there.
	grid    [pitch * pitch]int32
	waiting []run
}

func (r *region) has(place int32) bool { return r.grid[place] != 0 }

func (r *region) at(place int32) *floor { return &r.floors[r.grid[place]-1] }

// regions makes r each region of the tile in turn.
func (r *region) regions(yield func() bool) {
	r.number = 0
	for z := range int32(TileCells) {
		for x := range int32(TileCells) {
			column := (z+r.border)*r.side + x + r.border
			for i := r.first[column]; i < r.first[column+1]; i++ {
				if f := &r.floors[i]; f.tight || f.region != 0 {
					continue
				}
				if r.grow(i, (z+1)*pitch+x+1); !yield() {
					return
				}
			}
		}
	}
}

func (r *region) grow(floor, place int32) {
	for _, run := range r.runs {
		clear(r.grid[run.place:][:run.length])
	}
	r.number++
	r.runs, r.waiting = r.runs[:0], append(r.waiting[:0], r.runAt(floor, place))
	for n := 0; n < len(r.waiting); n++ { // The list grows meanwhile.
		run := r.waiting[n]
		if !r.fits(run) {
			continue
		}
		r.runs = append(r.runs, run)
		for at, place := run.floor, run.place; place < run.place+run.length; place++ {
			f := &r.floors[at]
			f.region, r.grid[place] = r.number, at+1
			for way := north; way <= south; way += 2 {
				next, beside := &r.floors[f.links[way]], place+strides[way]
				if !next.tight && next.region == 0 && next.tried != r.number && beside > pitch && beside < pitch*(pitch-1) {
					r.waiting = append(r.waiting, r.runAt(f.links[way], beside))
				}
			}
			at = f.links[east]
		}
	}
}

// runAt returns the run of a floor, and marks it as tried.
func (r *region) runAt(at, place int32) run {
	for ; place%pitch > 1 && !r.floors[r.floors[at].links[west]].tight; place-- {
		at = r.floors[at].links[west]
	}
	found := run{floor: at, place: place}
	for room := TileCells + 1 - place%pitch; found.length < room && !r.floors[at].tight; found.length++ {
		r.floors[at].tried, at = r.number, r.floors[at].links[east]
	}
	return found
}

func (r *region) fits(run run) bool {
	clashes := func(place, floor int32) bool { return r.grid[place] != 0 && r.grid[place] != floor+1 }
	// A floor that is not tight has all four links, and so has each that they lead to.
	at := r.floors[run.floor].links[west]
	for place := run.place - 1; place <= run.place+run.length; place++ {
		f := &r.floors[at]
		if r.has(place) || clashes(place+pitch, f.links[north]) || clashes(place-pitch, f.links[south]) {
			return false
		}
		at = f.links[east]
	}
	return true
}

// cornerHeight returns the mean of the floors around the corner of one that lies
// in a direction and a left turn from that. All four agree on it.
func (r *region) cornerHeight(f *floor, way int) int32 {
	ahead, beside := &r.floors[f.links[way]], &r.floors[f.links[(way+1)&3]]
	return (f.y + ahead.y + beside.y + r.floors[ahead.links[(way+1)&3]].y) >> 2
}
