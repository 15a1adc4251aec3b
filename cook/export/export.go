// Package export makes a folder that plays by itself: a project's bundles, a
// player for the target, and the libraries that it needs.
//
// An export changes its folder in one transaction, and records there which files
// are its own. It replaces or removes no others. Exports of one project take turns.
//
// The stock player is taken from beside the toolchain, or from players/OS-ARCH
// there, if it has the toolchain's version. Otherwise it is built with Go. A
// toolchain with components of its own needs the game's player. Jolt is copied only
// for a game that has physics.
package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

// Options say what to export, and where to.
type Options struct {
	// OS is linux, windows or macos, and Arch is amd64 or arm64. See [ParseTarget].
	OS, Arch string
	// Out is the folder to write.
	Out string
	// Player is an executable to use, instead of finding or building one.
	Player string
	// Libraries is a folder whose files go beside the player, instead of the
	// project's libraries/OS-ARCH.
	Libraries string
	// Headless leaves out what only windows and drawing need.
	Headless bool
	// Cook is how to bring the project's build up to date first.
	Cook cook.Options
	// Log, if set, is given a line for each step. The project reports the cook's progress.
	Log func(line string)
}

// Result is what an export did.
type Result struct {
	Target string `json:"target"`
	// Executable is the path of the program that starts the game. It is empty after a failure.
	Executable string `json:"executable"`
	// Files are relative to the folder, and Bytes is their size.
	Files []string `json:"files"`
	Bytes int64    `json:"bytes"`
	// Diagnostics holds the failures too.
	Diagnostics []diag.Diagnostic `json:"diagnostics"`
}

// A job is one export.
type job struct {
	Options
	ctx     context.Context
	project *project.Project
	target  Target
	result  *Result
	// scratch is a temporary folder, for what is built or changed on the way.
	scratch string
	// files maps each name in the export to where the file is now.
	files   map[string]string
	notices []string
}

// Run cooks a project and exports it. After an error the previous export is as it
// was. The result is never nil.
func Run(ctx context.Context, p *project.Project, o Options) (*Result, error) {
	j := &job{Options: o, ctx: ctx, project: p, result: new(Result), files: map[string]string{}}
	err := j.run()
	if err != nil && ctx.Err() != nil {
		return j.result, ctx.Err()
	}
	j.result.Diagnostics = diag.Sorted(append(j.result.Diagnostics, diag.List(err, "io")...))
	return j.result, diag.Failures(j.result.Diagnostics)
}

func (j *job) run() (err error) {
	if j.target, err = ParseTarget(j.OS, j.Arch); err != nil {
		return diag.Errorf("export.target", "%w", err)
	}
	j.result.Target = j.target.String()
	if err := j.checkOutput(); err != nil {
		return err
	}
	state, err := j.project.Read(j.ctx)
	if err != nil {
		return err
	}
	settings := state.Settings()
	if settings.Start == "" {
		return diag.Errorf("export.start", "the project has no start scene, so its export would not play").In(project.SettingsName).
			Fix("run `gibbon set project start=REF`")
	}
	if j.scratch, err = os.MkdirTemp("", "gibbon-export-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(j.scratch) }() // The system clears what stays.

	if err := j.addLibraries(); err != nil {
		return err
	}
	if ok := j.cook(); !ok {
		return j.ctx.Err()
	}
	if err := j.review(settings.Player); err != nil {
		return err
	}
	program := j.target.Program(settings.FileName())
	if err := j.addPlayer(program, settings.Player); err != nil {
		return err
	}
	// The lock keeps another cook from replacing the bundles as they are copied.
	session, err := j.project.Lock(j.ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	if err := j.addBundles(); err != nil {
		return err
	}
	if err := j.publish(program); err != nil {
		return err
	}
	j.result.Executable = filepath.Join(j.Out, program)
	return nil
}

func (j *job) logf(format string, args ...any) {
	if j.Log != nil {
		j.Log(fmt.Sprintf(format, args...))
	}
}

func (j *job) warn(d diag.Diagnostic) { j.result.Diagnostics = append(j.result.Diagnostics, d) }

func (j *job) buildFolder() string { return cmp.Or(j.Cook.Out, j.project.Abs(project.BuildDir)) }

func (j *job) checkOutput() (err error) {
	if j.Out == "" {
		return diag.Errorf("export.output", "there is no folder to export to").Fix("name one with -o")
	}
	if j.Out, err = filepath.Abs(j.Out); err != nil {
		return err
	}
	inside, ok := j.project.Rel(j.Out)
	if j.Out == j.buildFolder() || j.project.HoldsAssets(j.Out) || ok && (inside == "." || strings.EqualFold(j.project.Abs(inside), j.buildFolder())) {
		return diag.Errorf("export.output", "the project itself uses this folder").In(j.Out).Fix("export to a folder of its own, such as build/%s", j.target)
	}
	if info, err := os.Stat(j.Out); err == nil && !info.IsDir() {
		return diag.Errorf("export.output", "this is a file, and an export is a folder").In(j.Out)
	}
	return nil
}

func (j *job) cook() (ok bool) {
	j.logf("cooking")
	result, err := cook.Cook(j.ctx, j.project, j.Cook) // Its failures are among its diagnostics.
	j.result.Diagnostics = append(j.result.Diagnostics, result.Diagnostics...)
	if err == nil {
		j.logf("cooked %d, cached %d (%s)", result.Cooked, result.Cached, resource.Size(result.Bytes))
	}
	return err == nil
}

// add puts a file into the export. Names that differ only in case clash, as they
// would on the target.
func (j *job) add(name, from string) error {
	for other, source := range j.files {
		if strings.EqualFold(other, name) || strings.HasPrefix(strings.ToLower(other), strings.ToLower(name)+"/") {
			return diag.Errorf("export.clash", "the export would hold both %s and %s as %s", source, from, name).
				Fix("rename that file, or change the project's name")
		}
	}
	j.files[name] = from
	return nil
}

// addData puts a file that is made on the way into the export.
func (j *job) addData(name string, data []byte) error {
	file := filepath.Join(j.scratch, fmt.Sprint("file-", len(j.files)))
	return errors.Join(os.WriteFile(file, data, 0o666), j.add(name, file))
}

func (j *job) addBundles() error {
	file := filepath.Join(j.buildFolder(), gpkg.ManifestName)
	manifest, err := gpkg.ReadManifest(file)
	for _, b := range manifest.Bundles {
		err = errors.Join(err, j.add(b.File, filepath.Join(j.buildFolder(), b.File)))
	}
	return errors.Join(err, j.add(gpkg.ManifestName, file))
}
