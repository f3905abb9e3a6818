package wire

import (
	"cmp"
	"math"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Vector3 converts a position to Unity's floats.
func Vector3(v gas.Vec) mirrorproto.Vector3 {
	return mirrorproto.Vector3{X: float32(v.X.Float64()), Y: float32(v.Y.Float64()), Z: float32(v.Z.Float64())}
}

// Position converts from Unity's floats. It fails for NaN, infinity and places outside the world.
func Position(v mirrorproto.Vector3) (gas.Vec, error) {
	x, errX := attributes.FromFloat(float64(v.X))
	y, errY := attributes.FromFloat(float64(v.Y))
	z, errZ := attributes.FromFloat(float64(v.Z))
	position := gas.Vec{X: x, Y: y, Z: z}
	if !core.Vec(position).Valid() {
		return gas.Vec{}, core.ErrOutOfBounds
	}
	return position, cmp.Or(errX, errY, errZ)
}

// Rotation returns the upright rotation that looks along facing.
func Rotation(facing gas.Vec) mirrorproto.Quaternion {
	sin, cos := math.Sincos(math.Atan2(facing.X.Float64(), facing.Z.Float64()) / 2)
	return mirrorproto.Quaternion{Y: float32(sin), W: float32(cos)}
}

// Facing returns the level direction in which a rotation looks, or zero if it has none.
func Facing(q mirrorproto.Quaternion) gas.Vec {
	x, y, z, w := float64(q.X), float64(q.Y), float64(q.Z), float64(q.W)
	right, forward := 2*(x*z+w*y), w*w+z*z-x*x-y*y
	length := math.Hypot(right, forward)
	facing, err := Position(mirrorproto.Vector3{X: float32(right / length), Z: float32(forward / length)})
	if err != nil {
		return gas.Vec{}
	}
	return facing
}
