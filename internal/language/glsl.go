package language

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
)

// MaxParameters is the most that one shader may have.
const MaxParameters = 256

// The functions that make a file a shader. Each takes the parameter struct first.
const (
	Surface  = "surface"
	Radiance = "radiance"
	Effect   = "effect"
)

// GLSL returns the language of shaders. A file that defines one of the functions
// above declares the struct that it takes; any other is there to be included.
func GLSL() resource.Language {
	return resource.Language{Type: resource.TypeShader, Extension: ".glsl", Rename: rename, Outline: func(text string) (o resource.Outline) {
		s := ParseShader(text)
		for _, include := range s.Includes {
			o.Mentions = append(o.Mentions, include.Mention)
		}
		if s.Name != "" {
			o.Declares = []resource.Declaration{s.Declaration}
		}
		return o
	}}
}

// Shader is what can be told of a GLSL file without compiling it.
type Shader struct {
	// Declaration has those parameters that are sound.
	resource.Declaration
	// Function is the one that the engine calls, and Line is where it is defined.
	Function string
	Line     int
	// Body is the offset after the brace that opens the parameter struct.
	Body     int
	Includes []Include
	// Problems have a place and no file.
	Problems []diag.Diagnostic
}

// Include is an #include. Start and End are the offsets round its quoted path.
type Include struct {
	resource.Mention
	Start, End int
}

func (s *Shader) fail(line int, format string, args ...any) {
	s.Problems = append(s.Problems, diag.Errorf("shader.declaration", format, args...).At("line %d", line))
}

// ParseShader reads a GLSL file.
func ParseShader(text string) *Shader {
	s, c := new(Shader), codeOf(text)
	structs, bound := map[string]int{}, 0 // the last line that asked for a binding
	for i, t := range c {
		switch before := c.at(i - 1); {
		case t.text == "include" && before.text == "#" && strings.HasPrefix(c.at(i+1).text, `"`):
			s.Includes = append(s.Includes, Include{resource.Mention{Path: unquote(c[i+1]), Line: t.line}, c[i+1].offset, c[i+1].end()})
		case t.text == "include" && before.text == "#":
			s.fail(t.line, `an #include takes a path in double quotes`)
		case t.text == "version" && before.text == "#":
			s.fail(t.line, "the engine gives the #version; remove this line")
		case t.text == "uniform", t.text == "buffer", t.text == "layout" && c.at(i+1).text == "(":
			if t.line != bound {
				s.fail(t.line, "a shader has no uniforms, buffers, inputs or outputs of its own; make it a member of the parameter struct, with Texture for a sampler")
			}
			bound = t.line
		case before.text == "struct" && c.at(i+1).text == "{":
			structs[t.text] = i + 2
		case slices.Contains([]string{Surface, Radiance, Effect}, t.text) && before.kind == word && before.text != "return" && c.at(i+1).text == "(":
			s.function(c, i, structs)
		}
	}
	if s.Name != "" {
		s.Body = c[structs[s.Name]-1].end()
		s.members(text, c, structs[s.Name])
	}
	return s
}

// function takes the name at i for the engine's function if it takes a struct of this file.
func (s *Shader) function(c code, i int, structs map[string]int) {
	first := i + 2
	for c.at(first).text == "in" || c.at(first).text == "const" {
		first++
	}
	name := c.at(first).text
	switch _, ok := structs[name]; {
	case !ok, s.Name == name && s.Function == c[i].text: // The latter had a prototype.
	case s.Name != "":
		s.fail(c[i].line, "the file is already the shader %s, by its function %s; a file holds one shader", s.Name, s.Function)
	default:
		s.Name, s.Kind, s.Function, s.Line = name, resource.ShaderMaterial, c[i].text, c[i].line
		if s.Function == Effect {
			s.Kind = resource.ShaderEffect
		}
		// Without inout it would compile, and either change nothing or start from nothing.
		rest := c[first:]
		if at := slices.IndexFunc(rest, func(t token) bool { return t.text == "Surface" || t.text == ")" }); s.Function == Surface && rest.at(at).text == "Surface" && rest.at(at-1).text != "inout" {
			s.fail(rest[at].line, "surface changes what it is given, so it takes an `inout Surface`")
		}
	}
}

// members reads the struct whose body starts at i.
func (s *Shader) members(text string, c code, i int) {
	for i < len(c) && c[i].text != "}" {
		end := i
		for end < len(c) && c[end].text != ";" && c[end].text != "}" {
			end++
		}
		if c.at(end).text != ";" {
			s.fail(c[i].line, "a parameter ends with a semicolon")
			return
		}
		rest, _, _ := strings.Cut(text[c[end].end():max(c.at(end+1).offset, c[end].end())], "\n")
		if err := s.member(c[i:end], rest); err != nil {
			s.fail(c[i].line, "%v", err)
		}
		i = end + 1
	}
}

func (s *Shader) member(c code, comment string) error {
	if len(c) != 2 || c[0].kind != word || c[1].kind != word {
		return errors.New("a parameter is a type and a name, as in `float amount; // @default(0.5)`")
	}
	p := resource.Parameter{Type: c[0].text, Name: c[1].text}
	if slices.ContainsFunc(s.Parameters, func(q resource.Parameter) bool { return q.Name == p.Name }) {
		return fmt.Errorf("there are two parameters called %s", p.Name)
	}
	if len(s.Parameters) == MaxParameters {
		return fmt.Errorf("a shader has at most %d parameters", MaxParameters)
	}
	err := annotate(&p, comment)
	if err == nil {
		err = p.Validate()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", p.Name, err)
	}
	s.Parameters = append(s.Parameters, p)
	return nil
}

var annotation = regexp.MustCompile(`\B@(\w+)(?:\s*\(([^)]*)\))?`)

// annotate applies the @options in the comment after a parameter.
func annotate(p *resource.Parameter, comment string) error {
	var initial []string
	for _, m := range annotation.FindAllStringSubmatch(comment, -1) {
		args := strings.Fields(strings.ReplaceAll(m[2], ",", " "))
		switch m[1] {
		case "default":
			initial = args
		case "range":
			p.Range = []float32{}
			for _, arg := range args {
				x, err := number(arg)
				if err != nil {
					return err
				}
				p.Range = append(p.Range, float32(x))
			}
		case "color":
			p.Color = true
		case "angle":
			p.Angle = true
		case "usage":
			p.Usage = resource.Usage(strings.Join(args, " "))
		default:
			return fmt.Errorf("there is no option @%.40s: use @default, @range, @color, @angle or @usage", m[1])
		}
	}
	if initial == nil && len(p.Range) == 2 && (p.Range[0] > 0 || p.Range[1] < 0) {
		initial = []string{fmt.Sprint(p.Range[0])}
	}
	return setDefault(p, initial)
}

func number(text string) (float64, error) {
	x, err := strconv.ParseFloat(strings.TrimRight(text, "fFuU"), 64) // GLSL's suffixes
	if err != nil || !(math.Abs(x) <= math.MaxFloat32) {
		return 0, fmt.Errorf("%.40q is not a number", text)
	}
	return x, nil
}

// setDefault takes one number for all of a vector, as GLSL does.
func setDefault(p *resource.Parameter, args []string) error {
	list := resource.Value{Kind: resource.List}
	for _, arg := range args {
		v := resource.Value{Kind: resource.Bool, Text: arg}
		if arg != "true" && arg != "false" {
			x, err := number(arg)
			if err != nil {
				return err
			}
			v = resource.Value{Kind: resource.Number, Text: strconv.FormatFloat(x, 'g', -1, 64)}
		}
		list.Members = append(list.Members, resource.Member{Value: v})
	}
	switch size := slices.Index([]string{"vec2", "vec3", "vec4"}, p.Type); {
	case len(args) == 1 && size < 0:
		p.Default = list.Members[0].Value
	case len(args) == 1:
		list.Members = slices.Repeat(list.Members, size+2)
		fallthrough
	case len(args) > 1:
		p.Default = list
	}
	return nil
}
