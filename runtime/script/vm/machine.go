// Package vm runs verified script bytecode, and is the scripts' standard library:
// strings, arrays, dictionaries, events and maths. It knows no node and no asset;
// the engine gives those as native functions.
//
// Whatever a script does, a call comes back: with a [Fault] if the script ran too
// long, nested too deep, held too much memory or misused a value. Objects are Go
// values, and Go's collector frees them.
//
// A Machine and its objects belong to one goroutine at a time.
package vm

import (
	"cmp"
	"slices"
	"strings"
	"unsafe"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/bytecode"
)

// The limits, where Options gives none.
const (
	DefaultSteps  = 100_000_000
	DefaultMemory = 256 << 20
)

const (
	maxDepth   = 10_000
	stackWords = 1 << 17
	stackRefs  = 1 << 15
	// slack lies past the point at which a call is refused. It holds the last
	// frame, and the window of a native function that begins at that frame's end.
	slack = bytecode.MaxRegisters + 2*len(Words{})
)

// Native is a function of Go that scripts call. It reads its arguments from w
// and r, leaves its result in their first slots, and fails by [Machine.Fail].
type Native func(m *Machine, w *Words, r *Refs)

// Options are what a machine takes from the engine. All may be zero.
type Options struct {
	// Bind returns the function that a module imports, or nil. The type is the
	// instance of its template or its type argument, or void.
	Bind func(name string, t *Type) Native
	// Roots calls keep for each object that the engine holds.
	Roots func(keep func(*Object))
	// Steps bounds one call from the engine. A jump or a call is one step, and
	// library functions count by the data that they touch.
	Steps int
	// Memory bounds the bytes that scripts hold.
	Memory int
}

// Tracer is told as each script function begins and ends.
type Tracer interface {
	Enter(function Function)
	Leave()
}

// Function is a function of a loaded module. Zero is none.
type Function int32

// Machine is a loaded module, its globals and its stack.
type Machine struct {
	steps int
	// depth counts frames. At callLimit the fast loop leaves a call to the slow
	// one, which refuses it or traces it.
	depth, callLimit int
	wordLimit        uintptr
	refLimit         uintptr
	// code is all functions, after a call and a Halt that each entry returns to.
	// A jump holds the distance to its target, and a direct call where its target is, in bytes.
	code    []bytecode.Instr
	entries []int32 // Where each function begins in code, in bytes.
	texts   []Ref
	natives []Native
	globals *Object
	// frames hold where each call in progress lies in code, in bytes.
	frames *[maxDepth + 3]int32

	// at is the instruction that left the fast loop, and atRefs the address of its
	// frame. wordTop and refTop are where a call made now may begin.
	at              int32
	atRefs          uintptr
	wordTop, refTop int
	words           []uint64
	refs            []Ref

	module  *bytecode.Module
	options Options
	types   []Type
	named   map[typeKey]*Type
	handles []*Object // The one handle of each function, once it is taken.
	tracer  Tracer
	traced  int // Calls that the tracer has seen begin and not end.
	nesting int // Of objects within objects, while one is made, copied or compared.
	heap    heap
	strings stringHeap
}

// New verifies a module and links it. Call Start before anything else.
func New(module *bytecode.Module, options Options) (*Machine, error) {
	if err := module.Verify(); err != nil {
		return nil, diag.Errorf("script.bytecode", "the bytecode is damaged: %w", err).Fix("cook again")
	}
	options.Steps, options.Memory = cmp.Or(options.Steps, DefaultSteps), cmp.Or(options.Memory, DefaultMemory)
	m := &Machine{
		module: module, options: options, callLimit: maxDepth, frames: new([maxDepth + 3]int32),
		words: make([]uint64, stackWords+slack), refs: make([]Ref, stackRefs+slack),
		handles: make([]*Object, len(module.Functions)), heap: heap{credit: options.Memory}, steps: options.Steps,
	}
	m.wordLimit, m.refLimit = uintptr(unsafe.Pointer(&m.words[stackWords])), uintptr(unsafe.Pointer(&m.refs[stackRefs]))
	m.linkTypes()
	m.linkCode()
	for _, s := range module.Strings {
		m.texts = append(m.texts, Text(s))
	}
	for _, imp := range module.Imports {
		t := &m.types[imp.Type]
		native := library(imp.Name, t)
		if native == nil && options.Bind != nil {
			native = options.Bind(imp.Name, t)
		}
		if native == nil {
			return nil, diag.Errorf("script.import", "the scripts use %s, which this player does not have", imp.Name).
				Fix("build the toolchain and the player with the same types, and cook again")
		}
		m.natives = append(m.natives, native)
	}
	return m, nil
}

func (m *Machine) linkTypes() {
	m.types, m.named = make([]Type, len(m.module.Types)), make(map[typeKey]*Type, len(m.module.Types))
	link := func(t *Type, from *bytecode.Type) {
		t.Type, t.Elem, t.Fields = from, &m.types[from.Elem], make([]Field, len(from.Fields))
		if from.Base != 0 {
			t.Base = &m.types[from.Base]
		}
		for i := range from.Fields {
			t.Fields[i] = Field{&from.Fields[i], &m.types[from.Fields[i].Type]}
		}
	}
	for i := range m.types {
		t := &m.types[i]
		link(t, &m.module.Types[i])
		t.index, m.named[typeKey{t.Name, t.Engine}] = i, t
	}
	globals := new(Type)
	link(globals, &bytecode.Type{Kind: bytecode.Class, Layout: m.module.Globals})
	m.globals = Allocate(globals)
}

//go:generate go run ./gen

// firstPair is the first operation that stands for two. It is the machine's own, and never in a module.
const firstPair = bytecode.Ops

const instrSize = int32(unsafe.Sizeof(bytecode.Instr{}))

func (m *Machine) linkCode() {
	size := int32(2)
	m.entries = make([]int32, len(m.module.Functions))
	for i := range m.module.Functions {
		m.entries[i] = size * instrSize
		size += int32(len(m.module.Functions[i].Code))
	}
	m.code = make([]bytecode.Instr, 2, size+1)
	for i := range m.module.Functions {
		for at, instr := range m.module.Functions[i].Code {
			if instr.Op.Jumps() {
				instr.K = (instr.K - int32(at)) * instrSize
			} else if instr.Op == bytecode.Call || instr.Op == bytecode.CallMethod {
				instr.K = m.entries[instr.K]
			}
			m.code = append(m.code, instr)
		}
	}
	// The second of a pair stays as it is, for a jump that leads to it.
	var joined [firstPair][firstPair]bytecode.Op
	for i, pair := range pairs {
		joined[pair[0]][pair[1]] = firstPair + bytecode.Op(i)
	}
	for at := range m.code[1:] {
		m.code[at].Op = cmp.Or(joined[m.code[at].Op][m.code[at+1].Op], m.code[at].Op)
	}
	m.code = append(m.code, bytecode.Instr{})
}

// Start gives the globals their values.
func (m *Machine) Start() error {
	all := make([]*Field, len(m.globals.Type.Fields))
	for i := range all {
		all[i] = &m.globals.Type.Fields[i]
	}
	return m.start(all)
}

func (m *Machine) start(globals []*Field) error {
	return m.Protect(func() {
		for _, f := range globals {
			if f.Start != 0 {
				m.invoke(Function(f.Start))
			}
		}
	})
}

// Module returns what the machine runs.
func (m *Machine) Module() *bytecode.Module { return m.module }

// Type returns the type that scripts spell so, or nil.
func (m *Machine) Type(name string) *Type { return m.named[typeKey{name, false}] }

// EngineClass returns the engine's class of a name, which a script's own may hide, or nil.
func (m *Machine) EngineClass(name string) *Type { return m.named[typeKey{name, true}] }

type typeKey struct {
	name   string
	engine bool
}

// Function returns the function with a qualified name and a signature such as "void(float)".
func (m *Machine) Function(name, signature string) Function {
	return Function(max(0, slices.IndexFunc(m.module.Functions, func(f bytecode.Function) bool { return f.Name == name && f.Signature == signature })))
}

// Method returns the method of a class, its own or inherited, with a bare name and a signature.
func (m *Machine) Method(t *Type, name, signature string) Function {
	for _, i := range t.Methods {
		if f := &m.module.Functions[i]; i != 0 && f.Signature == signature && strings.HasSuffix(f.Name, "::"+name) {
			return Function(i)
		}
	}
	return 0
}

// Trace reports all calls to t from now on, or none if it is nil. Traced calls are slower.
func (m *Machine) Trace(t Tracer) {
	if m.tracer, m.callLimit = t, maxDepth; t != nil {
		m.callLimit = 0
	}
}

// Frame returns the frame of the next call, for its arguments and then its results.
func (m *Machine) Frame() (*Words, *Refs) {
	return (*Words)(m.words[m.wordTop:]), (*Refs)(m.refs[m.refTop:])
}

// Call runs a function on the arguments in Frame. The error is a [*Fault].
func (m *Machine) Call(f Function) (err error) {
	saved := m.enter()
	defer m.leave(&saved, &err)
	m.invoke(f)
	return nil
}

// Protect runs do, which may use the methods that can Fail, and returns the fault.
func (m *Machine) Protect(do func()) (err error) {
	saved := m.enter()
	defer m.leave(&saved, &err)
	do()
	return nil
}

// state is what a fault unwinds.
type state struct {
	depth, traced, nesting, wordTop, refTop int
	at                                      int32
}

func (m *Machine) enter() state {
	if m.depth == 0 {
		m.steps = m.options.Steps
	}
	return state{m.depth, m.traced, m.nesting, m.wordTop, m.refTop, m.at}
}

func (m *Machine) leave(saved *state, err *error) {
	if cause := recover(); cause != nil {
		*err = m.faultOf(cause)
		for ; m.traced > saved.traced; m.traced-- {
			m.tracer.Leave()
		}
		m.depth, m.nesting, m.wordTop, m.refTop, m.at = saved.depth, saved.nesting, saved.wordTop, saved.refTop, saved.at
		if m.depth == 0 {
			clear(m.refs) // What the script held may be why it was stopped.
		}
	}
}

// invoke runs a function in Frame, and panics if it faults.
func (m *Machine) invoke(f Function) {
	at, atRefs, wordTop, refTop := m.at, m.atRefs, m.wordTop, m.refTop
	if m.depth >= maxDepth || wordTop >= stackWords || refTop >= stackRefs {
		m.overflow()
	}
	m.Spend(1)
	m.frames[m.depth], m.frames[m.depth+1] = at, 0
	m.depth += 2
	tracer := m.tracer
	if tracer != nil {
		tracer.Enter(f)
		m.traced++
	}
	m.run(m.instr(m.entries[f]), unsafe.Pointer(&m.words[wordTop]), unsafe.Pointer(&m.refs[refTop]))
	if tracer != nil {
		m.traced--
		tracer.Leave()
	}
	m.depth--
	m.at, m.atRefs, m.wordTop, m.refTop = at, atRefs, wordTop, refTop
}

// Invoke runs a function handle on the arguments in Frame, and may Fail.
func (m *Machine) Invoke(handle *Object) {
	_, r := m.Frame()
	f := m.target(handle)
	if len(handle.Refs) > 0 {
		r[0] = handle.Refs[0]
	}
	m.invoke(f)
}

func (m *Machine) target(handle *Object) Function {
	switch {
	case handle == nil:
		m.Fail("a null function handle was called")
	case handle.function == 0:
		m.Fail("the function that this handle pointed at is no longer in the scripts")
	}
	return Function(handle.function)
}

// Receiver returns the object that a delegate calls a method of, or nil.
func (o *Object) Receiver() *Object {
	if o.Type.Kind != bytecode.Funcdef || len(o.Refs) == 0 {
		return nil
	}
	return o.Refs[0].Object()
}

// Same reports whether two function handles call the same function of the same object.
func (o *Object) Same(p *Object) bool {
	return o == p || o != nil && p != nil && o.function == p.function && o.Receiver() == p.Receiver()
}
