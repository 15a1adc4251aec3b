package simd

import "unsafe"

// Bytes returns the memory of s, as kernels address it. Every supported CPU is little-endian.
func Bytes[E int16 | uint16 | int32 | uint32 | float32](s []E) []byte {
	var zero E
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(zero)))
}
