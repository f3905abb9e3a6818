// Package controller is an honest player's character controller: a capsule under gravity, among triangles.
// It works in floats, and shares no code with the engine whose checks it is to pass.
package controller

import "math"

// The capsule is Unity's default one.
const (
	Radius     = 0.5
	height     = 2.0
	stepOffset = 0.3
	gravity    = 9.81
	// spheres is how many stand for the capsule.
	spheres = 4
	// stride is the longest move between two looks for contacts.
	stride = 0.1
	cell   = 4.0
)

// Vec is x, y and z.
type Vec [3]float64

func (a Vec) Add(b Vec) Vec       { return Vec{a[0] + b[0], a[1] + b[1], a[2] + b[2]} }
func (a Vec) Sub(b Vec) Vec       { return a.Add(b.Scale(-1)) }
func (a Vec) Scale(k float64) Vec { return Vec{a[0] * k, a[1] * k, a[2] * k} }
func (a Vec) Len() float64        { return math.Sqrt(a.dot(a)) }
func (a Vec) dot(b Vec) float64   { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }
func (a Vec) cross(b Vec) Vec {
	return Vec{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

// Triangle is three corners.
type Triangle [3]Vec

func (t *Triangle) nearest(p Vec) Vec {
	normal := t[1].Sub(t[0]).cross(t[2].Sub(t[0]))
	best, overFace := t[0], normal.Len() > 0
	for i, from := range t {
		edge := t[(i+1)%3].Sub(from)
		overFace = overFace && edge.cross(p.Sub(from)).dot(normal) >= 0
		share := min(max(p.Sub(from).dot(edge)/max(edge.dot(edge), 1e-12), 0), 1)
		if on := from.Add(edge.Scale(share)); on.Sub(p).Len() < best.Sub(p).Len() {
			best = on
		}
	}
	if overFace {
		return p.Sub(normal.Scale(p.Sub(t[0]).dot(normal) / normal.dot(normal)))
	}
	return best
}

// Scene holds the triangles that a capsule can touch, by the cell that it is in.
type Scene map[[2]int][]*Triangle

func cellOf(v float64) int { return int(math.Floor(v / cell)) }

// NewScene keeps the slice.
func NewScene(triangles []Triangle) Scene {
	s := Scene{}
	for i := range triangles {
		t := &triangles[i]
		span := func(axis int) (int, int) {
			return cellOf(min(t[0][axis], t[1][axis], t[2][axis]) - Radius), cellOf(max(t[0][axis], t[1][axis], t[2][axis]) + Radius)
		}
		for x, lastX := span(0); x <= lastX; x++ {
			for z, lastZ := span(2); z <= lastZ; z++ {
				s[[2]int{x, z}] = append(s[[2]int{x, z}], t)
			}
		}
	}
	return s
}

// contact returns the direction and depth by which a capsule is furthest into the scene, and whether that is at its foot.
func (s Scene) contact(feet Vec) (normal Vec, depth float64, atFoot bool) {
	for _, t := range s[[2]int{cellOf(feet[0]), cellOf(feet[2])}] {
		if t.beyond(feet, 0, Radius, Radius) || t.beyond(feet, 1, 0, height) || t.beyond(feet, 2, Radius, Radius) {
			continue
		}
		for i := range spheres {
			center := feet.Add(Vec{1: Radius + (height-2*Radius)*float64(i)/(spheres-1)})
			away := center.Sub(t.nearest(center))
			if gap := max(away.Len(), 1e-9); Radius-gap > depth {
				normal, depth, atFoot = away.Scale(1/gap), Radius-gap, i == 0
			}
		}
	}
	return normal, depth, atFoot
}

// beyond reports whether the triangle is wholly outside a range about a point, on one axis.
func (t *Triangle) beyond(p Vec, axis int, before, after float64) bool {
	return max(t[0][axis], t[1][axis], t[2][axis]) < p[axis]-before || min(t[0][axis], t[1][axis], t[2][axis]) > p[axis]+after
}

// Fits reports whether a capsule touches nothing.
func (s Scene) Fits(feet Vec) bool {
	_, depth, _ := s.contact(feet)
	return depth == 0
}

// Capsule is one player's body.
type Capsule struct {
	Scene    Scene
	Feet     Vec
	Grounded bool
	rising   float64
}

// Jump leaves the ground, if it is on it.
func (c *Capsule) Jump(height float64) {
	if c.Grounded {
		c.rising = math.Sqrt(2 * gravity * height)
	}
}

// Move runs one frame with a level velocity.
func (c *Capsule) Move(velocity Vec, seconds float64) {
	c.rising -= gravity * seconds
	velocity[1] = c.rising
	strides := math.Ceil(velocity.Len()*seconds/stride) + 1
	c.Grounded = false
	for range int(strides) {
		// In a narrow corner it may get no further in, and still fall.
		if by := velocity.Scale(seconds / strides); !c.advance(by) && !c.advance(Vec{1: by[1]}) {
			c.Grounded, c.rising = true, 0
		}
	}
}

// advance moves, and then leaves whatever it has gone into. A move that it cannot get out of is not made.
func (c *Capsule) advance(by Vec) (moved bool) {
	const tries, touch = 30, 1e-3
	at := c.Feet.Add(by)
	for range tries {
		normal, depth, atFoot := c.Scene.contact(at)
		switch {
		case depth < touch:
			c.Feet = at
			return true
		case atFoot && normal[1] >= 1-stepOffset/Radius:
			at[1] += depth / normal[1]
			c.Grounded, c.rising = c.rising <= 0, max(c.rising, 0)
		default:
			at = at.Add(normal.Scale(depth))
			// It slides down what is steep at no more than a walk, and a ceiling ends a jump.
			if normal[1] > 0.1 {
				c.rising = max(c.rising, -3)
			} else if normal[1] < -0.5 {
				c.rising = min(c.rising, 0)
			}
		}
	}
	return false
}
