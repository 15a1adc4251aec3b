package remote

import (
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// Nothing in this file opens a connection.

func environment(pairs string) func(string) string {
	return func(name string) string {
		for pair := range strings.FieldsSeq(pairs) {
			if value, ok := strings.CutPrefix(pair, name+"="); ok {
				return value
			}
		}
		return ""
	}
}

func TestWhoNamesTheCacheDecidesWhetherItIsTrusted(t *testing.T) {
	const trust = envTrust + "=https://cache.example/studio,s3://ours/games,s3+https://store.example"
	for _, c := range []struct {
		flag, env, project, base string
		trusted                  bool
	}{
		{"", "", "", "", false},
		{"https://a.example/", envURL + "=https://b.example", "https://c.example", "https://a.example", true},
		{"", envURL + "=https://b.example", "https://c.example", "https://b.example", true},
		{"", "", "https://c.example", "https://c.example", false},
		{"off", envURL + "=https://b.example", "https://c.example", "", false},
		{"", envURL + "=off", "nonsense", "", false},
		{"", trust, "https://cache.example/studio", "https://cache.example/studio", true},
		{"", trust, "HTTPS://Cache.Example:443/studio/game/", "https://cache.example/studio/game", true},
		{"", trust, "https://cache.example/studio2", "https://cache.example/studio2", false},
		{"", trust, "https://cache.example", "https://cache.example", false},
		{"", trust, "http://cache.example/studio", "http://cache.example/studio", false},
		{"", trust, "https://cache.example:444/studio", "https://cache.example:444/studio", false},
		{"", trust, "https://sub.cache.example/studio", "https://sub.cache.example/studio", false},
		{"", trust, "s3+https://cache.example/studio", "https://cache.example/studio", false},
		{"", trust, "https://store.example/b", "https://store.example/b", false},
		{"", trust, "s3+https://store.example.other.example/b", "https://store.example.other.example/b", false},
		{"", trust, "s3+https://store.example/b", "https://store.example/b", true},
		{"", trust, "s3://ours/games/one", "https://ours.s3.us-east-1.amazonaws.com/games/one", true},
		{"", trust, "s3://theirs/games", "https://theirs.s3.us-east-1.amazonaws.com/games", false},
		{"s3://a.b/c", "AWS_REGION=eu-west-1", "", "https://s3.eu-west-1.amazonaws.com/a.b/c", true},
		{"s3://b", "AWS_ENDPOINT_URL=http://a.example AWS_ENDPOINT_URL_S3=http://b.example:9000/", "", "http://b.example:9000/b", true},
	} {
		o := Options{URL: c.flag, Getenv: environment(c.env + " " + envToken + "=t AWS_ACCESS_KEY_ID=i AWS_SECRET_ACCESS_KEY=s")}
		cache, err := Open(o, c.project, 1)
		if err != nil || (cache == nil) != (c.base == "") {
			t.Errorf("%+v: got %v, %v", c, cache, err)
		} else if cache != nil && (cache.at.base != c.base || cache.trusted != c.trusted || (cache.credentials.header+cache.credentials.key.SecretAccessKey != "") != c.trusted) {
			t.Errorf("%+v: got %s, trusted %v, with %+v", c, cache.at.base, cache.trusted, cache.credentials)
		}
	}
}

func TestAnAddressThatCouldBeReadInTwoWaysIsRefused(t *testing.T) {
	for _, text := range []string{
		"https://a.example/secret/../b", "https://a.example/secret/%2e%2e/b", "https://a.example/secret//b", `https://a.example/secret\..\b`,
		"https://a.example/secret/..;/b", "https://u:secret@a.example", "https://a.example?secret", "https://a.example#secret", "https://a.example:secret",
		"secret.example", "ftp://secret.example", "file:///secret", "s3://", "s3://secret:1", "s3+s3://secret", "https:///secret", "https://a.example/secret\nb",
	} {
		_, err := Open(Options{Getenv: environment("")}, text, 1)
		if err == nil || strings.Contains(err.Error(), "secret") || !strings.HasPrefix(err.Error(), "gibbon.json: ") {
			t.Errorf("%q: got %v", text, err)
		}
	}
	for _, env := range []string{envTrust + "=host", envWait + "=5", envWait + "=-1s", "AWS_REGION=a/b", "AWS_ENDPOINT_URL=host:9000"} {
		name, _, _ := strings.Cut(env, "=")
		if _, err := Open(Options{Getenv: environment(env)}, "s3://b", 1); err == nil || !strings.HasPrefix(err.Error(), name+": ") {
			t.Errorf("%s: got %v", env, err)
		}
	}
}

func TestLinkLocalPeersAreRefused(t *testing.T) {
	for address, refused := range map[string]bool{
		"169.254.1.1:80": true, "[::ffff:169.254.1.1]:80": true, "[fe80::1%eth0]:80": true, "192.0.2.1:443": false, "[2001:db8::1]:443": false, "127.0.0.1:80": false,
	} {
		if err := checkPeer(address); (err != nil) != refused {
			t.Errorf("%s: got %v", address, err)
		}
	}
}

func TestShares(t *testing.T) {
	for text, want := range map[string]float64{"5%": 0.05, "0.25": 0.25, "1": 1, "100%": 1, "0": 0, "5": -1, "-1%": -1, "NaN": -1, "": -1} {
		if got, err := ParseShare(text); (err != nil) != (want < 0) || err == nil && got != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

// The clock here is synctest's, and no real time passes.
func TestWaitsAreBoundedInTotal(t *testing.T) {
	// lasts returns how long it takes for waits of a second each, by so many at once, to use 5 s up.
	lasts := func(waiters int, before, each time.Duration) time.Duration {
		var spent atomic.Bool
		p := newPatience(5*time.Second-time.Millisecond, func() { spent.Store(true) })
		p.change(0, before)
		for waited := time.Second; ; waited += time.Second {
			p.change(waiters, 0)
			time.Sleep(time.Second)
			if p.change(-waiters, each); spent.Load() || waited == time.Hour {
				return waited
			}
			time.Sleep(time.Minute) // Work between waits costs nothing.
		}
	}
	synctest.Test(t, func(t *testing.T) {
		for name, c := range map[string][2]time.Duration{
			"one waiter":                 {lasts(1, 0, 0), 5 * time.Second},
			"many waiters":               {lasts(50, 0, 0), 5 * time.Second},
			"after saving much":          {lasts(1, time.Hour, 0), 5 * time.Second},
			"saving half of each wait":   {lasts(1, 0, time.Second/2), 9 * time.Second},
			"saving as much as it costs": {lasts(1, 0, time.Second), time.Hour},
		} {
			if c[0] != c[1] {
				t.Errorf("%s: it lasts %s, want %s", name, c[0], c[1])
			}
		}
	})
}
