package canvas

import (
	"image"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/graph"
	"github.com/gibbon-engine/gibbon/render/vk"
)

const (
	shrink    = 4 // how much smaller the blurred images are
	groupSide = 8 // of shaders/blur.comp
)

// blurRecord is one step's parameters. First and last are the corners of what it writes.
type blurRecord struct {
	first, last, direction [2]int32
	deviation              float32
	filtering              uint32
}

type blurPass struct {
	pipeline   *gpu.Pipeline
	from, to   [1]*gpu.Image
	size       image.Point
	parameters gpu.Span
}

func (o *Overlay) prepareBlur() (err error) {
	c := o.compositor
	if c.blur == nil {
		if c.blur, err = c.device.NewCompute(blurShader); err != nil {
			return err
		}
	}
	width, height := o.viewport.Size()
	spec := gpu.ImageSpec{Name: "backdrop", Width: (width + shrink - 1) / shrink, Height: (height + shrink - 1) / shrink, Usage: vk.ImageUsageStorage}
	for i := range o.small {
		if m := &o.small[i]; m.Image == nil || m.Width != spec.Width || m.Height != spec.Height {
			c.unbind(m)
			if *m, err = c.newBound(spec); err != nil {
				return err
			}
		}
	}
	return nil
}

// addBlur declares the passes that leave a layer's backdrop in the first small image.
func (o *Overlay) addBlur(f *render.Frame, passes *[3]blurPass, l layer) error {
	filtering, err := o.compositor.sampler(View{})
	if err != nil {
		return err
	}
	reach := l.region.Inset(-3*l.blur - 2*shrink)
	area := image.Rect(int(reach.X/shrink), int(reach.Y/shrink), int(reach.Max().X/shrink)+1, int(reach.Max().Y/shrink)+1).Intersect(o.small[0].Bounds(0))
	images := [...]*gpu.Image{o.viewport.Picture(), o.small[0].Image, o.small[1].Image, o.small[0].Image}
	for i, direction := range [...][2]int32{{}, {1, 0}, {0, 1}} {
		record := [1]blurRecord{{
			[2]int32{int32(area.Min.X), int32(area.Min.Y)}, [2]int32{int32(area.Max.X - 1), int32(area.Max.Y - 1)},
			direction, max(l.blur/shrink, 0.1), filtering,
		}}
		p := &passes[i]
		*p = blurPass{pipeline: o.compositor.blur, from: [1]*gpu.Image{images[i]}, to: [1]*gpu.Image{images[i+1]}, size: area.Size()}
		if p.parameters, err = f.GPU.Push(gpu.Bytes(record[:])); err != nil {
			return err
		}
		pass := f.Graph.AddPass("blur", p)
		pass.Read(images[i], graph.ComputeRead)
		pass.Overwrite(images[i+1], graph.ComputeWrite)
	}
	return nil
}

func (p *blurPass) Record(f *gpu.Frame) error {
	f.SetParameters(p.parameters)
	return f.Dispatch(p.pipeline, (p.size.X+groupSide-1)/groupSide, (p.size.Y+groupSide-1)/groupSide, p.from[:], p.to[:])
}
