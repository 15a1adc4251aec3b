package resource

import (
	"encoding/binary"
	"reflect"
)

// The kinds of shader.
const (
	ShaderMaterial = "material"
	ShaderEffect   = "effect"
)

// ShaderUse names one of the project's shaders, and gives its parameters.
type ShaderUse struct {
	Name string `gibbon:"$shader"`
	// Parameters holds those that differ from their defaults.
	Parameters Value
}

// Ref returns the id of the cooked shader.
func (u *ShaderUse) Ref() Ref { return Ref{GUID: NameGUID(TypeShader, u.Name)} }

// CookedShader is the layout of a cooked shader.
type CookedShader struct {
	Declaration
	// Engine sums up the engine's GLSL that it was compiled with. No other engine can run it.
	Engine string
	// Passes holds the SPIR-V of each pass of the engine that it is compiled into.
	Passes map[string]Array[uint8]
	// Steady is set if it does not read the time, so that what it drew stays right.
	Steady bool
}

// Arguments are a shader's parameters as it reads them.
type Arguments struct {
	// Data is the parameter struct in the scalar layout, with zeros for textures.
	Data []byte
	// Textures lists every texture parameter.
	Textures []TextureArgument
}

// TextureArgument is where a texture goes in [Arguments]. Slot is nil if none is set.
type TextureArgument struct {
	Offset int
	Slot   *Slot
}

// Arguments lays out the parameters that a [ShaderUse] gives, and the defaults of the rest.
func (d *Declaration) Arguments(parameters Value) (a Arguments, err error) {
	x := reflect.New(parametersType(d.Parameters)).Elem()
	if err := new(codec).decodeAll(parameters, x); err != nil {
		return a, err
	}
	for i := range d.Parameters {
		end := len(a.Data) + d.Parameters[i].Size()
		if slot, ok := x.Field(i).Interface().(*Slot); ok {
			a.Textures = append(a.Textures, TextureArgument{len(a.Data), slot})
		} else if a.Data, err = binary.Append(a.Data, binary.LittleEndian, x.Field(i).Interface()); err != nil {
			return a, err
		}
		a.Data = append(a.Data, make([]byte, end-len(a.Data))...)
	}
	return a, nil
}
