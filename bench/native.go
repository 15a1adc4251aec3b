//go:build linux

package main

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gibbon-engine/gibbon/bench/internal/timing"
	"github.com/gibbon-engine/gibbon/internal/bc"
	"github.com/gibbon-engine/gibbon/internal/mip"
)

// nativeChain times the fastest chain that can be put together by hand, on PNGs of the corpus.
// It is a sum: testdata/chain.c is run, and bc7f default's time is derived from the yardstick.
func (b *bench) nativeChain(files []string) (timing.Trial, error) {
	yardstick, err := b.yardstick()
	if err != nil {
		return nil, err
	}
	driver := b.temp("chain")
	if _, err := timing.Command(exec.Command("gcc", "-O3", "-march=native", "-o", driver, "bench/testdata/chain.c", "-lpng", "-lzstd")); err != nil {
		return nil, err
	}
	images, err := b.decodeAll(files)
	if err != nil {
		return nil, err
	}
	pixels := 0
	for i, m := range images {
		chain := mipChain(m)
		reduceChain(chain, mip.Color)
		var blocks []byte
		for _, level := range chain {
			dst := make([]byte, 16*bc.Blocks(level.Width, level.Height))
			bc.EncodeBC7(dst, level.Pix, level.Width, level.Height, bc.Default)
			blocks, pixels = append(blocks, dst...), pixels+level.Width*level.Height
		}
		if err := write(b.temp(strconv.Itoa(i)+".bc7"), blocks); err != nil {
			return nil, err
		}
	}
	encoding := time.Duration(float64(pixels) / (bc7fDefaultFactor * yardstick) * float64(time.Microsecond))
	return func() (timing.Sample, error) {
		total, out := timing.Sample{CPU: encoding, Wall: encoding}, b.temp("packed")
		if err := errors.Join(empty(out), settle(out)); err != nil {
			return total, err
		}
		for i, file := range files {
			s, _, err := b.run(b.peer(out, driver, filepath.Join(b.corpus, file), b.temp(strconv.Itoa(i)+".bc7"), strconv.Itoa(i)))
			if err != nil {
				return total, err
			}
			total = total.Plus(s)
		}
		return total, produced(filepath.Join(out, "*"), len(files), 1<<20)
	}, nil
}
