package space

import "github.com/gasmirror/gasmirror/attributes"

const (
	quarterTurn = 90 * attributes.One
	halfTurn    = 2 * quarterTurn
	fullTurn    = 4 * quarterTurn

	finePi value = 3373259426
)

// Heading returns the level unit vector with the given yaw.
func Heading(yawDegrees attributes.Value) Vec { return Rotate(Forward, yawDegrees) }

// Rotate turns v about the y axis, clockwise seen from above. Multiples of 90 degrees are exact.
func Rotate(v Vec, yawDegrees attributes.Value) Vec {
	v.Z, v.X = spin(v.Z, v.X, yawDegrees)
	return v
}

// Turn returns the unit vector that lies at most maxDegrees from dir on the way to toward. If they are opposite it
// turns right. A zero vector yields to the other one, and two of them give Forward.
func Turn(dir, toward Vec, maxDegrees attributes.Value) Vec {
	switch {
	case dir.IsZero():
		return facing(toward).Unit()
	case toward.IsZero() || maxDegrees <= 0:
		return dir.Unit()
	}
	ahead := dir.fine()
	sin, cos := sinCos(maxDegrees)
	if maxDegrees >= halfTurn || ahead.along(toward.fine()) >= cos {
		return toward.Unit()
	}
	// This cross product is exact, so it is zero only for vectors on one line.
	side := dir.rescaled().cross(toward.rescaled()).fine().cross(ahead).fine()
	if side.IsZero() {
		side = rightOf(dir)
	}
	return ahead.ratio(cos, fineOne).Add(side.ratio(sin, fineOne)).Unit()
}

// facing returns dir, or Forward if it is zero.
func facing(dir Vec) Vec {
	if dir.IsZero() {
		return Forward
	}
	return dir
}

// rightOf returns the level fine unit vector to the right of dir, which is +x when dir is vertical.
func rightOf(dir Vec) Vec {
	level := facing(dir.Flat())
	return Vec{X: level.Z, Z: level.X.Neg()}.fine()
}

// frame is an orientation, as three fine unit vectors.
type frame struct{ right, up, forward Vec }

func eulerFrame(degrees Vec) frame {
	rotate := func(v Vec) Vec {
		v.X, v.Y = spin(v.X, v.Y, degrees.Z)
		v.Y, v.Z = spin(v.Y, v.Z, degrees.X)
		return Rotate(v, degrees.Y)
	}
	return frame{right: rotate(Vec{X: fineOne}), up: rotate(Vec{Y: fineOne}), forward: rotate(Vec{Z: fineOne})}
}

// lookFrame faces along dir, which is not zero, with no roll.
func lookFrame(dir Vec) frame {
	right, forward := rightOf(dir), dir.fine()
	return frame{right: right, up: forward.cross(right).unfine(), forward: forward}
}

// local expresses an offset in the frame's axes.
func (f frame) local(v Vec) Vec {
	return Vec{X: v.along(f.right), Y: v.along(f.up), Z: v.along(f.forward)}
}

// world is the reverse of local.
func (f frame) world(v Vec) Vec {
	return f.right.ratio(v.X, fineOne).Add(f.up.ratio(v.Y, fineOne)).Add(f.forward.ratio(v.Z, fineOne))
}

// spin turns a point of a plane from its first axis toward its second.
func spin(a, b, degrees value) (value, value) {
	sin, cos := sinCos(degrees)
	return unfine(a*cos - b*sin), unfine(a*sin + b*cos)
}

// sinCos returns the fine sine and cosine.
func sinCos(degrees value) (sin, cos value) {
	degrees = (degrees%fullTurn + fullTurn) % fullTurn
	if rest := degrees % quarterTurn; rest <= quarterTurn/2 {
		sin, cos = taylor(rest)
	} else {
		cos, sin = taylor(quarterTurn - rest)
	}
	for range degrees / quarterTurn {
		sin, cos = cos, -sin
	}
	return sin, cos
}

// taylor sums both series from their last terms inward. Up to 45 degrees, further terms are below a fine step.
func taylor(degrees value) (sin, cos value) {
	x := MulDiv(degrees, finePi, halfTurn)
	square := unfine(x * x)
	sin, cos = fineOne, fineOne
	for n := value(10); n > 0; n -= 2 {
		sin = fineOne - unfine(sin*square/(n*(n+1)))
		cos = fineOne - unfine(cos*square/(n*(n-1)))
	}
	return unfine(sin * x), cos
}
