package basis

import (
	"bytes"
	"context"
	"errors"
	"math"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
)

// The module was built for JavaScript with Emscripten's embind. On starting, it
// registers its functions with the host; later it asks the host to copy between
// typed arrays. This file plays that much of JavaScript. The one-letter names
// are minified, and fixed by the add-on's hash.

const exportConstructors = "M"

// A function is called through its invoker in the module's table, which takes
// target and then the arguments.
type function struct {
	invoker, target uint32
	results         int
}

// A value stands for a JavaScript value: a number, a typed array over
// bytes of ours or over size bytes of the module's from at, or else something
// that the module only hands back.
type value struct {
	number   int
	bytes    []byte
	writable bool
	at, size uint32
}

// host is the state behind one instance's imports.
type host struct {
	functions map[string]function
	class     string // the one being registered
	values    []value
	limit     int64 // of the module's memory
}

type hostKey struct{}

func (h *host) with(ctx context.Context) context.Context { return context.WithValue(ctx, hostKey{}, h) }

// firstHandle follows those that stand for undefined, null, true and false.
const firstHandle = 10

func (h *host) handle(v value) uint32 {
	h.values = append(h.values, v)
	return uint32(firstHandle + len(h.values) - 1)
}

func (h *host) value(handle uint64) value { return h.values[uint32(handle)-firstHandle] }

// memory reads the module's memory. Like every panic in an import, that over a
// wild address comes back from wazero as the error of the running call.
type memory struct{ api.Memory }

func (m memory) slice(at, size uint32) []byte {
	b, ok := m.Read(at, size)
	if !ok {
		panic(errors.New("address out of range"))
	}
	return b
}

func (m memory) text(at uint64) string {
	text, _, _ := bytes.Cut(m.slice(uint32(at), m.Size()-uint32(at)), []byte{0})
	return string(text)
}

// argument returns number i of the arguments packed at an address.
func (m memory) argument(at uint64, i uint32) uint32 {
	v, _ := m.ReadUint32Le(uint32(at) + 8*i) // Zero is no valid handle either.
	return v
}

func (m memory) contents(v value) []byte {
	if v.bytes != nil {
		return v.bytes
	}
	return m.slice(v.at, v.size)
}

// serve carries out the import of the given name on arguments a, and returns its result.
func (h *host) serve(name string, m memory, a []uint64) uint64 {
	register := func(name string, signature, invoker, target uint64) {
		f := function{uint32(invoker), uint32(target), 1}
		if m.text(signature)[0] == 'v' {
			f.results = 0
		}
		h.functions[name] = f
	}
	switch name {
	case "i": // register_function
		register(m.text(a[0]), a[3], a[4], a[5])
	case "w": // register_class
		h.class = m.text(a[10])
	case "v": // register_class_constructor
		register(h.class, a[3], a[4], a[5])
	case "d": // register_class_function
		register(h.class+"."+m.text(a[1]), a[4], a[5], a[6])
	case "h", "r", "x": // new_cstring, get_module_property, get_global
		return uint64(h.handle(value{}))
	case "g": // get_property; only the length of an array is ever looked at
		return uint64(h.handle(value{number: len(h.value(a[0]).bytes)}))
	case "n": // as
		return math.Float64bits(float64(h.value(a[0]).number))
	case "q": // call: new Uint8Array(memory, at, size)
		return math.Float64bits(float64(h.handle(value{at: m.argument(a[3], 1), size: m.argument(a[3], 2)})))
	case "p": // call_method: to.set(from)
		to, from := h.value(a[1]), m.contents(h.value(uint64(m.argument(a[4], 0))))
		if len(from) != len(m.contents(to)) || to.bytes != nil && !to.writable {
			panic(errors.New("the transcoder copies to the wrong array"))
		}
		copy(m.contents(to), from)
	case "F": // memcpy
		copy(m.slice(uint32(a[0]), uint32(a[2])), m.slice(uint32(a[1]), uint32(a[2])))
	case "D": // resize_heap
		const page = 1 << 16
		if want := int64(uint32(a[0])); want <= h.limit {
			if _, ok := m.Grow(uint32((want - int64(m.Size()) + page - 1) / page)); ok {
				return 1
			}
		}
	case "G", "K", "y": // abort, throw, and the write of a failed assertion
		panic(ErrDamaged)
	}
	return 0 // The other registrations and the counting of references need no answer.
}

// link supplies all the module's imports.
func link(ctx context.Context, runtime wazero.Runtime, module wazero.CompiledModule) error {
	imports := runtime.NewHostModuleBuilder("a")
	for _, f := range module.ImportedFunctions() {
		_, name, _ := f.Import()
		serve := func(ctx context.Context, m api.Module, stack []uint64) {
			if result := ctx.Value(hostKey{}).(*host).serve(name, memory{m.Memory()}, stack); len(stack) > 0 {
				stack[0] = result
			}
		}
		imports.NewFunctionBuilder().WithGoModuleFunction(api.GoModuleFunc(serve), f.ParamTypes(), f.ResultTypes()).Export(name)
	}
	_, err := imports.Instantiate(ctx)
	return err
}
