package script

import (
	"context"

	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/script/vm"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// spawnMemory is how many seconds a scene stays in memory after it was last spawned.
const spawnMemory = 60

type spawned struct {
	release func()
	last    float64
}

func (s *System) dropSpawns() {
	for guid, scene := range s.spawns {
		if s.world.Time()-scene.last > spawnMemory {
			scene.release()
			delete(s.spawns, guid)
		}
	}
}

// spawn makes a scene's nodes at once.
func (s *System) spawn(m *vm.Machine, scene resource.Ref, o world.LoadOptions) world.Node {
	if s.spawns[scene.GUID] == nil {
		s.spawns[scene.GUID] = &spawned{release: s.world.Preload(scene, asset.High)}
	}
	s.spawns[scene.GUID].last = s.world.Time()
	before := s.world.Len()
	root, err := s.world.Load(context.Background(), scene, o)
	if err != nil {
		m.Fail("the scene cannot be spawned: %v", err)
	}
	s.count(m, max(0, s.world.Len()-before-1))
	return root
}

func (s *System) sceneFunction(name string, t *vm.Type) vm.Native {
	place := func(byPath, now bool) vm.Native {
		return func(m *vm.Machine, w *vm.Words, r *vm.Refs) {
			var scene resource.Ref
			if byPath {
				scene = s.locate(m, r[1].Text())
			} else {
				scene = refOf(m.Deref(r[1]))
			}
			options := world.LoadOptions{Parent: optional(m, r[2]), Offset: finite(m, w, 0)}
			if m.Spend(engineSteps); now {
				s.count(m, 1)
				r[0] = s.objectOf(s.spawn(m, scene, options)).Ref()
			} else {
				s.count(m, maxMade/maxLoads)
				options.Start = true // Whoever hears "loaded" goes on to use the scene's scripts.
				r[0] = s.objectOf(s.world.Place(scene, options)).Ref()
			}
		}
	}
	switch name {
	case "Spawn(Scene@,Vec3,Node@)":
		return place(false, true)
	case "Spawn(string,Vec3,Node@)":
		return place(true, true)
	case "Load(Scene@,Vec3,Node@)":
		return place(false, false)
	case "Load(string,Vec3,Node@)":
		return place(true, false)
	case "get_root()":
		return func(_ *vm.Machine, _ *vm.Words, r *vm.Refs) { r[0] = s.objectOf(s.world.Root()).Ref() }
	case "Find(string)":
		return func(m *vm.Machine, _ *vm.Words, r *vm.Refs) { r[0] = s.find(m, s.world.Root(), r[1].Text()) }
	case "FindAll()":
		as, array := s.as(t), "array<"+t.Name+"@>"
		return func(m *vm.Machine, _ *vm.Words, r *vm.Refs) {
			m.Spend(s.world.Len())
			all := m.New(m.Type(array))
			for n := range s.world.Root().Tree() {
				if o := as(n); o != nil {
					m.Resize(all, all.Len()+1)
					all.Refs[all.Len()-1] = o.Ref()
				}
			}
			r[0] = all.Ref()
		}
	case "get_time()":
		return func(_ *vm.Machine, w *vm.Words, _ *vm.Refs) { w.SetDouble(s.world.Time()) }
	case "get_paused()":
		return func(_ *vm.Machine, w *vm.Words, _ *vm.Refs) { w.SetBool(s.world.Paused()) }
	case "set_paused(bool)":
		return func(_ *vm.Machine, w *vm.Words, _ *vm.Refs) { s.world.SetPaused(w[0] != 0) }
	case "Quit()":
		return func(*vm.Machine, *vm.Words, *vm.Refs) {
			if s.options.Quit != nil {
				s.options.Quit()
			}
		}
	}
	return nil
}

// maxLoads is how many scenes may begin to load in one frame.
const maxLoads = 2000
