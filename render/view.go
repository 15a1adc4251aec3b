package render

import (
	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/graph"
)

// maxOutline bounds the pixels that the outline looks through.
const maxOutline = 8

func (v *View) wantsIDs() bool { return v.Pick || v.Outline.Width > 0 }

// addView adds the passes of one view, whose record starts as common. With onlyCull
// it draws nothing, and only finds what detail the view wants.
func (f *Frame) addView(view *View, common *viewRecord, onlyCull bool) {
	r, scene, v, record := f.renderer, f.scene, view.Viewport, *common
	width, height := v.Size()
	record.size, record.debug = [2]float32{float32(width), float32(height)}, view.Debug
	view.Camera.describe(&record)
	if l := &r.lighting; view.Without&Shadows == 0 && l.sunCasts && fitCascades(&record, &view.Camera, l.records[0].position, scene.bounds, l.sunRange) {
		record.shadowSize = float32(shadowSize(width, height))
	}
	cull := cullParameters{pixels: record.size[1] / 2 / record.up.Length(), level: uint32(max(view.LOD, 0))}
	if onlyCull {
		if record.shadowSize > 0 {
			f.surveyShadows(&record, view)
		}
		v.lamps.survey(f, &record, view)
		f.setView(&record)
		f.addCull("cull", cull, nil)
		return
	}

	v.ordering.sort(scene, record.forward)
	v.fit(f, view)
	if record.shadowSize > 0 {
		v.shadows.fit(f, &record)
	}
	words := r.lighting.describeClusters(&record, view.Camera.Near, scene.bounds)
	if words > 0 {
		f.fit(&v.clusters, 4*uint64(words), gpu.OnDevice)
	}
	if f.err != nil {
		return
	}
	if words > 0 {
		record.clusters = v.clusters.Address
	}
	record.surfaces, record.visibility, record.behind = v.surfaces.index, v.visibility.index, v.behind.index
	v.lamps.update(f, &record, view)
	if v.prepareIndirect(f, view, &record); f.err != nil {
		return
	}
	pictures := v.compare(f, view, &record)

	if record.shadowSize > 0 {
		v.shadows.add(f, &record, view)
	}
	f.setView(&record)
	steady := f.uniforms
	f.addCull("cull", cull, v.ordering.parts)
	if words > 0 {
		v.lamps.readTable(f.addClusters(&record, v.clusters, words), &record, graph.ComputeRead)
	}
	result := v.radiance
	for range pictures {
		if view.Without&Antialiasing != 0 {
			v.addPicture(f, view, &record)
			break
		}
		jittered := record
		jittered.shift(v.number)
		jittered.noise, jittered.mipBias, v.number = v.number%64, -0.5, v.number+1
		f.setView(&jittered)
		v.addPicture(f, view, &record)
		result = v.addResolve(f, view.Camera.ToneMap)
	}
	if f.Graph.Keep(result, 0); v.reflections.scene != nil {
		f.Graph.Keep(v.reflections.histories[0], 0)
	}
	v.addFinish(f, view, &record, result, steady)
}

// addPicture adds the passes that fill the viewport's radiance.
func (v *Viewport) addPicture(f *Frame, view *View, record *viewRecord) {
	batches := f.scene.batches
	f.addDraw("prepass", prepass, batches, 0, cleared(v.surfaces.image), cleared(v.velocity), cleared(v.depth))
	occlusion, occluded := v.surfaces.image, view.Without&Occlusion == 0 && len(batches) > 0
	if occluded {
		occlusion = v.occlusion
		f.screen("occlusion", "occlusion.comp", nil, occlusion, v.depth, v.surfaces.image)
	}
	pass := f.Compute("visibility", f.computePipeline("visibility.comp"), bytesOf(new(flag(occluded))),
		[]*gpu.Image{v.depth, v.surfaces.image, occlusion}, []*gpu.Image{v.visibility.image, v.radiance})
	v.shadows.read(pass, record, graph.ComputeRead)
	if v.lamps.read(pass, record, graph.ComputeRead); record.lampMapCount > 0 {
		pass.Overwrite(v.lamps.shares, graph.ComputeWrite)
	}
	if record.diffuse != none {
		v.addIndirect(f)
	}
	v.addReflections(f, view, record)

	pass = f.addDraw("forward", forwardPass, batches, ordered, loaded(v.radiance), loaded(v.depth))
	pass.Read(v.visibility.image, graph.FragmentRead)
	pass.Read(v.surfaces.image, graph.FragmentRead)
	if record.lampMapCount > 0 {
		pass.Read(v.lamps.shares, graph.FragmentRead)
	}
	v.lamps.readTable(pass, record, graph.FragmentRead)
	v.readLights(f, pass, record)
	if record.diffuse != none {
		pass.Read(v.diffuse.image, graph.FragmentRead)
		pass.Read(v.glossy.image, graph.FragmentRead)
	}
	if len(v.ordering.parts) == 0 {
		return
	}
	if v.ordering.transmits {
		pass = f.Graph.AddPass("transmission", (*behindPass)(v))
		pass.Read(v.radiance, graph.CopySource)
		pass.Overwrite(v.behind.image, graph.CopySource|graph.CopyDestination)
	}
	pass = f.addDraw("blended", forwardPass, v.ordering.batches, 0, loaded(v.radiance), loaded(v.depth))
	v.readLights(f, pass, record)
	v.shadows.read(pass, record, graph.FragmentRead)
	v.lamps.read(pass, record, graph.FragmentRead)
	v.readProbes(pass, graph.FragmentRead)
	if v.ordering.transmits {
		pass.Read(v.behind.image, graph.FragmentRead)
	}
}

func (v *Viewport) readLights(f *Frame, pass gpu.Pass, record *viewRecord) {
	pass.Read(f.renderer.albedos.image, graph.FragmentRead)
	pass.Read(f.renderer.lighting.buffer, graph.FragmentRead)
	if record.clusters != 0 {
		pass.Read(v.clusters, graph.FragmentRead)
	}
}

// A behindPass copies the solid scene, with mips, for what transmits to show.
type behindPass Viewport

func (p *behindPass) Record(f *gpu.Frame) error {
	f.BlitWithMips(p.radiance, p.behind.image)
	return nil
}

// addFinish adds the passes from the antialiased radiance to the picture. Steady is the view without jitter.
func (v *Viewport) addFinish(f *Frame, view *View, record *viewRecord, radiance *gpu.Image, steady gpu.Uniforms) {
	picture, curve := v.picture.image, view.Camera.ToneMap
	if view.Debug != 0 {
		curve = Linear
	} else {
		for i, effect := range view.Camera.Effects {
			effect.Apply(f, radiance, v.depth, v.surfaces.image, v.effects[i%2])
			radiance = v.effects[i%2]
		}
	}
	v.mapped = radiance
	if view.Debug < DebugDepth {
		f.screen("tone map", "tonemap.comp", bytesOf(&curve), picture, radiance)
	} else if pass := f.screen("debug", "debug.comp", nil, picture, v.depth, v.surfaces.image, v.velocity, v.visibility.image); record.clusters != 0 {
		pass.Read(v.clusters, graph.ComputeRead)
	}

	if v.pickable = view.wantsIDs(); !v.pickable {
		return
	}
	f.uniforms = steady
	f.addDraw("ids", idPass, f.scene.batches, 0, cleared(v.ids), cleared(v.idDepth))
	f.Graph.Keep(v.ids, 0)
	f.Graph.Keep(v.idDepth, 0)
	if outline := view.Outline; outline.Width > 0 {
		outline.Width = min(outline.Width, maxOutline)
		f.screen("outline", "outline.comp", bytesOf(&outline), picture, v.ids).Read(picture, graph.ComputeRead)
	}
}
