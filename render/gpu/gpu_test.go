package gpu

import (
	"bytes"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/render/graph"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/render/vk"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// copyTwice fills a buffer and copies it to another, and returns what closing the device says.
func copyTwice(t *testing.T, barrier bool) error {
	rendertest.Use(t)
	d := must(Open(nil))
	a, b := must(d.NewBuffer(64, OnDevice)), must(d.NewBuffer(64, OnDevice))
	check(a.Write(0, make([]byte, 64)))
	f := must(d.Frame())
	if barrier {
		f.use(a, graph.CopySource, false)
	}
	d.vk.CmdCopyBuffer(f.commands, a.handle, b.handle, 1, &vk.BufferCopy{Size: 64})
	check(d.Finish())
	a.Destroy()
	b.Destroy()
	return d.Close()
}

func TestSynchronizationValidationIsLive(t *testing.T) {
	if err := copyTwice(t, false); err == nil || !strings.Contains(err.Error(), "SYNC-HAZARD-READ-AFTER-WRITE") {
		t.Errorf("a planted hazard gave %v", err)
	}
	if err := copyTwice(t, true); err != nil {
		t.Errorf("with its barrier: %v", err)
	}
}

func TestLeakIsReported(t *testing.T) {
	rendertest.Use(t)
	d := must(Open(nil))
	must(d.NewBuffer(64, OnDevice))
	if err := d.Close(); err == nil || !strings.Contains(err.Error(), "VkBuffer") {
		t.Errorf("got %v", err)
	}
}

func TestProbe(t *testing.T) {
	rendertest.Use(t)
	if a := must(Probe())[0]; a.Kind != "software" || !strings.Contains(a.String(), "llvmpipe") {
		t.Errorf("found %v", a)
	}
	t.Setenv("VK_DRIVER_FILES", filepath.Join(t.TempDir(), "none.json"))
	if _, err := Probe(); err == nil || !strings.Contains(err.Error(), "no Vulkan driver was found: install") {
		t.Errorf("without a driver: %v", err)
	}
}

func TestAdapterThatLacksAFeatureIsPassedOverOrNamed(t *testing.T) {
	old := Adapter{Name: "Old", Kind: "discrete", Missing: []string{"textureCompressionBC"}}
	list := []Adapter{old, {Name: "Software", rank: 4}, {Name: "Integrated", rank: 1}}
	if err := rank(list); err != nil || list[0].Name != "Integrated" {
		t.Errorf("chose %v: %v", list[0], err)
	}
	if err := rank([]Adapter{old}); err == nil || !strings.Contains(err.Error(), "Old") || !strings.Contains(err.Error(), "lacks textureCompressionBC") {
		t.Errorf("got %v", err)
	}
}

func TestArenaKeepsItsContentsAsItGrows(t *testing.T) {
	rendertest.Use(t)
	d := must(Open(nil))
	arena := must(d.NewArena())
	held := map[Range][]byte{}
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 40 {
		data := bytes.Repeat([]byte{byte(i + 1)}, 1+rng.IntN(4<<20)) // in all, more than one frame stages
		r := must(arena.Add(data))
		if held[r] = data; i%3 == 0 {
			arena.Remove(r)
			delete(held, r)
		}
	}
	host := must(d.NewBuffer(arena.Buffer.Size, ToHost))
	f := must(d.Frame())
	f.use(arena.Buffer, graph.CopySource, false)
	f.use(host, graph.CopyDestination, true)
	d.vk.CmdCopyBuffer(f.commands, arena.Buffer.handle, host.handle, 1, &vk.BufferCopy{Size: host.Size})
	f.use(host, graph.HostRead, false)
	check(d.Finish())
	for r, data := range held {
		if !bytes.Equal(host.Bytes[r.Offset:][:len(data)], data) {
			t.Errorf("the range %v has changed", r)
		}
	}
	host.Destroy()
	arena.Destroy()
	if err := d.Close(); err != nil {
		t.Error(err)
	}
}

func TestFreeListNeverOverlapsAndMergesBack(t *testing.T) {
	const size = 1 << 12
	for seed := range uint64(50) {
		rng := rand.New(rand.NewPCG(seed, 0))
		list := freeList{{0, size}}
		var taken []Range
		for range 300 {
			align := uint64(1) << rng.IntN(6)
			if i := rng.IntN(2*len(taken) + 20); i < len(taken) {
				list.give(taken[i])
				taken = slices.Delete(taken, i, i+1)
			} else if r, ok := list.take(1+rng.Uint64N(200), align); ok {
				overlaps := slices.ContainsFunc(taken, func(o Range) bool { return o.Offset < r.end() && r.Offset < o.end() })
				if overlaps || r.Offset%align != 0 || r.end() > size {
					t.Fatalf("seed %d: took %v beside %v", seed, r, taken)
				}
				taken = append(taken, r)
			}
		}
		for _, r := range taken {
			list.give(r)
		}
		if !slices.Equal(list, freeList{{0, size}}) {
			t.Fatalf("seed %d: left with %v", seed, list)
		}
	}
}
