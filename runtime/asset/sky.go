package asset

import (
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/resource"
)

// A Sky is a texture that was cooked as a panorama with its light.
type Sky struct {
	Loaded *render.Panorama // nil without a renderer

	layout          *resource.CookedSky
	backdrop, light []byte // from reading until uploading
}

// Skies loads skies. There is no placeholder.
var Skies = &Kind[Sky]{
	Type: resource.TypeTexture,
	Read: func(j *Job) (*Sky, error) {
		s := new(Sky)
		if !j.Draws {
			return s, nil
		}
		data, err := j.Read()
		if err == nil {
			s.layout, s.backdrop, s.light, err = resource.UnpackSky(data)
		}
		return s, err
	},
	Upload: func(l *Library, s *Sky) (err error) {
		s.Loaded, err = l.Renderer().NewPanorama(s.layout, s.backdrop, s.light)
		s.backdrop, s.light = nil, nil
		return err
	},
	Destroy: func(s *Sky) { s.Loaded.Destroy() },
}
