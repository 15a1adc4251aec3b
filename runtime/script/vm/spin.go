//go:build ignore

// This is the loop as it is written. gen makes spin_gen.go of it, with a case for
// each common pair of instructions.

package vm

import (
	"math"
	"unsafe"

	"github.com/gibbon-engine/gibbon/internal/bytecode"
)

// spin runs instructions until it meets one that needs a call of Go, or that
// fails, and returns that one with its frame. Calling nothing lets the compiler
// keep the machine's state in registers; and it inlines only the smallest functions
// into one of this size. Vectors are copied word by word, since a wider load would
// wait for the stores before it.
//
// It reaches registers and code without checks. That rests on the verifier, which
// holds each operand inside its frame and each jump inside its function, and on
// the slack past the stack's limit, which holds any one frame.
func (m *Machine) spin(i *bytecode.Instr, w, r unsafe.Pointer) (*bytecode.Instr, unsafe.Pointer, unsafe.Pointer) {
	steps := m.steps
	// Stepping at the top lets most cases jump straight back to it.
	for i = step(i, -instrSize); ; {
		i = step(i, instrSize)
		var entry int32
		switch i.Op {
		case bytecode.Jump:
			goto jump
		case bytecode.JumpEq:
			if *i64(w, i.A) == *i64(w, i.B) {
				goto jump
			}
		case bytecode.JumpNe:
			if *i64(w, i.A) != *i64(w, i.B) {
				goto jump
			}
		case bytecode.JumpLt:
			if *i64(w, i.A) < *i64(w, i.B) {
				goto jump
			}
		case bytecode.JumpGe:
			if *i64(w, i.A) >= *i64(w, i.B) {
				goto jump
			}
		case bytecode.JumpLe:
			if *i64(w, i.A) <= *i64(w, i.B) {
				goto jump
			}
		case bytecode.JumpGt:
			if *i64(w, i.A) > *i64(w, i.B) {
				goto jump
			}
		case bytecode.JumpLtU:
			if *u64(w, i.A) < *u64(w, i.B) {
				goto jump
			}
		case bytecode.JumpGeU:
			if *u64(w, i.A) >= *u64(w, i.B) {
				goto jump
			}
		case bytecode.JumpLeU:
			if *u64(w, i.A) <= *u64(w, i.B) {
				goto jump
			}
		case bytecode.JumpGtU:
			if *u64(w, i.A) > *u64(w, i.B) {
				goto jump
			}
		case bytecode.JumpEqK:
			if *i64(w, i.A) == int64(i.Immediate()) {
				goto jump
			}
		case bytecode.JumpNeK:
			if *i64(w, i.A) != int64(i.Immediate()) {
				goto jump
			}
		case bytecode.JumpLtK:
			if *i64(w, i.A) < int64(i.Immediate()) {
				goto jump
			}
		case bytecode.JumpGeK:
			if *i64(w, i.A) >= int64(i.Immediate()) {
				goto jump
			}
		case bytecode.JumpLeK:
			if *i64(w, i.A) <= int64(i.Immediate()) {
				goto jump
			}
		case bytecode.JumpGtK:
			if *i64(w, i.A) > int64(i.Immediate()) {
				goto jump
			}
		case bytecode.JumpEqF:
			if *f32(w, i.A) == *f32(w, i.B) {
				goto jump
			}
		case bytecode.JumpNeF:
			if *f32(w, i.A) != *f32(w, i.B) {
				goto jump
			}
		case bytecode.JumpLtF:
			if *f32(w, i.A) < *f32(w, i.B) {
				goto jump
			}
		case bytecode.JumpGeF:
			if !(*f32(w, i.A) < *f32(w, i.B)) {
				goto jump
			}
		case bytecode.JumpLeF:
			if *f32(w, i.A) <= *f32(w, i.B) {
				goto jump
			}
		case bytecode.JumpGtF:
			if !(*f32(w, i.A) <= *f32(w, i.B)) {
				goto jump
			}
		case bytecode.JumpEqD:
			if *f64(w, i.A) == *f64(w, i.B) {
				goto jump
			}
		case bytecode.JumpNeD:
			if *f64(w, i.A) != *f64(w, i.B) {
				goto jump
			}
		case bytecode.JumpLtD:
			if *f64(w, i.A) < *f64(w, i.B) {
				goto jump
			}
		case bytecode.JumpGeD:
			if !(*f64(w, i.A) < *f64(w, i.B)) {
				goto jump
			}
		case bytecode.JumpLeD:
			if *f64(w, i.A) <= *f64(w, i.B) {
				goto jump
			}
		case bytecode.JumpGtD:
			if !(*f64(w, i.A) <= *f64(w, i.B)) {
				goto jump
			}
		case bytecode.JumpNull:
			if ref(r, i.A).n >= 0 {
				goto jump
			}
		case bytecode.JumpNotNull:
			if ref(r, i.A).n < 0 {
				goto jump
			}
		case bytecode.JumpSame:
			if ref(r, i.A).p == ref(r, i.B).p {
				goto jump
			}
		case bytecode.JumpNotSame:
			if ref(r, i.A).p != ref(r, i.B).p {
				goto jump
			}
		case bytecode.JumpEqText:
			if ref(r, i.A).n == ref(r, i.B).n {
				goto slow
			}
		case bytecode.JumpNeText:
			if ref(r, i.A).n == ref(r, i.B).n {
				goto slow
			}
			goto jump
		case bytecode.Loop:
			n := int64(*i32(w, i.A) + 1)
			if *i64(w, i.A) = n; n < *i64(w, i.B) {
				goto jump
			}
		case bytecode.LoopK:
			n := *i32(w, i.A) + 1
			if *i64(w, i.A) = int64(n); n < i.Immediate() {
				goto jump
			}
		case bytecode.Switch:
			i = step(i, int32(min(uint32(*i32(w, i.A)-i.K), uint32(i.B)))*instrSize)
		case bytecode.Move:
			*u64(w, i.A) = *u64(w, i.B)
		case bytecode.Move3:
			to, from := words3(w, i.A), words3(w, i.B)
			to[0], to[1], to[2] = from[0], from[1], from[2]
		case bytecode.MoveR:
			*ref(r, i.A) = *ref(r, i.B)
		case bytecode.Const:
			*i64(w, i.A) = int64(i.K)
		case bytecode.Const64:
			*u64(w, i.A) = uint64(uint32(i.K)) | uint64(i.Immediate())<<32
		case bytecode.Null:
			*ref(r, i.A) = Ref{}
		case bytecode.Text:
			*ref(r, i.A) = m.texts[i.K]
		case bytecode.Add:
			*i64(w, i.A) = int64(*i32(w, i.B) + *i32(w, i.C))
		case bytecode.Sub:
			*i64(w, i.A) = int64(*i32(w, i.B) - *i32(w, i.C))
		case bytecode.Mul:
			*i64(w, i.A) = int64(*i32(w, i.B) * *i32(w, i.C))
		case bytecode.Div:
			d := *i32(w, i.C)
			if d == 0 || d == -1 {
				goto slow
			}
			*i64(w, i.A) = int64(*i32(w, i.B) / d)
		case bytecode.Mod:
			d := *i32(w, i.C)
			if d == 0 || d == -1 {
				goto slow
			}
			*i64(w, i.A) = int64(*i32(w, i.B) % d)
		case bytecode.DivU:
			d := uint32(*i32(w, i.C))
			if d == 0 {
				goto slow
			}
			*i64(w, i.A) = int64(int32(uint32(*i32(w, i.B)) / d))
		case bytecode.ModU:
			d := uint32(*i32(w, i.C))
			if d == 0 {
				goto slow
			}
			*i64(w, i.A) = int64(int32(uint32(*i32(w, i.B)) % d))
		case bytecode.Shl:
			*i64(w, i.A) = int64(*i32(w, i.B) << (*i32(w, i.C) & 31))
		case bytecode.Shr:
			*i64(w, i.A) = int64(int32(uint32(*i32(w, i.B)) >> (*i32(w, i.C) & 31)))
		case bytecode.Sar:
			*i64(w, i.A) = int64(*i32(w, i.B) >> (*i32(w, i.C) & 31))
		case bytecode.And:
			*u64(w, i.A) = *u64(w, i.B) & *u64(w, i.C)
		case bytecode.Or:
			*u64(w, i.A) = *u64(w, i.B) | *u64(w, i.C)
		case bytecode.Xor:
			*u64(w, i.A) = *u64(w, i.B) ^ *u64(w, i.C)
		case bytecode.AddK:
			*i64(w, i.A) = int64(*i32(w, i.B) + i.K)
		case bytecode.MulK:
			*i64(w, i.A) = int64(*i32(w, i.B) * i.K)
		case bytecode.DivK:
			*i64(w, i.A) = int64(*i32(w, i.B) / i.K)
		case bytecode.ModK:
			*i64(w, i.A) = int64(*i32(w, i.B) % i.K)
		case bytecode.ShlK:
			*i64(w, i.A) = int64(*i32(w, i.B) << (i.K & 31))
		case bytecode.ShrK:
			*i64(w, i.A) = int64(int32(uint32(*i32(w, i.B)) >> (i.K & 31)))
		case bytecode.SarK:
			*i64(w, i.A) = int64(*i32(w, i.B) >> (i.K & 31))
		case bytecode.AndK:
			*i64(w, i.A) = *i64(w, i.B) & int64(i.K)
		case bytecode.XorK:
			*i64(w, i.A) = *i64(w, i.B) ^ int64(i.K)
		case bytecode.Add64:
			*u64(w, i.A) = *u64(w, i.B) + *u64(w, i.C)
		case bytecode.Sub64:
			*u64(w, i.A) = *u64(w, i.B) - *u64(w, i.C)
		case bytecode.Mul64:
			*u64(w, i.A) = *u64(w, i.B) * *u64(w, i.C)
		case bytecode.Div64:
			d := *i64(w, i.C)
			if d == 0 || d == -1 {
				goto slow
			}
			*i64(w, i.A) = *i64(w, i.B) / d
		case bytecode.Mod64:
			d := *i64(w, i.C)
			if d == 0 || d == -1 {
				goto slow
			}
			*i64(w, i.A) = *i64(w, i.B) % d
		case bytecode.DivU64:
			d := *u64(w, i.C)
			if d == 0 {
				goto slow
			}
			*u64(w, i.A) = *u64(w, i.B) / d
		case bytecode.ModU64:
			d := *u64(w, i.C)
			if d == 0 {
				goto slow
			}
			*u64(w, i.A) = *u64(w, i.B) % d
		case bytecode.Shl64:
			*u64(w, i.A) = *u64(w, i.B) << (*u64(w, i.C) & 63)
		case bytecode.Shr64:
			*u64(w, i.A) = *u64(w, i.B) >> (*u64(w, i.C) & 63)
		case bytecode.Sar64:
			*i64(w, i.A) = *i64(w, i.B) >> (*u64(w, i.C) & 63)
		case bytecode.AddF:
			*u64(w, i.A) = bytecode.FloatWord(*f32(w, i.B) + *f32(w, i.C))
		case bytecode.SubF:
			*u64(w, i.A) = bytecode.FloatWord(*f32(w, i.B) - *f32(w, i.C))
		case bytecode.MulF:
			*u64(w, i.A) = bytecode.FloatWord(*f32(w, i.B) * *f32(w, i.C))
		case bytecode.DivF:
			if *f32(w, i.C) == 0 {
				goto slow
			}
			*u64(w, i.A) = bytecode.FloatWord(*f32(w, i.B) / *f32(w, i.C))
		case bytecode.AddFK:
			*u64(w, i.A) = bytecode.FloatWord(*f32(w, i.B) + math.Float32frombits(uint32(i.K)))
		case bytecode.MulFK:
			*u64(w, i.A) = bytecode.FloatWord(*f32(w, i.B) * math.Float32frombits(uint32(i.K)))
		case bytecode.NegF:
			*u64(w, i.A) = bytecode.FloatWord(-*f32(w, i.B))
		case bytecode.SqrtF:
			*u64(w, i.A) = bytecode.FloatWord(float32(math.Sqrt(float64(*f32(w, i.B)))))
		case bytecode.AddD:
			*f64(w, i.A) = *f64(w, i.B) + *f64(w, i.C)
		case bytecode.SubD:
			*f64(w, i.A) = *f64(w, i.B) - *f64(w, i.C)
		case bytecode.MulD:
			*f64(w, i.A) = *f64(w, i.B) * *f64(w, i.C)
		case bytecode.DivD:
			if *f64(w, i.C) == 0 {
				goto slow
			}
			*f64(w, i.A) = *f64(w, i.B) / *f64(w, i.C)
		case bytecode.NegD:
			*f64(w, i.A) = -*f64(w, i.B)
		case bytecode.Add3:
			b, c := vec(w, i.B), vec(w, i.C)
			a, x, y, z := words3(w, i.A), b.x+c.x, b.y+c.y, b.z+c.z
			a[0], a[1], a[2] = bytecode.FloatWord(x), bytecode.FloatWord(y), bytecode.FloatWord(z)
		case bytecode.Sub3:
			b, c := vec(w, i.B), vec(w, i.C)
			a, x, y, z := words3(w, i.A), b.x-c.x, b.y-c.y, b.z-c.z
			a[0], a[1], a[2] = bytecode.FloatWord(x), bytecode.FloatWord(y), bytecode.FloatWord(z)
		case bytecode.Mul3:
			b, c := vec(w, i.B), vec(w, i.C)
			a, x, y, z := words3(w, i.A), b.x*c.x, b.y*c.y, b.z*c.z
			a[0], a[1], a[2] = bytecode.FloatWord(x), bytecode.FloatWord(y), bytecode.FloatWord(z)
		case bytecode.Scale3:
			b, s := vec(w, i.B), *f32(w, i.C)
			a, x, y, z := words3(w, i.A), b.x*s, b.y*s, b.z*s
			a[0], a[1], a[2] = bytecode.FloatWord(x), bytecode.FloatWord(y), bytecode.FloatWord(z)
		case bytecode.AddScaled3:
			b, c, s := vec(w, i.B), vec(w, i.C), *f32(w, uint16(i.K))
			a, x, y, z := words3(w, i.A), b.x+float32(c.x*s), b.y+float32(c.y*s), b.z+float32(c.z*s)
			a[0], a[1], a[2] = bytecode.FloatWord(x), bytecode.FloatWord(y), bytecode.FloatWord(z)
		case bytecode.Dot3:
			b, c := vec(w, i.B), vec(w, i.C)
			*u64(w, i.A) = bytecode.FloatWord(float32(b.x*c.x) + float32(b.y*c.y) + float32(b.z*c.z))
		case bytecode.Extend:
			*i64(w, i.A) = *i64(w, i.B) << (i.K & 63) >> (i.K & 63)
		case bytecode.ZeroExtend:
			*u64(w, i.A) = uint64(uint32(*i32(w, i.B)))
		case bytecode.IntToFloat:
			*u64(w, i.A) = bytecode.FloatWord(float32(*i64(w, i.B)))
		case bytecode.IntToDouble:
			*f64(w, i.A) = float64(*i64(w, i.B))
		case bytecode.FloatToDouble:
			*f64(w, i.A) = float64(*f32(w, i.B))
		case bytecode.DoubleToFloat:
			*u64(w, i.A) = bytecode.FloatWord(float32(*f64(w, i.B)))
		case bytecode.FloatToInt:
			*i64(w, i.A) = int64(bytecode.Truncate(float64(*f32(w, i.B))))
		case bytecode.Get:
			h, at := ref(r, i.B), uint(uint32(i.K))
			if h.n >= 0 || at >= uint(len(h.object().Words)) {
				goto slow
			}
			*u64(w, i.A) = h.object().Words[at]
		case bytecode.Get3:
			h, at := ref(r, i.B), uint(uint32(i.K))
			if h.n >= 0 || at+2 >= uint(len(h.object().Words)) {
				goto slow
			}
			to, from := words3(w, i.A), (*[3]uint64)(unsafe.Pointer(&h.object().Words[at]))
			to[0], to[1], to[2] = from[0], from[1], from[2]
		case bytecode.GetR:
			h, at := ref(r, i.B), uint(uint32(i.K))
			if h.n >= 0 || at >= uint(len(h.object().Refs)) {
				goto slow
			}
			*ref(r, i.A) = h.object().Refs[at]
		case bytecode.Set:
			h, at := ref(r, i.B), uint(uint32(i.K))
			if h.n >= 0 || at >= uint(len(h.object().Words)) {
				goto slow
			}
			h.object().Words[at] = *u64(w, i.A)
		case bytecode.Set3:
			h, at := ref(r, i.B), uint(uint32(i.K))
			if h.n >= 0 || at+2 >= uint(len(h.object().Words)) {
				goto slow
			}
			to, from := (*[3]uint64)(unsafe.Pointer(&h.object().Words[at])), words3(w, i.A)
			to[0], to[1], to[2] = from[0], from[1], from[2]
		case bytecode.SetR:
			h, at := ref(r, i.B), uint(uint32(i.K))
			if h.n >= 0 || at >= uint(len(h.object().Refs)) {
				goto slow
			}
			h.object().Refs[at] = *ref(r, i.A)
		case bytecode.GetGlobal:
			*u64(w, i.A) = m.globals.Words[i.K]
		case bytecode.GetGlobalR:
			*ref(r, i.A) = m.globals.Refs[i.K]
		case bytecode.SetGlobal:
			m.globals.Words[i.K] = *u64(w, i.A)
		case bytecode.SetGlobalR:
			m.globals.Refs[i.K] = *ref(r, i.A)
		case bytecode.Globals:
			*ref(r, i.A) = m.globals.Ref()
		case bytecode.Index:
			h, at := ref(r, i.B), uint(uint32(*i32(w, i.C)))
			if h.n >= 0 || at >= uint(len(h.object().Words)) {
				goto slow
			}
			*u64(w, i.A) = h.object().Words[at]
		case bytecode.IndexR:
			h, at := ref(r, i.B), uint(uint32(*i32(w, i.C)))
			if h.n >= 0 || at >= uint(len(h.object().Refs)) {
				goto slow
			}
			*ref(r, i.A) = h.object().Refs[at]
		case bytecode.SetIndex:
			h, at := ref(r, i.B), uint(uint32(*i32(w, i.C)))
			if h.n >= 0 || at >= uint(len(h.object().Words)) {
				goto slow
			}
			h.object().Words[at] = *u64(w, i.A)
		case bytecode.SetIndexR:
			h, at := ref(r, i.B), uint(uint32(*i32(w, i.C)))
			if h.n >= 0 || at >= uint(len(h.object().Refs)) {
				goto slow
			}
			h.object().Refs[at] = *ref(r, i.A)
		case bytecode.IndexPart:
			h, at := ref(r, i.B), uint(uint32(*i32(w, i.C)))*uint(uint8(i.K))+uint(uint8(i.K>>8))
			if h.n >= 0 || at+uint(i.K>>16)-1 >= uint(len(h.object().Words)) {
				goto slow
			}
			for n := range uint16(i.K >> 16) {
				*u64(w, i.A+n) = h.object().Words[at+uint(n)]
			}
		case bytecode.SetIndexPart:
			h, at := ref(r, i.B), uint(uint32(*i32(w, i.C)))*uint(uint8(i.K))+uint(uint8(i.K>>8))
			if h.n >= 0 || at+uint(i.K>>16)-1 >= uint(len(h.object().Words)) {
				goto slow
			}
			for n := range uint16(i.K >> 16) {
				h.object().Words[at+uint(n)] = *u64(w, i.A+n)
			}
		case bytecode.Length:
			h := ref(r, i.B)
			if h.n >= 0 {
				goto slow
			}
			n := uint32(len(h.object().Words))
			if i.K > 1 {
				n /= uint32(i.K)
			}
			*u64(w, i.A) = uint64(n)
		case bytecode.LengthR:
			h := ref(r, i.B)
			if h.n >= 0 {
				goto slow
			}
			*u64(w, i.A) = uint64(len(h.object().Refs))
		case bytecode.Push:
			h := ref(r, i.B)
			if h.n >= 0 || len(h.object().Words) == cap(h.object().Words) {
				goto slow
			}
			o := h.object()
			o.Words = o.Words[:len(o.Words)+1]
			o.Words[len(o.Words)-1] = *u64(w, i.A)
		case bytecode.PushR:
			h := ref(r, i.B)
			if h.n >= 0 || len(h.object().Refs) == cap(h.object().Refs) {
				goto slow
			}
			o := h.object()
			o.Refs = o.Refs[:len(o.Refs)+1]
			o.Refs[len(o.Refs)-1] = *ref(r, i.A)
		case bytecode.Byte:
			s, at := ref(r, i.B), int(uint(uint32(*i32(w, i.C))))
			if at >= s.n {
				goto slow
			}
			*u64(w, i.A) = uint64(*(*byte)(unsafe.Add(s.p, at)))
		case bytecode.TextLength:
			*u64(w, i.A) = uint64(max(ref(r, i.B).n, 0))
		case bytecode.Call:
			entry = i.K
			goto call
		case bytecode.CallMethod:
			h := *ref(r, i.C)
			if h.n >= 0 {
				goto slow
			}
			*ref(r, i.B), entry = h, i.K
			goto call
		case bytecode.CallVirtual:
			h := *ref(r, i.C)
			if h.n >= 0 {
				goto slow
			}
			methods := h.object().Type.Methods
			if int(i.K) >= len(methods) || methods[i.K] == 0 {
				goto slow
			}
			*ref(r, i.B), entry = h, m.entries[methods[i.K]]
			goto call
		case bytecode.CallHandle:
			h := *ref(r, i.C)
			if h.n >= 0 || h.object().function == 0 || m.callLimit == 0 {
				goto slow
			}
			if bound := h.object().Refs; len(bound) > 0 {
				*ref(r, i.B) = bound[0]
			}
			entry = m.entries[h.object().function]
			goto call
		case bytecode.ReturnWord:
			*u64(w, 0) = *u64(w, i.A)
			goto leave
		case bytecode.ReturnR:
			*ref(r, 0) = *ref(r, i.A)
			goto leave
		case bytecode.Return:
			goto leave
		default:
			goto slow
		}
		continue
	jump:
		if steps--; steps < 0 {
			goto slow
		}
		i = step(i, i.K-instrSize)
		continue
	call:
		if steps--; steps < 0 || m.depth >= m.callLimit || uintptr(w)+8*uintptr(i.A) >= m.wordLimit || uintptr(r)+16*uintptr(i.B) >= m.refLimit {
			goto slow
		}
		m.frames[m.depth] = m.offset(i)
		m.depth++
		i, w, r = m.instr(entry-instrSize), unsafe.Pointer(u64(w, i.A)), unsafe.Pointer(ref(r, i.B))
		continue
	leave:
		m.depth--
		i = m.instr(m.frames[m.depth])
		w, r = unsafe.Add(w, -8*int(i.A)), unsafe.Add(r, -16*int(i.B))
	}
slow:
	m.steps = steps
	return i, w, r
}
