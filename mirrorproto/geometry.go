package mirrorproto

import "math"

// Vector3 is UnityEngine.Vector3.
type Vector3 struct{ X, Y, Z float32 }

// Quaternion is UnityEngine.Quaternion. No rotation is Quaternion{W: 1}, not
// the zero value.
type Quaternion struct{ X, Y, Z, W float32 }

const (
	smallRange float32 = 0.707107 // bounds all but the largest component of a unit quaternion
	smallBits          = 10
	smallMax           = 1<<smallBits - 1
)

// The float32 conversions in this file stop the compiler from fusing
// operations, which would change the last bit on some processors.

// CompressQuaternion packs a unit quaternion into Mirror's 32 bits: the index
// of its largest component, then the other three. Send it with Writer.Uint32.
func CompressQuaternion(q Quaternion) uint32 {
	parts := [4]float32{q.X, q.Y, q.Z, q.W}
	largest := 0
	for i, c := range parts {
		if math.Abs(float64(c)) > math.Abs(float64(parts[largest])) {
			largest = i
		}
	}
	packed := uint32(largest)
	for i, c := range parts {
		if i == largest {
			continue
		}
		if parts[largest] < 0 {
			c = -c
		}
		packed <<= smallBits
		if n := float32((c+smallRange)/(2*smallRange)) * smallMax; n > 0 {
			packed |= uint32(min(n, smallMax))
		}
	}
	return packed
}

// DecompressQuaternion unpacks a unit quaternion; bits that describe none give
// no rotation. Compressing the result again is lossy, so relay the original.
func DecompressQuaternion(packed uint32) Quaternion {
	largest := int(packed >> (3 * smallBits))
	var parts [4]float32
	rest := float32(1)
	for i := len(parts) - 1; i >= 0; i-- {
		if i == largest {
			continue
		}
		share := float32(packed&smallMax) / smallMax
		parts[i] = float32(share*(2*smallRange)) - smallRange
		rest -= float32(parts[i] * parts[i])
		packed >>= smallBits
	}
	if rest < 0 {
		return Quaternion{W: 1}
	}
	parts[largest] = float32(math.Sqrt(float64(rest)))
	return Quaternion{X: parts[0], Y: parts[1], Z: parts[2], W: parts[3]}
}

// Quantize returns x in steps of precision, rounded half to even. It saturates
// at the ends of int64, and gives 0 for NaN.
func Quantize(x, precision float32) int64 {
	n := math.RoundToEven(float64(float32(x / precision)))
	switch {
	case math.IsNaN(n):
		return 0
	case n >= math.MaxInt64:
		return math.MaxInt64
	case n <= math.MinInt64:
		return math.MinInt64
	}
	return int64(n)
}

// Dequantize returns the value that n steps of precision stand for.
func Dequantize(n int64, precision float32) float32 {
	return float32(float32(n) * precision)
}
