package main

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A binding collects the types that the subset reaches while its code is written.
type binding struct {
	*registry
	used map[string]bool
	err  error
}

func (b *binding) fail(format string, args ...any) {
	b.err = errors.Join(b.err, fmt.Errorf(format, args...))
}

var scalars = map[string]string{
	"char": "byte", "float": "float32", "size_t": "uintptr", "uint8_t": "uint8", "uint16_t": "uint16",
	"int32_t": "int32", "uint32_t": "uint32", "uint64_t": "uint64",
	"VkFlags": "uint32", "VkFlags64": "uint64", "VkSampleMask": "uint32",
	"VkDeviceSize": "uint64", "VkDeviceAddress": "uint64", "VkBool32": "uint32",
}

// use returns the Go name of a C type, and marks it and all it mentions as needed.
func (b *binding) use(name string) string {
	if scalar, ok := scalars[name]; ok {
		return scalar
	}
	name = b.resolve(name)
	t, ok := b.types[name]
	switch {
	case !ok:
		b.fail("the registry has no type %s", name)
	case t.Category == "funcpointer":
		return "uintptr"
	case !b.used[name]:
		b.used[name] = true
		switch t.Category {
		case "struct":
			for _, m := range t.Members {
				b.goType(m)
			}
		case "union":
			b.goType(t.Members[0])
		}
	}
	return strings.TrimPrefix(name, "Vk")
}

var dimension = regexp.MustCompile(`\[\d*\]`)

// goType returns the Go type of a member or parameter.
func (b *binding) goType(d declXML) string {
	if strings.Contains(d.Text, ":") {
		b.fail("%s is a bit field, which Go cannot express", d.Name)
	}
	prefix := strings.Join(dimension.FindAllString(d.Text, -1), "")
	if d.Size != "" {
		prefix = "[" + constantName(d.Size) + "]"
	}
	stars := strings.Count(d.Text, "*")
	if d.Type == "void" {
		return strings.Repeat("*", stars-1) + "unsafe.Pointer"
	}
	return prefix + strings.Repeat("*", stars) + b.use(d.Type)
}

// capitals matches vendor tags and codes such as R8G8, BC7 and 2D.
var capitals = regexp.MustCompile(`^(KHR$|EXT$|[A-Z]{0,3}\d)`)

// constantName turns VK_IMAGE_USAGE_SAMPLED_BIT into ImageUsageSampled.
func constantName(c string) string {
	var name string
	for word := range strings.SplitSeq(strings.TrimPrefix(c, "VK_"), "_") {
		switch {
		case word == "BIT":
		case capitals.MatchString(word):
			name += word
		default:
			name += word[:1] + strings.ToLower(word[1:])
		}
	}
	return name
}

var pointerPrefix = regexp.MustCompile(`^(?:pp?|pfn)([A-Z].*)`)

// fieldName turns pCreateInfo into CreateInfo.
func fieldName(c string) string {
	c = pointerPrefix.ReplaceAllString(c, "$1")
	return strings.ToUpper(c[:1]) + c[1:]
}

// writeTypes returns the declarations, and the table of facts about them.
func (b *binding) writeTypes() (code, facts *source) {
	code, facts = new(source), new(source)
	code.line("import (\n\"structs\"\n\"unsafe\"\n)")
	facts.line("import \"unsafe\"\n\nvar facts = []fact{")
	names := slices.Sorted(maps.Keys(b.used))

	// Of the hundreds of structure types, keep those of the structures that are here.
	tagged := map[string]bool{}
	for _, name := range names {
		for _, m := range b.types[name].Members {
			tagged[m.Values] = true
		}
	}
	b.enums["VkStructureType"] = slices.DeleteFunc(b.enums["VkStructureType"], func(c constant) bool { return !tagged[c.name] })

	b.writeConstants(code, facts)
	for _, name := range names {
		t, goName := b.types[name], strings.TrimPrefix(name, "Vk")
		code.line("\n// %s is %s.", goName, name)
		switch t.Category {
		case "handle":
			code.line("type %s uintptr", goName)
		case "enum":
			code.line("type %s int32", goName)
			b.writeEnum(code, facts, goName, name)
		case "bitmask":
			code.line("type %s %s", goName, scalars[t.Base])
			b.writeEnum(code, facts, goName, t.Requires+t.BitValues)
		case "union":
			// A union is its first member, which the layout test holds to be as large as any.
			code.line("type %s = %s", goName, b.goType(t.Members[0]))
		case "struct":
			code.line("type %s struct {\n_ structs.HostLayout", goName)
			for i, m := range t.Members {
				field := fieldName(m.Name)
				if i > 0 && field == fieldName(t.Members[i-1].Name) { // ppGeometries after pGeometries
					field += "ByPointer"
				}
				code.line("%s %s", field, b.goType(m))
				facts.line(`{"offsetof(%s, %s)", int64(unsafe.Offsetof(%s{}.%s))},`, name, m.Name, goName, field)
			}
			code.line("}")
		default:
			b.fail("%s is a %s, which is not supported", name, t.Category)
		}
		facts.line(`{"sizeof(%s)", int64(unsafe.Sizeof(*new(%s)))},`, name, goName)
	}
	code.line("\nfunc (r Result) name() string {\nswitch r {")
	for _, c := range b.enums["VkResult"] {
		code.line("case %s:\nreturn %q", constantName(c.name), c.name)
	}
	code.line("}\nreturn \"\"\n}")
	facts.line("}")
	return code, facts
}

func (b *binding) writeEnum(code, facts *source, goName, group string) {
	if len(b.enums[group]) == 0 {
		return
	}
	code.line("\n// The values of %s.\nconst (", goName)
	for _, c := range b.enums[group] {
		code.line("%s %s = %s", constantName(c.name), goName, c.value)
		facts.line(`{%q, int64(%s)},`, c.name, constantName(c.name))
	}
	code.line(")")
}

func (b *binding) writeConstants(code, facts *source) {
	toGo := strings.NewReplacer("(~", "^uint32(", "U)", ")")
	code.line("\n// The API's constants.\nconst (")
	for _, c := range b.enums["API Constants"] {
		switch {
		case strings.HasSuffix(c.value, "ULL)"):
			code.line("%s = ^uint64(0)", constantName(c.name))
		case strings.HasSuffix(c.value, "F"):
			code.line("%s = %s", constantName(c.name), strings.TrimSuffix(c.value, "F"))
		case strings.Contains(c.value, "."):
		default:
			code.line("%s = %s", constantName(c.name), toGo.Replace(c.value))
			facts.line(`{%q, int64(%s)},`, c.name, constantName(c.name))
		}
	}
	for _, c := range b.extensions {
		code.line("%s = %s", constantName(c.name), c.value)
	}
	code.line(")")
}
