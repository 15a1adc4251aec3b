package shader

import (
	"context"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"github.com/gibbon-engine/gibbon/internal/addon"
)

// compileLimit ends a compiler that a macro has sent astray.
const compileLimit = time.Minute

// compile runs the compiler on one pass in dir, and returns what it said.
func compile(ctx context.Context, compiler, dir, pass string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, compileLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, compiler, "--target-env", "vulkan1.3", "-g0", "-o", pass+".spv", pass)
	cmd.Dir = dir
	log, err := cmd.CombinedOutput()
	return string(log), err
}

// compilerVersion asks a compiler that `gibbon setup` did not install. Without
// any it is the pinned one, whose results a team's cache may hold.
func compilerVersion() string {
	pinned := addon.Version("glslang")
	compiler, err := addon.Find("glslang", "glslang")
	if err != nil || strings.Contains(compiler, "glslang-"+pinned) {
		return pinned
	}
	ctx, cancel := context.WithTimeout(context.Background(), compileLimit)
	defer cancel()
	out, _ := exec.CommandContext(ctx, compiler, "--version").Output() // One that does not run fails its cook.
	if m := regexp.MustCompile(`Glslang Version: \d+:(\S+)`).FindSubmatch(out); m != nil {
		return string(m[1])
	}
	return string(out)
}
