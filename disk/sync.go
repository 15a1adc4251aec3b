package disk

import (
	"cmp"
	"io"
	"os"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// syncEach flushes files side by side, so that they share the disk's commits.
func syncEach(names []string) error {
	var group errgroup.Group
	group.SetLimit(32)
	for _, name := range names {
		group.Go(func() error {
			flag := os.O_RDONLY
			if runtime.GOOS == "windows" {
				// Windows flushes only what is open for writing, and journals folders by itself.
				if info, err := os.Stat(name); err != nil || info.IsDir() {
					return err
				}
				flag = os.O_WRONLY
			}
			f, err := os.OpenFile(name, flag, 0)
			if err != nil {
				return err
			}
			return cmp.Or(f.Sync(), f.Close())
		})
	}
	return group.Wait()
}

// eager is a file that is going to be synced. It keeps the disk busy while the
// rest is still being made, so that little is left to wait for.
type eager struct {
	io.WriteCloser
	unsynced int
}

func (e *eager) Write(p []byte) (n int, err error) {
	const stride = 1 << 20
	for len(p) > 0 && err == nil {
		var wrote int
		wrote, err = e.WriteCloser.Write(p[:min(len(p), 8*stride)])
		if p, n, e.unsynced = p[wrote:], n+wrote, e.unsynced+wrote; e.unsynced >= stride {
			startSync(e.WriteCloser)
			e.unsynced = 0
		}
	}
	return n, err
}

// eagerDisk makes eager files.
type eagerDisk struct{ Disk }

func (d eagerDisk) Create(name string) (io.WriteCloser, error) {
	w, err := d.Disk.Create(name)
	if err != nil {
		return nil, err
	}
	return &eager{WriteCloser: w}, nil
}
