package server_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/server"
)

// startDrain needs a synctest bubble.
func (r *rig) startDrain(ctx context.Context) chan error {
	result := make(chan error, 1)
	go func() { result <- r.server.Drain(ctx) }()
	synctest.Wait()
	return result
}

func TestADrainLetsRoomsFinish(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, func(c *server.Config) { c.Grace = time.Minute })
		for _, name := range []string{"empty", "lasting"} {
			_, err := r.server.OpenRoom(name)
			require.NoError(t, err)
		}
		stays, drops := r.join(client.Options{Room: "lasting"}), r.join(client.Options{Room: "match"})
		drained := r.startDrain(t.Context())
		require.True(t, r.server.Status().Draining)

		for _, room := range []string{"", "match", "new"} {
			require.ErrorContains(t, r.join(client.Options{Room: room}).err, "shutting down")
		}
		_, err := r.server.ReserveRoom("", 0)
		require.ErrorIs(t, err, server.ErrDraining)
		require.Equal(t, []string{"lasting", "match"}, r.rooms())
		stays.requireHealthy()

		drops.wire.Down.Close()
		r.settle()
		require.True(t, drops.Reconnecting())
		r.Connect(sim.Link{}, r.server.Accept, drops.Accept)
		r.settle()
		drops.requireHealthy()

		stays.Close()
		r.settle()
		synctest.Wait()
		require.Equal(t, []string{"match"}, r.rooms())
		require.Empty(t, drained)
		r.server.Rooms()[0].End()
		r.settle()
		require.NoError(t, <-drained)
	})
}

func TestADrainEndsRoomsAtItsDeadlineAndWritesTheirLogs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		r := newRig(t, func(c *server.Config) { c.Log.Dir = dir })
		p := r.join(client.Options{})
		ctx, cancel := context.WithCancel(t.Context())
		drained := r.startDrain(ctx)
		p.requireHealthy()
		cancel()
		require.ErrorIs(t, <-drained, context.Canceled)
		r.settle()
		require.ErrorContains(t, p.err, "shutting down")
		paths, err := filepath.Glob(filepath.Join(dir, "*"))
		require.NoError(t, err)
		log, err := os.ReadFile(paths[0])
		require.NoError(t, err)
		requireVerifies(t, log, testConfig(t).Extensions)
	})
}

func TestAStuckRoomIsReportedAndDoesNotHoldUpADrain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan struct{})
		defer close(release)
		config := testConfig(t)
		config.Log.Dir = t.TempDir()
		config.Hooks.Tick = func(r *server.Room, _ []gas.Event) {
			if r.Name() == "stuck" {
				<-release
			}
		}
		s, err := server.New(config)
		require.NoError(t, err)
		for _, name := range []string{"sound", "stuck"} {
			_, err = s.OpenRoom(name)
			require.NoError(t, err)
		}
		time.Sleep(9 * time.Second)
		require.Empty(t, s.Status().Stalled)
		time.Sleep(2 * time.Second)
		require.Equal(t, []string{"stuck"}, s.Status().Stalled)
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		require.ErrorIs(t, s.Drain(ctx), context.DeadlineExceeded)
	})
}

func TestAReservedRoomIsJoinedByNameAndEndsWhenIdle(t *testing.T) {
	r := newRig(t)
	for name, idle := range map[string]time.Duration{"unused": 2 * time.Second, "used": 2 * time.Second, "kept": 0} {
		_, err := r.server.ReserveRoom(name, idle)
		require.NoError(t, err)
	}
	_, err := r.server.ReserveRoom("used", 0)
	require.ErrorIs(t, err, server.ErrRoomOpen)
	_, err = r.server.ReserveRoom("other", -1)
	require.ErrorContains(t, err, "negative")

	r.join(client.Options{})
	guest := r.join(client.Options{Room: "used"})
	require.ElementsMatch(t, []string{"unused", "used", "kept", "room-1"}, r.rooms())
	r.run(5 * time.Second)
	guest.Close()
	r.run(time.Second)
	require.ElementsMatch(t, []string{"used", "kept", "room-1"}, r.rooms())
	r.run(2 * time.Second)
	require.ElementsMatch(t, []string{"kept", "room-1"}, r.rooms())
}
