//go:build linux

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/gibbon-engine/gibbon/bench/internal/table"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/internal/showcase"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/vfs"
)

// The level has so many meshes, each with a material and two textures of its own.
const (
	levelMeshes = 96
	textureSide = 2048
)

func ref(kind string, i int) resource.Ref {
	return resource.Ref{GUID: resource.GUID{}.Derive(fmt.Sprint(kind, i))}
}

// level returns a bundle of the level. Some of its materials need pipelines that the plaza does not.
func level() (*gpkg.Bundle, error) {
	var data bytes.Buffer
	var failure error
	writer := gpkg.NewWriter(&data, gpkg.Info{DataVersion: resource.DataVersion})
	add := func(kind, typ string, i int, blob gpkg.Blob) {
		failure = cmp.Or(failure, writer.Add(gpkg.Name{Ref: ref(kind, i), Type: typ, Path: fmt.Sprintf("%s%d.%s.gres", kind, i, typ)}, blob))
	}
	pack := func(packed []byte, err error) gpkg.Blob {
		failure = cmp.Or(failure, err)
		return gpkg.Compressor{}.Compress(packed)
	}
	texture := func(usage resource.Usage, pattern showcase.Pattern) gpkg.Blob {
		layout, body := showcase.Texture(textureSide, usage, pattern)
		packed, err := resource.Pack(layout)
		return pack(append(packed, body...), err)
	}
	color, normal := texture(resource.UsageColor, showcase.TileColor), texture(resource.UsageNormal, showcase.TileNormal)
	for i := range levelMeshes {
		m, slots := showcase.Plain(1, float32(i%4)/3, 0.3, 0, 0.5), [2]resource.Slot{resource.Default[resource.Slot](), resource.Default[resource.Slot]()}
		slots[0].Texture, slots[1].Texture, m.BaseColorTexture, m.NormalTexture = ref("color", i), ref("normal", i), &slots[0], &slots[1]
		switch i % 8 {
		case 0:
			m.AlphaMode = "mask"
		case 1:
			m.Clearcoat = &resource.Clearcoat{Factor: 1}
		}
		mesh, err := showcase.Cook(showcase.Rock(50, 0.5, float64(i)), ref("paint", i))
		if err != nil {
			return nil, err
		}
		add("color", resource.TypeTexture, i, color)
		add("normal", resource.TypeTexture, i, normal)
		add("paint", resource.TypeMaterial, i, pack(resource.Pack(&m)))
		add("mesh", resource.TypeMesh, i, pack(resource.Pack(mesh)))
	}
	if _, err := writer.Close(); cmp.Or(failure, err) != nil {
		return nil, cmp.Or(failure, err)
	}
	return gpkg.Load("level.gpkg", data.Bytes())
}

// stream has the asset library load a level into a moving scene, and times each frame
// from start to start, until nothing has arrived for a while.
func (b *bench) stream(s *showcase.Set) error {
	bundle, err := level()
	if err != nil {
		return err
	}
	library := asset.New(vfs.Bundle(bundle), asset.Options{Renderer: b.Renderer, Budget: 4 << 30})
	defer library.Close()
	s.Views = []render.View{{Viewport: b.viewport, Camera: s.Camera}}
	var loading []asset.Handle[asset.Mesh]
	var intervals []time.Duration
	var worstGPU time.Duration
	before, held, lastChange, last := b.AssetBytes(), b.AssetBytes(), 0, time.Now()
	for frame := -warmUp; frame < lastChange+60 || len(loading) > 0; frame++ {
		if s.NoWait = frame >= 0; frame == 0 {
			for i := range levelMeshes {
				loading = append(loading, asset.Load(library, asset.Meshes, ref("mesh", i), asset.Normal))
			}
		}
		library.Update()
		loading = slices.DeleteFunc(loading, func(h asset.Handle[asset.Mesh]) bool {
			mesh := h.Get()
			if mesh != nil {
				i := float32(len(s.Objects) % levelMeshes)
				s.Add(mesh.Loaded, mesh.Paints[0], showcase.At(1.3*float32(int(i)%12)-7, 6.5+0.1*i/12, 33-1.5*float32(int(i)/12), 0.5))
			}
			return mesh != nil
		})
		animate(s, &s.Views[0], frame)
		if err := b.Render(&s.Snapshot); err != nil {
			return err
		}
		now := time.Now()
		if frame >= 0 {
			intervals, worstGPU = append(intervals, now.Sub(last)), max(worstGPU, b.Times().Total())
		}
		if last = now; b.AssetBytes() != held {
			held, lastChange = b.AssetBytes(), frame
		}
	}
	intervals = intervals[:lastChange+1]
	typical, worst := median(intervals), slices.Max(intervals)
	table.Start("Loaded, MiB", "Frames", "Median frame, ms", "Worst frame, ms", "Worst over median", "Worst on the GPU, ms")
	table.Line(fmt.Sprint((held-before)>>20), fmt.Sprint(len(intervals)), milliseconds(typical),
		fmt.Sprintf("%s (frame %d)", milliseconds(worst), slices.Index(intervals, worst)), table.Ratio(float64(worst)/float64(typical)), milliseconds(worstGPU))
	return library.Faults()
}
