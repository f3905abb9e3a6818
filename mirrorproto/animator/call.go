package animator

import "github.com/gasmirror/gasmirror/mirrorproto"

// Function is one of NetworkAnimator's remote calls. All are reliable.
type Function uint8

// The remote calls, and the fields of a [Call] that they carry.
const (
	CmdAnimation    Function = iota // Index, Layer, Mask
	RPCAnimation                    // Index, Layer, Mask
	CmdParameters                   // Mask
	RPCParameters                   // Mask
	CmdTrigger                      // Trigger
	RPCTrigger                      // Trigger
	CmdResetTrigger                 // Trigger
	RPCResetTrigger                 // Trigger
	CmdSpeed                        // Speed
)

const animationArguments = "(System.Int32,System.Single,System.Int32,System.Single,System.Byte[])"

var ids = [...]mirrorproto.FunctionID{
	CmdAnimation:    idOf("CmdOnAnimationServerMessage" + animationArguments),
	RPCAnimation:    idOf("RpcOnAnimationClientMessage" + animationArguments),
	CmdParameters:   idOf("CmdOnAnimationParametersServerMessage(System.Byte[])"),
	RPCParameters:   idOf("RpcOnAnimationParametersClientMessage(System.Byte[])"),
	CmdTrigger:      idOf("CmdOnAnimationTriggerServerMessage(System.Int32)"),
	RPCTrigger:      idOf("RpcOnAnimationTriggerClientMessage(System.Int32)"),
	CmdResetTrigger: idOf("CmdOnAnimationResetTriggerServerMessage(System.Int32)"),
	RPCResetTrigger: idOf("RpcOnAnimationResetTriggerClientMessage(System.Int32)"),
	CmdSpeed:        idOf("CmdSetAnimatorSpeed(System.Single)"),
}

func idOf(method string) mirrorproto.FunctionID {
	return mirrorproto.NewFunctionID("System.Void Mirror.NetworkAnimator::" + method)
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

// Call is a remote call with its arguments. The values of its parameters are kept by the caller.
type Call struct {
	Function Function
	// Index is that of the layer.
	Index int32
	Layer Layer
	// Mask says which parameters it holds.
	Mask Mask
	// Trigger is the hash of a trigger's name.
	Trigger int32
	Speed   float32
}

// Write writes the call's arguments, with those of values that are in its mask.
func (c *Call) Write(w *mirrorproto.Writer, settings *mirrorproto.Animator, values []float64) {
	switch c.Function {
	case CmdAnimation, RPCAnimation:
		w.VarInt32(c.Layer.State)
		w.Float32(c.Layer.Time)
		w.VarInt32(c.Index)
		w.Float32(c.Layer.Weight)
		fallthrough
	case CmdParameters, RPCParameters:
		var block mirrorproto.Writer
		WriteParameters(&block, settings, values, c.Mask)
		w.Blob(block.Bytes())
	case CmdSpeed:
		w.Float32(c.Speed)
	default:
		w.VarInt32(c.Trigger)
	}
}

// ReadCall reads the arguments of f, and the parameters among them into values.
func ReadCall(r *mirrorproto.Reader, f Function, settings *mirrorproto.Animator, values []float64) Call {
	c := Call{Function: f}
	switch f {
	case CmdAnimation, RPCAnimation:
		c.Layer.State = r.VarInt32()
		c.Layer.Time = r.Float32()
		c.Index = r.VarInt32()
		c.Layer.Weight = r.Float32()
		fallthrough
	case CmdParameters, RPCParameters:
		block := mirrorproto.NewReader(r.Blob())
		c.Mask = ReadParameters(block, settings, values)
		if block.Err() != nil {
			r.Fail(block.Err())
		}
	case CmdSpeed:
		c.Speed = r.Float32()
	default:
		c.Trigger = r.VarInt32()
	}
	return c
}
