// Package pages allocates large buffers that are about to be filled.
//
// Each fresh 4 KiB page costs a fault, which for a texture adds up to as much as
// its block compression. Where the system has huge pages, these buffers ask for them.
package pages

import (
	"io"
	"os"
)

// Make returns n zero elements. Like make, it touches no fresh memory.
func Make[T any](n int) []T {
	s := make([]T, n)
	advise(s)
	return s
}

// ReadFile is os.ReadFile for a file that does not grow.
func ReadFile(name string) ([]byte, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	data := Make[byte](int(info.Size()))
	_, err = io.ReadFull(f, data)
	return data, err
}
