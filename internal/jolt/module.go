// Package jolt drives Jolt Physics: the maker's WebAssembly build in the jolt add-on,
// run in a sandbox. It knows shapes and bodies, and no node.
//
// The module is compiled once in a process. A [Sim] is one instance with its own
// memory, and belongs to one goroutine. The same calls give the same results on any
// machine, since WebAssembly's arithmetic is exact. Once the module has failed, as
// when it runs out of memory, calls do nothing and [Sim.Err] says why.
//
// An instance reserves 128 MB. Compiling takes most of a second, the first time on
// a machine; the code is kept in the user's cache folder.
package jolt

//go:generate go run ./generate ../../.tools/npm/node_modules/jolt-physics/dist/jolt-physics.wasm.js

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/gibbon-engine/gibbon/internal/wasm"
	"github.com/gibbon-engine/gibbon/render/space"
)

// AddOn is the name of the add-on.
const AddOn = "jolt"

var program = wasm.Program{AddOn: AddOn, File: "jolt-physics.wasm.wasm", Link: link, Tune: true}

// An export is a function of the module, as an index into exportNames.
type export uint16

// An address is a place in the module's memory. It is also what a call takes and
// gives for any other value: a float as its bits.
type address = uint32

// The scratch space is a ring of slots, each good for an argument of the next few calls.
const (
	slotSize = 64
	slots    = 32
)

var errGaveUp = errors.New("it gave up, most likely for want of memory: a simulation has 128 MB")

// instance is the calling convention.
type instance struct {
	ctx       context.Context
	module    api.Module
	memory    []byte // It never grows.
	functions [len(exportNames)]api.Function
	stack     [12]uint64
	scratch   address
	slot      uint32
	err       error
}

// calling is the context of all calls, by which an import finds its simulation.
type calling struct {
	context.Context
	sim *Sim
}

// link supplies the imports. Those of the C library, for files and the environment, fail.
func link(ctx context.Context, runtime wazero.Runtime, module wazero.CompiledModule) error {
	const notImplemented = 52
	host := runtime.NewHostModuleBuilder("a")
	for _, definition := range module.ImportedFunctions() {
		_, name, _ := definition.Import()
		var f api.GoFunc = func(context.Context, []uint64) {}
		switch results := definition.ResultTypes(); {
		case slices.Contains(abortImports, name):
			f = func(context.Context, []uint64) { panic(errGaveUp) } // wazero returns it as the call's error.
		case slices.Contains(callbackImports, name):
			f = func(ctx context.Context, stack []uint64) {
				ctx.(*calling).sim.callback(uint32(stack[0]), address(stack[2]))
				stack[0] = 0
			}
		case len(results) > 0:
			f = func(_ context.Context, stack []uint64) { stack[0] = notImplemented }
		}
		host.NewFunctionBuilder().WithGoFunction(f, definition.ParamTypes(), definition.ResultTypes()).Export(name)
	}
	_, err := host.Instantiate(ctx)
	return err
}

func (s *Sim) start() (err error) {
	s.ctx = &calling{context.Background(), s}
	if s.module, err = program.Start(wasm.OutsideHeap(s.ctx), initialise); err != nil {
		return err
	}
	s.memory, _ = s.module.Memory().Read(0, s.module.Memory().Size()) // That is all of it.
	s.scratch = (s.call(x_malloc, (slots+1)*slotSize) + slotSize - 1) &^ (slotSize - 1)
	return s.err
}

// Close frees the simulation, with all its shapes and bodies.
func (m *instance) Close() {
	_ = m.module.Close(m.ctx) // It has no files, so it cannot fail.
	m.module, m.memory, m.err = nil, nil, errors.New("the simulation is closed")
}

// Err returns why the simulation has stopped, or nil.
func (m *instance) Err() error { return m.err }

func (m *instance) call(f export, args ...uint32) uint32 {
	if m.err != nil {
		return 0
	}
	if m.functions[f] == nil {
		m.functions[f] = m.module.ExportedFunction(exportNames[f])
		if want := len(m.functions[f].Definition().ParamTypes()); want != len(args) {
			panic(fmt.Sprintf("jolt: the export %s takes %d arguments, not %d", exportNames[f], want, len(args)))
		}
	}
	for i, arg := range args {
		m.stack[i] = uint64(arg)
	}
	if err := m.functions[f].CallWithStack(m.ctx, m.stack[:]); err != nil {
		if cause := errors.Unwrap(err); cause != nil { // The rest is a trace of numbered functions.
			err = cause
		}
		m.err = fmt.Errorf("the physics library has stopped: %w", err)
		return 0
	}
	return uint32(m.stack[0])
}

func bits(x float32) uint32 { return math.Float32bits(x) }

func flag(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

func (m *instance) word(at address) uint32 { return binary.LittleEndian.Uint32(m.memory[at:]) }

func (m *instance) float(at address) float32 { return math.Float32frombits(m.word(at)) }

func (m *instance) vecAt(at address) space.Vec {
	return space.Vec{m.float(at), m.float(at + 4), m.float(at + 8)}
}

func (m *instance) quatAt(at address) space.Quat {
	return space.Quat{m.float(at), m.float(at + 4), m.float(at + 8), m.float(at + 12)}
}

func (m *instance) store(at address, words ...uint32) address {
	for i, w := range words {
		binary.LittleEndian.PutUint32(m.memory[at+4*uint32(i):], w)
	}
	return at
}

// lend puts up to 16 words in the scratch space.
func (m *instance) lend(words ...uint32) address {
	m.slot = (m.slot + 1) % slots
	return m.store(m.scratch+m.slot*slotSize, words...)
}

// vec lends a vector, whose fourth lane Jolt wants equal to the third.
func (m *instance) vec(v space.Vec) address {
	return m.lend(bits(v[0]), bits(v[1]), bits(v[2]), bits(v[2]))
}

func (m *instance) quat(q space.Quat) address {
	return m.lend(bits(q[0]), bits(q[1]), bits(q[2]), bits(q[3]))
}

// matrix lends a transform, column by column.
func (m *instance) matrix(t space.Transform) address {
	at := m.lend()
	for i := range 4 {
		m.store(at+16*uint32(i), bits(t[0][i]), bits(t[1][i]), bits(t[2][i]), bits(float32(i/3)))
	}
	return at
}
