package bc

import "github.com/gibbon-engine/gibbon/internal/simd"

// EncodeBC4 writes 8 bytes for each block to dst, from the red channel. A block's least and greatest
// values are exact, and so is all of a block whose values differ by 7 or less.
func EncodeBC4(dst, rgba []byte, width, height int) { encodeBC4(simd.Best(), dst, rgba, width, height) }

// EncodeBC5 writes 16 bytes for each block to dst: the red channel and the green, each as BC4.
func EncodeBC5(dst, rgba []byte, width, height int) { encodeBC5(simd.Best(), dst, rgba, width, height) }

func encodeBC4(level simd.Level, dst, rgba []byte, width, height int) {
	eachRun(level, dst, rgba, width, height, 8, 16, func(r run) { bc4Blocks(level, r.blocks, r.dst, r.src, r.stride) })
}

func encodeBC5(level simd.Level, dst, rgba []byte, width, height int) {
	eachRun(level, dst, rgba, width, height, 16, 16, func(r run) { bc5Blocks(level, r.blocks, r.dst, r.src, r.stride) })
}
