package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
)

// browser drives one page of headless Chromium by the DevTools protocol, over pipes.
type browser struct {
	t       *testing.T
	to      *os.File
	from    *bufio.Reader
	session string
	calls   int
	// events holds what the page did, as a method and its parameters.
	events []string
}

func newBrowser(t *testing.T) *browser {
	args := []string{"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--remote-debugging-pipe", "--window-size=1400,1200", "--user-data-dir=" + t.TempDir()}
	if os.Geteuid() == 0 { // It does not start as root otherwise.
		args = append(args, "--no-sandbox")
	}
	commands, to, err := os.Pipe()
	fixture.Check(t, err)
	from, answers, err := os.Pipe()
	fixture.Check(t, err)
	cmd := exec.Command(testenv.Program(t, "chromium"), args...)
	cmd.ExtraFiles = []*os.File{commands, answers}
	fixture.Check(t, cmd.Start())
	_, _ = commands.Close(), answers.Close() // The browser has its own.
	t.Cleanup(func() {
		_ = to.Close() // That makes it quit.
		_, _ = cmd.Wait(), from.Close()
	})
	b := &browser{t: t, to: to, from: bufio.NewReader(from)}
	target := call[struct{ TargetID string }](b, "Target.createTarget", `{"url": "about:blank"}`).TargetID
	b.session = call[struct{ SessionID string }](b, "Target.attachToTarget", `{"targetId": "`+target+`", "flatten": true}`).SessionID
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		call[struct{}](b, domain+".enable", "{}")
	}
	return b
}

type message struct {
	ID                    int
	Method                string
	Params, Result, Error json.RawMessage
}

func (b *browser) next() (m message) {
	b.t.Helper()
	text, err := b.from.ReadBytes(0)
	fixture.Check(b.t, err)
	if fixture.Check(b.t, json.Unmarshal(text[:len(text)-1], &m)); m.Method != "" {
		b.events = append(b.events, m.Method+" "+string(m.Params))
	}
	if m.Error != nil || m.Method == "Page.javascriptDialogOpening" {
		b.t.Fatalf("the browser says %s%s", m.Error, m.Params)
	}
	return m
}

func call[T any](b *browser, method, params string) (result T) {
	b.t.Helper()
	b.calls++
	_, err := fmt.Fprintf(b.to, `{"id": %d, "sessionId": %q, "method": %q, "params": %s}`+"\x00", b.calls, b.session, method, params)
	fixture.Check(b.t, err)
	for {
		if m := b.next(); m.ID == b.calls {
			fixture.Check(b.t, json.Unmarshal(m.Result, &result))
			return result
		}
	}
}

func quote(s string) string {
	text, _ := json.Marshal(s) // A string always encodes.
	return string(text)
}

func evaluate[T any](b *browser, expression string) T {
	b.t.Helper()
	answer := call[struct {
		Result           struct{ Value T }
		ExceptionDetails json.RawMessage
	}](b, "Runtime.evaluate", `{"returnByValue": true, "expression": `+quote(expression)+`}`)
	if answer.ExceptionDetails != nil {
		b.t.Fatalf("%s: %s", expression, answer.ExceptionDetails)
	}
	return answer.Result.Value
}

func (b *browser) happened(methods ...string) []string {
	return slices.DeleteFunc(slices.Clone(b.events), func(event string) bool { return !slices.Contains(methods, strings.Fields(event)[0]) })
}

// visit opens a page from a file and runs do, during which the page must ask for nothing and log nothing.
func (b *browser) visit(page []byte, do func()) {
	file := filepath.Join(b.t.TempDir(), "report.html")
	fixture.Write(b.t, file, page)
	b.events = nil
	call[struct{}](b, "Page.navigate", `{"url": `+quote((&url.URL{Scheme: "file", Path: file}).String())+`}`)
	for len(b.happened("Page.loadEventFired")) == 0 {
		b.next()
	}
	do()
	if events := b.happened("Network.requestWillBeSent", "Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"); len(events) != 1 {
		b.t.Errorf("want only the request for the page, got %q", events)
	}
}

func (b *browser) texts(selector string) []string {
	b.t.Helper()
	return evaluate[[]string](b, `[...document.querySelectorAll(`+quote(selector)+`)].map(e => e.textContent)`)
}

// click presses the mouse near the top left corner of an element.
func (b *browser) click(selector string) {
	b.t.Helper()
	at := evaluate[[2]float64](b, `{ const e = document.querySelector(`+quote(selector)+`); e.scrollIntoView({block: "center"}); const r = e.getBoundingClientRect(); [r.x + 6, r.y + 6] }`)
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		call[struct{}](b, "Input.dispatchMouseEvent", fmt.Sprintf(`{"type": %q, "x": %v, "y": %v, "button": "left", "clickCount": 1}`, kind, at[0], at[1]))
	}
}

func (b *browser) want(selector string, want ...string) {
	b.t.Helper()
	if got := b.texts(selector); !slices.Equal(got, want) {
		b.t.Errorf("%s: got %q, want %q", selector, got, want)
	}
}

func TestThePageWorksInABrowser(t *testing.T) {
	testenv.Sweep(t)
	b := newBrowser(t)
	_, page := cookShipyard(t)
	b.visit(page, func() {
		covered := evaluate[float64](b, `{ const area = e => e.offsetWidth * e.offsetHeight;
			[...document.querySelectorAll("#treemap .asset")].reduce((sum, e) => sum + area(e), 0) / area(document.getElementById("treemap")) }`)
		if covered < 0.8 || covered > 1 {
			t.Errorf("assets cover %.2f of the treemap", covered)
		}
		b.click(`#treemap .asset[title^="content/wood"]`)
		b.want("#selected li", "content/ship/ship.scene.gres", "content/ship/Hull.mesh.gres", "content/ship/Hull.material.gres", "content/wood.texture.gres")
		b.click("#selected li button")
		b.want("#selected h2", "ship.scene.gres")
		b.click(`#treemap .folder[title^="art"]`)
		b.want("#trail button", "all bundles", "game.gpkg", "content", "art")
		if cells := b.texts("#treemap .asset"); len(cells) != 3 {
			t.Errorf("the folder shows %q", cells)
		}
		b.click("#filter")
		call[struct{}](b, "Input.insertText", `{"text": "BC7"}`)
		b.click("#assets th button")
		b.want("#assets td:first-child", "content/art/data.texture.gres", "content/wood.texture.gres (color.opaque)")
	})

	names := hostileBuild()
	page, err := render(names)
	fixture.Check(t, err)
	b.visit(page, func() {
		b.want("h1", names.Project+" cook report")
		b.want("#problems pre", strings.Join(hostile, "\n"))
		for i, name := range slices.Backward(hostile) { // The largest comes first.
			b.click(fmt.Sprintf("#assets tr:nth-child(%d) button", len(hostile)-i+1))
			b.want("#selected li", "main", "content/"+name)
		}
		b.want("img, b, script ~ script ~ script")
	})

	page, err = render(&build{Problems: []string{}, Assets: []asset{}})
	fixture.Check(t, err)
	b.visit(page, func() { b.want("#treemap div") })
}
