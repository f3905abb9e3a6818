package server

import (
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Vec converts one of Unity's vectors to the engine's. It fails for one that is not finite, or lies outside the world.
func Vec(v mirrorproto.Vector3) (gas.Vec, error) { return wire.Position(v) }

// Vector3 converts one of the engine's vectors to Unity's.
func Vector3(v gas.Vec) mirrorproto.Vector3 { return wire.Vector3(v) }
