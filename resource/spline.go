package resource

// The components of splines.
const (
	NodeSpline   = "spline"
	NodeFollower = "follower"
)

// Spline is a smooth path through points, in its node's space. Distances along
// it are in that space too.
type Spline struct {
	Points []SplinePoint
	// Closed joins the last point to the first.
	Closed  bool
	Markers []Marker
}

// SplinePoint is a place that a spline passes through.
type SplinePoint struct {
	Position [3]float32
	// Handle is the Bézier handle toward the next point, relative to the position.
	// The one toward the previous point is its opposite. Zero is chosen from the neighbours.
	Handle [3]float32
	// Corner has the path turn sharply here, and takes no handle.
	Corner bool
}

// Marker names a place on a spline.
type Marker struct {
	Name     string
	Distance float32 `gibbon:",range=0 1e9,snap=0.1"`
}

// Follower moves its node along a spline at an even speed.
type Follower struct {
	// Spline is the node that has it; without one, that is the parent.
	Spline NodeRef
	// Speed is in distance a second. Negative goes backward.
	Speed float32 `gibbon:",default=1,snap=0.1"`
	// Distance is how far along it is.
	Distance float32 `gibbon:",snap=0.1"`
	Repeat   string  `gibbon:",default=loop,oneof=once loop pingpong"`
	// Face turns the node's -Z the way that it goes.
	Face bool `gibbon:",default=true"`
}
