package lanes

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
)

// assembler lowers one kernel at one vector level.
type assembler struct {
	k               *Kernel
	function        *ir.Function
	lives           map[*node]*life
	general, vector *bank
	arrays          map[*storage]int
	frame           int
	position, edge  int // of the present node, and of the next edge of control flow

	placeholder, broadcasts *regexp.Regexp
}

// spelled is an operand that is already in the assembler's syntax.
type spelled string

func (s spelled) Asm() string { return string(s) }

func (a *assembler) emit(opcode string, operands ...string) {
	i := &ir.Instruction{Opcode: opcode}
	for _, o := range operands {
		i.Operands = append(i.Operands, operand.Op(spelled(o)))
	}
	a.function.AddInstruction(i)
}

// assemble fills in function, which returns whether every record lay within its buffer.
func assemble(k *Kernel, nodes []*node, function *ir.Function) {
	a := &assembler{
		k: k, function: function, lives: map[*node]*life{}, arrays: map[*storage]int{},
		general: newBank(len(generalRegisters), 8), vector: newBank(2*k.width, 4*k.width),
		placeholder: regexp.MustCompile(`\{([msxy]?)([0-9dt])\}`),
		// The AVX-512 instructions that can repeat one word of memory across their operand.
		broadcasts: regexp.MustCompile(`^V((ADD|SUB|MUL|DIV|MIN|MAX|CMP)PS|P(ADD|SUB|MULL|M(IN|AX)[SU]|ANDN?|X?OR|CMP(EQ|GT)|S..V|TERNLOG)D)$`),
	}
	a.analyse(nodes)
	a.emit("LEAQ", "63(SP)", frameRegister)
	a.emit("ANDQ", "$-64", frameRegister)
	for i, n := range nodes {
		a.position = i
		if i >= a.edge {
			a.edge = i + 1 + slices.IndexFunc(nodes[i+1:], func(n *node) bool { return n.role >= roleLoop })
		}
		a.lower(n)
		a.sweep()
	}
	result := fmt.Sprintf("ok+%d(FP)", (k.argBytes+7)&^7)
	a.leave("$1", result)
	function.AddLabel(failLabel)
	a.leave("$0", result)
	function.AllocLocal((a.frame+7)&^7 + 64)
}

func (a *assembler) leave(value, result string) {
	a.emit("MOVB", value, result)
	a.emit("VZEROUPPER")
	a.emit("RET")
}

func (a *assembler) label(prefix string, s *scope) string {
	return prefix + strconv.Itoa(a.lives[s.begin].position)
}

func (a *assembler) lower(n *node) {
	switch n.role {
	case roleConstant:
	case roleGet:
		if !a.lives[n].inPlace {
			from := a.elementAddress(n)
			a.emit(a.k.move(), from, a.define(n, a.take(a.vector)))
		}
	case roleSet:
		a.emit(a.k.move(), a.inRegister(n.args[0]), a.elementAddress(n))
	case roleLoop:
		a.emit("MOVQ", a.inRegister(n.args[0]), a.define(n, a.take(a.general)))
		a.emit("CMPQ", a.inRegister(n), a.inRegister(n.args[1]))
		a.flush()
		a.emit("JGE", a.label("end", n.scope))
		a.function.AddLabel(ir.Label(a.label("loop", n.scope)))
	case roleIf:
		a.expand(n)
		a.flush()
		a.emit("JEQ", a.label("end", n.scope))
	case roleEnd:
		if loop := n.scope.begin; loop.role == roleLoop {
			counter := a.inRegister(loop)
			a.emit("ADDQ", "$"+strconv.Itoa(loop.step), counter)
			a.emit("MOVQ", counter, a.home(loop))
			a.emit("CMPQ", counter, a.home(loop.args[1]))
			a.emit("JLT", a.label("loop", n.scope))
		}
		a.flush()
		a.function.AddLabel(ir.Label(a.label("end", n.scope)))
	case rolePlain:
		a.expand(n)
	}
}

// define makes register r hold n, and returns its name.
func (a *assembler) define(n *node, r int) string {
	b := a.bankOf(n)
	a.release(b, r)
	b.holders[r], b.locked[r], a.lives[n].register = n, true, r
	return a.registerName(b, r)
}

// ordered returns n's arguments. If they commute, the one that had better stay in memory is second.
func (a *assembler) ordered(n *node) []*node {
	args := slices.Clone(n.args)
	if n.commutes && a.lives[args[0]].register < 0 && (a.lives[args[1]].register >= 0 || a.nextUse(args[0]) > a.nextUse(args[1])) {
		args[0], args[1] = args[1], args[0]
	}
	return args
}

// expand emits n's template, as [Op] describes it. Besides, {s0} is always memory.
func (a *assembler) expand(n *node) {
	text, tied := strings.CutPrefix(n.text, "=")
	lines := strings.Split(text, "; ")
	args := a.ordered(n)
	for _, arg := range args {
		if r := a.lives[arg].register; r >= 0 {
			a.bankOf(arg).locked[r] = true
		}
	}
	names := map[string]string{}
	for i, arg := range args {
		id := strconv.Itoa(i)
		switch memory := slices.IndexFunc(lines, func(l string) bool { return strings.Contains(l, "{m"+id+"}") }); {
		case strings.Contains(text, "{s"+id+"}"):
			if !a.inMemory(arg) {
				a.spill(arg)
			}
			names[id] = a.home(arg)
		case memory >= 0 && a.staysInMemory(arg, &lines[memory]):
			names[id] = a.home(arg)
		default:
			names[id] = a.inRegister(arg)
		}
	}
	if strings.Contains(text, "t}") {
		names["t"] = a.registerName(a.vector, a.take(a.vector))
	}
	if n.kind != kindNone {
		names["d"] = a.destination(n, args, lines, tied)
	}
	for _, line := range lines {
		opcode, operands, _ := strings.Cut(a.placeholder.ReplaceAllStringFunc(line, func(p string) string {
			name := names[p[len(p)-2:len(p)-1]]
			if p[1] == 'x' || p[1] == 'y' {
				return strings.ToUpper(p[1:2]) + name[1:]
			}
			return name
		}), " ")
		a.emit(opcode, strings.Split(operands, ", ")...)
	}
}

// staysInMemory decides whether line reads arg from memory, and marks it as a broadcast if it must be one.
func (a *assembler) staysInMemory(arg *node, line *string) bool {
	if a.lives[arg].register >= 0 || a.worthLoading(arg) {
		return false
	}
	if !a.needsBroadcast(arg) {
		return true
	}
	opcode, operands, _ := strings.Cut(*line, " ")
	if len(arg.data) != 4 || !a.broadcasts.MatchString(opcode) {
		return false
	}
	*line = opcode + ".BCST " + operands
	return true
}

// destination finds the register for n's result: that of an argument that is done with it, if the
// template allows.
func (a *assembler) destination(n *node, args []*node, lines []string, tied bool) string {
	b := a.bankOf(n)
	early := slices.ContainsFunc(lines[:len(lines)-1], func(l string) bool { return strings.Contains(l, "d}") })
	reusable := args
	switch {
	case tied && (!early || !slices.Contains(args[1:], args[0])):
		reusable = args[:1]
	case early:
		reusable = nil
	}
	for _, arg := range reusable {
		l := a.lives[arg]
		if a.bankOf(arg) == b && l.register >= 0 && (l.end <= a.position || a.inMemory(arg) && a.nextUse(arg) == never) {
			return a.define(n, l.register)
		}
	}
	name := a.define(n, a.take(b))
	if tied {
		a.emit(a.moveFor(b), a.inRegister(args[0]), name)
	}
	return name
}
