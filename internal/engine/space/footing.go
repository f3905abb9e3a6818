package space

import "github.com/gasmirror/gasmirror/attributes"

// Skin is how much lower than described every wall stands.
const Skin = skin

// Footing returns the height of the highest surface at a point's x and z that is gentle enough to walk on, no more than
// above over the point and below under it. It leaves out a solid that rises past that.
func (w *Walls) Footing(at Vec, above, below attributes.Value) (height attributes.Value, found bool) {
	fall := newSegment(at.Add(Vec{Y: above - skin}), at.Sub(Vec{Y: below + skin}))
	nearest := nowhere
	for s := range w.near(fall, 0) {
		if in := s.cast(fall); !in.empty() && in.enter > 0 && s.normal(fall.at(in.enter).Add(Vec{Y: skin})).Y >= slopeCos {
			nearest = nearest.earlier(in)
		}
	}
	for f := range w.facetsNear(fall, 0) {
		if in := f.cast(fall); !in.empty() && in.enter < nearest.enter && !f.steep() {
			nearest = in
		}
	}
	dist, found := nearest.first()
	return at.Y + above - dist, found
}
