package lanes

import (
	"fmt"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/simd"
)

// kind is a node's Go type on the portable path.
type kind string

const (
	kindNone   kind = "" // run for its effect
	kindInt    kind = "uint32"
	kindFloat  kind = "float32"
	kindMask   kind = "bool"
	kindScalar kind = "int"
	kindRecord kind = "*[n]byte"
)

// role marks the nodes that a back end treats specially.
type role uint8

const (
	rolePlain role = iota
	roleConstant
	roleGet // reads an element of storage
	roleSet
	roleLoop // its value is the counter; its arguments are the first value and the limit
	roleIf
	roleEnd
)

// A node is one step of a kernel, already lowered to a template for the kernel's level.
type node struct {
	k        *Kernel
	kind     kind
	role     role
	text     string
	args     []*node
	commutes bool
	scope    *scope

	data    []byte   // roleConstant: the pattern that repeats across a register
	storage *storage // roleGet, roleSet
	element int      // roleGet, roleSet: the index, less the part that base holds
	base    *node    // roleGet, roleSet: the part of the index known only at run time
	step    int      // roleLoop
	dropped bool     // roleSet: overwritten before anything could read it
}

// A scope is the body of a loop or a condition. The root scope runs once for each call.
type scope struct {
	parent     *scope
	begin, end *node
	mask       *node // the lanes that are active, or nil for all
}

// within reports whether s is outer or lies inside it.
func (s *scope) within(outer *scope) bool {
	for ; s != nil; s = s.parent {
		if s == outer {
			return true
		}
	}
	return false
}

type param struct{ name, goType string }

// Kernel records a description, for one level at a time.
type Kernel struct {
	level    simd.Level
	width    int // lanes in a register
	pool     *pool
	params   []param
	argBytes int
	storages []*storage

	root, items, scope *scope
	prologue, body     []*node
	from, to, item     *node
	constants          map[string]*node
	shared             map[sharedKey]*node
}

type sharedKey struct {
	text string
	a, b *node
}

// describe runs a description and returns the steps that have an effect, in order.
func describe(f Func, level simd.Level, p *pool) (*Kernel, []*node) {
	k := &Kernel{
		level: level, width: [...]int{1, 8, 16}[level], pool: p, root: &scope{},
		constants: map[string]*node{}, shared: map[sharedKey]*node{},
	}
	k.scope = k.root
	k.from, k.to = k.argument("from", 8, kindScalar), k.argument("to", 8, kindScalar)
	k.nest(&node{role: roleLoop, kind: kindScalar, args: []*node{k.from, k.to}, step: k.width}, nil, func(item *node) {
		k.item, k.items = item, k.scope
		f.Body(k)
	})
	return k, prune(slices.Concat(k.prologue, k.body))
}

// prune drops the nodes that no effect depends on.
func prune(nodes []*node) []*node {
	needed := map[*node]bool{}
	for _, n := range slices.Backward(nodes) {
		if n.kind == kindNone && !n.dropped && (n.role != roleSet || n.storage.read) || n.role == roleLoop {
			needed[n] = true
		}
		if needed[n] {
			for _, a := range n.inputs() {
				needed[a] = true
			}
		}
	}
	return slices.DeleteFunc(nodes, func(n *node) bool { return !needed[n] })
}

func (n *node) inputs() []*node {
	if n.base != nil {
		return append(slices.Clone(n.args), n.base)
	}
	return n.args
}

func (k *Kernel) portable() bool { return k.level == simd.Portable }

// pick returns the one of three lowerings that k's level uses. AVX-512 defaults to AVX2's.
func (k *Kernel) pick(goText, avx2, avx512 string) string {
	switch {
	case k.portable():
		return goText
	case k.level == simd.AVX512 && avx512 != "":
		return avx512
	}
	return avx2
}

// add appends a node where the description stands.
func (k *Kernel) add(n *node) *node {
	for _, a := range n.inputs() {
		if !k.scope.within(a.scope) {
			panic("lanes: a value is used outside the Loop or If that made it; pass it through a Var")
		}
	}
	n.k, n.scope = k, k.scope
	k.body = append(k.body, n)
	return n
}

// effect appends a node that must stay in its place, because it touches memory.
func (k *Kernel) effect(kind kind, text string, args ...*node) *node {
	return k.add(&node{kind: kind, text: text, args: args})
}

// pure adds a node that depends only on its arguments: to the prologue, if they are all there.
func (k *Kernel) pure(kind kind, text string, args ...*node) *node {
	for _, a := range args {
		if a.scope != k.root {
			return k.effect(kind, text, args...)
		}
	}
	n := &node{k: k, kind: kind, text: text, args: args, scope: k.root}
	k.prologue = append(k.prologue, n)
	return n
}

// scalar is pure for at most two scalars, and reuses an equal node.
func (k *Kernel) scalar(text string, args ...*node) *node {
	padded := append(slices.Clone(args), nil, nil)
	key := sharedKey{text, padded[0], padded[1]}
	if n := k.shared[key]; n != nil && k.scope.within(n.scope) {
		return n
	}
	k.shared[key] = k.pure(kindScalar, text, args...)
	return k.shared[key]
}

// argument reads the next size bytes of the assembly function's arguments.
func (k *Kernel) argument(name string, size int, kind kind) *node {
	k.argBytes = (k.argBytes+size-1)/size*size + size
	move := "MOVQ"
	if kind == kindFloat {
		move = "VBROADCASTSS"
	}
	return k.pure(kind, k.pick(name, fmt.Sprintf("%s %s+%d(FP), {d}", move, name, k.argBytes-size), ""))
}

// Int declares an int parameter.
func (k *Kernel) Int(name string) Scalar {
	k.params = append(k.params, param{name, "int"})
	return Scalar{k: k, n: k.argument(name, 8, kindScalar)}
}

// Float declares a float32 parameter.
func (k *Kernel) Float(name string) F32 {
	k.params = append(k.params, param{name, "float32"})
	return F32{k.argument(name, 4, kindFloat)}
}

// Item returns the number of the item, from 0 to n-1.
func (k *Kernel) Item() I32 {
	first := Scalar{k: k, n: k.item}.Splat()
	if k.portable() {
		return first
	}
	return first.Add(I32{k.pattern(kindInt, "", words(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))})
}

// nest runs body in a new scope that begin opens.
func (k *Kernel) nest(begin, mask *node, body func(begin *node)) {
	outer := k.scope
	k.forget()
	k.add(begin)
	k.scope = &scope{parent: outer, begin: begin, mask: mask}
	begin.scope = k.scope
	body(begin)
	k.scope.end = k.add(&node{role: roleEnd})
	k.scope = outer
	k.forget()
}

// Loop runs body in the kernel for i from 0 to count-1.
func (k *Kernel) Loop(count Scalar, body func(i Scalar)) {
	begin := &node{role: roleLoop, kind: kindScalar, args: []*node{k.N(0).node(), count.node()}, step: 1}
	k.nest(begin, k.scope.mask, func(i *node) { body(Scalar{k: k, n: i}) })
}

// If runs body for the items where cond holds: its writes to a [Var] or an [Array] leave the other
// items alone. It is skipped when no lane of a register needs it. The body may not store to a [Record].
func (k *Kernel) If(cond Mask, body func()) {
	if k.scope.mask != nil {
		cond = cond.And(Mask{k.scope.mask})
	}
	text := k.pick("if {0} {", "VTESTPS {0}, {0}", "VPMOVD2M {0}, K1; KORTESTW K1, K1")
	k.nest(&node{role: roleIf, text: text, args: []*node{cond.n}}, cond.n, func(*node) { body() })
}
