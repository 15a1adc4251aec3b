package gpu

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gibbon-engine/gibbon/render/graph"
	"github.com/gibbon-engine/gibbon/render/vk"
)

// A Window is what a windowing system gives Vulkan to present to.
type Window interface {
	// InstanceExtensions names the extensions that CreateSurface needs.
	InstanceExtensions() []string
	// CreateSurface returns a VkSurfaceKHR of the VkInstance, for the caller to destroy.
	CreateSurface(instance uintptr) (uintptr, error)
	// PixelSize returns the size to draw at, which is zero while nothing shows.
	PixelSize() (width, height int)
}

// presentStage is where a frame waits for a swapchain image, and where it hands
// it back: the image is only ever copied to.
const presentStage = vk.PipelineStage2AllTransfer

// A Swapchain is the images of a window. It follows the window's size. Its
// images take colours that are already encoded as sRGB.
type Swapchain struct {
	device        *Device
	window        Window
	surface       vk.SurfaceKHR
	format        vk.Format
	handle        vk.SwapchainKHR
	width, height int // of the window when the images were made
	stale         bool
	images        []Image
	acquired      [framesInFlight]vk.Semaphore
	drawn         []vk.Semaphore // one for each image
	index         uint32
	info          vk.PresentInfoKHR
}

func (in *instance) createSurface(w Window) (vk.SurfaceKHR, error) {
	surface, err := w.CreateSurface(uintptr(in.handle))
	return vk.SurfaceKHR(surface), err
}

// NewSwapchain returns a swapchain for a window. The device must have been
// opened with a window, this one or another.
func (d *Device) NewSwapchain(w Window) (*Swapchain, error) {
	surface, err := d.instance.createSurface(w)
	if err != nil {
		return nil, err
	}
	s := &Swapchain{device: d, window: w, surface: surface, stale: true}
	if err := s.create(); err != nil {
		return nil, errors.Join(err, s.Destroy())
	}
	return s, nil
}

func (s *Swapchain) create() error {
	d := s.device
	if !d.instance.presents(d.Adapter.handle, d.Adapter.family, s.surface) {
		return fmt.Errorf("%s cannot present to this window", d.Adapter.Name)
	}
	formats, err := vk.List(func(n *uint32, p *vk.SurfaceFormatKHR) (vk.Result, error) {
		return d.vk.GetPhysicalDeviceSurfaceFormatsKHR(d.Adapter.handle, s.surface, n, p)
	})
	if err != nil {
		return err
	}
	i := slices.IndexFunc(formats, func(f vk.SurfaceFormatKHR) bool {
		return f.ColorSpace == vk.ColorSpaceSrgbNonlinearKHR && (f.Format == vk.FormatB8G8R8A8Unorm || f.Format == vk.FormatR8G8B8A8Unorm)
	})
	if i < 0 {
		return fmt.Errorf("%s offers this window no 8-bit colour format", d.Adapter.Name)
	}
	s.format = formats[i].Format
	return d.createSemaphores(s.acquired[:])
}

func (d *Device) createSemaphores(list []vk.Semaphore) error {
	for i := range list {
		if err := d.vk.CreateSemaphore(d.handle, &vk.SemaphoreCreateInfo{SType: vk.StructureTypeSemaphoreCreateInfo}, nil, &list[i]); err != nil {
			return err
		}
	}
	return nil
}

func (d *Device) destroySemaphores(list []vk.Semaphore) {
	for _, s := range list {
		d.vk.DestroySemaphore(d.handle, s, nil)
	}
}

// Destroy waits for the GPU and releases the swapchain, after which its window
// may be closed.
func (s *Swapchain) Destroy() error {
	d := s.device
	err := s.dropImages()
	d.destroySemaphores(s.acquired[:])
	d.vk.DestroySurfaceKHR(d.instance.handle, s.surface, nil)
	return err
}

func (s *Swapchain) dropImages() error {
	d := s.device
	err := d.vk.DeviceWaitIdle(d.handle)
	d.destroySemaphores(s.drawn)
	d.vk.DestroySwapchainKHR(d.handle, s.handle, nil)
	s.handle, s.images, s.drawn = 0, nil, nil
	return err
}

// makeImages replaces the images. It leaves none while the window has no area.
func (s *Swapchain) makeImages() error {
	d := s.device
	if err := s.dropImages(); err != nil {
		return err
	}
	var can vk.SurfaceCapabilitiesKHR
	if err := d.vk.GetPhysicalDeviceSurfaceCapabilitiesKHR(d.Adapter.handle, s.surface, &can); err != nil {
		return err
	}
	if can.SupportedUsageFlags&vk.ImageUsageTransferDst == 0 {
		return fmt.Errorf("%s cannot copy to this window", d.Adapter.Name)
	}
	extent := can.CurrentExtent
	if extent.Width == ^uint32(0) { // the swapchain decides
		extent.Width = min(max(uint32(s.width), can.MinImageExtent.Width), can.MaxImageExtent.Width)
		extent.Height = min(max(uint32(s.height), can.MinImageExtent.Height), can.MaxImageExtent.Height)
	}
	if extent.Width == 0 || extent.Height == 0 {
		return nil
	}
	count := can.MinImageCount + 1
	if can.MaxImageCount != 0 {
		count = min(count, can.MaxImageCount)
	}
	err := d.vk.CreateSwapchainKHR(d.handle, &vk.SwapchainCreateInfoKHR{
		SType: vk.StructureTypeSwapchainCreateInfoKHR, Surface: s.surface, MinImageCount: count,
		ImageFormat: s.format, ImageExtent: extent, ImageArrayLayers: 1, ImageUsage: vk.ImageUsageTransferDst,
		PreTransform: can.CurrentTransform, PresentMode: vk.PresentModeFifoKHR, Clipped: vk.True,
		CompositeAlpha: can.SupportedCompositeAlpha & -can.SupportedCompositeAlpha, // the lowest bit is "opaque"
	}, nil, &s.handle)
	if err != nil {
		return err
	}
	handles, err := vk.List(func(n *uint32, p *vk.Image) (vk.Result, error) {
		return d.vk.GetSwapchainImagesKHR(d.handle, s.handle, n, p)
	})
	if err != nil {
		return err
	}
	for _, h := range handles {
		s.images = append(s.images, Image{ImageSpec: ImageSpec{Width: int(extent.Width), Height: int(extent.Height), Format: s.format}, handle: h})
	}
	s.drawn, s.stale = make([]vk.Semaphore, len(handles)), false
	return d.createSemaphores(s.drawn)
}

// Acquire returns the image that submitting f will present, or nil if the
// window cannot show one just now. The frame must overwrite the image by a copy,
// and leave it in the usage [graph.Present].
func (s *Swapchain) Acquire(f *Frame) (*Image, error) {
	d := s.device
	width, height := s.window.PixelSize()
	if width == 0 || height == 0 {
		return nil, nil
	}
	if s.stale || width != s.width || height != s.height {
		s.width, s.height, s.stale = width, height, true
		if err := s.makeImages(); err != nil || s.stale {
			return nil, err
		}
	}
	acquired := s.acquired[d.current]
	result, err := d.vk.AcquireNextImageKHR(d.handle, s.handle, forever, acquired, 0, &s.index)
	if err := s.note(result, err); err != nil || result == vk.ErrorOutOfDateKHR {
		return nil, err
	}
	f.waits = append(f.waits, vk.SemaphoreSubmitInfo{SType: vk.StructureTypeSemaphoreSubmitInfo, Semaphore: acquired, StageMask: presentStage})
	f.signals = append(f.signals, vk.SemaphoreSubmitInfo{SType: vk.StructureTypeSemaphoreSubmitInfo, Semaphore: s.drawn[s.index], StageMask: presentStage})
	f.presents = append(f.presents, s)
	m := &s.images[s.index]
	m.state = graph.State{Image: true, Seen: graph.Present}
	return m, nil
}

func (s *Swapchain) present() error {
	s.info = vk.PresentInfoKHR{
		SType: vk.StructureTypePresentInfoKHR, WaitSemaphoreCount: 1, WaitSemaphores: &s.drawn[s.index],
		SwapchainCount: 1, Swapchains: &s.handle, ImageIndices: &s.index,
	}
	return s.note(s.device.vk.QueuePresentKHR(s.device.queue, &s.info))
}

// note absorbs the results that only mean that the window has changed.
func (s *Swapchain) note(result vk.Result, err error) error {
	if result == vk.ErrorOutOfDateKHR || result == vk.SuboptimalKHR {
		s.stale = true
		return nil
	}
	return err
}
