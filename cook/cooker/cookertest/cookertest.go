// Package cookertest runs an importer and a cooker without a project, and pins
// what a cooker makes to its version. It is for tests, and safe for concurrent use.
package cookertest

import (
	"bytes"
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/resource"
)

var update = flag.Bool("update", false, "rewrite "+goldenFile)

const goldenFile = "testdata/golden.txt"

// Job imports a file that gives one resource, and returns the job that cooks it
// once edit, which may be nil, has changed its properties. The job's notes start
// with those of the import, and its buffers are dirty, as reused ones are.
func Job[T any](ctx context.Context, from importer.Importer, file []byte, edit func(*T)) (*cooker.Job, error) {
	result, err := from.Import(ctx, importer.Source{Name: "test", Data: file})
	if err != nil {
		return nil, err
	}
	job := &cooker.Job{
		Properties: result.Assets[0].Properties, Payload: result.Assets[0].Payload, Notes: result.Notes,
		Alloc: func(size int) []byte { return bytes.Repeat([]byte{0xa5}, size) },
	}
	if edit != nil {
		properties := new(T)
		if err := resource.Decode(job.Properties, properties); err != nil {
			return nil, err
		}
		edit(properties)
		job.Properties, err = resource.Encode(properties)
	}
	return job, err
}

// Backward is a [cooker.Job.Spread] that starts all calls at once, the last first.
func Backward(n int, do func(i int)) {
	var group sync.WaitGroup
	for i := n - 1; i >= 0; i-- {
		group.Go(func() { do(i) })
	}
	group.Wait()
}

// Codes returns the codes of the notes, separated by spaces.
func Codes(notes []diag.Diagnostic) string {
	var codes []string
	for _, note := range notes {
		codes = append(codes, string(note.Code))
	}
	return strings.Join(codes, " ")
}

// Pin compares the hashes of named outputs with testdata/golden.txt. With -update
// it rewrites that file, unless an output has changed and the version has not.
func Pin(t *testing.T, version int, outputs map[string][]byte) {
	t.Helper()
	head := fmt.Sprintf("version %d\n", version)
	file, err := os.ReadFile(goldenFile)
	if err != nil && !*update {
		t.Fatal(err)
	}
	pinned, got := strings.ReplaceAll(string(file), "\r", ""), head
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		sum := sha256.Sum256(outputs[name])
		line := fmt.Sprintf("%x %s\n", sum[:8], name)
		if strings.HasPrefix(pinned, head) && strings.Contains(pinned, line[16:]) && !strings.Contains(pinned, line) {
			t.Errorf("%s cooks to other bytes: raise the cooker's Version, and then run this test with -update", name)
		}
		got += line
	}
	switch {
	case t.Failed() || got == pinned:
	case *update:
		if err := os.WriteFile(goldenFile, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	default:
		t.Errorf("%s is out of date: run this test with -update", goldenFile)
	}
}
