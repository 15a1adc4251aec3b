// Command gen writes the kernels of package conformance.
package main

import (
	"math/rand/v2"
	"reflect"

	"github.com/gibbon-engine/gibbon/internal/lanes"
)

func main() {
	lanes.Main("conformance", "kernels",
		lanes.Func{Name: "EveryOp", Doc: "applies each operation to three words, and stores up to 256 results.", Body: everyOp},
		lanes.Func{Name: "Copy", Doc: "moves records of several shapes, 64 bytes of each slice for each item and shape.", Body: copyRecords},
		lanes.Func{Name: "Permute", Doc: "moves 28 bytes from one offset of the item's to another.", Body: permute},
		lanes.Func{Name: "Lookups", Doc: "reads tables that hold squares, and one that is a parameter.", Body: lookups},
		lanes.Func{Name: "Collatz", Doc: "counts the odd and even steps that bring item+1 to 1, within a limit.", Body: collatz},
		lanes.Func{Name: "Taps", Doc: "sums weighted rows, picked by a list.", Body: taps},
		lanes.Func{Name: "Tangle", Doc: "is a random program that needs far more registers than there are.", Body: tangle},
	)
}

// everyOp calls each method of the value types whose parameters are values or ints.
func everyOp(k *lanes.Kernel) {
	dst, src := lanes.Slice[uint32](k, "dst"), lanes.Slice[uint32](k, "src")
	in := src.Record(k.N(0), k.N(12), 12).Load(0, 3)
	operands := map[reflect.Type][]reflect.Value{}
	offer := func(v reflect.Value) { operands[v.Type()] = append(operands[v.Type()], v) }
	for i, w := range in {
		offer(reflect.ValueOf(w))
		offer(reflect.ValueOf(w.AsFloat()))
		offer(reflect.ValueOf(w.Less(in[(i+1)%3])))
	}
	for _, i := range []int{0, 3, 1, -1, 2} {
		offer(reflect.ValueOf(i))
	}
	var results []lanes.I32
	for _, receiver := range []reflect.Type{reflect.TypeFor[lanes.I32](), reflect.TypeFor[lanes.F32](), reflect.TypeFor[lanes.Mask]()} {
		for method := range receiver.Methods() {
			var args []reflect.Value
			for i := range method.Type.NumIn() {
				if choices := operands[method.Type.In(i)]; choices != nil {
					args = append(args, choices[i%len(choices)])
				}
			}
			if len(args) == method.Type.NumIn() {
				for _, v := range method.Func.Call(args) {
					results = append(results, word(k, v))
				}
			}
		}
	}
	results = append(results,
		in[0].Lookup8([16]byte{9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 255, 254, 128, 127, 64, 32}),
		lanes.Select(in[0].Less(in[1]), in[2], in[0]))
	results = append(results, src.Record(k.N(0), k.N(8), 16).LoadPlanes(0)...)
	dst.Record(k.N(0), k.N(1024), 1024).Store(0, results...)
}

// word turns a result into bits, all NaNs into the same.
func word(k *lanes.Kernel, v reflect.Value) lanes.I32 {
	if f, ok := reflect.TypeAssert[lanes.F32](v); ok {
		return lanes.Select(f.Abs().Bits().Greater(k.I(0x7f800000)), k.I(-1), f.Bits())
	}
	if m, ok := reflect.TypeAssert[lanes.Mask](v); ok {
		return m.Int()
	}
	w, _ := reflect.TypeAssert[lanes.I32](v)
	return w
}

func copyRecords(k *lanes.Kernel) {
	dst, src, span, stride := k.Bytes("dst"), k.Bytes("src"), k.Int("span"), k.Int("stride")
	shape := 0
	for _, size := range []int{1, 2, 4, 8, 16, 28} {
		for _, step := range []lanes.Scalar{k.N(size), k.N(size + 3), stride} {
			from, to := src.Record(span.Times(shape), step, size), dst.Record(span.Times(shape), step, size)
			shape++
			switch size {
			case 1:
				to.StoreU8(0, from.LoadU8(0).Sub(k.I(256)))
			case 2:
				to.StoreU16(0, from.LoadU16(0).Sub(k.I(65536)))
			default:
				to.Store(0, from.Load(0, size/4)...)
			}
		}
	}
}

func permute(k *lanes.Kernel) {
	dst, src := k.Bytes("dst"), k.Bytes("src")
	offsets := lanes.Slice[uint32](k, "offsets").Record(k.N(0), k.N(8), 8).Load(0, 2)
	dst.RecordAt(offsets[0], 28).Store(0, src.RecordAt(offsets[1], 28).Load(0, 7)...)
}

func lookups(k *lanes.Kernel) {
	dst, given := lanes.Slice[uint32](k, "dst"), lanes.Slice[uint32](k, "table")
	squares := make([]uint32, 256)
	for i := range squares {
		squares[i] = uint32(i * i)
	}
	var results []lanes.I32
	for _, length := range []int{8, 16, 32, 64, 256} {
		results = append(results, k.Table(squares[:length]...).Lookup(k.Item()))
	}
	table := k.Table(squares...)
	results = append(results, table.At(table.Scalar(k.Int("index"))), given.Gather(k.Item(), 100))
	dst.Record(k.N(0), k.N(28), 28).Store(0, results...)
}

func collatz(k *lanes.Kernel) {
	dst := lanes.Slice[uint32](k, "dst")
	one := k.I(1)
	x, steps := lanes.NewVar(k.Item().Add(one)), lanes.ArrayOf(k.I(0), k.I(0))
	k.Loop(k.Int("limit"), func(lanes.Scalar) {
		k.If(x.Get().Greater(one), func() {
			old := x.Get()
			odd := old.And(one).Equal(one)
			k.If(odd, func() {
				x.Set(old.Mul(k.I(3)).Add(one))
				steps.Set(k.N(0), steps.Get(k.N(0)).Add(one))
			})
			k.If(odd.Not(), func() {
				x.Set(old.Shr(1))
				steps.Set(k.N(1), steps.Get(k.N(1)).Add(one))
			})
		})
	})
	dst.Record(k.N(0), k.N(8), 8).Store(0, steps.Get(k.N(0)), steps.Get(k.N(1)))
}

func taps(k *lanes.Kernel) {
	dst, src, list := lanes.Slice[float32](k, "dst"), lanes.Slice[float32](k, "src"), lanes.Slice[int32](k, "list")
	sum, width, rows := lanes.NewVar(k.Float("bias")), k.Int("width"), k.Int("rows")
	k.Loop(k.Int("count"), func(i lanes.Scalar) {
		tap := list.Record(i.Times(8), k.N(0), 8)
		row := tap.Scalar(0).Max(k.N(0)).Min(rows.Sub(k.N(1)))
		v := src.Record(row.Mul(width).Times(4), k.N(4), 4).Load(0, 1)[0].AsFloat()
		sum.Set(sum.Get().Add(v.Mul(tap.Load(4, 1)[0].Float())))
	})
	dst.Record(k.N(0), k.N(4), 4).Store(0, sum.Get().Bits())
}

func tangle(k *lanes.Kernel) {
	random := rand.New(rand.NewPCG(1, 2))
	dst, src := lanes.Slice[uint32](k, "dst"), lanes.Slice[uint32](k, "src")
	values := src.Record(k.N(0), k.N(160), 160).Load(0, 40)
	state := lanes.ArrayOf(values[:8]...)
	var mix func(values []lanes.I32, index lanes.Scalar, depth int)
	mix = func(outer []lanes.I32, index lanes.Scalar, depth int) {
		values := append([]lanes.I32(nil), outer...)
		pick := func() lanes.I32 { return values[random.IntN(len(values))] }
		for range 48 >> depth {
			i, at := random.IntN(len(values)), []lanes.Scalar{index, k.N(random.IntN(8))}[random.IntN(2)]
			switch choice := random.IntN(16); {
			case choice == 0 && depth < 2:
				k.Loop(k.N(3), func(j lanes.Scalar) { mix(values, j.Add(index).Sar(1).And(k.N(7)), depth+1) })
			case choice == 1 && depth < 2:
				k.If(pick().Less(pick()), func() { mix(values, index, depth+1) })
			case choice < 4:
				state.Set(at, state.Get(at).Mul(k.I(5)).Add(pick()))
			case choice < 7:
				values[i] = state.Get(at)
			case choice < 10:
				values[i] = pick().Blend(values[i], pick()).Sub16(k.I(random.IntN(1 << 30)))
			default:
				values[i] = values[i].Add(pick()).Xor(pick().Shr(3))
			}
		}
		for _, v := range values {
			state.Set(k.N(0), state.Get(k.N(0)).Add(v))
		}
	}
	mix(values, k.N(1), 0)
	out := dst.Record(k.N(0), k.N(32), 32)
	for i := range 8 {
		out.Store(4*i, state.Get(k.N(i)))
	}
}
