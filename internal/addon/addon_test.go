package addon

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func write(t *testing.T, at, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(at), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(at, []byte(text), 0o777); err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("error %v does not mention %q", err, part)
		}
	}
}

func TestMissingAddOnNamesTheCommand(t *testing.T) {
	t.Setenv("GIBBON_HOME", t.TempDir())
	_, err := Find("draco", "draco_decoder_gltf.wasm")
	if missing := new(MissingError); !errors.As(err, &missing) {
		t.Fatalf("got %v, want a MissingError", err)
	}
	wantError(t, err, "gibbon setup draco")
	if s := List()[1]; s.Name != "draco" || s.Path != "" || !strings.Contains(s.Remedy, "gibbon setup draco") {
		t.Errorf("status %+v", s)
	}
	_, err = Find("dracula", "x")
	wantError(t, err, "dracula", "basis, draco")
}

func TestMissingClientSaysHowToGetIt(t *testing.T) {
	t.Setenv("GIBBON_HOME", t.TempDir())
	t.Setenv("PATH", t.TempDir())
	wantError(t, Install(t.Context(), "basis", io.Discard), "npm", "Node.js")
}

func TestACopyOfOnesOwnDoesWhereThereIsNoPackage(t *testing.T) {
	home := t.TempDir()
	t.Setenv("GIBBON_HOME", home)
	p := pin{name: "p", version: "1", platform: "plan9/arm", main: "f", elsewhere: "get it yourself"}
	wantError(t, p.install(t.Context(), io.Discard), "get it yourself")
	write(t, filepath.Join(p.dir(home), "f"), "any version")
	if err := p.install(t.Context(), io.Discard); err != nil {
		t.Error(err)
	}
}

func TestSearchOrder(t *testing.T) {
	home, system := t.TempDir(), t.TempDir()
	t.Setenv("GIBBON_HOME", home)
	for _, name := range []string{"PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"} {
		t.Setenv(name, system)
	}
	lib := SDLLibrary(runtime.GOOS)
	for _, dir := range []string{system, filepath.Join(home, "addons", "sdl3-"+Version("sdl3")), ProgramFolder()} {
		want := filepath.Join(dir, lib)
		write(t, want, "library")
		t.Cleanup(func() { _ = os.Remove(want) })
		if got, err := Find("sdl3", lib); got != want {
			t.Errorf("found %q (%v), want %q", got, err, want)
		}
	}
}

func TestReadRefusesOtherBytes(t *testing.T) {
	home := t.TempDir()
	t.Setenv("GIBBON_HOME", home)
	write(t, filepath.Join(home, "addons", "draco-1.5.7", "draco_decoder_gltf.wasm"), "damaged")
	_, err := Read("draco", "draco_decoder_gltf.wasm")
	wantError(t, err, "SHA-256", "draco_decoder_gltf.wasm", "gibbon setup draco")
}

func TestInstallChecksHashesAndRepairs(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in client is a shell script")
	}
	home, bin := t.TempDir(), t.TempDir()
	t.Setenv("GIBBON_HOME", home)
	t.Setenv("PATH", bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
	serve := func(text string) {
		write(t, filepath.Join(bin, "npm"), "#!/bin/sh\nmkdir -p node_modules/p && printf "+text+" > node_modules/p/f\n")
	}
	sum := sha256.Sum256([]byte("right"))
	p := pin{name: "p", version: "1", client: npm, packages: []string{"p@1"}, files: []file{{"f", "f", hex.EncodeToString(sum[:])}}}

	serve("wrong")
	wantError(t, p.install(t.Context(), io.Discard), "SHA-256")
	if left, _ := os.ReadDir(filepath.Join(home, "addons")); len(left) != 0 {
		t.Errorf("a refused install left %v", left)
	}
	serve("right")
	write(t, filepath.Join(p.dir(home), "f"), "damaged")
	if err := p.install(t.Context(), io.Discard); err != nil || !p.intact(p.dir(home)) {
		t.Fatalf("the damaged copy was not replaced: %v", err)
	}
	serve("wrong")
	if err := p.install(t.Context(), io.Discard); err != nil {
		t.Errorf("an intact copy was fetched again: %v", err)
	}
}

func TestMainFileIsListedFirst(t *testing.T) {
	for _, p := range pins() {
		if p.packaged() && path.Base(p.files[0].to) != p.main {
			t.Errorf("%s lists %s before %s", p.name, p.files[0].to, p.main)
		}
	}
}
