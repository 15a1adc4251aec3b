package extract

import (
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/gltf"
	"github.com/gibbon-engine/gibbon/resource"
)

// glbClip is an animation of one placement of a scene.
type glbClip struct {
	glbScoped
	*glbKeys
}

// glbKeys is an animation with the curves written so far, which all its placements share.
type glbKeys struct {
	*resource.CookedAnimation
	curves map[int]gltf.Curve
}

// findClips returns the animations of a scene and of those that it places, and
// marks the nodes that they move.
func (s *glbScene) findClips(root resource.GUID) (clips []glbClip) {
	keys := map[resource.Ref]*glbKeys{}
	add := func(scene *resource.Scene, scope resource.NodeID) {
		for _, ref := range scene.Animations {
			if ref.IsZero() {
				continue
			}
			c := glbClip{glbScoped{ref, scope}, memo(keys, ref, func() *glbKeys {
				return &glbKeys{unpackAs[resource.CookedAnimation](s.glbWriter, ref, resource.TypeAnimation), map[int]gltf.Curve{}}
			})}
			for _, t := range c.Tracks {
				if n := s.find(scope, t.Node); n != nil && t.Property != "weights" {
					n.animated = true
				}
			}
			clips = append(clips, c)
		}
	}
	add(s.scenes[root], "")
	for _, n := range s.placed {
		// The root of a placed scene may itself place one.
		for scope, properties := n.ID+"/", n.Properties; ; scope += resource.RootID + "/" {
			var inner resource.Ref
			if resource.Decode(properties.Get("scene"), &inner) != nil || s.scenes[inner.GUID] == nil {
				break
			}
			add(s.scenes[inner.GUID], scope)
			properties = s.scenes[inner.GUID].Nodes[resource.RootID]
		}
	}
	return clips
}

func (s *glbScene) animation(c glbClip) {
	out := gltf.Animation{Named: s.named(c.Ref, c.Extras)}
	for i := range c.Tracks {
		t := &c.Tracks[i]
		n := s.find(c.scope, t.Node)
		if n == nil || t.Property == "weights" && t.Components() != n.targets {
			continue
		}
		channel := gltf.Channel{Sampler: gltf.Append(&out.Samplers, memo(c.curves, i, func() gltf.Curve { return s.curve(t) }))}
		if channel.Target.Node, channel.Target.Path = n.outer, t.Property; t.Property == "weights" {
			channel.Target.Node = n.inner
		}
		out.Channels = append(out.Channels, channel)
	}
	if len(out.Channels) > 0 {
		s.Animations = append(s.Animations, out)
	}
}

func (s *glbScene) curve(t *resource.Track) gltf.Curve {
	times, values, interpolation, width := slices.Clone(t.Times), slices.Clone(t.Values), t.Interpolation, t.Components()
	// glTF's times start at zero or later and strictly increase.
	var earliest float32
	for i, time := range times {
		times[i] = max(time, earliest)
		earliest = math.Nextafter32(times[i], math.MaxFloat32)
	}
	first, step := 0, width
	if interpolation == "cubic" && len(times) == 1 {
		values, interpolation = values[width:2*width], "step" // A spline needs two keys.
	} else if interpolation == "cubic" {
		first, step = width, 3*width
	}
	switch t.Property {
	case "rotation":
		for i := first; i < len(values); i += step {
			unitLength(values[i : i+4])
		}
	case "weights":
		width = 1
	}
	return gltf.Curve{Input: s.Bounded(times, 1, 0), Output: gltf.Write(&s.Writer, values, width, 0), Interpolation: gltf.Interpolations.Value(interpolation)}
}
