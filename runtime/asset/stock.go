package asset

import (
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/text"
)

// The kinds that need no renderer.
var (
	// Scenes gives a scene without what it refers to.
	Scenes     = Data[resource.Scene](resource.TypeScene)
	Skins      = Data[resource.Skin](resource.TypeSkin)
	Animations = Data[resource.CookedAnimation](resource.TypeAnimation)
	// Fonts gives nil for one that failed, in whose place UI uses its built-in font.
	Fonts = &Kind[text.Font]{Type: resource.TypeFont, Read: func(j *Job) (*text.Font, error) {
		data, err := j.Read()
		if err != nil {
			return nil, err
		}
		return text.Load(data)
	}}
)
