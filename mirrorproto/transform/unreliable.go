package transform

import "github.com/gasmirror/gasmirror/mirrorproto"

// The flags that open Mirror's SyncData. Each axis is a bit above the one before.
const (
	flagPositionX  = 0x01
	flagsPosition  = 0x07
	flagCompressed = 0x08
	flagRotationX  = 0x10
	flagsRotation  = 0x70
	flagScale      = 0x80
)

// WriteSync writes the argument of CmdSync or RPCSync. It holds every
// synchronized part, so that it makes up for any that were lost before it.
func WriteSync(w *mirrorproto.Writer, settings *mirrorproto.Transform, pose Pose) {
	w.Uint8(flagIf(settings.Position, flagsPosition) | flagIf(settings.CompressRotation, flagCompressed) |
		flagIf(settings.Rotation, flagsRotation) | flagIf(settings.Scale, flagScale))
	if settings.Position {
		w.Vector3(pose.Position)
	}
	switch {
	case settings.Rotation && settings.CompressRotation:
		w.Uint32(compress(pose.Rotation))
	case settings.Rotation:
		w.Vector3(toEuler(pose.Rotation))
	}
	if settings.Scale {
		w.Vector3(pose.Scale)
	}
}

// ReadSync reads the argument of CmdSync or RPCSync into pose. The parts and
// axes that it leaves out keep their values. The sender chooses those, so a
// server must itself discard what its settings do not synchronize.
func ReadSync(r *mirrorproto.Reader, pose *Pose) {
	next := *pose
	flags := r.Uint8()
	next.Position = readAxes(r, flags, flagPositionX, next.Position)
	switch compressed := flags&flagCompressed != 0; {
	case compressed && flags&flagRotationX != 0:
		next.Rotation = mirrorproto.DecompressQuaternion(r.Uint32())
	case !compressed && flags&flagsRotation != 0:
		next.Rotation = fromEuler(readAxes(r, flags, flagRotationX, toEuler(next.Rotation)))
	}
	if flags&flagScale != 0 {
		next.Scale = r.Vector3()
	}
	if r.Err() == nil {
		*pose = next
	}
}

func readAxes(r *mirrorproto.Reader, flags, flagX uint8, v mirrorproto.Vector3) mirrorproto.Vector3 {
	for i, axis := range [...]*float32{&v.X, &v.Y, &v.Z} {
		if flags&(flagX<<i) != 0 {
			*axis = r.Float32()
		}
	}
	return v
}

func flagIf(on bool, flag uint8) uint8 {
	if on {
		return flag
	}
	return 0
}
