//go:build linux

package main

import (
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	pb "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
	"google.golang.org/protobuf/proto"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv/servers"
	"github.com/gibbon-engine/gibbon/resource"
)

// relay passes requests on to a site.
func (s *site) relay() http.Handler {
	target, err := url.Parse(s.url)
	fixture.Check(s.t, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	return proxy
}

func TestAFreshCheckoutRunsNoCooker(t *testing.T) {
	t.Parallel()
	for name, open := range map[string]func(*testing.T) (string, []string){
		"s3": func(t *testing.T) (string, []string) {
			return "s3://" + servers.Bucket + "/a/b", append([]string{"AWS_ENDPOINT_URL=http://" + seaweed.get(t).Address}, keys...)
		},
		"s3 with its endpoint": func(t *testing.T) (string, []string) {
			return "s3+http://" + seaweed.get(t).Address + "/" + servers.Bucket + "/", append([]string{"AWS_REGION=eu-west-1"}, keys...)
		},
		"open":     func(t *testing.T) (string, []string) { return newSite(t, "open").url, nil },
		"password": func(t *testing.T) (string, []string) { return newSite(t, "basic").url, password },
		"token":    func(t *testing.T) (string, []string) { return newSite(t, "token").url, token },
		"https": func(t *testing.T) (string, []string) {
			server := httptest.NewUnstartedServer(newSite(t, "token").relay())
			server.EnableHTTP2 = true
			server.StartTLS()
			t.Cleanup(server.Close)
			authority := filepath.Join(t.TempDir(), "authority.pem")
			fixture.Write(t, authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
			return server.URL, append([]string{"SSL_CERT_FILE=" + authority}, token...)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			address, env := open(t)
			ci := checkout(t, env...)
			equal(t, ci.cook("--remote-cache", address, "--remote-cache-write").Remote, cook.TeamResult{Uploaded: actions})
			ci.builds(standard.build)

			fresh := checkout(t, append(env, failing, "GIBBON_REMOTE_CACHE="+address)...)
			c := fresh.cook("--frozen")
			equal(t, c.Remote, cook.TeamResult{Downloaded: actions})
			equal(t, c.Cooked, 0)
			fresh.builds(standard.build)
			for _, dir := range []string{ci.dir, ci.cache, fresh.dir, fresh.cache} {
				holdsNoSecret(t, dir, fmt.Sprint(fixture.Snapshot(t, dir)))
			}
		})
	}
}

// This is what a server that checks its uploads asks of them.
func TestEntriesAreActionResultsOfBlobsThatExist(t *testing.T) {
	t.Parallel()
	s := warm(t, "open")
	equal(t, len(s.objects("ac")), len(s.objects("cas")))
	if n := len(s.objects("ac")); n <= textures || n >= actions {
		t.Errorf("%d entries: want one for each texture, and the tiny actions in packs", n)
	}
	for _, name := range s.objects("ac") {
		var entry pb.ActionResult
		fixture.Check(t, proto.Unmarshal(fixture.Read(t, name), &entry))
		digest := entry.GetOutputFiles()[0].GetDigest()
		blob := fixture.Read(t, filepath.Join(s.dir, "cas", digest.GetHash()))
		equal(t, resource.HashOf(blob).String(), digest.GetHash())
		equal(t, int64(len(blob)), digest.GetSizeBytes())
		equal(t, len(filepath.Base(name)), 64)
	}
}

func TestOnlyWhatIsMissingIsAskedFor(t *testing.T) {
	t.Parallel()
	s := newSite(t, "open")
	m := checkout(t, "GIBBON_REMOTE_CACHE="+s.url)
	equal(t, m.cook().Cooked, actions)
	asked := s.requests()
	equal(t, count(asked, "GET /ac 404"), len(asked)) // Reading is the default.
	m.cook()
	m.remove("build")
	m.cook()
	m.write("source/wood.png", fixture.PNG(2))
	equal(t, m.cook().Cooked, 1)
	equal(t, len(s.requests()), 0)
	m.write("source/t0.png", picture(100, 320))
	equal(t, m.cook().Cooked, 1)
	equal(t, fmt.Sprint(s.requests()), "[GET /ac 404]")
	m.write("source/t0.png", picture(101, 320))
	equal(t, m.cook("--remote-cache", "off").Cooked, 1)
	equal(t, len(s.requests()), 0)
}

func TestTinyActionsSkipTheNetwork(t *testing.T) {
	t.Parallel()
	s := newSite(t, "open")
	few := emptyMachine(t, "GIBBON_REMOTE_CACHE="+s.url)
	for i := range 100 {
		few.write(fmt.Sprintf("source/%d.png", i), fixture.PNG(i))
	}
	equal(t, few.cook().Cooked, 100)
	equal(t, len(s.requests()), 0)

	// Enough of them to be worth a round trip come in packs, most of which outlive an edit.
	const many = 2000
	ci, fresh := emptyMachine(t, "GIBBON_REMOTE_CACHE="+s.url), emptyMachine(t, "GIBBON_REMOTE_CACHE="+s.url)
	for i := range many {
		ci.write(fmt.Sprintf("source/%d.png", i), fixture.Encode(fixture.Image(i, 32, 32), -1))
	}
	equal(t, ci.cook("--quality", "best", "--remote-cache-write").Remote.Uploaded, many)
	packs := len(s.objects("ac"))
	s.requests()
	fixture.Snapshot(t, ci.dir, ".gibbon", "build").Restore(t, fresh.dir)
	fresh.write("source/7.png", fixture.PNG(7))
	c := fresh.cook("--quality", "best")
	if asked := len(s.requests()); packs < 2 || packs > 20 || asked > 2*packs+1 || c.Remote.Downloaded == 0 || c.Cooked == 0 {
		t.Errorf("%d packs, %d requests, and %+v", packs, asked, c)
	}
	ci.write("source/7.png", fixture.PNG(7))
	ci.cook("--quality", "best", "--remote-cache", "off")
	fresh.builds(ci.build())
}

func TestPacksServeEqualAssetsAndAMachineThatLostItsBuild(t *testing.T) {
	t.Parallel()
	m := checkout(t, "GIBBON_REMOTE_CACHE="+newSite(t, "open").url)
	for i := range 2 * actions {
		m.write(fmt.Sprintf("source/copy%d.png", i), fixture.PNG(7))
	}
	want := m.cook("--remote-cache-write").Remote.Uploaded
	m.remove("build")
	fixture.Check(t, os.RemoveAll(m.cache))
	c := m.cook()
	equal(t, [2]int64{int64(c.Cooked), c.Remote.Downloaded}, [2]int64{0, want})
}

func TestWritingStoresWhatWasCookedBefore(t *testing.T) {
	t.Parallel()
	s := newSite(t, "open")
	m := checkout(t)
	m.cook()
	m.env = append(m.env, failing, "GIBBON_REMOTE_CACHE="+s.url)
	equal(t, m.cook("--remote-cache-write").Remote.Uploaded, actions)
	s.requests()
	equal(t, m.cook("--remote-cache-write").Remote.Uploaded, 0)
	equal(t, count(s.requests(), "PUT"), 0)

	fixture.Check(t, os.RemoveAll(filepath.Join(s.dir, "cas")))
	equal(t, m.cook("--remote-cache-write").Remote.Uploaded, actions)
	equal(t, checkout(t, failing).cook("--remote-cache", s.url).Cooked, 0)
}

func TestABuildThatCameWithTheCheckoutIsNotUploaded(t *testing.T) {
	t.Parallel()
	s, other := newSite(t, "open"), checkout(t, wrong)
	other.cook()
	ci := emptyMachine(t)
	fixture.Snapshot(t, other.dir).Restore(t, ci.dir)
	equal(t, ci.cook().Cooked, 0)
	equal(t, ci.cook("--remote-cache", s.url, "--remote-cache-write").Cooked, actions)
	fresh := checkout(t, failing)
	fresh.cook("--remote-cache", s.url)
	fresh.builds(standard.build)
}

func TestASampleOfHitsCatchesAWrongResult(t *testing.T) {
	t.Parallel()
	s := warm(t, "open", wrong)
	m := checkout(t, "GIBBON_REMOTE_CACHE="+s.url)
	c := m.cooking("--remote-cache-verify", "100%").result("remote.poisoned")
	if m.builds(standard.build); !strings.HasSuffix(c.Diagnostics[0].File, ".texture.gres") || c.Remote.Downloaded != 0 {
		t.Errorf("got %+v", c)
	}
	// Nothing wrong stays behind.
	m.remove("build")
	equal(t, m.cook().Cooked, 0)
	m.builds(standard.build)

	checkout(t).cooking("--remote-cache", s.url, "--remote-cache-verify", "1", "--remote-cache-write").result("remote.poisoned")
	fresh := checkout(t)
	equal(t, fresh.cook("--remote-cache", s.url, "--remote-cache-verify", "1").Remote, cook.TeamResult{Downloaded: actions, Verified: actions})
	fresh.builds(standard.build)
}

func TestAnInterruptedCookKeepsNoDownloadThatItWasToCheck(t *testing.T) {
	t.Parallel()
	m := checkout(t, "GIBBON_REMOTE_CACHE="+warm(t, "open", wrong).url, stuck)
	p := m.cooking("--remote-cache-verify", "100%").says("in the middle of an action")
	fixture.Check(t, p.Process.Signal(os.Interrupt))
	p.exits(1)
	m.env = m.env[:len(m.env)-1]
	m.cook("--remote-cache", "off")
	m.builds(standard.build)
}

func TestTheMountReadsTheTeamCache(t *testing.T) {
	t.Parallel()
	s := warm(t, "open")
	extract := func(m *machine) (picture, said string) {
		p := m.start("gibbon", "extract", "source/t1.png", "-o", "t1.dds").exits(0)
		return string(fixture.Read(t, filepath.Join(m.dir, "t1.dds"))), p.stderr.String()
	}
	got, said := extract(checkout(t, failing).settings(`, "remoteCache": %q`, s.url))
	equal(t, count(s.requests(), "GET"), 2)
	equal(t, said, "")
	want, said := extract(checkout(t).settings(`, "remoteCache": %q`, newSite(t, "basic").url))
	equal(t, strings.Count(said, "warning"), 1)
	equal(t, got == want, true)
}
