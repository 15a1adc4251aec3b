// Package addon finds and installs the third-party programs and libraries that
// Gibbon uses but does not contain.
//
// Every add-on is pinned to a version, and each of its files to a SHA-256 hash.
// A file is looked for beside the executable, then in the user's Gibbon folder,
// then on the system. The player links this package, so it imports nothing of
// the toolchain. All functions may be called concurrently, also from several
// processes.
package addon

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/gibbon-engine/gibbon/disk"
)

// A MissingError reports that a file of an add-on is nowhere to be found.
type MissingError struct {
	Name, File string
	Remedy     string // names `gibbon setup NAME` wherever that can install it
}

func (e *MissingError) Error() string {
	return fmt.Sprintf("the add-on %s is not installed (%s was not found): %s", e.Name, e.File, e.Remedy)
}

// Home returns the user's Gibbon folder: GIBBON_HOME, or else "gibbon" in the
// user's configuration folder. It need not exist.
func Home() (string, error) {
	if dir := os.Getenv("GIBBON_HOME"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("no folder for add-ons: %w; set GIBBON_HOME", err)
	}
	return filepath.Join(dir, "gibbon"), nil
}

// ProgramFolder returns the folder that holds the running executable, and not a link to
// it, or "" if that is unknown. A release and an export keep all that they need there.
func ProgramFolder() string {
	exe, err := os.Executable()
	if err != nil {
		return ""
	}
	if target, err := disk.RealPath(exe); err == nil {
		exe = target
	}
	return filepath.Dir(exe)
}

// Find returns the path of the add-on's file with the given base name (for a
// program, without ".exe"). If there is none, the error is a [*MissingError].
func Find(name, file string) (string, error) {
	p, err := lookup(name)
	if err != nil {
		return "", err
	}
	return p.find(file)
}

// Read returns the contents of a file that [Find] finds, after checking them
// against the pinned hash. It suits files whose exact bytes the caller relies
// on, such as a WebAssembly module with minified names.
func Read(name, file string) ([]byte, error) {
	p, err := lookup(name)
	if err != nil {
		return nil, err
	}
	f, ok := p.file(file)
	if !ok {
		return nil, fmt.Errorf("the add-on %s has no file %s", name, file)
	}
	at, err := p.find(file)
	if err != nil {
		return nil, err
	}
	b, err := f.read(at)
	if err != nil {
		return nil, fmt.Errorf("the add-on %s: %w; remove the file and run `gibbon setup %s`", name, err, name)
	}
	return b, nil
}

// Version returns the pinned version of an add-on, or "" for an unknown name.
func Version(name string) string {
	p, _ := lookup(name) // the zero pin has no version
	return p.version
}

// A Status describes one add-on on this machine.
type Status struct {
	Name    string `json:"name"`
	Version string `json:"version"` // the pinned one; a system copy may differ
	Purpose string `json:"purpose"`
	Path    string `json:"path,omitempty"`   // its main file; empty when it is missing
	Remedy  string `json:"remedy,omitempty"` // set when it is missing
	// Installable reports whether Install has a package for this platform.
	Installable bool `json:"installable"`
}

// List returns the status of every add-on, sorted by name.
func List() []Status {
	var list []Status
	for _, p := range pins() {
		s := Status{Name: p.name, Version: p.version, Purpose: p.purpose, Installable: p.packaged()}
		var err error
		if s.Path, err = p.find(p.main); err != nil {
			s.Remedy = p.remedy()
		}
		list = append(list, s)
	}
	return list
}

func lookup(name string) (pin, error) {
	var names []string
	for _, p := range pins() {
		if p.name == name {
			return p, nil
		}
		names = append(names, p.name)
	}
	return pin{}, fmt.Errorf("there is no add-on %q; choose from %s", name, strings.Join(names, ", "))
}

func (p pin) packaged() bool {
	return p.platform == "" || p.platform == runtime.GOOS+"/"+runtime.GOARCH
}

func (p pin) remedy() string {
	if !p.packaged() {
		return "`gibbon setup " + p.name + "` has a package for " + p.platform + " only; " + p.elsewhere
	}
	return "run `gibbon setup " + p.name + "`"
}

// dir returns the add-on's folder under root. The version is part of its name,
// so that a new pin never picks up the files of an old one.
func (p pin) dir(root string) string {
	return filepath.Join(root, "addons", p.name+"-"+p.version)
}

func (p pin) file(base string) (file, bool) {
	for _, f := range p.files {
		if path.Base(f.to) == base {
			return f, true
		}
	}
	return file{}, false
}

func (p pin) find(base string) (string, error) {
	leaf := base
	if p.kind == program && runtime.GOOS == "windows" {
		leaf += ".exe"
	}
	inside := leaf
	if f, ok := p.file(base); ok {
		inside = filepath.Join(filepath.FromSlash(path.Dir(f.to)), leaf)
	}
	var places []string
	if beside := ProgramFolder(); beside != "" {
		places = append(places, filepath.Join(beside, leaf), filepath.Join(p.dir(beside), inside))
	}
	if home, err := Home(); err == nil {
		places = append(places, filepath.Join(p.dir(home), inside))
	}
	switch p.kind {
	case program:
		if at, err := exec.LookPath(base); err == nil {
			places = append(places, at)
		}
	case library:
		for _, dir := range libraryDirs() {
			if filepath.IsAbs(dir) {
				places = append(places, filepath.Join(dir, leaf))
			}
		}
	case data:
	}
	for _, at := range places {
		if info, err := os.Stat(at); err == nil && info.Mode().IsRegular() {
			return at, nil
		}
	}
	return "", &MissingError{Name: p.name, File: leaf, Remedy: p.remedy()}
}

// libraryDirs returns the folders in which this system keeps shared libraries.
func libraryDirs() []string {
	switch runtime.GOOS {
	case "windows":
		return filepath.SplitList(os.Getenv("PATH"))
	case "darwin":
		return append(filepath.SplitList(os.Getenv("DYLD_LIBRARY_PATH")), "/opt/homebrew/lib", "/usr/local/lib")
	}
	triplet := "x86_64-linux-gnu"
	if runtime.GOARCH == "arm64" {
		triplet = "aarch64-linux-gnu"
	}
	return append(filepath.SplitList(os.Getenv("LD_LIBRARY_PATH")),
		"/usr/local/lib", "/usr/lib/"+triplet, "/usr/lib64", "/usr/lib")
}

// read returns the bytes at the given path if they have f's hash.
func (f file) read(at string) ([]byte, error) {
	b, err := os.ReadFile(at)
	if err != nil {
		return nil, err
	}
	sum := sha256.Sum256(b)
	if got := hex.EncodeToString(sum[:]); got != f.sha256 {
		return nil, fmt.Errorf("%s has SHA-256 %s, not the pinned %s", at, got, f.sha256)
	}
	return b, nil
}
