package gltf

import (
	"cmp"
	"context"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/internal/gltf"
	"github.com/gibbon-engine/gibbon/resource"
)

func (m *model) importSkins(context.Context) error {
	drafts := make([]draft, len(m.doc.Skins))
	for i, in := range m.doc.Skins {
		skin := resource.Skin{Extras: m.extras(in.Extras, "skins", i)}
		var content digest
		var joints []uint64
		for _, joint := range in.Joints {
			id := m.nodes[joint.Int()].id
			skin.Joints, content, joints = append(skin.Joints, id), content.text(string(id)), append(joints, xxh3.HashString(string(id)))
		}
		if x := in.InverseBindMatrices; x.Set() {
			e, err := m.reader.Elements(x)
			if err != nil {
				return err
			}
			e.Len = len(in.Joints)
			values, finite := e.Floats()
			if !finite {
				return gltf.NotFinite(x)
			}
			for matrix := range slices.Chunk(values, 16) {
				skin.InverseBinds = append(skin.InverseBinds, [16]float32(matrix))
			}
			content = content.data(resource.Array[float32](values).Bytes())
		}
		user := m.users.skins[i].name
		t := traits(nil).some("joint", 4, joints).name("user", user)
		item := importer.Item{Name: cmp.Or(in.Name, user), Stable: stableID(skin.Extras), Content: content.sum(), Traits: t}
		drafts[i] = draft{Item: item, properties: encode(m, &skin)}
	}
	m.skins = m.emit(resource.TypeSkin, drafts)
	return nil
}

// clip is an animation, with the nodes that it moves.
type clip struct {
	name  string
	guid  resource.GUID
	nodes []gltf.Index
}

func (m *model) importAnimations(ctx context.Context) error {
	drafts := make([]draft, len(m.doc.Animations))
	m.clips = make([]clip, len(drafts))
	for i, in := range m.doc.Animations {
		if err := ctx.Err(); err != nil {
			return err
		}
		tracks, err := m.readTracks(i)
		if err != nil {
			return err
		}
		animation := resource.Default[resource.Animation]()
		for _, t := range tracks {
			animation.Duration = max(animation.Duration, t.Times[len(t.Times)-1])
		}
		animation.Extras = m.extras(in.Extras, "animations", i)
		d, mover := &drafts[i], ""
		if d.payload, err = resource.Pack(&resource.Clip{Tracks: tracks}); err != nil {
			return err
		}
		for _, x := range m.clips[i].nodes {
			mover = least(mover, m.nodes[x.Int()].name)
		}
		d.Item = importer.Item{Name: cmp.Or(in.Name, mover), Stable: stableID(animation.Extras), Content: digest(nil).data(d.payload).sum(), Traits: clipTraits(tracks)}
		d.properties = encode(m, &animation)
	}
	for i, guid := range m.emit(resource.TypeAnimation, drafts) {
		m.clips[i].name, m.clips[i].guid = drafts[i].Name, guid
	}
	return nil
}

// clipTraits leans on the tracks that move, since all clips of one rig have the
// same targets and many the same length.
func clipTraits(tracks []resource.Track) traits {
	var targets digest
	var moving []uint64
	var timing uint64
	for _, t := range tracks {
		targets, timing = targets.text(string(t.Node)).text(t.Property), max(timing, xxh3.Hash(t.Times.Bytes()))
		if key := len(t.Values) / len(t.Times); !slices.Equal(t.Values[key:], t.Values[:len(t.Values)-key]) {
			moving = append(moving, digest(nil).text(string(t.Node)).data(t.Values.Bytes()).short())
		}
	}
	return traits(nil).fact("targets", 1, targets.short()).fact("times", 1, timing).some("track", 3, moving)
}

// readTracks returns an animation's tracks by node id and property, so that the
// order of its channels changes nothing.
func (m *model) readTracks(i int) ([]resource.Track, error) {
	in := &m.doc.Animations[i]
	var tracks []resource.Track
	type target struct {
		node gltf.Index
		path string
	}
	seen := map[target]bool{}
	for j, channel := range in.Channels {
		const where = "animations[%d].channels[%d]"
		to, curve := target{channel.Target.Node, channel.Target.Path}, in.Samplers[channel.Sampler.Int()]
		switch width := m.trackWidth(to.node, to.path); {
		case width == 0:
			m.drop("channels that move no transform and no morph target", where, i, j)
		case m.count(curve.Input) == 0 || seen[to]:
			m.drop("channels without keys, or with another's target", where, i, j)
		default:
			track, err := m.readCurve(curve, width)
			if err != nil {
				return nil, gltf.Place(err, where, i, j)
			}
			track.Node, track.Property, seen[to] = m.nodes[to.node.Int()].id, to.path, true
			tracks, m.clips[i].nodes = append(tracks, track), append(m.clips[i].nodes, to.node)
		}
	}
	slices.SortFunc(tracks, func(a, b resource.Track) int {
		return cmp.Or(cmp.Compare(a.Node, b.Node), cmp.Compare(a.Property, b.Property))
	})
	return tracks, nil
}

// trackWidth returns the numbers in one value of a node's property, or zero if it has no such property.
func (m *model) trackWidth(node gltf.Index, path string) int {
	switch {
	case !node.Set():
	case path == "translation" || path == "scale":
		return 3
	case path == "rotation":
		return 4
	case path == "weights" && m.doc.Nodes[node.Int()].Mesh.Set():
		return m.geometry[m.doc.Nodes[node.Int()].Mesh.Int()].targets
	}
	return 0
}

func (m *model) readCurve(curve gltf.Curve, width int) (t resource.Track, err error) {
	if t.Interpolation, _ = gltf.Interpolations.Word(curve.Interpolation); t.Interpolation == "cubic" {
		width *= 3
	}
	if t.Times, err = m.reader.Floats(curve.Input); err != nil {
		return t, err
	}
	if !slices.IsSorted(t.Times) {
		return t, invalid("its times, accessors[%d], go backwards", curve.Input.Int())
	}
	if t.Values, err = m.reader.Floats(curve.Output); err == nil && len(t.Values) != len(t.Times)*width {
		err = invalid("its %d keys need %d numbers, and accessors[%d] has %d", len(t.Times), len(t.Times)*width, curve.Output.Int(), len(t.Values))
	}
	return t, err
}
