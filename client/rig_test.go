package client_test

import (
	"log/slog"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/server"
)

const (
	ms        = time.Millisecond
	frame     = 10 * ms
	tick      = 20 * ms
	roundTrip = 60 * ms
	grace     = 5 * time.Second

	waveGame = `{version: 1, tickRate: 50, players: [Hero], units: {Hero: {assetId: 1, abilities: [Wave]}}, abilities: {Wave: {}}}`
)

var link = sim.Link{RoundTrip: roundTrip}

// rig is a server and one client in virtual time.
type rig struct {
	*sim.Net
	*client.Client
	t      *testing.T
	server *server.Server
	wire   *sim.Wire

	// Neither end runs before its time.
	serverWakes, clientWakes time.Duration

	verdicts     map[uuid.UUID]gas.Reason
	counts       map[gas.EventKind]int
	largestFrame int // in events
	err          error
}

func newRig(t *testing.T, game string) *rig {
	loaded, err := ruleset.Parse(game)
	require.NoError(t, err)
	r := &rig{Net: sim.NewNet(1), t: t, verdicts: map[uuid.UUID]gas.Reason{}, counts: map[gas.EventKind]int{}}
	r.server, err = server.New(server.Config{Game: loaded, Clock: r.Now, Grace: grace, Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	r.Client = client.New(client.Options{Clock: r.Now})
	return r
}

// connect returns before the client has said anything.
func connect(t *testing.T, game string) *rig {
	r := newRig(t, game)
	r.dial()
	return r
}

func join(t *testing.T, game string) *rig {
	r := connect(t, game)
	r.run(4 * time.Second)
	require.True(t, r.Joined())
	return r
}

func (r *rig) dial() { r.wire = r.Connect(link, r.server.Accept, r.Accept) }

func (r *rig) run(d time.Duration) {
	for range d / frame {
		r.RunUntil(r.Now()+frame, nil)
		if r.Now() >= r.serverWakes {
			r.server.Advance()
		}
		if r.Now() >= r.clientWakes && r.err == nil {
			r.runFrame()
		}
	}
}

func (r *rig) runFrame() {
	var events []gas.Event
	if events, r.err = r.Update(); r.err == nil {
		r.err = r.Flush()
	}
	r.largestFrame = max(r.largestFrame, len(events))
	for _, ev := range events {
		r.counts[ev.Kind]++
		if ev.Kind == gas.Accepted || ev.Kind == gas.Refused {
			r.verdicts[ev.GUID] = ev.Reason
		}
	}
}

func (r *rig) world() *gas.World { return r.server.Rooms()[0].World() }

func (r *rig) wave() uuid.UUID {
	guid, err := r.Activate("Wave", gas.Target{})
	require.NoError(r.t, err)
	return guid
}

// await runs until a request's verdict.
func (r *rig) await(guid uuid.UUID) gas.Reason {
	for deadline := r.Now() + 30*time.Second; r.Now() < deadline; r.run(frame) {
		if reason, ok := r.verdicts[guid]; ok {
			return reason
		}
	}
	require.FailNow(r.t, "no verdict came")
	return 0
}
