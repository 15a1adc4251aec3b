//go:build linux

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gibbon-engine/gibbon/cmd/gibbon/cli"
	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/farm"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/internal/testenv/servers"
	"github.com/gibbon-engine/gibbon/resource"
)

// The tests of the team cache are here with the farm's, so that they share one
// server of each kind. They run real processes, which are this binary.
func TestMain(m *testing.M) {
	testscript.Main(stopping{m}, map[string]func(){
		"gibbon":      func() { cli.Toolchain{Cookers: cookers()}.Main() },
		"gibbon-farm": func() { cli.Toolchain{Cookers: cookers(), Farm: new(farm.Temporal)}.Main() },
	})
}

type stopping struct{ *testing.M }

func (m stopping) Run() int {
	defer func() {
		for _, s := range []*shared{&nginx, &seaweed, &temporal} {
			s.server.Stop()
		}
	}()
	return m.M.Run()
}

// Settings of the environment that change the cookers.
const (
	// failing makes every cooker fail, so a cook that succeeds has run none.
	failing = "COOKERS=failing"
	// wrong cooks textures to other bytes under the same version.
	wrong = "COOKERS=wrong"
	// stuck says that it has started on a texture, and never finishes.
	stuck = "COOKERS=stuck"
	// newer has another version of the cooker of textures.
	newer = "COOKERS=newer"
)

func cookers() []cooker.Cooker {
	list := cook.StockCookers()
	for i, c := range list {
		switch setting := "COOKERS=" + os.Getenv("COOKERS"); {
		case setting == failing:
			list[i].Cook = func(context.Context, *cooker.Job) ([]byte, error) { return nil, errors.New("a cooker ran") }
		case c.Type != resource.TypeTexture:
		case setting == newer:
			list[i].Version++
		case setting == wrong:
			list[i].Cook = func(ctx context.Context, job *cooker.Job) ([]byte, error) {
				data, err := c.Cook(ctx, job)
				data[len(data)-1]++
				return data, err
			}
		case setting == stuck:
			list[i].Cook = func(ctx context.Context, _ *cooker.Job) ([]byte, error) {
				fmt.Fprintln(os.Stderr, "in the middle of an action")
				<-ctx.Done()
				return nil, ctx.Err()
			}
		}
	}
	return list
}

// shared is a server that starts when a test first needs it.
type shared struct {
	program string
	start   func() (*servers.Server, error)

	once   sync.Once
	server *servers.Server
	err    error
}

var (
	nginx    = shared{program: servers.NginxProgram, start: servers.Nginx}
	seaweed  = shared{program: servers.SeaweedProgram, start: servers.Seaweed}
	temporal = shared{program: servers.TemporalProgram, start: servers.Temporal}
)

func (s *shared) get(t *testing.T) *servers.Server {
	t.Helper()
	testenv.Tool(t, s.program)
	s.once.Do(func() { s.server, s.err = s.start() })
	fixture.Check(t, s.err)
	return s.server
}

// site is a folder of nginx that one test has to itself.
type site struct {
	t               *testing.T
	url, path, dir  string
	log             string
	requestsSkipped int
}

func newSite(t *testing.T, access string) *site {
	server := nginx.get(t)
	path := fmt.Sprintf("/%s/%s", access, resource.HashOf([]byte(t.TempDir())).Short())
	return &site{t: t, url: "http://" + server.Address + path, path: path, dir: filepath.Join(server.Dir, "data", path), log: filepath.Join(server.Dir, "requests")}
}

// requests returns those that nginx has logged since the last call, as "GET /ac 404".
func (s *site) requests() (list []string) {
	for line := range strings.Lines(string(fixture.Read(s.t, s.log))) {
		if words := strings.Fields(line); len(words) == 3 && strings.HasPrefix(words[1], s.path) {
			list = append(list, words[0]+" "+filepath.Dir(words[1][len(s.path):])+" "+words[2])
		}
	}
	list, s.requestsSkipped = list[s.requestsSkipped:], len(list)
	return list
}

// objects returns the files in "ac" or "cas".
func (s *site) objects(kind string) []string {
	names, err := filepath.Glob(filepath.Join(s.dir, kind, "*"))
	fixture.Check(s.t, err)
	return names
}

func count(list []string, prefix string) int {
	return len(slices.DeleteFunc(slices.Clone(list), func(s string) bool { return !strings.HasPrefix(s, prefix) }))
}

// machine is a checkout, with a cache and an environment of its own.
type machine struct {
	*testing.T
	dir, cache string
	env        []string
}

// The standard project has textures worth sharing, and tiny actions: a texture, a mesh, a material and a scene.
const (
	textures = 6
	actions  = textures + 4
)

// standard holds its files once imported, and the build of a plain cook.
var standard struct {
	once         sync.Once
	files, build fixture.Files
}

func picture(seed, side int) []byte {
	return fixture.Encode(fixture.Image(seed, side, side), png.BestSpeed)
}

func emptyMachine(t *testing.T, env ...string) *machine {
	m := &machine{T: t, dir: t.TempDir(), cache: t.TempDir()}
	// No test depends on the machine being quick, so none but those of waiting lets the limit be reached.
	m.env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "GIBBON_CACHE=" + m.cache, "GIBBON_REMOTE_CACHE_WAIT=2m"}, env...)
	m.settings("")
	return m
}

// checkout returns a fresh checkout of the standard project.
func checkout(t *testing.T, env ...string) *machine {
	t.Helper()
	standard.once.Do(func() {
		m := emptyMachine(t)
		for i := range textures {
			m.write(fmt.Sprintf("source/t%d.png", i), picture(i, 320))
		}
		m.write("source/wood.png", fixture.PNG(1))
		m.write("source/ship.gltf", fixture.GLTF(fixture.Object{Name: "Hull", Image: "wood.png"}))
		equal(t, m.cook().Cooked, actions)
		standard.files, standard.build = fixture.Snapshot(t, m.dir, ".gibbon", "build"), m.build()
	})
	m := emptyMachine(t, env...)
	standard.files.Restore(t, m.dir)
	return m
}

func (m *machine) write(name string, data []byte) { fixture.Write(m, filepath.Join(m.dir, name), data) }

func (m *machine) remove(name string) { fixture.Check(m, os.RemoveAll(filepath.Join(m.dir, name))) }

// settings writes gibbon.json, with more fields after a comma.
func (m *machine) settings(format string, args ...any) *machine {
	m.write("gibbon.json", fmt.Appendf(nil, `{"gibbon": 1, "id": "00112233445566778899aabbccddeeff"`+format+"}", args...))
	return m
}

func (m *machine) build() fixture.Files {
	files := fixture.Snapshot(m, filepath.Join(m.dir, "build"))
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasPrefix(name, ".") })
	return files
}

func (m *machine) builds(want fixture.Files) {
	m.Helper()
	if names := m.build().Diff(want); len(names) > 0 || len(want) < 2 {
		m.Fatalf("%q differ from a plain cook's", names)
	}
}

// output is what a process has written so far.
type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

type process struct {
	*exec.Cmd
	t              *testing.T
	stdout, stderr output
}

// start starts a program that ends with the test at the latest.
func (m *machine) start(program string, args ...string) *process {
	m.Helper()
	p := &process{Cmd: exec.CommandContext(m.Context(), program, args...), t: m.T}
	p.Dir, p.Env, p.Stdout, p.Stderr = m.dir, m.env, &p.stdout, &p.stderr
	p.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	fixture.Check(m, p.Start())
	m.Cleanup(func() { _ = p.Wait() }) // It has been waited for, or killed.
	return p
}

// says waits until the process has written some text to standard error.
func (p *process) says(text string) *process {
	p.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !strings.Contains(p.stderr.String(), text); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("%s does not say %q:\n%s", p, text, &p.stderr)
		}
	}
	return p
}

// exits waits for a status, and checks that no credential was printed.
func (p *process) exits(status int) *process {
	p.t.Helper()
	if err := p.Wait(); p.ProcessState.ExitCode() != status {
		p.t.Fatalf("%s: want status %d, got %v\n%s%s", p, status, err, &p.stdout, &p.stderr)
	}
	holdsNoSecret(p.t, "the output", p.stdout.String()+p.stderr.String())
	return p
}

// basicPair is User and Password as HTTP sends them.
const basicPair = "Y2k6bmdpbngtdGVzdC1wYXNzd29yZA=="

func holdsNoSecret(t *testing.T, what, text string) {
	t.Helper()
	for _, secret := range []string{servers.Password, basicPair, servers.Token, servers.KeyID, servers.SecretKey} {
		if strings.Contains(text, secret) {
			t.Errorf("%s holds %q:\n%.2000s", what, secret, text)
		}
	}
}

var (
	password = []string{"GIBBON_REMOTE_CACHE_USER=" + servers.User, "GIBBON_REMOTE_CACHE_PASSWORD=" + servers.Password}
	token    = []string{"GIBBON_REMOTE_CACHE_TOKEN=" + servers.Token + "\n"}
	keys     = []string{"AWS_ACCESS_KEY_ID=" + servers.KeyID, "AWS_SECRET_ACCESS_KEY=" + servers.SecretKey}
)

// cooked is what a cook reports.
type cooked struct {
	Cooked, Cached int
	Remote         cook.TeamResult
	Diagnostics    []diag.Diagnostic
}

// result waits for a cook that must succeed with exactly these warnings.
func (p *process) result(warnings ...diag.Code) (c cooked) {
	p.t.Helper()
	fixture.Check(p.t, json.Unmarshal([]byte(p.exits(0).stdout.String()), &c))
	if !slices.EqualFunc(c.Diagnostics, warnings, func(d diag.Diagnostic, code diag.Code) bool { return d.Code == code && d.Severity == diag.Warning }) {
		p.t.Fatalf("want the warnings %v, got %v", warnings, c.Diagnostics)
	}
	return c
}

func (m *machine) cooking(args ...string) *process {
	m.Helper()
	return m.start("gibbon", append([]string{"cook", "--all", "--json"}, args...)...)
}

func (m *machine) cook(args ...string) cooked {
	m.Helper()
	return m.cooking(args...).result()
}

// warm returns a site that holds the standard project's results.
func warm(t *testing.T, access string, env ...string) *site {
	t.Helper()
	s := newSite(t, access)
	equal(t, checkout(t, env...).cook("--remote-cache", s.url, "--remote-cache-write").Remote, cook.TeamResult{Uploaded: actions})
	s.requests()
	return s
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
