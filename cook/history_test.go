package cook_test

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

// history does random things to a project, as a team would.
type history struct {
	*game
	random   *rand.Rand
	options  cook.Options
	branches []fixture.Files
	// released is the last release, which the next one patches.
	released string
}

func choose[T any](h *history, from ...T) T { return from[h.random.IntN(len(from))] }

// some returns a file whose name has an ending.
func (h *history) some(ending string) string {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(h.files())), func(name string) bool { return !strings.HasSuffix(name, ending) })
	if len(names) == 0 {
		return "source/none" + ending
	}
	return choose(h, names...)
}

func (h *history) fresh(dir, ending string) string {
	return fmt.Sprintf("%s/%s%d%s", dir, choose(h, "", "a/", "a/b/"), h.random.IntN(1000), ending)
}

// picture comes from a few seeds, so that versions return and files coincide.
func (h *history) picture() []byte { return fixture.PNG(h.random.IntN(12)) }

func (h *history) model(name string) []byte {
	var objects []fixture.Object
	for _, i := range h.random.Perm(5)[:1+h.random.IntN(4)] {
		o := fixture.Object{Name: choose(h, "A", "B", "C", "D", ""), Shape: i + 5*h.random.IntN(2), At: i}
		if image := h.some(".png"); h.random.IntN(2) == 0 {
			o.Image = strings.Repeat("../", strings.Count(name, "/")) + image
		}
		objects = append(objects, o)
	}
	return fixture.GLTF(objects...)
}

// The commands among these may be refused, which is part of a history too.
var steps = map[string]func(*history) error{
	"edit an image":  func(h *history) error { h.write(h.some(".png"), h.picture()); return nil },
	"add an image":   func(h *history) error { h.write(h.fresh("source", ".png"), h.picture()); return nil },
	"export a model": func(h *history) error { name := h.some(".gltf"); h.write(name, h.model(name)); return nil },
	"add a model":    func(h *history) error { name := h.fresh("source", ".gltf"); h.write(name, h.model(name)); return nil },
	"import by name": func(h *history) error {
		return h.importing(project.ImportOptions{Paths: []string{h.Abs(h.some(choose(h, ".png", ".gltf")))}})
	},
	"mv a resource": func(h *history) error { return h.mv(h.some(".gres"), h.fresh("content", "")) },
	"mv a folder":   func(h *history) error { return h.mv(path.Dir(h.some(".gres")), h.fresh("content", "")) },
	"mv a source":   func(h *history) error { return h.mv(h.some(".png"), h.fresh("source", ".png")) },
	"cp": func(h *history) error {
		return h.cp(choose(h, h.some(".gres"), path.Dir(h.some(".mesh.gres"))), h.fresh("content", ""))
	},
	"rm":              func(h *history) error { return h.rm(h.some(choose(h, ".gres", ".gltf", ".png"))) },
	"delete a source": func(h *history) error { return os.Remove(h.Abs(h.some(".png"))) },
	"rename by hand": func(h *history) error {
		name := h.some(choose(h, ".gres", ".png"))
		return os.Rename(h.Abs(name), h.Abs(path.Dir(name)+"/x"+path.Base(name)))
	},
	"set a texture": func(h *history) error {
		return h.trySet(h.some(".texture.gres"), choose(h, "usage=data", "usage=", "mips=false", "maxSize=4"))
	},
	"set a material": func(h *history) error {
		return h.trySet(h.some(".material.gres"), choose(h, "alphaMode=mask", "metallic=0.5", "normalTexture="+h.some(".texture.gres")))
	},
	"place a scene":    func(h *history) error { return h.trySet(h.some(".scene.gres"), "nodes.N.scene="+h.some(".scene.gres")) },
	"change the start": func(h *history) error { return h.trySet("project", "start="+h.some(".scene.gres")) },
	"change the rules": func(h *history) error {
		return h.trySet("project", choose(h, "import=", `import=[{"match": "**", "set": {"compress": false, "quantize": false}}]`, "maxBundleSize=2 KiB", "maxBundleSize=",
			"packages=", `packages=[{"name": "a", "roots": ["content/a/**"]}, {"name": "b", "roots": ["**/*.scene.gres"], "optional": true}]`))
	},
	"change the options": func(h *history) error {
		h.options = cook.Options{All: h.random.IntN(2) == 0, Quality: choose(h, cooker.Default, cooker.Fast)}
		return nil
	},
	"switch branch": func(h *history) error { choose(h, h.branches...).Restore(h.t, h.Root, derived...); return nil },
	"lose something": func(h *history) error {
		return os.RemoveAll(h.Abs(choose(h, ".gibbon", ".gibbon/index", ".gibbon/sources", "build", "build/game.gpkg", "build/manifest.json")))
	},
	"let time pass": func(h *history) error { time.Sleep(35 * time.Millisecond); _, err := h.try(h.options); return err },
	"edit within one tick": func(h *history) error {
		name := h.some(".png")
		h.write(name, h.picture())
		info, err := os.Stat(h.Abs(name))
		fixture.Check(h.t, err)
		_, _ = h.try(h.options)
		h.write(name, h.picture())
		return os.Chtimes(h.Abs(name), info.ModTime(), info.ModTime())
	},
	"edit during the cook": func(h *history) error {
		name, later, options := h.some(".png"), h.picture(), h.options
		h.write(name, fixture.PNG(100+h.random.IntN(1000)))
		edit := sync.OnceFunc(func() { h.write(name, later) })
		options.All, options.Cookers = true, around(resource.TypeTexture, func(ctx context.Context, job *cooker.Job, inner cookFunc) ([]byte, error) {
			edit()
			return inner(ctx, job)
		})
		_, err := h.try(options)
		return err
	},
}

// verify cooks and compares with a fresh checkout that has no index, build or
// cache. That checkout may import nothing, so no source can have been missed.
func (h *history) verify() bool {
	_, err := h.try(h.options)
	if err == nil {
		h.matchesClean(h.options)
		h.branches = append(h.branches, h.files())
		if options := h.options; h.random.IntN(3) == 0 {
			if options.PatchFrom = h.released; h.released != "" {
				h.patchWith(options)
			}
			h.released = h.release()
		}
		return true
	}
	// The project itself may be at fault, as when a model names a deleted image. Then a clean cook fails too.
	if _, clean := h.clone().try(h.options); clean == nil && !slices.ContainsFunc(diag.List(err, ""), func(d diag.Diagnostic) bool { return d.Code == "import.doubt" }) {
		h.t.Fatalf("only the incremental cook fails: %v", err)
	}
	h.branches[len(h.branches)-1].Restore(h.t, h.Root, derived...)
	return false
}

func TestIncrementalEqualsClean(t *testing.T) {
	histories := 12
	if testenv.Sweeping() {
		histories = 1000
	}
	names := slices.Sorted(maps.Keys(steps))
	compared := 0
	for seed := range histories {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			h := &history{game: shipyard(t), random: rand.New(rand.NewPCG(uint64(seed), 0))}
			h.verify()
			var log []string
			defer func() {
				if t.Failed() {
					t.Log(strings.Join(log, "\n"))
				}
			}()
			for step := range 16 {
				name := choose(h, names...)
				if log = append(log, fmt.Sprint(name, ": ", steps[name](h))); (step == 15 || h.random.IntN(2) == 0) && h.verify() {
					compared, log = compared+1, append(log, "equal")
				}
			}
		})
	}
	if t.Logf("%d histories, %d builds equal to a clean cook's", histories, compared); compared < 5*histories {
		t.Error("too few of the cooks succeeded for the comparison to mean much")
	}
}
