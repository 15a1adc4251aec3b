package resource

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

const parametersKey = "parameters"

// TextureParameter is the type of a parameter that holds a [Slot].
const TextureParameter = "Texture"

// parameterTypes holds the Go type that stores each GLSL type.
var parameterTypes = map[string]reflect.Type{
	"float": reflect.TypeFor[float32](), "int": reflect.TypeFor[int32](), "uint": reflect.TypeFor[uint32](), "bool": reflect.TypeFor[bool](),
	"vec2": reflect.TypeFor[[2]float32](), "vec3": reflect.TypeFor[[3]float32](), "vec4": reflect.TypeFor[[4]float32](),
	TextureParameter: reflect.TypeFor[*Slot](),
}

// Parameter is one member of a shader's parameter struct. What follows its type
// means what it does in a [Field].
type Parameter struct {
	Name string
	// Type is float, int, uint, bool, vec2, vec3, vec4 or Texture.
	Type         string
	Default      Value
	Range        []float32
	Color, Angle bool
	Usage        Usage
}

// Validate implements [Validator].
func (p *Parameter) Validate() error {
	t := parameterTypes[p.Type]
	texture := p.Type == TextureParameter
	switch {
	case p.Name == "" || strings.ContainsFunc(p.Name, func(r rune) bool { return r == '-' || !ValidType(string(r)) }):
		return fmt.Errorf("%.40q cannot name a parameter", p.Name)
	case t == nil:
		return fmt.Errorf("a parameter cannot be a %.40s: use float, int, uint, bool, vec2, vec3, vec4 or Texture", p.Type)
	case p.Range != nil && (len(p.Range) != 2 || !(p.Range[0] <= p.Range[1]) || texture || p.Type == "bool"):
		return errors.New("a range is the least and the greatest value of a number")
	case p.Color && p.Type != "vec3" && p.Type != "vec4":
		return errors.New("only a vec3 or a vec4 can be a colour")
	case p.Usage != "" && (!texture || !slices.Contains([]Usage{UsageColor, UsageNormal, UsageData, UsageGray, UsageUI}, p.Usage)):
		return errors.New("a Texture's usage is color, normal, data, gray or ui")
	case texture && !p.Default.IsZero():
		return errors.New("a Texture has no default: it is white until one is set")
	}
	f := Field{}
	for _, bound := range p.Range {
		f.Range = append(f.Range, float64(bound))
	}
	if err := new(codec).decode(p.Default, reflect.New(t).Elem(), &f); err != nil {
		return fmt.Errorf("its default: %w", err)
	}
	return nil
}

// Size returns the bytes that it takes in a shader's memory.
func (p *Parameter) Size() int {
	if p.Type == TextureParameter {
		return 8 // An image and a sampler.
	}
	return max(int(parameterTypes[p.Type].Size()), 4)
}

func (p *Parameter) tag() string {
	options := []string{p.Name}
	if !p.Default.IsZero() && p.Default.Kind != Null {
		options = append(options, "default="+strings.NewReplacer("[", "", "]", "", ",", " ").Replace(string(p.Default.AppendCompact(nil))))
	}
	if p.Range != nil {
		options = append(options, fmt.Sprint("range=", float64(p.Range[0]), float64(p.Range[1])))
	}
	if p.Color {
		options = append(options, "color")
	}
	if p.Angle {
		options = append(options, "angle")
	}
	if p.Type == TextureParameter {
		usage := p.Usage
		if usage == "" {
			usage = UsageColor
		}
		options = append(options, "asset="+TypeTexture, "usage="+string(usage))
	}
	return "gibbon:" + strconv.Quote(strings.Join(options, ","))
}

// parametersType returns the struct that stores valid parameters, so that they
// are checked, edited and shown as any other fields are.
func parametersType(parameters []Parameter) reflect.Type {
	fields := make([]reflect.StructField, len(parameters))
	for i := range parameters {
		p := &parameters[i]
		fields[i] = reflect.StructField{Name: "P" + strconv.Itoa(i), Type: parameterTypes[p.Type], Tag: reflect.StructTag(p.tag())}
	}
	return reflect.StructOf(fields)
}
