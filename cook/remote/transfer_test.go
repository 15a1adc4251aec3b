package remote

import (
	"net/http"
	"net/http/httptest"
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
