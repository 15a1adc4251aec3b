// Generate compiles one of the engine's shaders, and stores its SPIR-V compressed,
// which takes a quarter of the room in a game's player.
//
//	generate -o FILE [GLSLANG'S ARGUMENTS...]
package main

import (
	"context"
	"log"
	"os"
	"os/exec"

	"github.com/klauspost/compress/zstd"
)

func main() {
	if len(os.Args) < 4 || os.Args[1] != "-o" {
		log.Fatal("usage: generate -o FILE [GLSLANG'S ARGUMENTS...]")
	}
	if err := compile(os.Args[2], os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func compile(file string, args []string) error {
	cmd := exec.CommandContext(context.Background(), "../.tools/conda/bin/glslang", append([]string{"--quiet", "--target-env", "vulkan1.3", "-g0"}, args...)...)
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	if err := cmd.Run(); err != nil {
		return err
	}
	code, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBetterCompression), zstd.WithEncoderConcurrency(1))
	if err != nil {
		return err
	}
	return os.WriteFile(file, encoder.EncodeAll(code, nil), 0o666)
}
