package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// ask returns a command about one resource.
func (a *app) ask(use, short string, do func(*project.State, *vfs.Entry) error) *cobra.Command {
	return command(use, short, cobra.ExactArgs(1), func(args []string) error {
		return a.read(func(s *project.State) error {
			e, err := s.Resolve(a.dir, args[0])
			if err != nil {
				return err
			}
			return do(s, e)
		})
	})
}

func (a *app) inspectCommand() *cobra.Command {
	return a.ask("inspect REF", "Show a resource's header and the facts about it", func(s *project.State, e *vfs.Entry) error {
		v, err := s.Inspect(e)
		if err == nil {
			a.print(v, func() { a.describe(v) })
		}
		return err
	})
}

// describe shows an inspection without what only matching needs, and a scene's nodes as a tree.
func (a *app) describe(v resource.Value) {
	tree := v.Get("tree")
	v = v.With("tree", resource.Value{})
	for member, hidden := range map[string][]string{"origin": {"nodes", "key", "earlier", "replaced", "seal", "part", "parts"}, "imported": {"nodes"}} {
		for _, name := range hidden {
			if !v.Get(member, name).IsZero() {
				v = v.With(member, v.Get(member).With(name, resource.Value{}))
			}
		}
	}
	var rows [][]string
	for _, m := range v.Members {
		if m.Value.Kind == resource.Object && m.Name != "bounds" {
			for _, inner := range m.Value.Members {
				rows = append(rows, []string{m.Name + "." + inner.Name, plain(inner.Value)})
			}
		} else if text := plain(m.Value); text != "" {
			rows = append(rows, []string{m.Name, text})
		}
	}
	for _, node := range tree.Members {
		var depth int
		_ = resource.Decode(node.Value.Get("depth"), &depth) // Inspect wrote it.
		text := strings.Repeat("  ", depth) + node.Value.Get("name").Text
		if typ := node.Value.Get("type").Text; typ != "" {
			text += " (" + typ + ")"
		}
		rows = append(rows, []string{"nodes." + node.Value.Get("id").Text, text})
	}
	a.table(len(rows), func(i int, _ []string) []string { return rows[i] })
}

func plain(v resource.Value) string {
	if v.Kind == resource.String {
		return v.Text
	}
	return v.String()
}
