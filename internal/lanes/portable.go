package lanes

import (
	"fmt"
	"strconv"
	"strings"
)

// portableBody returns the statements of a kernel's Go path.
func portableBody(k *Kernel, nodes []*node) string {
	var out strings.Builder
	names := map[*node]string{}
	declared := map[*storage]bool{}
	for _, n := range nodes {
		if n.role == roleGet {
			declared[n.storage] = true
		}
	}
	for _, s := range k.storages {
		if s.read {
			fmt.Fprintf(&out, "var a%d [%d]%s\n", s.number, s.length, s.kind)
			if !declared[s] {
				fmt.Fprintf(&out, "_ = a%d\n", s.number)
			}
		}
	}
	for _, n := range nodes {
		if n.kind != kindNone {
			names[n] = "v" + strconv.Itoa(len(names))
		}
		pairs := []string{"{d}", names[n]}
		for i, arg := range n.args {
			pairs = append(pairs, fmt.Sprintf("{%d}", i), names[arg])
		}
		text := statement(n, names[n.base])
		out.WriteString(strings.NewReplacer(pairs...).Replace(text) + "\n")
		for i, arg := range n.args {
			if !strings.Contains(text, fmt.Sprintf("{%d}", i)) {
				fmt.Fprintf(&out, "_ = %s\n", names[arg])
			}
		}
	}
	return out.String()
}

// statement returns the template of n's Go statement.
func statement(n *node, base string) string {
	text := n.text
	switch n.role {
	case roleLoop:
		return "for {d} := {0}; {d} < {1}; {d}++ {"
	case roleEnd:
		return "}"
	case roleGet, roleSet:
		index := strconv.Itoa(n.element)
		if base != "" {
			index = base + "+" + index
		}
		text = fmt.Sprintf("a%d[%s]", n.storage.number, index)
		if n.role == roleSet {
			text += " = {0}"
		}
	case rolePlain, roleConstant, roleIf:
	}
	if n.kind == kindNone || strings.Contains(text, "{d}") {
		return text
	}
	return "{d} := " + text
}
