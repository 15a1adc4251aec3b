package vm

import "strings"

// library returns the function of the standard library that a module imports, or nil.
// Package scriptapi declares them to the compiler.
func library(name string, t *Type) Native {
	owner, member, _ := strings.Cut(name, ".")
	switch owner {
	case "array":
		return arrayFunction(member, t)
	case "dictionary":
		return dictionaryFunction(member, t)
	case "Event":
		return eventFunction(member, t)
	case "string":
		return stringMethod(member, t)
	case "Vec2", "Vec3", "Vec4", "Color":
		return vectorFunction(owner, member)
	case "Quat":
		return quaternionFunction(member)
	}
	switch name {
	case "Internal::clone(T)":
		return func(m *Machine, _ *Words, r *Refs) { r[0] = m.clone(t, m.Deref(r[1])).Ref() }
	case "Internal::assign(T,T)":
		return func(m *Machine, _ *Words, r *Refs) {
			m.assign(t, m.Deref(r[1]), m.Deref(r[2]))
			r[0] = r[1]
		}
	case "throw(string)":
		return func(m *Machine, _ *Words, r *Refs) { m.Fail("%.1000s", r[1].Text()) }
	}
	if native := textFunction(name); native != nil {
		return native
	}
	return mathFunction(name)
}
