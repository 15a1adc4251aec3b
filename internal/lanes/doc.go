// Package lanes turns one description of a kernel into AVX2 assembly, AVX-512 assembly and portable
// Go that all give the same bytes. Only generators import it; products link what it writes.
//
// # A kernel
//
// A kernel says what happens to one item: a texel, a block, a row. Items are independent, and the
// vector paths run 8 or 16 at once, one in each 32-bit lane. A description never sees that width.
// Put it in a main package below the product's, with "//go:generate go run ./gen" in the latter:
//
//	func main() {
//		lanes.Main("mip", "kernels", lanes.Func{Name: "scale", Doc: "multiplies pairs by gain.", Body: scale})
//	}
//
//	func scale(k *lanes.Kernel) {
//		dst, src, gain := lanes.Slice[float32](k, "dst"), lanes.Slice[float32](k, "src"), k.Float("gain")
//		pair := src.Record(k.N(0), k.N(8), 8).Load(0, 2)
//		sum := pair[0].AsFloat().Add(pair[1].AsFloat())
//		dst.Record(k.N(0), k.N(4), 4).Store(0, sum.Mul(gain).Bits())
//	}
//
// That writes kernels_gen*.go and kernels_gen_amd64.s, which define
//
//	func scale(level simd.Level, n int, dst, src []float32, gain float32)
//
// for items 0 to n-1, with parameters in the order of their declaration. Any n works, but the items
// past the last multiple of 8 take the portable path, so pad to 16 where speed matters.
//
// # Values
//
// [I32], [F32] and [Mask] hold one value for each item, and are immutable. An I32 is also two 16-bit
// halves (methods ending in 16) or four bytes (methods ending in 8). [Kernel.I], [Kernel.F],
// [Kernel.I16] and [Kernel.I8] make constants. A [Scalar] is an int that all items share: a
// parameter, a loop counter, an offset; [Kernel.N] makes a constant one.
//
// Float operations round once each and are never fused or approximated. Which NaN an operation
// gives differs between CPUs, so never store one or look at its bits.
//
// # Control
//
// Go's own loops and functions run while generating, so they unroll and inline. [Kernel.Loop] and
// [Kernel.If] run in the kernel. Values made in their bodies leave only through a [Var] or an [Array].
// Registers go to memory at each of their edges, so give a loop's body some dozens of operations.
// Operations are emitted in the order written and unused ones are dropped; nothing else is
// rearranged or shared, except that what depends only on parameters is computed once for each call.
//
// # Memory
//
// A [Buffer] is a slice parameter. Each item reaches it through a [Record], a run of bytes at
// offset + item×stride or at an offset that the item computed. Loads and stores transpose as needed.
// Every path checks a record's bounds and panics. Offsets are always in bytes, and words are
// little-endian. Items run in no stated order, so the result must not depend on whether one item
// sees what another stores. A [Table] is constant data.
//
// # Adding an operation
//
// An operation is one [Op], which holds its three lowerings, passed to [Apply]. Write it as a method
// in a new file here, or as a function in your own generator. "go generate ./internal/lanes/..." adds
// every method of I32 and F32 over values and small ints to the test that compares the paths.
//
// A Kernel belongs to one goroutine. A faulty description panics while generating.
package lanes
