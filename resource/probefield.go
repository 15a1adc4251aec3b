package resource

import (
	"errors"
	"fmt"
)

// MaxProbes is the most probes that one grid can have.
const MaxProbes = 1 << 18

// How many half floats one probe has in each array of a [ProbeField].
const (
	IrradianceHalves = 7 * 7 * 4
	DistanceHalves   = 15 * 15 * 2
	PlaceHalves      = 4
)

// A ProbeGrid is a box of probes. The one numbered (i, j, k) belongs at (First + (i, j, k) + 0.5) × Spacing.
type ProbeGrid struct {
	Spacing      float32
	First, Count [3]int32
}

// Len returns the number of probes, once Check has passed.
func (g ProbeGrid) Len() int { return int(g.Count[0]) * int(g.Count[1]) * int(g.Count[2]) }

// Check reports a grid that is empty or too large.
func (g ProbeGrid) Check() error {
	if !(g.Spacing > 0) || min(g.Count[0], g.Count[1], g.Count[2]) < 1 {
		return fmt.Errorf("%d probes that are %g m apart are no grid", g.Count, g.Spacing)
	}
	if max(g.Count[0], g.Count[1], g.Count[2]) > MaxProbes || g.Len() > MaxProbes {
		return fmt.Errorf("there are %d×%d×%d probes, and the limit is %d in all", g.Count[0], g.Count[1], g.Count[2], MaxProbes)
	}
	return nil
}

// A ProbeField is the payload of [Probes], and their cooked layout. Its arrays hold half
// floats, a probe after another, along X first and Z last. docs/formats.md has the texels.
type ProbeField struct {
	ProbeGrid
	// Exposure is what the light in Irradiance is multiplied by.
	Exposure                      float32
	Irradiance, Distances, Places Array[uint16]
}

// Check reports a field that cannot be drawn.
func (f *ProbeField) Check() error {
	if err := f.ProbeGrid.Check(); err != nil {
		return err
	}
	if n := f.Len(); len(f.Irradiance) != n*IrradianceHalves || len(f.Distances) != n*DistanceHalves || len(f.Places) != n*PlaceHalves {
		return fmt.Errorf("the data is not that of %d probes", n)
	}
	if !(f.Exposure > 0) {
		return errors.New("the probes have no exposure")
	}
	return nil
}

// UnpackProbes returns a checked field, which shares the data's memory.
func UnpackProbes(data []byte) (*ProbeField, error) {
	f := new(ProbeField)
	if _, err := Unpack(data, f); err != nil {
		return nil, err
	}
	return f, f.Check()
}
