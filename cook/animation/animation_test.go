package animation

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/cooker/cookertest"
	"github.com/gibbon-engine/gibbon/cook/mesh/meshtest"
	"github.com/gibbon-engine/gibbon/internal/exact"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
)

func cookClip(t *testing.T, clip resource.Clip, tolerance float32) []byte {
	properties := resource.Animation{Duration: 3, Tolerance: tolerance, Extras: resource.Text("footstep")}
	return fixture.Must(Cooker().Cook(t.Context(), &cooker.Job{Properties: fixture.Must(resource.Encode(&properties)), Payload: fixture.Must(resource.Pack(&clip))}))
}

// sample is appendix C of the glTF specification, as it is written there.
func sample(t *resource.Track, time float64) []float64 {
	n, stride := t.Components(), len(t.Values)/len(t.Times)
	k := 0
	for k < len(t.Times)-1 && float64(t.Times[k+1]) <= time {
		k++
	}
	next, s, span := k, 0.0, 0.0
	if k < len(t.Times)-1 && t.Interpolation != "step" {
		next, span = k+1, float64(t.Times[k+1])-float64(t.Times[k])
		s = (time - float64(t.Times[k])) / span
	}
	part := func(key, i int) (v []float64) {
		for _, x := range t.Values[key*stride+i*n:][:n] {
			v = append(v, float64(x))
		}
		return v
	}
	terms, weights := [][]float64{part(k, 0), part(next, 0)}, []float64{1 - s, s}
	if t.Interpolation == "cubic" {
		terms = [][]float64{part(k, 1), part(k, 2), part(next, 1), part(next, 0)}
		weights = []float64{2*s*s*s - 3*s*s + 1, span * (s*s*s - 2*s*s + s), 3*s*s - 2*s*s*s, span * (s*s*s - s*s)}
	} else if t.Property == "rotation" {
		d := dot(normalize(terms[0]), normalize(terms[1]))
		if a := math.Acos(min(math.Abs(d), 1)); a > 1e-6 {
			weights = []float64{math.Sin(a*(1-s)) / math.Sin(a), math.Sin(a*s) / math.Sin(a)}
		}
		weights[1] *= math.Copysign(1, d)
	}
	sum := make([]float64, n)
	for i, term := range terms {
		for c, x := range term {
			sum[c] += weights[i] * x
		}
	}
	return sum
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

func normalize(v []float64) []float64 {
	length := math.Sqrt(dot(v, v))
	for i := range v {
		v[i] /= length
	}
	return v
}

// gap is in the units of the tolerance.
func gap(property string, a, b []float64) float64 {
	sign := 1.0
	if property == "rotation" {
		sign = math.Copysign(1, dot(normalize(a), normalize(b)))
	}
	for i := range a {
		a[i] = math.Abs(a[i] - sign*b[i])
	}
	switch property {
	case "rotation":
		return 4 * math.Asin(math.Sqrt(dot(a, a))/2)
	case "translation":
		return math.Sqrt(dot(a, a))
	default:
		return slices.Max(a)
	}
}

// check samples each piece of each track densely, and returns how many keys there were and are.
func check(t *testing.T, clip resource.Clip, tolerance float32) (before, after int) {
	t.Helper()
	var cooked resource.CookedAnimation
	fixture.Must(resource.Unpack(cookClip(t, clip, tolerance), &cooked))
	if len(cooked.Tracks) != len(clip.Tracks) || cooked.Duration != 3 || cooked.Loop || cooked.Extras.Text != "footstep" {
		t.Fatalf("the properties or the tracks were lost: %d of %d tracks", len(cooked.Tracks), len(clip.Tracks))
	}
	for i, was := range clip.Tracks {
		now := &cooked.Tracks[i]
		before, after = before+len(was.Times), after+len(now.Times)
		if now.Node != was.Node || now.Property != was.Property || now.Interpolation != was.Interpolation {
			t.Fatalf("track %d became %s of %s", i, now.Property, now.Node)
		}
		for k, start := range was.Times {
			end := was.Times[min(k+1, len(was.Times)-1)]
			for step := 0; step < 8 && len(now.Times) < len(was.Times); step++ {
				time := float64(start) + float64(end-start)*float64(step)/8
				if d := gap(was.Property, sample(&was, time), sample(now, time)); !(d <= float64(tolerance)*1.0001) {
					t.Fatalf("%s %s moved by %v at %v, over %v", was.Interpolation, was.Property, d, time, tolerance)
				}
			}
		}
	}
	return before, after
}

func TestRealClipsStayWithinTheTolerance(t *testing.T) {
	for _, file := range []string{"Fox/Fox.glb", "Mannequiny/mannequiny.glb"} {
		assets := fixture.Must(meshtest.Import(t.Context(), testenv.Corpus(t, "gltf", "models", file), resource.TypeAnimation))
		for _, tolerance := range []float32{0.0001, 0.01} {
			before, after := 0, 0
			for _, a := range assets {
				var clip resource.Clip
				fixture.Must(resource.Unpack(a.Payload, &clip))
				b, a := check(t, clip, tolerance)
				before, after = before+b, after+a
			}
			t.Logf("%s at %v: %d keys of %d", file, tolerance, after, before)
			if after >= before {
				t.Errorf("%s: no key was dropped", file)
			}
		}
	}
}

// wander returns a track of smooth motion with holds, jumps and flipped quaternions.
func wander(r *rand.Rand, property, interpolation string) resource.Track {
	t := resource.Track{Node: "0123456789ab", Property: property, Interpolation: interpolation}
	width := map[string]int{"rotation": 4, "weights": 5, "translation": 3, "scale": 3}[property]
	phase, time, speed, sign := 0.0, float32(0), 1.0, 1.0
	for range 200 {
		switch r.IntN(40) {
		case 0, 1:
			speed = []float64{0, 0.25, 1, 32}[r.IntN(4)]
		case 2:
			phase += 0.5
		case 3:
			if property == "rotation" && interpolation != "cubic" {
				sign = -sign
			}
		}
		step := float32(r.IntN(8)) / 256
		time, phase = time+step, phase+float64(speed*float64(step))
		var values, slopes []float32
		for c := range width {
			rate := float64(1 + c/2)
			angle := float64(phase*rate) + float64(float64(c)*1.5)
			values, slopes = append(values, float32(sign*exact.Sin(angle))), append(slopes, float32(speed*rate*exact.Cos(angle)))
		}
		if interpolation == "cubic" {
			values = slices.Concat(slopes, values, slopes)
		}
		t.Times, t.Values = append(t.Times, time), append(t.Values, values...)
	}
	return t
}

func everyKind(r *rand.Rand) (clip resource.Clip) {
	for _, property := range []string{"translation", "rotation", "scale", "weights"} {
		for _, interpolation := range []string{"step", "linear", "cubic"} {
			clip.Tracks = append(clip.Tracks, wander(r, property, interpolation))
		}
	}
	return clip
}

func TestEveryKindOfTrackShrinksWithinTheTolerance(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, tolerance := range []float32{0.00001, 0.001, 0.05, 0.3, 1} {
		for range 4 {
			for _, track := range everyKind(r).Tracks {
				if before, after := check(t, resource.Clip{Tracks: []resource.Track{track}}, tolerance); after >= before {
					t.Errorf("%s %s kept all its keys at %v", track.Interpolation, track.Property, tolerance)
				}
			}
		}
	}
}

func TestOutputIsPinnedToVersion(t *testing.T) {
	clip := everyKind(rand.New(rand.NewPCG(3, 4)))
	cookertest.Pin(t, Cooker().Version, map[string][]byte{
		"every key": cookClip(t, clip, 0), "fine": cookClip(t, clip, 0.0001), "coarse": cookClip(t, clip, 0.05),
	})
}

func FuzzCook(f *testing.F) {
	for _, track := range everyKind(rand.New(rand.NewPCG(5, 6))).Tracks {
		track.Values, track.Times = track.Values[:len(track.Values)/len(track.Times)*6], track.Times[:6]
		f.Add(fixture.Must(resource.Pack(&resource.Clip{Tracks: []resource.Track{track}})))
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		if data, err := Cooker().Cook(t.Context(), &cooker.Job{Payload: payload}); err == nil {
			if _, err := resource.Unpack(data, new(resource.CookedAnimation)); err != nil {
				t.Fatal(err)
			}
		}
	})
}
