package script

import (
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/runtime/script/vm"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// checkFinite checks the vector at a word. One NaN would spread to all that is below the node.
func checkFinite(m *vm.Machine, w *vm.Words, at int) {
	if w.Float(at)*0+w.Float(at+1)*0+w.Float(at+2)*0 != 0 {
		m.Fail("%v is not finite", w.Vec3(at))
	}
}

func finite(m *vm.Machine, w *vm.Words, at int) space.Vec {
	checkFinite(m, w, at)
	return w.Vec3(at)
}

func rotation(m *vm.Machine, w *vm.Words) space.Quat {
	checkFinite(m, w, 0)
	checkFinite(m, w, 1)
	return space.Quat(w.Vec4(0)).Unit()
}

func setWorldRotation(n world.Node, q space.Quat) {
	n.SetRotation(n.Parent().World().Pose().Rotation.Inverse().Mul(q).Unit())
}

func transformFunction(name string) vm.Native {
	method := func(do func(m *vm.Machine, n world.Node, w *vm.Words)) vm.Native {
		return func(m *vm.Machine, w *vm.Words, r *vm.Refs) { do(m, living(m, r[0]).node, w) }
	}
	axis := func(i int, sign float32) vm.Native {
		return method(func(_ *vm.Machine, n world.Node, w *vm.Words) { w.SetVec3(n.World().Axis(i).Unit().Scale(sign)) })
	}
	switch name {
	case "get_position()":
		return func(m *vm.Machine, w *vm.Words, r *vm.Refs) { w.SetVec3(living(m, r[0]).node.Translation()) }
	case "set_position(Vec3)":
		return func(m *vm.Machine, w *vm.Words, r *vm.Refs) {
			n := living(m, r[0]).node
			checkFinite(m, w, 0)
			n.SetTranslation(space.Vec{w.Float(0), w.Float(1), w.Float(2)})
		}
	case "get_rotation()":
		return func(m *vm.Machine, w *vm.Words, r *vm.Refs) {
			h := living(m, r[0])
			if turn := h.node.Rotation(); turn != h.turn {
				h.angles, h.turn = turn.Euler(), turn
			}
			w.SetVec3(h.angles)
		}
	case "set_rotation(Vec3)":
		return func(m *vm.Machine, w *vm.Words, r *vm.Refs) {
			h := living(m, r[0])
			h.angles = finite(m, w, 0)
			h.turn = space.FromEuler(h.angles)
			h.node.SetRotation(h.turn)
		}
	case "get_orientation()":
		return method(func(_ *vm.Machine, n world.Node, w *vm.Words) { w.SetVec4(n.Rotation()) })
	case "set_orientation(Quat)":
		return method(func(m *vm.Machine, n world.Node, w *vm.Words) { n.SetRotation(rotation(m, w)) })
	case "get_scale()":
		return method(func(_ *vm.Machine, n world.Node, w *vm.Words) { w.SetVec3(n.Scale()) })
	case "set_scale(Vec3)":
		return method(func(m *vm.Machine, n world.Node, w *vm.Words) { n.SetScale(finite(m, w, 0)) })
	case "get_worldPosition()":
		return method(func(_ *vm.Machine, n world.Node, w *vm.Words) { w.SetVec3(n.World().Origin()) })
	case "set_worldPosition(Vec3)":
		return method(func(m *vm.Machine, n world.Node, w *vm.Words) {
			n.SetTranslation(n.Parent().World().Inverse().Point(finite(m, w, 0)))
		})
	case "get_worldOrientation()":
		return method(func(_ *vm.Machine, n world.Node, w *vm.Words) { w.SetVec4(n.World().Pose().Rotation) })
	case "set_worldOrientation(Quat)":
		return method(func(m *vm.Machine, n world.Node, w *vm.Words) { setWorldRotation(n, rotation(m, w)) })
	case "get_right()":
		return axis(0, 1)
	case "get_up()":
		return axis(1, 1)
	case "get_forward()":
		return axis(2, -1)
	case "LookAt(Vec3,Vec3)":
		return method(func(m *vm.Machine, n world.Node, w *vm.Words) {
			if way := finite(m, w, 0).Sub(n.World().Origin()); way != (space.Vec{}) {
				setWorldRotation(n, space.Facing(way, finite(m, w, 3)))
			}
		})
	case "ToWorld(Vec3)":
		return method(func(_ *vm.Machine, n world.Node, w *vm.Words) { w.SetVec3(n.World().Point(w.Vec3(0))) })
	case "ToLocal(Vec3)":
		return method(func(_ *vm.Machine, n world.Node, w *vm.Words) { w.SetVec3(n.World().Inverse().Point(w.Vec3(0))) })
	}
	return nil
}
