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

// addPlane adds a plane through the origin. The normal's squared length is the weight.
func (q *quadric) addPlane(n vec, weight float32) {
	q.square = q.square.add(vec{float32(n.x * n.x), float32(n.y * n.y), float32(n.z * n.z)})
	q.mixed = q.mixed.add(vec{float32(n.x * n.y), float32(n.y * n.z), float32(n.z * n.x)})
	q.weight += weight
}

// times multiplies p by the matrix.
func (q *quadric) times(p vec) vec {
	return vec{vec{q.square.x, q.mixed.x, q.mixed.z}.dot(p), vec{q.mixed.x, q.square.y, q.mixed.y}.dot(p), vec{q.mixed.z, q.mixed.y, q.square.z}.dot(p)}
}

// sum returns the weighted sum at p.
func (q *quadric) sum(p vec) float32 {
	x := float32(q.mixed.x*p.y) + q.linear.x
	y := float32(q.mixed.y*p.z) + q.linear.y
	z := float32(q.mixed.z*p.x) + q.linear.z
	return p.dot(vec{x + x + float32(q.square.x*p.x), y + y + float32(q.square.y*p.y), z + z + float32(q.square.z*p.z)}) + q.constant
}

// absorb adds another quadric, from whose origin q's lies at offset.
func (q *quadric) absorb(other *quadric, offset vec) {
	q.square, q.mixed = q.square.add(other.square), q.mixed.add(other.mixed)
	q.linear = q.linear.add(other.linear).add(other.times(offset))
	q.constant += other.sum(offset)
	q.weight += other.weight
}
