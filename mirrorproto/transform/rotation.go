package transform

import (
	"math"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// compress returns the bits that decompress to exactly q if there are any, and
// otherwise Mirror's. Mirror's truncate, which can lose a step on each relay.
func compress(q mirrorproto.Quaternion) uint32 {
	for omitted := range 4 {
		if packed, ok := packOnSteps(q, omitted); ok && mirrorproto.DecompressQuaternion(packed) == q {
			return packed
		}
	}
	return mirrorproto.CompressQuaternion(q)
}

// packOnSteps packs q without one component, if the others lie on the format's steps.
func packOnSteps(q mirrorproto.Quaternion, omitted int) (packed uint32, ok bool) {
	const bound, steps, tolerance = 0.707107, 1023, 0.001
	packed = uint32(omitted)
	for i, c := range [...]float32{q.X, q.Y, q.Z, q.W} {
		if i == omitted {
			continue
		}
		exact := (float64(c) + bound) * (steps / (2 * bound))
		step := math.Round(exact)
		if onStep := math.Abs(exact-step) < tolerance && step >= 0 && step <= steps; !onStep {
			return 0, false
		}
		packed = packed<<10 | uint32(step)
	}
	return packed, true
}

const degreesPerRadian = 180 / math.Pi

// fromEuler is Unity's Quaternion.Euler: degrees about z, then x, then y.
func fromEuler(degrees mirrorproto.Vector3) mirrorproto.Quaternion {
	sx, cx := math.Sincos(float64(degrees.X) / (2 * degreesPerRadian))
	sy, cy := math.Sincos(float64(degrees.Y) / (2 * degreesPerRadian))
	sz, cz := math.Sincos(float64(degrees.Z) / (2 * degreesPerRadian))
	return mirrorproto.Quaternion{
		X: float32(cy*sx*cz + sy*cx*sz),
		Y: float32(sy*cx*cz - cy*sx*sz),
		Z: float32(cy*cx*sz - sy*sx*cz),
		W: float32(cy*cx*cz + sy*sx*sz),
	}
}

// toEuler is Unity's Quaternion.eulerAngles, each from 0 to 360.
func toEuler(q mirrorproto.Quaternion) mirrorproto.Vector3 {
	x, y, z, w := float64(q.X), float64(q.Y), float64(q.Z), float64(q.W)
	sinX := 2 * (w*x - y*z)
	sinY, cosY := 2*(w*y+x*z), w*w-x*x-y*y+z*z // both times cos x
	sinZ, cosZ := 2*(w*z+x*y), w*w-x*x+y*y-z*z
	cosX := math.Hypot(sinY, cosY)
	if cosX < 1e-5 {
		// Looking straight up or down, y and z turn about one axis: y takes it all.
		sinY, cosY = 2*(w*y-x*z), w*w+x*x-y*y-z*z
		sinZ, cosZ = 0, 1
	}
	return mirrorproto.Vector3{X: angle(sinX, cosX), Y: angle(sinY, cosY), Z: angle(sinZ, cosZ)}
}

func angle(sin, cos float64) float32 {
	return float32(math.Mod(math.Atan2(sin, cos)*degreesPerRadian+360, 360))
}
