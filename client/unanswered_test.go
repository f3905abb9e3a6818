package client_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/gasmirror/gasmirror/gas"
)

func TestACastOfUnknownFateIsToldFromOneThatNeverLeft(t *testing.T) {
	for name, end := range map[string]func(*rig){
		"the client gives up": func(r *rig) { r.wire.Up.Notice() },
		"the client gives up on a second connection": func(r *rig) {
			r.dial()
			r.wire.Up.Sever()
		},
		"the client is dismissed": func(r *rig) {
			for p := range r.server.Rooms()[0].Players() {
				p.Kick("be gone")
			}
			r.RunUntil(r.Now()+roundTrip, nil)
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := join(t, waveGame)
			sent := r.wave()
			r.run(frame)
			unsent := r.wave()
			end(r)
			r.run(grace + time.Second)
			assert.Error(t, r.err)
			assert.Equal(t, gas.Unanswered, r.verdicts[sent])
			assert.Equal(t, gas.Disconnected, r.verdicts[unsent])
		})
	}
}
