package script_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/script/syntax"
	"github.com/gibbon-engine/gibbon/internal/scriptapi"
)

// The runtime binds by name what the toolchain declares, so this compiles a call of everything and links it.
func TestEveryDeclarationIsBound(t *testing.T) {
	file, err := syntax.ParseEngine(scriptapi.Reflect(testTypes().Registry()).Declarations())
	if err != nil {
		t.Fatal(err.Cause)
	}
	var program strings.Builder
	calls := 0
	call := func(owner *syntax.Class, f *syntax.Func) {
		argument, self := cmp.Or(map[string]string{"component": "Camera", "load": "Material"}[f.Attributes], "int"), ""
		var spell func(written *syntax.Type) string
		spell = func(written *syntax.Type) string {
			switch {
			case written.Name == "T":
				return argument
			case written.Name == "less" || written.Name == "Listener":
				return self + "::" + written.Name + "@"
			case written.Argument != nil:
				return written.Name + "<" + spell(written.Argument) + ">"
			}
			return written.Name + written.Suffixes
		}
		callee := f.Namespace + f.Name
		var params, args []string
		if owner != nil {
			if self = owner.Name; owner.Has(syntax.Generic) {
				self += "<int>"
			}
			params, callee = []string{self + "@ self"}, "self."+f.Name
			if owner.Has(syntax.Struct) || owner.Name == "string" {
				params[0] = self + " self"
			}
			if f.Result == nil {
				callee = self
			}
		}
		if f.Has(syntax.Generic) {
			callee += "<" + argument + ">"
		}
		for i, p := range f.Params {
			params, args = append(params, fmt.Sprint(spell(p.Type), " p", i)), append(args, fmt.Sprint("p", i))
		}
		if f.Namespace != "Internal::" {
			calls++
			fmt.Fprintf(&program, "void f%d(%s) { %s(%s); }\n", calls, strings.Join(params, ", "), callee, strings.Join(args, ", "))
		}
	}
	for _, f := range file.Functions {
		call(nil, f)
	}
	for _, c := range file.Classes {
		for _, f := range c.Methods {
			call(c, f)
		}
	}
	r := play(t, program.String()+`class A : Node { A() { Log::Info("linked"); } }`, "A")
	r.logged("linked")
	t.Logf("%d functions", calls)
}
