package bc

import "github.com/gibbon-engine/gibbon/internal/bc/bptc"

// The tables that BC6H shares with BC7.
var (
	partitions2 = &bptc.Partitions2
	anchors2    = &bptc.Anchors2
)
