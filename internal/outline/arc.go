package outline

import (
	"math"

	"github.com/gibbon-engine/gibbon/internal/exact"
)

// Rotate returns the map that turns the x axis towards the y axis by an angle
// in degrees. Right angles are exact.
func Rotate(degrees float64) Matrix {
	degrees = math.Mod(degrees, 360)
	sin, cos := exact.Sin(degrees*(math.Pi/180)), exact.Cos(degrees*(math.Pi/180))
	if math.Mod(degrees, 90) == 0 {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	return Matrix{A: cos, B: sin, C: -sin, D: cos}
}

// ArcTo adds an arc that ends at to, of an ellipse with the given radii turned
// by an angle in degrees. Of the four such arcs, large picks one of more than
// half a turn and sweep one that runs from the x axis towards the y axis. Radii
// that are too small grow to fit, as in SVG 1.1, appendix F.6.
func (p *Path) ArcTo(radii Point, degrees float64, large, sweep bool, to Point) {
	from := p.Pen()
	if from == to {
		return
	}
	// Work where the ellipse is the unit circle and the chord's middle the origin.
	m := Scale(math.Abs(radii.X), math.Abs(radii.Y))
	if degrees != 0 {
		m = Rotate(degrees).Mul(m)
	}
	inverse, ok := m.Invert()
	half := inverse.ApplyVector(to.Sub(from).Mul(0.5))
	length := half.Len()
	if !ok || !(length > 1e-9 && length < 1e100) {
		p.LineTo(to)
		return
	}
	along, depth := half.Unit(), 0.0
	if length >= 1 {
		m, half = m.Mul(Scale(length, length)), along
	} else {
		depth = math.Sqrt(1 - float64(length*length))
	}
	bulge := normal(along)
	if !sweep {
		bulge = bulge.Mul(-1)
	}
	if !large {
		depth = -depth
	}
	centre := bulge.Mul(depth)
	origin := from.Lerp(to, 0.5).Add(m.ApplyVector(centre))
	m.E, m.F = origin.X, origin.Y
	a, b := centre.Add(half).Mul(-1), half.Sub(centre)
	if depth < -math.Sqrt2/2+1e-6 {
		p.unitArc(m, a, b)
	} else {
		// Each half turns by less than half a circle, and sideways of its chord
		// lies its middle even where its ends are opposite.
		for _, part := range [2][2]Point{{a, bulge}, {bulge, b}} {
			if large && depth > 1e-6 {
				mid := normal(part[1].Sub(part[0])).Unit()
				if !sweep {
					mid = mid.Mul(-1)
				}
				p.unitArc(m, part[0], mid)
				part[0] = mid
			}
			p.unitArc(m, part[0], part[1])
		}
	}
	p.Points[len(p.Points)-1] = to
}

// unitArc adds the image under m of the arc of the unit circle from a to b,
// which is at most a quarter of it.
func (p *Path) unitArc(m Matrix, a, b Point) {
	// The handles' length is 4/3·tan(θ/4), signed by the direction of the turn.
	mid := a.Add(b).Unit()
	k := 4.0 / 3 * a.Cross(mid) / (1 + a.Dot(mid))
	p.CubicTo(m.Apply(a.Sub(normal(a).Mul(k))), m.Apply(b.Add(normal(b).Mul(k))), m.Apply(b))
}
