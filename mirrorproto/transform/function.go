package transform

import "github.com/gasmirror/gasmirror/mirrorproto"

// Function is one of NetworkTransform's remote calls.
type Function uint8

// The remote calls and their arguments. The first two belong to the unreliable
// kind and its channel; the rest are reliable, and belong to both kinds.
const (
	CmdSync            Function = iota // see WriteSync
	RPCSync                            // see WriteSync
	CmdTeleport                        // Vector3
	CmdTeleportRotated                 // Vector3, Quaternion
	RPCTeleport                        // Vector3
	RPCTeleportRotated                 // Vector3, Quaternion
	RPCResetState                      // none
)

var hashes = [...][2]uint16{
	CmdSync:            hashesOf("Unreliable::CmdClientToServerSync(Mirror.SyncData)"),
	RPCSync:            hashesOf("Unreliable::RpcServerToClientSync(Mirror.SyncData)"),
	CmdTeleport:        hashesOf("Base::CmdTeleport(UnityEngine.Vector3)"),
	CmdTeleportRotated: hashesOf("Base::CmdTeleport(UnityEngine.Vector3,UnityEngine.Quaternion)"),
	RPCTeleport:        hashesOf("Base::RpcTeleport(UnityEngine.Vector3)"),
	RPCTeleportRotated: hashesOf("Base::RpcTeleport(UnityEngine.Vector3,UnityEngine.Quaternion)"),
	RPCResetState:      hashesOf("Base::RpcResetState()"),
}

func hashesOf(method string) (byVersion [2]uint16) {
	for v := range byVersion {
		byVersion[v] = mirrorproto.Version(v).FunctionHash("System.Void Mirror.NetworkTransform" + method)
	}
	return byVersion
}

// Hash returns the id that a release gives f.
func (f Function) Hash(version mirrorproto.Version) uint16 { return hashes[f][version] }

// FunctionOf returns the function that has this id in either release.
func FunctionOf(hash uint16) (Function, bool) {
	for f, h := range hashes {
		if hash == h[0] || hash == h[1] {
			return Function(f), true
		}
	}
	return 0, false
}
