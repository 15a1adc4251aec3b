package dynlib

import "golang.org/x/sys/windows"

func open(name string) (uintptr, error) {
	// The executable's folder and the system's, never the working folder.
	handle, err := windows.LoadLibraryEx(name, 0, windows.LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
	return uintptr(handle), err
}

func symbol(handle uintptr, name string) (uintptr, error) {
	return windows.GetProcAddress(windows.Handle(handle), name)
}
