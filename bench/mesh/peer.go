//go:build linux

package main

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/gibbon-engine/gibbon/internal/mesh"
	"github.com/gibbon-engine/gibbon/resource"
)

//go:embed driver/driver.cpp
var driverSource []byte

func (b *bench) write(name string, data []byte) {
	b.try(func() error { return os.WriteFile(filepath.Join(b.dir, name), data, 0o600) })
}

// command runs a program in the benchmark's folder, and scans the numbers that it prints.
func (b *bench) command(args []string, numbers ...*float64) {
	b.try(func() error {
		cmd := exec.CommandContext(b.ctx, args[0], args[1:]...)
		cmd.Dir, cmd.Stderr = b.dir, os.Stderr
		out, err := cmd.Output()
		for i, text := 0, bytes.NewReader(out); err == nil && i < len(numbers); i++ {
			_, err = fmt.Fscan(text, numbers[i])
		}
		if err != nil {
			return fmt.Errorf("%s: %w (the benchmark needs g++ and libmeshoptimizer-dev)", args[0], err)
		}
		return nil
	})
}

func (b *bench) compile() {
	b.write("driver.cpp", driverSource)
	b.command([]string{"g++", "-O2", "-std=c++17", "-o", "driver", "driver.cpp", "-lmeshoptimizer"})
}

// share gives the driver the mesh to work on.
func (b *bench) share(indices []uint32, attributes [3]mesh.Attribute) {
	if b.err != nil {
		return
	}
	var vertices resource.Array[float32]
	for v := range len(attributes[0].Values) / 3 {
		for _, a := range attributes {
			vertices = append(vertices, a.Values[v*a.Width:][:a.Width]...)
		}
	}
	b.write("vertices", vertices.Bytes())
	b.write("indices", resource.Array[uint32](indices).Bytes())
}

// peer runs one of meshoptimizer's steps.
func (b *bench) peer(step string) (ms float64, result []uint32) {
	var seconds float64
	b.command([]string{"./driver", step}, &seconds)
	b.try(func() error {
		data, err := os.ReadFile(filepath.Join(b.dir, "result"))
		if err == nil {
			result = make([]uint32, len(data)/4)
			_, err = binary.Decode(data, binary.LittleEndian, result)
		}
		return err
	})
	return 1000 * seconds, result
}

// acmr returns meshoptimizer's count of vertices shaded per triangle, for two kinds of GPU.
func (b *bench) acmr(indices []uint32) (acmr [2]float64) {
	b.write("result", resource.Array[uint32](indices).Bytes())
	b.command([]string{"./driver", "acmr"}, &acmr[0], &acmr[1])
	return acmr
}
