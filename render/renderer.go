// Package render draws snapshots with Vulkan 1.3. It knows no node: a caller loads
// cooked meshes, textures and materials into it, keeps its objects in a [Scene],
// and hands it a [Snapshot] for each frame.
//
// All vertices share one arena and all indices another, all textures are in one
// bindless table, and the GPU culls objects and fills a few indirect draws. A frame
// is a render graph: what no view affects comes first, once; then each view's passes
// (view.go); then the overlays and the windows. A frame like the last one allocates nothing.
//
// A Renderer and all that it made serve one goroutine at a time. Destroy what it
// made before closing it; doing so never disturbs a frame in flight.
//
// Indirect light comes from probes, each with two octahedral maps: the light on a
// surface of each facing, and how far away things are. A surface blends the eight
// around it, less those that Chebyshev's test finds behind a wall. Live probes lie
// in up to four cascades that scroll with the camera, and rest 64 rounds after the
// last change. Smooth surfaces trace one reflection ray a pixel in their place,
// which is averaged over frames and filtered within its lobe. Ambient occlusion
// only darkens these, so nothing is counted twice.
//
// A view takes 60 bytes a pixel and 64 MiB of sun shadow maps. Probes add 16 bytes
// a pixel and, when live, 46 MiB; reflections add 48 bytes a pixel. A posed object
// adds 32 bytes a vertex. Acceleration structures are not compacted, and are
// outside the asset library's budget.
package render

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/zeebo/xxh3"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/graph"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/render/vk"
	"github.com/gibbon-engine/gibbon/resource"
)

// albedoSide is ALBEDO_SIDE of shaders/microfacet.glsl.
const albedoSide = 32

// A Renderer draws on one device.
type Renderer struct {
	device                     *gpu.Device
	vertices, indices, records *gpu.Arena
	textureBytes               uint64
	streaming                  []*Texture
	// These count changes to assets: of any texture, of what casts shadows, and destructions.
	edits, reshapes, removals uint64

	meshVertex      []byte
	stock           *Shader
	defaultMaterial *Material
	computes        map[string]*gpu.Pending
	albedos         bound
	// The samplers of the engine's own images.
	smoothSampler, shadowSampler, skySampler uint32

	// What culling fills. Views and cascades take turns with them.
	commands, instances, details *gpu.Buffer
	reports                      [3]report

	graph        gpu.Graph
	frame        Frame
	empty        Scene
	lighting     lighting
	lightsHash   uint64
	deformations deformations
	tracer       tracer
	waiting      bool // this frame leaves out something whose pipeline or structure is not ready
}

// Probe lists this machine's graphics devices, starting with the one that [New]
// takes. If none will do, the error says why and what to install.
func Probe() ([]gpu.Adapter, error) { return gpu.Probe() }

// New opens the best device. To show frames in windows, give it one of them;
// with nil it needs no display.
func New(window gpu.Window) (*Renderer, error) {
	device, err := gpu.Open(window)
	if err != nil {
		return nil, err
	}
	r := &Renderer{device: device, computes: map[string]*gpu.Pending{}, tracer: tracer{budget: buildBatch}}
	r.frame.renderer, r.frame.Graph = r, &r.graph
	if err := r.create(); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

func (r *Renderer) create() (err error) {
	for _, arena := range []**gpu.Arena{&r.vertices, &r.indices, &r.records} {
		if *arena, err = r.device.NewArena(); err != nil {
			return err
		}
	}
	smooth := gpu.Sampler{
		Magnify: vk.FilterLinear, Minify: vk.FilterLinear, Mips: vk.SamplerMipmapModeLinear, Isotropic: true,
		WrapU: vk.SamplerAddressModeClampToEdge, WrapV: vk.SamplerAddressModeClampToEdge,
	}
	shadow, sky := smooth, smooth
	shadow.Compare, shadow.Mips, sky.WrapU = true, vk.SamplerMipmapModeNearest, vk.SamplerAddressModeRepeat
	for i, index := range []*uint32{&r.smoothSampler, &r.shadowSampler, &r.skySampler} {
		if *index, err = r.device.SamplerIndex([]gpu.Sampler{smooth, shadow, sky}[i]); err != nil {
			return err
		}
	}
	if err := r.createStock(); err != nil {
		return err
	}
	r.defaultMaterial, err = r.NewMaterial(new(resource.Default[resource.Material]()), nil)
	return err
}

// Close waits for the GPU and releases the device. If the Vulkan validation layer
// is on and ever complained, the error holds its messages.
func (r *Renderer) Close() error {
	r.stock.Destroy()
	for _, pending := range r.computes {
		p, _ := pending.Wait() // a failure was reported by the frame that needed it
		p.Destroy()
	}
	for _, b := range [...]*gpu.Buffer{
		r.commands, r.instances, r.details, r.lighting.buffer, r.deformations.buffer, r.reports[0].buffer, r.reports[1].buffer, r.reports[2].buffer,
	} {
		b.Destroy()
	}
	r.tracer.destroy()
	r.empty.Destroy()
	r.release(&r.albedos)
	r.vertices.Destroy()
	r.indices.Destroy()
	r.records.Destroy()
	return r.device.Close()
}

// Device returns the device, for overlays and effects to make their own objects on.
func (r *Renderer) Device() *gpu.Device { return r.device }

// UsePipelineCache keeps compiled pipelines in a folder from one run to the next.
// Call it before the first frame; Close writes the file.
func (r *Renderer) UsePipelineCache(dir string) error { return r.device.UseCache(dir) }

// FrameNumber returns the number of the frame that is drawn next. Loading much at
// once, and waiting for the GPU, each use up numbers too.
func (r *Renderer) FrameNumber() uint64 { return r.device.Number() }

// AssetBytes returns how much of the GPU's memory meshes, poses, materials and textures take.
func (r *Renderer) AssetBytes() int64 {
	return int64(r.textureBytes + r.vertices.Used + r.indices.Used + r.records.Used)
}

type (
	// FrameTimes is how long the GPU took over the passes of one frame.
	FrameTimes = gpu.Times
	// A PassTime is one of those passes.
	PassTime = gpu.PassTime
)

// Times returns the latest frame that the GPU is known to have finished. Its passes
// are valid until the renderer is next used.
func (r *Renderer) Times() FrameTimes { return r.device.Times() }

// Render draws a frame. It returns once the GPU has the work, and waits only
// when that is two frames behind. After an error the renderer can only be closed.
func (r *Renderer) Render(s *Snapshot) error { return r.run(s, false) }

// Survey draws nothing, and finds at once what detail a snapshot's views want of
// each mesh and texture. Render finds the same, and tells two frames later.
func (r *Renderer) Survey(s *Snapshot) error {
	if err := r.run(s, true); err != nil {
		return err
	}
	return r.Finish()
}

// Finish completes the textures that are streaming, and waits until the GPU has done all frames.
func (r *Renderer) Finish() error {
	if err := r.stream(math.MaxInt); err != nil {
		return err
	}
	err := r.device.Finish()
	r.readReports()
	return err
}

func (r *Renderer) run(s *Snapshot, onlyCull bool) error {
	f, scenic, exposure := &r.frame, false, float32(0)
	for i := range s.Views {
		view := &s.Views[i]
		if view.Viewport == nil || view.Viewport.picture.image == nil {
			return fmt.Errorf("view %d of the snapshot has no viewport", i)
		}
		if !view.Flat {
			scenic, exposure = true, max(exposure, view.Camera.Exposure)
		}
	}
	if err := f.begin(s, scenic, exposure); err != nil {
		return err
	}
	if scenic {
		f.addScene(s, onlyCull)
	}
	if !onlyCull && f.err == nil {
		f.addOutputs(s)
	}
	return f.end(scenic && !onlyCull)
}

// begin starts a frame. If it is scenic, it readies the scene, and the lights for views with at most that exposure.
func (f *Frame) begin(s *Snapshot, scenic bool, exposure float32) (err error) {
	r := f.renderer
	if err := cmp.Or(f.err, r.stream(streamBudget)); err != nil {
		return err
	}
	if f.GPU, err = r.device.Frame(); err != nil {
		return err
	}
	r.readReports()
	r.graph.Reset()
	f.scene, f.uniforms, f.culled, r.waiting = cmp.Or(s.Scene, &r.empty), gpu.Uniforms{}, commandRange{}, false
	f.dispatches.used, f.transfers.used, f.draws.used, f.builds.used, f.indirect = 0, 0, 0, 0, s.Indirect
	if scenic {
		if err := f.scene.prepare(r, s.Time); err != nil {
			return err
		}
		r.lighting.gather(s.Lights, exposure)
	}
	return nil
}

// end records and submits the frame.
func (f *Frame) end(drewScene bool) error {
	r := f.renderer
	if f.err == nil {
		f.fail(r.graph.Run(f.GPU))
	}
	if f.err != nil {
		return f.err
	}
	if drewScene {
		f.scene.drawn()
	}
	return r.device.Submit()
}

// addCommon adds the work that no view affects, and returns what all views' records start as.
func (f *Frame) addCommon(s *Snapshot) (common viewRecord) {
	r, scene := f.renderer, f.scene
	scene.objects.upload(f)
	scene.parts.upload(f)
	scene.rows.upload(f)
	lights := gpu.Bytes(r.lighting.records)
	if hash := xxh3.Hash(lights); hash != r.lightsHash {
		f.upload("lights", &r.lighting.buffer, lights, nil)
		if r.lightsHash = hash; f.err == nil {
			f.Graph.Keep(r.lighting.buffer, 0)
		}
	}
	f.fit(&r.commands, max((uint64(scene.commands)+uint64(len(scene.ordered)))*commandBytes, zeroedAhead), gpu.OnDevice)
	f.fit(&r.instances, (uint64(scene.instances)+uint64(len(scene.ordered)))*instanceBytes, gpu.OnDevice)
	f.fit(&r.details, uint64(len(scene.groups))*detailBytes, gpu.OnDevice)
	if f.err != nil {
		return common
	}
	common = viewRecord{
		vertices: r.vertices.Buffer.Address, records: r.records.Buffer.Address, objects: scene.objects.buffer.Address,
		instances: r.instances.Address, lights: r.lighting.buffer.Address,
		time: s.Time, frame: scene.frame, directionalCount: uint32(r.lighting.directional), lightCount: uint32(len(r.lighting.records)),
		albedos: r.albedos.index, smoothSampler: r.smoothSampler, shadowSampler: r.shadowSampler,
		sky: s.Sky, environment: s.Environment.record(r.skySampler), diffuse: none, glossy: none,
	}
	for i := range s.Sky.Panels {
		if s.Sky.Panels[i].Radiance != (space.Vec{}) {
			common.panelCount = uint32(i + 1)
		}
	}
	f.setView(&common)
	f.addDeformations()
	return common
}

// addScene adds the views that show the scene, and what they stand on.
func (f *Frame) addScene(s *Snapshot, onlyCull bool) {
	r, scene := f.renderer, f.scene
	if !onlyCull {
		f.startPasses(s)
	}
	common := f.addCommon(s)
	if !onlyCull && r.CanTrace() && (f.indirect.Live || f.indirect.Reflections > 0) {
		f.addTracing(&common, s.NoWait)
	}
	if f.err != nil {
		return
	}
	f.zero("cull", r.details, uint64(len(scene.groups))*detailBytes)
	for i := range s.Views {
		if !s.Views[i].Flat {
			f.addView(&s.Views[i], &common, onlyCull)
		}
	}
	f.addReport()
}

// startPasses readies what the mesh passes of a snapshot's views stand on.
func (f *Frame) startPasses(s *Snapshot) {
	r := f.renderer
	var shadows, ids bool
	for i := range s.Views {
		if view := &s.Views[i]; !view.Flat {
			shadows, ids = shadows || view.Without&Shadows == 0, ids || view.wantsIDs()
		}
	}
	passes := append(make([]meshPass, 0, 4), prepass, forwardPass)
	if shadows && r.lighting.sunCasts {
		passes = append(passes, shadowPass)
	}
	if ids {
		passes = append(passes, idPass)
	}
	f.startPipelines(s.NoWait, passes...)
	f.lampsWait = shadows && r.lighting.casting > 0 && !f.startPass(lampPass) && s.NoWait
	r.waiting = r.waiting || f.lampsWait
	f.startIndirect(s.NoWait)
	f.addAlbedos()
}

func (f *Frame) addAlbedos() {
	if r := f.renderer; r.albedos.image == nil {
		if r.albedos = f.newBound(gpu.ImageSpec{Name: "albedos", Width: albedoSide, Height: albedoSide, Format: radianceFormat, Usage: computed}); f.err == nil {
			f.screen("albedos", "albedo.comp", nil, r.albedos.image)
			f.Graph.Keep(r.albedos.image, graph.FragmentRead)
		}
	}
}

// addOutputs adds the flat views, the overlays and the windows.
func (f *Frame) addOutputs(s *Snapshot) {
	for i := range s.Views {
		v := s.Views[i].Viewport
		if v.drawn = true; s.Views[i].Flat {
			f.addDraw("clear", forwardPass, nil, 0, cleared(v.picture.image))
			v.mapped, v.pickable, v.temporal = nil, false, temporal{}
		}
	}
	for _, o := range s.Overlays {
		f.fail(o.AddPasses(f))
	}
	for i := range s.Views {
		view := &s.Views[i]
		f.Graph.Keep(view.Viewport.picture.image, 0)
		if view.Window != nil && f.err == nil {
			view.Window.add(f, view.Viewport.picture.image)
		}
	}
}
