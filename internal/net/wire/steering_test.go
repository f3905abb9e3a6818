package wire

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
)

const walkingGame = `
version: 1
speedAttribute: Speed
attributes: {Speed: }
walls: [{sphere: 1, at: [2, 0, 2]}]
units: {Hero: {movement: server, attributes: {Speed: 6}, abilities: [Rest]}}
abilities: {Rest: {castTime: 1s, cancelOnMove: true}}
`

// FuzzSteering sends a server any bytes as inputs, or as a repeated request.
func FuzzSteering(f *testing.F) {
	game := parse(f, walkingGame)
	b := newTable(f, game, 1)
	s := b.sit()
	b.run(2)
	var sent tape
	for i, act := range []func() error{
		func() error {
			return s.Predictor().Walk(s.entity, gas.Vec{X: attributes.One}, gas.Vec{Z: attributes.One})
		},
		func() error {
			return s.Predictor().WalkTo(s.entity, gas.Vec{X: attributes.FromInt(9), Z: attributes.FromInt(9)})
		},
		func() error { _, err := s.Predictor().Activate(s.entity, "Rest", gas.Target{}); return err },
	} {
		s.Predictor().SetNow(time.Duration(i+1) * time.Second)
		require.NoError(f, act())
		require.NoError(f, s.FlushUnreliable(&sent, true))
	}
	require.NotEmpty(f, sent.bodies(idRepeat))
	for _, m := range sent.messages {
		f.Add(m.id == idRepeat, m.body)
	}
	f.Fuzz(func(t *testing.T, repeat bool, body []byte) {
		b := newTable(t, game, 1)
		s := b.sit()
		b.run(2)
		id := idSteer
		if repeat {
			id = idRepeat
		}
		if err := s.peer.Receive(id, body); err != nil {
			require.ErrorContains(t, err, "malformed")
			return
		}
		for range 40 {
			from := b.world.Entity(s.entity).Position()
			b.replicator.Steer()
			b.world.Step()
			require.LessOrEqual(t, b.world.Entity(s.entity).Position().Sub(from).Len().Float64(), 0.201)
		}
	})
}
