package export

import (
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/gibbon-engine/gibbon/diag"
)

// NoticesName is the file that holds the licences of what a program is made of.
const NoticesName = "THIRD-PARTY.txt"

const rule = "--------------------------------------------------------------------------------\n"

// What keeps the player small.
const (
	// shortNames hashes the types in the names of generic functions, which saves 0.2 MB. Every
	// package must have it: the linker fails where two name one function differently.
	shortNames = "-d=maxshapelen=64"
	// notInlined are packages that a player links and seldom or never runs. It saves 0.3 MB.
	notInlined = "github.com/tetratelabs/wazero/... github.com/spf13/pflag golang.org/x/sys/windows debug/dwarf vendor/golang.org/x/net/... net log/slog"
)

// Build compiles a player's main package, as seen from dir, into a small program to ship:
// without symbols, much padding, or paths of this machine. env is added to Go's environment.
func Build(ctx context.Context, t Target, dir, pkg, out string, env ...string) error {
	flags := []string{"-ldflags=-s -w -funcalign=16", "-gcflags=all=" + shortNames}
	for pattern := range strings.FieldsSeq(notInlined) {
		flags = append(flags, "-gcflags="+pattern+"="+shortNames+" -l")
	}
	switch output, err := goBuild(ctx, t, dir, env, append(flags, "-o", out, pkg)...); {
	case errors.Is(err, exec.ErrNotFound):
		return diag.Errorf("export.player", "the player for %s has to be built, and Go is not on PATH", t).
			Fix("install Go from https://go.dev, or name a player with --player")
	case err != nil:
		return diag.Errorf("export.player", "the player for %s does not build (%w): %s", t, err, strings.Join(strings.Fields(string(output)), " ")).In(dir)
	}
	return nil
}

// BuildToolchain is [Build] for a program whose speed matters more than its size.
func BuildToolchain(ctx context.Context, t Target, dir, pkg, out string) error {
	if output, err := goBuild(ctx, t, dir, nil, "-ldflags=-s -w", "-o", out, pkg); err != nil {
		return fmt.Errorf("%s for %s does not build (%w): %s", pkg, t, err, output)
	}
	return nil
}

func goBuild(ctx context.Context, t Target, dir string, env []string, args ...string) (output []byte, err error) {
	cmd := exec.CommandContext(ctx, "go", append([]string{"build", "-trimpath"}, args...)...)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	cmd.Env = append(append(cmd.Environ(), env...), "GOOS="+t.GOOS, "GOARCH="+t.GOARCH, "CGO_ENABLED=0", "GOAMD64=v1")
	return cmd.CombinedOutput()
}

// NoticesOf returns the file in which a release keeps the [Notices] of a program.
func NoticesOf(program string) string { return strings.TrimSuffix(program, ".exe") + "." + NoticesName }

var (
	licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|unlicense|copying|notice)`)
	capital     = regexp.MustCompile(`[A-Z]`)
)

// Notices returns the licences of Go and of each module in a program, from this
// machine's copies of them. Those that it cannot find are named, also in the error.
func Notices(ctx context.Context, program string) ([]byte, error) {
	text := []byte("This program contains the following software.\n")
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return text, err
	}
	output, _ := exec.CommandContext(ctx, "go", "env", "GOROOT", "GOMODCACHE").Output() // Without Go, all are missing.
	root, cache, _ := strings.Cut(strings.TrimSpace(string(output)), "\n")
	var missing []string
	add := func(name, dir string) {
		text = append(text, "\n"+rule+name+"\n"...)
		before := len(text)
		entries, _ := os.ReadDir(dir) // Then it is missing.
		for _, e := range entries {
			if licenceFile.MatchString(e.Name()) {
				licence, _ := os.ReadFile(filepath.Join(dir, e.Name())) // Likewise.
				text = append(append(text, '\n'), licence...)
			}
		}
		if len(text) <= before+1 {
			missing = append(missing, name)
		}
	}
	add(info.GoVersion, root)
	for _, m := range info.Deps {
		if m.Replace != nil {
			m = m.Replace
		}
		if m.Path != module && m.Version != "(devel)" && m.Version != "" {
			folder := capital.ReplaceAllStringFunc(m.Path+"@"+m.Version, func(c string) string { return "!" + strings.ToLower(c) })
			add(m.Path+" "+m.Version, filepath.Join(cache, filepath.FromSlash(folder)))
		}
	}
	if missing != nil {
		return text, fmt.Errorf("no licence was found for %s", strings.Join(missing, ", "))
	}
	return text, nil
}
