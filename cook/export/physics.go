package export

import (
	"os/exec"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/internal/bytecode"
	"github.com/gibbon-engine/gibbon/internal/scriptapi"
	"github.com/gibbon-engine/gibbon/resource"
)

// addPhysics adds the physics add-on if user names an asset that needs it, or the game's own
// player, in the folder own, imports that package.
func (j *job) addPhysics(user, own string) error {
	if user == "" && own != "" && j.importsPhysics(j.playerFolder(own)) {
		user = own
	}
	if user == "" {
		return nil
	}
	pinned, err := addon.Ship("jolt")
	if err != nil {
		return diag.Errorf("export.library", "this uses physics: %w", err).In(user)
	}
	return j.addCopy(pinned)
}

func isPhysics(component string) bool {
	return slices.Contains(resource.PhysicsComponents(), component)
}

func scriptsUsePhysics(data []byte) (bool, error) {
	var cooked resource.CookedScripts
	if _, err := resource.Unpack(data, &cooked); err != nil {
		return false, err
	}
	module, err := bytecode.Decode(cooked.Bytecode)
	if err != nil {
		return false, err
	}
	api := scriptapi.Reflect(resource.NewRegistry())
	return slices.ContainsFunc(module.Types, func(t bytecode.Type) bool {
		return t.Engine && api.Class(t.Name) != nil && isPhysics(api.Class(t.Name).Registered)
	}), nil
}

// importsPhysics reports whether a package outside the runtime, among those of a program, does.
func (j *job) importsPhysics(dir string) bool {
	cmd := exec.CommandContext(j.ctx, "go", "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, ".")
	cmd.Dir = dir
	list, _ := cmd.Output() // Building it says what is wrong.
	for line := range strings.Lines(string(list)) {
		if !strings.HasPrefix(line, module+"/runtime/") && slices.Contains(strings.Fields(line), module+"/runtime/physics") {
			return true
		}
	}
	return false
}
