package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
)

// TestScripts runs testdata/script. Each script has a cache of its own, no add-on,
// no Vulkan driver, and the commands below besides testscript's.
func TestScripts(t *testing.T) {
	if runtime.GOOS == "linux" { // Elsewhere, the one script that needs it skips.
		testenv.Program(t, "git")
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "GIBBON_CACHE="+filepath.Join(env.WorkDir, ".cache"), "GIBBON_HOME="+filepath.Join(env.WorkDir, ".home"),
				"VK_DRIVER_FILES="+filepath.Join(env.WorkDir, "no-driver.json"), "GIT_CONFIG_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES="+filepath.Dir(env.WorkDir),
				"GIT_AUTHOR_NAME=a", "GIT_AUTHOR_EMAIL=a@example.com", "GIT_COMMITTER_NAME=a", "GIT_COMMITTER_EMAIL=a@example.com")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": plainly(exits), "json": jsonIs, "fields": plainly(fields), "keep": plainly(keep),
			"make": plainly(makeSource), "cut": plainly(cut), "flip": plainly(flip), "replace": plainly(replace), "measures": plainly(measures),
		},
	})
}

func plainly(do func(*testscript.TestScript, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated {
			ts.Fatalf("this command takes no !")
		}
		do(ts, args)
	}
}

func number(ts *testscript.TestScript, text string) int {
	n, err := strconv.Atoi(text)
	ts.Check(err)
	return n
}

// exits STATUS PROGRAM ARG... runs a command that fails. It must say why with a
// code, not crash, and still write one JSON value if it was asked for one.
func exits(ts *testscript.TestScript, args []string) {
	failure, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...))
	if !ok || failure.ExitCode() != number(ts, args[0]) {
		ts.Fatalf("want status %s, got %v", args[0], failure)
	}
	if stderr := ts.ReadFile("stderr"); crashed(stderr) || !regexp.MustCompile(`(?m)^error\[[a-z0-9.-]+\]: `).MatchString(stderr) {
		ts.Fatalf("want a diagnostic and no crash")
	}
	if slices.Contains(args, "--json") {
		find(ts, ".")
	}
}

// find returns what a path leads to in the one JSON value on standard output. Its
// steps, between dots, are names, positions, * for every item and count for their number.
func find(ts *testscript.TestScript, path string) []json.RawMessage {
	values := make([]json.RawMessage, 1)
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &values[0]))
	for step := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '.' }) {
		var next []json.RawMessage
		for _, v := range values {
			var list []json.RawMessage
			var object map[string]json.RawMessage
			isList := v[0] == '[' && json.Unmarshal(v, &list) == nil
			switch at, err := strconv.Atoi(step); {
			case isList && step == "*":
				next = append(next, list...)
			case isList && step == "count":
				next = append(next, json.RawMessage(strconv.Itoa(len(list))))
			case isList && err == nil && at < len(list):
				next = append(next, list[at])
			case json.Unmarshal(v, &object) == nil && object[step] != nil:
				next = append(next, object[step])
			default:
				ts.Fatalf("there is no %q in %s", step, v)
			}
		}
		values = next
	}
	return values
}

func texts(values []json.RawMessage) (list []string) {
	for _, v := range values {
		text := string(v)
		_ = json.Unmarshal(v, &text) // What is no string stays as JSON.
		list = append(list, text)
	}
	return list
}

// json PATH VALUE... checks the values at a path.
func jsonIs(ts *testscript.TestScript, negated bool, args []string) {
	if got := texts(find(ts, args[0])); slices.Equal(got, args[1:]) == negated {
		ts.Fatalf("%s is %q", args[0], got)
	}
}

// fields PATH NAME... checks that the object at a path has these members and no other.
func fields(ts *testscript.TestScript, args []string) {
	var object map[string]json.RawMessage
	ts.Check(json.Unmarshal(find(ts, args[0])[0], &object))
	if got := slices.Sorted(maps.Keys(object)); !slices.Equal(got, slices.Sorted(slices.Values(args[1:]))) {
		ts.Fatalf("%s has %q", args[0], got)
	}
}

// keep VARIABLE PATH remembers the value at a path.
func keep(ts *testscript.TestScript, args []string) { ts.Setenv(args[0], texts(find(ts, args[1]))[0]) }

func put(ts *testscript.TestScript, name string, data []byte) {
	ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(name)), 0o777))
	ts.Check(os.WriteFile(ts.MkAbs(name), data, 0o666))
}

// make writes a source: FILE.png SEED SIDE, FILE.wav FRAMES, FILE.ttf, or
// FILE.gltf NAME[=IMAGE]..., whose nth object is a triangle of size n at x = n-1.
func makeSource(ts *testscript.TestScript, args []string) {
	switch name := args[0]; strings.ToLower(filepath.Ext(name)) {
	case ".png":
		put(ts, name, picture(number(ts, args[1]), number(ts, args[2])))
	case ".wav":
		put(ts, name, sound(number(ts, args[1])))
	case ".ttf":
		put(ts, name, goregular.TTF)
	default:
		objects := make([]fixture.Object, len(args)-1)
		for i, arg := range args[1:] {
			objects[i] = fixture.Object{Shape: i, At: i}
			objects[i].Name, objects[i].Image, _ = strings.Cut(arg, "=")
		}
		put(ts, name, fixture.GLTF(objects...))
	}
}

// offset reads a place in a file: a percentage, or bytes from its start or, if negative, its end.
func offset(ts *testscript.TestScript, text string, size int) int {
	if share, ok := strings.CutSuffix(text, "%"); ok {
		return size * number(ts, share) / 100
	}
	return (size + number(ts, text)) % size
}

// cut FILE PLACE truncates a file.
func cut(ts *testscript.TestScript, args []string) {
	data := []byte(ts.ReadFile(args[0]))
	put(ts, args[0], data[:offset(ts, args[1], len(data))])
}

// flip GLOB PLACE changes one byte of each file.
func flip(ts *testscript.TestScript, args []string) {
	names, err := filepath.Glob(ts.MkAbs(args[0]))
	if ts.Check(err); len(names) == 0 {
		ts.Fatalf("no file matches")
	}
	for _, name := range names {
		data := []byte(ts.ReadFile(name))
		data[offset(ts, args[1], len(data))] ^= 0x55
		put(ts, name, data)
	}
}

// replace FILE OLD NEW edits a file.
func replace(ts *testscript.TestScript, args []string) {
	before, after, ok := strings.Cut(ts.ReadFile(args[0]), args[1])
	if !ok {
		ts.Fatalf("the file lacks %q", args[1])
	}
	put(ts, args[0], []byte(before+args[2]+after))
}

// measures FILE.png WxH decodes a picture and checks its size.
func measures(ts *testscript.TestScript, args []string) {
	m, err := png.Decode(bytes.NewReader([]byte(ts.ReadFile(args[0]))))
	ts.Check(err)
	if got := fmt.Sprintf("%dx%d", m.Bounds().Dx(), m.Bounds().Dy()); got != args[1] {
		ts.Fatalf("the picture is %s", got)
	}
}
