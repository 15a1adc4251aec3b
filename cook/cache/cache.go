// Package cache keeps the results of cook actions by their keys, in a folder
// that all of a user's projects and branches share.
//
// An entry is one file that is checked whenever it is read, and one that is half
// written is a miss like any other. So any number of processes may use the cache
// at once without a lock, and damage to it costs only time.
package cache

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/internal/wire"
)

// Key identifies an action: it is the SHA-256 of all that shapes its result.
type Key [32]byte

func (k Key) String() string { return hex.EncodeToString(k[:]) }

// Result is what an action gave.
type Result struct {
	Blob  gpkg.Blob
	Notes []diag.Diagnostic
	// Took is how long the action ran.
	Took time.Duration
}

// EntryFormat names the layout of an entry, and changes with it.
const EntryFormat = "gibbon result 1"

// DefaultLimit is the size that a cache trims itself to.
const DefaultLimit = 20 << 30

const (
	entriesDir = "results"
	// An entry's time says when it was last used, to within touchAfter.
	touchAfter = time.Hour
	// maxAge is how long an entry stays unused before it is trimmed anyway.
	maxAge = 90 * 24 * time.Hour
)

// Cache is a folder of results. Its methods are safe to call at once.
type Cache struct {
	Dir   string
	Limit int64
	Disk  disk.Disk
	Now   func() time.Time

	added atomic.Int64
}

// New returns the cache in a folder, which need not exist.
func New(dir string) *Cache {
	return &Cache{Dir: dir, Limit: DefaultLimit, Disk: disk.OS{}, Now: time.Now}
}

// DefaultDir returns the folder of the user's cache: GIBBON_CACHE, or else one
// in the system's place for caches.
func DefaultDir() (string, error) {
	if dir := os.Getenv("GIBBON_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", diag.Errorf("cache.folder", "there is no folder for the cache: %w", err).Fix("set GIBBON_CACHE to one")
	}
	return filepath.Join(dir, "gibbon"), nil
}

func (c *Cache) path(key Key) string {
	name := key.String()
	return filepath.Join(c.Dir, entriesDir, name[:2], name)
}

// Size returns how many bytes Get would read, or zero if there is no entry.
func (c *Cache) Size(key Key) int64 {
	if info, err := os.Stat(c.path(key)); err == nil {
		return info.Size()
	}
	return 0
}

// Get returns a result, verified, in memory from alloc.
func (c *Cache) Get(key Key, alloc func(size int) []byte) (Result, bool) {
	r, used, ok := c.read(key, alloc)
	if now := c.Now(); ok && now.Sub(used) > touchAfter {
		_ = c.Disk.Touch(c.path(key), now) // At worst it is trimmed early.
	}
	return r, ok
}

func (c *Cache) read(key Key, alloc func(size int) []byte) (r Result, used time.Time, ok bool) {
	f, err := disk.Open(c.path(key))
	if err != nil {
		return r, used, false
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return r, used, false
	}
	data := alloc(int(info.Size()))
	if _, err := io.ReadFull(f, data); err != nil {
		return r, used, false
	}
	r, ok = Parse(key, data)
	return r, info.ModTime(), ok
}

// Parse reads and verifies the entry for a key, which may be any bytes at all. The
// result's blob lies in data.
//
// An entry is the length of its head, the sealed head, and the blob. The head
// holds a hash of the blob's chunk table, whose checksums cover the rest.
func Parse(key Key, data []byte) (r Result, ok bool) {
	if len(data) < 4 {
		return r, false
	}
	end := min(4+int(binary.LittleEndian.Uint32(data)), len(data))
	head, ok := wire.Unseal(slices.Clone(data[4:end]), EntryFormat+string(key[:]))
	head.Fixed(r.Blob.Digest[:])
	r.Blob.Size, r.Blob.Chunks, r.Blob.Data = int64(head.Uint()), head.Int(), data[end:]
	r.Took, r.Notes = time.Duration(head.Uint()), head.Diagnostics()
	return r, ok && r.Blob.Check() == nil && head.Word() == xxh3.Hash(r.Blob.Table())
}

// Head returns what comes before the blob's data in the entry for a key.
func (r Result) Head(key Key) []byte {
	var w wire.Writer
	w.Fixed(r.Blob.Digest[:])
	w.Uint(uint64(r.Blob.Size))
	w.Int(r.Blob.Chunks)
	w.Uint(uint64(r.Took))
	w.Diagnostics(r.Notes)
	w.Word(xxh3.Hash(r.Blob.Table()))
	sealed := w.Seal(EntryFormat + string(key[:]))
	return append(binary.LittleEndian.AppendUint32(nil, uint32(len(sealed))), sealed...)
}

// Remove forgets a result.
func (c *Cache) Remove(key Key) error { return c.Disk.Remove(c.path(key)) }

// Put stores a result.
func (c *Cache) Put(key Key, r Result) error {
	head := r.Head(key)
	c.added.Add(int64(len(head) + len(r.Blob.Data)))
	if len(r.Blob.Data) < 64<<10 { // One write costs less than two.
		return disk.Write(c.Disk, c.path(key), append(head, r.Blob.Data...))
	}
	return disk.Write(c.Disk, c.path(key), head, r.Blob.Data)
}

// Stats counts entries.
type Stats struct {
	Entries int   `json:"entries"`
	Bytes   int64 `json:"bytes"`
}

func (s *Stats) add(f file) { s.Entries, s.Bytes = s.Entries+1, s.Bytes+f.size }

// file is an entry.
type file struct {
	path string
	key  Key
	size int64
	used time.Time
}

// files lists what the cache made, and nothing else that may lie in its folder.
func (c *Cache) files(ctx context.Context) (files []file, err error) {
	err = filepath.WalkDir(filepath.Join(c.Dir, entriesDir), func(path string, d fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) { // There is no cache yet, or another process is trimming it.
			return nil
		}
		if err = cmp.Or(err, ctx.Err()); err != nil || d.IsDir() {
			return err
		}
		key, _ := hex.DecodeString(d.Name()) // What is not hexadecimal comes out short.
		if info, _ := d.Info(); info != nil && len(key) == len(Key{}) && len(d.Name()) == 2*len(key) {
			files = append(files, file{path, Key(key), info.Size(), info.ModTime()})
		}
		return nil
	})
	return files, err
}

// Stats counts what the cache holds.
func (c *Cache) Stats(ctx context.Context) (held Stats, err error) {
	files, err := c.files(ctx)
	for _, f := range files {
		held.add(f)
	}
	return held, err
}

// sweep removes the files for which doomed is true, the most recently used coming first.
func (c *Cache) sweep(ctx context.Context, doomed func(f file, kept Stats) bool) (kept, removed Stats, err error) {
	files, err := c.files(ctx)
	slices.SortFunc(files, func(a, b file) int { return b.used.Compare(a.used) })
	for _, f := range files {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			break
		}
		if !doomed(f, kept) {
			kept.add(f)
			continue
		}
		if err = c.Disk.Remove(f.path); errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
		removed.add(f)
	}
	return kept, removed, err
}

// Verify reads every entry and removes those that are damaged.
func (c *Cache) Verify(ctx context.Context) (kept, removed Stats, err error) {
	var buf []byte
	return c.sweep(ctx, func(f file, _ Stats) bool {
		_, _, ok := c.read(f.key, func(size int) []byte {
			buf = slices.Grow(buf[:0], size)
			return buf[:size]
		})
		return !ok
	})
}

// Trim removes the entries used longest ago until at most limit bytes are left,
// and any that have gone unused for 90 days.
func (c *Cache) Trim(ctx context.Context, limit int64) (kept, removed Stats, err error) {
	full := false
	return c.sweep(ctx, func(f file, kept Stats) bool {
		full = full || kept.Bytes+f.size > limit
		return full || c.Now().Sub(f.used) > maxAge
	})
}

// Maintain trims the cache if results have been put in it, and either a day has
// passed or a tenth of its limit has been added since it was last trimmed.
func (c *Cache) Maintain(ctx context.Context) error {
	const tag = "gibbon trimmed 1"
	added := c.added.Swap(0)
	if added == 0 {
		return nil
	}
	name := filepath.Join(c.Dir, entriesDir, "trimmed")
	data, _ := os.ReadFile(name) // Without it, counting starts now.
	last := c.Now()
	if r, ok := wire.Unseal(data, tag); ok {
		last, added = time.Unix(int64(r.Uint()), 0), added+int64(r.Uint())
	}
	if added > c.Limit/10 || c.Now().Sub(last) > 24*time.Hour {
		if _, _, err := c.Trim(ctx, c.Limit); err != nil {
			return err
		}
		last, added = c.Now(), 0
	}
	var w wire.Writer
	w.Uint(uint64(last.Unix()))
	w.Uint(uint64(added))
	return disk.Write(c.Disk, name, w.Seal(tag))
}
