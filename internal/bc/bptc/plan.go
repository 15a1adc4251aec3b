package bptc

// What the BC7 encoder and its kernels agree on. An error is the sum of squared differences over a
// block, held as the bits of a float32, which order as integers do.
//
// A key names a candidate: its forecast error, whose lowest bits are replaced by a variant and a
// choice. A job is a block's number within its batch, followed by a choice. A choice is a partition
// or a rotation.
const (
	ChoiceBits    = 6
	CandidateBits = ChoiceBits + 4

	Mode4Swapped = 8 // the variant of mode 4 whose selector is set; the other variants are the modes
	Variants     = 9

	Batch  = 1024 // the most blocks in a batch
	Ranked = 3    // the most keys for each block: rank r of item i is at r×Batch + i

	Unusable = 1 << 28 // at least this error: a clear texel would show
	HasAlpha = 1 << 30 // as an error: the block is not opaque, and has no encoding yet
)
