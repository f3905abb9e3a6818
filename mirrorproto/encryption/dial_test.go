package encryption

import (
	"context"
	"io"
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	tt "github.com/gasmirror/gasmirror/mirrorproto/internal/transporttest"
	"github.com/gasmirror/gasmirror/mirrorproto/kcp2k"
	"github.com/gasmirror/gasmirror/mirrorproto/memory"
	"github.com/gasmirror/gasmirror/mirrorproto/telepathy"
)

func (r *rig) pipe(accept mirrorproto.Accept) error {
	memory.Pipe(r.accept, accept)
	return nil
}

// replaying is a server that says these packets, whatever it is told.
func replaying(packets ...[]byte) func(mirrorproto.Accept) error {
	return func(accept mirrorproto.Accept) error {
		handler := accept(new(wire))
		for _, packet := range packets {
			handler.Receive(reliable, packet)
		}
		handler.Closed(nil)
		return nil
	}
}

func TestTransportsKeepTheirTraits(t *testing.T) {
	type listener interface {
		Addr() net.Addr
		io.Closer
	}
	for name, transport := range map[string]struct {
		listen func(mirrorproto.Accept) (listener, error)
		dial   func(context.Context, string, mirrorproto.Accept) (mirrorproto.Conn, error)
	}{
		"kcp": {func(a mirrorproto.Accept) (listener, error) { return kcp2k.Listen("127.0.0.1:0", a, kcp2k.Options{}) }, kcp2k.Dial},
		"tcp": {func(a mirrorproto.Accept) (listener, error) {
			return telepathy.Listen("127.0.0.1:0", a, telepathy.Options{})
		}, telepathy.Dial},
	} {
		t.Run(name, func(t *testing.T) {
			r, inners, clients := newRig(t, Options{}), make(chan mirrorproto.Conn, 1), tt.NewPeers()
			l, err := transport.listen(func(c mirrorproto.Conn) mirrorproto.Handler {
				inners <- c
				return r.accept(c)
			})
			require.NoError(t, err)
			defer l.Close()
			_, err = Dial(t.Context(), func(accept mirrorproto.Accept) error {
				_, err := transport.dial(t.Context(), l.Addr().String(), accept)
				return err
			}, clients.Accept, r.key.Fingerprint())
			require.NoError(t, err)
			inner, server, client := <-inners, <-r.peers, <-clients

			assert.Equal(t, inner.Multiplexed(), server.Multiplexed())
			assert.Equal(t, inner.RemoteAddr(), server.RemoteAddr())
			assert.Equal(t, is[mirrorproto.Polled](inner), is[mirrorproto.Polled](server.Conn))
			assert.Equal(t, is[mirrorproto.Paced](inner), is[mirrorproto.Paced](server.Conn))
			assert.Equal(t, inner.Limits(unreliable).MaxBatch-29, server.Limits(unreliable).MaxBatch)
			assert.Equal(t, inner.Limits(reliable).Threshold-29, server.Limits(reliable).Threshold)

			largest := server.Limits(reliable).MaxBatch
			require.ErrorIs(t, client.Send(reliable, tt.Pattern(largest+1)), mirrorproto.ErrTooLarge)
			for _, size := range []int{1, 1200, largest} {
				require.NoError(t, client.Send(reliable, tt.Pattern(size)))
				require.NoError(t, server.Send(reliable, server.Next(t)))
			}
			server.Close()
			require.NoError(t, tt.Await(t, client.End))
			require.Equal(t, [][]byte{tt.Pattern(1), tt.Pattern(1200), tt.Pattern(largest)}, client.Rest(reliable))
		})
	}
}

func is[T any](c mirrorproto.Conn) bool {
	_, ok := c.(T)
	return ok
}

type elasticWire struct {
	wire
	burst int
}

func (w *elasticWire) Stretch(bytes int) { w.burst = bytes }

func (w *elasticWire) Stretched() bool { return w.burst > 0 }

func TestBurstsAreAnnouncedToTheTransport(t *testing.T) {
	r, inner := newRig(t, Options{}), new(elasticWire)
	r.accept(inner)
	server := (<-r.peers).Conn.(mirrorproto.Elastic)
	require.False(t, server.Stretched())
	server.Stretch(100_000)
	require.Equal(t, 100_000, inner.burst)
	require.True(t, server.Stretched())
}

func TestAnyGoroutineMaySend(t *testing.T) {
	r, clients := newRig(t, Options{}), tt.NewPeers()
	var senders sync.WaitGroup
	r.onAccept = func(c mirrorproto.Conn) {
		for sender := range byte(4) {
			senders.Go(func() {
				for i := range byte(200) {
					assert.NoError(t, c.Send(reliable, []byte{sender, i}))
				}
			})
		}
	}
	_, err := Dial(t.Context(), r.pipe, clients.Accept)
	require.NoError(t, err)
	senders.Wait()
	client := <-clients
	var next [4]byte
	for range 800 {
		batch := client.Next(t)
		require.Equal(t, next[batch[0]], batch[1])
		next[batch[0]]++
	}
}

func TestPins(t *testing.T) {
	r, other := newRig(t, Options{}), generate(t).Fingerprint()
	_, err := Dial(t.Context(), r.pipe, tt.NewPeers().Accept, other, strings.ToUpper(r.key.Fingerprint()))
	require.NoError(t, err)
	<-r.peers

	_, err = Dial(t.Context(), r.pipe, nil, other)
	require.ErrorIs(t, err, ErrUntrusted)
	require.ErrorContains(t, tt.Await(t, (<-r.peers).End), "must trust the fingerprint "+r.key.Fingerprint())

	_, err = Dial(t.Context(), r.pipe, nil, "")
	require.ErrorContains(t, err, "cannot pin")

	// To show the pinned key is not to have it.
	ack := slices.Concat([]byte{opAck}, make([]byte, saltSize), r.key.public)
	_, err = Dial(t.Context(), replaying(ack, append([]byte{opData}, tt.Pattern(40)...)), nil, r.key.Fingerprint())
	require.ErrorIs(t, err, errForged)
}

// lossy loses every unreliable packet but each third.
type lossy struct {
	mirrorproto.Conn
	count int
}

func (l *lossy) Send(ch mirrorproto.Channel, packet []byte) error {
	if l.count++; ch == unreliable && l.count%3 != 0 {
		return nil
	}
	return l.Conn.Send(ch, packet)
}

func TestTheHandshakeOutlastsLosses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, Options{})
		lose := func(accept mirrorproto.Accept) mirrorproto.Accept {
			return func(c mirrorproto.Conn) mirrorproto.Handler { return accept(&lossy{Conn: c}) }
		}
		start := time.Now()
		_, err := Dial(t.Context(), func(accept mirrorproto.Accept) error {
			memory.Pipe(lose(r.accept), lose(accept))
			return nil
		}, tt.NewPeers().Accept)
		require.NoError(t, err)
		require.Equal(t, 10*repeatInterval, time.Since(start), "nine starts and three fins")
	})
}

func TestDialSaysWhyItFailed(t *testing.T) {
	_, err := Dial(t.Context(), replaying(tt.Pattern(20)), nil)
	assert.ErrorIs(t, err, errPlainServer)
	_, err = Dial(t.Context(), replaying(), nil)
	assert.ErrorContains(t, err, "hung up")
	synctest.Test(t, func(t *testing.T) {
		silent := new(wire)
		_, err := Dial(t.Context(), func(accept mirrorproto.Accept) error { accept(silent); return nil }, nil)
		assert.ErrorIs(t, err, os.ErrDeadlineExceeded)
		assert.True(t, silent.isClosed())
	})
}

func FuzzDial(f *testing.F) {
	f.Add(slices.Concat([]byte{opAck}, make([]byte, saltSize), generate(f).public), append([]byte{opData}, tt.Pattern(40)...))
	f.Fuzz(func(t *testing.T, first, second []byte) {
		_, err := Dial(t.Context(), replaying(first, second), nil)
		require.Error(t, err, "nothing was sealed with the key")
	})
}
