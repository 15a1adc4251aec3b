package asset

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
	"github.com/gibbon-engine/gibbon/vfs"
)

var ref = assettest.Ref

// A note is an asset of a game's own, which may need others.
type note struct {
	Text  string
	Needs []resource.Ref
}

// A page is a loaded note, with the text of all that it needs after its own.
type page struct {
	note
	full      string
	needs     []*Handle[page]
	destroyed bool
}

// pages returns the kind of notes. It calls reading, if set, on the worker.
func pages(reading func(text string)) *Kind[page] {
	kind := &Kind[page]{Type: "note", Destroy: func(p *page) { p.destroyed = true }}
	kind.Placeholder = func(*Library) *page { return &page{full: "?"} }
	kind.Read = func(j *Job) (*page, error) {
		data, err := j.Read()
		p := new(page)
		if err == nil {
			_, err = resource.Unpack(data, &p.note)
		}
		if reading != nil {
			reading(p.Text)
		}
		for _, need := range p.Needs {
			p.needs = append(p.needs, Need(j, kind, need))
		}
		return p, err
	}
	kind.Link = func(_ *Library, p *page) error {
		p.full = p.Text
		for _, h := range p.needs {
			p.full += h.Get().full
		}
		return nil
	}
	return kind
}

// notes mounts notes given as "NAME TEXT NEED...". The text "!" is a damaged one.
func notes(t testing.TB, lines ...string) vfs.Mount {
	b := assettest.New(t)
	for _, line := range lines {
		words := strings.Fields(line)
		n := note{Text: words[1]}
		for _, need := range words[2:] {
			n.Needs = append(n.Needs, ref(need))
		}
		if n.Text == "!" {
			assettest.Add(b, words[0], "note", struct{ Text int }{1})
		} else {
			assettest.Add(b, words[0], "note", n)
		}
	}
	return b.Mount()
}

func numbered(n int) (lines []string) {
	for i := range n {
		lines = append(lines, fmt.Sprintf("n%d %[1]d", i))
	}
	return lines
}

func open(t testing.TB, c vfs.Catalog, o Options) (*Library, *bytes.Buffer) {
	log := new(bytes.Buffer)
	o.Log = slog.New(slog.NewTextHandler(log, nil))
	l := New(c, o)
	t.Cleanup(l.Close)
	return l, log
}

func wait(t testing.TB, l *Library) {
	t.Helper()
	fixture.Check(t, l.Wait(t.Context()))
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestHandlesCountAndUnload(t *testing.T) {
	l, _ := open(t, notes(t, "a A b c", "b B c", "c C"), Options{})
	kind := pages(nil)
	a := Load(l, kind, ref("a"), Normal)
	if a.Get() != nil || a.State() != Loading || a.Version() != 0 || l.Progress().Fraction() != 0 {
		t.Errorf("before an update it is %v", a.State())
	}
	wait(t, l)
	equal(t, a.Get().full, "ABCC")
	equal(t, l.Progress(), Progress{3, 3})
	c, twin, value := Load(l, kind, ref("c"), Normal), a.Clone(), a.Get()
	a.Release()
	a.Release()
	l.Update()
	equal(t, a.State(), Empty)
	equal(t, twin.Get(), value)
	twin.Release()
	again := Load(l, kind, ref("a"), Normal)
	l.Update()
	equal(t, again.Get(), value)
	again.Release()
	l.Update()
	if !value.destroyed || l.Len() != 1 || c.Get().destroyed {
		t.Errorf("%d assets are left, and only c should be", l.Len())
	}
	equal(t, testing.AllocsPerRun(10, l.Update), 0)
	none := Load(l, kind, resource.Ref{}, Normal)
	none.Clone().Release()
	if none.Get() != nil || none.State() != Empty || none.Wait(t.Context()) != nil {
		t.Error("a zero reference must give an empty handle")
	}
}

// stalled returns a library whose workers are all held, and a function that lets
// one of them go and returns what that then read, in order.
func stalled(t *testing.T, lines ...string) (*Library, *Kind[page], func(last Handle[page]) []string) {
	l, _ := open(t, notes(t, append(numbered(maxWorkers()), lines...)...), Options{})
	var held sync.WaitGroup
	var read []string
	gate := make(chan struct{})
	t.Cleanup(func() { close(gate) })
	kind := pages(func(text string) {
		if text[0] > '9' {
			read = append(read, text)
			return
		}
		held.Done()
		<-gate
	})
	held.Add(maxWorkers())
	for i := range maxWorkers() {
		Load(l, kind, ref(fmt.Sprint("n", i)), High+1)
	}
	held.Wait()
	return l, kind, func(last Handle[page]) []string {
		gate <- struct{}{}
		fixture.Check(t, last.Wait(t.Context()))
		return read
	}
}

func TestPrioritiesAndCancelling(t *testing.T) {
	l, kind, run := stalled(t, "low low", "first first", "second second", "high high", "raised raised", "dropped dropped")
	low := Load(l, kind, ref("low"), Low)
	Load(l, kind, ref("raised"), Low)
	Load(l, kind, ref("first"), Normal)
	Load(l, kind, ref("dropped"), High).Release()
	Load(l, kind, ref("second"), Normal)
	Load(l, kind, ref("high"), High)
	Load(l, kind, ref("raised"), Normal+1)
	ctx, cancel := context.WithCancel(t.Context())
	if cancel(); !errors.Is(l.Wait(ctx), context.Canceled) {
		t.Error("Wait must end with its context")
	}
	l.Update()
	equal(t, strings.Join(run(low), " "), "high raised first second low")
}

func TestAnUpdateHandsOverOnlyItsBudget(t *testing.T) {
	l, _ := open(t, notes(t, numbered(40)...), Options{Upload: 4 * overhead})
	kind := pages(nil)
	for i := range 40 {
		Load(l, kind, ref(fmt.Sprint("n", i)), Normal)
	}
	l.queue.group.Wait()
	for frame := 1; frame <= 10; frame++ {
		l.Update()
		equal(t, l.Progress(), Progress{4 * frame, 40})
	}
}

func TestFailuresGivePlaceholdersAndOneLine(t *testing.T) {
	l, log := open(t, notes(t, "a A gone bad", "bad !", "loop L knot", "knot K loop"), Options{})
	kind := pages(nil)
	for range 3 {
		a, bad := Load(l, kind, ref("a"), Normal), Load(l, kind, ref("bad"), Normal)
		wait(t, l)
		if a.State() != Ready || a.Get().full != "A??" || bad.State() != Failed || !strings.Contains(bad.Err().Error(), "test.gpkg: bad.note.gres: text") {
			t.Errorf("%v as %q, and %v with %v", a.State(), a.Get().full, bad.State(), bad.Err())
		}
		a.Release()
		bad.Release()
		l.Update()
	}
	equal(t, strings.Count(log.String(), "\n"), 2)
	if text := log.String(); !strings.Contains(text, "a.note.gres: the asset "+ref("gone").String()) || !strings.Contains(text, "placeholder") {
		t.Errorf("the log does not say who needed what:\n%s", text)
	}
	loop := Load(l, kind, ref("loop"), Normal)
	if wait(t, l); loop.Get().full != "L?" || !strings.Contains(l.Faults().Error(), "it needs itself") {
		t.Errorf("a cycle gives %q and %v", loop.Get().full, l.Faults())
	}
}

func TestReload(t *testing.T) {
	l, log := open(t, notes(t, "a A b", "b B c", "c C", "other O"), Options{})
	kind := pages(nil)
	a, other := Load(l, kind, ref("a"), Normal), Load(l, kind, ref("other"), Normal)
	wait(t, l)
	untouched := other.Version()
	for _, step := range []struct {
		name, changed string
		notes         []string
		want          string
		lines, loaded int
	}{
		{"a need changes", "c", []string{"a A b", "b B c", "c D"}, "ABD", 0, 4},
		{"a broken save", "c", []string{"a A b", "b B c", "c !"}, "ABD", 1, 4},
		{"still broken", "a", []string{"a E b", "b B c", "c !"}, "EBD", 1, 4},
		{"mended", "c", []string{"a E b", "b B c", "c F"}, "EBF", 1, 4},
		{"removed with its use", "b c", []string{"a E b", "b G"}, "EG", 1, 3},
		{"a need that is not there yet", "b", []string{"a E b", "b G d"}, "EG?", 2, 4},
		{"it arrives", "d", []string{"a E b", "b G d", "d H"}, "EGH", 2, 4},
		{"removed while in use", "d", []string{"a E b", "b G d"}, "EGH", 3, 4},
	} {
		var changed []resource.GUID
		for name := range strings.FieldsSeq(step.changed) {
			changed = append(changed, ref(name).GUID)
		}
		before, version, old := a.Get().full, a.Version(), a.Get()
		l.Reload(notes(t, step.notes...), changed...)
		if wait(t, l); old.destroyed {
			t.Errorf("%s: the old value went before the next update", step.name)
		}
		l.Update()
		if got := a.Get().full; got != step.want || got != before && a.Version() == version || a.State() != Ready || old.destroyed != (old != a.Get()) {
			t.Errorf("%s: %q at version %d, want %q after %d", step.name, got, a.Version(), step.want, version)
		}
		if strings.Count(log.String(), "\n") != step.lines || l.Len() != step.loaded {
			t.Errorf("%s: %d assets, and the log has:\n%s", step.name, l.Len(), log)
		}
	}
	equal(t, other.Version(), untouched)
	equal(t, strings.Count(log.String(), keptOutcome), 2)
}

func TestWhatWasOpenedIsFollowed(t *testing.T) {
	l, _ := open(t, notes(t, "a A", "b B"), Options{})
	h := Load(l, &Kind[note]{Type: "note", Read: func(j *Job) (*note, error) {
		a, err := j.Open(ref("b"), "note")
		if err != nil {
			return nil, err
		}
		return Unpack[note](a)
	}}, ref("a"), Normal)
	wait(t, l)
	l.Reload(notes(t, "a A", "b C"), ref("b").GUID)
	wait(t, l)
	equal(t, h.Get().Text, "C")
}

// Whatever is loaded, released and reloaded in whatever order, what is held ends
// as a fresh library would load it, and what is not held is gone.
func TestAnyHistoryEndsAsAFreshLoad(t *testing.T) {
	const count = 6
	rapid.Check(t, func(rt *rapid.T) {
		lines, kind := numbered(count), pages(nil)
		l := New(notes(t, lines...), Options{Upload: 1})
		defer l.Close()
		var held []Handle[page]
		some := rapid.IntRange(0, count-1)
		rt.Repeat(map[string]func(*rapid.T){
			"load": func(rt *rapid.T) {
				held = append(held, Load(l, kind, ref(fmt.Sprint("n", some.Draw(rt, "note"))), Priority(some.Draw(rt, "priority"))))
			},
			"release": func(rt *rapid.T) {
				if i := some.Draw(rt, "handle"); i < len(held) {
					held[i].Release()
					held = slices.Delete(held, i, i+1)
				}
			},
			"save": func(rt *rapid.T) {
				i := some.Draw(rt, "note")
				lines[i] = fmt.Sprintf("n%d %d", i, some.Draw(rt, "text"))
				for _, need := range rapid.SliceOfN(some, 0, 3).Draw(rt, "needs") {
					if need > i {
						lines[i] += fmt.Sprint(" n", need)
					}
				}
				l.Reload(notes(t, lines...), ref(fmt.Sprint("n", i)).GUID)
			},
			"read":   func(*rapid.T) { l.queue.group.Wait() },
			"update": func(*rapid.T) { l.Update() },
		})
		wait(t, l)
		l.Update()
		fresh := New(l.Catalog(), Options{})
		defer fresh.Close()
		for _, h := range held {
			want := Load(fresh, kind, h.Ref(), Normal)
			if wait(t, fresh); h.Get().full != want.Get().full || h.Get().destroyed {
				rt.Fatalf("%q, want %q", h.Get().full, want.Get().full)
			}
		}
		if l.Len() != fresh.Len() || l.Faults() != nil {
			rt.Fatalf("%d assets are loaded, want %d; faults: %v", l.Len(), fresh.Len(), l.Faults())
		}
	})
}

func TestARepeatableWaitTakesInAllThatIsLoading(t *testing.T) {
	l, _ := open(t, notes(t, "quick quick", "slow slow more", "more more"), Options{Repeatable: true})
	kind := pages(nil)
	quick, slow := Load(l, kind, ref("quick"), High), Load(l, kind, ref("slow"), Low)
	fixture.Check(t, quick.Wait(t.Context()))
	equal(t, slow.State(), Ready)
}
