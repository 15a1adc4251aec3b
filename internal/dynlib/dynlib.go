// Package dynlib opens shared libraries without cgo, alike on every system, for
// the Vulkan and SDL bindings. A library stays loaded until the process ends.
// All functions may be called concurrently.
package dynlib

import (
	"fmt"
	"unsafe"
)

// A Library is a loaded shared library.
type Library struct {
	Name   string
	handle uintptr
}

// Open loads the library with the given path, or searches for a bare name as
// the system does.
func Open(name string) (Library, error) {
	handle, err := open(name)
	if err != nil {
		return Library{}, fmt.Errorf("cannot load %s: %w", name, err)
	}
	return Library{name, handle}, nil
}

// Symbol returns the address of an exported function.
func (l Library) Symbol(name string) (uintptr, error) {
	address, err := symbol(l.handle, name)
	if err != nil {
		return 0, fmt.Errorf("%s lacks %s: %w", l.Name, name, err)
	}
	return address, nil
}

// CString returns a copy of s that ends in a zero byte.
func CString(s string) *byte {
	return &append([]byte(s), 0)[0]
}

// GoString returns a copy of the zero-terminated text at p, or "" for nil.
func GoString(p *byte) string {
	n := 0
	for p != nil && *(*byte)(unsafe.Add(unsafe.Pointer(p), n)) != 0 {
		n++
	}
	return string(unsafe.Slice(p, n))
}
