package kcp2k

import (
	"bytes"
	"fmt"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/mirrorproto"
	tt "github.com/gasmirror/gasmirror/mirrorproto/internal/transporttest"
)

// everyKindOfDatagram crosses each channel, command and kind, known or not, and adds every cut of a hello.
func everyKindOfDatagram() (all [][]byte) {
	hello := helloDatagram()
	for size := range len(hello) + 1 {
		all = append(all, hello[:size])
	}
	all = append(all, append(bytes.Clone(hello), bytes.Repeat(hello[headerSize:], 40)...), append(bytes.Clone(hello), make([]byte, 1500)...))
	for channel := range byte(4) {
		for _, cookie := range []uint32{0, 7} {
			for kind := range byte(7) {
				all = append(all, append(appendHeader(nil, channel, cookie), kind))
				for command := byte(commandPush - 1); command <= commandTellWindow+1; command++ {
					for _, data := range [][]byte{nil, {kind}, {kind, 1}} {
						all = append(all, segment{command: command, data: data}.appendTo(appendHeader(nil, channel, cookie)))
					}
				}
			}
		}
	}
	return all
}

func TestAStrangerGetsBackAtMostThreeTimesWhatItSent(t *testing.T) {
	bubble(t, Options{}, func(t *testing.T, n *network) {
		answered := 0
		for _, before := range [][]byte{nil, helloDatagram()} {
			datagrams := everyKindOfDatagram()
			sockets := make([]*fakeSocket, len(datagrams))
			for i, d := range datagrams {
				sockets[i] = n.socket()
				if before != nil {
					sockets[i].cookie(before)
				}
				sockets[i].say(d)
			}
			time.Sleep(time.Minute) // for anything that would be sent again
			for i, s := range sockets {
				size := len(bytes.Join(s.heard(), nil))
				require.LessOrEqual(t, size, 3*len(datagrams[i]), "%x", datagrams[i])
				answered += min(size, 1)
			}
		}
		require.Positive(t, answered)
		require.Empty(t, n.peers)
	})
}

func address(i int) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{192, 0, 2, byte(i >> 16)}), uint16(i))
}

func TestAFloodOfHellosCostsNoMemoryAndPushesNobodyOut(t *testing.T) {
	var h handshakes
	honest, i := h.offer(address(0)), 0
	require.Zero(t, testing.AllocsPerRun(100_000, func() {
		i++
		h.offer(address(i))
	}))
	require.True(t, h.redeem(address(0), honest))
}

func TestACookieWorksOnceAndLateOnesAreBounded(t *testing.T) {
	var h handshakes
	first := h.offer(address(0))
	require.False(t, h.redeem(address(1), first))
	h.expire(time.Now(), time.Second)
	require.True(t, h.redeem(address(0), first))
	require.False(t, h.redeem(address(0), first))
	for i := range 4 * maxRedeemed {
		require.True(t, h.redeem(address(i/2), h.offer(address(i/2))), "an address may come again")
		require.LessOrEqual(t, h.count(), 3*maxRedeemed)
	}
}

func TestAFloodOfDatagramsDropsOnlyItsSender(t *testing.T) {
	bubble(t, Options{MaxDatagramsPerSecond: 100}, func(t *testing.T, n *network) {
		client, server := n.dial()
		r, p := n.raw()
		ask := segment{command: commandAskWindow, received: 1}.appendTo(nil)
		for _, burst := range []int{990, 90, 90} {
			for range burst {
				r.send(channelReliable, ask...)
			}
			time.Sleep(time.Second)
			require.Empty(t, p.End)
		}
		for range 200 {
			r.send(channelReliable, ask...)
		}
		require.Equal(t, limit.MessageRate, limit.KindOf(tt.Await(t, p.End)))
		require.NoError(t, client.Send(reliable, []byte{1}))
		require.Equal(t, []byte{1}, server.Next(t))
	})
}

func TestAPeerThatTalksButTakesNothingIsDropped(t *testing.T) {
	for _, offered := range []byte{0, 200} {
		t.Run(fmt.Sprint("window ", offered), func(t *testing.T) {
			bubble(t, Options{}, func(t *testing.T, n *network) {
				r, p := n.raw()
				ack := segment{command: commandTellWindow, received: 1}.appendTo(nil)
				ack[6], ack[7] = offered, 0
				for range 11 {
					r.send(channelReliable, ack...)
					r.send(channelUnreliable, kindUnreliable, 1)
					_ = p.Send(reliable, []byte{1})
					time.Sleep(time.Second)
				}
				require.Len(t, p.End, 1)
				require.Equal(t, limit.NotReading, limit.KindOf(<-p.End))
			})
		})
	}
}

type ending chan error

func (ending) Receive(mirrorproto.Channel, []byte) {}
func (e ending) Closed(err error)                  { e <- err }

func TestFewPeersThatWereTurnedAwayAreKept(t *testing.T) {
	bubble(t, Options{}, func(t *testing.T, n *network) {
		ends := make(ending, 2*maxTurnedAway)
		n.listener.accept = func(c mirrorproto.Conn) mirrorproto.Handler {
			_ = c.Send(reliable, []byte{7})
			c.Close()
			return ends
		}
		for range maxTurnedAway + 10 {
			r := &raw{fakeSocket: n.socket()}
			r.cookie = r.fakeSocket.cookie(helloDatagram())
			r.send(channelUnreliable, kindUnreliable, 1)
			require.Contains(t, string(bytes.Join(r.heard(), nil)), string([]byte{kindReliable, 7}), "each is told why")
		}
		synctest.Wait()
		require.Len(t, ends, 10)
		time.Sleep(closeTimeout + time.Second)
		require.Len(t, ends, maxTurnedAway+10)
		require.Zero(t, n.listener.turnedAway.Load())
	})
}
