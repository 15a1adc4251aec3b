// Package compiler turns AngelScript into bytecode.
//
// It first declares every type, function and global of every file, so that their
// order does not matter. It then takes one statement at a time: the checker turns
// its expressions into a small typed tree, in which properties, operators, copies
// and &out parameters have become plain calls and stores, and the generator gives
// that tree registers.
//
// The engine's API comes as declarations in the same language (see package
// scriptapi), and a script's own names hide the engine's. The output depends only
// on the input. Compilations share no state.
//
// The language differs from AngelScript 2.35 in these:
//   - A method converts to a function handle by itself, ++ works on a property, the
//     branches of ?: may be different numbers, and a class without a default
//     constructor can be copied.
//   - A ?: and the result of an assignment cannot be assigned.
//   - An array needs its element's default constructor only when it grows by
//     itself, so the lack of one is a fault at run time.
//   - A temporary is not copied again, so constructors may run fewer times.
//   - s[i] = c copies the string, a NaN prints without a sign, and real literals
//     are rounded correctly.
//
// A function has 4,096 registers and 255 parameters. Code nests 1,000 deep, and
// classes 64.
package compiler

import (
	"fmt"

	"github.com/gibbon-engine/gibbon/cook/script/syntax"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/bytecode"
	"github.com/gibbon-engine/gibbon/resource"
)

// maxErrors is how many are reported before the compiler gives up.
const maxErrors = 100

type place = syntax.Place

// A scope is where a declaration stands, and so what its names mean.
type scope struct {
	file      int // -1 for the engine's declarations
	namespace string
	class     *typ
	// argument is what T stands for.
	argument *typ
}

func (s scope) engine() bool { return s.file < 0 }

type compiler struct {
	sources []resource.Source
	module  *bytecode.Module
	errors  []diag.Diagnostic
	// scope is that of what is being compiled.
	scope scope

	// symbols holds the scripts' names, and then the engine's, with their namespaces.
	symbols [2]map[string]*symbol
	builtins
	classes  []*typ
	globals  []*variable
	queue    []*function // Those with bodies, by index.
	types    []*typ      // Those that the module names, by index.
	imports  map[bytecode.Import]int
	strings  map[string]int
	selector map[string]int // The slot of each method that some interface has.
	// resolving counts globals whose initialisers wait for another's.
	resolving int
	slots     int // In all method tables.

	// Scratch, which each function reuses.
	named     map[string]int
	exprs     []*[slabSize]expr
	exprCount int
	code      []bytecode.Instr
	where     []place
}

// Compile returns the module of some scripts, or what is wrong with them. The
// engine's declarations come from package scriptapi.
func Compile(engine string, sources []resource.Source) (*bytecode.Module, error) {
	c := &compiler{
		sources: sources, module: &bytecode.Module{}, imports: map[bytecode.Import]int{}, strings: map[string]int{},
		symbols: [2]map[string]*symbol{{}, {}}, selector: map[string]int{},
	}
	files := c.parse(engine)
	// What follows from a wrong declaration would only bury it, so each step needs a clean start.
	for _, step := range []func(){func() { c.declare(files) }, c.compileAll, c.finish} {
		if c.errors == nil {
			c.attempt(step)
		}
	}
	if c.errors != nil {
		return nil, diag.Failures(diag.Sorted(c.errors))
	}
	return c.module, nil
}

// parse returns the engine's declarations, and then each script.
func (c *compiler) parse(engine string) []*syntax.File {
	files := make([]*syntax.File, len(c.sources)+1)
	for i := range files {
		var err *syntax.Error
		if c.scope.file = i - 1; i == 0 {
			files[i], err = syntax.ParseEngine(engine)
		} else {
			files[i], err = syntax.Parse(c.sources[i-1].Text)
		}
		if err != nil {
			code := diag.Code("script.syntax")
			if err.LeftOut {
				code = "script.unsupported"
			}
			c.errors = append(c.errors, c.locate(err.Place, diag.Errorf(code, "%s", err.Cause).Fix("%s", err.Remedy)))
		}
	}
	return files
}

func (c *compiler) locate(at place, d diag.Diagnostic) diag.Diagnostic {
	file := "the engine's declarations"
	if !c.scope.engine() {
		file = c.sources[c.scope.file].Path
	}
	return d.In(file).At("line %d, column %d", at.Line, at.Column)
}

// abandon is the panic that ends a statement or a declaration that has an error.
type abandon struct{}

func (c *compiler) report(at place, d diag.Diagnostic) {
	if len(c.errors) < maxErrors {
		c.errors = append(c.errors, c.locate(at, d))
	}
	panic(abandon{})
}

func (c *compiler) fail(at place, format string, args ...any) { c.failFix(at, "", format, args...) }

func (c *compiler) failFix(at place, remedy, format string, args ...any) {
	c.report(at, diag.Errorf("script.compile", "%.2000s", fmt.Sprintf(format, args...)).Fix("%s", remedy))
}

func (c *compiler) leftOut(at place, what, remedy string) {
	c.report(at, diag.Errorf("script.unsupported", "Gibbon leaves out %s", what).Fix("%s", remedy))
}

// attempt runs do, and reports whether it had no error. The scope is put back either way.
func (c *compiler) attempt(do func()) (ok bool) {
	saved := c.scope
	defer func() {
		if c.scope = saved; !ok {
			if cause := recover(); cause != nil && cause != (abandon{}) {
				panic(cause)
			}
		}
	}()
	if len(c.errors) < maxErrors {
		do()
		ok = true
	}
	return ok
}

// within is attempt in another scope.
func (c *compiler) within(s scope, do func()) bool {
	return c.attempt(func() {
		c.scope = s
		do()
	})
}

func (c *compiler) compileAll() {
	// As in AngelScript, numbers get their values before any object is made.
	for _, objects := range []bool{false, true} {
		for _, v := range c.globals {
			if (v.typ == nil || v.typ.kind.IsReference()) == objects {
				c.attempt(func() { c.resolve(v) })
			}
		}
	}
	for _, t := range c.classes {
		c.attempt(func() { c.fieldInitializers(t) })
	}
	c.compileQueue()
}

// compileQueue compiles the functions that wait, and those that they add.
func (c *compiler) compileQueue() {
	for m := c.module; len(m.Functions) < len(c.queue); {
		var compiled bytecode.Function
		f := c.queue[len(m.Functions)]
		before := c.exprCount
		c.within(f.scope, func() { compiled = c.compile(f) })
		// Only globals and fields keep expressions, and without errors all of those have theirs by now.
		if c.errors == nil {
			c.exprCount = before
		}
		m.Functions = append(m.Functions, compiled)
	}
}
