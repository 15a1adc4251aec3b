package compiler_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/script/compiler"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/scriptapi"
	"github.com/gibbon-engine/gibbon/internal/scripttest"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/script/vm"
)

func TestErrorsGiveFileLineAndColumn(t *testing.T) {
	_, err := compiler.Compile(scriptapi.Library(), []resource.Source{
		{Path: "a.as", Text: "void f(int n = 1) {\n\tstring é_ = 1;\n}"},
		{Path: "b.as", Text: "class B {\n  int x\n}"},
	})
	equal(t, err.Error(), "a.as: line 2, column 9: the character 'é' cannot stand outside a string or a comment\nb.as: line 3, column 1: expected ';', found '}'")

	// A file saved in a Windows code page would show its strings wrongly.
	_, err = compiler.Compile(scriptapi.Library(), []resource.Source{{Path: "a.as", Text: "// caf\xe9\nstring s = \"caf\xe9\";"}})
	equal(t, err.Error(), "a.as: line 2, column 12: this string is not UTF-8 (save the file as UTF-8)")

	// Each statement has its own error, and a variable whose type is unknown causes no more.
	_, err = compiler.Compile(scriptapi.Library(), []resource.Source{
		{Path: "a.as", Text: "void f(B@ b) {\n  string s = \"é\" + nothing;\n  Missing m;\n  m.x = s.length();\n  if (1) b.y = 2;\n}"},
		{Path: "b.as", Text: "class B { int x; void g() { f(x); } }"},
	})
	equal(t, err.Error(), `a.as: line 3, column 3: there is no type Missing
a.as: line 5, column 7: int cannot be converted to bool
a.as: line 2, column 20: nothing is not declared
a.as: line 5, column 12: B has no member y
b.as: line 1, column 29: nothing takes the call f(int) (there is f(B@))`)
}

func equal(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestWhatIsLeftOutSaysSo(t *testing.T) {
	for _, text := range []string{
		"class A { ~A() {} }", "mixin class M {}", "shared class A {}", "external shared class A;", `import void f() from "x";`, `#include "x.as"`,
		"void f() { try {} catch {} }", "void f(?&in x) {}", "class A;", "any a;", "ref@ r;", "class A {} weakref<A> w;", "grid<int> g;", "file f;",
		"funcdef float F(float); F@ f = sin;", "int g; int &f(int &out x) { return g; } void h() { int x; f(x); }",
	} {
		if _, err := scripttest.Compile(text); err == nil || diag.List(err, "")[0].Code != "script.unsupported" {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

// These are refused by AngelScript, and have one plain meaning.
func TestWhatGoesBeyondAngelScript(t *testing.T) {
	got, _ := scripttest.Run(`class A { int x; A(int n) { x = n; } int n { get { return x; } set { x = value; } } Vec3 held; Vec3 v { get { return held; } set { held = value; } } }
		int f(int n) { while (true) switch (n) { case 1: return 5; default: return 6; } } float min(float a, float b) { return -1; } class Color { int own = 3; }
		void main() { A a = A(1), b = a; b.n++; b.v.y += 2; int i = 1; Color c; print("" + a.x + b.x + b.held.y + f(1) + (i > 0 ? i : 2.5) + min(1.0f, 2.0f) + min(1, 2) + c.own); }`, vm.Options{})
	equal(t, got, "12251-113")
}

func TestLargeInputIsCompiledOrRefused(t *testing.T) {
	numbered := func(n int, format string) string {
		var b strings.Builder
		for i := range n {
			fmt.Fprintf(&b, format, i, i+1)
		}
		return b.String()
	}
	for want, text := range map[string]string{
		"nested more than 1000 deep": "int x = " + strings.Repeat("(", 5000),
		"nested more than 1000":      "int x = 1" + strings.Repeat("+1", 5000) + ";",
		"nested more":                "void f() " + strings.Repeat("{", 5000),
		"expected a type":            strings.Repeat("array<", 5000),
		"a name is longer":           strings.Repeat("namespace n {", 5000),
		"more than 4096 registers":   "void f() {" + numbered(5000, "int v%d = %d;") + "}",
		"more than 64 deep":          numbered(5000, "class C%d : C%d {}") + "class C5000 {}",
		"wait for one another":       numbered(5000, "int g%d = g%d;") + "int g5000;",
		"call for one another":       "int f(int a = f() + f()) { return a; } int x = f();",
		"depends on itself":          "const int a = b; const int b = a;",
		"derives from itself":        "class A : B {} class B : A {}",
		"more than 8 MiB":            `const string s0 = "0123456789";` + numbered(40, "const string s%[2]d = s%[1]d + s%[1]d;") + "void main() {}",
		"20000 19999":                "enum E {" + numbered(20000, "V%[1]d,") + "} array<int> all = {" + numbered(20000, "V%[1]d,") + `0}; void main() { print(all.length() - 1 + " " + V19999); }`,
		"as default arguments":       "int g(F@ h = function() { return g(); }) { return 1; } funcdef int F(); int x = g();",
	} {
		if got, err := scripttest.Run(text, vm.Options{Memory: 8 << 20}); !strings.Contains(fmt.Sprint(got, err), want) {
			t.Errorf("got %.200s, %.300v, want %s", got, err, want)
		}
	}
}

func TestAForgottenCallIsNamed(t *testing.T) {
	_, err := scripttest.Compile(`string f(array<int> a) { return "" + a.length; }`)
	equal(t, diag.List(err, "")[0].Cause, "length is a function, and a value is needed here")
}
