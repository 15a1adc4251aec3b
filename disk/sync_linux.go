package disk

import (
	"io"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// noPoll spares os.OpenFile the four fcntl calls with which it would try to
// make a regular file pollable.
const noPoll = unix.O_NONBLOCK

// manyFiles is where one flush of the file system beats a flush of each file,
// although it also waits for what other programs have written.
const manyFiles = 64

func syncAll(names []string) error {
	if len(names) < manyFiles {
		return syncEach(names)
	}
	f, err := os.Open(names[0])
	if err != nil {
		return err
	}
	defer f.Close()
	if err := unix.Syncfs(int(f.Fd())); err != nil {
		return &fs.PathError{Op: "sync", Path: names[0], Err: err}
	}
	return nil
}

// startSync has the disk begin on a file's new bytes, without waiting for it.
func startSync(w io.Writer) {
	if f, ok := w.(*os.File); ok {
		_ = unix.SyncFileRange(int(f.Fd()), 0, 0, unix.SYNC_FILE_RANGE_WRITE) // The sync that follows reports any failure.
	}
}

// reserve gives blocks to bytes that are about to be written. The file system otherwise accounts for them one by one.
func reserve(w io.Writer, offset, size int64) {
	if f, ok := w.(*os.File); ok {
		_ = unix.Fallocate(int(f.Fd()), unix.FALLOC_FL_KEEP_SIZE, offset, size) // The write reports any failure.
	}
}
