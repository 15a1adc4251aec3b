package lanes

import (
	"fmt"
	"reflect"
)

// Buffer is a slice parameter, addressed in bytes.
type Buffer struct {
	k             *Kernel
	name          string
	pointer, size Scalar // assembly only
}

// Element is a type that a slice parameter can hold.
type Element interface {
	uint8 | int16 | uint16 | int32 | uint32 | float32
}

// Slice declares a parameter of type []E.
func Slice[E Element](k *Kernel, name string) Buffer {
	t := reflect.TypeFor[E]()
	k.params = append(k.params, param{name, "[]" + t.Name()})
	b := Buffer{k: k, name: name}
	if !k.portable() {
		b.pointer = Scalar{k: k, n: k.argument(name+"_base", 8, kindScalar)}
		b.size = Scalar{k: k, n: k.argument(name+"_len", 8, kindScalar)}
		k.argBytes += 8 // the capacity
	}
	return b
}

// Bytes declares a parameter of type []byte.
func (k *Kernel) Bytes(name string) Buffer { return Slice[byte](k, name) }

// Record is a run of bytes for each item, known to lie within its buffer.
type Record struct {
	k       *Kernel
	size    int
	stride  int                   // or irregular
	bytes   *node                 // portable: a pointer to an array
	address func(lane int) Scalar // assembly
}

// irregular is the stride of records whose spacing is not known while generating.
const irregular = -1 << 40

// Record gives each item the size bytes at offset + item×stride. A constant stride is faster, most
// of all when it equals what one Load or Store moves. With a stride of constant 0, all items read
// the same bytes.
func (b Buffer) Record(offset, stride Scalar, size int) Record {
	k := b.k
	r := Record{k: k, size: size, stride: irregular}
	if stride.n == nil {
		r.stride = stride.offset
	}
	at := func(item Scalar) Scalar { return offset.Add(item.Mul(stride)) }
	item := Scalar{k: k, n: k.item}
	if k.portable() {
		r.bytes = b.slice(at(item).node(), size)
		return r
	}
	b.check(at(Scalar{k: k, n: k.from}), size)
	if r.stride != 0 {
		b.check(at(Scalar{k: k, n: k.to, offset: -1}), size)
	}
	first := b.pointer.Add(offset).Add(item.Mul(stride))
	r.address = func(lane int) Scalar { return first.Add(stride.Times(lane)) }
	return r
}

// RecordAt gives each item the size bytes at an unsigned offset of its own, to gather or scatter.
func (b Buffer) RecordAt(offset I32, size int) Record {
	k := b.k
	r := Record{k: k, size: size, stride: irregular}
	if k.portable() {
		r.bytes = b.slice(offset.n, size)
		return r
	}
	if k.scope.mask != nil {
		offset = offset.And(Mask{k.scope.mask}.Int())
	}
	if offset.n.role == roleConstant { // whose home is narrower than a register
		offset = offset.Or(offset)
	}
	limit := b.limit(size)
	addresses := make([]Scalar, k.width)
	for lane := range addresses {
		text := fmt.Sprintf("MOVL %d+{s0}, {d}; CMPQ {d}, {1}; JHI %s; ADDQ {2}, {d}", 4*lane, failLabel)
		addresses[lane] = Scalar{k: k, n: k.effect(kindScalar, text, offset.n, limit.node(), b.pointer.node())}
	}
	r.address = func(lane int) Scalar { return addresses[lane] }
	return r
}

func (b Buffer) slice(offset *node, size int) *node {
	return b.k.effect(kindRecord, fmt.Sprintf("(*[%d]byte)(%s[{0}:])", size, b.name), offset)
}

// limit returns the last offset at which size bytes fit, and fails the kernel if there is none.
func (b Buffer) limit(size int) Scalar {
	limit := b.size.Plus(-size)
	b.k.guard("TESTQ {0}, {0}; JLT "+failLabel, limit.node())
	return limit
}

func (b Buffer) check(offset Scalar, size int) {
	b.k.guard("CMPQ {0}, {m1}; JHI "+failLabel, offset.node(), b.limit(size).node())
}

// guard adds a check, which moves to the prologue only if it would run for every item anyway.
func (k *Kernel) guard(text string, args ...*node) {
	if k.scope == k.items {
		k.pure(kindNone, text, args...)
	} else {
		k.effect(kindNone, text, args...)
	}
}

// touch panics unless size bytes at offset lie within the record.
func (r Record) touch(offset, size int, store bool) {
	if offset < 0 || offset+size > r.size {
		panic(fmt.Sprintf("lanes: %d bytes at %d are outside a record of %d", size, offset, r.size))
	}
	if store && r.k.scope.mask != nil {
		panic("lanes: a store to a Record inside If; store a Var after it")
	}
}

// at emits text, in which %s is the memory at an offset in a lane's record. The address is the last argument.
func (r Record) at(kind kind, text string, lane, offset int, args ...*node) *node {
	a := r.address(lane)
	operand := fmt.Sprintf("%d({%d})", a.offset+offset, len(args))
	return r.k.effect(kind, fmt.Sprintf(text, operand), append(args[:len(args):len(args)], a.n)...)
}

// element is the Go expression for size bytes at offset in the record that is argument 0.
func element(offset, size int) string {
	return fmt.Sprintf("*(*uint%d)(unsafe.Pointer(&{0}[%d]))", 8*size, offset)
}

// Load returns count consecutive 32-bit words from offset on. Multiples of four are the cheapest.
func (r Record) Load(offset, count int) []I32 {
	r.touch(offset, 4*count, false)
	var values []I32
	for len(values) < count {
		at := offset + 4*len(values)
		switch group := groupOf(count - len(values)); {
		case r.k.portable():
			values = append(values, I32{r.k.effect(kindInt, element(at, 4), r.bytes)})
		case r.stride == 0:
			values = append(values, I32{r.at(kindInt, "VPBROADCASTD %s, {d}", 0, at)})
		case r.stride == 4 && group == 1:
			values = append(values, I32{r.at(kindInt, r.k.move()+" %s, {d}", 0, at)})
		default:
			values = append(values, r.loadGroup(at, group)...)
		}
	}
	return values
}

// LoadPlanes reads four words, such as RGBA texels, and returns four that hold the first byte of
// each, the second byte of each, and so on.
func (r Record) LoadPlanes(offset int) []I32 {
	r.touch(offset, 16, false)
	planes := make([]I32, 4)
	for i := range planes {
		if r.k.portable() {
			text := fmt.Sprintf("uint32({0}[%d]) | uint32({0}[%d])<<8 | uint32({0}[%d])<<16 | uint32({0}[%d])<<24", offset+i, offset+i+4, offset+i+8, offset+i+12)
			planes[i] = I32{r.k.effect(kindInt, text, r.bytes)}
		} else {
			planes[i] = r.loadPieces(offset, 16, i, 1).permuteBytes([]byte{0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15})
		}
	}
	if r.k.portable() {
		return planes
	}
	return transpose4(planes)
}

// Store writes consecutive 32-bit words from offset on.
func (r Record) Store(offset int, values ...I32) {
	r.touch(offset, 4*len(values), true)
	for len(values) > 0 {
		group := groupOf(len(values))
		switch {
		case r.k.portable():
			group = 1
			r.k.effect(kindNone, element(offset, 4)+" = {1}", r.bytes, values[0].n)
		case r.stride == 4 && group == 1:
			r.at(kindNone, r.k.move()+" {0}, %s", 0, offset, values[0].n)
		default:
			r.storeGroup(offset, values[:group])
		}
		offset, values = offset+4*group, values[group:]
	}
}

// LoadU8 returns the byte at offset.
func (r Record) LoadU8(offset int) I32 { return r.loadNarrow(offset, 1) }

// LoadU16 returns the unsigned 16 bits at offset.
func (r Record) LoadU16(offset int) I32 { return r.loadNarrow(offset, 2) }

// StoreU8 writes the low byte of v at offset.
func (r Record) StoreU8(offset int, v I32) { r.storeNarrow(offset, 1, v) }

// StoreU16 writes the low half of v at offset.
func (r Record) StoreU16(offset int, v I32) { r.storeNarrow(offset, 2, v) }

// Scalar returns the int32 at offset in a record whose stride is 0.
func (r Record) Scalar(offset int) Scalar {
	r.touch(offset, 4, false)
	switch {
	case r.stride != 0:
		panic("lanes: Scalar needs a record that all items share")
	case r.k.portable():
		return Scalar{k: r.k, n: r.k.effect(kindScalar, "int(int32("+element(offset, 4)+"))", r.bytes)}
	}
	return Scalar{k: r.k, n: r.at(kindScalar, "MOVLQSX %s, {d}", 0, offset)}
}
