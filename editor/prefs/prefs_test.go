package prefs_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/editor/prefs"
	"github.com/gibbon-engine/gibbon/internal/fixture"
)

func TestHandEditedSettings(t *testing.T) {
	dir := t.TempDir()
	f, file := prefs.Folder(dir), filepath.Join(dir, "settings.json")
	fixture.Write(t, file, []byte("\ufeff{\r\n\"theme\": \"light\", \"future\": 1}\r\n"))
	s, err := f.Settings()
	if err != nil || s.Theme != "light" || s.Scale != 1 {
		t.Fatalf("got %+v, %v", s, err)
	}
	s.Scale = 2
	fixture.Check(t, f.SaveSettings(s))
	if again, _ := f.Settings(); again != s || !strings.Contains(string(fixture.Read(t, file)), "future") {
		t.Errorf("the file is %s", fixture.Read(t, file))
	}
	fixture.Write(t, file, []byte(`{"theme": `))
	if s, err := f.Settings(); err == nil || !strings.Contains(err.Error(), file) || s.Theme != "dark" {
		t.Errorf("got %+v, %v", s, err)
	}
	if f.SaveSettings(s) == nil || string(fixture.Read(t, file)) != `{"theme": ` {
		t.Error("a damaged file was replaced")
	}
}

func TestRecentProjects(t *testing.T) {
	f := prefs.Folder(filepath.Join(t.TempDir(), "new"))
	when := time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC)
	for _, i := range []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 5} {
		fixture.Check(t, f.Remember(prefs.Recent{Path: fmt.Sprint(i), Opened: when}))
	}
	fixture.Check(t, f.Forget("11"))
	var paths []string
	for _, r := range f.Recent() {
		if paths = append(paths, r.Path); !r.Opened.Equal(when) {
			t.Errorf("%s was opened at %v", r.Path, r.Opened)
		}
	}
	if got := strings.Join(paths, " "); got != "5 12 10 9 8 7 6 4 3 2 1" {
		t.Error(got)
	}
}
