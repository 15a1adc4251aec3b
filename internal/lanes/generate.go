package lanes

import (
	"fmt"
	"go/format"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/printer"

	"github.com/gibbon-engine/gibbon/internal/simd"
)

// Func describes one kernel.
type Func struct {
	Name string // of the generated function
	Doc  string // its comment, after the name
	// Body runs once for each level, and must describe the same thing each time. Its parameters
	// may not be called level, n, from, to, ok or g.
	Body func(k *Kernel)
}

// Main writes the files of [Generate] to the working directory, and exits if it cannot.
func Main(pkg, stem string, funcs ...Func) {
	files, err := Generate(pkg, stem, funcs...)
	for name, content := range files {
		if err == nil {
			err = os.WriteFile(name, content, 0o644)
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "lanes:", err)
		os.Exit(1)
	}
}

// Generate returns, by name, the source files of package pkg that define the kernels. The names
// begin with stem, an identifier that is unique within the package.
func Generate(pkg, stem string, funcs ...Func) (map[string][]byte, error) {
	g := &generator{pool: &pool{symbol: stem + "Data", tables: map[string]int{}}, assembly: ir.NewFile()}
	for _, f := range funcs {
		if err := g.add(f); err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	g.addData()
	config := printer.Config{Name: "lanes"}
	assembly, err := printer.NewGoAsm(config).Print(g.assembly)
	if err != nil {
		return nil, fmt.Errorf("printing assembly: %w", err)
	}
	files := map[string][]byte{stem + "_gen_amd64.s": assembly}
	for _, f := range []struct{ suffix, constraint, body string }{
		{"_gen.go", "", g.common.String()},
		{"_gen_amd64.go", "", g.amd64.String()},
		{"_gen_other.go", "//go:build !amd64\n\n", g.other.String()},
	} {
		source := fmt.Sprintf("// %s\n\n%spackage %s\n\n%s\n%s", config.GeneratedWarning(), f.constraint, pkg, imports(f.body), f.body)
		if files[stem+f.suffix], err = format.Source([]byte(source)); err != nil {
			return nil, fmt.Errorf("formatting %s: %w", stem+f.suffix, err)
		}
	}
	return files, nil
}

func imports(body string) string {
	text := "import (\n"
	for _, p := range [][2]string{{"math.Float", "math"}, {"(math.", "math"}, {"bits.", "math/bits"}, {"unsafe.", "unsafe"}} {
		for line := range strings.Lines(body) {
			if strings.Contains(line, p[0]) && !strings.HasPrefix(line, "//") {
				text += fmt.Sprintf("%q\n", p[1]) // formatting removes repeats
				break
			}
		}
	}
	return text + "\n\"github.com/gibbon-engine/gibbon/internal/simd\"\n)\n"
}

type generator struct {
	pool                 *pool
	assembly             *ir.File
	common, amd64, other strings.Builder
}

const commonText = `
// NAME DOC
func NAME(level simd.Level, n int, TYPED) {
	VIEWS
	if from := NAMEVector(level, n, ARGS); from < n {
		NAMEPortable(from, n, ARGS)
	}
}

func NAMEPortable(from, to int, PARAMS) {
`

const amd64Text = `
// NAMEVector runs the items that fill whole registers, and returns their number.
func NAMEVector(level simd.Level, n int, PARAMS) (from int) {
	ok := true
	if to := n &^ 15; level >= simd.AVX512 && to > from {
		ok, from = NAMEAVX512(from, to, NAMES), to
	}
	if to := n &^ 7; level >= simd.AVX2 && to > from && ok {
		ok, from = NAMEAVX2(from, to, NAMES), to
	}
	if !ok {
		panic("NAME: a record lies outside its slice")
	}
	return from
}

//go:noescape
func NAMEAVX2(from, to int, PARAMS) (ok bool)

//go:noescape
func NAMEAVX512(from, to int, PARAMS) (ok bool)
`

const otherText = `
func NAMEVector(_ simd.Level, _ int, PARAMS) int { return 0 }
`

// add generates one kernel. Below its entry point, every slice is passed as bytes.
func (g *generator) add(f Func) error {
	k, nodes := describe(f, simd.Portable, g.pool)
	var typed, params, names, args, views []string
	for _, p := range k.params {
		inner, arg := p.goType, p.name
		if strings.HasPrefix(p.goType, "[]") {
			inner = "[]byte"
		}
		if inner != p.goType && p.goType != "[]uint8" {
			arg += "Bytes"
			views = append(views, fmt.Sprintf("%s := simd.Bytes(%s)", arg, p.name))
		}
		typed, params = append(typed, p.name+" "+p.goType), append(params, p.name+" "+inner)
		names, args = append(names, p.name), append(args, arg)
	}
	list := func(s []string) string { return strings.Join(s, ", ") }
	r := strings.NewReplacer("NAMES", list(names), "NAME", f.Name, "DOC", strings.ReplaceAll(f.Doc, "\n", "\n// "),
		"TYPED", list(typed), "PARAMS", list(params), "ARGS", list(args), "\tVIEWS\n", strings.Join(append(views, ""), "\n"))
	g.common.WriteString(r.Replace(commonText) + portableBody(k, nodes) + "}\n")
	g.amd64.WriteString(r.Replace(amd64Text))
	g.other.WriteString(r.Replace(otherText))

	signature, err := gotypes.ParseSignature("func(from, to int, " + list(params) + ") (ok bool)")
	if err != nil {
		return fmt.Errorf("parameters: %w", err)
	}
	for _, level := range []simd.Level{simd.AVX2, simd.AVX512} {
		function := ir.NewFunction(f.Name + strings.ToUpper(level.String()))
		function.SetSignature(signature)
		k, nodes := describe(f, level, g.pool)
		assemble(k, nodes, function)
		g.assembly.AddSection(function)
	}
	return nil
}

func (g *generator) addData() {
	p := g.pool
	for _, literal := range slices.SortedFunc(maps.Keys(p.tables), func(a, b string) int { return p.tables[a] - p.tables[b] }) {
		fmt.Fprintf(&g.common, "\nvar %s%d = %s\n", p.symbol, p.tables[literal], literal)
	}
	if len(p.entries) == 0 {
		return
	}
	data := ir.NewStaticGlobal(p.symbol)
	data.Attributes = attr.RODATA | attr.NOPTR
	for piece := range slices.Chunk(slices.Concat(p.entries...), 32) {
		data.Append(operand.String(piece))
	}
	g.assembly.Includes = []string{"textflag.h"}
	g.assembly.AddSection(data)
}
