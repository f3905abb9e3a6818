package transform

import "github.com/gasmirror/gasmirror/mirrorproto"

// HybridBaseline is what the hybrid kind's deltas are relative to: the last initial state, in a Spawn or an
// UnreliableBaseline. Deltas leave it as it is, so any may be lost. Each direction of each connection has its own.
type HybridBaseline struct {
	vectors  Baseline
	rotation [4]int64
}

// HybridBaselineOf returns the baseline that follows an initial state with pose.
func HybridBaselineOf(settings *mirrorproto.Transform, pose Pose) HybridBaseline {
	b := HybridBaseline{vectors: BaselineOf(settings, pose)}
	if settings.Rotation && !settings.CompressRotation {
		q := pose.Rotation
		for i, c := range [...]float32{q.X, q.Y, q.Z, q.W} {
			b.rotation[i] = mirrorproto.Quantize(c, settings.RotationPrecision)
		}
	}
	return b
}

// OwnerHybridBaseline is [OwnerBaseline] for the hybrid kind.
func OwnerHybridBaseline(version mirrorproto.Version, settings *mirrorproto.Transform, spawn Pose) HybridBaseline {
	if !version.ResetsToPosition() {
		return HybridBaseline{}
	}
	return HybridBaselineOf(settings, spawn)
}

// Teleported is [Baseline.Teleported] for the hybrid kind. A client keeps its baseline ticks.
func (b *HybridBaseline) Teleported(version mirrorproto.Version, settings *mirrorproto.Transform, pose Pose, withRotation bool) {
	if TeleportResets(version, withRotation) {
		*b = OwnerHybridBaseline(version, settings, pose)
	}
}

// initialSettings returns the settings that give the layout of a release's initial state.
func initialSettings(version mirrorproto.Version, settings *mirrorproto.Transform) mirrorproto.Transform {
	initial := *settings
	if settings.CompressRotation && !version.ShowsHybridBaselines() {
		initial.Rotation = false
	}
	return initial
}

// WriteInitial writes the state in a Spawn or an UnreliableBaseline, and sets b to it.
func (b *HybridBaseline) WriteInitial(w *mirrorproto.Writer, version mirrorproto.Version, settings *mirrorproto.Transform, pose Pose) {
	initial := initialSettings(version, settings)
	WriteInitial(w, &initial, pose)
	*b = HybridBaselineOf(settings, pose)
}

// ReadInitial reads the state in a Spawn or an UnreliableBaseline into the synchronized parts of pose, and sets b to it.
func (b *HybridBaseline) ReadInitial(r *mirrorproto.Reader, version mirrorproto.Version, settings *mirrorproto.Transform, pose *Pose) {
	initial := initialSettings(version, settings)
	ReadInitial(r, &initial, pose)
	if r.Err() == nil {
		*b = HybridBaselineOf(settings, *pose)
	}
}

// WriteDelta writes pose relative to b.
func (b *HybridBaseline) WriteDelta(w *mirrorproto.Writer, settings *mirrorproto.Transform, pose Pose) {
	to := HybridBaselineOf(settings, pose)
	if settings.Position {
		writeSteps(w, b.vectors.position, to.vectors.position)
	}
	switch {
	case settings.Rotation && settings.CompressRotation:
		w.Uint32(compress(pose.Rotation))
	case settings.Rotation:
		for i := range to.rotation {
			w.VarInt(to.rotation[i] - b.rotation[i])
		}
	}
	if settings.Scale {
		writeSteps(w, b.vectors.scale, to.vectors.scale)
	}
}

// ReadDelta reads a delta into the synchronized parts of pose.
func (b *HybridBaseline) ReadDelta(r *mirrorproto.Reader, settings *mirrorproto.Transform, pose *Pose) {
	from, moved := b.vectors, *pose
	if settings.Position {
		moved.Position = from.position.advance(r, settings.PositionPrecision)
	}
	switch {
	case settings.Rotation && settings.CompressRotation:
		moved.Rotation = mirrorproto.DecompressQuaternion(r.Uint32())
	case settings.Rotation:
		q := &moved.Rotation
		for i, c := range [...]*float32{&q.X, &q.Y, &q.Z, &q.W} {
			*c = mirrorproto.Dequantize(b.rotation[i]+r.VarInt(), settings.RotationPrecision)
		}
	}
	if settings.Scale {
		moved.Scale = from.scale.advance(r, settings.ScalePrecision)
	}
	if r.Err() == nil {
		*pose = moved
	}
}
