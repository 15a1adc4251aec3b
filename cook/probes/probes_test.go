package probes

import (
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/cooker/cookertest"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/resource"
)

func payload(t *testing.T, edit func(*resource.ProbeField)) []byte {
	field := &resource.ProbeField{
		ProbeGrid: resource.ProbeGrid{Spacing: 0.5, First: [3]int32{-1, 0, 3}, Count: [3]int32{2, 1, 1}}, Exposure: 1,
		Irradiance: make([]uint16, 2*resource.IrradianceHalves), Distances: make([]uint16, 2*resource.DistanceHalves), Places: make([]uint16, 2*resource.PlaceHalves),
	}
	edit(field)
	data, err := resource.Pack(field)
	fixture.Check(t, err)
	return data
}

func TestTheOutputIsPinnedToTheVersion(t *testing.T) {
	cooked, err := Cooker().Cook(t.Context(), &cooker.Job{Payload: payload(t, func(f *resource.ProbeField) { f.Irradiance[5] = 0x3c00 })})
	fixture.Check(t, err)
	cookertest.Pin(t, Version, map[string][]byte{"two probes": cooked})
}

func TestDamagedProbesAreRefused(t *testing.T) {
	whole := payload(t, func(*resource.ProbeField) {})
	for name, data := range map[string][]byte{
		"empty":    nil,
		"cut":      whole[:len(whole)/2],
		"short":    payload(t, func(f *resource.ProbeField) { f.Count[1] = 2 }),
		"negative": payload(t, func(f *resource.ProbeField) { f.Count = [3]int32{-2, -1, 1} }),
		"overflowing": payload(t, func(f *resource.ProbeField) {
			*f = resource.ProbeField{ProbeGrid: resource.ProbeGrid{Spacing: 1, Count: [3]int32{1 << 22, 1 << 21, 1 << 21}}, Exposure: 1}
		}),
		"unspaced":  payload(t, func(f *resource.ProbeField) { f.Spacing = 0 }),
		"unexposed": payload(t, func(f *resource.ProbeField) { f.Exposure = 0 }),
	} {
		if _, err := Cooker().Cook(t.Context(), &cooker.Job{Payload: data}); cookertest.Codes(diag.List(err, "")) != "probes.damaged" {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
