package bytecode

import (
	"errors"
	"fmt"
)

// Verify checks all that the machine takes on trust.
func (m *Module) Verify() error {
	if len(m.Types) == 0 || m.Types[0].Kind != Void || len(m.Functions) == 0 {
		return errors.New("it has no void type or no function")
	}
	for i := range m.Types {
		if !m.validType(i) {
			return fmt.Errorf("type %d is malformed", i)
		}
	}
	if !m.validLayout(&m.Globals) {
		return errors.New("the globals are malformed")
	}
	for i, imp := range m.Imports {
		if !below(imp.Type, len(m.Types)) {
			return fmt.Errorf("import %d has no such type", i)
		}
	}
	for i := range m.Functions {
		if err := m.verifyFunction(&m.Functions[i]); err != nil {
			return fmt.Errorf("function %d: %w", i, err)
		}
	}
	return nil
}

func below(i, n int) bool { return i >= 0 && i < n }

func allBelow(n int, indexes ...int) bool {
	for _, i := range indexes {
		if !below(i, n) {
			return false
		}
	}
	return true
}

// validType has a type follow its element and its base, so neither chain can loop.
func (m *Module) validType(i int) bool {
	t := &m.Types[i]
	switch {
	case t.Kind >= kinds, !allBelow(max(i, 1), t.Elem, t.Base), !allBelow(len(m.Types), t.Interfaces...),
		!allBelow(len(m.Functions), t.Methods...), !m.validLayout(&t.Layout),
		!allBelow(len(m.Functions), t.Construct, t.Copy, t.Defaults, t.Assign, t.Equals, t.Compare):
		return false
	case t.Kind == Struct:
		return t.Words > 0 && t.Words <= MaxValueWords
	case t.Kind == Array:
		return m.Types[t.Elem].Kind != Void
	case t.Kind == Handle:
		return m.Types[t.Elem].Kind.IsObject()
	}
	return true
}

func (m *Module) validLayout(l *Layout) bool {
	if !allBelow(MaxSlots+1, l.Words, l.Refs) {
		return false
	}
	for _, f := range l.Fields {
		if !allBelow(len(m.Types), f.Type, f.Owner) || !below(f.Slot, MaxSlots) || !below(f.Start, len(m.Functions)) {
			return false
		}
		if t := &m.Types[f.Type]; t.Kind.IsReference() && f.Slot >= l.Refs || !t.Kind.IsReference() && t.Size() > l.Words-f.Slot {
			return false
		}
	}
	return true
}

func (m *Module) verifyFunction(f *Function) error {
	n := len(f.Code)
	switch {
	case !allBelow(MaxRegisters+1, f.Words, f.Refs):
		return errors.New("its frame is too large")
	case !below(f.File, len(m.Files)) || len(f.Places) != n:
		return errors.New("its places do not match its code")
	case n == 0:
		return errors.New("it has no code")
	}
	if last := f.Code[n-1].Op; last != Jump && last != Return && last != ReturnWord && last != ReturnR {
		return errors.New("it runs off its end")
	}
	for at := range f.Code {
		i := &f.Code[at]
		if i.Op >= Ops {
			return fmt.Errorf("instruction %d is unknown", at)
		}
		format := &formats[i.Op]
		if !m.validOperand(f, i, format[0], int(i.A)) || !m.validOperand(f, i, format[1], int(i.B)) ||
			!m.validOperand(f, i, format[2], int(i.C)) || !m.validOperand(f, i, format[3], int(i.K)) ||
			i.Op == Switch && at+1+int(i.B) >= n {
			return fmt.Errorf("instruction %d is malformed", at)
		}
	}
	return nil
}

func (m *Module) validOperand(f *Function, i *Instr, format byte, x int) bool {
	switch format {
	case '-':
		return true
	case 'w':
		return below(x, f.Words)
	case 'v':
		return below(x, f.Words-2)
	case 'n':
		count := int(i.K >> 16)
		return count > 0 && count <= MaxValueWords && x+count <= f.Words
	case 'b':
		return x <= f.Words
	case 'r':
		return below(x, f.Refs)
	case 'j':
		return below(x, len(f.Code))
	case 'f':
		return below(x, len(m.Functions))
	case 'i':
		return below(x, len(m.Imports))
	case 't':
		return below(x, len(m.Types))
	case 's':
		return below(x, len(m.Strings))
	case 'g':
		return below(x, m.Globals.Words)
	case 'G':
		return below(x, m.Globals.Refs)
	case 'p':
		return x > 0
	case 'o':
		return below(x, MaxSlots)
	case 'k':
		return x >= int(Bool) && x <= int(Double)
	}
	return false
}
