// Package scriptapi describes what scripts can call: the standard library, the
// engine's own functions, and the classes that reflection makes of a registry's
// types. The compiler reads it as declarations in AngelScript, and the runtime
// binds the same members by name, so neither links the other.
//
// All of it is a pure function of the registry.
//
// Go's numbers, strings and text marshalers keep their types, with 32 bits for an
// int. Arrays of two to four float32 are vectors, references are handles, and
// slices of these are arrays. A struct's properties are reached three levels deep,
// and a slice of structs by its count and each field by index, as in
// spline.points.position[2]. An exported method takes up to six such values, and a
// last result of type error stops the script. Maps are not reached.
package scriptapi

import (
	_ "embed"
	"strings"
)

//go:embed library.as
var library string

// vector is each vector type, given its NAME, its FIELDS and its constructor's PARAMETERS.
const vector = `
struct NAME
{
    float FIELDS;
    [compose] NAME(PARAMETERS);
    [add] NAME opAdd(NAME other) const;
    [subtract] NAME opSub(NAME other) const;
    [multiply] NAME opMul(NAME other) const;
    [scale] NAME opMul(float factor) const;
    [scale] NAME opMul_r(float factor) const;
    [negate] NAME opNeg() const;
    [dot] float Dot(NAME other) const;
    NAME opDiv(float divisor) const;
    bool opEquals(NAME other) const;
    float Length() const;
    float Distance(NAME other) const;
    NAME Normalized() const;
    NAME Lerp(NAME to, float share) const;
    NAME MoveToward(NAME to, float distance) const;
    string opAdd_r(const string &in text) const { return text + "(" + LISTED + ")"; }
    MORE
}
`

// Library returns the declarations that need no engine.
func Library() string {
	text := library
	for _, v := range [][4]string{
		{"Vec2", "x, y", "float x, float y"},
		{"Vec3", "x, y, z", "float x, float y, float z", "Vec3 Cross(Vec3 other) const;"},
		{"Vec4", "x, y, z, w", "float x, float y, float z, float w"},
		{"Color", "r, g, b, a", "float r, float g, float b, float a = 1"},
	} {
		pairs := []string{"NAME", v[0], "FIELDS", v[1], "PARAMETERS", v[2], "MORE", v[3], "LISTED", strings.ReplaceAll(v[1], ", ", ` + ", " + `)}
		if v[0] != "Vec3" { // The machine has instructions only for that.
			pairs = append(pairs, "[add]", "", "[subtract]", "", "[multiply]", "", "[scale]", "", "[negate]", "", "[dot]", "")
		}
		text += strings.NewReplacer(pairs...).Replace(vector)
	}
	return text
}
