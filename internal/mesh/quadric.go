package mesh

// quadric is a weighted sum of squared distances to planes: Garland and Heckbert,
// "Surface Simplification Using Quadric Error Metrics", 1997. Its origin is the
// point that owns it, which keeps float32 exact enough on the finest meshes.
type quadric struct {
	square           vec // The matrix's xx, yy and zz.
	mixed            vec // Its xy, yz and zx.
	linear           vec
	constant, weight float32
}

// plane returns the matrix of a plane through the origin, weighted by the squared
// length of its normal.
func plane(n vec) (square, mixed vec) {
	return vec{float32(n.x * n.x), float32(n.y * n.y), float32(n.z * n.z)}, vec{float32(n.x * n.y), float32(n.y * n.z), float32(n.z * n.x)}
}

func (q *quadric) add(square, mixed vec, weight float32) {
	q.square, q.mixed, q.weight = q.square.add(square), q.mixed.add(mixed), q.weight+weight
}

// times multiplies p by the matrix.
func (q *quadric) times(p vec) vec {
	return vec{vec{q.square.x, q.mixed.x, q.mixed.z}.dot(p), vec{q.mixed.x, q.square.y, q.mixed.y}.dot(p), vec{q.mixed.z, q.mixed.y, q.square.z}.dot(p)}
}

// cost returns the mean squared distance at p, with a trace of p's own.
func (q *quadric) cost(p vec) float32 {
	x := float32(q.mixed.x*p.y) + q.linear.x
	y := float32(q.mixed.y*p.z) + q.linear.y
	z := float32(q.mixed.z*p.x) + q.linear.z
	sum := p.dot(vec{x + x + float32(q.square.x*p.x), y + y + float32(q.square.y*p.y), z + z + float32(q.square.z*p.z)}) + q.constant
	return abs(sum/q.weight) + float32(lengthWeight*p.dot(p))
}

// absorb adds another quadric, from whose origin q's lies at offset.
func (q *quadric) absorb(other *quadric, offset vec) {
	linear := other.linear.add(other.times(offset))
	q.add(other.square, other.mixed, other.weight)
	q.linear = q.linear.add(linear)
	q.constant += other.constant + offset.dot(linear.add(other.linear))
}
