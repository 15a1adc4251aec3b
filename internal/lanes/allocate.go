package lanes

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/gibbon-engine/gibbon/internal/simd"
)

// Registers are allocated in one pass. Between two edges of control flow, the value whose next use
// is furthest away gives up its register (Belady's rule). At an edge, every live value has a home in
// memory. That costs little, since nearly every vector instruction can read one operand from there.

const (
	frameRegister = "R13" // the frame, aligned to a cache line
	failLabel     = "outside"
	never         = math.MaxInt32
)

var generalRegisters = []string{"AX", "BX", "CX", "DX", "SI", "DI", "R8", "R9", "R10", "R11", "R12"}

// A life is what the allocator knows of a node's value.
type life struct {
	position int
	uses     []int // in order
	end      int   // the last position at which it is needed, counting further rounds of loops
	register int   // or -1
	slot     int   // its offset in the frame, or -1
	inPlace  bool  // it can be read where it came from: a constant, or an element that does not change
}

// A bank is one class of registers, with the frame slots that they spill to.
type bank struct {
	holders  []*node
	locked   []bool // by the instruction being lowered
	slots    map[int]*node
	slotSize int
}

func newBank(registers, slotSize int) *bank {
	return &bank{holders: make([]*node, registers), locked: make([]bool, registers), slots: map[int]*node{}, slotSize: slotSize}
}

// analyse finds where each value is used.
func (a *assembler) analyse(nodes []*node) {
	for i, n := range nodes {
		a.lives[n] = &life{position: i, end: i, register: -1, slot: -1, inPlace: n.role == roleConstant}
	}
	for _, n := range nodes {
		for _, in := range n.inputs() {
			a.use(in, n)
		}
		if n.role == roleLoop {
			a.use(n, n.scope.end)
			a.use(n.args[1], n.scope.end)
		}
	}
	for _, n := range nodes {
		l := a.lives[n]
		if n.role != roleGet || slices.ContainsFunc(nodes[l.position:l.end], n.overwrittenBy) {
			continue
		}
		l.inPlace = true
		if n.base != nil {
			for _, at := range l.uses {
				a.use(n.base, nodes[at])
			}
		}
	}
	for _, l := range a.lives {
		slices.Sort(l.uses)
	}
}

func (n *node) overwrittenBy(set *node) bool {
	return set.role == roleSet && set.storage == n.storage && (set.base != nil || n.base != nil || set.element == n.element)
}

func (a *assembler) use(value, user *node) {
	l, at := a.lives[value], a.lives[user].position
	l.uses, l.end = append(l.uses, at), max(l.end, at)
	for s := user.scope; s != value.scope; s = s.parent {
		if s.begin.role == roleLoop && s.begin != user {
			l.end = max(l.end, a.lives[s.end].position)
		}
	}
}

// nextUse returns the distance to the next use of n after the present node and before the next edge.
func (a *assembler) nextUse(n *node) int {
	uses := a.lives[n].uses
	if i, _ := slices.BinarySearch(uses, a.position+1); i < len(uses) && uses[i] <= a.edge {
		return uses[i] - a.position
	}
	return never
}

func (a *assembler) bankOf(n *node) *bank {
	if n.kind == kindScalar {
		return a.general
	}
	return a.vector
}

func (a *assembler) registerName(b *bank, r int) string {
	if b == a.general {
		return generalRegisters[r]
	}
	return a.k.pick("", "Y", "Z") + strconv.Itoa(r)
}

func (a *assembler) moveFor(b *bank) string {
	if b == a.general {
		return "MOVQ"
	}
	return a.k.move()
}

func (a *assembler) inMemory(n *node) bool { return a.lives[n].inPlace || a.lives[n].slot >= 0 }

// reserve returns the offset of size new bytes in the frame, aligned to unit.
func (a *assembler) reserve(size, unit int) int {
	a.frame = (a.frame+unit-1)/unit*unit + size
	return a.frame - size
}

// elementAddress returns the operand that a roleGet or roleSet node names.
func (a *assembler) elementAddress(n *node) string {
	unit := a.vector.slotSize
	if _, ok := a.arrays[n.storage]; !ok {
		a.arrays[n.storage] = a.reserve(n.storage.length*unit, unit)
	}
	base := frameRegister
	if n.base != nil {
		base = a.inRegister(n.base)
	}
	return fmt.Sprintf("%d(%s)", a.arrays[n.storage]+n.element*unit, base)
}

// home returns the memory operand of a value that is in memory.
func (a *assembler) home(n *node) string {
	switch l := a.lives[n]; {
	case l.slot >= 0:
		return fmt.Sprintf("%d(%s)", l.slot, frameRegister)
	case n.role == roleConstant:
		return a.k.pool.address(n.data)
	}
	return a.elementAddress(n)
}

// spill copies a value from its register to a slot of the frame.
func (a *assembler) spill(n *node) {
	b, l := a.bankOf(n), a.lives[n]
	for slot, owner := range b.slots {
		if a.lives[owner].end < a.position && (l.slot < 0 || slot < l.slot) {
			l.slot = slot
		}
	}
	if l.slot < 0 {
		l.slot = a.reserve(b.slotSize, b.slotSize)
	}
	b.slots[l.slot] = n
	a.emit(a.moveFor(b), a.registerName(b, l.register), a.home(n))
}

// release frees a register without saving it.
func (a *assembler) release(b *bank, r int) {
	if n := b.holders[r]; n != nil {
		a.lives[n].register, b.holders[r] = -1, nil
	}
}

// take locks and returns a register, evicting a value if it must.
func (a *assembler) take(b *bank) int {
	best, furthest := -1, -1
	for r, n := range b.holders {
		if b.locked[r] {
			continue
		}
		if n == nil {
			best = r
			break
		}
		distance := a.nextUse(n)
		if a.inMemory(n) { // saves a store
			distance *= 2
		}
		if distance > furthest {
			best, furthest = r, distance
		}
	}
	if n := b.holders[best]; n != nil && !a.inMemory(n) {
		a.spill(n)
	}
	a.release(b, best)
	b.locked[best] = true
	return best
}

// fetch loads a value from its home into a register.
func (a *assembler) fetch(n *node, to string) {
	move := a.moveFor(a.bankOf(n))
	if a.needsBroadcast(n) {
		move = map[int]string{4: "VPBROADCASTD", 16: "VBROADCASTI32X4"}[len(n.data)]
	}
	a.emit(move, a.home(n), to)
}

// needsBroadcast reports whether n is a constant that memory holds in less than a register's width.
func (a *assembler) needsBroadcast(n *node) bool {
	return n.role == roleConstant && a.k.level == simd.AVX512 && len(n.data) < 64
}

// inRegister locks a value in a register and returns its name.
func (a *assembler) inRegister(n *node) string {
	b, l := a.bankOf(n), a.lives[n]
	if l.register < 0 {
		l.register = a.take(b)
		b.holders[l.register] = n
		a.fetch(n, a.registerName(b, l.register))
	}
	b.locked[l.register] = true
	return a.registerName(b, l.register)
}

// worthLoading reports whether a value that could stay in memory should get a register.
func (a *assembler) worthLoading(n *node) bool {
	const soon, spare = 32, 3
	free := 0
	for _, h := range a.bankOf(n).holders {
		if h == nil || a.inMemory(h) && a.nextUse(h) > 2*soon {
			free++
		}
	}
	return a.nextUse(n) <= soon && free >= spare
}

// sweep unlocks all registers, and frees those whose values are not needed after the present node.
func (a *assembler) sweep() {
	for _, b := range []*bank{a.general, a.vector} {
		clear(b.locked)
		for r, n := range b.holders {
			if n != nil && a.lives[n].end <= a.position {
				a.release(b, r)
			}
		}
	}
}

// flush gives every live value a home in memory, and frees all registers. It changes no flag.
func (a *assembler) flush() {
	for _, b := range []*bank{a.general, a.vector} {
		for r, n := range b.holders {
			if n != nil && a.lives[n].end > a.position && !a.inMemory(n) {
				a.spill(n)
			}
			a.release(b, r)
		}
	}
}
