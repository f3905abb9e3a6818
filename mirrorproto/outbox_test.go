package mirrorproto_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

type outboxWrite struct {
	channel mirrorproto.Channel
	ids     []uint16
}

type outboxConn struct {
	mirrorproto.Conn
	multiplexed bool
	err         error
	writes      []outboxWrite
	bytes       int
}

func (c *outboxConn) Multiplexed() bool { return c.multiplexed }

func (c *outboxConn) Limits(mirrorproto.Channel) mirrorproto.Limits {
	return mirrorproto.Limits{MaxBatch: 100, Threshold: 100}
}

func (c *outboxConn) Send(ch mirrorproto.Channel, batch []byte) error {
	write := outboxWrite{channel: ch}
	for r := mirrorproto.ReadBatch(batch); r.Next(); {
		write.ids = append(write.ids, r.ID())
	}
	c.writes, c.bytes = append(c.writes, write), c.bytes+len(batch)
	return c.err
}

func fillOutbox(t *testing.T, conn *outboxConn) *mirrorproto.Outbox {
	out := mirrorproto.NewOutbox(conn)
	require.NoError(t, mirrorproto.Post(out, mirrorproto.Unreliable, mirrorproto.Ping{}))
	require.NoError(t, out.Send(7, []byte{1}))
	require.NoError(t, mirrorproto.Post(out, mirrorproto.Reliable, mirrorproto.Ready{}))
	return out
}

func TestOutboxWritesOncePerStream(t *testing.T) {
	for multiplexed, want := range map[bool][]outboxWrite{
		true:  {{mirrorproto.Reliable, []uint16{mirrorproto.IDPing, 7, mirrorproto.IDReady}}},
		false: {{mirrorproto.Reliable, []uint16{7, mirrorproto.IDReady}}, {mirrorproto.Unreliable, []uint16{mirrorproto.IDPing}}},
	} {
		conn := &outboxConn{multiplexed: multiplexed}
		out := fillOutbox(t, conn)
		sent, err := out.Flush()
		require.NoError(t, err)
		assert.Equal(t, conn.bytes, sent)
		sent, err = out.Flush()
		require.NoError(t, err)
		assert.Zero(t, sent)
		assert.Equal(t, want, conn.writes)
	}
}

func TestOutboxMaxBodyIsExact(t *testing.T) {
	conn := new(outboxConn)
	out := mirrorproto.NewOutbox(conn)
	assert.ErrorIs(t, out.Send(1, make([]byte, out.MaxBody()+1)), mirrorproto.ErrTooLarge)
	require.NoError(t, out.Send(1, make([]byte, out.MaxBody())))
	sent, err := out.Flush()
	require.NoError(t, err)
	assert.Equal(t, 100, sent)
}

func TestOutboxStopsAtAFailedWrite(t *testing.T) {
	conn := &outboxConn{err: errors.New("closed")}
	_, err := fillOutbox(t, conn).Flush()
	assert.ErrorIs(t, err, conn.err)
	assert.Len(t, conn.writes, 1)
}

func TestOutboxCombinesOnlyMessagesAboutTimeThatFit(t *testing.T) {
	const reliable, unreliable, pong, game = mirrorproto.Reliable, mirrorproto.Unreliable, mirrorproto.IDPong, 7
	for name, c := range map[string]struct {
		reliableBytes int
		unreliable    []uint16
		want          []outboxWrite
	}{
		"a pong":           {1, []uint16{pong}, []outboxWrite{{reliable, []uint16{game, pong}}}},
		"a game's message": {1, []uint16{pong, game}, []outboxWrite{{reliable, []uint16{game}}, {unreliable, []uint16{pong, game}}}},
		"no room":          {88, []uint16{pong}, []outboxWrite{{reliable, []uint16{game}}, {unreliable, []uint16{pong}}}},
		"nothing reliable": {0, []uint16{pong}, []outboxWrite{{unreliable, []uint16{pong}}}},
		"nothing to move":  {1, nil, []outboxWrite{{reliable, []uint16{game}}}},
	} {
		conn := new(outboxConn)
		out := mirrorproto.NewOutbox(conn)
		if c.reliableBytes > 0 {
			require.NoError(t, out.Send(game, make([]byte, c.reliableBytes)))
		}
		for _, id := range c.unreliable {
			require.NoError(t, out.SendOn(unreliable, id, nil))
		}
		out.Combine()
		_, err := out.Flush()
		require.NoError(t, err)
		assert.Equal(t, c.want, conn.writes, name)
	}
}
