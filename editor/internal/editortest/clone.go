package editortest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/internal/testenv"
)

// Clone makes root a git clone that heeds none of the machine's settings, and returns
// what runs git in it and gives its output.
func Clone(tb testing.TB, root string) (git func(args ...string) string) {
	tb.Helper()
	program := testenv.Program(tb, "git")
	tb.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(root))
	tb.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	tb.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	git = func(args ...string) string {
		tb.Helper()
		out, err := exec.Command(program, append([]string{"-C", root, "-c", "user.name=Ada", "-c", "user.email=ada@example.com"}, args...)...).CombinedOutput()
		if err != nil {
			tb.Fatalf("git %v: %v\n%s", args, err, out)
		}
		return string(out)
	}
	git("init", "-b", "main")
	return git
}

// LockServer serves Git LFS's locking API on loopback. Each user has an address of their own.
type LockServer struct {
	*httptest.Server
	mu    sync.Mutex
	locks []servedLock
	made  int
}

type servedLock struct {
	ID       string            `json:"id"`
	Path     string            `json:"path"`
	LockedAt time.Time         `json:"locked_at"`
	Owner    map[string]string `json:"owner"`
}

type lockAnswer struct {
	Message string       `json:"message,omitempty"`
	Lock    *servedLock  `json:"lock,omitempty"`
	Locks   []servedLock `json:"locks"`
	Ours    []servedLock `json:"ours"`
	Theirs  []servedLock `json:"theirs"`
}

// Two users of a [LockServer]: one who may not push, and one for whom it is out of order.
const (
	Reader  = "reader"
	Unlucky = "unlucky"
)

// ServeLocks starts a server, and has a clone use it as a user.
func ServeLocks(tb testing.TB, git func(...string) string, user string) *LockServer {
	tb.Helper()
	testenv.Program(tb, "git-lfs")
	s := new(LockServer)
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		status, answer := s.answer(r)
		w.Header().Set("Content-Type", "application/vnd.git-lfs+json")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(answer) // The client tells.
	}))
	tb.Cleanup(s.Close)
	git("config", "lfs.url", s.URL+"/"+user)
	git("lfs", "install", "--local")
	return s
}

// Hold gives a user the lock on a path from the top of the clone.
func (s *LockServer) Hold(user, path string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.add(user, path)
}

// Held returns each lock as "user path".
func (s *LockServer) Held() (held []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, l := range s.locks {
		held = append(held, l.Owner["name"]+" "+l.Path)
	}
	return held
}

func (s *LockServer) add(user, path string) *servedLock {
	s.made++
	l := servedLock{fmt.Sprint(s.made), path, time.Now().Add(-3 * time.Hour).UTC().Truncate(time.Second), map[string]string{"name": user}}
	s.locks = append(s.locks, l)
	return &l
}

func (s *LockServer) answer(r *http.Request) (int, lockAnswer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var asked struct{ Path string }
	_ = json.NewDecoder(r.Body).Decode(&asked) // Not every request has a body.
	user, route, _ := strings.Cut(r.URL.Path[1:], "/")
	var a lockAnswer
	switch query := r.URL.Query(); {
	case user == Unlucky:
		return http.StatusServiceUnavailable, lockAnswer{Message: "out of order"}
	case r.Method == http.MethodGet:
		a.Locks = slices.DeleteFunc(slices.Clone(s.locks), func(l servedLock) bool {
			return query.Has("id") && query.Get("id") != l.ID || query.Has("path") && query.Get("path") != l.Path
		})
	case user == Reader:
		return http.StatusForbidden, lockAnswer{Message: "you must have push access"}
	case route == "locks/verify":
		for _, l := range s.locks {
			if l.Owner["name"] == user {
				a.Ours = append(a.Ours, l)
			} else {
				a.Theirs = append(a.Theirs, l)
			}
		}
	case route == "locks":
		if i := slices.IndexFunc(s.locks, func(l servedLock) bool { return l.Path == asked.Path }); i >= 0 {
			return http.StatusConflict, lockAnswer{Message: "already locked by " + s.locks[i].Owner["name"]}
		}
		return http.StatusCreated, lockAnswer{Lock: s.add(user, asked.Path)}
	default:
		i := slices.IndexFunc(s.locks, func(l servedLock) bool { return route == "locks/"+l.ID+"/unlock" && l.Owner["name"] == user })
		if i < 0 {
			return http.StatusForbidden, lockAnswer{Message: "that is not your lock"}
		}
		a.Lock = new(s.locks[i])
		s.locks = slices.Delete(s.locks, i, i+1)
	}
	return http.StatusOK, a
}
