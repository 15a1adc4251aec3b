package gpu

import (
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/render/vk"
)

func TestTheTableFitsEachLimitOfTheDevice(t *testing.T) {
	type properties = vk.PhysicalDeviceVulkan12Properties
	const ample, buffer = 500_000, 1<<31 - alignment
	for want, lower := range map[capacity]func(*properties){
		{maxTextures, maxSamplers, buffer}: func(*properties) {},
		{maxTextures, 16, buffer}:          func(p *properties) { p.MaxPerStageDescriptorUpdateAfterBindSamplers = 16 },
		{124, maxSamplers, buffer}:         func(p *properties) { p.MaxPerStageDescriptorUpdateAfterBindSampledImages = 128 },
		{184, maxSamplers, buffer}:         func(p *properties) { p.MaxPerStageUpdateAfterBindResources = 200 },
		{744, maxSamplers, buffer}:         func(p *properties) { p.MaxUpdateAfterBindDescriptorsInAllPools = 1000 },
	} {
		p := properties{
			MaxPerStageDescriptorUpdateAfterBindSamplers: ample, MaxDescriptorSetUpdateAfterBindSamplers: ample,
			MaxPerStageDescriptorUpdateAfterBindSampledImages: ample, MaxDescriptorSetUpdateAfterBindSampledImages: ample,
			MaxPerStageUpdateAfterBindResources: ample, MaxUpdateAfterBindDescriptorsInAllPools: ample,
		}
		lower(&p)
		if got := capacityOf(&vk.PhysicalDeviceVulkan11Properties{MaxMemoryAllocationSize: 1 << 32}, &p, &vk.PhysicalDeviceVulkan13Properties{MaxBufferSize: 1<<31 - 4}); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestAnArenaFillsTheLargestBufferAndStops(t *testing.T) {
	rendertest.Use(t)
	d := must(Open(nil))
	if c := d.Adapter.capacity; c.buffer < 1<<30 || c.textures != maxTextures {
		t.Errorf("the device has the capacity %+v", c)
	}
	d.Adapter.capacity.buffer = 3 << 20
	arena := must(d.NewArena())
	for range 3 { // Doubling would take 4 MiB.
		must(arena.Reserve(1 << 20))
	}
	if _, err := arena.Reserve(1); err == nil || !strings.Contains(err.Error(), "limit of 3 MiB") {
		t.Errorf("a full arena gave %v", err)
	}
	if _, err := d.NewBuffer(4<<20, OnDevice); err == nil || !strings.Contains(err.Error(), "the 3 MiB that") {
		t.Errorf("too large a buffer gave %v", err)
	}
	arena.Destroy()
	check(d.Close())
}

// Grey textures are swizzled, and shadows are compared by a sampler of the table.
func TestAPortableDeviceIsAskedForWhatItLeavesOff(t *testing.T) {
	for _, portable := range []bool{false, true} {
		f := newFeatures(portable)
		for _, flag := range f.required() {
			*flag = vk.True
		}
		asked := false
		for next := f.v10.Next; next != nil; next = (*vk.PhysicalDeviceFeatures2)(next).Next {
			if s := (*vk.PhysicalDevicePortabilitySubsetFeaturesKHR)(next); s.SType == vk.StructureTypePhysicalDevicePortabilitySubsetFeaturesKHR {
				asked = s.ImageViewFormatSwizzle == vk.True && s.MutableComparisonSamplers == vk.True
			}
		}
		if asked != portable {
			t.Errorf("portable is %v, and asked is %v", portable, asked)
		}
	}
}

func TestWhatPassesALimitNeverReachesTheDriver(t *testing.T) {
	rendertest.Use(t)
	d := must(Open(nil))
	refused := func(text string, err error) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("got %v, want %q", err, text)
		}
	}
	f, groups := must(d.Frame()), d.Adapter.limits.MaxComputeWorkGroupCount
	refused("a dispatch of", f.Dispatch(new(Pipeline), int(groups[0])+1, 1, nil, nil))
	refused("a dispatch of", f.Dispatch(new(Pipeline), 1, int(groups[1])+1, nil, nil))
	refused("32768×32769", f.Dispatch(&Pipeline{groups: []byte{0}}, 1<<15, 1<<15+1, nil, nil))
	_, err := f.PushUniforms(make([]byte, 16388))
	refused("16388 bytes", err)
	_, err = d.NewStructure(Geometry{Count: 1 << 24})
	refused("16777215 instances", err)
	_, err = d.NewStructure(Geometry{Count: 1 << 29, Vertices: 3})
	refused("536870911 triangles", err)

	for i := range d.memory.properties.MemoryHeaps {
		d.memory.properties.MemoryHeaps[i].Size = 2 << 20
	}
	_, err = d.NewBuffer(3<<20, OnDevice)
	refused("it has 2 MiB", err)
	b := must(d.NewBuffer(1<<20, OnDevice))
	if b.Destroy(); b.memory.block.size != 2<<20 {
		t.Errorf("a heap of 2 MiB has a block of %d bytes", b.memory.block.size)
	}

	f.SetConstants(make([]byte, 5)) // The validation layer wants whole words.
	check(d.Submit())
	must(d.Frame()).SetConstants(make([]byte, 132))
	refused("132 bytes", d.Submit())
	check(d.Close())
}
