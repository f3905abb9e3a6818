package transform

import "github.com/gasmirror/gasmirror/mirrorproto"

// Stream is one direction of one transform of any kind on one connection, with the baseline that its kind needs.
// A copy is independent, so a reader can try a state on one.
type Stream struct {
	version  mirrorproto.Version
	settings *mirrorproto.Transform
	// The reliable kind uses only its vectors.
	baseline HybridBaseline
}

// NewStream returns the stream of a client that has just activated the object, with the transform at pose.
func NewStream(version mirrorproto.Version, settings *mirrorproto.Transform, pose Pose) Stream {
	s := Stream{version: version, settings: settings}
	s.Teleported(pose, true)
	return s
}

// Teleported follows RPCTeleport or, if withRotation is set, RPCTeleportRotated.
func (s *Stream) Teleported(pose Pose, withRotation bool) {
	s.baseline.Teleported(s.version, s.settings, pose, withRotation)
}

// Write writes an initial state or a delta. The unreliable kind has no deltas.
func (s *Stream) Write(w *mirrorproto.Writer, pose Pose, initial bool) {
	switch hybrid := s.settings.Hybrid; {
	case hybrid && initial:
		s.baseline.WriteInitial(w, s.version, s.settings, pose)
	case hybrid:
		s.baseline.WriteDelta(w, s.settings, pose)
	case initial:
		WriteInitial(w, s.settings, pose)
		s.baseline.vectors = BaselineOf(s.settings, pose)
	case !s.settings.Unreliable:
		s.baseline.vectors.WriteDelta(w, s.settings, pose)
	}
}

// Read reads what [Stream.Write] wrote into the synchronized parts of pose.
func (s *Stream) Read(r *mirrorproto.Reader, pose *Pose, initial bool) {
	switch hybrid := s.settings.Hybrid; {
	case hybrid && initial:
		s.baseline.ReadInitial(r, s.version, s.settings, pose)
	case hybrid:
		s.baseline.ReadDelta(r, s.settings, pose)
	case initial:
		ReadInitial(r, s.settings, pose)
		if r.Err() == nil {
			s.baseline.vectors = BaselineOf(s.settings, *pose)
		}
	case !s.settings.Unreliable:
		s.baseline.vectors.ReadDelta(r, s.settings, pose)
	}
}
