package disk

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/windows"
)

// Windows does not replace or remove a file that is in use. Most uses are brief, as by
// a virus scanner or by a reader of ours, and are waited out. A running game or editor
// keeps its bundles mapped, but such a file can be renamed, so it is set aside. Nothing
// then has its name for an instant, which suits only files that can be made again.

const (
	patience    = 2 * time.Second
	asideEnding = ".gibbon-old"
)

func mayChange(string) error { return nil }

func sameDevice(string, string) bool { return true }

const errOtherDevice = windows.ERROR_NOT_SAME_DEVICE

func inUse(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
}

// patiently repeats try for a while, as long as its error is one that may pass.
func patiently(passing func(error) bool, try func() error) error {
	start := time.Now()
	for {
		err := try()
		if !passing(err) || time.Since(start) > patience {
			return err
		}
		time.Sleep(time.Millisecond + time.Since(start)/8)
	}
}

// openHandle lets others rename and remove the file meanwhile, as programs do when they save.
func openHandle(name string, access uint32) (handle windows.Handle, err error) {
	path, err := windows.UTF16PtrFromString(name)
	if err != nil {
		return 0, err
	}
	err = patiently(func(err error) bool { return errors.Is(err, windows.ERROR_SHARING_VIOLATION) }, func() (err error) {
		const share = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
		handle, err = windows.CreateFile(path, access, share, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
		return err
	})
	return handle, err
}

func open(name string, flag int) (*os.File, error) {
	access := uint32(windows.GENERIC_READ)
	if flag == os.O_WRONLY {
		access = windows.GENERIC_WRITE
	}
	handle, err := openHandle(name, access)
	if err != nil {
		return os.OpenFile(name, flag, 0) // It words the error, and knows long paths on older systems.
	}
	return os.NewFile(uintptr(handle), name), nil
}

func rename(from, to string) error {
	mapped := mappable(to)
	if mapped {
		defer clearAside(filepath.Dir(to))
	}
	return patiently(inUse, func() error {
		err := os.Rename(from, to)
		if !mapped || !inUse(err) {
			return err
		}
		aside := asideName(to)
		if os.Rename(to, aside) != nil {
			return err
		}
		if err = os.Rename(from, to); err != nil {
			_ = os.Rename(aside, to) // At worst it is made again.
		}
		return err
	})
}

func remove(name string) error {
	if !mappable(name) {
		return patiently(inUse, func() error { return os.Remove(name) })
	}
	defer clearAside(filepath.Dir(name))
	return patiently(inUse, func() error { return os.Rename(name, asideName(name)) })
}

// mappable reports whether there is a bundle or a program with the name.
func mappable(name string) bool {
	if !slices.Contains([]string{".gpkg", ".exe", ".dll"}, strings.ToLower(filepath.Ext(name))) {
		return false
	}
	info, err := os.Lstat(name)
	return err == nil && info.Mode().IsRegular()
}

func asideName(name string) string { return name + "." + rand.Text()[:8] + asideEnding }

// clearAside removes what was set aside in a folder, and is no longer in use.
func clearAside(dir string) {
	entries, _ := os.ReadDir(dir) // The next change tries again.
	for _, e := range entries {
		if strings.HasSuffix(e.Name(), asideEnding) {
			_ = os.Remove(filepath.Join(dir, e.Name())) // Likewise.
		}
	}
}

// realPath asks the system, since filepath.EvalSymlinks stops at a junction.
func realPath(name string) (string, error) {
	handle, err := openHandle(name, 0)
	if err != nil {
		return filepath.EvalSymlinks(name)
	}
	defer func() { _ = windows.CloseHandle(handle) }() // Nothing was written.
	path := make([]uint16, 1<<10)
	if size, err := windows.GetFinalPathNameByHandle(handle, &path[0], uint32(len(path)), 0); err != nil || int(size) >= len(path) {
		return filepath.EvalSymlinks(name) // Some drives, as in memory, have no such name.
	}
	final := strings.TrimPrefix(windows.UTF16ToString(path), `\\?\`)
	if share, ok := strings.CutPrefix(final, `UNC\`); ok {
		return `\\` + share, nil
	}
	return final, nil
}
