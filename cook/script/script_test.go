package script_test

import (
	"bytes"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/cooker/cookertest"
	"github.com/gibbon-engine/gibbon/cook/script"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/scripttest"
	"github.com/gibbon-engine/gibbon/resource"
)

func TestTheBytesArePinnedAndHoldNoSource(t *testing.T) {
	outputs := map[string][]byte{}
	programs := append(scripttest.Workloads(), scripttest.Workload{Name: "large", Program: scripttest.Large(100, 1)}, scripttest.Workload{Name: "mover", Program: scripttest.Mover})
	for _, w := range programs {
		cooked, err := script.Cooker().Cook(t.Context(), &cooker.Job{Registry: resource.NewRegistry(), Sources: []resource.Source{
			{Path: "content/a.as", Text: w.Program}, {Path: "content/b.as", Text: "/* private remark */ void print(string privateName) {}"},
		}})
		fixture.Check(t, err)
		if outputs[w.Name] = cooked; bytes.Contains(cooked, []byte("private")) {
			t.Errorf("%s holds source text", w.Name)
		}
	}
	cookertest.Pin(t, script.Version, outputs)
}
