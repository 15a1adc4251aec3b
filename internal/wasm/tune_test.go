package wasm

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tetratelabs/wazero"

	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
)

const page = 1 << 16

// moduleOf returns a module with one page of memory and the function f(a, b i32) i64, whose result is its third local.
func moduleOf(code []byte) []byte {
	sized := func(b []byte) []byte { return append(binary.AppendUvarint(nil, uint64(len(b))), b...) }
	return slices.Concat([]byte("\x00asm\x01\x00\x00\x00"),
		[]byte{1, 7, 1, 0x60, 2, 0x7f, 0x7f, 1, 0x7e}, []byte{3, 2, 1, 0}, []byte{5, 3, 1, 0, 1}, []byte{7, 5, 1, 1, 'f', 0, 0},
		[]byte{10}, sized(append([]byte{1}, sized(slices.Concat([]byte{1, 1, 0x7e}, code, []byte{opLocalGet, 2, opEnd}))...)))
}

// randomCode reads and writes near two addresses, moves them, branches on them and grows the memory.
func randomCode(r *rand.Rand) (code []byte) {
	const add32, and32, add64, store64 = 0x6a, 0x71, 0x7c, 0x37
	sum := []byte{opLocalGet, 2, add64, opLocalSet, 2}
	for range 8 {
		a, b, near, far := byte(r.IntN(2)), byte(r.IntN(2)), byte(r.IntN(24)), byte(r.IntN(48))
		choices := [][]byte{
			append([]byte{opLocalGet, a, opLoad64, 0, near}, sum...),
			append([]byte{opLocalGet, a, 0x30 + byte(r.IntN(6)), 0, far}, sum...), // the narrower loads
			{opLocalGet, a, opLocalGet, b, opLoad64, 0, near, store64, 0, far},
			{opLocalGet, a, opLocalGet, b, opLocalTee, a, opLoad64, 0, near, store64, 0, far},
			{opLocalGet, a, opLocalGet, b, opInt32, near, add32, opLocalTee, a, opStore, 0, far},
			{opLocalGet, a, opInt32, 0x60, add32, opLocalSet, b},
			append([]byte{opLocalGet, a, opLocalGet, b, opInt32, near & 1, opSelect, opLoad64, 0, far}, sum...),
			{opLocalGet, a, opInt32, 1, and32, opIf, 0x40, opLocalGet, b, opLocalGet, 2, store64, 0, far, opEnd},
			{opLocalGet, 2, opLocalGet, a, opInt32, 4, and32, opBrIf, 0, opDrop},
			{opInt32, near & 1, opGrow, 0, opDrop},
		}
		code = append(code, choices[r.IntN(len(choices))]...)
	}
	return code
}

func TestATunedModuleGivesTheSameResultsAndTraps(t *testing.T) {
	runtime, r := wazero.NewRuntime(t.Context()), rand.New(rand.NewPCG(1, 2))
	defer runtime.Close(t.Context())
	noise := make([]byte, page)
	for i := range noise {
		noise[i] = byte(r.Uint32())
	}
	// run returns the memory and the result, or nothing after a trap.
	run := func(module []byte, a, b uint64) []byte {
		m, err := runtime.Instantiate(t.Context(), module)
		fixture.Check(t, err)
		defer m.Close(t.Context())
		m.Memory().Write(0, noise)
		results, err := m.ExportedFunction("f").Call(t.Context(), a, b)
		if err != nil {
			return nil
		}
		memory, _ := m.Memory().Read(0, m.Memory().Size())
		return binary.AppendUvarint(slices.Clone(memory), results[0])
	}
	changed, trapped := 0, 0
	for range 600 {
		module, a, b := moduleOf(randomCode(r)), page-r.Uint64N(100), page-r.Uint64N(100)
		tuned, want := tune(module), run(module, a, b)
		if !bytes.Equal(run(tuned, a, b), want) {
			t.Fatalf("f(%d, %d) differs between\n% x and\n% x", a, b, module, tuned)
		}
		if want == nil {
			trapped++
		} else if len(tuned) > len(module) {
			changed++
		}
		for n := range module {
			if !bytes.Equal(tune(module[:n]), module[:n]) {
				t.Fatalf("% x is cut short, and was changed", module[:n])
			}
		}
	}
	if changed < 100 || trapped < 100 {
		t.Errorf("only %d modules were changed and ran, and %d trapped", changed, trapped)
	}
}

func BenchmarkTune(b *testing.B) {
	testenv.UseAddOns(b)
	code, err := addon.Read("jolt", "jolt-physics.wasm.wasm")
	fixture.Check(b, err)
	for b.Loop() {
		tune(code)
	}
}
