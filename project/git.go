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
	"github.com/gibbon-engine/gibbon/resource"
)

// ErrNoClone is wrapped by the error of configuring git outside a clone.
var ErrNoClone = errors.New("this is not a project in a git clone")

// gitDriver is the name of the git drivers that show a resource's header and merge scenes.
const gitDriver = "gres"

// ConfigureGit has the project's clone show resources with payloads in diffs, and merge
// scenes, through a toolchain's commands header and merge. Git keeps such settings
// out of repositories, so each clone needs this once.
func (p *Project) ConfigureGit(ctx context.Context, toolchain string) error {
	git := func(args ...string) *exec.Cmd {
		return exec.CommandContext(ctx, "git", append([]string{"-C", p.Root}, args...)...)
	}
	out, err := git("rev-parse", "--git-path", "info/attributes").Output()
	if err != nil {
		return diag.Errorf("setup.git", "%w", ErrNoClone).In(p.Root).Fix("run `git init` first")
	}
	program := shellWord(filepath.ToSlash(toolchain)) // Git hands the line to a POSIX shell on every system.
	for _, setting := range [][2]string{
		{"diff." + gitDriver + ".textconv", program + " header"},
		{"merge." + gitDriver + ".driver", strings.ReplaceAll(program, "%", "%%") + " merge %O %A %B"},
	} {
		if out, err := git("config", "--local", setting[0], setting[1]).CombinedOutput(); err != nil {
			return diag.Errorf("setup.git", "git config failed: %w: %s", err, strings.TrimSpace(string(out))).In(p.Root)
		}
	}
	// The clone's own attributes win over the union driver, which other clones still need.
	const line = "*." + resource.TypeScene + resource.Extension + " merge=" + gitDriver + "\n"
	file := strings.TrimRight(string(out), "\r\n")
	if !filepath.IsAbs(file) {
		file = filepath.Join(p.Root, file)
	}
	text, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		err = os.MkdirAll(filepath.Dir(file), 0o777)
	}
	if err != nil || strings.Contains(string(text), line) {
		return err
	}
	return os.WriteFile(file, append([]byte(line), text...), 0o666)
}

func (p *Project) gitAttributes(lfs bool) string {
	var b strings.Builder
	b.WriteString(template("gitattributes"))
	storage := "-text -merge"
	if lfs {
		storage = "filter=lfs merge=lfs -text"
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
