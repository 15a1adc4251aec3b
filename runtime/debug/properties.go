package debug

import (
	"encoding"
	"fmt"
	"math"
	"path"
	"reflect"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/script"
	"github.com/gibbon-engine/gibbon/runtime/world"
	"github.com/gibbon-engine/gibbon/vfs"
)

// A property is a line about a node. A heading names a component.
type property struct {
	name, value string
	heading     bool
}

// A line shows so many elements of a list, and so many bytes.
const mostElements, mostBytes = 8, 200

func properties(n world.Node) []property {
	var lines []property
	add := func(name string, v reflect.Value, angle bool) {
		text := describe(n, v, angle, 0)
		if len(text) > mostBytes {
			text = strings.ToValidUTF8(text[:mostBytes], "") + "…"
		}
		lines = append(lines, property{name: name, value: text})
	}
	pose := n.Pose()
	add("translation", reflect.ValueOf(pose.Translation), false)
	add("rotation", reflect.ValueOf(pose.Rotation.Euler()), true)
	add("scale", reflect.ValueOf(pose.Scale), false)
	add("in the world", reflect.ValueOf(n.World().Origin()), false)
	add("visible", reflect.ValueOf(n.Visible()), false)
	for typ, component := range n.Components() {
		lines = append(lines, property{name: typ.Name, heading: true})
		if s, ok := reflect.TypeAssert[*script.Script](component); ok {
			lines[len(lines)-1].value = s.Class
			for _, m := range s.Properties().Members {
				add(m.Name, reflect.ValueOf(m.Value), false)
			}
			continue
		}
		for _, f := range resource.Fields(typ.Go) {
			add(f.Name, component.Elem().FieldByIndex(f.Index), f.Angle)
		}
	}
	return lines
}

func number(x float64, angle bool) string {
	if angle {
		return strconv.FormatFloat(math.Round(x*1800/math.Pi)/10+0, 'g', 6, 64) + "°"
	}
	return strconv.FormatFloat(math.Round(x*1000)/1000+0, 'g', 7, 64) // The sum turns -0 into 0.
}

func join(count, depth int, element func(i int) string) string {
	var parts []string
	for i := range min(count, mostElements) {
		parts = append(parts, element(i))
	}
	if count > mostElements {
		parts = append(parts, fmt.Sprint("and ", count-mostElements, " more"))
	}
	if depth > 0 {
		return "(" + strings.Join(parts, ", ") + ")"
	} else if count == 0 {
		return "none"
	}
	return strings.Join(parts, ", ")
}

// describe returns a value of one of n's components in few words.
func describe(n world.Node, v reflect.Value, angle bool, depth int) string {
	if v = reflect.Indirect(v); !v.IsValid() {
		return "none"
	} else if depth > 2 {
		return "…"
	}
	switch x := v.Interface().(type) {
	case resource.Ref:
		if x.IsZero() {
			return "none"
		} else if a, err := vfs.Load(n.Owner().Assets().Catalog(), x); err == nil {
			return strings.TrimSuffix(path.Base(a.Path), ".gres")
		}
		return x.String()
	case resource.NodeRef:
		if target := n.Resolve(x); target.Alive() {
			return nameOf(target)
		}
		return "none"
	case resource.Value:
		return describeStored(n, x, depth)
	case encoding.TextMarshaler:
		text, _ := x.MarshalText() // It was stored so.
		return string(text)
	}
	switch v.Kind() {
	case reflect.Float32, reflect.Float64:
		return number(v.Float(), angle)
	case reflect.Slice, reflect.Array:
		return join(v.Len(), depth, func(i int) string { return describe(n, v.Index(i), angle, depth+1) })
	case reflect.Struct:
		fields := resource.Fields(v.Type())
		return join(len(fields), depth, func(i int) string {
			return fields[i].Name + " " + describe(n, v.FieldByIndex(fields[i].Index), fields[i].Angle, depth+1)
		})
	case reflect.Map:
		return fmt.Sprint(v.Len(), " entries")
	default:
		return strings.ReplaceAll(fmt.Sprint(v), "\n", " ")
	}
}

func describeStored(n world.Node, v resource.Value, depth int) string {
	var ref resource.Ref
	switch id := v.Get("$node"); {
	case !id.IsZero():
		// A script gives the id that the node has in its whole level.
		if target := n.Level().Resolve(resource.NodeRef{ID: resource.NodeID(id.Text)}); target.Alive() {
			return nameOf(target)
		}
		return "a node"
	case v.Kind == resource.Object && resource.Decode(v, &ref) == nil && !ref.IsZero():
		return describe(n, reflect.ValueOf(ref), false, depth)
	case v.Kind == resource.Null:
		return "none"
	case v.Kind == resource.Number && strings.ContainsAny(v.Text, ".eE"):
		x, _ := strconv.ParseFloat(v.Text, 64) // It is a number.
		return number(x, false)
	case v.Kind == resource.Number || v.Kind == resource.String || v.Kind == resource.Bool:
		return describe(n, reflect.ValueOf(v.Text), false, depth)
	}
	return join(len(v.Members), depth, func(i int) string {
		return strings.TrimSpace(v.Members[i].Name + " " + describe(n, reflect.ValueOf(v.Members[i].Value), false, depth+1))
	})
}
