package cli

import (
	"cmp"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/internal/simd"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/gpu"
)

// machine is what doctor finds.
type machine struct {
	Version     string            `json:"version"`
	System      string            `json:"system"`
	Cores       int               `json:"cores"`
	Vectors     string            `json:"vectors"`
	Cache       string            `json:"cache"`
	Devices     []gpu.Adapter     `json:"devices"`
	AddOns      []addon.Status    `json:"addOns"`
	Diagnostics []diag.Diagnostic `json:"diagnostics"`
}

func (a *app) doctorCommand() *cobra.Command {
	return command("doctor", "Show what this machine has, and what it lacks", cobra.NoArgs, func([]string) error {
		m := machine{
			Version: version(), System: runtime.GOOS + "/" + runtime.GOARCH, Cores: runtime.GOMAXPROCS(0),
			Vectors: simd.Best().String(), AddOns: addon.List(),
		}
		cache, err := cook.UserCache()
		if m.Diagnostics = diag.List(err, "cache"); err == nil {
			m.Cache = cache.Dir
		}
		// Importing and cooking need no GPU, so lacking one is only a warning.
		m.Devices, err = render.Probe()
		for _, d := range diag.List(err, "vulkan") {
			d.Severity = diag.Warning
			m.Diagnostics = append(m.Diagnostics, d)
		}
		if err == nil && !slices.ContainsFunc(m.Devices, func(d gpu.Adapter) bool { return len(d.Missing) == 0 }) {
			m.Diagnostics = append(m.Diagnostics, diag.Warningf("vulkan.device", "no device has all that the player needs to draw").Fix("update the graphics driver"))
		}
		a.print(m, func() {
			rows := [][]string{{"gibbon", m.Version + " on " + m.System}, {"cpu", plural(m.Cores, "core") + ", " + m.Vectors + " kernels"}, {"cache", m.Cache}}
			for _, d := range m.Devices {
				rows = append(rows, []string{"vulkan", d.String()})
			}
			for _, s := range m.AddOns {
				rows = append(rows, []string{s.Name, cmp.Or(s.Path, "missing; it "+s.Purpose+": "+s.Remedy)})
			}
			a.table(len(rows), func(i int, _ []string) []string { return rows[i] })
		})
		_ = a.out.Flush() // So that the warnings come after it. Run reports a failure.
		return a.finish(m.Diagnostics, diag.Failures(m.Diagnostics))
	})
}
