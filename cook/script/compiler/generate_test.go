package compiler_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A generator writes a random program that ends, and whose output the language defines.
type generator struct {
	*rand.Rand
	strings.Builder
	// places are what can be read and assigned here, by type.
	places    []typed
	functions []signature
	names     int
	loops     int
}

type typed struct{ typ, text string }

type signature struct {
	typed
	params []string
}

func pick[T any](g *generator, from ...T) T { return from[g.IntN(len(from))] }

func (g *generator) line(format string, args ...any) { fmt.Fprintf(g, format+"\n", args...) }

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) anyType() string {
	return pick(g, append([]string{"int", "int", "int", "float", "bool", "string", "string", "Vec3"}, numberTypes...)...)
}

func (g *generator) place(t string) (string, bool) {
	of := slices.DeleteFunc(slices.Clone(g.places), func(p typed) bool { return p.typ != t })
	if len(of) == 0 {
		return "", false
	}
	return pick(g, of...).text, true
}

func (g *generator) literal(t string) string {
	switch t {
	case "bool":
		return pick(g, "true", "false")
	case "string":
		return pick(g, `""`, `"a"`, `"gibbon"`, `"x,y"`, `"Zé"`)
	case "Vec3":
		return fmt.Sprintf("Vec3(%d, %d.5f, -1)", g.IntN(9), g.IntN(9))
	case "float", "double":
		return fmt.Sprintf("%s(%s(%d) / 100)", t, t, g.IntN(20000)-10000) // AngelScript's own parser is off in the last bit.
	}
	return fmt.Sprintf("%s(%d)", t, pick(g, 0, 1, 2, 7, 100, -1, -5, g.IntN(100000), g.IntN(2e9)))
}

// expr returns an expression of exactly type t. It changes no variable.
func (g *generator) expr(t string, depth int) string {
	sub := func(t string) string { return g.expr(t, depth-1) }
	if depth <= 0 || g.IntN(8) == 0 {
		if p, ok := g.place(t); ok && g.IntN(5) > 0 {
			return p
		}
		return g.literal(t)
	}
	switch g.IntN(10) {
	case 0:
		return fmt.Sprintf("(%s ? %s : %s)", sub("bool"), sub(t), sub(t))
	case 1, 2:
		for _, i := range g.Perm(len(g.functions)) {
			if f := g.functions[i]; f.typ == t {
				args := make([]string, len(f.params))
				for i, p := range f.params {
					args[i] = g.expr(p, depth-2)
				}
				return f.text + "(" + strings.Join(args, ", ") + ")"
			}
		}
	}
	integer := pick(g, numberTypes[:8]...)
	switch {
	case t == "bool":
		number := pick(g, numberTypes...)
		return pick(g,
			func() string { return "(" + sub(t) + pick(g, " && ", " || ", " ^^ ", " == ", " != ") + sub(t) + ")" },
			func() string { return "(!" + sub(t) + ")" },
			func() string {
				return "(" + sub(number) + pick(g, " < ", " <= ", " > ", " >= ", " == ", " != ") + sub(number) + ")"
			},
			func() string {
				return "(" + sub("string") + pick(g, " < ", " == ", " != ", " >= ") + sub("string") + ")"
			},
		)()
	case t == "string":
		return pick(g,
			func() string {
				left, other := sub(t), pick(g, t, "bool", integer, "double", "float")
				if isReal(other) { // The sign of a NaN, which would count in the length, depends on the processor.
					return "(" + left + " + known(" + sub(other) + "))"
				}
				return "(" + left + " + " + sub(other) + ")"
			},
			func() string { return "(" + sub(integer) + " + " + sub(t) + ")" },
			func() string { return fmt.Sprintf("%s.substr(%d, %d)", sub(t), g.IntN(4), g.IntN(12)) },
		)()
	case t == "Vec3":
		return pick(g,
			func() string { return "(" + sub(t) + pick(g, " + ", " - ") + sub(t) + ")" },
			func() string { return "(" + sub(t) + " + " + sub(t) + " * " + sub("float") + ")" },
			func() string { return "Vec3(" + sub("float") + ", " + sub("float") + ", " + sub("float") + ")" },
		)()
	case isReal(t):
		return t + "(" + pick(g,
			func() string { return sub(t) + pick(g, " + ", " - ", " * ") + sub(pick(g, t, "float", "int16")) },
			func() string { return sub(t) + pick(g, " / ", " % ") + pick(g, "3.5f", "-7", "0.5") },
			func() string { return "-" + sub(t) },
			func() string { return sub(integer) },
			func() string { return sub("Vec3") + pick(g, ".x", ".y", ".z", ".Dot("+sub("Vec3")+")") },
		)() + ")"
	}
	return t + "(" + pick(g,
		func() string {
			return sub(t) + pick(g, " + ", " - ", " * ", " & ", " | ", " ^ ") + sub(pick(g, t, integer))
		},
		func() string {
			return sub(t) + pick(g, " + ", " - ", " * ", " & ", " / ", " % ") + fmt.Sprint(1+g.IntN(50))
		},
		func() string { return sub(t) + pick(g, " / ", " % ") + "((" + sub("int") + " & 255) + 1)" },
		func() string { return sub(t) + pick(g, " << ", " >> ", " >>> ") + "(" + sub("int") + " & 15)" },
		func() string { return pick(g, "-", "~") + sub(pick(g, "int", "int64", "uint")) },
		func() string { return sub("string") + pick(g, ".length()", `.findFirst("b")`) },
	)() + ")"
}

func (g *generator) print(p typed) {
	if p.typ == "Vec3" {
		g.line(`print("" + %[1]s.x + " " + %[1]s.y + " " + %[1]s.z);`, p.text)
	} else {
		g.line(`print("" + %s);`, p.text)
	}
}

// declare adds a variable, or an array of three.
func (g *generator) declare(prefix string, depth int) {
	t, name := g.anyType(), g.name(prefix)
	if g.IntN(5) > 0 {
		g.line("%s %s = %s;", t, name, g.expr(t, depth))
		g.places = append(g.places, typed{t, name})
		if t == "Vec3" {
			g.places = append(g.places, typed{"float", name + ".y"})
		}
		return
	}
	g.line("array<%s> %s = {%s, %s, %s};", t, name, g.expr(t, depth), g.literal(t), g.literal(t))
	index := "0"
	if p, ok := g.place("int"); ok {
		index = "uint(" + p + ") % " + name + ".length()"
	}
	g.places = append(g.places, typed{t, name + "[2]"}, typed{t, name + "[" + index + "]"})
}

// block writes statements. Only those from writable on in places may be assigned.
func (g *generator) block(depth, writable int) {
	outer := len(g.places)
	g.line("{")
	g.declare("v", 2)
	for range 2 + g.IntN(4) {
		g.statement(depth, writable)
	}
	g.line("}")
	g.places = g.places[:outer]
}

func (g *generator) statement(depth, writable int) {
	p := pick(g, g.places[writable:]...)
	kind := g.IntN(12)
	if depth == 0 {
		kind %= 7
	}
	switch kind {
	case 0:
		g.declare("v", 3)
	case 1, 2:
		g.line("%s = %s;", p.text, g.expr(p.typ, 3))
	case 3, 4:
		switch {
		case p.typ == "string":
			g.line("%[1]s += %[2]s; %[1]s = %[1]s.substr(0, 300);", p.text, g.expr(pick(g, "string", "int"), 2))
		case p.typ == "Vec3":
			g.line("%s += %s;", p.text, g.expr(p.typ, 2))
		case p.typ == "bool":
		case g.IntN(3) == 0:
			g.line(pick(g, "%s++;", "--%s;", `print("" + %s--);`, `print("" + ++%s);`), p.text)
		default:
			g.line("%s %s %s;", p.text, pick(g, "+=", "-=", "*="), g.expr(p.typ, 2))
		}
	case 5:
		g.print(pick(g, g.places...))
	case 6:
		if g.loops > 0 {
			g.line("if (%s) %s;", g.expr("bool", 2), pick(g, "break", "continue"))
		}
	case 7, 8:
		g.line("if (%s)", g.expr("bool", 3))
		if g.block(depth-1, writable); g.IntN(2) == 0 {
			g.line("else")
			g.block(depth-1, writable)
		}
	case 9, 10:
		i, form := g.name("i"), g.IntN(3)
		g.line([]string{"for (int %[1]s = 0; %[1]s < 3; %[1]s++)", "uint %[1]s = 2; while (%[1]s-- > 0)", "int %[1]s = 0; do"}[form], i)
		g.loops++
		g.block(depth-1, writable)
		if g.loops--; form == 2 {
			g.line("while (++%s < 2);", i)
		}
	default:
		g.line("switch (%s %% 7) {", g.expr("int", 2))
		for _, n := range g.Perm(6)[:1+g.IntN(5)] {
			g.line("case %d:", n-1)
			g.block(0, writable)
			g.line(pick(g, "break;", "break;", ""))
		}
		g.line(pick(g, "}", `default: print("default"); }`))
	}
}

// function writes one that changes only its own variables.
func (g *generator) function(f signature) {
	outer, params := len(g.places), make([]string, len(f.params))
	for i, t := range f.params {
		params[i] = t + " " + g.name("p")
		g.places = append(g.places, typed{t, params[i][len(t)+1:]})
	}
	g.line("%s %s(%s) {", f.typ, f.text, strings.Join(params, ", "))
	g.declare("v", 2)
	// Calls are made only outside loops and branches, which bounds their number.
	functions := g.functions
	g.functions = nil
	g.block(1, outer)
	g.functions = functions
	g.line("return %s;\n}", g.expr(f.typ, 2))
	g.places = g.places[:outer]
}

func (g *generator) signature() signature {
	f := signature{typed: typed{g.anyType(), g.name("f")}}
	for range g.IntN(4) {
		f.params = append(f.params, g.anyType())
	}
	return f
}

func generate(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1))}
	g.line("float known(float x) { return x == x ? x : 0; } double known(double x) { return x == x ? x : 0; }")
	for range 3 {
		g.declare("g", 0)
	}
	for range 3 {
		f := g.signature()
		g.function(f)
		g.functions = append(g.functions, f)
	}
	globals, methods := len(g.places), []signature{g.signature(), g.signature()}
	g.line("class Base {")
	var fields []typed
	for range 3 {
		field := typed{g.anyType(), g.name("m")}
		g.line("%s %s = %s;", field.typ, field.text, g.literal(field.typ))
		fields = append(fields, field)
	}
	g.places = append(g.places, fields...)
	g.function(methods[0])
	g.function(methods[1])
	g.line("}\nclass Derived : Base {")
	g.function(methods[0])
	g.line("}\nvoid main() {\nBase a; Derived d; Base@ h = d;")
	g.places = g.places[:globals]
	for _, object := range []string{"a.", "h."} {
		for _, f := range fields {
			g.places = append(g.places, typed{f.typ, object + f.text})
		}
		for _, f := range methods {
			g.functions = append(g.functions, signature{typed{f.typ, object + f.text}, f.params})
		}
	}
	for range 8 {
		g.statement(2, 0)
		g.line(pick(g, "", "", "", "@h = a;", "@h = d;", "a = h;"))
	}
	for _, p := range g.places {
		g.print(p)
	}
	g.line("}")
	return g.String()
}
