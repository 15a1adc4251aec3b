package cook_test

import (
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/disk/disktest"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/project"
)

var anyGUID = regexp.MustCompile(`"[0-9a-f]{32}"`)

// settled returns the project's files as the next command finds them. A copy's
// guids are random, so guids are left out.
func (g *game) settled() fixture.Files {
	_, err := g.Read(g.t.Context())
	fixture.Check(g.t, err)
	files := g.files()
	for name, data := range files {
		files[name] = anyGUID.ReplaceAllString(data, "")
	}
	return files
}

// twin returns the same project, with its index and build, in another folder.
func (g *game) twin() *game {
	other := g.clone()
	fixture.Snapshot(g.t, g.Root).Restore(g.t, other.Root)
	return other
}

func TestEveryDiskFaultLeavesTheOldStateOrTheNew(t *testing.T) {
	for name, c := range map[string]struct {
		prepare func(*game)
		run     func(*game) error
	}{
		"import": {
			func(g *game) {
				g.write("source/ship.gltf", fixture.GLTF(hull, fixture.Object{Name: "Oar", Shape: 7, At: 7}))
			},
			func(g *game) error { return g.importing(project.ImportOptions{}) },
		},
		"mv of a source": {
			func(g *game) { g.set("project", "roots=source/wood.png") },
			func(g *game) error { return g.mv("source/wood.png", "source/new/oak.png") },
		},
		"mv of a folder": {
			func(g *game) { g.set("project", "roots=content/ship") },
			func(g *game) error { return g.mv("content/ship", "content/fleet/ship") },
		},
		"cp": {func(*game) {}, func(g *game) error { return g.cp("content/ship", "content/copy") }},
		"rm": {
			func(g *game) { g.set("project", "start=") },
			func(g *game) error { return g.rm("content/ship") },
		},
		"cook": {
			func(g *game) {
				g.write("source/wood.png", fixture.PNG(3))
				g.set("project", `packages=[{"name": "extra", "roots": ["source/spare.png"]}]`)
			},
			func(g *game) error { _, err := g.try(cook.Options{}); return err },
		},
	} {
		t.Run(name, func(t *testing.T) {
			start := shipyard(t)
			start.Workers = 1
			start.cook()
			c.prepare(start)
			end := start.twin()
			fixture.Check(t, c.run(end))
			s := sweep{c.run, start.settled(), end.settled(), served(t, start.Abs("build")), served(t, end.Abs("build"))}
			faults := []disktest.Fault{disktest.Glitch, disktest.PartialPowerCut}
			if testenv.Sweeping() || name == "cook" {
				faults = disktest.Faults
			}
			runs := 0
			for _, fault := range faults {
				for at, struck := 0, true; struck; at++ {
					struck, runs = s.strike(start.twin(), fault, at), runs+1
				}
			}
			t.Logf("%d faults", runs)
		})
	}
}

// sweep is an operation, and the project and what its build serves before and after it.
type sweep struct {
	run                    func(*game) error
	before, after          fixture.Files
	oldAssets, freshAssets fixture.Files
}

func (s sweep) strike(g *game, fault disktest.Fault, at int) bool {
	t := g.t
	d := disktest.New(t, fault, at)
	g.Disk, g.cache.Disk = d, d
	err := s.run(g)
	struck := d.Struck()
	d.Restart()
	g.Disk, g.cache.Disk = disktest.Quick{}, disktest.Quick{}
	// The player comes first: it must not depend on another command having tidied up.
	if assets := served(t, g.Abs("build")); !maps.Equal(assets, s.freshAssets) && (err == nil || !maps.Equal(assets, s.oldAssets)) {
		t.Fatalf("%s at %d (%v): the build differs from the new one at %v", fault, at, err, assets.Diff(s.freshAssets))
	}
	now := g.settled()
	done := maps.Equal(now, s.after)
	if !done && (err == nil || !maps.Equal(now, s.before)) {
		t.Fatalf("%s at %d (%v): the project differs from the new one at %v", fault, at, err, now.Diff(s.after))
	}
	if !done {
		fixture.Check(t, s.run(g))
	}
	g.cook()
	g.matchesClean(cook.Options{})
	return struck
}

func TestDamageToWhatIsDerivedChangesNoOutput(t *testing.T) {
	g := shipyard(t)
	g.cook()
	want, random := g.build(), rand.New(rand.NewPCG(1, 1))
	spoil := func(dir string) {
		files := fixture.Snapshot(t, dir)
		for _, name := range slices.Sorted(maps.Keys(files)) {
			data, file := []byte(files[name]), filepath.Join(dir, name)
			switch way := random.IntN(5); {
			case len(data) == 0 || way == 0:
			case way == 1:
				fixture.Check(t, os.Remove(file))
			case way == 2:
				fixture.Write(t, file, data[:random.IntN(len(data))])
			case way == 3 && !strings.HasSuffix(name, ".json"): // One sound file in the place of another.
				fixture.Write(t, file, []byte(files[slices.Sorted(maps.Keys(files))[random.IntN(len(files))]]))
			default:
				data[random.IntN(len(data))] ^= 1 << random.IntN(8)
				fixture.Write(t, file, data)
			}
		}
	}
	recooked := 0
	for round := range 150 {
		for _, dir := range []string{g.cache.Dir, g.Abs(project.LocalDir), g.Abs(project.BuildDir)} {
			if random.IntN(4) > 0 {
				spoil(dir)
			}
		}
		if recooked += g.cook().Cooked; !maps.Equal(g.build(), want) {
			t.Fatalf("round %d: %v differ", round, g.build().Diff(want))
		}
	}
	if recooked == 0 {
		t.Error("the damage never mattered")
	}
}

func TestACacheThatCannotBeWrittenOnlyWarns(t *testing.T) {
	g := shipyard(t)
	g.cache.Disk = disktest.New(t, disktest.Full, 0)
	if result := g.cook(); len(result.Diagnostics) != 1 || result.Diagnostics[0].Code != "cache.write" {
		t.Errorf("got %v", result.Diagnostics)
	}
	g.matchesClean(cook.Options{})
}
