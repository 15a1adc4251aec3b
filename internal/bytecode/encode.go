package bytecode

import (
	"errors"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/wire"
)

// header begins a module. Its number changes with the encoding, the operations
// or the way that arguments are passed.
const header = "gibbon bytecode 2"

// Encode returns the bytes of m.
func (m *Module) Encode() []byte {
	size := 1 << 12
	for i := range m.Functions {
		size += 64 + 10*len(m.Functions[i].Code) // A guess, which saves growing.
	}
	c := coder{w: make(wire.Writer, 0, size)}
	c.w.Text(header)
	c.module(m)
	c.w.Text(header)
	return c.w
}

// Decode reads a module and verifies it.
func Decode(data []byte) (*Module, error) {
	c, m := coder{reading: true, r: wire.Reader(data), room: len(data)}, new(Module)
	if c.r.Text() != header {
		return nil, diag.Errorf("script.version", "the scripts were not compiled by this version of Gibbon").Fix("cook again")
	}
	err := errors.New("it is cut short, or has bytes to spare")
	if c.module(m); c.r.Text() == header && c.r == "" {
		err = m.Verify()
	}
	if err != nil {
		return nil, diag.Errorf("script.bytecode", "the bytecode is damaged: %w", err).Fix("cook again")
	}
	return m, nil
}

// coder walks a module once for both directions, so that they cannot disagree.
type coder struct {
	reading bool
	r       wire.Reader
	w       wire.Writer
	// room is how many more list items the input could hold, at a byte each.
	room int
}

func number[T ~int | ~int32 | ~uint16 | ~uint8](c *coder, x *T) {
	if c.reading {
		n := c.r.Uint()
		*x = T(int64(n>>1) ^ -int64(n&1))
	} else {
		c.w.Uint(uint64(int64(*x)<<1 ^ int64(*x)>>63))
	}
}

func (c *coder) int(x *int) { number(c, x) }

func (c *coder) ints(xs ...*int) {
	for _, x := range xs {
		number(c, x)
	}
}

func (c *coder) bool(x *bool) {
	if c.reading {
		*x = c.r.Bool()
	} else {
		c.w.Bool(*x)
	}
}

func (c *coder) text(x *string) {
	if c.reading {
		*x = c.r.Text()
	} else {
		c.w.Text(*x)
	}
}

// list codes items that take at least size bytes each.
func list[T any](c *coder, items *[]T, size int, item func(*T)) {
	n := len(*items)
	if number(c, &n); c.reading && n != 0 {
		if n < 0 || n > len(c.r)/size || n > c.room {
			c.r = ""
			return
		}
		*items, c.room = make([]T, n), c.room-n
	}
	for i := range *items {
		item(&(*items)[i])
	}
}

func (c *coder) module(m *Module) {
	list(c, &m.Types, 16, c.typ)
	list(c, &m.Functions, 6, c.function)
	list(c, &m.Imports, 2, func(i *Import) { c.text(&i.Name); c.int(&i.Type) })
	list(c, &m.Strings, 1, c.text)
	list(c, &m.Files, 1, c.text)
	list(c, &m.Links, 18, func(l *Link) {
		c.text(&l.Path)
		c.text(&l.Type)
		if c.reading {
			c.r.Fixed(l.GUID[:])
		} else {
			c.w.Fixed(l.GUID[:])
		}
	})
	c.layout(&m.Globals)
}

func (c *coder) typ(t *Type) {
	number(c, &t.Kind)
	c.text(&t.Name)
	c.bool(&t.Engine)
	c.bool(&t.Abstract)
	c.ints(&t.Elem, &t.Base, &t.Construct, &t.Copy, &t.Defaults, &t.Assign, &t.Equals, &t.Compare)
	c.layout(&t.Layout)
	list(c, &t.Interfaces, 1, c.int)
	list(c, &t.Methods, 1, c.int)
	list(c, &t.Values, 2, func(e *Enumerator) { c.text(&e.Name); c.int(&e.Value) })
}

func (c *coder) layout(l *Layout) {
	c.ints(&l.Words, &l.Refs)
	list(c, &l.Fields, 7, func(f *Field) {
		c.text(&f.Name)
		c.text(&f.Options)
		c.ints(&f.Type, &f.Slot, &f.Owner, &f.Start)
		c.bool(&f.Property)
		c.bool(&f.Const)
	})
}

func (c *coder) function(f *Function) {
	c.text(&f.Name)
	c.text(&f.Signature)
	c.ints(&f.File, &f.Words, &f.Refs)
	list(c, &f.Code, 5, func(i *Instr) {
		number(c, &i.Op)
		number(c, &i.A)
		number(c, &i.B)
		number(c, &i.C)
		number(c, &i.K)
	})
	// Lines are stored as steps, so a line added above changes one number of a function.
	var line int32
	list(c, &f.Places, 2, func(p *Place) {
		step := p.Line - line
		number(c, &step)
		number(c, &p.Column)
		if line += step; c.reading {
			p.Line = line
		}
	})
}
