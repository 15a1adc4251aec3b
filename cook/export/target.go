package export

import (
	"cmp"
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
)

// A Target is a system and a processor, by Go's names for them.
type Target struct{ GOOS, GOARCH string }

// Systems returns the names of the systems that a game can be exported for.
func Systems() []string { return []string{"linux", "windows", "macos"} }

// Host returns the target of this program.
func Host() Target { return Target{runtime.GOOS, runtime.GOARCH} }

// ParseTarget reads one of [Systems] and a processor, amd64 or arm64. An empty
// system is this one. An empty processor is this one on this system, and otherwise
// arm64 for macOS and amd64 for the rest.
func ParseTarget(system, arch string) (Target, error) {
	t := Target{strings.ToLower(cmp.Or(system, Host().GOOS)), strings.ToLower(arch)}
	if t.GOOS != "darwin" && !slices.Contains(Systems(), t.GOOS) {
		return t, fmt.Errorf("the system %q is not one of %s", system, strings.Join(Systems(), ", "))
	}
	if t.GOOS == "macos" {
		t.GOOS = "darwin"
	}
	switch t.GOARCH {
	case "":
		if t.GOARCH = "amd64"; t.GOOS == "darwin" {
			t.GOARCH = "arm64"
		}
		if t.GOOS == Host().GOOS {
			t = Host()
		}
	case "amd64", "x86_64", "x64":
		t.GOARCH = "amd64"
	case "arm64", "aarch64":
		t.GOARCH = "arm64"
	default:
		return t, fmt.Errorf("the processor %q is not one of amd64, arm64", arch)
	}
	return t, nil
}

// String returns the name of the target's folders, such as macos-arm64.
func (t Target) String() string {
	return strings.Replace(t.GOOS, "darwin", "macos", 1) + "-" + t.GOARCH
}

// Program returns the file name of a program on the target.
func (t Target) Program(name string) string {
	if t.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

// runs reports whether a file is a program or a library for the target.
func (t Target) runs(name string) (bool, error) {
	file, err := os.Open(name)
	if err != nil {
		return false, err
	}
	defer file.Close()
	matches := func(amd64, arm64 bool) bool { return amd64 && t.GOARCH == "amd64" || arm64 && t.GOARCH == "arm64" }
	switch t.GOOS {
	case "windows":
		f, bad := pe.NewFile(file)
		return bad == nil && matches(f.Machine == pe.IMAGE_FILE_MACHINE_AMD64, f.Machine == pe.IMAGE_FILE_MACHINE_ARM64), nil
	case "darwin":
		fits := func(cpu macho.Cpu) bool { return matches(cpu == macho.CpuAmd64, cpu == macho.CpuArm64) }
		if fat, bad := macho.NewFatFile(file); bad == nil {
			return slices.ContainsFunc(fat.Arches, func(a macho.FatArch) bool { return fits(a.Cpu) }), nil
		}
		f, bad := macho.NewFile(file)
		return bad == nil && fits(f.Cpu), nil
	}
	f, bad := elf.NewFile(file)
	return bad == nil && matches(f.Machine == elf.EM_X86_64, f.Machine == elf.EM_AARCH64), nil
}
