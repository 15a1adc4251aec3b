package raster

import "github.com/gibbon-engine/gibbon/internal/pixel"

// Orient returns m as an EXIF orientation shows it. It may change and return m.
func Orient(m *pixel.Image, orientation int) *pixel.Image {
	if orientation <= 1 {
		return m
	}
	m.U8 = orient(m.U8, m.Width, m.Height, orientation)
	m.U16 = orient(m.U16, m.Width, m.Height, orientation)
	m.F32 = orient(m.F32, m.Width, m.Height, orientation)
	if orientation >= 5 {
		m.Width, m.Height = m.Height, m.Width
	}
	return m
}

// Orientation returns the EXIF number of: swap the axes, then mirror either.
func Orientation(transpose, mirrorX, mirrorY bool) int {
	n := 1
	switch {
	case mirrorX && mirrorY:
		n = 3
	case mirrorX:
		n = 2
	case mirrorY:
		n = 4
	}
	if transpose {
		n += 4
	}
	return n
}

func orient[T uint8 | uint16 | float32](pix []T, width, height, orientation int) []T {
	if pix == nil {
		return nil
	}
	if orientation >= 5 {
		pix, width, height = transposed(pix, width, height), height, width
		orientation -= 4
	}
	row := func(y int) []T { return pix[4*width*y:][:4*width] }
	if orientation == 2 || orientation == 3 {
		for y := range height {
			r := row(y)
			for i, j := 0, len(r)-4; i < j; i, j = i+4, j-4 {
				a, b := (*[4]T)(r[i:]), (*[4]T)(r[j:])
				*a, *b = *b, *a
			}
		}
	}
	if orientation >= 3 {
		spare := make([]T, 4*width)
		for i, j := 0, height-1; i < j; i, j = i+1, j-1 {
			copy(spare, row(i))
			copy(row(i), row(j))
			copy(row(j), spare)
		}
	}
	return pix
}

// transposed works in bands of rows, so that both sides stay in the cache.
func transposed[T uint8 | uint16 | float32](src []T, width, height int) []T {
	const band = 16
	dst := make([]T, len(src))
	for top := 0; top < height; top += band {
		for x := range width {
			for y := top; y < min(top+band, height); y++ {
				*(*[4]T)(dst[4*(x*height+y):]) = [4]T(src[4*(y*width+x):])
			}
		}
	}
	return dst
}
