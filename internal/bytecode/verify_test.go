package bytecode_test

import (
	"testing"

	. "github.com/gibbon-engine/gibbon/internal/bytecode" //nolint:revive // The instructions read as assembly.
)

func module(code ...Instr) *Module {
	return &Module{
		Types: []Type{{}, {Kind: Int32}}, Files: []string{""}, Strings: []string{""}, Imports: []Import{{}}, Globals: Layout{Words: 1},
		Functions: []Function{{Words: 4, Refs: 2, Code: code, Places: make([]Place, len(code))}},
	}
}

func TestEachOperandIsHeldToItsBound(t *testing.T) {
	for _, pair := range [][2]Instr{
		{{Op: Add, C: 3}, {Op: Add, C: 4}},
		{{Op: Add3, B: 1}, {Op: Add3, B: 2}},
		{{Op: AddScaled3, K: 3}, {Op: AddScaled3, K: 1 << 16}},
		{{Op: MoveR, A: 1}, {Op: MoveR, A: 2}},
		{{Op: Jump, K: 1}, {Op: Jump, K: 2}},
		{{Op: Loop}, {Op: Loop, K: -1}},
		{{Op: Switch}, {Op: Switch, B: 1}},
		{{Op: DivK, K: 1}, {Op: DivK, K: -1}},
		{{Op: Text}, {Op: Text, K: 1}},
		{{Op: New, K: 1}, {Op: New, K: 2}},
		{{Op: GetGlobal}, {Op: GetGlobalR}},
		{{Op: Get}, {Op: Get, K: -1}},
		{{Op: Call, A: 4}, {Op: Call, A: 5}},
		{{Op: Call}, {Op: Call, K: 1}},
		{{Op: CallNative}, {Op: CallNative, K: 1}},
		{{Op: IndexPart, A: 1, K: Part(3, 0, 3)}, {Op: IndexPart, A: 2, K: Part(3, 0, 3)}},
		{{Op: IndexPart, K: Part(3, 0, 1)}, {Op: IndexPart, K: Part(3, 0, 0)}},
		{{Op: Convert, C: uint16(Float), K: int32(Int8)}, {Op: Convert, C: uint16(Float), K: int32(String)}},
		{{Op: Return}, {Op: Halt}},
		{{Op: Return}, {Op: Ops}},
	} {
		if err := module(pair[0], Instr{Op: Return}).Verify(); err != nil {
			t.Errorf("%+v: %v", pair[0], err)
		}
		if module(pair[1], Instr{Op: Return}).Verify() == nil {
			t.Errorf("%+v is accepted", pair[1])
		}
	}
	for op := Jump; op < Ops; op++ {
		if len(op.Format()) != 4 {
			t.Errorf("operation %d has no format", op)
		}
	}
}

func TestMalformedModulesAreRefused(t *testing.T) {
	for name, damage := range map[string]func(*Module){
		"running off the end":    func(m *Module) { m.Functions[0].Code[0].Op = Move },
		"a frame past the slack": func(m *Module) { m.Functions[0].Refs = MaxRegisters + 1 },
		"missing places":         func(m *Module) { m.Functions[0].Places = nil },
		"its own base":           func(m *Module) { m.Types[1].Base = 1 },
		"an array of void":       func(m *Module) { m.Types[1].Kind = Array },
		"a missing method":       func(m *Module) { m.Types[1].Methods = []int{1} },
		"a global past the end":  func(m *Module) { m.Globals.Fields = []Field{{Type: 1, Slot: 1}} },
	} {
		m := module(Instr{Op: Return})
		damage(m)
		if _, err := Decode(m.Encode()); err == nil {
			t.Errorf("%s is accepted", name)
		}
	}
}
