package compiler

import (
	"github.com/gibbon-engine/gibbon/cook/script/syntax"
	"github.com/gibbon-engine/gibbon/internal/bytecode"
)

type exprKind uint8

// The generator takes these kinds. Those from local to element can be stored into.
const (
	constant  exprKind = iota // word
	literal                   // text; of a handle, null
	local                     // register n
	global                    // slot n
	field                     // slot n of the object x
	element                   // from word n of element y of the array x, whose elements have k words
	part                      // from word n of the value x
	retyped                   // x, as another type with the same bits
	operation                 // op of x, y and k, as far as its format has them
	compare                   // op is the jump that is taken if it holds of x and y
	and                       // x and y
	or                        // x or y
	not                       // x
	choice                    // x ? y : z
	compose                   // a value type of args
	call                      // fn of the receiver x, or the handle y, with args; with made, of a new object
	output                    // register n of the frame of the call x
	store                     // y into x
	bound                     // x, once the sequence that has it among its steps has come to it
	sequence                  // the steps args, and then x if there is one

	// The checker turns these into the others, once it knows how they are used.
	accessor    // the property of x with the getters and setters in fns, and the index y
	referred    // what the call x returns a reference to
	entry       // that of the key y in the dictionary x
	character   // byte y of the string x
	functions   // fns, which are methods if there is an x
	enumerators // whichever of values fits
	unresolved  // the list or lambda in source
	ignored     // void, for an &out parameter
)

// An expr is a checked expression.
type expr struct {
	kind exprKind
	op   bytecode.Op
	// readonly is of the variable or, for an object, of the object.
	readonly bool
	// handle is set where @ was applied, and fresh where nothing else refers to the object.
	handle, fresh bool
	// direct is set where a call is not virtual, and made where it makes its receiver.
	direct, made bool
	at           place
	typ          *typ
	x, y, z      *expr
	args         []*expr
	fn           *function
	// n and k of a call are where its frame begins, and n of a bound is its
	// register, once the generator has come to them.
	n, k int
	word uint64
	text string
	*choices
}

// choices is what an expression may turn out to be.
type choices struct {
	fns    []*function
	values []*variable
	source *syntax.Expr
}

func (e *expr) isZero() bool {
	return e.kind == constant && e.word == 0 || e.kind == literal && e.text == ""
}

const slabSize = 64

func (c *compiler) node(e expr) *expr {
	if c.exprCount == slabSize*len(c.exprs) {
		c.exprs = append(c.exprs, new([slabSize]expr))
	}
	p := &c.exprs[c.exprCount/slabSize][c.exprCount%slabSize]
	*p = e
	c.exprCount++
	return p
}

func (c *compiler) constant(at place, t *typ, word uint64) *expr {
	return c.node(expr{kind: constant, at: at, typ: t, word: word})
}

func (c *compiler) operation(at place, t *typ, op bytecode.Op, x, y *expr, k int) *expr {
	return c.node(expr{kind: operation, at: at, typ: t, op: op, x: x, y: y, k: k})
}

func (c *compiler) retype(e *expr, t *typ) *expr {
	if e.kind == retyped {
		return c.node(expr{kind: retyped, at: e.at, typ: t, x: e.x, fresh: e.fresh})
	}
	return c.node(expr{kind: retyped, at: e.at, typ: t, x: e, fresh: e.fresh})
}

func (c *compiler) store(to, value *expr) *expr {
	return c.node(expr{kind: store, at: to.at, typ: c.void, x: to, y: value})
}

// steps builds a sequence.
type steps []*expr

// hold returns what stands for the value that e has at this step. As in
// AngelScript, a local variable stands for itself.
func (c *compiler) hold(s *steps, e *expr) *expr {
	switch e.kind {
	case constant, literal, local, bound:
		return e
	case retyped:
		if e.x.kind == local || e.x.kind == bound {
			return e
		}
	}
	held := c.node(expr{kind: bound, at: e.at, typ: e.typ, x: e, readonly: e.readonly, fresh: e.fresh, handle: e.handle})
	*s = append(*s, held)
	return held
}

// then returns the steps followed by last, whose value is the whole's.
func (c *compiler) then(s steps, last *expr) *expr {
	if len(s) == 0 {
		return last
	}
	return c.node(expr{kind: sequence, at: last.at, typ: last.typ, args: s, x: last, readonly: last.readonly, fresh: last.fresh, handle: last.handle})
}
