package project

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// synonyms holds what other tools, and scripts, call some properties.
var synonyms = map[string]string{"position": "translation", "location": "translation", "orientation": "rotation", "visible": "hidden"}

// likeliest returns the one of names that word is a slip for, or nothing.
func likeliest(word string, names []string) (best string) {
	if slices.Contains(names, synonyms[word]) {
		return synonyms[word]
	}
	plain := func(s string) []rune { return []rune(strings.NewReplacer("-", "", "_", "").Replace(fold(s))) }
	typed := plain(word)
	limit := min(len(typed)/4, 2)
	for _, name := range names {
		if n := slips(typed, plain(name), limit); n <= limit {
			best, limit = name, n-1
		}
	}
	return best
}

// slips counts the letters to add, drop, change or swap to make b of a. It gives up beyond limit.
func slips(a, b []rune, limit int) int {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) == 0 || len(b) == 0 || limit <= 0 {
		return max(len(a), len(b))
	}
	n := min(slips(a[1:], b, limit-1), slips(a, b[1:], limit-1), slips(a[1:], b[1:], limit-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		n = min(n, slips(a[2:], b[2:], limit-1))
	}
	return n + 1
}

// oneOf is the remedy for a word that is none of names.
func oneOf(word string, names []string) string {
	if like := likeliest(word, names); like != "" {
		return fmt.Sprintf("did you mean %s?", like)
	}
	return "use one of " + strings.Join(names, ", ")
}

// editable returns the names of the fields of t that people may set, where it is a struct.
func editable(t reflect.Type) (names []string) {
	for t != nil && t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t == nil || t.Kind() != reflect.Struct || t == reflect.TypeFor[resource.Value]() || t == reflect.TypeFor[resource.Ref]() {
		return nil
	}
	for _, f := range resource.Fields(t) {
		if !f.ReadOnly {
			names = append(names, f.Name)
		}
	}
	return names
}

// nodeRemedy is the remedy for a property that a node of a type does not have.
func nodeRemedy(r *resource.Registry, typ, name string) string {
	if typ == "" && synonyms[name] == "" {
		if types := slices.DeleteFunc(r.NodeTypes(), func(t string) bool { return !slices.Contains(editable(r.NodeType(t)), name) }); len(types) > 0 {
			return "give the node a type that has it: " + strings.Join(types, ", ")
		}
	}
	return oneOf(name, editable(r.NodeType(typ)))
}

// inDegrees returns the first number in v that is more than a full turn as radians, and so is surely meant as degrees.
func inDegrees(v resource.Value) string {
	for _, m := range v.Members {
		if number := inDegrees(m.Value); number != "" {
			return number
		}
	}
	if x, _ := strconv.ParseFloat(v.Text, 64); v.Kind == resource.Number && math.Abs(x) > 6.3 {
		return v.Text
	}
	return ""
}

// misspeltNodes reports the slips in a scene's file that show only once its nodes' types are known.
// A type that is unlike any known one is taken to be the game's own.
func (c *scenes) misspeltNodes(e *vfs.Entry, nodes []resource.Placed) (problems []diag.Diagnostic) {
	r := c.state.Registry
	components := r.Components()
	for _, n := range nodes {
		own := c.loaded[e.GUID].Nodes[n.ID]
		warn := func(key, remedy, format string, args ...any) {
			problems = append(problems, diag.Warningf("resource.unknown", format, args...).In(e.Path).At("nodes.%s.%s", n.ID, key).Fix("%s", remedy))
		}
		checkName := func(key, name string) {
			if name != "" && r.Component(name) == nil && likeliest(name, components) != "" {
				warn(key, oneOf(name, components), "there is no node type or component %q, so it has no effect", name)
			}
		}
		checkName("type", own.Get("type").Text)
		for _, m := range own.Get("components").Members {
			checkName("components."+m.Name, m.Name)
		}
		typ := n.Properties.Get("type").Text
		if len(own.Members) == 0 || typ != "" && r.Component(typ) == nil {
			continue
		}
		fields := resource.Fields(r.NodeType(typ))
		for _, m := range own.Members {
			switch i := slices.IndexFunc(fields, func(f resource.Field) bool { return f.Name == m.Name }); {
			case i >= 0 && fields[i].Angle && fields[i].Range == nil && inDegrees(m.Value) != "":
				warn(m.Name, fmt.Sprintf("files hold radians; `gibbon set` takes %sdeg", m.Value.Text), "%s radians is more than a full turn", m.Value.Text)
			case i < 0 && own.Get("type").IsZero() && m.Value.Kind != resource.Null && !resource.Tolerated(m.Name): // The index has checked those with a type.
				warn(m.Name, nodeRemedy(r, typ, m.Name), "there is no such setting")
			}
		}
	}
	return problems
}
