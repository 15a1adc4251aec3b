package script

import (
	"github.com/gibbon-engine/gibbon/runtime/physics"
	"github.com/gibbon-engine/gibbon/runtime/script/vm"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

const hitClass = "Hit"

type hitHost struct{ physics.Hit }

func (*hitHost) Gone() bool { return false }

func (s *System) hitFunction(name string) vm.Native {
	hit := func(m *vm.Machine, r *vm.Refs) *hitHost { return m.Deref(r[0]).Host.(*hitHost) }
	switch name {
	case "get_node()":
		return func(m *vm.Machine, _ *vm.Words, r *vm.Refs) { r[0] = s.objectOf(hit(m, r).Node).Ref() }
	case "get_point()":
		return func(m *vm.Machine, w *vm.Words, r *vm.Refs) { w.SetVec3(hit(m, r).Point) }
	case "get_normal()":
		return func(m *vm.Machine, w *vm.Words, r *vm.Refs) { w.SetVec3(hit(m, r).Normal) }
	case "get_distance()":
		return func(m *vm.Machine, w *vm.Words, r *vm.Refs) { w.SetFloat(0, hit(m, r).Distance) }
	}
	return nil
}

// physicsFunction binds the namespace Physics. In a world without physics nothing is hit.
func (s *System) physicsFunction(name string) vm.Native {
	// The node to ignore is the only reference, and the layers are the last word.
	begin := func(m *vm.Machine, w *vm.Words, r *vm.Refs, last int) (*physics.System, physics.Filter) {
		m.Spend(10 * engineSteps)
		return world.Service[*physics.System](s.world), physics.Filter{Ignore: optional(m, r[1]), Skip: ^physics.Layers(w[last])}
	}
	const afterEnds = 6
	cast := func(words int, probe func(*vm.Words) physics.Probe) vm.Native {
		return func(m *vm.Machine, w *vm.Words, r *vm.Refs) {
			system, filter := begin(m, w, r, afterEnds+words)
			var hit physics.Hit
			var ok bool
			if start, end := finite(m, w, 0), finite(m, w, 3); probe == nil {
				hit, ok = system.Ray(start, end, filter)
			} else {
				hit, ok = system.Cast(probe(w), start, end, filter)
			}
			if r[0] = (vm.Ref{}); ok {
				o := vm.Allocate(m.EngineClass(hitClass))
				o.Host, r[0] = &hitHost{hit}, o.Ref()
			}
		}
	}
	switch name {
	case "Ray(Vec3,Vec3,Node@,uint)":
		return cast(0, nil)
	case "Sphere(Vec3,Vec3,float,Node@,uint)":
		return cast(1, func(w *vm.Words) physics.Probe { return physics.Probe{Radius: w.Float(afterEnds)} })
	case "Capsule(Vec3,Vec3,float,float,Node@,uint)":
		return cast(2, func(w *vm.Words) physics.Probe {
			return physics.Probe{Radius: w.Float(afterEnds), Height: w.Float(afterEnds + 1)}
		})
	case "Box(Vec3,Vec3,Vec3,Node@,uint)":
		return cast(3, func(w *vm.Words) physics.Probe { return physics.Probe{Size: w.Vec3(afterEnds)} })
	case "Overlap(Vec3,float,Node@,uint)":
		return func(m *vm.Machine, w *vm.Words, r *vm.Refs) {
			system, filter := begin(m, w, r, 4)
			nodes := system.Overlap(nil, physics.Probe{Radius: w.Float(3)}, finite(m, w, 0), filter)
			m.Spend(engineSteps * len(nodes))
			all := m.New(m.Type("array<Node@>"))
			m.Resize(all, len(nodes))
			for i, n := range nodes {
				all.Refs[i] = s.objectOf(n).Ref()
			}
			r[0] = all.Ref()
		}
	}
	return nil
}
