//go:build linux

package main

// Figures of the encoders that no registry of ours serves. They were measured once, beside bc7e
// on one thread of an AMD EPYC with AVX-512. A run scales the rates by what it measures for bc7e.
const (
	// Basis Universal's bc7f (commit 9bebe16), as multiples of the rate of `bc7enc -U -u1`.
	bc7fFastestFactor = 18
	bc7fDefaultFactor = 8
	// Intel's ISPC encoder, and `bc7enc -U -u1` on the same machine, in Mpix/s.
	intelBC4Rate  = 4100
	intelBC5Rate  = 1600
	yardstickRate = 0.7 * 13.3
)

// bc7f's RGB PSNR on tunedTextures, in dB.
var (
	bc7fFastestPSNR = []float64{50.97, 44.24, 41.03, 45.09}
	bc7fDefaultPSNR = []float64{53.02, 48.19, 45.65, 46.34}
)
