package encryption

import (
	"bytes"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/mirrorproto"
	tt "github.com/gasmirror/gasmirror/mirrorproto/internal/transporttest"
)

func TestWhatIsSentEarlyWaitsForTheHandshake(t *testing.T) {
	v := newRig(t, Options{}).connect()
	require.NoError(t, v.server.Send(reliable, []byte("scene")))
	require.NoError(t, v.server.Send(reliable, []byte("challenge")))
	require.Empty(t, v.wire.take())
	require.Equal(t, [][]byte{[]byte("scene"), []byte("challenge")}, v.shakeHands())

	v = newRig(t, Options{}).connect()
	for range maxHeldBytes / 16000 {
		require.NoError(t, v.server.Send(reliable, tt.Pattern(16000)))
	}
	require.Error(t, v.server.Send(reliable, tt.Pattern(16000)))
	require.Equal(t, limit.Outbox, limit.KindOf(v.end()))
}

func TestRepeatsOfTheHandshakeChangeNothing(t *testing.T) {
	v := newRig(t, Options{}).connect()
	v.Receive(unreliable, v.start())
	v.Receive(unreliable, v.start())
	acks := v.wire.take()
	require.Len(t, acks, 2)
	require.Equal(t, acks[0], acks[1])
	v.shakeHands()

	v.key = generate(t)
	v.Receive(unreliable, v.start())
	v.Receive(unreliable, fin)
	require.Empty(t, v.wire.take())
	v.Receive(reliable, v.seal("still the first key"))
	require.Equal(t, "still the first key", string(v.server.Next(t)))

	for range maxHandshakePackets {
		v.Receive(unreliable, fin)
	}
	require.Equal(t, limit.MessageRate, limit.KindOf(v.end()))
}

func TestEachPacketArrivesOnceInAnyOrder(t *testing.T) {
	v := newRig(t, Options{}).connect()
	v.shakeHands()
	late, early := v.seal("late"), v.seal("early")
	v.Receive(unreliable, early)
	v.Receive(unreliable, early)
	v.Receive(reliable, late)
	v.Receive(unreliable, late)
	require.False(t, v.wire.isClosed())
	v.Receive(reliable, early)
	v.Receive(reliable, v.seal("after the end"))
	require.ErrorIs(t, v.end(), errReplayed)
	assert.Equal(t, [][]byte{[]byte("late")}, v.server.Rest(reliable))
	assert.Equal(t, [][]byte{[]byte("early")}, v.server.Rest(unreliable))
}

func TestBadPacketsEndTheConnection(t *testing.T) {
	r := newRig(t, Options{})
	for want, packet := range map[string]func(*visitor) []byte{
		"this end had sent": func(v *visitor) []byte {
			v.shakeHands()
			require.NoError(t, v.server.Send(reliable, []byte("ours")))
			return v.wire.take()[0]
		},
		"does not decrypt": func(v *visitor) []byte {
			v.shakeHands()
			packet := v.seal("text")
			packet[1] ^= 1
			return packet
		},
		"changed on the way": func(v *visitor) []byte { // from an earlier connection with the same keys
			earlier := r.connect()
			earlier.key = v.key
			earlier.shakeHands()
			v.shakeHands()
			return earlier.seal("text")
		},
		"too short":     func(v *visitor) []byte { v.shakeHands(); return v.seal("") },
		"no known kind": func(v *visitor) []byte { v.shakeHands(); return []byte{opAck} },
		"before the end": func(v *visitor) []byte {
			v.Receive(unreliable, v.start())
			return []byte{opData}
		},
		"not a point": func(v *visitor) []byte {
			start := v.start()
			start[len(start)-1] ^= 1
			return start
		},
		"does not encrypt": func(*visitor) []byte { return append([]byte{opStart}, tt.Pattern(publicKeySize)...) },
	} {
		v := r.connect()
		v.Receive(unreliable, packet(v))
		assert.ErrorContains(t, v.end(), want)
		assert.Empty(t, v.server.Rest(unreliable), want)
	}
}

func TestNoncesAreNeverShared(t *testing.T) {
	v := newRig(t, Options{}).connect()
	v.shakeHands()
	nonces := map[string]bool{}
	for i := range 500 {
		require.NoError(t, v.server.Send(mirrorproto.Channel(i%2), []byte("text")))
		for _, packet := range append(v.wire.take(), v.seal("text")) {
			require.False(t, bytes.Contains(packet, []byte("text")))
			nonces[string(packet[len(packet)-nonceSize:])] = true
		}
	}
	require.Len(t, nonces, 1000)
}

func TestHandshakesAreBoundedInTimeAndNumber(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, Options{MaxHandshakes: 2})
		open := r.connect()
		open.shakeHands()
		oldest, silent, stalled := r.connect(), r.connect(), r.connect()
		require.Equal(t, limit.Handshakes, limit.KindOf(oldest.end()))

		r.onAccept = mirrorproto.Conn.Close
		require.NoError(t, r.connect().end())
		time.Sleep(defaultTimeout - time.Millisecond)
		stalled.Receive(unreliable, stalled.start())
		require.False(t, silent.wire.isClosed(), "one that is turned away takes no place")
		time.Sleep(2 * time.Millisecond)
		require.ErrorIs(t, silent.end(), os.ErrDeadlineExceeded)
		require.ErrorIs(t, stalled.end(), os.ErrDeadlineExceeded)
		require.False(t, open.wire.isClosed())
	})
}

func TestKeyAgreementsAreSpreadOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, Options{HandshakesPerSecond: 100})
		var waiting []*visitor
		for range 20 {
			waiting = append(waiting, r.connect())
		}
		for len(waiting) > 0 {
			var still []*visitor
			for _, v := range waiting {
				if v.Receive(unreliable, v.start()); len(v.wire.take()) == 0 {
					still = append(still, v)
				}
			}
			require.Len(t, still, len(waiting)-5)
			waiting = still
			time.Sleep(repeatInterval)
		}
	})
}

func TestOnlyAFewWhoAreTurnedAwayCostAHandshake(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, Options{})
		r.onAccept = func(c mirrorproto.Conn) {
			require.NoError(t, c.Send(reliable, []byte("full")))
			c.Close()
			require.Error(t, c.Send(reliable, []byte("more")))
		}
		for range farewellRate.Count {
			v := r.connect()
			require.Equal(t, [][]byte{[]byte("full")}, v.shakeHands())
			v.Receive(reliable, v.seal("unwanted"))
			require.NoError(t, v.end())
			require.Empty(t, v.server.Rest(reliable))
		}
		v := r.connect()
		v.Receive(unreliable, v.start())
		require.Empty(t, v.wire.take())
		require.NoError(t, v.end())
	})
}

func TestBadOptions(t *testing.T) {
	for _, opts := range []Options{{HandshakeTimeout: -1}, {MaxHandshakes: -1}, {HandshakesPerSecond: 19}} {
		_, err := Accept(generate(t), nil, opts)
		assert.Error(t, err, opts)
	}
	_, err := Accept(nil, nil, Options{})
	assert.ErrorContains(t, err, "no key")
}

func FuzzServer(f *testing.F) {
	r := newRig(f, Options{HandshakesPerSecond: 1_000_000})
	f.Add(r.connect().start(), fin, append([]byte{opData}, tt.Pattern(40)...))
	f.Fuzz(func(t *testing.T, first, second, third []byte) {
		r.t = t
		v := r.connect()
		for _, packet := range [][]byte{first, second, third} {
			v.Receive(reliable, packet)
		}
		v.Closed(nil)
		require.Empty(t, v.server.Rest(reliable), "none of it was sealed with the key")
	})
}
