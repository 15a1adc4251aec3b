// Package scripttest runs programs on Gibbon's AngelScript and on the real one,
// for the tests and the benchmarks. A program prints with print(string) from
// void main().
package scripttest

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/cook/script/compiler"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/bytecode"
	"github.com/gibbon-engine/gibbon/internal/scriptapi"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/script/vm"
)

//go:embed host.cpp.txt
var hostSource []byte

// Header is the file of Debian's angelscript-dev that the host needs.
const Header = "/usr/include/angelscript.h"

// BuildHost builds, in dir, the program that runs the real AngelScript.
func BuildHost(dir, optimization string) (string, error) {
	host := filepath.Join(dir, "host")
	cmd := exec.Command("g++", optimization, "-x", "c++", "-", "-o", host, "-langelscript-addon", "-langelscript")
	cmd.Stdin = bytes.NewReader(hostSource)
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the AngelScript host: %w\n%s", err, out)
	}
	return host, nil
}

// RunReal returns what each program prints in the real AngelScript. It writes them beside the host.
func RunReal(host string, programs []string) ([]string, error) {
	cmd := exec.Command(host, "run")
	cmd.Dir = filepath.Dir(host)
	for i, program := range programs {
		name := strconv.Itoa(i) + ".as"
		if err := os.WriteFile(filepath.Join(cmd.Dir, name), []byte(program), 0o644); err != nil {
			return nil, err
		}
		cmd.Args = append(cmd.Args, name)
	}
	out, err := cmd.Output()
	outputs := strings.Split("\n"+string(out), "\n=== ")[1:]
	if err != nil || len(outputs) != len(programs) {
		return nil, fmt.Errorf("AngelScript stopped in program %d: %w", len(outputs)-1, err)
	}
	// It prints the sign of a NaN, which depends on the processor, and words one fault in two ways.
	same := strings.NewReplacer("-nan", "nan", "exception: Out of range", "exception: Index out of bounds")
	for i, output := range outputs {
		_, output, _ = strings.Cut(output, "\n")
		outputs[i] = same.Replace(strings.TrimRight(output, "\n"))
	}
	return outputs, nil
}

// Compile compiles a program with the standard library, and print.
func Compile(program string) (*bytecode.Module, error) { return compile(scriptapi.Library(), program) }

// CompileForEngine is Compile with all that the stock engine declares, as in a cook.
func CompileForEngine(program string) (*bytecode.Module, error) {
	return compile(scriptapi.Reflect(resource.NewRegistry()).Declarations(), program)
}

func compile(declarations, program string) (*bytecode.Module, error) {
	return compiler.Compile(declarations+"void print(const string &in line);", []resource.Source{{Path: "test.as", Text: program}})
}

// Load starts a machine that prints to out.
func Load(module *bytecode.Module, out *strings.Builder, options vm.Options) (*vm.Machine, error) {
	m, err := link(module, out, options)
	if err != nil {
		return nil, err
	}
	return m, m.Start()
}

// Reload starts a machine with the values of another.
func Reload(old *vm.Machine, module *bytecode.Module, out *strings.Builder, options vm.Options) (*vm.Machine, error) {
	m, err := link(module, out, options)
	if err != nil {
		return nil, err
	}
	return m, m.Adopt(old, func(*vm.Object, []*vm.Field) {})
}

func link(module *bytecode.Module, out *strings.Builder, options vm.Options) (*vm.Machine, error) {
	options.Bind = func(name string, _ *vm.Type) vm.Native {
		if name != "print(string)" {
			return nil
		}
		return func(m *vm.Machine, _ *vm.Words, r *vm.Refs) {
			m.Spend(len(r[1].Text()))
			out.WriteString(r[1].Text() + "\n")
		}
	}
	return vm.New(module, options)
}

// Run takes a program through its encoded bytecode, and returns what it prints.
// That ends with any error, in the words of the real AngelScript.
func Run(program string, options vm.Options) (string, error) {
	var out strings.Builder
	module, err := Compile(program)
	if err != nil {
		line, _, _ := strings.Cut(diag.List(err, "")[0].Place, ",")
		return "compile error on " + line, err
	}
	if module, err = bytecode.Decode(module.Encode()); err != nil {
		return err.Error(), err
	}
	m, err := Load(module, &out, options)
	if err == nil {
		err = m.Call(m.Function("main", "void()"))
	}
	if fault, ok := errors.AsType[*vm.Fault](err); ok {
		out.WriteString("exception: " + exception(fault.Cause))
	} else if err != nil {
		out.WriteString(err.Error())
	}
	return strings.TrimRight(out.String(), "\n"), err
}

func exception(cause string) string {
	for ours, theirs := range map[string]string{
		"a null handle was used": "Null pointer access", "a null function handle": "Unbound function called",
		"is out of range for length": "Index out of bounds", bytecode.ErrDivideByZero.Error(): "Divide by zero",
		"cannot be copied over":      "Mismatching types in value assignment",
		bytecode.ErrDivision.Error(): "Overflow in integer division", bytecode.ErrPower.Error(): "Overflow in exponent operation",
	} {
		if strings.Contains(cause, ours) {
			return theirs
		}
	}
	return cause
}
