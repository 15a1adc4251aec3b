// Package report writes one self-contained HTML page about a build: a treemap
// of its bundles, sizes by type and folder, texture quality, cook times, and the
// chain that pulled each asset in.
//
// The page holds the build as JSON data, and its script puts names into the
// document only as text. Its content security policy allows that one script and
// no request.
package report

import (
	"bytes"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

//go:embed page.html page.css page.js
var files embed.FS

// build is what the page's script reads.
type build struct {
	Project string  `json:"project"`
	Quality string  `json:"quality"`
	Bytes   int64   `json:"bytes"`
	Cooked  int     `json:"cooked"`
	Cached  int     `json:"cached"`
	Seconds float64 `json:"seconds"`
	// Problems are the cook's diagnostics.
	Problems []string `json:"problems"`
	Assets   []asset  `json:"assets"`
}

type asset struct {
	Path    string  `json:"path"`
	Variant string  `json:"variant,omitempty"`
	Type    string  `json:"type"`
	Source  string  `json:"source,omitempty"`
	Bundle  string  `json:"bundle"`
	Size    int64   `json:"size"`
	Stored  int64   `json:"stored"`
	Seconds float64 `json:"seconds"`
	// Via is the position of the asset that pulled it in, or -1 for a root.
	Via     int      `json:"via"`
	Texture *Quality `json:"texture,omitempty"`
}

// HTML returns the page for a cook that was run with Options.Details.
func HTML(ctx context.Context, p *project.Project, options cook.Options, result *cook.Result) ([]byte, error) {
	state, err := p.Read(ctx)
	if err != nil {
		return nil, err
	}
	qualities, err := measure(ctx, state, options, result.Assets)
	if err != nil {
		return nil, err
	}
	b := build{
		Project: state.Settings().Name, Quality: options.Quality.String(), Bytes: result.Bytes, Cooked: result.Cooked, Cached: result.Cached,
		Seconds: result.Took.Seconds(), Problems: []string{}, Assets: make([]asset, len(result.Assets)),
	}
	for _, d := range result.Diagnostics {
		b.Problems = append(b.Problems, d.Report())
	}
	at := map[resource.GUID]int{{}: -1}
	for i, a := range result.Assets {
		at[a.GUID] = i
	}
	for i, a := range result.Assets {
		b.Assets[i] = asset{a.Path, "", a.Type, a.Source, a.Bundle, a.Size, a.Stored, a.Took.Seconds(), at[a.Via], qualities[i]}
		if a.Variant != 0 {
			b.Assets[i].Variant = a.Variant.String()
		}
	}
	return render(&b)
}

func render(b *build) ([]byte, error) {
	text := func(name string) []byte {
		data, _ := files.ReadFile(name) // It is embedded.
		return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	page, err := template.New("").Parse(string(text("page.html")))
	if err != nil {
		return nil, err
	}
	script := text("page.js")
	sum := sha256.Sum256(script)
	var out bytes.Buffer
	err = page.Execute(&out, struct {
		Build      *build
		Style      template.CSS
		Script     template.JS
		ScriptHash string
	}{b, template.CSS(text("page.css")), template.JS(script), base64.StdEncoding.EncodeToString(sum[:])})
	return out.Bytes(), err
}
