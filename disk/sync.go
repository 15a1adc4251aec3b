package disk

import (
	"cmp"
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
