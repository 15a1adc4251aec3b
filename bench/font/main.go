//go:build linux

// Command font times Gibbon's import and cook of fonts beside the msdfgen library
// drawing the same glyphs, and prints a Markdown table.
//
//	go run ./bench/font GIBBON_BINARY CORPUS_DIR CONDA_PREFIX_WITH_MSDFGEN
//
// It needs a C++ compiler. No font of the corpus has 3,000 glyphs, so it takes two.
// Gibbon's time includes starting, hashing, packing and compressing; msdfgen's is
// only loading and drawing, and it too draws just once the glyphs that share an outline.
package main

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/bench/internal/table"
	"github.com/gibbon-engine/gibbon/bench/internal/timing"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	cookfont "github.com/gibbon-engine/gibbon/cook/font"
	"github.com/gibbon-engine/gibbon/internal/msdf"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/text"
)

//go:embed driver/driver.cpp
var driverSource string

const rounds = 3

var fonts = []string{"fonts/Noto/NotoSans.ttc", "fonts/Noto/NotoSansDevanagari-Regular.ttf"}

func main() {
	if len(os.Args) != 4 {
		fmt.Fprintln(os.Stderr, "usage: font GIBBON_BINARY CORPUS_DIR CONDA_PREFIX_WITH_MSDFGEN")
		os.Exit(2)
	}
	if err := bench(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "font:", err)
		os.Exit(1)
	}
}

func bench(args []string) (err error) {
	for i := range args {
		if args[i], err = filepath.Abs(args[i]); err != nil {
			return err
		}
	}
	gibbon, corpus, prefix := args[0], args[1], args[2]
	dir, err := os.MkdirTemp("", "gibbon-bench-font")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	driver, lib := filepath.Join(dir, "driver"), filepath.Join(prefix, "lib")
	if _, _, err := run(dir, driverSource, cmp.Or(os.Getenv("CXX"), "c++"), "-O2", "-x", "c++", "-", "-o", driver,
		"-I"+filepath.Join(prefix, "include"), "-L"+lib, "-Wl,-rpath,"+lib, "-lmsdfgen-ext", "-lmsdfgen-core"); err != nil {
		return err
	}
	var jobs []job
	glyphs := 0
	for _, name := range fonts {
		j, err := plan(filepath.Join(corpus, name))
		if err != nil {
			return err
		}
		jobs, glyphs = append(jobs, j), glyphs+j.glyphs
	}
	best, err := timing.Best(rounds,
		func() (timing.Sample, error) { return timeGibbon(gibbon, filepath.Join(dir, "cold"), jobs) },
		func() (timing.Sample, error) { return timeDriver(driver, jobs) })
	if err != nil {
		return err
	}
	table.StartRaces()
	table.Race{Work: fmt.Sprintf("Import and cook %d glyphs", glyphs), Peer: "msdfgen, drawing only",
		Cores: runtime.NumCPU(), Ours: best[0], Theirs: best[1], Target: 2}.Print()
	return nil
}

// job is one font and what its atlas holds.
type job struct {
	path   string
	layout resource.CookedFont
	glyphs int
	boxes  string // the driver's input
	inside int    // texels
}

// plan cooks a font here, untimed, to learn its glyphs and their boxes.
func plan(path string) (j job, err error) {
	settings := resource.Default[resource.Font]()
	settings.Characters = "all"
	var c cooker.Job
	if c.Properties, err = resource.Encode(&settings); err != nil {
		return j, err
	}
	if c.Payload, err = os.ReadFile(path); err != nil {
		return j, err
	}
	cooked, err := cookfont.Cooker().Cook(context.Background(), &c)
	if err != nil {
		return j, err
	}
	f, err := text.Load(cooked)
	if err != nil {
		return j, err
	}
	j.path, j.glyphs = path, len(f.Sprites())
	j.layout, _ = f.Atlas()
	var boxes strings.Builder
	drawn := map[[3]uint16]bool{}
	for _, s := range f.Sprites() {
		place := [3]uint16{s.Layer, s.X, s.Y}
		if s.Width == 0 || drawn[place] {
			continue
		}
		drawn[place] = true
		fmt.Fprintln(&boxes, s.Glyph, s.Left, s.Top, s.Width, s.Height)
		field, err := f.Field(s.Glyph)
		if err != nil {
			return j, err
		}
		for i := range int(s.Width) * int(s.Height) {
			if d, _ := msdf.Sample(field, 1, float64(i%int(s.Width))+0.5, float64(i/int(s.Width))+0.5); d > 0 {
				j.inside++
			}
		}
	}
	j.boxes = boxes.String()
	return j, nil
}

func timeGibbon(gibbon, dir string, jobs []job) (total timing.Sample, err error) {
	project := filepath.Join(dir, "game")
	if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(project, 0o755), os.Setenv("GIBBON_CACHE", filepath.Join(dir, "cache"))); err != nil {
		return total, err
	}
	load := []string{"import", "--set", "characters=all"}
	for _, j := range jobs {
		load = append(load, j.path)
	}
	for _, args := range [][]string{{"init"}, load, {"cook", "--all", "-j", "1"}} {
		_, took, err := run(project, "", gibbon, args...)
		if err != nil {
			return total, err
		}
		total = total.Plus(took)
	}
	return total, nil
}

// timeDriver also checks that both sides drew the same shapes.
func timeDriver(driver string, jobs []job) (total timing.Sample, err error) {
	for _, j := range jobs {
		out, took, err := run("", j.boxes, driver, j.path, fmt.Sprint(j.layout.Size), fmt.Sprint(j.layout.DistanceRange))
		if err != nil {
			return total, err
		}
		if inside, _ := strconv.Atoi(strings.TrimSpace(out)); math.Abs(float64(inside-j.inside)) > 0.01*float64(j.inside) {
			return total, fmt.Errorf("%s: msdfgen fills %d texels and Gibbon %d", j.path, inside, j.inside)
		}
		total = total.Plus(took)
	}
	return total, nil
}

// run returns a program's output and the time that it took.
func run(dir, input, program string, args ...string) (string, timing.Sample, error) {
	var out bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout = dir, strings.NewReader(input), &out
	took, err := timing.Command(cmd)
	return out.String(), took, err
}
