//go:build linux

package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"

	"github.com/gibbon-engine/gibbon/bench/internal/table"
	"github.com/gibbon-engine/gibbon/bench/internal/timing"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

const (
	bundleEntries = 100_000
	entrySize     = 1024
)

// archive is a mounted file of either format.
type archive interface {
	fs.FS
	io.Closer
}

func (b *bench) bundle() error {
	// Noise is stored raw in both formats, which is the quickest for each.
	content := make([]byte, bundleEntries*entrySize)
	_, _ = rand.NewChaCha8([32]byte{}).Read(content) // Never fails, by its contract.
	names := make([]string, bundleEntries)
	for i := range names {
		names[i] = fmt.Sprintf("content/set%03d/item%06d.data.gres", i/1000, i)
	}
	if err := errors.Join(writeBundle(b.temp("all.gpkg"), names, content), writeZip(b.temp("all.zip"), names, content), settle(b.scratch)); err != nil {
		return err
	}
	ours := func() (archive, error) { return vfs.Open(b.temp("all.gpkg")) }
	theirs := func() (archive, error) { return zip.OpenReader(b.temp("all.zip")) }
	table.Note("%d entries of %d bytes, through `io/fs` on both sides.", bundleEntries, entrySize)
	table.StartRaces()
	return errors.Join(
		b.race(table.Race{Work: "Mount, up to the first `Open`", Peer: "`archive/zip`", Cores: 1, Target: 100}, mountTrial(ours, names), mountTrial(theirs, names)),
		b.race(table.Race{Work: "A random read, checksum on", Peer: "`archive/zip`", Cores: 1, Target: 2}, readTrial(ours, names, content), readTrial(theirs, names, content)))
}

func mountTrial(mount func() (archive, error), names []string) timing.Trial {
	const mounts = 5
	return func() (mean timing.Sample, err error) {
		for range mounts {
			var a archive
			s, err := timing.Func(func() (err error) {
				if a, err = mount(); err != nil {
					return err
				}
				f, err := a.Open(names[len(names)/3])
				if err != nil {
					return err
				}
				return f.Close()
			})()
			if err != nil {
				return mean, err
			}
			if err := a.Close(); err != nil {
				return mean, err
			}
			mean = mean.Plus(s.Times(1.0 / mounts))
		}
		return mean, nil
	}
}

// readTrial reads every entry once to check it, and times a second pass in the same random order.
func readTrial(mount func() (archive, error), names []string, content []byte) timing.Trial {
	order := rand.New(rand.NewPCG(1, 2)).Perm(len(names))
	return func() (timing.Sample, error) {
		a, err := mount()
		if err != nil {
			return timing.Sample{}, err
		}
		defer a.Close()
		pass := func(compare bool) error {
			for _, i := range order {
				data, err := fs.ReadFile(a, names[i])
				if err != nil {
					return err
				}
				if compare && !bytes.Equal(data, content[i*entrySize:][:entrySize]) {
					return fmt.Errorf("%s was read wrongly", names[i])
				}
			}
			return nil
		}
		if err := pass(true); err != nil {
			return timing.Sample{}, err
		}
		s, err := timing.Func(func() error { return pass(false) })()
		return s.Times(1 / float64(len(order))), err
	}
}

func writeBundle(file string, names []string, content []byte) error {
	var out bytes.Buffer
	w := gpkg.NewWriter(&out, gpkg.Info{DataVersion: resource.DataVersion})
	for i, name := range names {
		payload := content[i*entrySize:][:entrySize]
		entry := gpkg.Name{Ref: resource.Ref{GUID: resource.GUID(payload)}, Type: "data", Path: name}
		if err := w.Add(entry, gpkg.Compressor{}.Compress(payload)); err != nil {
			return err
		}
	}
	_, err := w.Close()
	return errors.Join(err, write(file, out.Bytes()))
}

func writeZip(file string, names []string, content []byte) error {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for i, name := range names {
		entry, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err == nil {
			_, err = entry.Write(content[i*entrySize:][:entrySize])
		}
		if err != nil {
			return err
		}
	}
	err := w.Close()
	return errors.Join(err, write(file, out.Bytes()))
}
