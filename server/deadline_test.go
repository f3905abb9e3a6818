package server_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/memory"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/auth"
)

func TestOneDeadlineCoversAllWhoAreNotReady(t *testing.T) {
	r := newRig(t)
	silent, lurker, ready, slow := r.connect(), r.connect(), r.connect(), r.connect()
	lurker.send(hello)
	ready.send(msg("Ready"))
	slow.send(hello)
	r.run(time.Minute - 2*tick)
	require.False(t, silent.closed || lurker.closed || ready.closed || slow.closed)
	slow.send(msg("Ready"), msg("AddPlayer"))
	r.settle()
	assert.True(t, silent.closed && lurker.closed)
	assert.Contains(t, string(lurker.received("Refusal")[0].body), "more than 1m0s to join")
	assert.False(t, slow.closed || ready.closed)
	assert.Equal(t, 2, r.server.Status().Players, "the seats of the others are free again")
}

func TestTheDeadlineEndsALoginOnAVirtualClock(t *testing.T) {
	ended := make(chan error)
	r := newRig(t, func(c *server.Config) {
		c.LoginTimeout = time.Second
		c.Login = auth.Func(func(_ context.Context, c auth.Client) (auth.Identity, error) {
			_, err := c.Ticket()
			ended <- err
			return auth.Identity{}, nil // too late to count
		})
	})
	c := r.connect()
	c.send(msg("AddPlayer"))
	r.run(time.Second + 2*tick)
	require.ErrorIs(t, <-ended, context.Canceled)
	assert.True(t, c.closed)
	assert.Empty(t, r.rooms())
	assert.Contains(t, r.log.String(), "more than 1s to log in")
}

func TestASlowBackendHoldsUpNobodyAndIsCalledOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config, calledOff := testConfig(t), make(chan time.Duration, 1)
		config.LoginTimeout = 5 * time.Second
		config.Login = auth.Func(func(ctx context.Context, c auth.Client) (auth.Identity, error) {
			ticket, err := c.Ticket()
			if start := time.Now(); ticket == "stuck" {
				<-ctx.Done()
				calledOff <- time.Since(start).Round(time.Second)
			}
			return auth.Identity{}, err
		})
		s, err := server.New(config)
		require.NoError(t, err)
		join := func(ticket string, patience time.Duration) error {
			ctx, cancel := context.WithTimeout(t.Context(), patience)
			defer cancel()
			c, err := client.Local(ctx, s.Accept, client.Options{Ticket: ticket})
			if err == nil {
				c.Close()
			}
			return err
		}
		outcome := make(chan error)
		go func() { outcome <- join("stuck", time.Hour) }()
		time.Sleep(time.Second)
		require.NoError(t, join("quick", time.Second))
		require.ErrorContains(t, <-outcome, "more than 5s to log in")
		assert.Equal(t, 5*time.Second, <-calledOff)

		require.ErrorIs(t, join("stuck", 2*time.Second), context.DeadlineExceeded)
		assert.Equal(t, 2*time.Second, <-calledOff, "when the client leaves")

		time.AfterFunc(time.Second, s.Close)
		require.ErrorContains(t, join("stuck", time.Hour), "shutting down")
		assert.Equal(t, time.Second, <-calledOff, "when the server closes")
	})
}

// eager answers the scene from within Receive, as a handler on a memory pipe may.
type eager struct {
	conn    mirrorproto.Conn
	spawned chan bool
}

func (e *eager) Receive(_ mirrorproto.Channel, batch []byte) {
	for _, m := range messagesOf(batch) {
		switch m.id {
		case mirrorproto.IDScene:
			_ = e.conn.Send(mirrorproto.Reliable, batchOf(msg("Ready"), msg("AddPlayer")))
		case messageIDs["ObjectSpawnFinished"]:
			e.spawned <- true
		}
	}
}

func (e *eager) Closed(error) { close(e.spawned) }

func TestALocalClientMayAnswerAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := testConfig(t)
		withScene(t)(&config)
		config.Login = auth.Device()
		s, err := server.New(config)
		require.NoError(t, err)
		defer s.Close()
		e := &eager{spawned: make(chan bool, 1)}
		memory.Pipe(s.Accept, func(conn mirrorproto.Conn) mirrorproto.Handler { e.conn = conn; return e })
		require.NoError(t, e.conn.Send(mirrorproto.Reliable, batchOf(authRequest("Device", "phone"))))
		assert.True(t, <-e.spawned)
	})
}
