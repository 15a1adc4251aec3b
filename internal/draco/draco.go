// Package draco decodes Draco-compressed meshes with Google's own decoder: the
// WebAssembly module of the draco add-on, run in a sandbox that can reach
// nothing but its own memory.
//
// The module is compiled once in a process. A [Decoder] belongs to one
// goroutine, and any number may exist at once.
package draco

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/gibbon-engine/gibbon/internal/wasm"
)

// The module's exports. Their names are minified, and fixed by the add-on's hash.
const (
	initialise     = "f"
	malloc         = "Qb"
	free           = "Rb"
	newDecoder     = "Ja"
	newMesh        = "P"
	destroyMesh    = "T"
	decodeMesh     = "La"
	statusOK       = "X"
	statusMessage  = "Y"
	faceCount      = "Q"
	pointCount     = "S"
	copyTriangles  = "Wa"
	findAttribute  = "Qa"
	componentCount = "v"
	copyAttribute  = "eb"
)

// Type is a type of component, numbered as in Draco.
type Type uint32

// The types.
const (
	Int8    Type = 1
	Uint8   Type = 2
	Int16   Type = 3
	Uint16  Type = 4
	Uint32  Type = 6
	Float32 Type = 9
)

func (t Type) size() int { return min(1<<((t-1)/2), 4) }

// Attribute asks for one attribute of a mesh, by its id in the stream.
type Attribute struct {
	ID, Components int
	Type           Type
}

// Mesh is a decoded mesh.
type Mesh struct {
	Vertices int
	// Indices holds three little-endian uint32 for each triangle.
	Indices []byte
	// Attributes holds what was asked for, in that order and without gaps.
	Attributes [][]byte
}

const (
	pageSize = 1 << 16
	// The decoder may take workFloor plus workFactor times the limit on its result.
	workFactor = 32
	workFloor  = 32 << 20
	maxMemory  = 2 << 30
)

var errTooLarge = errors.New("the Draco data holds far more than its accessors declare")

// Decoder is one instance of the module. After an error it can only be closed.
type Decoder struct {
	module  api.Module
	decoder uint32
	limit   int // The most memory that the module may ask for.
	err     error
}

type decoderKey struct{}

var program = wasm.Program{AddOn: "draco", File: "draco_decoder_gltf.wasm", Link: link}

// link supplies the module's four imports: abort, throw, grow and memcpy.
func link(ctx context.Context, runtime wazero.Runtime, _ wazero.CompiledModule) error {
	host := runtime.NewHostModuleBuilder("a")
	define := func(name string, params, results int, f api.GoModuleFunc) {
		i32 := []api.ValueType{api.ValueTypeI32}
		host.NewFunctionBuilder().WithGoModuleFunction(f, slices.Repeat(i32, params), slices.Repeat(i32, results)).Export(name)
	}
	stop := func(context.Context, api.Module, []uint64) { panic("the decoder gave up") } // wazero returns it as the call's error.
	define("a", 0, 0, stop)
	define("b", 3, 0, stop)
	define("c", 1, 1, func(ctx context.Context, m api.Module, stack []uint64) {
		d, want, have := ctx.Value(decoderKey{}).(*Decoder), int(uint32(stack[0])), int(m.Memory().Size())
		if stack[0] = 0; want > d.limit {
			d.err = errTooLarge
		} else if _, ok := m.Memory().Grow(uint32((max(want, min(2*have, d.limit)) - have + pageSize - 1) / pageSize)); ok {
			stack[0] = 1
		}
	})
	define("d", 3, 0, func(ctx context.Context, m api.Module, stack []uint64) {
		dst, inside := m.Memory().Read(uint32(stack[0]), uint32(stack[2]))
		src, ok := m.Memory().Read(uint32(stack[1]), uint32(stack[2]))
		if !inside || !ok {
			stop(ctx, m, stack)
		}
		copy(dst, src)
	})
	_, err := host.Instantiate(ctx)
	return err
}

// NewDecoder starts the module. Without the add-on, the error is an
// *addon.MissingError.
func NewDecoder(ctx context.Context) (*Decoder, error) {
	module, err := program.Start(ctx, initialise)
	if err != nil {
		return nil, err
	}
	d := &Decoder{module: module, limit: workFloor}
	d.decoder = d.call(ctx, newDecoder)
	return d, d.err
}

// Close frees the module's memory.
func (d *Decoder) Close(ctx context.Context) { _ = d.module.Close(ctx) } // It has no files, so it cannot fail.

// call does nothing once there has been an error.
func (d *Decoder) call(ctx context.Context, export string, args ...uint32) uint32 {
	if d.err != nil {
		return 0
	}
	var stack [6]uint64
	for i, arg := range args {
		stack[i] = uint64(arg)
	}
	if err := d.module.ExportedFunction(export).CallWithStack(context.WithValue(ctx, decoderKey{}, d), stack[:]); err != nil {
		d.fail("the Draco data is damaged") // The rest of err is a trace of numbered functions.
	}
	return uint32(stack[0])
}

func (d *Decoder) fail(format string, args ...any) {
	if d.err == nil {
		d.err = fmt.Errorf(format, args...)
	}
}

// lend calls use with size bytes of the module's memory.
func (d *Decoder) lend(ctx context.Context, size int, use func(at uint32)) {
	if size > d.limit {
		d.fail("%w", errTooLarge)
	}
	at := d.call(ctx, malloc, uint32(size))
	if at == 0 {
		d.fail("the Draco decoder is out of memory")
	}
	if d.err == nil {
		use(at)
	}
	d.call(ctx, free, at)
}

// fetch returns what an export that takes a size and an address last writes there.
func (d *Decoder) fetch(ctx context.Context, size int, export string, args ...uint32) (data []byte) {
	d.lend(ctx, size, func(at uint32) {
		if d.call(ctx, export, append(args, uint32(size), at)...) == 0 {
			d.fail("the Draco data does not have the types that its accessors declare")
		}
		view, _ := d.module.Memory().Read(at, uint32(size)) // Inside, since malloc gave it.
		data = slices.Clone(view)
	})
	return data
}

// Decode decodes one mesh. The result may take at most limit bytes, and the
// work a fixed multiple of that.
func (d *Decoder) Decode(ctx context.Context, data []byte, attributes []Attribute, limit int) (*Mesh, error) {
	d.limit = min(workFloor+len(data)+workFactor*min(limit, maxMemory), maxMemory)
	mesh := d.call(ctx, newMesh)
	d.lend(ctx, len(data), func(at uint32) {
		d.module.Memory().Write(at, data)
		status := d.call(ctx, decodeMesh, d.decoder, at, uint32(len(data)), mesh)
		if d.call(ctx, statusOK, status) == 0 {
			text, _ := d.module.Memory().Read(d.call(ctx, statusMessage, status), 200)
			text, _, _ = bytes.Cut(text, []byte{0})
			d.fail("the Draco data is damaged: %s", text)
		}
	})
	m := &Mesh{Vertices: int(d.call(ctx, pointCount, mesh))}
	take := func(size int, export string, args ...uint32) []byte {
		if limit -= size; limit < 0 {
			d.fail("%w", errTooLarge)
		}
		return d.fetch(ctx, size, export, args...)
	}
	m.Indices = take(12*int(d.call(ctx, faceCount, mesh)), copyTriangles, d.decoder, mesh)
	for _, a := range attributes {
		attribute := d.call(ctx, findAttribute, d.decoder, mesh, uint32(a.ID))
		if attribute == 0 || int(d.call(ctx, componentCount, attribute)) != a.Components {
			d.fail("the Draco data has no attribute %d of %d components", a.ID, a.Components)
		}
		m.Attributes = append(m.Attributes, take(m.Vertices*a.Components*a.Type.size(), copyAttribute, d.decoder, mesh, attribute, uint32(a.Type)))
	}
	if d.call(ctx, destroyMesh, mesh); d.err != nil {
		return nil, d.err
	}
	return m, nil
}
