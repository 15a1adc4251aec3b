package project

import (
	"context"
	"errors"
	"fmt"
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

// diffDriver is the name of the git driver that shows a resource's header.
const diffDriver = "gres"

// ConfigureGit has the project's clone show resources with payloads in diffs
// through a command, which gets the file as its last argument. Git keeps such
// settings out of repositories, so each clone needs this once.
func (p *Project) ConfigureGit(ctx context.Context, command ...string) error {
	git := func(args ...string) ([]byte, error) {
		return exec.CommandContext(ctx, "git", append([]string{"-C", p.Root}, args...)...).CombinedOutput()
	}
	if _, err := git("rev-parse", "--git-dir"); err != nil {
		return diag.Errorf("setup.git", "%w", ErrNoClone).In(p.Root).Fix("run `git init` first")
	}
	words := make([]string, len(command))
	for i, word := range command { // Git hands the line to a POSIX shell on every system.
		words[i] = shellWord(filepath.ToSlash(word))
	}
	if out, err := git("config", "--local", "diff."+diffDriver+".textconv", strings.Join(words, " ")); err != nil {
		return diag.Errorf("setup.git", "git config failed: %w: %s", err, strings.TrimSpace(string(out))).In(p.Root)
	}
	return nil
}

func (p *Project) gitAttributes(lfs bool) string {
	var b strings.Builder
	b.WriteString(template("gitattributes"))
	storage := "-text -merge"
	if lfs {
		storage = "filter=lfs merge=lfs -text"
	}
	for _, typ := range []string{resource.TypeAnimation, resource.TypeAudio, resource.TypeFont, resource.TypeIcon, resource.TypeMesh, resource.TypeProbes, resource.TypeTexture} {
		fmt.Fprintf(&b, "*.%s%s %s diff=%s\n", typ, resource.Extension, storage, diffDriver)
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
