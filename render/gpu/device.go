// Package gpu is the renderer's hold on a Vulkan 1.3 device: memory, buffers,
// images, pipelines, swapchains, and the recording of a render graph. It knows
// no scene and no shader.
//
// Work is recorded into the current [Frame], and two frames are in flight at
// most. Destroying an object takes effect once the GPU is done with it. Every
// buffer and image carries its [graph.State], so no caller writes a barrier.
//
// A Device and all that it made serve one goroutine at a time. After an error
// from recording or submitting, only destroying and closing are valid.
package gpu

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/gibbon-engine/gibbon/render/vk"
)

// A Device is an open graphics device with one queue.
type Device struct {
	Adapter Adapter
	// Timed, where set, hears each frame's [Device.Times] as it becomes known.
	Timed func(Times)

	instance *instance
	vk       *vk.Commands
	handle   vk.Device
	queue    vk.Queue
	memory   heap
	bindings bindings
	cache    pipelineCache
	times    Times

	frames    [framesInFlight]Frame
	current   int
	submitted uint64   // frames
	retired   []func() // run after the frame that is submitted next
}

// Open opens the best adapter. Given a window, it takes one that can present to
// it, and the device can make swapchains.
func Open(window Window) (*Device, error) {
	var extensions []string
	if window != nil {
		extensions = window.InstanceExtensions()
	}
	in, err := openInstance(extensions)
	if err != nil {
		return nil, err
	}
	d := &Device{instance: in, vk: in.vk}
	if err := d.open(window); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

func (d *Device) open(window Window) error {
	var surface vk.SurfaceKHR
	var extensions []string
	if window != nil {
		var err error
		if surface, err = d.instance.createSurface(window); err != nil {
			return err
		}
		defer d.vk.DestroySurfaceKHR(d.instance.handle, surface, nil)
		extensions = append(extensions, vk.KHRSwapchainExtensionName)
	}
	adapters, err := d.instance.adapters(surface)
	if err != nil {
		return err
	}
	d.Adapter = adapters[0]
	if err := d.create(extensions); err != nil {
		return fmt.Errorf("cannot open %v: %w", d.Adapter, err)
	}
	d.vk.GetPhysicalDeviceMemoryProperties(d.Adapter.handle, &d.memory.properties)
	if err := d.createBindings(); err != nil {
		return err
	}
	for i := range d.frames {
		if err := d.frames[i].create(d); err != nil {
			return err
		}
	}
	return nil
}

func (d *Device) create(extensions []string) error {
	if d.Adapter.portable {
		extensions = append(extensions, vk.KHRPortabilitySubsetExtensionName)
	}
	f := newFeatures(d.Adapter.portable)
	for _, flag := range f.required() {
		*flag = vk.True
	}
	f.v10.Features.SamplerAnisotropy = boolean(d.Adapter.anisotropy)
	if d.Adapter.Tracing != NoTracing {
		names, flags := f.addTracing(d.Adapter.Tracing)
		extensions = append(extensions, names...)
		for _, flag := range flags {
			*flag = vk.True
		}
	}
	info := vk.DeviceCreateInfo{
		SType: vk.StructureTypeDeviceCreateInfo, Next: unsafe.Pointer(&f.v10),
		QueueCreateInfoCount: 1,
		QueueCreateInfos: &vk.DeviceQueueCreateInfo{
			SType: vk.StructureTypeDeviceQueueCreateInfo, QueueFamilyIndex: d.Adapter.family,
			QueueCount: 1, QueuePriorities: new(float32(1)),
		},
	}
	info.EnabledExtensionCount, info.EnabledExtensionNames = cStrings(extensions)
	if err := d.vk.CreateDevice(d.Adapter.handle, &info, nil, &d.handle); err != nil {
		return err
	}
	d.vk.LoadDevice(d.instance.handle, d.handle)
	d.vk.GetDeviceQueue(d.handle, d.Adapter.family, 0, &d.queue)
	return nil
}

// Close waits for the GPU and releases the device; what it made must have been
// destroyed. If the validation layer is on and ever complained, the error holds
// its messages.
func (d *Device) Close() error {
	var err error
	if d.handle != 0 {
		err = d.vk.DeviceWaitIdle(d.handle)
		for i := range d.frames {
			d.frames[i].destroy()
		}
		runAll(&d.retired)
		d.destroyBindings()
		d.closeCache()
		d.vk.DestroyDevice(d.handle, nil)
	}
	d.instance.close()
	return errors.Join(err, d.instance.log.err())
}

// Retire calls release once the GPU has finished all work recorded so far.
func (d *Device) Retire(release func()) { d.retired = append(d.retired, release) }

func runAll(list *[]func()) {
	for _, f := range *list {
		f()
	}
	clear(*list)
	*list = (*list)[:0]
}

func boolean(b bool) uint32 {
	if b {
		return vk.True
	}
	return vk.False
}
