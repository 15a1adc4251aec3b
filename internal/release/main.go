// Release builds an archive for each target: the toolchain, a player for every
// target, the add-ons, the manual, and the licences of all that they contain.
// With -player it builds only this machine's player. Run it from the module's root, as the Makefile does.
package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/gibbon-engine/gibbon/cook/export"
	"github.com/gibbon-engine/gibbon/internal/addon"
)

func main() {
	log.SetFlags(0)
	out := flag.String("o", "out/release", "the folder for the archives")
	player := flag.Bool("player", false, "build only this machine's player")
	flag.Parse()
	if *player {
		if err := buildPlayer(context.Background(), *out); err != nil {
			log.Fatal(err)
		}
		return
	}
	var targets []export.Target
	for _, name := range flag.Args() {
		system, arch, _ := strings.Cut(name, "/")
		target, err := export.ParseTarget(system, arch)
		if err != nil {
			log.Fatal(err)
		}
		targets = append(targets, target)
	}
	if targets == nil {
		log.Fatal("usage: release [-o DIR] OS/ARCH...")
	}
	if err := release(context.Background(), *out, targets); err != nil {
		log.Fatal(err)
	}
}

func buildPlayer(ctx context.Context, dir string) error {
	t, err := export.ParseTarget("", "")
	if err != nil {
		return err
	}
	return export.Build(ctx, t, ".", "./cmd/"+export.PlayerName, filepath.Join(dir, t.Program(export.PlayerName)))
}

func release(ctx context.Context, out string, targets []export.Target) (err error) {
	work, err := os.MkdirTemp("", "gibbon-release-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(work)) }()
	players := filepath.Join(work, export.PlayersDir)
	for _, t := range targets {
		if err := build(ctx, t, export.PlayerName, filepath.Join(players, t.String())); err != nil {
			return err
		}
	}
	var sums []byte
	for _, t := range targets {
		root, name := filepath.Join(work, t.String()), "gibbon-"+t.String()
		if err := assemble(ctx, t, filepath.Join(root, name), players); err != nil {
			return err
		}
		pack, file := packTar, name+".tar.gz"
		if t.GOOS == "windows" {
			pack, file = packZip, name+".zip"
		}
		sum, err := write(filepath.Join(out, file), func(w io.Writer) error { return pack(w, os.DirFS(root)) })
		if err != nil {
			return err
		}
		log.Println("wrote", filepath.Join(out, file))
		sums = fmt.Appendf(sums, "%x  %s\n", sum, file)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o666)
}

// build puts a command and its notices into a folder.
func build(ctx context.Context, t export.Target, command, dir string) error {
	log.Println("building", command, "for", t)
	file := filepath.Join(dir, t.Program(command))
	var err error
	if command == export.PlayerName {
		err = export.Build(ctx, t, ".", "./cmd/"+command, file)
	} else {
		err = export.BuildToolchain(ctx, t, ".", "./cmd/"+command, file)
	}
	if err != nil {
		return err
	}
	notices, err := export.Notices(ctx, file)
	return errors.Join(err, os.WriteFile(export.NoticesOf(file), notices, 0o666))
}

// assemble fills the folder that an archive holds. The target's own player lies
// beside the toolchain, and the others' under players/.
func assemble(ctx context.Context, t export.Target, dir, players string) error {
	own := filepath.Join(export.PlayersDir, t.String())
	if err := errors.Join(
		os.CopyFS(filepath.Join(dir, export.PlayersDir), os.DirFS(players)),
		os.CopyFS(dir, os.DirFS(filepath.Join(players, t.String()))),
		os.RemoveAll(filepath.Join(dir, own)),
		os.CopyFS(filepath.Join(dir, "docs"), os.DirFS("docs")),
		copyFile(filepath.Join(dir, "README.md"), "README.md"),
		copyFile(filepath.Join(dir, "CHANGELOG.md"), "CHANGELOG.md"),
		build(ctx, t, "gibbon", dir),
	); err != nil {
		return err
	}
	notices := "Each add-on, its licence and its source. The texts are in its folder, or in this one.\n\n"
	for _, status := range addon.List() {
		shipped, err := addon.Ship(status.Name)
		if err != nil {
			return err
		}
		// SDL goes to every system, since an export for Linux takes it.
		wanted := shipped.Platform == "" || shipped.Platform == t.GOOS+"/"+t.GOARCH || status.Name == "sdl3"
		if wanted {
			notices += shipped.Notice + "\n"
		}
		for name, from := range shipped.Files {
			if filepath.Base(name) == apacheLicence {
				err = errors.Join(err, copyFile(filepath.Join(dir, "addons", apacheLicence), from))
			}
			if wanted {
				err = errors.Join(err, copyFile(filepath.Join(dir, name), from))
			}
		}
		if err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(dir, "addons", export.NoticesName), []byte(notices), 0o666)
}

// apacheLicence comes with one add-on, and serves those whose packages have no text.
const apacheLicence = "LICENSE-Apache-2.0.txt"

func copyFile(to, from string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(from)
	return errors.Join(err, os.MkdirAll(filepath.Dir(to), 0o777), os.WriteFile(to, data, info.Mode()))
}

// write makes a file of what fill writes, and returns its SHA-256.
func write(name string, fill func(io.Writer) error) ([]byte, error) {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return nil, err
	}
	file, err := os.Create(name)
	if err != nil {
		return nil, err
	}
	sum := sha256.New()
	err = errors.Join(fill(io.MultiWriter(file, sum)), file.Close())
	return sum.Sum(nil), err
}

func packTar(w io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
}

func packZip(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	return errors.Join(archive.AddFS(files), archive.Close())
}
