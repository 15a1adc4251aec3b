package report

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"image"
	"image/png"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/texture"
	"github.com/gibbon-engine/gibbon/disk/disktest"
	"github.com/gibbon-engine/gibbon/extract"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/vfs"
)

// hostile names would end the element or the string that they stand in, if they could.
var hostile = []string{
	`</script><img src=x onerror=alert(1)>`, `</title></h1><b>bold</b>`, `<!--<script>`, `"'&amp;\`, "line\u2028and\u2029paragraph", "{{.Script}} ${alert(1)}", "__proto__",
}

// hostileBuild has each name wherever a user's text can stand, and one ordinary asset that pulls them in.
func hostileBuild() *build {
	b := &build{Project: strings.Join(hostile, " "), Quality: "fast", Problems: hostile}
	b.Assets = []asset{{Path: "main", Type: "scene", Bundle: "game.gpkg", Size: 900, Stored: 900, Via: -1}}
	for i, name := range hostile {
		b.Assets = append(b.Assets, asset{Path: "content/" + name, Type: name, Source: name, Bundle: "game.gpkg", Size: 2000, Stored: int64(1000 + i)})
	}
	return b
}

var scripts = regexp.MustCompile(`(?is)<script[^>]*>(.*?)</script`)

// dataOf returns the build that a page's script will read.
func dataOf(t *testing.T, page []byte) (b build) {
	t.Helper()
	fixture.Check(t, json.Unmarshal(scripts.FindSubmatch(page)[1], &b))
	return b
}

func TestNamesStayText(t *testing.T) {
	want := hostileBuild()
	page, err := render(want)
	fixture.Check(t, err)
	plain, err := render(&build{})
	fixture.Check(t, err)
	for _, markup := range []string{"<", ">", "\u2028", "\u2029"} {
		if markup[0] > 0x7f { // They end a line only in a script.
			page, plain = bytes.Join(scripts.FindAll(page, -1), nil), bytes.Join(scripts.FindAll(plain, -1), nil)
		}
		if got, want := bytes.Count(page, []byte(markup)), bytes.Count(plain, []byte(markup)); got != want {
			t.Errorf("the page has %q %d times, and %d times without names", markup, got, want)
		}
	}
	if got := dataOf(t, page); got.Project != want.Project || !slices.Equal(got.Problems, want.Problems) || !slices.Equal(got.Assets, want.Assets) {
		t.Errorf("the names came back as %+v", got)
	}
}

func TestThePolicyAllowsThePagesOwnScriptAndNothingElse(t *testing.T) {
	page, err := render(hostileBuild())
	fixture.Check(t, err)
	sum := sha256.Sum256(scripts.FindAllSubmatch(page, -1)[1][1])
	want := "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	if got := html.UnescapeString(string(regexp.MustCompile(`Policy" content="([^"]*)"`).FindSubmatch(page)[1])); got != want {
		t.Errorf("got the policy %q, want %q", got, want)
	}
}

// side is no multiple of a block's.
const side = 70

// cookShipyard cooks a model with a texture, and three textures that are roots, and returns the report.
func cookShipyard(t *testing.T) (*project.Project, []byte) {
	p, err := project.Init(t.TempDir(), project.Options{Disk: disktest.Quick{}}, project.InitOptions{})
	fixture.Check(t, err)
	fixture.Write(t, p.Abs("gibbon.json"), []byte(`{"gibbon": 1, "id": "00112233445566778899aabbccddeeff", "name": "shipyard",
		"start": "source/ship.gltf", "roots": ["content/art"], "import": [{"match": "source/art/gray.png", "set": {"usage": "gray"}},
		{"match": "source/art/data.png", "set": {"usage": "data"}}, {"match": "source/art/ui.png", "set": {"usage": "ui"}}]}`))
	fixture.Write(t, p.Abs("source/ship.gltf"), fixture.GLTF(fixture.Object{Name: "Hull", Image: "wood.png"}))
	for i, name := range []string{"wood", "art/gray", "art/data", "art/ui"} {
		fixture.Write(t, p.Abs("source/"+name+".png"), fixture.Encode(fixture.Image(i, side, side), png.BestSpeed))
	}
	options := cook.Options{Details: true, Cache: cache.New(t.TempDir())}
	result, err := cook.Cook(t.Context(), p, options)
	fixture.Check(t, err)
	page, err := HTML(t.Context(), p, options, result)
	fixture.Check(t, err)
	return p, page
}

func TestThePageAgreesWithTheBundle(t *testing.T) {
	p, page := cookShipyard(t)
	mount, err := vfs.Open(p.Abs(project.BuildDir))
	fixture.Check(t, err)
	defer mount.Close()
	decode := func(data []byte) image.Image {
		m, err := png.Decode(bytes.NewReader(data))
		fixture.Check(t, err)
		return m
	}
	assets, formats := dataOf(t, page).Assets, map[string]string{}
	for _, a := range assets {
		shipped, err := vfs.Lookup(mount, a.Path)
		fixture.Check(t, err)
		data, err := shipped.Read()
		if fixture.Check(t, err); a.Size != int64(len(data)) || a.Bundle != "game.gpkg" || a.Stored == 0 {
			t.Errorf("%+v has %d bytes in the bundle", a, len(data))
		}
		if a.Texture == nil {
			continue
		}
		formats[a.Source] = fmt.Sprintf("%s %dx%d", a.Texture.Format, a.Texture.Width, a.Texture.Height)
		file, err := extract.File(mount, shipped, ".png", 0)
		fixture.Check(t, err)
		channels := 3
		if a.Texture.Format == "bc4" {
			channels = 1
		}
		if want := directPSNR(decode(fixture.Read(t, p.Abs(a.Source))), decode(file), channels); math.Abs(a.Texture.PSNR-want) > 0.01 {
			t.Errorf("%s: the page says %v dB, and the shipped picture has %.3f", a.Path, a.Texture.PSNR, want)
		}
	}
	const want = "map[source/art/data.png:bc7 70x70 source/art/gray.png:bc4 70x70 source/art/ui.png:rgba8 70x70 source/wood.png:bc7 70x70]"
	if got := fmt.Sprint(formats); got != want {
		t.Errorf("got the textures %s", got)
	}
	var chain []string
	for at := slices.IndexFunc(assets, func(a asset) bool { return a.Source == "source/wood.png" }); at >= 0; at = assets[at].Via {
		chain = append(chain, assets[at].Type)
	}
	if !slices.Equal(chain, []string{"texture", "material", "mesh", "scene"}) {
		t.Errorf("the texture ships because of %q", chain)
	}
}

func TestAReportCooksOnlyWhatItComparesWithAndOnlyOnce(t *testing.T) {
	p, _ := cookShipyard(t)
	var runs atomic.Int64
	counted := texture.Cooker()
	counted.Cook = func(ctx context.Context, job *cooker.Job) ([]byte, error) {
		runs.Add(1)
		return texture.Cooker().Cook(ctx, job)
	}
	options := cook.Options{Details: true, Out: t.TempDir(), Cache: cache.New(t.TempDir()), Cookers: append(cook.StockCookers(), counted)}
	result, err := cook.Cook(t.Context(), p, options)
	fixture.Check(t, err)
	for _, want := range []int64{3, 0} { // Three of the four textures are compressed.
		runs.Store(0)
		_, err := HTML(t.Context(), p, options, result)
		if fixture.Check(t, err); runs.Load() != want {
			t.Errorf("the report cooked %d textures, want %d", runs.Load(), want)
		}
	}
}

// directPSNR compares the first channels of two pictures. It is zero where they are equal.
func directPSNR(a, b image.Image, channels int) float64 {
	sum := 0
	for i := range side * side {
		r, g, bl, _ := a.At(i%side, i/side).RGBA()
		r2, g2, bl2, _ := b.At(i%side, i/side).RGBA()
		for _, d := range []int{int(r>>8) - int(r2>>8), int(g>>8) - int(g2>>8), int(bl>>8) - int(bl2>>8)}[:channels] {
			sum += d * d
		}
	}
	if sum == 0 {
		return 0
	}
	return 10 * math.Log10(255*255*float64(channels*side*side)/float64(sum))
}
