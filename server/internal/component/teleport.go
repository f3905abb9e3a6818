package component

import (
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
	"github.com/gasmirror/gasmirror/server/internal/replica"
)

// writeTeleport sends RpcTeleport, whose pose is in world space.
func writeTeleport(slot replica.Slot, pose transform.Pose, rotated bool) {
	function := transform.RPCTeleport
	if rotated {
		function = transform.RPCTeleportRotated
	}
	slot.RPC(mirrorproto.Reliable, function.Hash(slot.Link().Version), func(w *mirrorproto.Writer) {
		w.Vector3(pose.Position)
		if rotated {
			w.Quaternion(pose.Rotation)
		}
	})
}

// readTeleport reads CmdTeleport into pose, and reports whether it is to be done.
func readTeleport(slot replica.Slot, r *mirrorproto.Reader, pose *transform.Pose, rotated bool) bool {
	if !slot.Settings().Transform.AllowTeleport {
		name := slot.Subject().Prefab.Name
		slot.Warn(name+"/teleport", "CmdTeleport is refused: set allowTeleport in the manifest to allow it", "prefab", name)
		return false
	}
	pose.Position = r.Vector3()
	if rotated {
		pose.Rotation = r.Quaternion()
	}
	return r.Err() == nil && pose.Usable()
}

// losesDeltas reports whether a teleport takes the meaning from the owner's deltas that are on their way.
func losesDeltas(slot replica.Slot, rotated bool) bool {
	return transform.TeleportResets(slot.Link().Version, rotated) && !slot.Settings().Transform.Unreliable
}
