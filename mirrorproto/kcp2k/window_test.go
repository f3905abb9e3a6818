package kcp2k

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/xtaci/kcp-go/v5"

	"github.com/gasmirror/gasmirror/mirrorproto"
	tt "github.com/gasmirror/gasmirror/mirrorproto/internal/transporttest"
)

// newKCPGo returns another implementation of KCP, set up as Mirror's.
func newKCPGo(output func(segments []byte)) *kcp.KCP {
	k := kcp.NewKCP(0, func(buf []byte, size int) { output(buf[:size]) })
	k.SetMtu(maxDatagram - headerSize)
	k.NoDelay(1, 10, 2, 1)
	k.WndSize(4096, 4096)
	return k
}

func TestAnotherKCPGetsItsMessagesBackOverABadLink(t *testing.T) {
	for seed, peerWindow := range []int{4096, 256} {
		t.Run(fmt.Sprint("window ", peerWindow), func(t *testing.T) {
			bubble(t, Options{}, func(t *testing.T, n *network) {
				s, cookie := n.socket(), uint32(0)
				k := newKCPGo(func(segments []byte) { s.say(append(appendHeader(nil, channelReliable, cookie), segments...)) })
				k.WndSize(4096, peerWindow)
				n.listener.accept = func(c mirrorproto.Conn) mirrorproto.Handler { return echo{c} }
				n.setLink(link{random: rand.New(rand.NewPCG(uint64(seed), 0)), loss: 0.15, repeat: 0.1, delay: 30 * time.Millisecond})
				next := func() []byte {
					for start := time.Now(); k.PeekSize() < 0; time.Sleep(updateInterval) {
						require.Less(t, time.Since(start), time.Minute)
						k.Update()
						for _, b := range s.heard() {
							d, _ := parseDatagram(b)
							cookie = d.cookie
							k.Input(d.body, kcp.IKCP_PACKET_REGULAR, false)
						}
					}
					message := make([]byte, k.PeekSize())
					k.Recv(message)
					return message
				}
				k.Send([]byte{kindHello})
				require.Equal(t, []byte{kindHello}, next())

				sizes := []int{1, 1170, 1171, 2341, 2342, maxReliable, 16384, maxReliable, 5}
				for _, size := range sizes {
					k.Send(append([]byte{kindReliable}, tt.Pattern(size)...))
				}
				for _, size := range sizes {
					message := next()
					for message[0] == kindPing {
						message = next()
					}
					require.Equal(t, tt.Pattern(size), message[1:])
				}
			})
		})
	}
}

type echo struct{ mirrorproto.Conn }

func (e echo) Receive(ch mirrorproto.Channel, batch []byte) { _ = e.Send(ch, batch) }
func (echo) Closed(error)                                   {}

func flushed(w *sendWindow, now stamp) (numbers []uint32) {
	w.flush(now, func(s segment) { numbers = append(numbers, s.number) })
	return numbers
}

func windowOf(first uint32, messages int) *sendWindow {
	w := &sendWindow{first: first, peerWindow: window}
	for range messages {
		w.push(kindReliable, []byte{1})
	}
	return w
}

func TestASegmentIsResentEarlyOnceTwoLaterOnesHaveArrived(t *testing.T) {
	w := windowOf(0, 4)
	require.Len(t, flushed(w, 0), 4)
	for range 2 {
		w.acknowledge(segment{number: 1}, 5)
	}
	require.Empty(t, flushed(w, 5))
	w.acknowledge(segment{number: 2}, 6)
	require.Equal(t, []uint32{0}, flushed(w, 6))
	w.acknowledge(segment{number: 3}, 7)
	require.Empty(t, flushed(w, 7), "that one left before the second copy")
}

func TestResendsFollowTheRoundTripAndBackOff(t *testing.T) {
	w := windowOf(0, 1)
	for range 50 {
		w.roundTrip.add(90 * time.Millisecond)
	}
	var times []stamp
	for now := range stamp(500) {
		if len(flushed(w, now)) > 0 {
			times = append(times, now)
		}
	}
	require.Equal(t, []stamp{0, 100, 250, 450}, times)
}

func TestOnlyWhatWasSentCanBeReleased(t *testing.T) {
	w := windowOf(0, 3)
	w.peerWindow = 0
	require.Equal(t, []uint32{0}, flushed(w, 0), "one asks whether the window has opened")
	require.False(t, w.release(2))
	require.False(t, w.release(math.MaxUint32))
	require.True(t, w.release(1))
	require.Len(t, w.segments, 2)
}

func TestSegmentNumbersWrapAround(t *testing.T) {
	w := windowOf(math.MaxUint32, 2)
	require.Equal(t, []uint32{math.MaxUint32, 0}, flushed(w, 0))
	require.True(t, w.release(1))

	in := receiveWindow{next: math.MaxUint32}
	ready, _ := in.admit(segment{number: 0}, nil)
	require.Empty(t, ready)
	ready, _ = in.admit(segment{number: math.MaxUint32}, nil)
	require.Len(t, ready, 2)
	_, acknowledge := in.admit(segment{number: 1 + window}, nil)
	require.False(t, acknowledge)
	require.Nil(t, in.early)
}

func TestABurstsMemoryIsGivenBack(t *testing.T) {
	w := windowOf(0, 0)
	w.push(kindReliable, tt.Pattern(maxReliable))
	w.push(kindReliable, []byte{1})
	w.release(uint32(len(flushed(w, 0)) - 1))
	require.LessOrEqual(t, w.data.Cap(), smallWindow)
	require.Equal(t, []byte{kindReliable, 1}, w.data.Bytes())
}

func TestAMessageWithNoEndIsRefused(t *testing.T) {
	bubble(t, Options{}, func(t *testing.T, n *network) {
		r, p := n.raw()
		for i := range uint32(maxMessage/maxSegment + 1) {
			r.send(channelReliable, segment{command: commandPush, fragment: 1, number: 1 + i, received: 1, data: make([]byte, maxSegment)}.appendTo(nil)...)
		}
		require.ErrorIs(t, tt.Await(t, p.End), mirrorproto.ErrTooLarge)
	})
}
