// Package vk binds the subset of Vulkan that subset.txt lists, without cgo, on
// 64-bit systems.
//
// Names drop their prefixes: vkCreateImage is [Commands.CreateImage],
// VK_IMAGE_USAGE_SAMPLED_BIT is [ImageUsageSampled], and pNext is Next. Callers
// fill in each structure's SType.
//
// Pointers stay typed, never uintptr, and each pointer argument escapes to the
// heap, so a moving stack cannot lose a driver's write. A call allocates nothing
// when its pointers already lead to the heap. A [Commands] serves one goroutine
// at a time; copy it for another.
package vk

//go:generate go run ./generate ../../.tools/conda/share/vulkan/registry/vk.xml

import (
	"bytes"
	"fmt"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/gibbon-engine/gibbon/internal/dynlib"
)

// Handles and sizes travel in one uintptr, so this fails to compile on 32 bits.
const _ = unsafe.Sizeof(uintptr(0)) - 8

type level int

const (
	globalLevel level = iota
	instanceLevel
	deviceLevel
)

type entry struct {
	name  string
	level level
}

// Commands is a table of Vulkan's entry points.
type Commands struct {
	getInstanceProcAddr uintptr
	procs               [len(entries)]uintptr
	args                [maxArgs]uintptr
	pointers            [maxArgs]unsafe.Pointer // keeps what args point to alive, and off the stack
}

var loader = sync.OnceValues(func() (lib dynlib.Library, err error) {
	for i, name := range loaderNames() {
		lib, e := dynlib.Open(name)
		if e == nil {
			return lib, nil
		}
		if i == 0 {
			err = e
		}
	}
	return lib, err
})

// Library returns the name or the path of the library that [Load] opens. Whatever makes
// surfaces for its instances has to open the same.
func Library() (string, error) {
	lib, err := loader()
	return lib.Name, err
}

// Load opens the system's Vulkan loader and returns its global commands.
func Load() (*Commands, error) {
	lib, err := loader()
	if err != nil {
		return nil, err
	}
	c := new(Commands)
	if c.getInstanceProcAddr, err = lib.Symbol("vkGetInstanceProcAddr"); err != nil {
		return nil, err
	}
	c.load(globalLevel, c.getInstanceProcAddr, 0)
	if c.procs[0] == 0 { // vkEnumerateInstanceVersion came with 1.1
		return nil, fmt.Errorf("%s supports only Vulkan 1.0", lib.Name)
	}
	return c, nil
}

// LoadInstance adds the commands of an instance and its physical devices.
func (c *Commands) LoadInstance(instance Instance) {
	c.load(instanceLevel, c.getInstanceProcAddr, uintptr(instance))
}

// LoadDevice adds the commands of a device, which bypass the loader's dispatch.
func (c *Commands) LoadDevice(instance Instance, device Device) {
	c.load(deviceLevel, proc(c.getInstanceProcAddr, uintptr(instance), "vkGetDeviceProcAddr"), uintptr(device))
}

func (c *Commands) load(l level, getProcAddr, owner uintptr) {
	for i, e := range entries {
		if e.level == l {
			c.procs[i] = proc(getProcAddr, owner, e.name)
		}
	}
}

func proc(getProcAddr, owner uintptr, name string) uintptr {
	p, _, _ := purego.SyscallN(getProcAddr, owner, uintptr(unsafe.Pointer(dynlib.CString(name))))
	return p
}

func (c *Commands) pointer(i int, p unsafe.Pointer) {
	c.pointers[i], c.args[i] = p, uintptr(p)
}

func (c *Commands) call(index, n int) uintptr {
	if c.procs[index] == 0 {
		panic("vk: " + entries[index].name + " is not loaded")
	}
	r, _, _ := purego.SyscallN(c.procs[index], c.args[:n]...)
	clear(c.pointers[:n])
	return r
}

// Error returns the result's name in the specification. The errors of commands
// wrap their Result.
func (r Result) Error() string {
	if name := r.name(); name != "" {
		return name
	}
	return fmt.Sprintf("VkResult %d", int32(r))
}

func (r Result) check(command string) error {
	if r >= 0 {
		return nil
	}
	return fmt.Errorf("%s: %w", command, r)
}

// A Version is a Vulkan API version.
type Version uint32

// Version13 is Vulkan 1.3.
const Version13 Version = 1<<22 | 3<<12

func (v Version) String() string {
	return fmt.Sprintf("%d.%d.%d", v>>22&0x7f, v>>12&0x3ff, v&0xfff)
}

// Text returns the string in a fixed-size character array.
func Text(array []byte) string {
	text, _, _ := bytes.Cut(array, []byte{0})
	return string(text)
}

// List runs Vulkan's two-call enumeration: fill is called first for the count
// and then for the items, again if their number grew in between.
func List[T any](fill func(count *uint32, items *T) (Result, error)) ([]T, error) {
	for {
		var n uint32
		if _, err := fill(&n, nil); err != nil || n == 0 {
			return nil, err
		}
		items := make([]T, n)
		if r, err := fill(&n, &items[0]); r != Incomplete {
			return items[:n], err
		}
	}
}
