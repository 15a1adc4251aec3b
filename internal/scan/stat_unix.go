//go:build unix

package scan

import (
	"errors"

	"golang.org/x/sys/unix"
)

// folder is an open directory, which spares the kernel the walk down to it.
type folder int

const workingFolder folder = unix.AT_FDCWD

// foldersTell is set where a folder's stamp changes whenever its listing does.
const foldersTell = true

func openFolder(name string) (folder, error) {
	fd, err := unix.Open(name, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	return folder(fd), err
}

func (f folder) close() { _ = unix.Close(int(f)) } // Nothing was written.

func (f folder) stat(name string) (status, error) {
	var st unix.Stat_t
	err := fstatat(int(f), name, &st)
	for errors.Is(err, unix.EINTR) {
		err = fstatat(int(f), name, &st)
	}
	kind := st.Mode & unix.S_IFMT
	return status{kind == unix.S_IFDIR, kind == unix.S_IFREG, st.Size, st.Mtim.Nano(), st.Ctim.Nano(), st.Ino}, err
}
