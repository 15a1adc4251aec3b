package space

// Place sets t to parent.Mul(p.Transform()). It is for what is done to every node
// that moves: vectors passed by value go through memory, and this keeps to registers.
func (t *Transform) Place(parent *Transform, p *Pose) {
	x, y, z, w := p.Rotation[0], p.Rotation[1], p.Rotation[2], p.Rotation[3]
	sx, sy, sz := p.Scale[0], p.Scale[1], p.Scale[2]
	xx, xy, xz := (1-2*(y*y+z*z))*sx, 2*(x*y+z*w)*sx, 2*(x*z-y*w)*sx
	yx, yy, yz := 2*(x*y-z*w)*sy, (1-2*(x*x+z*z))*sy, 2*(y*z+x*w)*sy
	zx, zy, zz := 2*(x*z+y*w)*sz, 2*(y*z-x*w)*sz, (1-2*(x*x+y*y))*sz
	for i := range t {
		a, b, c, d, row := parent[i][0], parent[i][1], parent[i][2], parent[i][3], &t[i]
		row[0], row[1], row[2] = a*xx+b*xy+c*xz, a*yx+b*yy+c*yz, a*zx+b*zy+c*zz
		row[3] = a*p.Translation[0] + b*p.Translation[1] + c*p.Translation[2] + d
	}
}
