package space

import (
	"math"
	"math/rand/v2"

	"github.com/gasmirror/gasmirror/attributes"
)

const one = attributes.One

// The oracles work in float64, in steps of 0.0001.
type fvec struct{ x, y, z float64 }

func float(v Vec) fvec              { return fvec{float64(v.X), float64(v.Y), float64(v.Z)} }
func (a fvec) add(b fvec) fvec      { return fvec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a fvec) sub(b fvec) fvec      { return a.add(b.scale(-1)) }
func (a fvec) scale(k float64) fvec { return fvec{a.x * k, a.y * k, a.z * k} }
func (a fvec) dot(b fvec) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a fvec) len() float64         { return math.Sqrt(a.dot(a)) }
func (a fvec) unit() fvec           { return a.scale(1 / a.len()) }
func (a fvec) degrees(b fvec) float64 {
	return 2 * math.Atan2(a.unit().sub(b.unit()).len(), a.unit().add(b.unit()).len()) * 180 / math.Pi
}

func radians(degrees value) float64 { return degrees.Float64() * math.Pi / 180 }

// unrotate undoes Unity's Euler rotation.
func (a fvec) unrotate(x, y, z float64) fvec {
	sin, cos := math.Sincos(y)
	a = fvec{a.x*cos - a.z*sin, a.y, a.x*sin + a.z*cos}
	sin, cos = math.Sincos(x)
	a = fvec{a.x, a.y*cos + a.z*sin, a.z*cos - a.y*sin}
	sin, cos = math.Sincos(z)
	return fvec{a.x*cos + a.y*sin, a.y*cos - a.x*sin, a.z}
}

// boxGap is the distance from a point to a box about zero, negative inside.
func boxGap(p, half fvec) float64 {
	d := fvec{math.Abs(p.x), math.Abs(p.y), math.Abs(p.z)}.sub(half)
	return fvec{max(d.x, 0), max(d.y, 0), max(d.z, 0)}.len() + min(max(d.x, d.y, d.z), 0)
}

// wallGap is the distance from a point to a wall, negative inside.
func wallGap(w Wall, p fvec) float64 {
	p = p.sub(float(w.Center)).unrotate(radians(w.Rotation.X), radians(w.Rotation.Y), radians(w.Rotation.Z))
	switch w.Kind {
	case BoxWall:
		return boxGap(p, float(w.Size).scale(0.5))
	case CapsuleWall:
		p.y = max(math.Abs(p.y)-max(float64(w.Height)/2-float64(w.Radius), 0), 0)
	}
	return p.len() - float64(w.Radius)
}

// lowest returns the minimum of a convex function from 0 to end.
func lowest(end float64, f func(float64) float64) float64 {
	low, high := 0.0, end
	for high-low > 0.01 {
		if third := (high - low) / 3; f(low+third) < f(high-third) {
			high -= third
		} else {
			low += third
		}
	}
	return f(low)
}

type random struct{ *rand.Rand }

func seeded(seed uint64) random { return random{rand.New(rand.NewPCG(seed, seed))} }

// world picks a size of scene, from a few steps to twice the limit.
func (r random) world() value { return []value{20, one, 100 * one, Limit, 2 * Limit}[r.IntN(5)] }

// tolerance is the error allowed in a scene, in steps: 3, rising to 7 at the limit.
func tolerance(world value) float64 { return 3 + 4*float64(world)/float64(Limit) }

func (r random) upTo(n value) value { return value(r.Int64N(int64(n) + 1)) }

// within favours the ends and the middle of its range.
func (r random) within(n value) value {
	if r.IntN(5) == 0 {
		return n * value(r.IntN(3)-1)
	}
	return r.upTo(2*n) - n
}

func (r random) vec(n value) Vec { return Vec{X: r.within(n), Y: r.within(n), Z: r.within(n)} }

func (r random) wall(spread, size value) Wall {
	return Wall{
		Kind: WallKind(r.IntN(3)), Center: r.vec(spread), Size: r.vec(size).abs(), Rotation: r.vec(fullTurn),
		Radius: r.upTo(size / 2), Height: r.upTo(size),
	}
}

func at(x, y, z float64) Vec { return Vec{X: units(x), Y: units(y), Z: units(z)} }

func units(f float64) value { return value(math.Round(f * attributes.Scale)) }
