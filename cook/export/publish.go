package export

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/resource"
)

// recordName is the file that says which others in its folder an export wrote.
const recordName = ".gibbon-export.json"

// A record holds the hash of each file of an export, by its name. A file with
// another hash has been changed by someone, and is theirs.
type record struct{ Files map[string]string }

func (j *job) outPath(name string) string { return filepath.Join(j.Out, filepath.FromSlash(name)) }

// readRecord returns the previous export's. One that is damaged claims nothing.
func (j *job) readRecord() (r record) {
	text, _ := os.ReadFile(j.outPath(recordName))
	if v, err := resource.ParseText(text); err != nil || resource.Decode(v, &r) != nil {
		return record{}
	}
	maps.DeleteFunc(r.Files, func(name, _ string) bool { return !filepath.IsLocal(name) })
	return r
}

// publish makes the folder hold the files, of which program is to be run.
func (j *job) publish(program string) error {
	area := gpkg.BuildArea(j.project.Disk, j.Out)
	if err := area.Recover(); err != nil {
		return err
	}
	change := area.Begin()
	defer change.Abort()
	before, now := j.readRecord(), record{map[string]string{}}
	names := slices.Sorted(maps.Keys(j.files))
	var changed []string
	var refusals error
	var total int64
	for _, name := range names {
		hash, size, err := j.copyFile(io.Discard, j.files[name])
		if err != nil {
			return err
		}
		now.Files[name], total = hash, total+size
		switch there := j.hashAt(name); there {
		case hash:
			if name == program { // It may have lost the right to run.
				changed = append(changed, name)
			}
		case "", before.Files[name]:
			changed = append(changed, name)
		default:
			refusals = errors.Join(refusals, diag.Errorf("export.output", "the export needs this name, and the file is not one that an export left").
				In(j.outPath(name)).Fix("move it away, or export to another folder"))
		}
	}
	if err := cmp.Or(j.ctx.Err(), refusals); err != nil {
		return err
	}
	// Removals come first, since on some systems an old name is a new one in another case.
	for _, name := range slices.Sorted(maps.Keys(before.Files)) {
		if now.Files[name] == "" && j.hashAt(name) == before.Files[name] {
			change.Remove(name)
			for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
				change.Remove(dir) // only if that empties it
			}
		}
	}
	for _, name := range changed {
		if err := j.stage(change, name, name == program); err != nil {
			return err
		}
	}
	v, err := resource.Encode(&now)
	if err := cmp.Or(err, change.Write(recordName, v.AppendCanonical(nil)), j.ctx.Err()); err != nil {
		return err
	}
	if err := change.Commit(); err != nil {
		return err
	}
	j.result.Files, j.result.Bytes = names, total
	return nil
}

func (j *job) stage(change *disk.Transaction, name string, executable bool) error {
	staged, w, err := change.Create()
	if err != nil {
		return err
	}
	_, size, err := j.copyFile(w, j.files[name])
	if err := cmp.Or(err, w.Close()); err != nil {
		return err
	}
	j.logf("copied %s (%s)", name, resource.Size(size))
	change.Place(staged, name)
	if executable {
		return os.Chmod(change.Path(staged), 0o755)
	}
	return nil
}

// hashAt returns the hash of what has a name in the folder, or "" if nothing has.
// What is no plain file, or cannot be read, equals no hash.
func (j *job) hashAt(name string) string {
	info, err := os.Lstat(j.outPath(name))
	if errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	if err == nil && info.Mode().IsRegular() {
		if hash, _, err := j.copyFile(io.Discard, j.outPath(name)); err == nil {
			return hash
		}
	}
	return "foreign"
}

// copyFile writes a file to w, and returns its hash and size.
func (j *job) copyFile(w io.Writer, name string) (hash string, size int64, err error) {
	file, err := disk.Open(name)
	if err != nil {
		return "", 0, err
	}
	defer file.Close()
	sum := xxh3.New()
	size, err = io.CopyBuffer(io.MultiWriter(w, sum), cancellable{j.ctx, file}, make([]byte, 1<<20))
	bytes := sum.Sum128().Bytes()
	return hex.EncodeToString(bytes[:]), size, err
}

// cancellable is a reader that ends with its context.
type cancellable struct {
	ctx    context.Context
	reader io.Reader
}

func (c cancellable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.reader.Read(p)
}
