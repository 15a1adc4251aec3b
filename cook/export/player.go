package export

import (
	"debug/buildinfo"
	"debug/pe"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/resource"
)

const (
	module = "github.com/gibbon-engine/gibbon"
	// PlayerName is the stock player's.
	PlayerName = "gibbon-player"
	// PlayersDir is the folder beside the toolchain that holds one in a folder for each target.
	PlayersDir = "players"
)

// addPlayer adds the executable and the notices of what it holds. own is the
// folder of the game's own main package, if it has one.
func (j *job) addPlayer(name, own string) error {
	file, err := j.findPlayer(own)
	if err != nil {
		return err
	}
	if ok, err := j.target.runs(file); err != nil {
		return diag.In(file, "export.player", err)
	} else if !ok {
		return diag.Errorf("export.player", "this is not a program for %s", j.target).In(file)
	}
	program, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if j.target.GOOS == "windows" && !j.Headless {
		hideConsole(program)
	}
	notices, err := os.ReadFile(NoticesOf(file))
	if err != nil {
		if notices, err = Notices(j.ctx, file); err != nil {
			j.warn(diag.Warningf("export.notices", "%s is not complete: %v", NoticesName, err).Fix("add the licences that it lacks before you ship"))
		}
	}
	for _, line := range j.notices {
		notices = append(notices, "\n"+rule+"Beside it, under addons/ with the licence texts:\n"+line+"\n"...)
	}
	return errors.Join(j.addData(name, program), j.addData(NoticesName, notices))
}

// hideConsole marks a Windows program as one that opens no console, as the
// linker's -H windowsgui would.
func hideConsole(program []byte) {
	const subsystem = 4 + 20 + 68 // past the signature and the file header, in the optional header
	if at := int(binary.LittleEndian.Uint32(program[0x3c:])) + subsystem; at+2 <= len(program) {
		binary.LittleEndian.PutUint16(program[at:], pe.IMAGE_SUBSYSTEM_WINDOWS_GUI)
	}
}

func (j *job) playerFolder(own string) string {
	return filepath.Join(j.project.Root, filepath.FromSlash(strings.ReplaceAll(own, `\`, "/")))
}

func (j *job) findPlayer(own string) (string, error) {
	built := filepath.Join(j.scratch, j.target.Program(PlayerName))
	switch {
	case j.Player != "":
		j.logf("taking the player %s", j.Player)
		return j.Player, nil
	case own != "":
		dir := j.playerFolder(own)
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return "", diag.Errorf("export.player", "there is no folder %s", own).In("gibbon.json").At("player").
				Fix("name the folder of the player's main package, from the project's")
		}
		j.logf("building the player in %s for %s", own, j.target)
		return built, Build(j.ctx, j.target, dir, ".", built)
	}
	stock := resource.NewRegistry()
	for _, name := range j.project.Registry.Components() {
		if stock.Component(name) == nil {
			return "", notStock(name)
		}
	}
	toolchain, _ := debug.ReadBuildInfo()
	ready, private := j.besideToolchain(versionOf(toolchain))
	if ready != "" && !private {
		j.logf("taking the player %s", ready)
		return ready, nil
	}
	j.logf("building the player for %s", j.target)
	err := j.buildStock(versionOf(toolchain), built)
	if err != nil && ready != "" && j.ctx.Err() == nil {
		return "", diag.Errorf("export.player", "this player would show paths of this machine to all who get the game, and no other could be built: %v", err).In(ready).
			Fix("install it with `go install -trimpath`, or ship it as it is with --player")
	}
	return built, err
}

// besideToolchain returns a player of that version for the target, if there is one,
// and whether it holds paths of the machine that built it.
func (j *job) besideToolchain(version string) (file string, private bool) {
	for _, inside := range []string{filepath.Join(PlayersDir, j.target.String()), ""} {
		file = filepath.Join(addon.ProgramFolder(), inside, j.target.Program(PlayerName))
		info, err := buildinfo.ReadFile(file)
		if fits, _ := j.target.runs(file); err != nil || !fits {
			continue
		}
		if versionOf(info) == version {
			return file, !slices.Contains(info.Settings, debug.BuildSetting{Key: "-trimpath", Value: "true"})
		}
		j.logf("passing over %s, which is of another version", file)
	}
	return "", false
}

// versionOf returns the version of Gibbon in a program, or "" if it has none.
func versionOf(info *debug.BuildInfo) string {
	if info != nil {
		for _, m := range append([]*debug.Module{&info.Main}, info.Deps...) {
			if m.Path == module && m.Replace == nil && m.Version != "(devel)" {
				return m.Version
			}
		}
	}
	return ""
}

// buildStock builds the stock player from the toolchain's own source: the checkout
// that the toolchain lies in, its published version, or the folder that it was
// compiled from.
func (j *job) buildStock(version, out string) error {
	const pkg = module + "/cmd/" + PlayerName
	if dir := checkoutAround(addon.ProgramFolder()); dir != "" {
		return Build(j.ctx, j.target, dir, pkg, out)
	}
	var err error = diag.Errorf("export.player", "there is no player for %s beside the toolchain, and the toolchain has no version to build one from", j.target).
		Fix("use a release's archive, install with `go install %s/cmd/...@latest`, or name a player with --player", module)
	if version != "" && !strings.HasSuffix(version, "+dirty") {
		// Without a go line, Go would fetch the requirements of every module that any other names.
		text := "module export\n\ngo 1.26\n\nrequire " + module + " " + version + "\n"
		if err = os.WriteFile(filepath.Join(j.scratch, "go.mod"), []byte(text), 0o666); err == nil {
			err = Build(j.ctx, j.target, j.scratch, pkg, out, "GOWORK=off", "GOFLAGS="+os.Getenv("GOFLAGS")+" -mod=mod")
		}
	}
	if _, source, _, _ := runtime.Caller(0); err != nil && filepath.IsAbs(source) && checkoutAround(source) != "" {
		j.logf("building it from %s", checkoutAround(source))
		return Build(j.ctx, j.target, checkoutAround(source), pkg, out)
	}
	return err
}

// checkoutAround returns the folder of Gibbon's source that holds a path, or "".
func checkoutAround(dir string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		text, _ := os.ReadFile(filepath.Join(dir, "go.mod")) // Most folders have none.
		if words := strings.Fields(string(text)); len(words) > 1 && words[1] == module {
			return dir
		}
	}
	return ""
}
