package svg

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// wrap returns a drawing of 40×40 whose body starts on line 1.
func wrap(body string) []byte {
	return []byte(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 40 40">` + body + `</svg>`)
}

func gzipped(t testing.TB, data []byte) []byte {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	if _, err := w.Write(data); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func TestCascade(t *testing.T) {
	// Each must make the rect lime. Its attributes follow the last bar.
	for _, c := range []string{
		`rect{fill:lime}|fill="red"`,
		`rect{fill:red}|style="fill:lime"`,
		`.a{fill:lime} rect{fill:red}|`,
		`#r{fill:lime} .a.b{fill:red}|`,
		`.b{fill:red} .a{fill:lime}|`,
		`rect{fill:lime ! important} #r{fill:red}|style="fill:red"`,
		`#r{fill:red!important}|style="fill:lime!important;fill:red"`,
		`svg rect{fill:lime} svg>rect{fill:red}|`,
		`circle, g > .a{fill:lime}|`,
		`desc+rect{fill:lime} title+rect{fill:red}|`,
		`title~rect{fill:lime}|`,
		`:root *:last-child{fill:lime} rect:first-child{fill:red} rect:hover{fill:red}|`,
		`rect:nth-child(2n+1){fill:lime} rect:nth-child(even){fill:red} rect:nth-child(-n+2){fill:red}|`,
		`rect:not(.z){fill:lime} rect:not(#r){fill:red}|`,
		`[k][k="en-x y"][k~=y][k|=en][k^=en][k$=y][k*="-x"]{fill:lime} [k=en]{fill:red}|k="en-x y"`,
		`.\31 a\:b{FILL:LIME}|`,
		`/* .a{fill:red} */ @font-face{font-family:x} @media screen{.a{fill:/**/lime}}|`,
		`g{color:lime}|fill="currentColor"`,
		`g{fill:currentColor;color:red}|color="lime"`,
		`g{fill:lime;opacity:1} rect{fill:red}|style="fill:inherit;opacity:inherit"`,
		`g{fill:lime;fill-opacity:0} rect{fill:unset;fill-opacity:initial}|fill="red"`,
		`:root{--x:rgb(0,255,0);--y:var(--x)}|fill="var(--y, red)"`,
		`|style="fill: light-dark(rgb(0, 255, 0), red)"`,
		`|fill="var(--missing, rgb(0 255 0))"`,
		`|fill="#0F0F"`, `|fill="#00ff00ff"`, `|fill="rgb(0%,100%,0%)"`, `|fill="rgb(0 300 -4 / 100%)"`,
		`|fill="hsl(480,100%,50%)"`, `|fill="hsla(-240deg 100% 50% / 1)"`, `|fill="#0f0 icc-color(x, 1, 0)"`,
	} {
		bar := strings.LastIndex(c, "|")
		sheet, attrs := c[:bar], c[bar+1:]
		d, m := render(t, wrap(`<g><title/><desc/><rect id="r" class="a b 1a:b" width="40" height="40" `+attrs+`/></g><style>`+sheet+`</style>`), 4)
		if got := m.NRGBAAt(1, 1); got != (color.NRGBA{G: 255, A: 255}) || len(d.Warnings) > 0 {
			t.Errorf("%s: %v, with the warnings %v", c, got, d.Warnings)
		}
	}
}

func TestEquivalentDrawingsLookAlike(t *testing.T) {
	const (
		square = `<rect x="10" y="10" width="20" height="20" `
		wide   = `<filter id="f" filterUnits="userSpaceOnUse" x="-40" y="-40" width="120" height="120">`
	)
	for name, pair := range map[string][2]string{
		"units":            {`<rect x="25%" y="7.5pt" width="2em" height="0.52917cm" font-size="10"/>`, square + `/>`},
		"relative path":    {`<path d="m10,10 20,0v2e1h-20z"/>`, square + `/>`},
		"packed arc flags": {`<path d="M10 20a10 10 0 0120 0 10 10 0 11-20 0"/>`, `<circle cx="20" cy="20" r="10"/>`},
		"small radii grow": {`<path d="M10 20A1 1 0 0 1 30 20 1 1 0 0 1 10 20"/>`, `<circle cx="20" cy="20" r="10"/>`},
		"CSS transform":    {square + `style="transform:rotate(0.125turn);transform-origin:center;transform-box:fill-box"/>`, square + `transform="rotate(45 20 20)"/>`},
		"slice":            {`<svg x="10" y="10" width="20" height="20" viewBox="0 0 2 1" preserveAspectRatio="xMaxYMin slice"><rect x="1" width="9" height="9"/></svg>`, square + `/>`},
		"symbol":           {`<symbol id="s" viewBox="0 0 1 1"><rect width="5" height="5"/></symbol><use href="#s" x="10" y="10" width="20" height="20"/>`, square + `/>`},
		"switch":           {`<switch><circle systemLanguage="de" r="99"/>` + square + `systemLanguage="fr, en-GB"/><circle r="99"/></switch>`, square + `/>`},
		"paint order":      {square + `stroke="red" stroke-width="8" paint-order="stroke"/>`, `<rect x="6" y="6" width="28" height="28" fill="red"/>` + square + `/>`},
		"path length":      {`<path d="M10 20h20" pathLength="4" stroke="red" stroke-dasharray="1"/>`, `<path d="M10 20h5m5 0h5" stroke="red"/>`},
		"crisp edges":      {`<rect x="10.1" y="9.9" width="20" height="20" shape-rendering="crispEdges"/>`, square + `/>`},
		"group opacity":    {`<g opacity=".5">` + square + `fill="red"/>` + square + `/></g>`, square + `fill-opacity=".5"/>`},
		"background":       {`<style>:root{background:none;background-color:red}</style>` + square + `style="background:blue"/>`, `<circle r="99" fill="red"/>` + square + `/>`},
		// librsvg 2.54 departs from the specification in the pattern, and where a contour closes.
		"pattern with a view": {
			`<pattern id="p" width=".5" height="100%" viewBox="0 0 1 1"><rect width="1" height="1"/></pattern>` + square + `fill="url(#p)"/>`, `<rect x="10" y="15" width="20" height="10"/>`,
		},
		"markers between fill and stroke": {
			`<marker id="m" overflow="visible" markerUnits="userSpaceOnUse"><rect width="8" height="8" fill="blue"/></marker>` +
				`<path d="M10 10h20v20h-20z" stroke="red" stroke-width="4" marker-start="url(#m)" paint-order="fill markers"/>`,
			square + `/><rect x="10" y="10" width="8" height="8" fill="blue"/>` + square + `fill="none" stroke="red" stroke-width="4"/>`,
		},
		"marker where a contour closes": {
			`<marker id="m" overflow="visible"><rect width="4" height="4"/></marker><path d="M10 10h9zM30 30h5" marker-mid="url(#m)"/>`, `<path d="M10 10h4v4h-4zm9 0h4v4h-4zM30 30h4v4h-4z"/>`,
		},
		"clip of a clipped viewport": {
			`<clipPath id="c"><rect x="10" y="10" width="99" height="99"/></clipPath><svg width="30" height="30" clip-path="url(#c)"><circle r="99"/></svg>`, square + `/>`,
		},
		"turned clip": {
			`<clipPath id="c">` + square + `transform="rotate(45 20 20)"/></clipPath><circle r="99" clip-path="url('#c')"/>`, square + `transform="rotate(45 20 20)"/>`,
		},
		"turned blur": {
			wide + `<feGaussianBlur stdDeviation="3 0"/></filter>` + square + `filter="url(#f)" transform="rotate(90 20 20)"/>`,
			wide + `<feGaussianBlur stdDeviation="0 3"/></filter>` + square + `filter="url(#f)"/>`,
		},
		"offset from outside the picture": {wide + `<feOffset dx="40"/></filter><rect x="-30" y="10" width="20" height="20" filter="url(#f)"/>`, square + `/>`},
		"erosion":                         {wide + `<feMorphology radius="5"/></filter><rect x="5" y="5" width="30" height="30" filter="url(#f)"/>`, square + `/>`},
		"drop shadow": {
			wide + `<feDropShadow dx="3" dy="4" stdDeviation="1" flood-color="blue"/></filter>` + square + `fill="red" filter="url(#f)"/>`,
			wide + `<feGaussianBlur stdDeviation="1"/></filter><rect x="13" y="14" width="20" height="20" fill="blue" filter="url(#f)"/>` + square + `fill="red"/>`,
		},
	} {
		d, got := render(t, wrap(pair[0]), 80)
		_, want := render(t, wrap(pair[1]), 80)
		if off := shareOff(got, want, 6); off > 0 || len(d.Warnings) > 0 || slices.Max(want.Pix) == 0 {
			t.Errorf("%s: %.1f%% of pixels differ; warnings: %v", name, 100*off, d.Warnings)
		}
	}
}

func TestOwnSize(t *testing.T) {
	for attrs, want := range map[string]point{
		`width="1in" height="12pt"`:                    {X: 96, Y: 16},
		`viewBox="5,5,30,20"`:                          {X: 30, Y: 20},
		`viewBox="0 0 30 20" width="100%" height="1%"`: {X: 30, Y: 20},
		`viewBox="0 0 30 20" width="60"`:               {X: 60, Y: 40},
		`viewBox="0 0 30 20" style="height:9px"`:       {X: 30, Y: 20},
		``:                                             {X: 8, Y: 10},
	} {
		d, _ := render(t, []byte(`<svg `+attrs+`><rect x="1" y="2" width="6" height="7" stroke="red" stroke-width="2"/></svg>`), 0)
		if got := (point{X: d.Width, Y: d.Height}); got != want {
			t.Errorf("%s: %v, want %v", attrs, got, want)
		}
	}
}

func TestWhatCannotBeDrawnIsNamedWithItsLine(t *testing.T) {
	const shape = `<path d="M1 1h9v9z" `
	for _, c := range []struct {
		part string
		code diag.Code
		word string
	}{
		{`<text>Hi</text>`, CodeUnsupported, "<text>"},
		{`<text><tspan>Hi</tspan></text>`, CodeUnsupported, "<text>"},
		{`<flowRoot><flowPara>Hi</flowPara></flowRoot>`, CodeUnsupported, "<flowRoot>"},
		{`<foreignObject width="9" height="9"><p xmlns="http://www.w3.org/1999/xhtml"/></foreignObject>`, CodeUnsupported, "<foreignObject>"},
		{`<defs><hatch id="p"/></defs>` + shape + `fill="url(#p)"/>`, CodeUnsupported, "<hatch>"},
		{`<pattern id="p" width="1" height="1">` + shape + `fill="url(#p)"/></pattern>` + shape + `fill="url(#p)"/>`, CodeReference, "itself"},
		{`<meshgradient id="p"/>`, CodeUnsupported, "<meshgradient>"},
		{`<marker id="m">` + shape + `marker-end="url(#m)"/></marker>` + shape + `marker-end="url(#m)"/>`, CodeReference, "itself"},
		{`<filter id="f"><feTurbulence/></filter>` + shape + `filter="url(#f)"/>`, CodeUnsupported, "<feTurbulence>"},
		{`<filter id="f"><feOffset in="BackgroundImage"/></filter>` + shape + `filter="url(#f)"/>`, CodeUnsupported, "BackgroundImage"},
		{shape + `style="filter:sepia(1)"/>`, CodeUnsupported, "sepia"},
		{shape + `clip-path="circle()"/>`, CodeUnsupported, "circle()"},
		{shape + `stroke="red" vector-effect="non-scaling-stroke" transform="scale(2)"/>`, CodeUnsupported, "non-scaling-stroke"},
		{shape + `><animate attributeName="d"/></path>`, CodeUnsupported, "<animate>"},
		{`<style>path:has(a){fill:red}</style>`, CodeUnsupported, ":has"},
		{`<style>@media print{path{fill:red}}</style>`, CodeUnsupported, "@media"},
		{`<image width="9" height="9" href="data:image/gif;base64,R0lGODlh"/>`, CodeUnsupported, "<image>"},
		{`<image width="9" height="9" href="photo.png"/>`, CodeReference, "photo.png"},
		{`<use xlink:href="other.svg#a"/>`, CodeReference, "other.svg"},
		{`<style>@import url(theme.css);</style>`, CodeReference, "style sheet"},
		{shape + `fill="url(#gone)"/>`, CodeReference, "#gone"},
		{shape + `mask="url(#gone)"/>`, CodeReference, "#gone"},
		{`<g id="g"><use href="#g"/></g>`, CodeReference, "itself"},
		{`<clipPath id="c" clip-path="url(#c)">` + shape + `/></clipPath>` + shape + `clip-path="url(#c)"/>`, CodeReference, "itself"},
		{`<linearGradient id="a" href="#a"/>` + shape + `fill="url(#a)"/>`, CodeReference, "circle"},
		{`<clipPath id="c"><g/></clipPath>` + shape + `clip-path="url(#c)"/>`, CodeValue, "<g>"},
		{`<path d="M1 1h9v9 oops"/>`, CodeValue, "oops"},
		{shape + `fill="lab(1 2 3)"/>`, CodeValue, "lab("},
		{`<circle r="3vw"/>`, CodeValue, "3vw"},
		{shape + `stroke="red" stroke-dasharray="1e-9"/>`, CodeLimit, "dashes"},
	} {
		d, m := render(t, wrap("\n<!-- one\ntwo -->\n"+c.part+"\n"+`<rect x="30" y="30" width="10" height="10"/>`), 0)
		if len(d.Warnings) != 1 || d.Warnings[0].Code != c.code || d.Warnings[0].Place != "line 4" ||
			!strings.Contains(d.Warnings[0].Cause, c.word) || d.Warnings[0].Remedy == "" {
			t.Errorf("%s: %v", c.part, d.Warnings)
		}
		if m.NRGBAAt(35, 35).A != 255 {
			t.Errorf("%s: the rest is not drawn", c.part)
		}
	}
}

func TestWarningsNameEachPlaceOnceAndKeepLines(t *testing.T) {
	d, _ := render(t, []byte("<!DOCTYPE svg [\n<!ENTITY a 'x\ny'>\n<!ENTITY b SYSTEM 'part.txt'>\n]>\n"+
		"<svg><text id='t'>&a;&b;</text>\n<use href='#t'/><style>\n\nsvg{fill:nope}</style></svg>"), 0)
	var places []string
	for _, w := range d.Warnings {
		places = append(places, w.Place)
	}
	if want := []string{"line 4", "line 6", "line 9"}; !slices.Equal(places, want) {
		t.Errorf("%v, want %v", d.Warnings, want)
	}
	if d, _ = render(t, wrap(strings.Repeat("<text>a</text>\n", 500)), 0); len(d.Warnings) != maxWarnings+1 {
		t.Errorf("%d warnings", len(d.Warnings))
	}
}

func TestEveryWayOfSavingGivesTheSamePicture(t *testing.T) {
	const body = "\n<svg viewBox='0 0 9 9'>\n<circle id='café' r='4'/>\n<use href='#caf&#233;' x='5'/></svg>\n"
	declared := func(name string) []byte { return []byte(`<?xml version="1.0" encoding="` + name + `"?>` + body) }
	utf16 := func(order unicode.Endianness) []byte {
		data, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(declared("UTF-16"))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	_, want := render(t, []byte(body), 0)
	for name, data := range map[string][]byte{
		"BOM":        []byte("\ufeff" + body),
		"CRLF":       bytes.ReplaceAll(declared("utf-8"), []byte("\n"), []byte("\r\n")),
		"UTF-16LE":   utf16(unicode.LittleEndian),
		"UTF-16BE":   utf16(unicode.BigEndian),
		"ISO-8859-1": bytes.ReplaceAll(declared("ISO-8859-1"), []byte("é"), []byte{0xe9}),
		"svgz":       gzipped(t, declared("UTF-8")),
		"entity":     []byte(`<!-- a > b --><!DOCTYPE svg [<!-- it's --><!ENTITY dot "<circle id='café' r='4'/>">]>` + strings.Replace(body, "<circle id='café' r='4'/>", "&dot;", 1)),
	} {
		if d, got := render(t, data, 0); !bytes.Equal(got.Pix, want.Pix) || len(d.Warnings) > 0 || !Sniff(data) {
			t.Errorf("%s: differs or is not recognised; warnings: %v", name, d.Warnings)
		}
	}
	for _, other := range []string{"", "svg", "<html><svg/></html>", "<svgs/>", "<!-- <svg>", `{"a":"<svg>"}`, gzipMagic} {
		if Sniff([]byte(other)) {
			t.Errorf("%q is taken for SVG", other)
		}
	}
}

func TestDamagedFilesAreErrors(t *testing.T) {
	whole := bytes.TrimSpace(readFile(t, "testdata/illustrator.svg"))
	packed := gzipped(t, whole)
	cases := [][]byte{[]byte("<html/>"), []byte(`<svg xmlns="urn:other"/>`), wrap("<g>"), wrap("&nope;"), packed[:len(packed)-9]}
	for n := 0; n < len(whole); n += 7 {
		cases = append(cases, whole[:n])
	}
	for _, data := range cases {
		_, err := Parse(t.Context(), data)
		if d, ok := errors.AsType[diag.Diagnostic](err); !ok || d.Code != CodeSyntax {
			t.Fatalf("%.60q, %d bytes: %v", data, len(data), err)
		}
	}
	if _, err := Parse(t.Context(), wrap("\n\n<g></a>")); err == nil || !strings.Contains(err.Error(), "line 3") {
		t.Errorf("the error does not name line 3: %v", err)
	}
}

func TestBandsJoinWithoutSeamsOnAnyNumberOfWorkers(t *testing.T) {
	const side = 2100 // two bands
	d, alone := render(t, wrap(`<filter id="f"><feGaussianBlur stdDeviation="0 .3"/></filter><path d="M20 0h.1v38h-.1z" filter="url(#f)"/>`), side)
	spread := func(n int, do func(int)) {
		if n < 2 {
			t.Errorf("%d bands", n)
		}
		var wg sync.WaitGroup
		for i := range n {
			wg.Go(func() { do(i) })
		}
		wg.Wait()
	}
	shared := pixel.New(side, side, pixel.U8)
	if err := d.Render(t.Context(), shared, spread); err != nil || !bytes.Equal(shared.U8, alone.Pix) {
		t.Fatalf("workers change the picture: %v", err)
	}
	// The blurred end lies across the seam, and must fade steadily through one half.
	for y := 1900; y < side; y++ {
		if step := int(alone.NRGBAAt(side/2+2, y-1).A) - int(alone.NRGBAAt(side/2+2, y).A); step < 0 || step > 8 {
			t.Fatalf("alpha steps by %d at row %d", step, y)
		}
	}
	if a := alone.NRGBAAt(side/2+2, side*38/40).A; a < 120 || a > 130 {
		t.Errorf("alpha is %d at the edge", a)
	}
}

func TestWideBlursFillALargePicture(t *testing.T) {
	// A backdrop of soft blobs, each of which reaches far beyond the picture.
	_, m := render(t, wrap(`<filter id="f" x="-2" y="-2" width="5" height="5"><feGaussianBlur stdDeviation="10"/></filter>`+
		strings.Repeat(`<circle cx="20" cy="20" r="10" filter="url(#f)"/>`, 4)), 1200)
	// Within one deviation lie 1 - e^-½ of a Gaussian, and four such layers let 13.5% through.
	if a := m.NRGBAAt(600, 600).A; a < 215 || a > 226 {
		t.Errorf("alpha is %d, want about 220", a)
	}
}

func TestCancellingStopsTheWork(t *testing.T) {
	d, m := render(t, wrap(`<circle r="9"/>`), 0)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, parseErr := Parse(ctx, wrap(""))
	_, shapeErr := d.Silhouette(ctx, 40, 40)
	for _, err := range []error{parseErr, shapeErr, d.Render(ctx, &pixel.Image{Width: 40, Height: 40, U8: m.Pix}, nil)} {
		if !errors.Is(err, context.Canceled) {
			t.Error(err)
		}
	}
}

func TestSilhouetteSaysWhyADrawingIsNotOneColour(t *testing.T) {
	const dot = `<circle cx="20" cy="20" r="9" `
	for body, want := range map[string]string{
		dot + `stroke="#000"/><rect width="40" height="40" fill="none"/><rect x="50" width="1" height="1" fill="red"/>`: "",
		`<clipPath id="c"><rect x="11" y="11" width="18" height="18"/></clipPath>` + dot + `clip-path="url(#c)"/>`:      "",
		dot + "/>\n" + dot + `fill="red"/>`: "line 2: a distance field holds plain shapes of one colour, and this one is #ff0000 where line 1 is #000000",
		dot + "/>" + dot + `opacity=".5"/>`: "#00000080",
		`<linearGradient id="g"><stop/><stop stop-color="red"/></linearGradient>` + dot + `fill="url(#g)"/>`: "gradient",
		`<clipPath id="c"><rect width="20" height="20"/></clipPath>` + dot + `clip-path="url(#c)"/>`:         "clip",
		`<mask id="m">` + dot + `fill="#fff"/></mask>` + dot + `mask="url(#m)"/>`:                            "mask",
	} {
		d, _ := render(t, wrap(body), 0)
		regions, err := d.Silhouette(t.Context(), 40, 40)
		if want == "" && (err != nil || len(regions) == 0) || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: %d regions and %v, want %q", body, len(regions), err, want)
		}
	}
}

func TestPixelArithmeticRoundsExactly(t *testing.T) {
	for c := range 256 {
		for a := range 256 {
			got := premultiply(uint8(c), 0, uint8(c), uint8(a))
			if want := rgba((c*a + 127) / 255); got != want|want<<16|rgba(a)<<24 {
				t.Fatalf("%d·%d gives %#x", c, a, got)
			}
			m := image.NewNRGBA(image.Rect(0, 0, 1, 1))
			if unpremultiply(m.Pix, []rgba{got}); premultiply(m.Pix[0], m.Pix[1], m.Pix[2], m.Pix[3]) != got {
				t.Fatalf("%#x does not survive straight alpha", got)
			}
		}
	}
}

func TestOnlyWhatWouldShowIsALoss(t *testing.T) {
	const shape = `<path d="M1 1h9v9z" `
	for part, lost := range map[string]bool{
		`<text y="20">Hi</text>`:                                                                      true,
		`<text x="-90" y="20">A line that reaches the page</text>`:                                    true,
		`<text x="900" y="20"><tspan x="5" y="20">Hi</tspan></text>`:                                  true,
		`<text x="900" y="20"><textPath href="#p">Hi</textPath></text>`:                               true,
		`<text x="900" y="20" transform="translate(-890)">Hi</text>`:                                  true,
		`<clipPath id="c"><text y="9">Hi</text></clipPath>` + shape + `clip-path="url(#c)"/>`:         true,
		`<pattern id="p" width="1" height="1"><text>Hi</text></pattern>` + shape + `fill="url(#p)"/>`: true,
		`<image width="9" height="9" href="photo.png"/>`:                                              true,
		`<filter id="f"><feTurbulence/></filter>` + shape + `filter="url(#f)"/>`:                      true,
		`<text x="900" y="20">A note</text>`:                                                          false,
		`<g opacity="0"><text>Hi</text></g>`:                                                          false,
		`<defs><text>Hi</text></defs><text/>`:                                                         false,
		shape + `stroke="red" vector-effect="non-scaling-stroke" transform="rotate(9)"/>`:             false,
		shape + `fill="nope"><animate attributeName="d"/></path>`:                                     false,
	} {
		if d, _ := render(t, wrap(part), 0); len(d.Losses) > 0 != lost {
			t.Errorf("%s: the losses are %v", part, d.Losses)
		}
	}
}

func TestPatternsAndMarkersThatMultiplyAreRefused(t *testing.T) {
	for _, level := range []string{
		`<marker id="a%d"><path d="M0 0h1h1h1h1h1h1h1h1h1h1h1" style="marker:url(#a%d)"/></marker>`,
		`<pattern id="a%d" width=".5" height=".5"><path d="M0 0h40v40z" fill="url(#a%d)" stroke="url(#a%[2]d)"/></pattern>`,
	} {
		var body strings.Builder
		for i := range 40 {
			fmt.Fprintf(&body, level, i, i+1)
		}
		_, _, err := tryRender(t, wrap(body.String()+`<path d="M0 0h40v40z" fill="url(#a0)" marker-end="url(#a0)"/>`), 0)
		if list := diag.List(err, ""); len(list) != 1 || list[0].Code != CodeLimit {
			t.Errorf("%s: %v", level, err)
		}
	}
}
