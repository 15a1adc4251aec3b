//go:build linux

package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/fixture"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// hang answers only once the client has gone.
func hang(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body) // The server notices a closed connection only after the body.
	<-r.Context().Done()
}

// spoil changes every object of a kind in a warm site.
func spoil(t *testing.T, kind string, change func(i int, all [][]byte) []byte) string {
	s := warm(t, "open")
	var all [][]byte
	for _, name := range s.objects(kind) {
		all = append(all, fixture.Read(t, name))
	}
	for i, name := range s.objects(kind) {
		if data := change(i, all); data != nil {
			fixture.Write(t, name, data)
		} else {
			fixture.Check(t, os.Remove(name))
		}
	}
	return s.url
}

// The servers that hang never answer, so a cook that ends has bounded its wait.
func TestABadCacheCostsOneWarningAndNothingElse(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		code diag.Code
		open func(t *testing.T) string
	}{
		"drops connections": {"remote.unavailable", func(t *testing.T) string {
			return serve(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
		}},
		"down": {"remote.unavailable", func(t *testing.T) string { return "http://" + closedPort(t) }},
		"failing": {"remote.unavailable", func(t *testing.T) string {
			return serve(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) })
		}},
		"silent": {"remote.slow", func(t *testing.T) string { return serve(t, hang) }},
		"silent for blobs": {"remote.slow", func(t *testing.T) string {
			relay := warm(t, "open").relay()
			return serve(t, func(w http.ResponseWriter, r *http.Request) {
				if strings.HasPrefix(r.URL.Path, "/cas/") {
					hang(w, r)
				} else {
					relay.ServeHTTP(w, r)
				}
			})
		}},
		"slow":           {"remote.slow", func(t *testing.T) string { return strings.Replace(warm(t, "open").url, "/open/", "/slow/", 1) }},
		"short of blobs": {"remote.damaged", func(t *testing.T) string { return spoil(t, "cas", func(int, [][]byte) []byte { return nil }) }},
		"a flipped bit": {"remote.damaged", func(t *testing.T) string {
			return spoil(t, "cas", func(i int, all [][]byte) []byte { all[i][len(all[i])/2] ^= 1; return all[i] })
		}},
		"cut blobs": {"remote.damaged", func(t *testing.T) string {
			return spoil(t, "cas", func(i int, all [][]byte) []byte { return all[i][:len(all[i])/2] })
		}},
		"other actions' entries": {"remote.damaged", func(t *testing.T) string {
			return spoil(t, "ac", func(i int, all [][]byte) []byte { return all[(i+1)%len(all)] })
		}},
		"a page for everything": {"remote.damaged", func(t *testing.T) string {
			return serve(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>Sign in</html>") })
		}},
		"wants a password": {"remote.denied", func(t *testing.T) string { return newSite(t, "basic").url }},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := checkout(t, "GIBBON_REMOTE_CACHE="+c.open(t))
			if c.code == "remote.slow" {
				m.env = append(m.env, "GIBBON_REMOTE_CACHE_WAIT=300ms")
			}
			if cooked := m.cooking().result(c.code).Cooked; cooked < textures {
				t.Errorf("only %d actions ran", cooked)
			}
			m.builds(standard.build)
			m.cook() // The warning is not kept with the build.
		})
	}
}

func TestOneLostBlobCostsOneActionAndAWriterMendsIt(t *testing.T) {
	t.Parallel()
	lost := false
	address := spoil(t, "cas", func(i int, all [][]byte) []byte {
		if len(all[i]) > 10_000 && !lost {
			lost = true
			return nil
		}
		return all[i]
	})
	c := checkout(t).cooking("--remote-cache", address, "--remote-cache-write").result("remote.damaged")
	equal(t, [2]int{c.Cooked, int(c.Remote.Uploaded)}, [2]int{1, 1})
	equal(t, checkout(t, failing).cook("--remote-cache", address).Cooked, 0)
}

func TestAPassingFailureIsTriedAgain(t *testing.T) {
	t.Parallel()
	relay := newSite(t, "open").relay()
	var seen sync.Map
	var turn atomic.Int64
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if _, again := seen.LoadOrStore(fmt.Sprint(turn.Load(), r.Method, r.URL), true); again {
			relay.ServeHTTP(w, r)
		} else {
			_, _ = io.Copy(io.Discard, r.Body) // As a server that fails afterwards.
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	})
	equal(t, checkout(t).cook("--remote-cache", address, "--remote-cache-write").Remote.Uploaded, actions)
	turn.Add(1)
	equal(t, checkout(t, failing).cook("--remote-cache", address).Cooked, 0)
}

func TestUploadsThatFailDoNotFailTheCook(t *testing.T) {
	t.Parallel()
	// A cache that refuses writes is still read.
	s := warm(t, "shared", password...)
	m := checkout(t)
	m.write("source/t0.png", picture(100, 320))
	equal(t, m.cooking("--remote-cache", s.url, "--remote-cache-write").result("remote.denied").Cooked, 1)

	m = checkout(t)
	silent := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPut {
			hang(w, r)
		}
		http.NotFound(w, r)
	})
	m.cooking("--remote-cache", silent, "--remote-cache-write", "--remote-cache-wait", "300ms").result("remote.slow")
	m.builds(standard.build)
}

func TestACacheThatOnlyMissesIsStillReported(t *testing.T) {
	t.Parallel()
	p := checkout(t).start("gibbon", "cook", "--all", "--remote-cache", serve(t, http.NotFound)).exits(0)
	if out := p.stdout.String(); !strings.Contains(out, "team cache: downloaded 0") {
		t.Errorf("the cook says only %q", out)
	}
}

func TestLookUpsAreConcurrentAndCtrlCEndsThem(t *testing.T) {
	t.Parallel()
	asked := make(chan struct{}, actions)
	p := checkout(t).cooking("-j", "1", "--remote-cache", serve(t, func(w http.ResponseWriter, r *http.Request) {
		asked <- struct{}{}
		hang(w, r)
	}))
	for range textures {
		<-asked
	}
	fixture.Check(t, p.Process.Signal(os.Interrupt))
	if said := p.exits(1).stderr.String(); !strings.Contains(said, "cancelled") || strings.Contains(said, "warning") {
		t.Errorf("it says %s", said)
	}
}
