package scan

import (
	"encoding/binary"
	"time"

	"github.com/zeebo/xxh3"
)

// Stamp sums up a file's size, times and inode. It only ever decides whether to
// read a file again.
type Stamp uint64

// Unsure is the stamp of a file that is missing, or that changed so recently
// that it could change again within the same tick of the file system's clock.
const Unsure Stamp = 0

// Same reports whether a file that had stamp s, and now has t, is unchanged.
func (s Stamp) Same(t Stamp) bool { return s == t && s != Unsure }

// How long after a change a stamp is unsure: some ticks of a kernel's clock, or
// more than FAT's two seconds where times have no fraction.
const (
	fineTick   = 30 * time.Millisecond
	coarseTick = 3 * time.Second
)

// status is what a stamp is made from. changed is the time that no program can
// set, where the system has one.
type status struct {
	dir, regular      bool
	size              int64
	modified, changed int64
	inode             uint64
}

func (s status) stamp(now time.Time) Stamp {
	tick := fineTick
	if s.changed%int64(10*time.Millisecond) == 0 {
		tick = coarseTick
	}
	if s.changed > now.Add(-tick).UnixNano() {
		return Unsure
	}
	var b [32]byte
	for i, n := range [...]uint64{uint64(s.size), uint64(s.modified), uint64(s.changed), s.inode} {
		binary.LittleEndian.PutUint64(b[8*i:], n)
	}
	return Stamp(xxh3.Hash(b[:]) | 1)
}

// StampOf returns a file's stamp. Take it before reading the file.
func StampOf(name string) Stamp {
	now := time.Now()
	s, err := workingFolder.stat(name)
	if err != nil {
		return Unsure
	}
	return s.stamp(now)
}
