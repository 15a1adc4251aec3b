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
			f, err := open(name, flag)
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
	// size bytes have been written, and the disk has begun on started.
	size, started int64
}

func (e *eager) Write(p []byte) (n int, err error) {
	const leastReserved, leastStride, mostStride = 256 << 10, 1 << 20, 8 << 20
	if len(p) >= leastReserved {
		reserve(e.WriteCloser, e.size, int64(len(p)))
	}
	for len(p) > 0 && err == nil {
		var wrote int
		wrote, err = e.WriteCloser.Write(p[:min(len(p), mostStride)])
		p, n, e.size = p[wrote:], n+wrote, e.size+int64(wrote)
		if e.size-e.started >= min(max(e.size/32, leastStride), mostStride) {
			startSync(e.WriteCloser)
			e.started = e.size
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
