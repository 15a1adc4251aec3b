package gpkg

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/resource"
)

// A search that lands wrongly still gives right answers, through the path meant
// for damage, but takes time in proportion to the bundle.
func TestSearchesLandExactly(t *testing.T) {
	var buf bytes.Buffer
	w := NewWriter(&buf, Info{})
	for i := range 1000 {
		fixture.Check(t, w.Add(Name{resource.Ref{GUID: resource.GUID{}.Derive(fmt.Sprint(i))}, "data", fmt.Sprint("a/", i)}, Blob{}))
	}
	_, err := w.Close()
	fixture.Check(t, err)
	b, err := Load("", buf.Bytes())
	fixture.Check(t, err)
	for i := range 1000 {
		byRef, _ := b.at(i)
		byPath, _ := b.atRank(i)
		after := resource.Ref{GUID: byRef.Ref.GUID, Variant: 1}
		if b.seekRef(byRef.Ref) != i || b.seekRef(after) != i+1 || b.seekPath(byPath.Path) != i || b.seekPath(byPath.Path+"!") != i+1 {
			t.Fatalf("a search for entry %d lands elsewhere", i)
		}
	}
}
