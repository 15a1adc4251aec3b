// Generate writes package vk's types and commands from the Vulkan registry, for
// the subset that subset.txt lists, and a table of their sizes, offsets and
// values that a test compiles against the C headers. It runs in the package's
// folder, with the registry's path as its argument.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"go/format"
	"os"
	"strings"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: generate VK.XML")
		os.Exit(2)
	}
	if err := run(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

func run(registryPath string) error {
	subset, err := os.ReadFile("subset.txt")
	if err != nil {
		return err
	}
	var features, commands, types []string
	for line := range strings.Lines(string(subset)) {
		line, _, _ = strings.Cut(line, "#")
		for word := range strings.FieldsSeq(line) {
			switch {
			case strings.HasPrefix(word, "VK_"):
				features = append(features, word)
			case strings.HasPrefix(word, "vk"):
				commands = append(commands, word)
			default:
				types = append(types, word)
			}
		}
	}
	r, err := readRegistry(registryPath, features)
	if err != nil {
		return err
	}
	b := binding{registry: r, used: map[string]bool{}}
	commandCode := b.writeCommands(commands)
	for _, name := range types {
		b.use(name)
	}
	typeCode, factCode := b.writeTypes()
	if b.err != nil {
		return b.err
	}
	return errors.Join(save("commands.go", commandCode), save("types.go", typeCode), save("facts_test.go", factCode))
}

// A source is Go text being written.
type source struct{ bytes.Buffer }

func (s *source) line(format string, args ...any) {
	s.Write(fmt.Appendf(nil, format+"\n", args...))
}

func save(name string, s *source) error {
	const head = "// Code generated from vk.xml and subset.txt by ./generate. DO NOT EDIT.\n\npackage vk\n\n"
	code, err := format.Source(append([]byte(head), s.Bytes()...))
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return os.WriteFile(name, code, 0o666)
}
