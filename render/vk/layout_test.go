package vk

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/testenv"
)

// A fact is a C expression, and the value that the binding gives it.
type fact struct {
	c     string
	value int64
}

func TestLayoutsAndValuesMatchTheCHeaders(t *testing.T) {
	source := []byte("#include <stddef.h>\n#include <stdio.h>\n#define VK_ENABLE_BETA_EXTENSIONS\n#include <vulkan/vulkan.h>\nint main(void) {\n")
	for _, f := range facts {
		source = fmt.Appendf(source, "if ((long long)(%s) != %dLL) puts(\"%[1]s is not %d\");\n", f.c, f.value)
	}
	program := filepath.Join(t.TempDir(), "facts")
	gcc := exec.CommandContext(t.Context(), testenv.Program(t, "gcc"), "-o", program, "-I", testenv.Tool(t, "conda", "include"), "-x", "c", "-")
	gcc.Stdin = strings.NewReader(string(source) + "}\n")
	for _, cmd := range []*exec.Cmd{gcc, exec.CommandContext(t.Context(), program)} {
		if out, err := cmd.CombinedOutput(); err != nil || len(out) > 0 {
			t.Fatalf("%s: %v\n%s", cmd.Path, err, out)
		}
	}
	t.Logf("%d sizes, offsets and values agree", len(facts))
}

func TestErrorNamesCommandAndResult(t *testing.T) {
	err := ErrorDeviceLost.check("vkQueueSubmit2")
	if !errors.Is(err, ErrorDeviceLost) || err.Error() != "vkQueueSubmit2: VK_ERROR_DEVICE_LOST" {
		t.Errorf("got %v", err)
	}
	if err := SuboptimalKHR.check("vkQueuePresentKHR"); err != nil {
		t.Errorf("a success gave %v", err)
	}
}
