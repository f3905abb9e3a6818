package agones

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/internal/testkit/sidecartest"
)

func (r *rig) join(room string) *client.Client {
	r.t.Helper()
	c, err := client.Local(r.t.Context(), r.server.Accept, client.Options{Room: room})
	require.NoError(r.t, err)
	r.t.Cleanup(func() { c.Close() })
	r.pass(2 * period)
	return c
}

func TestLifeCycle(t *testing.T) {
	simulate(t, func(t *testing.T, r *rig) {
		assert.False(t, r.Allocate())
		r.start()
		r.expect("Ready", 0)
		assert.Equal(t, map[string]sidecartest.Counter{"rooms": {Capacity: maxRooms}, "players": {Capacity: maxRooms * seats}}, r.now().Counters)

		for _, room := range []string{"first", "second"} {
			r.allocate()
			r.pass(hold / 2)
			r.expect("Allocated", 1, "its players have yet to come")
			a, b := r.join(room), r.join(room)
			r.expect("Allocated", 1)
			assert.Equal(t, 2, r.now().Counters["players"].Count)
			a.Close()
			b.Close()
			r.pass(2 * period)
			r.expect("Allocated", 0)
			assert.Zero(t, r.now().Counters["players"].Count)
			r.pass(hold)
			r.expect("Ready", 0)
		}
		assert.Equal(t, 3, r.Calls("POST /ready"))
		assert.Zero(t, r.Calls("POST /allocate"))

		require.NoError(t, r.shutdown())
		r.expect("Shutdown", 0)
		assert.Zero(t, r.endings.Load())
		assert.Zero(t, r.log.count("WARN"))
	})
}

func TestARoomWhosePlayersNeverComeLapses(t *testing.T) {
	simulate(t, func(t *testing.T, r *rig) {
		r.start()
		r.allocate()
		r.open("played")
		for range maxRooms - 1 {
			r.allocate()
		}
		assert.False(t, r.Allocate(), "it is full")
		r.pass(hold - period)
		r.expect("Allocated", maxRooms)
		r.pass(2 * period)
		r.expect("Allocated", 1)
		r.pass(3 * hold)
		r.expect("Allocated", 1)
	})
}

func TestAnAllocationSurvivesAWriteOnItsWay(t *testing.T) {
	simulate(t, func(_ *testing.T, r *rig) {
		r.start()
		r.allocate()
		room := r.open("old")
		r.Pause(true)
		r.end(room)
		r.allocate()
		r.expect("Allocated", 2)
		r.Pause(false)
		r.pass(hold - period)
		r.expect("Allocated", 1)
	})
}

func TestARoomThatOpensAgainTakesNoOthersPlace(t *testing.T) {
	simulate(t, func(_ *testing.T, r *rig) {
		r.start()
		r.allocate()
		r.end(r.open("again"))
		r.allocate()
		r.open("again")
		r.expect("Allocated", 2)
	})
}

func TestReadyNeverOverwritesAnAllocation(t *testing.T) {
	simulate(t, func(t *testing.T, r *rig) {
		r.start()
		r.allocate()
		r.end(r.open("only"))
		r.Pause(true)
		r.pass(2 * hold)
		r.allocate() // the label has been sent, but does not show yet
		r.Pause(false)
		r.pass(period)
		r.expect("Allocated", 1)
		assert.Equal(t, 1, r.Calls("POST /ready"))
		assert.Equal(t, "true", r.now().Labels[sidecartest.Accepting])

		r.breakNext("POST /ready", sidecartest.Hang)
		for waited := time.Duration(0); r.Calls("POST /ready") == 1; waited += period {
			require.Less(t, waited, 3*hold)
			r.pass(period)
		}
		assert.False(t, r.Allocate(), "Ready is on its way")
		r.pass(callTimeout + period)
		r.expect("Ready", 0)
		r.allocate()
	})
}

func TestARoomThatNobodyAllocatedKeepsTheServer(t *testing.T) {
	simulate(t, func(_ *testing.T, r *rig) {
		r.start()
		r.open("by hand")
		r.expect("Allocated", 1)
	})
}

func TestAProcessThatStartsAgainKeepsItsAllocations(t *testing.T) {
	simulate(t, func(_ *testing.T, r *rig) {
		r.Edit(func(g *sidecartest.GameServer) {
			g.State, g.Counters["rooms"] = "Allocated", sidecartest.Counter{Count: 2, Capacity: maxRooms}
		})
		r.start()
		r.expect("Allocated", 2)
		r.pass(2*hold + period)
		r.expect("Ready", 0)
	})
}

func TestAFleetNeedsNoCounters(t *testing.T) {
	simulate(t, func(_ *testing.T, r *rig) {
		r.Edit(func(g *sidecartest.GameServer) { clear(g.Counters) })
		r.start()
		r.expect("Ready", 0)
		r.Edit(func(g *sidecartest.GameServer) { g.State = "Allocated" })
		room := r.open("only")
		r.pass(2 * hold)
		r.expect("Allocated", 0)
		r.end(room)
		r.pass(hold / 2)
		r.Edit(func(g *sidecartest.GameServer) { g.Allocations++ })
		r.pass(hold - period)
		r.expect("Allocated", 0, "each allocation gets its whole hold")
		r.pass(2 * period)
		r.expect("Ready", 0)
	})
}

func TestADrainingServerTakesNoAllocation(t *testing.T) {
	simulate(t, func(t *testing.T, r *rig) {
		r.start()
		r.allocate()
		r.allocate()
		r.join("playing")
		ctx, cancel := context.WithTimeout(t.Context(), 3*period)
		defer cancel()
		drained := make(chan error)
		go func() { drained <- r.server.Drain(ctx) }()
		pings := r.Calls("POST /health")
		r.pass(2 * period)
		assert.False(t, r.Allocate())
		assert.Equal(t, "false", r.now().Labels[sidecartest.Accepting])
		assert.Equal(t, sidecartest.Counter{Count: 1, Capacity: 1}, r.now().Counters["rooms"])
		assert.Greater(t, r.Calls("POST /health"), pings)

		require.ErrorIs(t, <-drained, context.DeadlineExceeded)
		r.pass(3 * hold)
		r.expect("Allocated", 0, "it does not go back to Ready")
	})
}

func TestAgonesEndsTheServer(t *testing.T) {
	for name, end := range map[string]func(*sidecartest.GameServer){
		"shutdown":  func(g *sidecartest.GameServer) { g.State = "Shutdown" },
		"unhealthy": func(g *sidecartest.GameServer) { g.State = "Unhealthy" },
		"deleted":   func(g *sidecartest.GameServer) { g.Deleted = true },
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(t *testing.T, r *rig) {
				r.start()
				r.Edit(end)
				synctest.Wait()
				assert.EqualValues(t, 1, r.endings.Load(), "the watch tells at once")
				r.pass(hold)
				assert.EqualValues(t, 1, r.endings.Load())
			})
		})
	}
}
