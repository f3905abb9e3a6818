// Package transform reads and writes the layouts of Mirror's
// NetworkTransformReliable, NetworkTransformUnreliable and NetworkTransformHybrid, for any settings.
//
// A reader reports bad bytes through the Reader's Err, and then leaves the pose
// and the baseline as they were. It does not judge values: check [Pose.Usable]
// on whatever a client sent. Nothing here allocates.
package transform

import (
	"math"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Pose is an object's place in its parent's space. A rotation that was read in
// compressed form is written as the same 32 bits, so relaying does not drift.
type Pose struct {
	Position mirrorproto.Vector3
	Rotation mirrorproto.Quaternion
	Scale    mirrorproto.Vector3
}

// Finite reports whether p holds no NaN or infinity, and a rotation other than
// the zero Quaternion.
func (p Pose) Finite() bool {
	q := p.Rotation
	for _, x := range [...]float32{p.Position.X, p.Position.Y, p.Position.Z, q.X, q.Y, q.Z, q.W, p.Scale.X, p.Scale.Y, p.Scale.Z} {
		if math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) {
			return false
		}
	}
	return q != mirrorproto.Quaternion{}
}

// MaxCoordinate bounds each axis of a usable position and scale. Unity logs errors for objects far beyond it.
const MaxCoordinate = 50_000

// Usable reports whether Unity can show p: it is finite, within [MaxCoordinate], and its rotation is near unit length.
func (p Pose) Usable() bool {
	for _, x := range [...]float32{p.Position.X, p.Position.Y, p.Position.Z, p.Scale.X, p.Scale.Y, p.Scale.Z} {
		if within := -MaxCoordinate <= x && x <= MaxCoordinate; !within {
			return false
		}
	}
	n := length(p.Rotation)
	return 0.5 <= n && n <= 2
}

// With returns p with those parts of other that a transform synchronizes.
func (p Pose) With(settings *mirrorproto.Transform, other Pose) Pose {
	if settings.Position {
		p.Position = other.Position
	}
	if settings.Rotation {
		p.Rotation = other.Rotation
	}
	if settings.Scale {
		p.Scale = other.Scale
	}
	return p
}

// WriteInitial writes the component's state in a Spawn. For the reliable kind,
// the receiver's baseline becomes BaselineOf(settings, pose).
func WriteInitial(w *mirrorproto.Writer, settings *mirrorproto.Transform, pose Pose) {
	if settings.Position {
		w.Vector3(pose.Position)
	}
	if settings.Rotation {
		writeRotation(w, settings, pose.Rotation)
	}
	if settings.Scale {
		w.Vector3(pose.Scale)
	}
}

// ReadInitial reads the component's state in a Spawn into the synchronized
// parts of pose.
func ReadInitial(r *mirrorproto.Reader, settings *mirrorproto.Transform, pose *Pose) {
	next := *pose
	if settings.Position {
		next.Position = r.Vector3()
	}
	if settings.Rotation {
		next.Rotation = readRotation(r, settings)
	}
	if settings.Scale {
		next.Scale = r.Vector3()
	}
	if r.Err() == nil {
		*pose = next
	}
}

// The unreliable kind compresses rotations in its remote calls only, and the hybrid kind in its deltas.
func stateCompresses(settings *mirrorproto.Transform) bool {
	return settings.CompressRotation && !settings.Unreliable && !settings.Hybrid
}

func writeRotation(w *mirrorproto.Writer, settings *mirrorproto.Transform, q mirrorproto.Quaternion) {
	if stateCompresses(settings) {
		w.Uint32(compress(q))
	} else {
		w.Quaternion(q)
	}
}

func readRotation(r *mirrorproto.Reader, settings *mirrorproto.Transform) mirrorproto.Quaternion {
	if stateCompresses(settings) {
		return mirrorproto.DecompressQuaternion(r.Uint32())
	}
	return r.Quaternion()
}
