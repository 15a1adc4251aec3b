package sdl

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/runtime/input"
)

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

func snake(name string) string { return wordStart.ReplaceAllString(name, "${1}_$2") }

// The C compiler checks every constant, every field and every function's argument
// count against SDL's own headers.
func TestTheBindingMatchesTheHeaders(t *testing.T) {
	var c strings.Builder
	c.WriteString("#include <stddef.h>\n#include <SDL3/SDL.h>\n#include <SDL3/SDL_vulkan.h>\n")
	assert := func(format string, args ...any) {
		fmt.Fprintf(&c, "_Static_assert(%s, %[1]q);\n", fmt.Sprintf(format, args...))
	}
	file, err := parser.ParseFile(token.NewFileSet(), "types.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		if constant, ok := node.(*ast.ValueSpec); ok {
			assert("SDL_%s == %s", strings.ToUpper(snake(constant.Names[0].Name)), constant.Values[0].(*ast.BasicLit).Value)
		}
	}
	for _, typ := range []reflect.Type{
		reflect.TypeFor[Rect](), reflect.TypeFor[KeyboardEvent](), reflect.TypeFor[TextEditingEvent](), reflect.TypeFor[TextInputEvent](),
		reflect.TypeFor[MouseMotionEvent](), reflect.TypeFor[MouseButtonEvent](), reflect.TypeFor[MouseWheelEvent](),
		reflect.TypeFor[GamepadAxisEvent](), reflect.TypeFor[GamepadButtonEvent](), reflect.TypeFor[DropEvent](),
	} {
		for f := range typ.Fields() {
			if f.IsExported() {
				assert("offsetof(SDL_%s, %s) == %d && sizeof(((SDL_%[1]s*)0)->%[2]s) == %[4]d", typ.Name(), strings.ToLower(snake(f.Name)), f.Offset, f.Type.Size())
			}
		}
	}
	source, _ := reflect.TypeFor[Header]().FieldByName("Source")
	assert("sizeof(SDL_Event) == %d", reflect.TypeFor[AnyEvent]().Size())
	for _, member := range []string{"window.windowID", "key.windowID", "drop.windowID", "gdevice.which", "gaxis.which"} {
		assert("offsetof(SDL_Event, %s) == %d", member, source.Offset)
	}
	// Package window converts these by number.
	for name, value := range map[string]int{
		"SCANCODE_A": int(input.KeyA), "SCANCODE_RETURN": int(input.KeyEnter), "SCANCODE_SLASH": int(input.KeySlash), "SCANCODE_F12": int(input.KeyF12),
		"SCANCODE_UP": int(input.KeyArrowUp), "SCANCODE_APPLICATION": int(input.KeyMenu), "SCANCODE_RGUI": int(input.KeyRightSuper),
		"BUTTON_RMASK": int(input.ButtonRight), "BUTTON_X2MASK": int(input.ButtonForward), "SYSTEM_CURSOR_POINTER": int(input.CursorHand),
		"GAMEPAD_BUTTON_START": int(input.PadStart), "GAMEPAD_BUTTON_DPAD_RIGHT": int(input.DPadRight), "GAMEPAD_AXIS_RIGHT_TRIGGER": int(input.PadRightTrigger),
	} {
		assert("SDL_%s == %d", name, value)
	}
	for f := range reflect.TypeFor[Functions]().Fields() {
		name, renamed := f.Tag.Lookup("sdl")
		if !renamed {
			name = f.Name
		}
		call := fmt.Sprintf("SDL_%s(%s)", name, strings.TrimSuffix(strings.Repeat("0,", f.Type.NumIn()), ","))
		if f.Type.NumOut() == 0 {
			assert("__builtin_types_compatible_p(__typeof__(%s), void)", call)
		} else if out := f.Type.Out(0); out.Kind() != reflect.String {
			assert("sizeof(%s) == %d && __builtin_types_compatible_p(__typeof__(%[1]s), float) == %[3]t", call, out.Size(), out.Kind() == reflect.Float32)
		}
	}
	gcc := exec.CommandContext(t.Context(), testenv.Program(t, "gcc"), "-fsyntax-only", "-I", testenv.Tool(t, "sdl-headers", "include"), "-x", "c", "-")
	gcc.Stdin = strings.NewReader(c.String())
	if out, err := gcc.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
	t.Logf("%d assertions", strings.Count(c.String(), "_Static_assert"))
}
