package transform

import "github.com/gasmirror/gasmirror/mirrorproto"

// Function is one of NetworkTransform's remote calls.
type Function uint8

// The remote calls and their arguments. The first two belong to the unreliable
// kind and its channel; the rest are reliable, and belong to every kind.
const (
	CmdSync            Function = iota // see WriteSync
	RPCSync                            // see WriteSync
	CmdTeleport                        // Vector3
	CmdTeleportRotated                 // Vector3, Quaternion
	RPCTeleport                        // Vector3
	RPCTeleportRotated                 // Vector3, Quaternion
	RPCResetState                      // none
)

var ids = [...]mirrorproto.FunctionID{
	CmdSync:            idOf("Unreliable::CmdClientToServerSync(Mirror.SyncData)"),
	RPCSync:            idOf("Unreliable::RpcServerToClientSync(Mirror.SyncData)"),
	CmdTeleport:        idOf("Base::CmdTeleport(UnityEngine.Vector3)"),
	CmdTeleportRotated: idOf("Base::CmdTeleport(UnityEngine.Vector3,UnityEngine.Quaternion)"),
	RPCTeleport:        idOf("Base::RpcTeleport(UnityEngine.Vector3)"),
	RPCTeleportRotated: idOf("Base::RpcTeleport(UnityEngine.Vector3,UnityEngine.Quaternion)"),
	RPCResetState:      idOf("Base::RpcResetState()"),
}

func idOf(method string) mirrorproto.FunctionID {
	return mirrorproto.NewFunctionID("System.Void Mirror.NetworkTransform" + method)
}

// Hash returns the id that a release gives f.
func (f Function) Hash(version mirrorproto.Version) uint16 { return ids[f].In(version) }

// FunctionOf returns the function that has this id in some release.
func FunctionOf(hash uint16) (Function, bool) {
	for f, id := range ids {
		if id.Is(hash) {
			return Function(f), true
		}
	}
	return 0, false
}
