//go:build linux

package main

import (
	"fmt"

	"github.com/disintegration/imaging"

	"github.com/gibbon-engine/gibbon/bench/internal/table"
	"github.com/gibbon-engine/gibbon/bench/internal/timing"
	"github.com/gibbon-engine/gibbon/internal/bc"
	"github.com/gibbon-engine/gibbon/internal/mip"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// encodeAll times a block encoder on each image, and leaves its output in blocks.
func encodeAll(images []*pixel.Image, encode func(dst []byte, m *pixel.Image)) (trial timing.Trial, blocks [][]byte) {
	for _, m := range images {
		blocks = append(blocks, make([]byte, 16*bc.Blocks(m.Width, m.Height)))
	}
	return func() (timing.Sample, error) {
		for _, dst := range blocks {
			clear(dst) // Takes the page faults out of the time.
		}
		return timing.Func(func() error {
			for i, m := range images {
				encode(blocks[i], m)
			}
			return nil
		})()
	}, blocks
}

// mipChain returns m followed by room for each of its mips.
func mipChain(m *pixel.Image) []mip.Level[uint8] {
	chain := []mip.Level[uint8]{{Width: m.Width, Height: m.Height, Pix: m.U8}}
	for w, h := m.Width, m.Height; w*h > 1; {
		w, h = max(1, w/2), max(1, h/2)
		chain = append(chain, mip.Level[uint8]{Width: w, Height: h, Pix: make([]uint8, 4*w*h)})
	}
	return chain
}

func reduceChain(chain []mip.Level[uint8], filter mip.Filter) {
	for i, level := range chain[1:] {
		mip.Reduce(level, chain[i], 0, level.Height, filter)
	}
}

func (b *bench) kernels() error {
	images, err := b.decodeAll(tunedTextures)
	if err != nil {
		return err
	}
	lights, err := b.decodeAll([]string{"env/qwantani_afternoon_puresky_1k.hdr", "env/garden_nook_1k.hdr"})
	if err != nil {
		return err
	}
	yardstick, err := b.yardstick()
	if err != nil {
		return err
	}
	bc4, _ := encodeAll(images, func(dst []byte, m *pixel.Image) { bc.EncodeBC4(dst, m.U8, m.Width, m.Height) })
	bc5, _ := encodeAll(images, func(dst []byte, m *pixel.Image) { bc.EncodeBC5(dst, m.U8, m.Width, m.Height) })
	bc6h, _ := encodeAll(lights, func(dst []byte, m *pixel.Image) { bc.EncodeBC6H(dst, m.F32, m.Width, m.Height) })
	bc7, _ := encodeAll(images, func(dst []byte, m *pixel.Image) { bc.EncodeBC7(dst, m.U8, m.Width, m.Height, bc.Default) })
	var chains [][]mip.Level[uint8]
	for _, m := range images {
		chains = append(chains, mipChain(m))
	}
	mips := func(filter mip.Filter) timing.Trial {
		return timing.Func(func() error {
			for _, chain := range chains {
				reduceChain(chain, filter)
			}
			return nil
		})
	}
	box := timing.Func(func() error {
		for i, chain := range chains {
			m := nrgba(images[i])
			for _, level := range chain[1:] {
				m = imaging.Resize(m, level.Width, level.Height, imaging.Box)
			}
		}
		return nil
	})
	if err := b.machine.Pin(1); err != nil {
		return err
	}
	// These take milliseconds, so they can afford more runs.
	best, err := timing.Best(3*b.runs, bc4, bc5, bc6h, bc7, box, mips(mip.Color), mips(mip.Normal), mips(mip.Data))
	if err != nil {
		return err
	}
	table.Note("Mpix/s of CPU time on one thread, from whole RGBA images. Intel's encoder is not run: its published rate is scaled by " +
		"bc7e veryfast's rate in this run. A mip chain counts the pixels of its largest level.")
	table.Start("Kernel", "Gibbon", "Against", "Its rate", "Speed", "Target", "Met")
	line := func(name string, ours float64, peer string, theirs, target float64) {
		table.Line(name, fmt.Sprintf("%.0f", ours), peer, fmt.Sprintf("%.0f", theirs), table.Ratio(ours/theirs), fmt.Sprintf("≥ %.2g×", target), table.Met(ours/theirs >= target))
	}
	line("BC4", rate(best[0], images...), "Intel ISPC (scaled)", intelBC4Rate*yardstick/yardstickRate, 1)
	line("BC5", rate(best[1], images...), "Intel ISPC (scaled)", intelBC5Rate*yardstick/yardstickRate, 1)
	line("BC6H", rate(best[2], lights...), "Gibbon's BC7 default", rate(best[3], images...), 1.0/3)
	for i, usage := range []string{"colour in linear light", "normals", "data"} {
		line("Mips, "+usage, rate(best[5+i], images...), "imaging's box filter", rate(best[4], images...), 5)
	}
	return nil
}
