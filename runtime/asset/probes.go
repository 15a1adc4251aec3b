package asset

import (
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/resource"
)

// BakedLight is the probes that were baked from a scene.
type BakedLight struct {
	Loaded *render.Probes // nil without a renderer

	field *resource.ProbeField // from reading until uploading
}

// Probes loads baked light. There is no placeholder.
var Probes = &Kind[BakedLight]{
	Type: resource.TypeProbes,
	Read: func(j *Job) (*BakedLight, error) {
		b := new(BakedLight)
		if !j.Draws {
			return b, nil
		}
		data, err := j.Read()
		if err == nil {
			b.field, err = resource.UnpackProbes(data)
		}
		return b, err
	},
	Upload: func(l *Library, b *BakedLight) (err error) {
		b.Loaded, err = l.Renderer().NewProbes(b.field)
		b.field = nil
		return err
	},
	Destroy: func(b *BakedLight) { b.Loaded.Destroy() },
}
