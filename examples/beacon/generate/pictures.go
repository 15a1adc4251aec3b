package main

import (
	"image"
	"image/color"
	"math"

	"github.com/gibbon-engine/gibbon/examples/internal/craft"
)

func pictures(files *craft.Files) {
	files.PNG("skies/dusk.png", sky(0xffd3a0, 0xf59c9c, 0x6f86d6, 0xffe8cf))
	files.PNG("skies/night.png", sky(0x7f9ce0, 0x4f5fb8, 0x2c3580, 0x8f9fdc))
	icon := func(name, body string) {
		files.Put("icons/"+name+".svg", []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="96" height="96" viewBox="0 0 24 24">`+body+"</svg>\n"), nil)
	}
	icon("heart", `<path d="M12 21C5 16 2 12.5 2 8.5a5.2 5.2 0 0 1 10-2a5.2 5.2 0 0 1 10 2c0 4-3 7.5-10 12.5z" fill="#f2504b"/><circle cx="7" cy="8" r="1.7" fill="#ffb3a6"/>`)
	icon("ember", `<path d="M12 1l4 7l3.5 7l-2.5 6l-5 2l-5-2l-2.5-6l3.5-7z" fill="#ff8a1f"/><path d="M12 9l3.5 7l-1 3.5l-2.5 1l-2.5-1l-1-3.5z" fill="#ffe27a"/>`)
}

// sky is a panorama that goes from the horizon's colour to the zenith's, with bands of cloud.
func sky(horizon, low, zenith, cloud int) image.Image {
	const width, height = 512, 256
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for n := range width * height {
		u, up := (float64(n%width)+0.5)/width, 1-2*(float64(n/width)+0.5)/height
		c := craft.Blend(craft.Blend(craft.RGB(horizon), craft.RGB(low), craft.Ramp(0, 0.1, up)), craft.RGB(zenith), craft.Ramp(0.04, 0.32, up))
		for i := range 26 {
			across := math.Remainder(u-craft.Random(i, 0, 9), 1) / (0.025 + 0.04*craft.Random(i, 1, 9))
			above := (up - 0.04 - 0.17*craft.Random(i, 2, 9)) / 0.013
			c = craft.Blend(c, craft.RGB(cloud), 0.55*craft.Ramp(1.2, 0.2, math.Hypot(across, above)))
		}
		c = craft.Blend(c, craft.RGB(zenith).Scale(0.7), craft.Ramp(-0.03, -0.3, up))
		picture.SetRGBA(n%width, n/width, color.RGBA{craft.Level(c[0]), craft.Level(c[1]), craft.Level(c[2]), 255})
	}
	return picture
}
