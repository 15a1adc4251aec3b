package main

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/resource"
)

// storedFields lists each field of a type and of the structs within it: its default, and each choice.
func storedFields(path string, t reflect.Type, within []reflect.Type) (lines []string) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || t == reflect.TypeFor[resource.Value]() || t == reflect.TypeFor[resource.Ref]() || slices.Contains(within, t) {
		return nil
	}
	for _, f := range resource.Fields(t) {
		name, value := path+"."+f.Name, "zero"
		if !f.Default.IsZero() {
			value = f.Default.String()
		}
		lines = append(lines, fmt.Sprintf("%s is %s by default", name, value))
		for _, choice := range f.OneOf {
			lines = append(lines, fmt.Sprintf("%s may be %s", name, choice))
		}
		lines = append(lines, storedFields(name, f.Type, append(within, t))...)
	}
	return lines
}

// Files leave out what has its default, so a new default would change them as a new name would.
func TestFrozenFieldsKeepTheirNamesAndDefaults(t *testing.T) {
	registry := resource.NewRegistry()
	now := storedFields("node", reflect.TypeFor[resource.Node](), nil) // Its type is a component.
	for _, name := range registry.Types() {
		now = append(now, storedFields("resource "+name, registry.Type(name), nil)...)
	}
	for _, name := range registry.Components() {
		now = append(now, storedFields("component "+name, registry.Component(name), nil)...)
	}
	var stored []string
	for line := range strings.Lines(string(fixture.Read(t, frozen("fields.txt")))) {
		if stored = append(stored, strings.TrimSuffix(line, "\n")); !slices.Contains(now, stored[len(stored)-1]) {
			t.Errorf("it no longer holds that %s", line)
		}
	}
	if added := slices.DeleteFunc(now, func(line string) bool { return slices.Contains(stored, line) }); len(added) > 0 {
		t.Errorf("add these to testdata/formats/fields.txt:\n%s", strings.Join(added, "\n"))
	}
}
