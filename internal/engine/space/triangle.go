package space

// Triangle is three corners, in either winding.
type Triangle [3]Vec

// perpendicular returns a vector at right angles to the triangle, as long as twice its area.
func (t *Triangle) perpendicular() Vec { return t[1].Sub(t[0]).cross(t[2].Sub(t[0])) }

// cast returns where a path crosses or touches the triangle. One that lies in its plane does neither.
//
// Each side is decided exactly, so no path slips between two triangles that share an edge, and none between two paths
// that share an end.
func (t *Triangle) cast(path segment) span {
	perpendicular := t.perpendicular()
	before, after := path.from.Sub(t[0]).exactDot(perpendicular), path.to.Sub(t[0]).exactDot(perpendicular)
	if before.sign() == after.sign() {
		return nowhere
	}
	heading := path.to.Sub(path.from)
	var left, right bool
	for i, corner := range t {
		side := corner.Sub(path.from).cross(t[(i+1)%3].Sub(path.from)).exactDot(heading).sign()
		left, right = left || side < 0, right || side > 0
	}
	if left && right {
		return nowhere
	}
	dist := share(path.length, before.abs(), before.abs().add(after.abs()))
	return span{enter: dist, exit: dist}
}

// away returns the way to a point from the nearest one of the triangle, whose fine normal is given.
func (t *Triangle) away(point, normal Vec) Vec {
	var nearest Vec
	overFace := true
	for i, corner := range t {
		edge, offset := t[(i+1)%3].Sub(corner), point.Sub(corner)
		if edge.cross(offset).exactDot(normal).sign() >= 0 {
			continue
		}
		along := edge.X*offset.X + edge.Y*offset.Y + edge.Z*offset.Z
		fromEdge := offset.Sub(Lerp(Vec{}, edge, int64(along), int64(edge.squares())))
		if overFace || fromEdge.squares() < nearest.squares() {
			nearest, overFace = fromEdge, false
		}
	}
	if overFace {
		return normal.ratio(point.Sub(t[0]).along(normal), fineOne)
	}
	return nearest
}

// approach returns how far a point gets along a path before it is within clearance of the triangle. It goes from plane
// to plane, as a solid's does.
func (t *Triangle) approach(path segment, normal Vec, clearance value) (dist value, hit bool) {
	heading := path.to.Sub(path.from).fine()
	for range maxRounds {
		away := t.away(path.at(dist), normal)
		gap := away.Len() - clearance
		if gap <= 0 {
			return dist, true
		}
		closing := -heading.along(away.fine())
		if closing <= 0 {
			return path.length, false
		}
		dist = dist.Add(MulDiv(gap, fineOne, closing))
		if dist > path.length {
			return path.length, false
		}
	}
	return dist, true
}
