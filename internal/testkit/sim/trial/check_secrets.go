package trial

import (
	"bytes"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/randomgame"
)

// secret is all that differs between the two runs of a spy trial.
type secret attributes.Value

// These differ in every byte, and in length.
var secrets = [2]secret{1234567, 7654321_0123}

// spy is the seat from which other entities' purses are hidden. Its own is the same in both runs.
const spy Actor = 1

// of returns the amount that a step confides.
func (v secret) of(s Step) attributes.Value {
	if s.Name == randomgame.GivePurse && s.Who == spy {
		return attributes.One
	}
	return attributes.Value(v)
}

func (p *player) recordTraffic() {
	if p.run.Kind == Spy {
		p.Wire.Down.Tap = func(batch []byte) { p.traffic = append(p.traffic, bytes.Clone(batch)) }
	}
}

// compareTraffic requires that the spy was sent the same bytes, whatever the secrets.
func (r *run) compareTraffic(twin *run) {
	if failure, failed := twin.Failures[Agreement]; failed {
		r.failf(Agreement, "with other secrets: %s", failure.Detail)
	}
	if twin.stopped() || len(r.players) <= int(spy) {
		return
	}
	r.Judged[Secrecy]++
	ours, theirs := r.players[spy].traffic, twin.players[spy].traffic
	for i := range min(len(ours), len(theirs)) {
		if !bytes.Equal(ours[i], theirs[i]) {
			r.failf(Secrecy, "batch %d to %v is %x, and with other secrets %x", i, spy, ours[i], theirs[i])
			return
		}
	}
	if len(ours) != len(theirs) {
		r.failf(Secrecy, "%v is sent %d batches, and with other secrets %d", spy, len(ours), len(theirs))
	}
}
