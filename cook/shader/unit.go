package shader

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/language"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/shaders"
)

// ownPrefix goes before a project's global names that the engine has too, so that
// a shader need not know the engine's, and a new one there breaks no project.
const ownPrefix = "project_"

// reserved are the types that the engine hands to a shader.
var reserved = []string{"Fragment", "Surface", "Pixel", "Texture"}

// call holds, for each kind of function, its form and how the engine's hook calls it.
var call = map[string]struct{ form, hook string }{
	language.Surface: {
		"void surface(%s parameters, Fragment f, inout Surface s)",
		"void describe(Fragment f, inout Surface s) { describeStock(f, s); %s(PROJECT_ARGUMENTS(f.parameters), f, s); }",
	},
	language.Radiance: {
		"vec4 radiance(%s parameters, Fragment f)",
		"vec4 withAlpha_(vec3 c) { return vec4(c, 1); } vec4 withAlpha_(vec4 c) { return c; }\n" +
			"void describe(Fragment f, inout Surface s) { vec4 c = withAlpha_(%s(PROJECT_ARGUMENTS(f.parameters), f)); s.baseColor = c.rgb; s.alpha = c.a; s.unlit = true; }",
	},
	language.Effect: {
		"vec3 effect(%s parameters, Pixel p)",
		"vec3 applyEffect(uvec2 parameters, Pixel p) { return %s(PROJECT_ARGUMENTS(parameters), p); }",
	},
}

// A unit is a shader with what it includes, as the compiler is to see them.
type unit struct {
	*language.Shader
	sources []resource.Source
	// files holds the engine's GLSL, the project's as project0.glsl and so on, and the hook between them.
	files map[string]string
}

func fileName(source int) string { return fmt.Sprintf("project%d.glsl", source) }

func newUnit(sources []resource.Source) (*unit, error) {
	u := &unit{Shader: language.ParseShader(sources[0].Text), sources: sources, files: map[string]string{}}
	engine, err := u.addEngine()
	if err != nil {
		return nil, err
	}
	var problems []diag.Diagnostic
	clashes, macros := map[string]bool{}, map[string]bool{}
	for i, source := range sources {
		parsed := language.ParseShader(source.Text)
		names, defined := language.Globals(source.Text)
		for _, name := range names {
			if clashes[name] = engine[name]; slices.Contains(reserved, name) {
				problems = append(problems, diag.Errorf("shader.declaration", "%s is one of the engine's types", name).In(source.Path).Fix("choose another name"))
			}
		}
		for _, name := range defined {
			macros[name] = true
		}
		for _, d := range parsed.Problems {
			problems = append(problems, d.In(source.Path))
		}
		u.files[fileName(i)] = u.patch(source, parsed)
	}
	if problems != nil {
		return nil, diag.Failures(problems)
	}
	for i := range sources {
		// Each file is included once.
		u.files[fileName(i)] = fmt.Sprintf("#ifndef PROJECT_FILE_%d\n#define PROJECT_FILE_%[1]d\n#line 1\n%s\n#endif\n", i, language.Prefix(u.files[fileName(i)], ownPrefix, clashes))
	}
	u.addHook(clashes, slices.Sorted(maps.Keys(macros)))
	return u, nil
}

// addEngine adds the engine's files, and returns the names that they declare.
func (u *unit) addEngine() (map[string]bool, error) {
	names := map[string]bool{"main": true}
	entries, err := fs.ReadDir(shaders.Source, ".")
	for _, e := range entries {
		text, err := fs.ReadFile(shaders.Source, e.Name())
		if err != nil {
			return nil, err
		}
		u.files[e.Name()] = string(text)
		globals, macros := language.Globals(string(text))
		for _, name := range slices.Concat(globals, macros) {
			names[name] = true
		}
	}
	names["view"] = true // An instance of a block.
	return names, err
}

// patch points a file's includes at the unit's files, and fills an empty struct,
// which GLSL does not have. Every line keeps its number.
func (u *unit) patch(source resource.Source, parsed *language.Shader) string {
	type edit struct {
		start, end int
		text       string
	}
	var edits []edit
	for _, include := range parsed.Includes {
		to := slices.IndexFunc(u.sources, func(s resource.Source) bool { return s.GUID == source.Links[include.Path].GUID })
		edits = append(edits, edit{include.Start, include.End, strconv.Quote(fileName(to))})
	}
	if parsed.Name != "" && len(parsed.Parameters) == 0 {
		edits = append(edits, edit{parsed.Body, parsed.Body, " uint none; "})
	}
	slices.SortFunc(edits, func(a, b edit) int { return b.start - a.start })
	text := source.Text
	for _, e := range edits {
		text = text[:e.start] + e.text + text[e.end:]
	}
	return text
}

// addHook writes the file by which the engine's passes reach the shader.
func (u *unit) addHook(clashes map[string]bool, macros []string) {
	own := func(name string) string { return language.Prefix(name, ownPrefix, clashes) }
	text := ""
	if u.Kind == resource.ShaderMaterial {
		text = "#include \"gltf.glsl\"\n"
	}
	text += fmt.Sprintf("#include %q\n", fileName(0))
	for _, macro := range macros {
		text += "#undef " + own(macro) + "\n"
	}
	if len(u.Parameters) == 0 {
		text += fmt.Sprintf("#define PROJECT_ARGUMENTS(address) %s(0)\n", own(u.Name))
	} else {
		text += fmt.Sprintf("RECORD ProjectArguments { %s values; };\n#define PROJECT_ARGUMENTS(address) ProjectArguments(address).values\n", own(u.Name))
	}
	u.files[u.hook()] = text + fmt.Sprintf(call[u.Function].hook, own(u.Function)) + "\n"
}

func (u *unit) hook() string {
	if u.Kind == resource.ShaderEffect {
		return shaders.EffectHook
	}
	return shaders.MaterialHook
}

func (u *unit) passes() []string {
	if u.Kind == resource.ShaderEffect {
		return []string{shaders.EffectPass}
	}
	return shaders.MaterialPasses[:]
}

func (u *unit) write(dir string) error {
	for name, text := range u.files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

var (
	message = regexp.MustCompile(`(?m)^(ERROR|WARNING): (?:\.[/\\])*([\w.]+):(\d+): (?:'' :\s*)?(.*?)\s*$`)
	// The linker knows no lines. It names a function, as in "    f(vf3; calling g(vf3;".
	linkMessage = regexp.MustCompile(`(?m)^ERROR: Linking \w+ stage: (.*?):?\s*$(?:\s+(\w+)\()?`)
	projectFile = regexp.MustCompile(`^project(\d+)\.glsl$`)
)

// explain turns what the compiler said into diagnostics about the project's files.
func (u *unit) explain(log string) (list []diag.Diagnostic) {
	broken := "" // the file of the first error
	for _, m := range message.FindAllStringSubmatch(log, -1) {
		cause := strings.Join(strings.Fields(strings.ReplaceAll(m[4], ownPrefix, "")), " ")
		d := diag.Errorf("shader.compile", "%s", strings.Replace(cause, "' :", "':", 1))
		if name, _, ok := strings.Cut(cause, " : required extension"); ok {
			d = diag.Errorf("shader.compile", "%s is not available in this kind of shader", name).Fix("an effect has no derivatives, and numbers have 32 bits")
		}
		if m[1] == "WARNING" {
			d.Severity = diag.Warning
		}
		own := projectFile.FindStringSubmatch(m[2])
		switch {
		case strings.Contains(cause, "compilation terminated"):
		case own != nil:
			i, _ := strconv.Atoi(own[1]) // It is digits.
			// An error throws the compiler off, so what it then says of other files is not their fault.
			if d = d.In(u.sources[min(i, len(u.sources)-1)].Path).At("line %s", m[3]); broken == "" || broken == d.File {
				list = append(list, d)
			}
			if broken == "" && d.Severity == diag.Error {
				broken = d.File
			}
		case d.Severity == diag.Error && diag.Failures(list) == nil:
			// The engine's code is sound, so the shader has a function of another form, or has left something open.
			list = append(list, d.In(u.sources[0].Path).At("line %d", u.Line).
				Fix("close every brace and #if, and define `"+call[u.Function].form+"`", u.Name))
		}
	}
	for _, m := range linkMessage.FindAllStringSubmatch(log, -1) {
		if diag.Failures(list) == nil {
			list = append(list, u.explainLink(m[1], strings.TrimPrefix(m[2], ownPrefix)))
		}
	}
	return list
}

// explainLink places a fault of the whole program where its function, if it names one, first appears.
func (u *unit) explainLink(cause, function string) diag.Diagnostic {
	for _, source := range u.sources {
		if line := language.FirstCall(source.Text, function); line > 0 {
			return diag.Errorf("shader.compile", "'%s': %s", function, cause).In(source.Path).At("line %d", line)
		}
	}
	return diag.Errorf("shader.compile", "%s", cause).In(u.sources[0].Path).At("line %d", u.Line)
}
