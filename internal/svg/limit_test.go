package svg

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// multiply returns a drawing that shows leaf, whose id is l0, ten to the power of levels times.
func multiply(leaf string, levels int) []byte {
	body := "<defs>" + leaf
	for i := range levels {
		body += fmt.Sprintf(`<g id="l%d">%s</g>`, i+1, strings.Repeat(fmt.Sprintf(`<use href="#l%d"/>`, i), 10))
	}
	return wrap(body + fmt.Sprintf(`</defs><use href="#l%d"/>`, levels))
}

// chain returns n copies of format, each given its number and the one before.
func chain(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i+1, i)
	}
	return b.String()
}

type costlyFile struct {
	name    string
	data    []byte
	refused bool
}

// costlyFiles are small and ask for much.
func costlyFiles(tb testing.TB) []costlyFile {
	const all = `<rect width="40" height="40" `
	filtered := func(region, steps string) string {
		return `<filter id="f" ` + region + `>` + steps + `</filter>` + all + `id="l0" filter="url(#f)"/>`
	}
	const vast = `x="-1e9" y="-1e9" width="2e9" height="2e9"`
	return []costlyFile{
		{"entities", []byte(`<!DOCTYPE svg [<!ENTITY e0 "lol">` + chain(`<!ENTITY e%d "&e%[2]d;&e%[2]d;&e%[2]d;&e%[2]d;&e%[2]d;">`, 14) + `]><svg>&e14;</svg>`), true},
		{"entity circle", []byte(`<!DOCTYPE svg [<!ENTITY a "&a;">]><svg>&a;</svg>`), true},
		{"one wide entity", []byte(`<!DOCTYPE svg [<!ENTITY a "` + strings.Repeat("x", 30000) + `">]><svg>` + strings.Repeat("&a;", 30000) + `</svg>`), true},
		{"gzip", gzipped(tb, wrap(strings.Repeat("<g/>", 2<<20))), true},
		{"nesting", wrap(strings.Repeat("<g>", 100000)), true},
		{"use chain", wrap(`<defs>` + all + `id="u0"/>` + chain(`<use id="u%d" href="#u%d"/>`, 2000) + `</defs><use href="#u2000"/>`), true},
		{"uses", multiply(all+`id="l0"/>`, 12), true},
		{"uses of nothing", multiply(`<g id="l0"/>`, 12), true},
		{"uses of a long style", multiply(all+`id="l0" stroke="red" stroke-dasharray="`+strings.Repeat("1 ", 9000)+`"/>`, 4), true},
		{"uses that paint", multiply(`<radialGradient id="g"><stop/><stop offset="1" stop-opacity=".5"/></radialGradient>`+all+`id="l0" fill="url(#g)"/>`, 4), true},
		{"uses of a long path", multiply(`<path id="l0" d="M0 0`+strings.Repeat("l39 40-38.99-40", 300)+`"/>`, 4), true},
		{"uses of dashes", multiply(`<path id="l0" d="M0 20h40" stroke="red" stroke-width="30" stroke-linecap="round" stroke-dasharray=".0021"/>`, 3), true},
		{"uses of a blur", multiply(filtered(vast, `<feGaussianBlur stdDeviation="50"/>`), 3), true},
		{"masks", wrap(`<mask id="m0"/>` + chain(`<mask id="m%d">`+all+`mask="url(#m%[2]d)"/>`+all+`mask="url(#m%[2]d)"/></mask>`, 40) + all + `mask="url(#m40)"/>`), true},
		{"selectors", wrap(`<style>a ` + strings.Repeat("g ", 40) + `{fill:red}</style>` + strings.Repeat("<g>", 200) + strings.Repeat("</g>", 200)), true},
		{"rules", wrap(`<style>` + strings.Repeat("*{fill:red}", 5000) + `</style>` + strings.Repeat("<g/>", 5000)), true},
		{"variables", wrap(`<g style="--a:` + strings.Repeat("var(--a)", 500) + `">` + strings.Repeat(`<g fill="var(--a)"/>`, 500) + `</g>`), true},
		{"blur radius", wrap(filtered(vast, `<feGaussianBlur stdDeviation="1e30"/>`)), false},
		{"morphology radius", wrap(filtered(vast, `<feMorphology operator="dilate" radius="1e9"/><feOffset dx="1e30"/>`)), false},
		{"tiny dashes", wrap(all + `stroke="red" stroke-dasharray="1e-7"/>`), false},
		{"stroke width", wrap(`<path d="M0 0C1e9 0-1e9 9 9 9s1e30 1 1 1" stroke="red" stroke-width="1e30" stroke-linejoin="round"/>`), false},
		{"scale", wrap(`<circle r="1e30" transform="scale(1e38)scale(1e38)" stroke="red" opacity=".5"/>`), false},
	}
}

func TestSmallFilesCannotCostMuch(t *testing.T) {
	for _, c := range costlyFiles(t) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _, err := tryRender(t, c.data, 256)
		runtime.ReadMemStats(&after)
		if d, _ := errors.AsType[diag.Diagnostic](err); (err != nil) != c.refused || c.refused && d.Code != CodeLimit {
			t.Errorf("%s: %v", c.name, err)
		}
		if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; allocated > 200 {
			t.Errorf("%s: %d MiB were allocated in all", c.name, allocated)
		}
	}
}

func TestLayersAreBounded(t *testing.T) {
	_, _, err := tryRender(t, wrap(strings.Repeat(`<g opacity=".9">`, 250)+`<circle r="99"/>`+strings.Repeat("</g>", 250)), 512)
	if d, _ := errors.AsType[diag.Diagnostic](err); d.Code != CodeLimit || !strings.Contains(d.Cause, "nest") {
		t.Error(err)
	}
}

// BenchmarkCostlyFiles shows how long each takes to be refused or drawn.
func BenchmarkCostlyFiles(b *testing.B) {
	for _, c := range costlyFiles(b) {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, _, err := tryRender(b, c.data, 256); (err != nil) != c.refused {
					b.Fatal(err)
				}
			}
		})
	}
}

// checkAnyFile wants a diagnostic, or else the same picture twice.
func checkAnyFile(t *testing.T, data []byte) (drawn bool) {
	Sniff(data)
	d, err := Parse(t.Context(), data)
	if err == nil {
		first, second := pixel.New(33, 24, pixel.U8), pixel.New(33, 24, pixel.U8)
		if err = d.Render(t.Context(), first, nil); err == nil {
			if _, err := d.Silhouette(t.Context(), 33, 24); err != nil && len(diag.List(err, "")[0].Code) == 0 {
				t.Fatalf("%v is no diagnostic", err)
			}
			if d.Render(t.Context(), second, nil) != nil || !bytes.Equal(first.U8, second.U8) || !(d.Width > 0 && d.Height > 0) {
				t.Fatalf("%s\ndraws differently the second time, or has no size", data)
			}
		}
	}
	if _, ok := errors.AsType[diag.Diagnostic](err); err != nil && !ok {
		t.Fatalf("%v is no diagnostic", err)
	}
	return err == nil
}

func TestWildNumbersDrawOrAreRefused(t *testing.T) {
	wild := []string{"0", "-0", "-1", "1e-38", "1e-320", "1e9", "-3e38", "3e38", "1e999", "", "50%", ".5", "360"}
	number := regexp.MustCompile(`[" (,:][0-9.]+`)
	r := rand.New(rand.NewPCG(1, 2))
	drawn, tried := 0, 0
	for _, path := range svgFiles(t, "testdata") {
		data := readFile(t, path)
		start := bytes.Index(data, []byte("<svg"))
		for range 150 {
			body := number.ReplaceAllFunc(data[start:], func(old []byte) []byte {
				if r.IntN(16) > 0 {
					return old
				}
				return []byte(string(old[:1]) + wild[r.IntN(len(wild))])
			})
			if tried++; checkAnyFile(t, append(data[:start:start], body...)) {
				drawn++
			}
		}
	}
	if t.Logf("%d of %d were drawn", drawn, tried); drawn < tried*9/10 {
		t.Error("too few")
	}
}

func FuzzFile(f *testing.F) {
	for _, path := range svgFiles(f, "testdata") {
		f.Add(readFile(f, path))
	}
	f.Add([]byte(`<!DOCTYPE svg [<!ENTITY a "1"><!ENTITY b SYSTEM 'c'>]><svg><circle r="&a;"/></svg>`))
	f.Fuzz(func(t *testing.T, data []byte) { checkAnyFile(t, data) })
}

// FuzzShape spends no time on broken XML.
func FuzzShape(f *testing.F) {
	f.Add("M1 1C9 0 0 9 30 30s1 2 3 4a5 6 7 019 9t1 1z", "stroke:red;stroke-dasharray:1 2%;transform:rotate(3deg)skewX(4)", `g>#p.a:not([d^=M]):nth-child(2n+1),\31 {fill:var(--a,hsl(1 2% 3%))!important}`)
	f.Add("M5 5h30v30z", "fill:url(#g);filter:url(#f);opacity:.5;stroke-width:2em", "@media all{stop{stop-color:#1234}*{--a:red}}")
	f.Fuzz(func(t *testing.T, path, inline, sheet string) {
		checkAnyFile(t, wrap(`<radialGradient id="g" fx="0"><stop/><stop offset="1"/></radialGradient><filter id="f"><feDropShadow/></filter>`+
			`<style>`+sheet+`</style><g><path id="p" class="a" d="`+path+`" style="`+inline+`"/></g>`))
	})
}
