//go:build linux

package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv/servers"
)

// witness is an empty cache that counts requests, and fails the test if one carries a credential or writes.
func witness(t *testing.T) (string, *atomic.Int64) {
	asked := new(atomic.Int64)
	return serve(t, func(w http.ResponseWriter, r *http.Request) {
		if asked.Add(1); r.Method != http.MethodGet || r.Header.Get("Authorization") != "" {
			t.Errorf("it got %s with %v", r.Method, r.Header)
		}
		holdsNoSecret(t, "a request", fmt.Sprint(r.URL, r.Header))
		http.NotFound(w, r)
	}), asked
}

func TestAProjectGetsNoCredentialsAndCannotWrite(t *testing.T) {
	t.Parallel()
	address, asked := witness(t)
	for _, named := range []string{address + "/game", address + "/ours-too", "s3+" + address + "/bucket", "s3://bucket"} {
		env := slices.Concat(password, token, keys, []string{"AWS_ENDPOINT_URL=" + address, "GIBBON_REMOTE_CACHE_TRUST=" + address + "/ours,s3://ours"})
		checkout(t, env...).settings(`, "remoteCache": %q`, named).cook()
		if asked.Swap(0) < textures {
			t.Errorf("%s was not read", named)
		}
	}
	for _, field := range []string{`"remoteCacheWrite": true`, `"remoteCacheTrust": "x"`} {
		checkout(t).settings(`, "remoteCache": %q, %s`, address, field).cooking().exits(1)
	}
	equal(t, asked.Load(), 0)
}

func TestTheUserCanTrustAProjectsCache(t *testing.T) {
	t.Parallel()
	s := warm(t, "basic", password...)
	m := checkout(t, password...).settings(`, "remoteCache": %q`, s.url)
	if d := m.cooking().result("remote.denied").Diagnostics[0]; !strings.Contains(d.Remedy, "GIBBON_REMOTE_CACHE_TRUST") {
		t.Errorf("it says %v", d)
	}
	trust := "GIBBON_REMOTE_CACHE_TRUST=http://" + nginx.get(t).Address + "/basic"
	equal(t, checkout(t, append([]string{trust, failing}, password...)...).settings(`, "remoteCache": %q`, s.url).cook().Cooked, 0)
}

func TestAProjectsCacheServesNoOtherProject(t *testing.T) {
	t.Parallel()
	s := warm(t, "open", wrong)
	cloned := checkout(t).settings(`, "remoteCache": %q`, s.url)
	equal(t, cloned.cook().Remote.Downloaded, actions)
	s.requests()
	cloned.remove("build")
	equal(t, cloned.cook().Cooked, 0)
	equal(t, len(s.requests()), 0)

	own := checkout(t, "GIBBON_CACHE="+cloned.cache)
	equal(t, own.cook().Cooked, actions)
	own.builds(standard.build)
}

func TestRedirectsAreNotFollowed(t *testing.T) {
	t.Parallel()
	elsewhere, asked := witness(t)
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, elsewhere+r.URL.Path, http.StatusTemporaryRedirect)
	})
	for _, named := range []string{address, "s3+" + address + "/bucket"} {
		checkout(t, slices.Concat(token, keys)...).cooking("--remote-cache", named, "--remote-cache-write").result("remote.unavailable")
	}
	equal(t, asked.Load(), 0)
}

// Every process's output is checked for credentials when it exits.
func TestNoMessageRepeatsACredential(t *testing.T) {
	t.Parallel()
	echo := serve(t, func(w http.ResponseWriter, r *http.Request) {
		conn, _, err := http.NewResponseController(w).Hijack()
		if err == nil {
			fmt.Fprintf(conn, "%s\r\n\r\n", r.Header.Get("Authorization"))
			conn.Close()
		}
	})
	for _, env := range [][]string{password, token} {
		if d := checkout(t, env...).cooking("--remote-cache", echo).result("remote.unavailable").Diagnostics[0]; !strings.Contains(d.Cause, "[hidden]") {
			t.Errorf("it says %v", d)
		}
	}

	host := nginx.get(t).Address
	for _, named := range []string{"http://ci:" + servers.Password + "@" + host, "http://" + host + "/?token=" + servers.Token, "ci:" + servers.Password + "@" + host} {
		m := emptyMachine(t)
		m.cooking("--remote-cache", named).exits(1)
		m.start("gibbon", "set", "project", "remoteCache="+named).exits(1)
		holdsNoSecret(t, "the project", fmt.Sprint(fixture.Snapshot(t, m.dir)))
		m.settings(`, "remoteCache": %q`, named).cooking().exits(1)
	}
}

func TestS3RefusesAWrongKey(t *testing.T) {
	t.Parallel()
	m := checkout(t, keys[0], "AWS_SECRET_ACCESS_KEY=not-"+servers.SecretKey)
	m.cooking("--remote-cache", "s3+http://"+seaweed.get(t).Address+"/"+servers.Bucket, "--remote-cache-write").result("remote.denied")
	m.builds(standard.build)
}
