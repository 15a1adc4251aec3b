package thumbnail_test

import (
	"context"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/thumbnail"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/project"
)

func TestOnlyWhatShowsAChangeIsPaintedAgain(t *testing.T) {
	p, store := editortest.Project(t, editortest.Crates()), cache.New(t.TempDir())
	// paintAll asks a new queue for every picture, and returns which it had to paint.
	paintAll := func(during func()) string {
		var painted []string
		results := make(chan thumbnail.Result)
		q := thumbnail.Start(t.Context(), store, func(_ context.Context, r thumbnail.Request) (*image.NRGBA, error) {
			painted = append(painted, r.Item.Name+"."+r.Item.Type)
			return fixture.Image(len(r.Item.Name), 12, 7), nil
		}, func(r thumbnail.Result) { results <- r })
		defer q.Close()
		l := listing.OfProject(editortest.State(t, p))
		during()
		for i := range l.Items {
			q.Ask(thumbnail.Request{Listing: l, Item: &l.Items[i]})
		}
		for range l.Items {
			if r := <-results; r.Err != nil || r.Image.Rect.Dx() != 12 || !slices.Equal(r.Image.Pix, fixture.Image(len(r.Item.Name), 12, 7).Pix) {
				t.Errorf("%s came back as %v", r.Item.Path, r.Err)
			}
		}
		slices.Sort(painted)
		return strings.Join(painted, " ")
	}
	const users = "Crate.material Crate.mesh wood.texture yard.scene"
	set := func(size string) func() {
		return func() { editortest.Set(t, p, "source/props/wood.png", "maxSize", size) }
	}
	paintAll(func() {})
	editortest.Change(t, p, func(s *project.Session) (*project.Changes, error) {
		return s.Move(t.Context(), "", []string{"content/props"}, "content/things")
	})
	if got := paintAll(func() {}); got != "" {
		t.Errorf("after a move it painted %s", got)
	}
	set("4")()
	if got := paintAll(set("2")); got != users {
		t.Errorf("after the texture changed it painted %s", got)
	}
	set("4")()
	if got := paintAll(func() {}); got != users {
		t.Errorf("pictures that were painted while the texture changed were kept: it painted %s", got)
	}
}

func TestAnInterruptedPictureIsNotKept(t *testing.T) {
	l := listing.OfProject(editortest.State(t, editortest.Project(t, nil)))
	began, results := make(chan bool), make(chan thumbnail.Result)
	q := thumbnail.Start(t.Context(), cache.New(t.TempDir()), func(ctx context.Context, _ thumbnail.Request) (*image.NRGBA, error) {
		began <- true
		<-ctx.Done()
		return fixture.Image(1, 4, 4), nil
	}, func(r thumbnail.Result) { results <- r })
	defer q.Close()
	for range 2 {
		q.Ask(thumbnail.Request{Listing: l, Item: &l.Items[0]})
		select {
		case <-began:
		case <-results:
			t.Fatal("it came from the cache")
		}
		q.Interrupt(func(r thumbnail.Request) bool { return r.Item == &l.Items[0] })
		if r := <-results; r.Err == nil || r.Image != nil {
			t.Errorf("it was answered with a picture, and %v", r.Err)
		}
	}
}
