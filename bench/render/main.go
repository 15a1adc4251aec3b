//go:build linux

// Command render times the renderer on this machine's graphics device, on the scenes
// of package showcase, and while a level streams in. It prints Markdown.
//
//	go run ./bench/render [-size 1920x1080] [-frames 300] [-reflections 0.6] [-o DIR] [plaza] [field] [plaza-traced] [field-traced] [stream]
package main

import (
	"errors"
	"flag"
	"fmt"
	"image/png"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/gibbon-engine/gibbon/bench/internal/table"
	"github.com/gibbon-engine/gibbon/internal/showcase"
	"github.com/gibbon-engine/gibbon/render"
)

// A bench is a renderer with one viewport.
type bench struct {
	*render.Renderer
	viewport *render.Viewport
	frames   int
	out      string
	roughest float64
}

func main() {
	var b bench
	size := flag.String("size", "1920x1080", "of the picture")
	flag.IntVar(&b.frames, "frames", 300, "to time in each run")
	flag.StringVar(&b.out, "o", "", "a folder for a picture of each scene")
	flag.Float64Var(&b.roughest, "reflections", 0.6, "the greatest roughness whose reflections are traced")
	flag.Parse()
	var width, height int
	if _, err := fmt.Sscanf(*size, "%dx%d", &width, &height); err != nil || b.frames < 1 {
		log.Fatal("the size is WxH, and there is at least one frame")
	}
	if err := b.run(width, height, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(width, height int, names []string) (err error) {
	if b.Renderer, err = render.New(nil); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.Close()) }()
	if b.viewport, err = b.NewViewport(width, height); err != nil {
		return err
	}
	defer b.viewport.Destroy()
	table.Note("%v, %d×%d, medians of %d frames.", b.Device().Adapter, width, height, b.frames)
	for _, part := range []struct {
		name  string
		scene func(*render.Renderer) *showcase.Set
		run   func(*showcase.Set) error
	}{
		{"plaza", showcase.Plaza, b.passes},
		{"field", showcase.Field, b.passes},
		{"plaza-traced", showcase.Plaza, b.traced},
		{"field-traced", showcase.Field, b.traced},
		{"stream", showcase.Plaza, b.stream},
	} {
		if len(names) > 0 && !slices.Contains(names, part.name) {
			continue
		}
		s := part.scene(b.Renderer)
		table.Note("%s: %d objects, %d triangles, %d lights.", part.name, s.Scene.Len(), s.Triangles, len(s.Lights))
		if err = s.Err; err == nil {
			err = errors.Join(part.run(s), b.capture(part.name))
		}
		if s.Close(); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) capture(name string) error {
	if b.out == "" {
		return nil
	}
	picture, err := b.viewport.Capture()
	if err != nil {
		return err
	}
	file, err := os.Create(filepath.Join(b.out, name+".png"))
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(file, picture), file.Close())
}
