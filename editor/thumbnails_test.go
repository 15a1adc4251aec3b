package editor

import (
	"context"
	"image"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/editor/prefs"
	"github.com/gibbon-engine/gibbon/editor/thumbnail"
	"github.com/gibbon-engine/gibbon/render/rendertest"
)

func TestASlowThumbnailIsStoppedOnlyWhenItLeavesTheView(t *testing.T) {
	rendertest.Use(t)
	painting := make(chan context.Context, 1)
	endless := func(ctx context.Context, r thumbnail.Request) (*image.NRGBA, error) {
		if !strings.HasPrefix(r.Item.Path, "content/props/") { // The folder's tile shows these, and nothing else does.
			return blank(ctx, r)
		}
		select {
		case painting <- ctx:
		default:
		}
		<-ctx.Done()
		return nil, ctx.Err()
	}
	root := editortest.Project(t, editortest.Crates()).Root
	s := sitWith(t, Options{Path: root, Prefs: prefs.Folder(t.TempDir()), Width: 1440, Height: 900}, mode{headless: true, paint: endless})
	s.until("the painter", func() bool { return len(painting) > 0 })
	first := <-painting
	wait := func() {
		for range 3 * watchDelay / sweepDelay {
			s.began = s.began.Add(-sweepDelay)
			s.until("a frame", func() bool { return true })
		}
	}
	if wait(); first.Err() != nil {
		t.Fatal("a thumbnail in view was stopped")
	}
	s.session.browser.setSearch("nothing has this name")
	if wait(); first.Err() == nil {
		t.Error("a thumbnail that left the view is still being painted")
	}
}
