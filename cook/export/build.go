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

// What keeps the player small. The Makefile has the same.
const (
	// shortNames hashes the types in the names of generic functions, which saves 0.2 MB.
	shortNames = "github.com/gibbon-engine/gibbon/...=-d=maxshapelen=64"
	// notInlined are packages that a player links and seldom or never runs. It saves 0.3 MB.
	notInlined = "github.com/tetratelabs/wazero/... github.com/spf13/pflag golang.org/x/sys/windows debug/dwarf vendor/golang.org/x/net/... net log/slog"
)

// Build compiles a main package, as seen from dir, into a program to ship: without
// symbols, much padding, or paths of this machine. env is added to Go's environment.
func Build(ctx context.Context, t Target, dir, pkg, out string, env ...string) error {
	args := []string{"build", "-trimpath", "-ldflags=-s -w -funcalign=16", "-gcflags=" + shortNames}
	for pattern := range strings.FieldsSeq(notInlined) {
		args = append(args, "-gcflags="+pattern+"=-l")
	}
	cmd := exec.CommandContext(ctx, "go", append(args, "-o", out, pkg)...)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	cmd.Env = append(append(cmd.Environ(), env...), "GOOS="+t.GOOS, "GOARCH="+t.GOARCH, "CGO_ENABLED=0", "GOAMD64=v1")
	switch output, err := cmd.CombinedOutput(); {
	case errors.Is(err, exec.ErrNotFound):
		return diag.Errorf("export.player", "the player for %s has to be built, and Go is not on PATH", t).
			Fix("install Go from https://go.dev, or name a player with --player")
	case err != nil:
		return diag.Errorf("export.player", "the player for %s does not build (%w): %s", t, err, strings.Join(strings.Fields(string(output)), " ")).In(dir)
	}
	return nil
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
