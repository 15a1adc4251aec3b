package remote

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cache"
)

func TestBothAnswersThatBazelTakesForAMissAreNoFault(t *testing.T) {
	for _, code := range []int{http.StatusNotFound, http.StatusNoContent} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }))
		defer server.Close()
		c, err := Open(Options{URL: server.URL, Getenv: environment("")}, "", 1)
		if err != nil {
			t.Fatal(err)
		}
		defer c.Close()
		held := c.Holds(t.Context(), make([]cache.Key, 1))
		if fault, failed := c.Fault(); held || failed {
			t.Errorf("%d: held is %v, with the fault %v", code, held, fault)
		}
	}
}

func TestAServerNeedsOnlyGetAndPut(t *testing.T) {
	for _, refusal := range []int{http.StatusMethodNotAllowed, http.StatusNotImplemented} {
		var objects sync.Map
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch data, found := objects.Load(r.URL.Path); {
			case r.Method == http.MethodPut:
				body, _ := io.ReadAll(r.Body)
				objects.Store(r.URL.Path, body)
			case r.Method != http.MethodGet:
				w.WriteHeader(refusal)
			case found:
				_, _ = w.Write(data.([]byte))
			default:
				w.WriteHeader(http.StatusNotFound)
			}
		}))
		defer server.Close()
		c, err := Open(Options{URL: server.URL, Getenv: environment("")}, "", 1)
		if err != nil {
			t.Fatal(err)
		}
		defer c.Close()
		keys := make([]cache.Key, 1)
		stored := c.Put(t.Context(), keys, 1, func() []cache.Result { return make([]cache.Result, 1) })
		held := c.Holds(t.Context(), keys)
		for name := range objects.Range {
			if strings.HasPrefix(name.(string), "/cas/") {
				objects.Delete(name)
			}
		}
		stillHeld := c.Holds(t.Context(), keys)
		if fault, failed := c.Fault(); !stored || !held || stillHeld || failed {
			t.Errorf("%d: stored %v, held %v, and without its blob %v, with the fault %v", refusal, stored, held, stillHeld, fault)
		}
	}
}

func TestARefusedUploadSaysWhatToDo(t *testing.T) {
	for _, x := range []struct {
		scheme      string
		code        int
		env, remedy string
	}{
		{"http", http.StatusUnauthorized, "", "no credentials: set " + envToken},
		{"http", http.StatusUnauthorized, envToken + "=wrong", "check " + envToken},
		{"s3+http", http.StatusForbidden, "AWS_ACCESS_KEY_ID=half", "no credentials: set both"},
		{"s3+http", http.StatusNotFound, "", "the bucket exists"},
		{"s3+http", http.StatusBadRequest, "", "AWS_REGION"},
		{"http", http.StatusNotFound, "", "takes PUT"},
		{"http", http.StatusMethodNotAllowed, "", "takes PUT"},
		{"https", http.StatusOK, "", "certificate"},
	} {
		server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(x.code) }))
		if server.Config.ErrorLog = log.New(io.Discard, "", 0); x.scheme == "https" {
			server.StartTLS()
		} else {
			server.Start()
		}
		defer server.Close()
		c, err := Open(Options{URL: x.scheme + "://" + server.Listener.Addr().String() + "/team", Getenv: environment(x.env)}, "", 1)
		if err != nil {
			t.Fatal(err)
		}
		defer c.Close()
		stored := c.Put(t.Context(), make([]cache.Key, 1), 1, func() []cache.Result { return make([]cache.Result, 1) })
		if fault, _ := c.Fault(); stored || !strings.Contains(fault.Remedy, x.remedy) {
			t.Errorf("%+v: stored is %v, with the remedy %q", x, stored, fault.Remedy)
		}
	}
}
