package transform

import "github.com/gasmirror/gasmirror/mirrorproto"

// Baseline is what the reliable kind's next delta is relative to. Each
// direction of each connection has its own, and every delta must arrive once.
// Receivers whose baselines are equal can share a delta.
type Baseline struct{ position, scale steps }

// steps is a vector in units of a precision.
type steps [3]int64

// BaselineOf returns the baseline that follows an initial state or a delta with pose.
func BaselineOf(settings *mirrorproto.Transform, pose Pose) Baseline {
	var b Baseline
	if settings.Position {
		b.position = quantize(pose.Position, settings.PositionPrecision)
	}
	if settings.Scale {
		b.scale = quantize(pose.Scale, settings.ScalePrecision)
	}
	return b
}

// OwnerBaseline returns the baseline of an owner's first delta, given the pose
// in the fields of its Spawn message. RPCResetState leaves both directions at
// the OwnerBaseline of the pose that the client shows.
func OwnerBaseline(version mirrorproto.Version, settings *mirrorproto.Transform, spawn Pose) Baseline {
	if !version.ResetsToPosition() {
		return Baseline{}
	}
	return BaselineOf(settings, spawn)
}

// TeleportResets reports whether a client resets its baselines on RPCTeleport or, if withRotation is set, RPCTeleportRotated.
func TeleportResets(version mirrorproto.Version, withRotation bool) bool {
	return withRotation || !version.TeleportKeepsBaseline()
}

// Teleported does to b what a client does to its baselines, in both directions,
// on RPCTeleport or, if withRotation is set, RPCTeleportRotated.
func (b *Baseline) Teleported(version mirrorproto.Version, settings *mirrorproto.Transform, pose Pose, withRotation bool) {
	if TeleportResets(version, withRotation) {
		*b = OwnerBaseline(version, settings, pose)
	}
}

// WriteDelta writes pose relative to b, and advances b to it.
func (b *Baseline) WriteDelta(w *mirrorproto.Writer, settings *mirrorproto.Transform, pose Pose) {
	next := BaselineOf(settings, pose)
	if settings.Position {
		writeSteps(w, b.position, next.position)
	}
	if settings.Rotation {
		writeRotation(w, settings, pose.Rotation)
	}
	if settings.Scale {
		writeSteps(w, b.scale, next.scale)
	}
	*b = next
}

// ReadDelta reads a delta into the synchronized parts of pose, and advances b.
func (b *Baseline) ReadDelta(r *mirrorproto.Reader, settings *mirrorproto.Transform, pose *Pose) {
	next, moved := *b, *pose
	if settings.Position {
		moved.Position = next.position.advance(r, settings.PositionPrecision)
	}
	if settings.Rotation {
		moved.Rotation = readRotation(r, settings)
	}
	if settings.Scale {
		moved.Scale = next.scale.advance(r, settings.ScalePrecision)
	}
	if r.Err() == nil {
		*b, *pose = next, moved
	}
}

func quantize(v mirrorproto.Vector3, precision float32) steps {
	return steps{mirrorproto.Quantize(v.X, precision), mirrorproto.Quantize(v.Y, precision), mirrorproto.Quantize(v.Z, precision)}
}

func writeSteps(w *mirrorproto.Writer, from, to steps) {
	for i := range to {
		w.VarInt(to[i] - from[i])
	}
}

// advance adds the three differences in r to s, and returns the vector that s then stands for.
func (s *steps) advance(r *mirrorproto.Reader, precision float32) mirrorproto.Vector3 {
	var v [3]float32
	for i := range s {
		s[i] += r.VarInt()
		v[i] = mirrorproto.Dequantize(s[i], precision)
	}
	return mirrorproto.Vector3{X: v[0], Y: v[1], Z: v[2]}
}
