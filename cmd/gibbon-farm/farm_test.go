//go:build linux

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/remote"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/internal/testenv/servers"
	"github.com/gibbon-engine/gibbon/resource"
)

// studio is a namespace of Temporal and a team cache, which one test has to itself.
type studio struct {
	t         *testing.T
	namespace string
	env       []string
}

func newStudio(t *testing.T, cache string, env ...string) *studio {
	address, namespace := temporal.get(t).Address, resource.HashOf([]byte(t.TempDir())).Short()
	_, err := temporal.get(t).Ask("operator", "namespace", "create", "-n", namespace)
	fixture.Check(t, err)
	return &studio{t, namespace, append([]string{"TEMPORAL_ADDRESS=" + address, "TEMPORAL_NAMESPACE=" + namespace, "GIBBON_REMOTE_CACHE=" + cache}, env...)}
}

func (s *studio) checkout(env ...string) *machine { return checkout(s.t, slices.Concat(s.env, env)...) }

func (s *studio) worker(env ...string) *process {
	return emptyMachine(s.t, slices.Concat(s.env, env)...).start("gibbon-farm", "worker", "--slots", "1").says("waiting for orders")
}

func (m *machine) farming(args ...string) *process {
	return m.start("gibbon-farm", append([]string{"cook", "--all", "--json", "--farm-wait", "2m"}, args...)...)
}

// histories returns the state and the history of each workflow, as Temporal's own command line shows them.
func (s *studio) histories(ids ...string) (text string) {
	for _, id := range ids {
		history, err := temporal.get(s.t).Ask("workflow", "show", "-n", s.namespace, "-w", id, "--detailed")
		fixture.Check(s.t, err)
		text += string(history)
	}
	return text
}

// workflows returns the ids of the workflows that match a query, once there is one.
func (s *studio) workflows(query string) (ids []string) {
	for try := 0; ids == nil && try < 100; try++ {
		var list []struct{ Execution struct{ WorkflowID string } }
		out, err := temporal.get(s.t).Ask("workflow", "list", "-n", s.namespace, "-q", query, "-o", "json")
		fixture.Check(s.t, err)
		fixture.Check(s.t, json.Unmarshal(out, &list))
		for _, w := range list {
			ids = append(ids, w.Execution.WorkflowID)
		}
	}
	if ids == nil {
		s.t.Fatalf("no workflow has %s", query)
	}
	return ids
}

func orders(workers ...*process) (n int) {
	for _, w := range workers {
		n += strings.Count(w.stderr.String(), "took an order")
	}
	return n
}

func TestThreeWorkersOneKilledMidActionGiveTheLocalBundle(t *testing.T) {
	t.Parallel()
	cache := newSite(t, "basic")
	s := newStudio(t, cache.url, password...)
	doomed, other := s.worker(stuck), s.worker(newer)
	m := s.checkout()
	cooking := m.farming("--batch", "1ms", "--heartbeat", "3s", "--remote-cache-write")
	doomed.says("in the middle of an action")
	second, third := s.worker(), s.worker()
	fixture.Check(t, doomed.Process.Kill())

	c := cooking.result()
	m.builds(standard.build)
	equal(t, c.Cooked, actions)
	equal(t, c.Remote, cook.TeamResult{Farmed: textures, Uploaded: actions - textures})
	equal(t, orders(other), 0)
	if logs := second.stderr.String() + third.stderr.String(); orders(second, third) < textures || !strings.Contains(logs, "attempt=2") {
		t.Errorf("the others did not take over:\n%s", logs)
	}
	// The farm has warmed the cache.
	equal(t, s.checkout(failing).cook().Cooked, 0)

	history := s.histories(s.workflows(`WorkflowType = "gibbon.order"`)[0])
	holdsNoSecret(t, "the history", history)
	if !strings.Contains(history, "order.hash") || strings.Contains(history, cache.path) || strings.Contains(history, ".gres") {
		t.Errorf("the history is\n%s", history)
	}
	fixture.Check(t, second.Process.Signal(syscall.SIGTERM))
	second.exits(0)
}

func TestEveryKindOfAssetIsBatchedThroughS3(t *testing.T) {
	t.Parallel()
	s := newStudio(t, "s3+http://"+seaweed.get(t).Address+"/"+servers.Bucket+"/farm", keys...)
	worker := s.worker()
	local := checkout(t)
	fixture.Check(t, os.CopyFS(filepath.Join(local.dir, "source", "chair"), os.DirFS(testenv.Corpus(t, "gltf", "models", "MonoblocChair"))))
	local.write("source/sign.svg", []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="512" height="512"><circle cx="256" cy="256" r="200"/></svg>`))
	local.write("source/Go.ttf", goregular.TTF)
	local.start("gibbon", "import").exits(0)
	local.start("gibbon", "new", "navmesh", "ship").exits(0)
	local.start("gibbon", "set", "content/ship.navmesh.gres", "level=source/ship.gltf").exits(0)
	local.start("gibbon", "set", "source/ship.gltf", "nodes.root.components.collider.size=[5,1,5]").exits(0)
	want := local.cook("--quality", "fast").Cooked

	m := emptyMachine(t, s.env...)
	fixture.Snapshot(t, local.dir, ".gibbon", "build").Restore(t, m.dir)
	c := m.farming("--quality", "fast").result()
	m.builds(local.build())
	equal(t, c.Cooked, want)
	equal(t, orders(worker), 1)
	if c.Remote.Farmed < 7 { // Three textures, a mesh, the icon, the font and the navmesh.
		t.Errorf("got %+v", c)
	}
}

func TestAModsOrderCarriesTheGamesGeometry(t *testing.T) {
	t.Parallel()
	s := newStudio(t, "s3+http://"+seaweed.get(t).Address+"/"+servers.Bucket+"/mod", keys...)
	s.worker()
	game := checkout(t)
	game.start("gibbon", "set", "source/ship.gltf", "nodes.root.components.collider.size=[5,1,5]").exits(0)
	game.cook()
	ship := strings.Split(string(fixture.Read(t, filepath.Join(game.dir, "content/ship/ship.scene.gres"))), `"`)[5]
	local, m := emptyMachine(t), emptyMachine(t, s.env...)
	for _, mod := range []*machine{local, m} {
		mod.write("content/ship.navmesh.gres", []byte(`{"gres": 1, "guid": "00112233445566778899aabbccddeeff", "type": "navmesh",
			"properties": {"level": {"$ref": "`+ship+`"}}}`))
	}
	base := filepath.Join(game.dir, "build")
	local.cook("--base", base)
	equal(t, m.farming("--base", base).result().Remote.Farmed, 1)
	m.builds(local.build())
}

func TestAWorkerWithOtherCookersTakesNoWork(t *testing.T) {
	t.Parallel()
	cache := newSite(t, "open")
	s := newStudio(t, cache.url)
	other := s.worker(newer)
	m := s.checkout()
	equal(t, m.farming("--farm-wait", "5s").result("farm.idle").Remote.Farmed, 0)
	m.builds(standard.build)
	equal(t, orders(other), 0)
	equal(t, count(cache.requests(), "PUT"), 0)

	// It does work for a cook like itself.
	equal(t, s.checkout(newer).farming().result().Remote.Farmed, textures)
}

func TestTheCookGoesOnWhenTheLastWorkerDies(t *testing.T) {
	t.Parallel()
	s := newStudio(t, newSite(t, "open").url)
	worker, m := s.worker(stuck), s.checkout()
	cooking := m.farming("--farm-wait", "8s", "--heartbeat", "1s")
	fixture.Check(t, worker.says("in the middle of an action").Process.Kill())
	equal(t, cooking.result("farm.idle").Cooked, actions)
	m.builds(standard.build)
}

func TestWhatAWorkerCannotDoIsCookedHere(t *testing.T) {
	t.Parallel()
	s := newStudio(t, newSite(t, "token").url, token...)
	worker := s.worker("GIBBON_REMOTE_CACHE_TOKEN=not-" + servers.Token)
	m := s.checkout()
	d := m.farming().result("farm.failed").Diagnostics[0]
	m.builds(standard.build)
	equal(t, orders(worker), 3)
	history := s.histories(regexp.MustCompile(`gibbon-\S+`).FindString(d.Remedy))
	if holdsNoSecret(t, "the history", history); !strings.Contains(history, "401") || !strings.Contains(d.Cause, "401") {
		t.Errorf("it says %v, and the history is\n%s", d, history)
	}
	fixture.Check(t, worker.Process.Signal(syscall.SIGTERM))
	worker.exits(0)

	// A cooker's own failure is met again by the cook, which knows the file.
	s.worker(failing)
	m = s.checkout()
	m.farming().result("farm.failed")
	m.builds(standard.build)
	if said := s.checkout(failing).farming().exits(1).stderr.String(); !strings.Contains(said, "t3.texture.gres: a cooker ran") {
		t.Errorf("it says %s", said)
	}
}

func TestAWorkerOnAnotherCacheIsToldApart(t *testing.T) {
	t.Parallel()
	s := newStudio(t, newSite(t, "open").url)
	s.worker("GIBBON_REMOTE_CACHE=" + newSite(t, "open").url)
	m := s.checkout()
	d := m.farming().result("farm.failed").Diagnostics[0]
	if m.builds(standard.build); !strings.Contains(d.Cause, "the same team cache") {
		t.Errorf("it says %v", d)
	}
}

func TestCtrlCWithdrawsTheOrders(t *testing.T) {
	t.Parallel()
	s := newStudio(t, newSite(t, "open").url)
	worker, cooking := s.worker(stuck), s.checkout().farming()
	worker.says("in the middle of an action")
	fixture.Check(t, cooking.Process.Signal(os.Interrupt))
	cooking.exits(1)
	equal(t, len(s.workflows(`ExecutionStatus = "Terminated"`)), 1)
	worker.says("context canceled")
}

func TestAFarmNeedsItsServers(t *testing.T) {
	t.Parallel()
	cache, down := newSite(t, "open").url, closedPort(t)
	m := checkout(t)
	for _, args := range [][]string{
		{"cook", "--temporal", down}, {"cook", "--remote-cache", cache},
		{"worker", "--temporal", down}, {"worker", "--remote-cache", cache}, {"worker", "--temporal", down, "--remote-cache", cache},
	} {
		m.start("gibbon-farm", args...).exits(1).says("fix: ")
	}
	m.farming("--temporal", down, "--remote-cache", cache).result("farm.unavailable")
	m.builds(standard.build)
}

func TestAWorkerRefusesAnOrderThatIsNotWhatItsKeySays(t *testing.T) {
	t.Parallel()
	cache := newSite(t, "open")
	s := newStudio(t, cache.url)
	s.worker()
	s.checkout().farming().result()
	var order []byte
	for _, name := range cache.objects("cas") {
		if data := fixture.Read(t, name); strings.Contains(string(data), "\x89PNG") {
			order = data
		}
	}
	w, err := cook.NewWorker(cook.WorkerOptions{Remote: remote.Options{URL: cache.url, Wait: time.Minute, Getenv: func(string) string { return "" }}})
	fixture.Check(t, err)
	fill := func(order []byte) (cook.Filled, error) {
		digest := remote.Digest{Hash: resource.HashOf(order), Size: int64(len(order))}
		fixture.Write(t, filepath.Join(cache.dir, "cas", digest.Hash.String()), order)
		return w.Fill(t.Context(), digest)
	}
	filled, err := fill(order)
	fixture.Check(t, err)
	equal(t, filled.Cooked, textures)
	for _, bad := range [][]byte{order[:20], order[:100], order[:len(order)-1], append(order[:len(order)-1:len(order)-1], 0)} {
		if _, err := fill(bad); !errors.Is(err, cook.ErrBadOrder) {
			t.Errorf("got %v", err)
		}
	}
}

// closedPort returns an address that is this test's own, and at which nothing listens.
func closedPort(t *testing.T) string {
	fd, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	fixture.Check(t, err)
	t.Cleanup(func() { _ = syscall.Close(fd) }) // It was never used.
	fixture.Check(t, syscall.Bind(fd, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}}))
	bound, err := syscall.Getsockname(fd)
	fixture.Check(t, err)
	return fmt.Sprint("127.0.0.1:", bound.(*syscall.SockaddrInet4).Port)
}

func TestTheServersListenOnLoopbackOnly(t *testing.T) {
	t.Parallel()
	for _, s := range []*shared{&nginx, &seaweed, &temporal} {
		proc := fmt.Sprintf("/proc/%d/", s.get(t).Pid())
		files, err := filepath.Glob(proc + "fd/*")
		fixture.Check(t, err)
		own := map[string]bool{}
		for _, name := range files {
			target, _ := os.Readlink(name) // It may have been closed since.
			own[target] = true
		}
		sockets := 0
		for _, table := range []string{"tcp", "tcp6", "udp", "udp6"} {
			text, _ := os.ReadFile(proc + "net/" + table) // A system may lack IPv6.
			for line := range strings.Lines(string(text)) {
				if f := strings.Fields(line); own["socket:["+f[9]+"]"] {
					if sockets++; !strings.HasPrefix(f[1], "0100007F:") {
						t.Errorf("%s has a %s socket at %s", s.program, table, f[1])
					}
				}
			}
		}
		if sockets == 0 {
			t.Errorf("%s has no socket", s.program)
		}
	}
}

// A worker that lacked part of a job would store other bytes under the right key.
func TestAnOrderCarriesAllOfAJob(t *testing.T) {
	inOrders, onlyOfText, notInputs := "Properties Payload Inputs Variant Quality", "Sources Registry", "Spread Alloc Recall Notes"
	for field := range reflect.TypeFor[cooker.Job]().Fields() {
		if !slices.Contains(strings.Fields(inOrders+" "+onlyOfText+" "+notInputs), field.Name) {
			t.Errorf("writeOrder and readOrder must carry Job.%s, or forFarm must keep its actions local", field.Name)
		}
	}
}
