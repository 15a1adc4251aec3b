//go:build !unix

package pages

// Drop does nothing here, where the system trims mappings by itself.
func Drop([]byte) {}
