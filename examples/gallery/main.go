// Gallery shows every widget in a docked window, or writes a picture of it.
//
//	go run ./examples/gallery [-scale 2] [-light] [-capture FILE.png]
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"image/png"
	"os"

	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/desktop"
)

func main() {
	scale := flag.Float64("scale", 0, "pixels for each point; 0 follows the display")
	light := flag.Bool("light", false, "use the light theme")
	capture := flag.String("capture", "", "write a PNG `file`, with no display")
	flag.Parse()
	if err := run(float32(*scale), *light, *capture); err != nil {
		fmt.Fprintln(os.Stderr, "gallery:", err)
		os.Exit(1)
	}
}

func run(scale float32, light bool, capture string) (err error) {
	app, err := desktop.Open(desktop.Options{Title: "Gibbon widgets", Width: 1100, Height: 720, Scale: scale, Headless: capture != ""})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, app.Close()) }()
	if newGallery(app); light {
		app.UI.SetTheme(ui.Light())
	}
	if capture == "" {
		return app.Run(context.Background())
	}
	picture, err := app.Capture()
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	return os.WriteFile(capture, file.Bytes(), 0o666)
}
