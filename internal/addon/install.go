package addon

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Install puts the pinned version of an add-on into the user's Gibbon folder,
// unless an intact copy is there or beside the executable. Where there is no package, any
// copy will do. It writes progress and the package client's output to log.
// No file is put in place before all have passed their hashes.
func Install(ctx context.Context, name string, log io.Writer) error {
	p, err := lookup(name)
	if err != nil {
		return err
	}
	if err := p.install(ctx, log); err != nil {
		return fmt.Errorf("cannot install the add-on %s: %w", name, err)
	}
	return nil
}

func (p pin) install(ctx context.Context, log io.Writer) (err error) {
	if !p.packaged() {
		at, err := p.find(p.main)
		if err != nil {
			return errors.New(p.remedy())
		}
		_, err = fmt.Fprintf(log, "%s is in %s\n", p.name, filepath.Dir(at))
		return err
	}
	if dir := p.installed(); dir != "" {
		_, err = fmt.Fprintf(log, "%s %s is in %s\n", p.name, p.version, dir)
		return err
	}
	home, err := Home()
	if err != nil {
		return err
	}
	dir := p.dir(home)
	if _, err := exec.LookPath(p.client.program); err != nil {
		return fmt.Errorf("it needs %s, which is not on PATH; %s", p.client.program, p.client.remedy)
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o777); err != nil {
		return err
	}
	work, err := os.MkdirTemp(filepath.Dir(dir), ".fetch-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(work)) }()

	root, err := p.fetch(ctx, work, log)
	if err != nil {
		return err
	}
	staged := func(i int) string { return filepath.Join(work, fmt.Sprint("staged-", i)) }
	mode := os.FileMode(0o777)
	if p.kind == data {
		mode = 0o666
	}
	for i, f := range p.files {
		at, err := f.locate(root)
		if err != nil {
			return err
		}
		b, err := f.read(at)
		if err != nil {
			return err
		}
		if err := os.WriteFile(staged(i), b, mode); err != nil {
			return err
		}
	}
	// The main file is listed first and placed last: whoever finds it finds the rest.
	for i := len(p.files) - 1; i >= 0; i-- {
		to := filepath.Join(dir, filepath.FromSlash(p.files[i].to))
		if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
			return err
		}
		if err := os.Rename(staged(i), to); err != nil {
			return err
		}
	}
	_, err = fmt.Fprintf(log, "installed %s %s in %s\n", p.name, p.version, dir)
	return err
}

// locate returns where a file is among those that fetch put under root.
func (f file) locate(root string) (string, error) {
	pkg, inside, apart := strings.Cut(f.from, ":")
	if !apart {
		return filepath.Join(root, filepath.FromSlash(f.from)), nil
	}
	records, _ := fs.Glob(os.DirFS(root), "conda-meta/"+pkg+"-[0-9]*.json") // the pattern is sound
	if len(records) == 0 {
		return "", fmt.Errorf("micromamba left no record of the package %s", pkg)
	}
	var record struct {
		Unpacked string `json:"extracted_package_dir"`
	}
	text, err := os.ReadFile(filepath.Join(root, records[0]))
	if err == nil {
		err = json.Unmarshal(text, &record)
	}
	return filepath.Join(record.Unpacked, filepath.FromSlash(inside)), err
}

// installed returns the folder of the first intact copy, or "".
func (p pin) installed() string {
	home, _ := Home() // Without one, it holds no copy.
	for _, root := range []string{ProgramFolder(), home} {
		if root != "" && p.intact(p.dir(root)) {
			return p.dir(root)
		}
	}
	return ""
}

func (p pin) intact(dir string) bool {
	for _, f := range p.files {
		if _, err := f.read(filepath.Join(dir, filepath.FromSlash(f.to))); err != nil {
			return false
		}
	}
	return true
}

// fetch has the client unpack the packages under work, and returns the folder
// to which the files' paths are relative.
func (p pin) fetch(ctx context.Context, work string, log io.Writer) (string, error) {
	var root string
	var args []string
	if p.client == npm {
		name, _, _ := strings.Cut(p.packages[0], "@")
		root = filepath.Join(work, "node_modules", name)
		args = []string{"install", "--prefix", work, "--ignore-scripts", "--no-audit", "--no-fund", "--no-save", "--no-update-notifier", "--loglevel=error"}
	} else {
		root = filepath.Join(work, "prefix")
		args = []string{"create", "--yes", "--quiet", "--prefix", root, "--override-channels", "--channel", "conda-forge", "--no-deps"}
	}
	cmd := exec.CommandContext(ctx, p.client.program, append(args, p.packages...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = work, log, log
	if err := cmd.Run(); err != nil {
		if ctx.Err() != nil {
			return "", ctx.Err()
		}
		return "", fmt.Errorf("%s could not fetch %s: %w", p.client.program, strings.Join(p.packages, " and "), err)
	}
	return root, nil
}
