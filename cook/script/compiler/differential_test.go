package compiler_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/scripttest"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/runtime/script/vm"
)

type program struct{ name, text string }

// written returns the programs of a file of testdata, each of which follows a line "//// name".
func written(tb testing.TB, file string) (programs []program) {
	text, err := os.ReadFile(filepath.Join("testdata", file))
	fixture.Check(tb, err)
	for _, part := range strings.Split("\n"+string(text), "\n//// ")[1:] {
		name, body, _ := strings.Cut(part, "\n")
		programs = append(programs, program{name, body})
	}
	return programs
}

func TestProgramsPrintTheSameAsInAngelScript(t *testing.T) {
	testenv.Program(t, "g++")
	if _, err := os.Stat(scripttest.Header); err != nil {
		testenv.Missing(t, "angelscript-dev")
	}
	host, err := scripttest.BuildHost(t.TempDir(), "-O0")
	fixture.Check(t, err)
	seeds := 300
	if testenv.Sweeping() {
		seeds = 5000
	}
	var random []program
	for seed := range seeds {
		random = append(random, program{fmt.Sprint("seed ", seed), generate(uint64(seed))})
	}
	var workloads []program
	for _, w := range scripttest.Workloads() {
		if testenv.Sweeping() {
			workloads = append(workloads, program{w.Name, w.Program})
		}
	}
	for _, group := range []struct {
		name     string
		programs []program
		refused  bool
	}{
		{"written", written(t, "programs.txt"), false},
		{"refused", written(t, "refused.txt"), true},
		{"operators", operatorTables(), false},
		{"overloads", overloadTables(), false},
		{"random", random, false},
		{"workloads", append(workloads, program{"large", scripttest.Large(500, 1)}), false},
	} {
		t.Run(group.name, func(t *testing.T) {
			texts := make([]string, len(group.programs))
			for i, p := range group.programs {
				texts[i] = p.text
			}
			wants, err := scripttest.RunReal(host, texts)
			fixture.Check(t, err)
			lines, failures := 0, 0
			for i, p := range group.programs {
				got, err := scripttest.Run(p.text, vm.Options{})
				lines += strings.Count(wants[i], "\n") + 1
				if refused := strings.HasPrefix(wants[i], "compile error"); wants[i] == "" || refused != group.refused && group.name != "overloads" {
					t.Errorf("%s tests nothing: AngelScript prints %.200q", p.name, wants[i])
				} else if got != wants[i] {
					if failures++; failures <= 12 {
						t.Errorf("%s: %s\n%v", p.name, difference(got, wants[i]), err)
					}
				}
			}
			t.Logf("%d programs print %d lines; %d differ", len(texts), lines, failures)
		})
	}
}

func difference(got, want string) string {
	g, w := strings.Split(got+"\n(end)", "\n"), strings.Split(want+"\n(end)", "\n")
	i := 0
	for g[i] == w[i] {
		i++
	}
	return fmt.Sprintf("line %d is\n     %.300s\nwant %.300s", i+1, g[i], w[i])
}

var numberTypes = []string{"int8", "int16", "int", "int64", "uint8", "uint16", "uint", "uint64", "float", "double"}

func isReal(t string) bool { return t == "float" || t == "double" }

// describers declares show, which names the type of its argument beside the value.
func describers(types []string) (text string) {
	for _, t := range types {
		text += fmt.Sprintf("string show(%s x) { return %q + x; }\n", t, t+" ")
	}
	return text
}

// operatorTables applies each operator to each pair of types, as variables and as constants.
func operatorTables() (programs []program) {
	types := slices.Concat(numberTypes, []string{"E"})
	declare := func(b *strings.Builder, left, right string) {
		b.WriteString("enum E { A }\n" + describers(append(types, "bool")) + "void main() {\n")
		for _, t := range types {
			l, r := left, right
			if !isReal(t) {
				l, _, _ = strings.Cut(l, ".")
				r, _, _ = strings.Cut(r, ".")
			}
			fmt.Fprintf(b, "%[1]s lv%[1]s = %[1]s(%[2]s), rv%[1]s = %[1]s(%[3]s); const %[1]s lc%[1]s = %[1]s(%[2]s), rc%[1]s = %[1]s(%[3]s);\n", t, l, r)
		}
	}
	for _, op := range strings.Fields("+ - * / % ** & | ^ << >> >>> < <= > >= == != += -= *= /= %= &= |= <<= >>= >>>=") {
		for _, values := range [][2]string{{"101.5", "3.25"}, {"-77.25", "5.5"}, {"90", "-3"}} {
			if op == "**" {
				values[0], values[1] = strings.Trim(values[0], "-")[:1], strings.Trim(values[1], "-")
			}
			var b strings.Builder
			declare(&b, values[0], values[1])
			for _, l := range types {
				for _, r := range types {
					shifts := strings.Contains(op, "<<") || strings.Contains(op, ">>")
					switch {
					case (shifts || strings.ContainsAny(op, "&|^")) && (isReal(l) || isReal(r)), shifts && values[1][0] == '-':
					case !strings.HasSuffix(op, "=") || len(op) == 2 && strings.ContainsAny(op[:1], "<>=!"):
						for _, kinds := range []string{"vv", "vc", "cv", "cc"} {
							e := fmt.Sprintf("l%c%s %s r%c%s", kinds[0], l, op, kinds[1], r)
							fmt.Fprintf(&b, "print(%q + show(%s));\n", e+": ", e)
						}
					case l != "E":
						for _, kind := range "vc" {
							e := fmt.Sprintf("%s x = lv%s; x %s r%c%s;", l, l, op, kind, r)
							fmt.Fprintf(&b, "{ %s print(%q + x); }\n", e, e+" ")
						}
					}
				}
			}
			programs = append(programs, program{op + " of " + values[0], b.String() + "print(\"end\"); }"})
		}
	}
	for _, values := range [][2]string{{"101.5", "-77.25"}, {"2000000000", "-2000000000"}, {"255", "65535"}} {
		var b strings.Builder
		declare(&b, values[0], values[1])
		for _, from := range types {
			for _, v := range []string{"lv", "rv", "lc", "rc"} {
				forms := []string{"-%s", "+%s"}
				if !isReal(from) {
					forms = append(forms, "~%s")
				}
				for _, to := range types {
					forms = append(forms, to+"(%s)")
				}
				for _, form := range forms {
					e := fmt.Sprintf(form, v+from)
					fmt.Fprintf(&b, "print(%q + show(%s));\n", e+": ", e)
				}
			}
		}
		programs = append(programs, program{"conversions of " + values[0], b.String() + "}"})
	}
	return programs
}

// overloadTables calls each pair of overloads with each other type, which may be ambiguous.
func overloadTables() (programs []program) {
	for i, a := range numberTypes {
		for _, b := range numberTypes[:i] {
			for _, t := range slices.Concat(numberTypes, []string{"E"}) {
				text := fmt.Sprintf("enum E { A }\n%svoid main() { %s x = %[2]s(1); print(show(x)); print(show(%[2]s(2))); }", describers([]string{a, b}), t)
				programs = append(programs, program{t + " to " + a + " or " + b, text})
			}
		}
	}
	return programs
}
