package scripttest

import (
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/bytecode"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/runtime/script/vm"
)

func BenchmarkNodes(b *testing.B) {
	w, done, err := Movers(10_000)
	fixture.Check(b, err)
	defer done()
	w.Update(1.0 / 60)
	b.ReportAllocs()
	for b.Loop() {
		w.Update(1.0 / 60)
	}
}

func BenchmarkWorkloads(b *testing.B) {
	for _, w := range Workloads() {
		b.Run(w.Name, func(b *testing.B) {
			module, err := Compile(w.Program)
			fixture.Check(b, err)
			m, err := Load(module, new(strings.Builder), vm.Options{})
			fixture.Check(b, err)
			b.ReportAllocs()
			for b.Loop() {
				fixture.Check(b, m.Call(m.Function("main", "void()")))
			}
		})
	}
}

func BenchmarkReload(b *testing.B) {
	text := Large(5000, 1)
	module, err := Compile(text)
	fixture.Check(b, err)
	m, err := Load(module, new(strings.Builder), vm.Options{})
	fixture.Check(b, err)
	b.ReportAllocs()
	for b.Loop() {
		module, err = CompileForEngine(text)
		fixture.Check(b, err)
		module, err = bytecode.Decode(module.Encode())
		fixture.Check(b, err)
		m, err = Reload(m, module, new(strings.Builder), vm.Options{})
		fixture.Check(b, err)
	}
}
