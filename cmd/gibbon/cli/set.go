package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/project"
)

func (a *app) setCommand() *cobra.Command {
	cmd := command("set REF|project KEY=VALUE...", "Change properties or import settings; an empty VALUE takes the change back", cobra.MinimumNArgs(2), func(args []string) error {
		assignments, err := parseAssignments(args[1:])
		if err != nil {
			return err
		}
		if args[0] != "project" && args[0] != project.SettingsName {
			return a.change(func(s *project.Session) (*project.Changes, error) { return s.Set(a.ctx, a.dir, args[0], assignments) })
		}
		return a.locked(func(s *project.Session) error {
			err := s.SetProject(a.ctx, a.dir, assignments)
			if err == nil {
				a.print(map[string]string{"path": project.SettingsName}, func() { a.line("updated  %s", project.SettingsName) })
			}
			return err
		})
	})
	cmd.Example = `  gibbon set project start=source/level.glb
  gibbon set content/rock.texture.gres usage=normal
  gibbon set content/wood.material.gres roughness=0.4 baseColorTexture=source/wood.png
  gibbon set content/main.scene.gres nodes.Ship.scene=source/ship.glb "nodes.Ship.translation=0 1 0"`
	return cmd
}

func parseAssignments(args []string) (list []project.Assignment, err error) {
	for _, arg := range args {
		key, value, ok := strings.Cut(arg, "=")
		if !ok && len(list) > 0 {
			last := list[len(list)-1]
			return nil, usagef("%q is not of the form KEY=VALUE; a value with spaces needs quotes, as in \"%s=%s %s\"", arg, last.Key, last.Value, arg)
		}
		if !ok || key == "" {
			return nil, usagef("%q is not of the form KEY=VALUE", arg)
		}
		list = append(list, project.Assignment{Key: key, Value: value})
	}
	return list, nil
}
