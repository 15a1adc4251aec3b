package scan

import (
	"os"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/windows"
)

// folder is a directory's path.
type folder string

const workingFolder folder = ""

// foldersTell is unset because FAT and exFAT need not touch a folder when a file in it is made.
const foldersTell = false

func openFolder(name string) (folder, error) {
	_, err := os.Stat(name)
	return folder(name), err
}

func (folder) close() {}

// stat asks for the change time and the file's id, which os.Stat leaves out.
func (f folder) stat(name string) (status, error) {
	full, err := filepath.Abs(filepath.Join(string(f), name))
	if err != nil {
		return status{}, err
	}
	if len(filepath.VolumeName(full)) == 2 { // Lifts the limit of 260 characters.
		full = `\\?\` + full
	}
	path, err := windows.UTF16PtrFromString(full)
	if err != nil {
		return status{}, err
	}
	const share = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	h, err := windows.CreateFile(path, windows.FILE_READ_ATTRIBUTES, share, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
	if err != nil {
		return status{}, err
	}
	defer func() { _ = windows.CloseHandle(h) }() // Nothing was written.
	var info windows.ByHandleFileInformation
	var basic struct {
		created, accessed, written, changed windows.Filetime
		_                                   uint64
	}
	if err = windows.GetFileInformationByHandle(h, &info); err == nil {
		err = windows.GetFileInformationByHandleEx(h, windows.FileBasicInfo, (*byte)(unsafe.Pointer(&basic)), uint32(unsafe.Sizeof(basic)))
	}
	if basic.changed == (windows.Filetime{}) { // FAT keeps none.
		basic.changed = basic.written
	}
	dir := info.FileAttributes&windows.FILE_ATTRIBUTE_DIRECTORY != 0
	return status{
		dir: dir, regular: !dir, size: int64(info.FileSizeHigh)<<32 | int64(info.FileSizeLow),
		modified: basic.written.Nanoseconds(), changed: basic.changed.Nanoseconds(), inode: uint64(info.FileIndexHigh)<<32 | uint64(info.FileIndexLow),
	}, err
}
