// Package rendertest sets tests up to draw on lavapipe, Mesa's software driver,
// under the validation layer with its synchronization checks. Any message of the
// layer then comes back as an error from closing the renderer, and makes the
// player exit with status 1.
//
// The tools come from .tools/conda. What is missing skips the test, or fails it in CI.
package rendertest

import (
	"bufio"
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render/vk"
)

// Env returns the variables, as NAME=VALUE, for a process that draws. They are
// good until the test ends.
func Env(tb testing.TB) []string {
	tb.Helper()
	if _, err := vk.Load(); err != nil {
		testenv.Missing(tb, "the Vulkan loader")
	}
	drivers, err := filepath.Glob(filepath.Join(testenv.Tool(tb, "conda", "share", "vulkan", "icd.d"), "lvp_icd.*.json"))
	if err != nil || len(drivers) == 0 {
		testenv.Missing(tb, "lavapipe")
	}
	// The layer's manifest gives a bare library name. The loader cannot find
	// that, and goes on without the layer and without a word.
	const library, manifest = "libVkLayer_khronos_validation.so", "VkLayer_khronos_validation.json"
	text, err := os.ReadFile(testenv.Tool(tb, "conda", "share", "vulkan", "explicit_layer.d", manifest))
	if err != nil {
		tb.Fatal(err)
	}
	text = bytes.Replace(text, []byte(strconv.Quote(library)), []byte(strconv.Quote(testenv.Tool(tb, "conda", "lib", library))), 1)
	layers := tb.TempDir()
	if err := os.WriteFile(filepath.Join(layers, manifest), text, 0o666); err != nil {
		tb.Fatal(err)
	}
	return []string{
		"VK_DRIVER_FILES=" + drivers[0],
		"VK_LAYER_PATH=" + layers,
		"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation",
		"VK_KHRONOS_VALIDATION_VALIDATE_SYNC=true",
		"VK_KHRONOS_VALIDATION_SYNCVAL_SHADER_ACCESSES_HEURISTIC=true",
		"VK_KHRONOS_VALIDATION_CHECK_SHADERS_CACHING=false",
		"MESA_SHADER_CACHE_DIR=" + filepath.Join(testenv.Tool(tb), "shader-cache"),
	}
}

// Use sets the variables of [Env] in this process, for the length of the test.
func Use(tb testing.TB) {
	tb.Helper()
	for _, setting := range Env(tb) {
		name, value, _ := strings.Cut(setting, "=")
		tb.Setenv(name, value)
	}
}

// Display starts an X server of 800×600 pixels for the test, and returns the
// value for DISPLAY. The server is given args too.
func Display(tb testing.TB, args ...string) string {
	tb.Helper()
	// It outlives the test's context, since Xlib ends a process whose cleanups still have a window.
	ctx, stop := context.WithCancel(context.WithoutCancel(tb.Context()))
	server := exec.CommandContext(ctx, testenv.Program(tb, "Xvfb"), "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset")
	server.Args = append(server.Args, args...)
	server.Cancel = func() error { return server.Process.Signal(syscall.SIGTERM) } // so that it removes its socket
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	tb.Cleanup(func() {
		stop()
		_ = server.Wait() // a signal has ended it
	})
	if err != nil {
		tb.Fatal(err)
	}
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		tb.Fatalf("Xvfb did not start: %v", err)
	}
	return ":" + strings.TrimSpace(number)
}
