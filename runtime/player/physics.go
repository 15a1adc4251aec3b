package player

import (
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/runtime/physics"
)

// addPhysics gives the world physics. A game whose bodies cannot be simulated ends.
func addPhysics(s *Session) {
	system := physics.New(s.World)
	s.Add(System{Name: "bodies", Close: system.Close, Update: func(float32) {
		if err := system.Err(); err != nil {
			s.Fail(diag.Errorf("physics", "the game has bodies or colliders, and %w", err))
		}
	}})
}
