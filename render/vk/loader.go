package vk

import (
	"path/filepath"
	"runtime"

	"github.com/gibbon-engine/gibbon/internal/addon"
)

// loaderNames returns the libraries that may provide Vulkan, best first.
func loaderNames() []string {
	switch runtime.GOOS {
	case "windows":
		return []string{"vulkan-1.dll"}
	case "darwin":
		// MoltenVK exports the whole API, so a game can ship it without a loader.
		dirs := []string{"", "/usr/local/lib", "/opt/homebrew/lib"}
		if own := addon.ProgramFolder(); own != "" {
			dirs = append([]string{own}, dirs...)
		}
		var names []string
		for _, name := range []string{"libvulkan.1.dylib", "libMoltenVK.dylib"} {
			for _, dir := range dirs {
				names = append(names, filepath.Join(dir, name))
			}
		}
		return names
	}
	return []string{"libvulkan.so.1"}
}
