package syntax

import "github.com/gibbon-engine/gibbon/internal/outline"

type point = outline.Point

// ReadPath adds the path of a d attribute to p. At an error it stops, keeps
// what came before as SVG asks, and returns the unread text.
func ReadPath(p *outline.Path, text string) (unread string) { return ReadCommands(p, text, func() {}) }

// ReadCommands is [ReadPath], and calls done after each command.
func ReadCommands(p *outline.Path, text string, done func()) (unread string) {
	var command byte
	var control point // of the last curve, for S and T to mirror
	last := outline.Move
	for s := Scan(text); s != "" && s != "none"; {
		before := s
		if c := s[0]; c|0x20 >= 'a' && c|0x20 <= 'z' {
			command = c
			s.advance(1)
		} else if command|0x20 == 'z' {
			return string(before)
		}
		kind := command | 0x20
		var a [7]float64
		if len(p.Verbs) == 0 && kind != 'm' || !s.arguments(kind, &a) {
			return string(before)
		}
		pen := p.Pen()
		var origin point
		if command == kind {
			origin = pen
		}
		at := func(i int) point { return origin.Add(point{X: a[i], Y: a[i+1]}) }
		mirrored := pen
		if kind == 's' && last == outline.Cubic || kind == 't' && last == outline.Quad {
			mirrored = pen.Add(pen.Sub(control))
		}
		last = outline.Line
		switch kind {
		case 'm':
			p.MoveTo(at(0))
			command -= 'M' - 'L' // Further pairs are lines.
		case 'l':
			p.LineTo(at(0))
		case 'h':
			p.LineTo(point{X: origin.X + a[0], Y: pen.Y})
		case 'v':
			p.LineTo(point{X: pen.X, Y: origin.Y + a[0]})
		case 'c':
			control, last = at(2), outline.Cubic
			p.CubicTo(at(0), control, at(4))
		case 's':
			control, last = at(0), outline.Cubic
			p.CubicTo(mirrored, control, at(2))
		case 'q':
			control, last = at(0), outline.Quad
			p.QuadTo(control, at(2))
		case 't':
			control, last = mirrored, outline.Quad
			p.QuadTo(control, at(0))
		case 'a':
			p.ArcTo(point{X: a[0], Y: a[1]}, a[2], a[3] != 0, a[4] != 0, at(5))
		case 'z':
			p.Close()
		}
		done()
	}
	return ""
}

// arguments reads those of one path command, given in lower case.
func (s *Scanner) arguments(command byte, a *[7]float64) bool {
	var count int
	switch command {
	case 'z':
	case 'h', 'v':
		count = 1
	case 'm', 'l', 't':
		count = 2
	case 's', 'q':
		count = 4
	case 'c':
		count = 6
	case 'a':
		count = 7
	default:
		return false
	}
	for i := range count {
		var ok bool
		if command == 'a' && (i == 3 || i == 4) {
			// A flag is one digit, and needs no separator.
			if ok = s.Skip('1'); ok {
				a[i] = 1
			} else {
				ok = s.Skip('0')
			}
			s.Skip(',')
		} else {
			a[i], ok = s.Number()
		}
		if !ok {
			return false
		}
	}
	return true
}

// ReadPoints adds the line through a points attribute to p, and returns what it
// could not read.
func ReadPoints(p *outline.Path, text string) (unread string) {
	for s := Scan(text); s != ""; {
		before := s
		var a [7]float64
		if !s.arguments('l', &a) {
			return string(before)
		}
		if to := (point{X: a[0], Y: a[1]}); len(p.Verbs) == 0 {
			p.MoveTo(to)
		} else {
			p.LineTo(to)
		}
	}
	return ""
}
