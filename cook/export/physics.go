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
	"github.com/gibbon-engine/gibbon/vfs"
)

// addPhysics adds the physics add-on if a scene or a script that ships has a component of
// physics, or the game's own player, in the folder own, imports that package.
func (j *job) addPhysics(build vfs.Mount, own string) error {
	user, err := physicsUser(build)
	if err != nil {
		return err
	}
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

// physicsUser returns the path of an asset of the build that uses physics, or nothing.
func physicsUser(mount vfs.Mount) (string, error) {
	users := map[string]func([]byte) (bool, error){resource.TypeScene: sceneUsesPhysics, resource.TypeScript: scriptsUsePhysics}
	for a, err := range mount.Assets("") {
		if err != nil {
			return "", err
		}
		if uses := users[a.Type]; uses != nil {
			data, err := a.Read()
			if err != nil {
				return "", err
			}
			if yes, err := uses(data); err != nil {
				return "", a.Fault(err)
			} else if yes {
				return a.Path, nil
			}
		}
	}
	return "", nil
}

func isPhysics(component string) bool {
	return slices.Contains(resource.PhysicsComponents(), component)
}

func sceneUsesPhysics(data []byte) (bool, error) {
	components, err := componentsOf(data)
	return slices.ContainsFunc(components, func(c resource.Member) bool { return isPhysics(c.Name) }), err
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
