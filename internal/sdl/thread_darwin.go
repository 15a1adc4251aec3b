package sdl

import "runtime"

// Cocoa works only on the process's first thread, and only an init function can
// keep the main goroutine there.
func init() { runtime.LockOSThread() }
