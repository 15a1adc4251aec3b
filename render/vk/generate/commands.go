package main

import (
	"fmt"
	"go/token"
	"strings"
)

// maxArgs is the number of integer registers on arm64. Apple's ABI packs later
// arguments on the stack, which SyscallN does not do.
const maxArgs = 8

// level names what a command is looked up through, by its first parameter.
func level(c commandXML) string {
	switch c.Params[0].Type {
	case "VkInstance", "VkPhysicalDevice":
		return "instanceLevel"
	case "VkDevice", "VkQueue", "VkCommandBuffer":
		return "deviceLevel"
	}
	return "globalLevel"
}

func (b *binding) writeCommands(names []string) *source {
	code, table := new(source), new(source)
	code.line("import \"unsafe\"\n\nconst maxArgs = %d", maxArgs)
	for i, name := range names {
		c, ok := b.commands[name]
		if !ok {
			b.fail("the registry has no command %s", name)
			continue
		}
		table.line("{%q, %s},", name, level(c))
		b.writeCommand(code, i, c)
	}
	code.line("\nvar entries = [...]entry{\n%s}", table)
	return code
}

func (b *binding) writeCommand(code *source, index int, c commandXML) {
	name := c.Proto.Name
	if len(c.Params) > maxArgs {
		b.fail("%s has more than %d parameters", name, maxArgs)
	}
	var params []string
	body := new(source)
	for i, p := range c.Params {
		goType, arg := b.goType(p), fieldName(p.Name)
		arg = strings.ToLower(arg[:1]) + arg[1:]
		if token.IsKeyword(arg) {
			arg += "Arg"
		}
		params = append(params, arg+" "+goType)
		switch {
		case goType == "float32" || goType[0] == '[':
			b.fail("%s takes %s by value, which SyscallN cannot pass", name, goType)
		case goType == "unsafe.Pointer":
			body.line("c.pointer(%d, %s)", i, arg)
		case goType[0] == '*':
			body.line("c.pointer(%d, unsafe.Pointer(%s))", i, arg)
		default:
			body.line("c.args[%d] = uintptr(%s)", i, arg)
		}
	}
	call := fmt.Sprintf("c.call(%d, %d)", index, len(c.Params))
	var results string
	switch {
	case c.Proto.Type == "void":
		body.line("%s", call)
	case c.Proto.Type != "VkResult":
		results = b.use(c.Proto.Type)
		body.line("return %s(%s)", results, call)
	case c.Success == "VK_SUCCESS":
		results = "error"
		body.line("return %s(%s).check(%q)", b.use("VkResult"), call, name)
	default:
		results = "(Result, error)"
		body.line("r := %s(%s)\nreturn r, r.check(%q)", b.use("VkResult"), call, name)
	}
	code.line("\n// %s calls %s.\nfunc (c *Commands) %[1]s(%[3]s) %s {\n%s}", name[2:], name, strings.Join(params, ", "), results, body)
}
