package script

import (
	"context"
	"fmt"
	"log/slog"
	"strings"

	"github.com/gibbon-engine/gibbon/internal/bytecode"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/script/vm"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// The longest strings that the engine keeps: as a name, and as anything else.
const (
	maxName = 1 << 10
	maxText = 1 << 20
)

// kept returns a string for the engine to hold, where no audit of the scripts' memory sees it.
func kept(m *vm.Machine, r vm.Ref, limit int) string {
	if len(r.Text()) > limit {
		m.Fail("the engine takes at most %d bytes here", limit)
	}
	return r.Text()
}

// bind returns the engine's function that a module imports, or nil.
func (s *System) bind(name string, t *vm.Type) vm.Native {
	if namespace, function, ok := strings.Cut(name, "::"); ok {
		switch namespace {
		case "Scene":
			return s.sceneFunction(function, t)
		case "Input":
			return s.inputFunction(function)
		case "Mixer":
			return s.mixerFunction(function)
		case "Physics":
			return s.physicsFunction(function)
		case "Log":
			return s.logFunction(function)
		}
	}
	switch owner, member, _ := strings.Cut(name, "."); owner {
	case "Node":
		return s.nodeFunction(member, t)
	case "Transform":
		return transformFunction(member)
	case hitClass:
		return s.hitFunction(member)
	case "Signal":
		return s.signalFunction(member)
	default:
		if class := s.api.Class(owner); class != nil {
			return s.reflected(class, member, t)
		}
	}
	screen := s.options.Screen
	if screen == nil {
		screen = func() (int, int, float32) { return 0, 0, 1 }
	}
	switch name {
	case "Internal::component(Node@)":
		as := s.as(t)
		return func(_ *vm.Machine, _ *vm.Words, r *vm.Refs) {
			if r[0] = (vm.Ref{}); r[1].Object() != nil && hostOf(r[1].Object()) != nil {
				r[0] = as(hostOf(r[1].Object()).node).Ref()
			}
		}
	case "Load(string)":
		return func(m *vm.Machine, _ *vm.Words, r *vm.Refs) { r[0] = s.resourceOf(s.locate(m, r[1].Text()), t).Ref() }
	case "Screen::get_width()":
		return func(_ *vm.Machine, w *vm.Words, _ *vm.Refs) { width, _, _ := screen(); w.SetInt(width) }
	case "Screen::get_height()":
		return func(_ *vm.Machine, w *vm.Words, _ *vm.Refs) { _, height, _ := screen(); w.SetInt(height) }
	case "Screen::get_scale()":
		return func(_ *vm.Machine, w *vm.Words, _ *vm.Refs) { _, _, scale := screen(); w.SetFloat(0, scale) }
	case "Random::Seed(uint64)":
		return func(_ *vm.Machine, w *vm.Words, _ *vm.Refs) { s.source.Seed(w[0], 0) }
	case "Random::Range(float,float)":
		return func(_ *vm.Machine, w *vm.Words, _ *vm.Refs) {
			w.SetFloat(0, w.Float(0)+float32((w.Float(1)-w.Float(0))*s.random.Float32()))
		}
	case "Random::Below(int)":
		return func(m *vm.Machine, w *vm.Words, _ *vm.Refs) {
			if int32(w[0]) <= 0 {
				m.Fail("no number from 0 up is below %d", int32(w[0]))
			}
			w.SetInt(int(s.random.Int32N(int32(w[0]))))
		}
	}
	return nil
}

func (s *System) inputFunction(name string) vm.Native {
	actions := world.Service[*input.Actions](s.world)
	if actions == nil {
		actions = new(input.Actions)
	}
	test := func(is func(string) bool) vm.Native {
		return func(m *vm.Machine, w *vm.Words, r *vm.Refs) { w.SetBool(is(kept(m, r[1], maxName))) }
	}
	switch name {
	case "Held(string)":
		return test(actions.Held)
	case "Pressed(string)":
		return test(actions.Pressed)
	case "Released(string)":
		return test(actions.Released)
	case "Axis(string)":
		return func(m *vm.Machine, w *vm.Words, r *vm.Refs) { w.SetFloat(0, actions.Axis(kept(m, r[1], maxName))) }
	case "Travel(string,float)":
		return func(m *vm.Machine, w *vm.Words, r *vm.Refs) {
			w.SetFloat(0, actions.Travel(kept(m, r[1], maxName), w.Float(0)))
		}
	case "get_pointer()":
		return func(_ *vm.Machine, w *vm.Words, _ *vm.Refs) {
			x, y := actions.Pointer()
			w[0], w[1] = bytecode.FloatWord(x), bytecode.FloatWord(y)
		}
	case "get_captured()":
		return func(_ *vm.Machine, w *vm.Words, _ *vm.Refs) { w.SetBool(actions.RelativeMouse) }
	case "set_captured(bool)":
		return func(_ *vm.Machine, w *vm.Words, _ *vm.Refs) { actions.RelativeMouse = w[0] != 0 }
	}
	return nil
}

// logSteps is what a line of the log costs, so that an endless loop writes few.
const logSteps = 10_000

func (s *System) logFunction(name string) vm.Native {
	level, ok := map[string]slog.Level{"Info(string)": slog.LevelInfo, "Warning(string)": slog.LevelWarn, "Error(string)": slog.LevelError}[name]
	if !ok {
		return nil
	}
	return func(m *vm.Machine, _ *vm.Words, r *vm.Refs) {
		m.Spend(logSteps + len(r[1].Text()))
		from := m.Caller()
		s.log.Log(context.Background(), level, r[1].Text(), "at", fmt.Sprint(from.File, ":", from.Line))
	}
}
