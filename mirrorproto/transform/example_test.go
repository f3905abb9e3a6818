package transform_test

import (
	"fmt"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
)

// Both ends of a NetworkTransformReliable keep a baseline, and only the step from it travels.
func Example() {
	settings := &mirrorproto.Transform{Position: true, PositionPrecision: 0.01}
	spawn := transform.Pose{Position: mirrorproto.Vector3{X: 100}}
	sender, receiver := transform.BaselineOf(settings, spawn), transform.BaselineOf(settings, spawn)

	var w mirrorproto.Writer
	sender.WriteDelta(&w, settings, transform.Pose{Position: mirrorproto.Vector3{X: 100.25}})

	shown := spawn
	r := mirrorproto.NewReader(w.Bytes())
	receiver.ReadDelta(r, settings, &shown)
	fmt.Println(w.Len(), "bytes move it to", shown.Position, r.Err())
	// Output: 3 bytes move it to {100.25 0 0} <nil>
}
