//go:build linux

package timing

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"

	"golang.org/x/sys/unix"
)

// Cores lists the CPUs that this process may use.
type Cores struct {
	// CPUs has one thread of each physical core first, and their siblings after them.
	CPUs []int
	// Physical counts the physical cores.
	Physical int
}

// Allowed returns the process's CPUs. Call it before [Cores.Pin].
func Allowed() (c Cores, err error) {
	var set unix.CPUSet
	if err := unix.SchedGetaffinity(0, &set); err != nil {
		return c, err
	}
	var siblings []int
	seen := map[string]bool{}
	for cpu := 0; len(c.CPUs)+len(siblings) < set.Count(); cpu++ {
		if !set.IsSet(cpu) {
			continue
		}
		core, err := os.ReadFile(fmt.Sprintf("/sys/devices/system/cpu/cpu%d/topology/thread_siblings_list", cpu))
		if err == nil && seen[string(core)] {
			siblings = append(siblings, cpu)
			continue
		}
		seen[string(core)] = true
		c.CPUs = append(c.CPUs, cpu)
	}
	return Cores{append(c.CPUs, siblings...), len(c.CPUs)}, nil
}

// Pin confines this process, and the programs that it starts from now on, to the first n CPUs.
func (c Cores) Pin(n int) error {
	if n < 1 || n > len(c.CPUs) {
		return fmt.Errorf("cannot run on %d cores: there are %d", n, len(c.CPUs))
	}
	var set unix.CPUSet
	for _, cpu := range c.CPUs[:n] {
		set.Set(cpu)
	}
	runtime.GOMAXPROCS(n)
	// A thread that starts meanwhile may inherit the old set, so repeat until none is new.
	pinned := map[int]bool{}
	for before := -1; before != len(pinned); {
		before = len(pinned)
		threads, err := os.ReadDir("/proc/self/task")
		if err != nil {
			return err
		}
		for _, thread := range threads {
			id, err := strconv.Atoi(thread.Name())
			if err == nil {
				err = unix.SchedSetaffinity(id, &set)
			}
			if err != nil && !errors.Is(err, unix.ESRCH) {
				return err
			}
			pinned[id] = true
		}
	}
	return nil
}
