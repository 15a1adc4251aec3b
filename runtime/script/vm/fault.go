package vm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/bytecode"
)

// Fault is why a script was stopped, and where.
type Fault struct {
	Cause string
	// Limit is set where the script ran into a limit of time, depth or memory.
	Limit bool
	// Stack is the calls in progress, innermost first. Of a deep stack it holds
	// the two ends, and Omitted counts the calls between them.
	Stack   []Call
	Omitted int
}

// Call is one line of a script's stack.
type Call struct {
	Function, File string
	bytecode.Place
}

// stackEnd is how many calls are kept at each end of a stack.
const stackEnd = 8

// Error gives the cause, and then the stack with a line for each call.
func (f *Fault) Error() string {
	var b strings.Builder
	b.WriteString(diag.Printable(f.Cause))
	for i, c := range f.Stack {
		if i == stackEnd && f.Omitted > 0 {
			fmt.Fprintf(&b, "\n  ... %d more calls", f.Omitted)
		}
		fmt.Fprintf(&b, "\n  at %s (%s:%d:%d)", diag.Printable(c.Function), diag.Printable(c.File), c.Line, c.Column)
	}
	return b.String()
}

// Fail stops the script that is running. Only a native function, or a function
// given to Protect, may call it.
func (m *Machine) Fail(format string, args ...any) {
	panic(&Fault{Cause: fmt.Sprintf(format, args...)})
}

// Exceed is Fail for a script that has run into a limit.
func (m *Machine) Exceed(format string, args ...any) {
	panic(&Fault{Cause: fmt.Sprintf(format, args...), Limit: true})
}

func (m *Machine) overflow() { m.Exceed("calls are nested too deep; is this a recursion without end?") }

func (m *Machine) outOfSteps() {
	m.Exceed("the script ran for %d steps without returning; is this a loop without end?", m.options.Steps)
}

// Spend counts work against the steps that the running script has left, and may Fail.
func (m *Machine) Spend(steps int) {
	if m.steps -= steps; m.steps < 0 {
		m.outOfSteps()
	}
}

// Deref returns the object that r points at, or Fails.
func (m *Machine) Deref(r Ref) *Object {
	if r.n >= 0 {
		m.null()
	}
	return (*Object)(r.p)
}

func (m *Machine) null() { m.Fail("a null handle was used") }

func (m *Machine) outOfRange(i, n int) { m.Fail("index %d is out of range for length %d", int32(i), n) }

// faultOf gives a panic its stack. One that is not a Fault comes from bytecode
// that confuses types and met one of Go's own checks, or from a native function.
func (m *Machine) faultOf(cause any) *Fault {
	f, ok := cause.(*Fault)
	if !ok {
		f = &Fault{Cause: fmt.Sprint("internal error: ", cause)}
	}
	calls := slices.DeleteFunc(append(slices.Clone(m.frames[:m.depth]), m.at), func(at int32) bool { return at == 0 })
	if f.Omitted = max(0, len(calls)-2*stackEnd); f.Omitted > 0 {
		calls = slices.Delete(calls, stackEnd, stackEnd+f.Omitted)
	}
	for _, at := range slices.Backward(calls) {
		f.Stack = append(f.Stack, m.callAt(at))
	}
	return f
}

func (m *Machine) functionAt(at int32) Function {
	i, found := slices.BinarySearch(m.entries, at)
	if !found {
		i--
	}
	return Function(i)
}

func (m *Machine) callAt(at int32) Call {
	i := m.functionAt(at)
	f := &m.module.Functions[i]
	return Call{f.Name, m.module.Files[f.File], f.Places[(at-m.entries[i])/instrSize]}
}

// Caller returns the place from which the running native function was called.
func (m *Machine) Caller() Call {
	if m.at == 0 {
		return Call{}
	}
	return m.callAt(m.at)
}
