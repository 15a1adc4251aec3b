package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/depgraph"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

func infosOf(entries []*vfs.Entry) []project.Info {
	list := make([]project.Info, len(entries))
	for i, e := range entries {
		list[i] = project.InfoOf(e)
	}
	return list
}

// neighbours returns a command that lists what lies along the edges of one of the project's graphs.
func (a *app) neighbours(use, short string, along func(*project.Graph) *depgraph.Graph) *cobra.Command {
	var direct bool
	cmd := a.ask(use, short, func(s *project.State, e *vfs.Entry) error {
		g := along(s.Graph())
		nodes := g.Edges(project.NodeOf(e))
		if !direct {
			nodes = g.Reach(project.NodeOf(e)).Nodes[1:]
		}
		a.infos(infosOf(s.Graph().Entries(nodes)))
		return nil
	})
	cmd.Flags().BoolVar(&direct, "direct", false, "list only the nearest")
	return cmd
}

func (a *app) depsCommand() *cobra.Command {
	return a.neighbours("deps REF", "List what a resource needs, the nearest first", func(g *project.Graph) *depgraph.Graph { return g.Graph })
}

func (a *app) refsCommand() *cobra.Command {
	return a.neighbours("refs REF", "List what needs a resource, the nearest first", func(g *project.Graph) *depgraph.Graph { return g.Users() })
}

func (a *app) whyCommand() *cobra.Command {
	return a.ask("why REF", "Show the chain from a root that makes a resource ship", func(s *project.State, e *vfs.Entry) error {
		chain, pkg := s.Why(e)
		a.print(struct {
			Ships   bool           `json:"ships"`
			Package string         `json:"package"`
			Chain   []project.Info `json:"chain"`
		}{chain != nil, pkg, infosOf(chain)}, func() {
			if chain == nil {
				a.line("%s does not ship: no root reaches it", e.Path)
				return
			}
			a.line("%s (a root of the package %s)", chain[0].Path, pkg)
			for i, link := range chain[1:] {
				a.line("%s-> %s", strings.Repeat("  ", min(i+1, 20)), link.Path)
			}
		})
		return nil
	})
}

type graphNode struct {
	project.Info
	Ships bool `json:"ships"`
}

type graphEdge struct {
	From resource.GUID `json:"from"`
	To   resource.GUID `json:"to"`
}

func (a *app) graphCommand() *cobra.Command {
	return command("graph", "Write the whole graph as DOT, or as JSON", cobra.NoArgs, func([]string) error {
		return a.read(func(s *project.State) error {
			var out struct {
				Nodes []graphNode `json:"nodes"`
				Edges []graphEdge `json:"edges"`
			}
			g, shipped := s.Graph(), s.Shipped()
			for i := range s.Index.Entries {
				e := &s.Index.Entries[i]
				out.Nodes = append(out.Nodes, graphNode{project.InfoOf(e), shipped.Has(project.NodeOf(e))})
				for _, to := range g.Entries(g.Edges(project.NodeOf(e))) {
					out.Edges = append(out.Edges, graphEdge{e.GUID, to.GUID})
				}
			}
			a.print(out, func() { a.dot(out.Nodes, out.Edges) })
			return diag.Failures(s.Damage())
		})
	})
}

// dot writes a graph for Graphviz. What does not ship is dashed.
func (a *app) dot(nodes []graphNode, edges []graphEdge) {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
	a.line("digraph gibbon {")
	a.line("  rankdir=LR; node [shape=box];")
	for _, n := range nodes {
		style := "dashed"
		if n.Ships {
			style = "solid"
		}
		a.line(`  "%s" [label="%s", style=%s];`, n.GUID, escape.Replace(diag.Printable(n.Path)), style)
	}
	for _, e := range edges {
		a.line(`  "%s" -> "%s";`, e.From, e.To)
	}
	a.line("}")
}
