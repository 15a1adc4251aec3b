package render

import (
	"cmp"
	"math"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/graph"
	"github.com/gibbon-engine/gibbon/render/space"
)

const (
	// leastLight is the exposed illuminance at which a light without a range ends.
	// On white it is a radiance of one step in 3,000.
	leastLight = 0.001
	// fewLights is how many points and spots are quicker to try than to sort into clusters.
	fewLights = 4

	// The clusters, as in shaders/clusters.glsl.
	clusterTile, clusterSlices, clusterHeader = 32, 64, 4
	// clusterRoom is how many lights the clusters have room for, on average. A small
	// view has few and wide clusters, so there is always leastClusterRoom in all.
	clusterRoom, leastClusterRoom = 24, 1 << 18
)

// lighting is a frame's lights: the sun, the other directional ones, and the rest.
type lighting struct {
	records     []lightRecord
	ids         []uint32 // of the points and spots, or zero for one that casts no shadow
	directional int
	casting     int  // the number of those ids that are not zero
	sunCasts    bool // the first record is the sun
	sunRange    float32
	buffer      *gpu.Buffer
}

// gather takes the lights that give any light, for views with at most this exposure.
func (l *lighting) gather(lights []Light, exposure float32) {
	*l = lighting{records: l.records[:0], ids: l.ids[:0], buffer: l.buffer}
	for i := range lights {
		if light := &lights[i]; light.Kind == Directional && largest(light.Intensity) > 0 && light.Direction.Length() > 0 {
			n := len(l.records)
			l.records = append(l.records, lightRecord{position: light.Direction.Unit().Scale(-1), intensity: light.Intensity})
			if l.records[n].markShadow(light); !light.NoShadow && (!l.sunCasts || largest(light.Intensity) > largest(l.records[0].intensity)) {
				l.records[0], l.records[n], l.sunRange, l.sunCasts = l.records[n], l.records[0], light.Range, true
			}
		}
	}
	l.directional = len(l.records)
	for i := range lights {
		light := &lights[i]
		strength := largest(light.Intensity)
		if light.Kind == Directional || !(strength > 0) {
			continue
		}
		l.records = append(l.records, lightRecord{})
		record := &l.records[len(l.records)-1]
		record.position, record.reach, record.intensity, record.inverseRange, record.coneOffset = light.Position, light.Range, light.Intensity, 1/light.Range, 1
		if !(light.Range > 0) {
			record.reach, record.inverseRange = float32(math.Sqrt(float64(strength*exposure/leastLight))), 0
		}
		if light.Kind == Spot {
			inner, outer := math.Cos(float64(light.InnerCone)), math.Cos(float64(light.OuterCone))
			scale := float32(1 / max(inner-outer, 0.001))
			record.coneAxis, record.coneOffset = light.Direction.Unit().Scale(scale), -float32(outer)*scale
		}
		record.markShadow(light)
		casts := flag(!light.NoShadow)
		l.ids, l.casting = append(l.ids, casts*cmp.Or(light.ID, ^uint32(i))), l.casting+int(casts)
	}
}

func (r *lightRecord) markShadow(of *Light) {
	if of.NoShadow {
		r.inverseRange = -r.inverseRange
	}
}

// lamps returns the points and the spots.
func (l *lighting) lamps() []lightRecord { return l.records[l.directional:] }

// describeClusters fills in a view record's clusters, and returns how many words their buffer may use.
func (l *lighting) describeClusters(v *viewRecord, near float32, scene space.Box) (words uint32) {
	local := l.lamps()
	if len(local) <= fewLights || scene.Empty() {
		return 0
	}
	// The slices span what is both lit and there to be lit.
	var lit float32
	eye := v.origin.Dot(v.forward)
	for i := range local {
		if end := local[i].position.Dot(v.forward) - eye + local[i].reach; end > lit {
			lit = end
		}
	}
	first, last := depthRange(scene, v)
	far := max(min(lit, last)*1.001, 1e-6)
	near = min(max(near, first, far/512), far/2)
	scale := clusterSlices / math.Log2(float64(far/near))
	v.slicing = [2]float32{float32(scale), float32(-scale * math.Log2(float64(near)))}
	v.tiles = [2]uint32{(uint32(v.size[0]) + clusterTile - 1) / clusterTile, (uint32(v.size[1]) + clusterTile - 1) / clusterTile}
	clusters := v.tiles[0] * v.tiles[1] * clusterSlices
	return clusterHeader + 2*clusters + max(clusterRoom*clusters, leastClusterRoom)
}

// depthRange returns between which distances along a view's axis a box lies.
func depthRange(b space.Box, v *viewRecord) (near, far float32) {
	size, middle := b.Size(), b.Center().Sub(v.origin).Dot(v.forward)
	reach := (size[0]*abs(v.forward[0]) + size[1]*abs(v.forward[1]) + size[2]*abs(v.forward[2])) / 2
	return middle - reach, middle + reach
}

func (f *Frame) addClusters(v *viewRecord, buffer *gpu.Buffer, words uint32) gpu.Pass {
	f.zero("clusters", buffer, 4*clusterHeader)
	pass := f.dispatch("clusters", f.computePipeline("clusters.comp"), bytesOf(&words), int(v.tiles[0]), int(v.tiles[1]), nil, nil)
	pass.Read(f.renderer.lighting.buffer, graph.ComputeRead)
	pass.Modify(buffer, graph.ComputeWrite)
	return pass
}
