package client_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
)

func patient(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	t.Cleanup(cancel)
	return ctx
}

// scripted is a server that does one thing on each batch.
type scripted func()

func (s scripted) Receive(mirrorproto.Channel, []byte) { s() }
func (scripted) Closed(error)                          {}

func serveScript(t *testing.T, script func(mirrorproto.Conn)) string {
	listener, err := simpleweb.Listen("127.0.0.1:0", func(conn mirrorproto.Conn) mirrorproto.Handler {
		return scripted(func() { script(conn) })
	}, simpleweb.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { listener.Close() })
	return "ws://" + listener.Addr().String()
}

func TestDialSaysWhatIsWrong(t *testing.T) {
	address, stop := serve()
	defer stop()
	web := httptest.NewServer(http.NotFoundHandler())
	defer web.Close()
	answer := func(batch ...byte) string {
		return serveScript(t, func(conn mirrorproto.Conn) { _ = conn.Send(mirrorproto.Reliable, batch) })
	}
	for _, test := range []struct {
		address string
		options client.Options
		want    string
	}{
		{address: strings.TrimPrefix(address, "ws://"), want: "must look like ws://HOST:PORT"},
		{address: "", want: "must look like"},
		{address: web.URL, want: `the transport "http" is not supported`},
		{address: "ws://" + web.Listener.Addr().String(), want: "cannot connect to ws://"},
		{address: serveScript(t, mirrorproto.Conn.Close), want: "disconnected"},
		{address: answer(1, 2, 3), want: "malformed batch"},
		{address, client.Options{FrameRate: -1}, "Options.FrameRate"},
		{address, client.Options{Link: client.Link{Loss: 1}}, "Options.Link"},
		{address, client.Options{Clock: sim.NewNet(1).Now}, "Options.Clock"},
		{address, client.Options{Room: strings.Repeat("x", 256)}, "over 255 bytes"},
	} {
		_, err := client.Dial(patient(t), test.address, test.options)
		assert.ErrorContains(t, err, test.want)
	}
}

func TestARefusalReachesTheCaller(t *testing.T) {
	address, stop := serve()
	defer stop()
	for _, link := range []client.Link{{}, {Latency: 10 * time.Millisecond}} {
		_, err := client.Dial(patient(t), address, client.Options{Unit: "Ogre", Link: link})
		assert.ErrorIs(t, err, wire.ErrRefused)
		assert.ErrorContains(t, err, `a player cannot be "Ogre": the choices are Mage`)
	}

	c, err := client.Dial(patient(t), address, client.Options{})
	require.NoError(t, err)
	stop()
	for ctx := patient(t); err == nil; {
		_, err = c.Next(ctx)
	}
	assert.ErrorIs(t, err, wire.ErrRefused)
	c.Close()
	_, err = c.Activate("Light", gas.Target{})
	assert.ErrorContains(t, err, "shutting down", "the first cause is kept")
}

func TestTheContextBoundsJoining(t *testing.T) {
	ctx, cancel := context.WithCancel(patient(t))
	_, err := client.Dial(ctx, serveScript(t, func(mirrorproto.Conn) { cancel() }), client.Options{})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestNextAndClose(t *testing.T) {
	address, stop := serve()
	defer stop()
	ctx, cancel := context.WithCancel(patient(t))
	c, err := client.Dial(ctx, address, client.Options{Room: "den"})
	require.NoError(t, err)
	assert.Equal(t, "den", c.Room())
	events, err := c.Next(ctx)
	require.NoError(t, err)
	assert.True(t, slices.ContainsFunc(events, func(ev gas.Event) bool { return ev.Kind == gas.EntityAdded && ev.Entity == c.Self().ID() }))

	cancel()
	_, err = c.Next(ctx)
	assert.ErrorIs(t, err, context.Canceled)
	_, err = c.Activate("Light", gas.Target{})
	require.NoError(t, err)
	for ctx := patient(t); c.Pending() > 0; {
		_, err = c.Next(ctx)
		require.NoError(t, err, "the client is still usable")
	}
	assert.EqualValues(t, 20, c.Confirmed().Entity(c.Self().ID()).Current("Mana").Int())
	stats := c.Stats()
	assert.True(t, 0 < stats.AbilitySent && stats.AbilitySent < stats.Sent && 0 < stats.AbilityReceived && stats.AbilityReceived < stats.Received, stats)

	c.Close()
	c.Close()
	_, err = c.Next(patient(t))
	assert.ErrorIs(t, err, client.ErrDisconnected)
	assert.ErrorIs(t, c.Move(gas.Vec{}, gas.Vec{}), client.ErrDisconnected)
}

func TestAClientThatHasNotJoined(t *testing.T) {
	c := client.New(client.Options{})
	assert.Nil(t, c.View())
	assert.Nil(t, c.Confirmed())
	assert.False(t, c.Self().Exists())
	_, err := c.Stop("Light")
	assert.ErrorContains(t, err, "not joined")
	_, err = c.Update()
	assert.ErrorContains(t, err, "no connection")
	_, err = c.Next(t.Context())
	assert.ErrorContains(t, err, "made by Dial")
}

func TestTheEndOfAConnectionIsReported(t *testing.T) {
	broken := errors.New("the cable broke")
	for want, end := range map[string]func(mirrorproto.Handler){
		"the cable broke": func(h mirrorproto.Handler) { h.Closed(broken) },
		"inbox overflowed": func(h mirrorproto.Handler) {
			h.Receive(mirrorproto.Reliable, make([]byte, 32<<20+1))
		},
	} {
		c := client.New(client.Options{})
		var handler mirrorproto.Handler
		sim.NewNet(1).Connect(sim.Link{}, func(mirrorproto.Conn) mirrorproto.Handler { return scripted(func() {}) },
			func(conn mirrorproto.Conn) mirrorproto.Handler { handler = c.Accept(conn); return handler })
		end(handler)
		_, err := c.Update()
		assert.ErrorContains(t, err, want)
	}
}
