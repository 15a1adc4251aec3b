package project

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/resource"
)

// ErrNoClone is wrapped by the error of configuring git outside a clone.
var ErrNoClone = errors.New("this is not a project in a git clone")

// gitDriver is the name of the git drivers that show a resource's header and merge what people author.
const gitDriver = "gres"

// mergeCommand is the merge driver. Were its program simply missing, git would report a
// conflict and leave only one side in the file, so it falls back on a merge by lines.
const mergeCommand = `g=$(git config ` + toolchainKey + `); command -v "$g" >/dev/null || g=gibbon; ` +
	`if command -v "$g" >/dev/null; then "$g" merge %O %A %B; else git merge-file -L ours -L base -L theirs %A %O %B; fi`

// The keys of git's settings for merging.
const (
	driverKey    = "merge." + gitDriver + ".driver"
	toolchainKey = "merge." + gitDriver + ".toolchain"
)

// git runs git in the project, and returns what it prints.
func (p *Project) git(ctx context.Context, args ...string) (string, error) {
	out, err := exec.CommandContext(ctx, "git", append([]string{"-C", p.Root}, args...)...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("git %s failed: %w: %s", args[0], err, strings.TrimSpace(string(exit.Stderr)))
	}
	return strings.TrimRight(string(out), "\r\n"), err
}

// ConfigureGit has the project's clone show resources with payloads in diffs, and merge
// scenes, through a toolchain's commands header and merge. Git keeps such settings
// out of repositories, so each clone needs this once.
func (p *Project) ConfigureGit(ctx context.Context, toolchain string) error {
	// Git hands the line to a POSIX shell on every system.
	return p.configureGit(ctx, toolchain, [2]string{"diff." + gitDriver + ".textconv", shellWord(filepath.ToSlash(toolchain)) + " header"})
}

// AdoptClone is the part of [Project.ConfigureGit] that merges scenes, for a clone that
// would otherwise use git's union driver. That one cannot tell deleted lines from none, and
// brings them back where the other side changed their neighbours. It reports whether it set
// the clone up. What the user chose is left alone, and where nothing has changed since the
// last call it runs no git.
func (p *Project) AdoptClone(ctx context.Context, toolchain string) (bool, error) {
	const name = "clone"
	stamp := p.cloneStamp()
	if stamp == "" || string(p.Load(name)) == stamp+toolchain {
		return false, nil
	}
	defer func() {
		if ctx.Err() == nil {
			p.Keep(name, []byte(p.cloneStamp()+toolchain))
		}
	}()
	// Each of these gives nothing for what is not set, and where git cannot be used.
	attribute, _ := p.git(ctx, "check-attr", "merge", resource.FileName(ContentDir+"/main", resource.TypeScene))
	driver, _ := p.git(ctx, "config", driverKey)
	switch {
	case strings.HasSuffix(attribute, ": union") && (driver == "" || driver == mergeCommand):
		err := p.configureGit(ctx, toolchain)
		return err == nil, err
	case driver == mergeCommand:
		program, _ := p.git(ctx, "config", toolchainKey)
		if _, err := exec.LookPath(program); err != nil {
			_, err = p.git(ctx, "config", "--local", toolchainKey, filepath.ToSlash(toolchain))
			return false, diag.In(p.Root, "setup.git", err)
		}
	}
	return false, nil
}

// cloneStamp returns text that changes with the settings of the project's clone, or nothing outside one.
func (p *Project) cloneStamp() string {
	for dir := p.Root; ; dir = filepath.Dir(dir) {
		for _, name := range []string{".git/config", ".git"} { // In a worktree or a submodule, .git is a file.
			if info, err := os.Stat(filepath.Join(dir, name)); err == nil {
				return fmt.Sprintln(dir, info.Size(), info.ModTime().UnixNano())
			}
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// configureGit installs the merge driver, and more settings.
func (p *Project) configureGit(ctx context.Context, toolchain string, more ...[2]string) error {
	file, err := p.git(ctx, "rev-parse", "--git-path", "info/attributes")
	if err != nil {
		return diag.Errorf("setup.git", "%w", ErrNoClone).In(p.Root).Fix("run `git init` first")
	}
	for _, setting := range append(more, [2]string{toolchainKey, filepath.ToSlash(toolchain)}, [2]string{driverKey, mergeCommand}) {
		if _, err := p.git(ctx, "config", "--local", setting[0], setting[1]); err != nil {
			return diag.In(p.Root, "setup.git", err)
		}
	}
	// The clone's own attributes win over the union driver, which other clones still need.
	var lines strings.Builder
	for _, typ := range []string{resource.TypeInputMap, resource.TypeMaterial, resource.TypeScene} {
		fmt.Fprintf(&lines, "*.%s%s merge=%s\n", typ, resource.Extension, gitDriver)
	}
	if !filepath.IsAbs(file) {
		file = filepath.Join(p.Root, file)
	}
	text, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		err = os.MkdirAll(filepath.Dir(file), 0o777)
	}
	if err != nil || strings.Contains(string(text), lines.String()) {
		return err
	}
	return os.WriteFile(file, append([]byte(lines.String()), text...), 0o666)
}

// UseLFS has git keep a project's sources, and its resources with payloads, in Git LFS from now on.
func (p *Project) UseLFS() error {
	const name = ".gitattributes"
	old, err := os.ReadFile(p.Abs(name))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	text, lines := strings.ReplaceAll(string(old), "\r\n", "\n"), p.storageAttributes(true)
	if strings.Contains(text, lines) {
		return nil
	}
	if text = strings.Replace(text, p.storageAttributes(false), lines, 1); !strings.Contains(text, lines) {
		text += "\n" + lines // Of two lines for one file, git heeds the later.
	}
	return diag.In(name, "io", disk.Replace(p.Disk, p.Abs(name), []byte(text)))
}

// storageAttributes returns the lines of .gitattributes for the files that are not text.
func (p *Project) storageAttributes(lfs bool) string {
	var b strings.Builder
	storage := "-text -merge"
	if lfs {
		storage = "filter=lfs -merge -text" // With merge=lfs, git would write conflict markers into the pointer.
	}
	for _, typ := range []string{resource.TypeAnimation, resource.TypeAudio, resource.TypeFont, resource.TypeIcon, resource.TypeMesh, resource.TypeProbes, resource.TypeTexture} {
		fmt.Fprintf(&b, "*.%s%s %s diff=%s\n", typ, resource.Extension, storage, gitDriver)
	}
	if lfs {
		b.WriteString("\n# Sources.\n")
		extensions := []string{".bin"}
		for _, imp := range p.Importers {
			extensions = append(extensions, imp.Extensions...)
		}
		slices.Sort(extensions)
		for _, ext := range extensions {
			if ext != ".gltf" && ext != ".svg" {
				fmt.Fprintf(&b, "*%s %s diff=lfs\n", anyCase(ext), storage)
			}
		}
	}
	return b.String()
}

// anyCase returns a git pattern that matches text in either case.
func anyCase(text string) string {
	var b strings.Builder
	for _, r := range text {
		if upper := unicode.ToUpper(r); upper != r {
			fmt.Fprintf(&b, "[%c%c]", r, upper)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
