package kcp2k

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	tt "github.com/gasmirror/gasmirror/mirrorproto/internal/transporttest"
)

const reliable, unreliable = mirrorproto.Reliable, mirrorproto.Unreliable

func TestEverySizeSurvivesABadLink(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			bubble(t, Options{}, func(t *testing.T, n *network) {
				n.setLink(link{random: rand.New(rand.NewPCG(seed, 0)), loss: 0.15, repeat: 0.1, delay: 30 * time.Millisecond})
				client, server := n.dial()
				sizes := []int{1, 2, 1169, 1170, 1171, 1194, 2341, 2342, 16384, 297400, maxReliable}
				for random := rand.New(rand.NewPCG(seed, 1)); len(sizes) < 50; {
					sizes = append(sizes, 1+random.IntN(5000))
				}
				for _, size := range sizes {
					require.NoError(t, client.Send(reliable, tt.Pattern(size)))
				}
				for _, size := range sizes {
					require.NoError(t, server.Send(reliable, server.Next(t)), size)
				}
				for _, size := range sizes {
					require.Equal(t, tt.Pattern(size), client.Next(t))
				}
			})
		})
	}
}

func TestSendLeavesAtOnce(t *testing.T) {
	bubble(t, Options{}, func(t *testing.T, n *network) {
		client, server := n.dial()
		start := time.Now()
		for size := 1; size < 6; size++ {
			for _, ch := range []mirrorproto.Channel{reliable, unreliable} {
				require.NoError(t, server.Send(ch, tt.Pattern(size)))
				require.Equal(t, tt.Pattern(size), tt.Await(t, client.Batches[ch]))
			}
		}
		require.Zero(t, time.Since(start), "in virtual time")
	})
}

func TestLimits(t *testing.T) {
	bubble(t, Options{}, func(t *testing.T, n *network) {
		client, server := n.dial()
		require.False(t, server.Multiplexed())
		require.Equal(t, mirrorproto.Limits{MaxBatch: 297433, Threshold: 1194}, server.Limits(reliable))
		require.Equal(t, mirrorproto.Limits{MaxBatch: 1194, Threshold: 1194}, server.Limits(unreliable))
		require.Error(t, server.Send(reliable, nil))
		require.ErrorIs(t, server.Send(reliable, tt.Pattern(297434)), mirrorproto.ErrTooLarge)
		require.ErrorIs(t, server.Send(unreliable, tt.Pattern(1195)), mirrorproto.ErrTooLarge)
		require.NoError(t, server.Send(unreliable, tt.Pattern(1194)))
		require.Equal(t, tt.Pattern(1194), tt.Await(t, client.Batches[unreliable]))
	})
}

func (h *handshakes) count() (n int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, g := range []*generation{h.young, h.old} {
		if g != nil {
			n += len(g.redeemed)
		}
	}
	return n
}

func TestStrangersAreNotAcceptedOrKept(t *testing.T) {
	bubble(t, Options{}, func(t *testing.T, n *network) {
		pending := &n.listener.hubs[0].handshakes
		bare := n.socket()
		k := newKCPGo(bare.say)
		for _, message := range [][]byte{{kindHello}, tt.Pattern(100), tt.Pattern(5000)} {
			k.Send(message)
			k.Update()
			time.Sleep(updateInterval)
		}
		bare.say(segment{command: commandPush, data: []byte{kindReliable, 1}}.appendTo(appendHeader(nil, channelReliable, 0)))
		require.Empty(t, bare.heard())
		require.Zero(t, pending.count())

		silent := &raw{fakeSocket: n.socket()}
		cookie := silent.fakeSocket.cookie(helloDatagram())
		require.Equal(t, cookie, silent.fakeSocket.cookie(helloDatagram()), "a repeated hello")
		for _, silent.cookie = range []uint32{0, cookie + 1} {
			silent.send(channelUnreliable, kindUnreliable, 1)
		}
		(&raw{fakeSocket: n.socket(), cookie: cookie}).send(channelUnreliable, kindUnreliable, 1)
		require.Zero(t, pending.count())

		time.Sleep(10*time.Second + 2*sweepInterval)
		silent.cookie = cookie
		silent.send(channelUnreliable, kindUnreliable, 1)
		require.Empty(t, silent.heard())
		require.Empty(t, n.peers)
		require.Nil(t, n.listener.hubs[0].find(silent.addr))
	})
}

func TestForeignAndOversizedDatagramsAreDropped(t *testing.T) {
	bubble(t, Options{}, func(t *testing.T, n *network) {
		r, p := n.raw()
		(&raw{fakeSocket: r.fakeSocket, cookie: r.cookie + 1}).send(channelUnreliable, kindDisconnect)
		r.say(helloDatagram())
		r.send(9, kindDisconnect)
		r.send(channelReliable, 1, 2, 3)
		for _, size := range []int{maxSegment + 1, 1600} {
			r.push(append([]byte{kindReliable}, tt.Pattern(size-1)...)...)
			r.next--
		}
		r.push(kindReliable, 7)
		require.Equal(t, []byte{7}, p.Next(t))
	})
}

func TestBadMessageClosesOnlyItsConnection(t *testing.T) {
	bubble(t, Options{}, func(t *testing.T, n *network) {
		client, server := n.dial()
		for cause, send := range map[string]func(*raw){
			"second hello":                         func(r *raw) { r.push(kindHello) },
			"empty batch":                          func(r *raw) { r.push(kindReliable) },
			"empty message":                        func(r *raw) { r.push() },
			"a reliable message of unknown kind 4": func(r *raw) { r.push(kindUnreliable, 1) },
			"unreliable message of unknown kind 3": func(r *raw) { r.send(channelUnreliable, kindReliable, 1) },
		} {
			r, p := n.raw()
			send(r)
			require.ErrorContains(t, tt.Await(t, p.End), cause)
			require.ErrorIs(t, p.Send(reliable, []byte{1}), net.ErrClosed)
			_, bare := dissect(t, r.heard())
			require.Equal(t, [][]byte{{5}, {5}, {5}, {5}, {5}}, bare)
		}
		require.NoError(t, client.Send(reliable, []byte{1}))
		require.Equal(t, []byte{1}, server.Next(t))
	})
}

func TestPingsKeepAQuietConnection(t *testing.T) {
	bubble(t, Options{}, func(t *testing.T, n *network) {
		client, server := n.dial()
		time.Sleep(time.Minute)
		require.Empty(t, client.End)
		require.Empty(t, server.End)
		n.setLink(link{random: rand.New(rand.NewPCG(1, 1)), loss: 1})
		start := time.Now()
		require.ErrorIs(t, tt.Await(t, server.End), os.ErrDeadlineExceeded)
		require.ErrorIs(t, tt.Await(t, client.End), os.ErrDeadlineExceeded)
		require.InDelta(t, 10, time.Since(start).Seconds(), 1.1)
	})
}

func TestHalfAlivePeersAreDropped(t *testing.T) {
	for cause, send := range map[string]func(*raw){
		"idle":                 func(r *raw) { r.send(channelReliable, segment{command: commandAck, received: 1}.appendTo(nil)...) },
		"acknowledged nothing": func(r *raw) { r.push(kindPing) },
	} {
		bubble(t, Options{}, func(t *testing.T, n *network) {
			r, p := n.raw()
			for range 12 {
				send(r)
				time.Sleep(time.Second)
			}
			require.Len(t, p.End, 1)
			require.ErrorContains(t, <-p.End, cause)
		})
	}
}

func TestABurstPassesTheOutboxsLimitButOnlySoFar(t *testing.T) {
	bubble(t, Options{MaxOutboxBytes: 1 << 20}, func(t *testing.T, n *network) {
		_, p := n.raw()
		require.Equal(t, 4, tt.BurstsUntilFull(t, p.Conn, 2<<20))
		require.ErrorContains(t, tt.Await(t, p.End), "outbox is full")
	})
}

func TestSendOutrunsAStalledSocketUntilTheOutboxIsFull(t *testing.T) {
	bubble(t, Options{MaxOutboxBytes: maxMessage}, func(t *testing.T, n *network) {
		_, p := n.raw()
		stall := make(chan struct{})
		n.mu.Lock()
		n.server.stall = stall
		n.mu.Unlock()
		for range 2000 {
			require.NoError(t, p.Send(unreliable, make([]byte, maxUnreliable)))
			synctest.Wait()
		}
		require.Less(t, len(p.Conn.(*conn).bare.bytes), maxQueue+2*maxDatagram)
		for range 254 {
			require.NoError(t, p.Send(reliable, []byte{1}))
		}
		require.ErrorContains(t, p.Send(reliable, []byte{1}), "outbox is full")
		close(stall)
		require.ErrorContains(t, tt.Await(t, p.End), "outbox is full")
	})
}

func TestCloseWaitsForTheLastBatch(t *testing.T) {
	bubble(t, Options{}, func(t *testing.T, n *network) {
		client, server := n.dial()
		n.setLink(link{random: rand.New(rand.NewPCG(1, 1)), loss: 0.1, delay: 10 * time.Millisecond})
		require.NoError(t, server.Send(reliable, tt.Pattern(50000)))
		server.Close()
		require.ErrorIs(t, server.Send(reliable, []byte{1}), net.ErrClosed)
		require.NoError(t, client.Send(reliable, []byte{1}))
		require.NoError(t, n.listener.Close())
		require.Len(t, server.End, 1)
		require.NoError(t, <-server.End)
		require.Empty(t, server.Rest(reliable))
		require.Equal(t, tt.Pattern(50000), client.Next(t))
		require.NoError(t, tt.Await(t, client.End))
	})
}

func TestDialGivesUp(t *testing.T) {
	bubble(t, Options{}, func(t *testing.T, n *network) {
		mute := n.socket().addr
		_, err := greet(t.Context(), n.socket(), mute, nil)
		require.ErrorContains(t, err, "no answer")
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, cancel)
		_, err = greet(ctx, n.socket(), mute, nil)
		require.ErrorIs(t, err, context.Canceled)
	})
}

func TestBadOptionsAreNamed(t *testing.T) {
	for name, opts := range map[string]Options{
		"HandshakeTimeout": {HandshakeTimeout: -1}, "IdleTimeout": {IdleTimeout: -1}, "MaxOutboxBytes": {MaxOutboxBytes: 100},
	} {
		_, err := Listen("127.0.0.1:0", nil, opts)
		require.ErrorContains(t, err, name)
	}
}
