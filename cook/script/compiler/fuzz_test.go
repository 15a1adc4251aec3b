package compiler_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/bytecode"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/scripttest"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/runtime/script/vm"
)

var tight = vm.Options{Steps: 20_000, Memory: 1 << 20}

// compiles holds that any text is refused with a place, or gives sound bytecode.
func compiles(t *testing.T, text string) bool {
	defer func() {
		if cause := recover(); cause != nil {
			t.Errorf("%s", text)
			panic(cause)
		}
	}()
	module, err := scripttest.Compile(text)
	for _, d := range diag.List(err, "") {
		if d.File == "" || !strings.HasPrefix(d.Place, "line ") {
			t.Errorf("%v has no place in\n%s", d, text)
		}
	}
	if err != nil {
		return false
	}
	m, err := scripttest.Load(module, new(strings.Builder), tight)
	if err == nil {
		err = m.Call(m.Function("main", "void()"))
	}
	if f, ok := errors.AsType[*vm.Fault](err); err != nil && (!ok || strings.HasPrefix(f.Cause, "internal") || strings.Contains(f.Cause, "has no such")) {
		t.Errorf("%v in\n%s", err, text)
	}
	return true
}

func FuzzCompile(f *testing.F) {
	for _, p := range written(f, "programs.txt") {
		f.Add(p.text)
	}
	f.Fuzz(func(t *testing.T, text string) { compiles(t, text) })
}

func rounds(few int) int {
	if testenv.Sweeping() {
		return 20 * few
	}
	return few
}

// Changing bytes seldom gets past the parser, so this puts one name or operator in the place of another.
func TestProgramsWithWordsSwapped(t *testing.T) {
	random, accepted, all := rand.New(rand.NewPCG(1, 2)), 0, 0
	isWord := func(b byte) bool { return b|0x20 >= 'a' && b|0x20 <= 'z' || b >= '0' && b <= '9' || b == '_' }
	for _, p := range written(t, "programs.txt") {
		var parts []string
		var words []int
		for i, start := 1, 0; i <= len(p.text); i++ {
			if i == len(p.text) || !isWord(p.text[i]) || !isWord(p.text[start]) {
				if isWord(p.text[start]) {
					words = append(words, len(parts))
				}
				parts, start = append(parts, p.text[start:i]), i
			}
		}
		for range rounds(30) {
			at, with := words[random.IntN(len(words))], parts[words[random.IntN(len(words))]]
			was := parts[at]
			parts[at] = []string{with, with, with, with, "null", "void", "@" + was, was + "@", was + "[0]", was + "()", "{}", "const " + was, was + " = " + with, "(true ? " + was + " : " + with + ")"}[random.IntN(14)]
			if all++; compiles(t, strings.Join(parts, "")) {
				accepted++
			}
			parts[at] = was
		}
	}
	t.Logf("%d of %d compile", accepted, all)
}

// runs holds that whatever loads also runs, reloads and comes back.
func runs(data []byte) bool {
	module, err := bytecode.Decode(data)
	if err != nil {
		return false
	}
	m, err := scripttest.Load(module, new(strings.Builder), tight)
	if err != nil {
		return false
	}
	for f := range module.Functions {
		_ = m.Call(vm.Function(f)) // Any fault will do.
	}
	_, _ = scripttest.Reload(m, module, new(strings.Builder), tight) // Likewise.
	return true
}

func FuzzBytecode(f *testing.F) {
	for _, p := range written(f, "programs.txt") {
		module, err := scripttest.Compile(p.text)
		fixture.Check(f, err)
		f.Add(module.Encode())
	}
	f.Fuzz(func(_ *testing.T, data []byte) { runs(data) })
}

func TestDamagedBytecodeIsRefusedOrHarmless(t *testing.T) {
	random, accepted, all := rand.New(rand.NewPCG(3, 4)), 0, 0
	for i, p := range written(t, "programs.txt") {
		module, err := scripttest.Compile(p.text)
		fixture.Check(t, err)
		data := module.Encode()
		for n := 0; i < 3 && n < len(data); n++ {
			if _, err := bytecode.Decode(data[:n]); err == nil {
				t.Errorf("%s loads when cut to %d bytes", p.name, n)
			}
		}
		for range rounds(30) {
			at := random.IntN(len(data))
			was := data[at]
			if data[at], all = byte(2*random.IntN(1+random.IntN(64))), all+1; runs(data) {
				accepted++
			}
			data[at] = was
		}
	}
	if t.Logf("%d of %d load", accepted, all); accepted == 0 || accepted == all {
		t.Error("the damage tests nothing")
	}
}
