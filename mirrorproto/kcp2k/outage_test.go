package kcp2k

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	tt "github.com/gasmirror/gasmirror/mirrorproto/internal/transporttest"
)

const oneWay = 50 * time.Millisecond // to twice this

func linkThatLoses(share float64) link {
	return link{random: rand.New(rand.NewPCG(1, 1)), loss: share, delay: oneWay}
}

func TestDiallingEndsSoonAfterAnOutage(t *testing.T) {
	for outage := 3 * time.Second; outage < 4500*time.Millisecond; outage += 250 * time.Millisecond {
		bubble(t, Options{}, func(t *testing.T, n *network) {
			n.setLink(linkThatLoses(1))
			time.AfterFunc(outage, func() { n.setLink(link{}) })
			back := time.Now().Add(outage)
			n.dial()
			require.LessOrEqual(t, time.Since(back), firstTimeout+updateInterval)
		})
	}
}

func TestDataFlowsSoonAfterAnOutage(t *testing.T) {
	for outage := 7 * time.Second; outage < 8500*time.Millisecond; outage += 250 * time.Millisecond {
		bubble(t, Options{}, func(t *testing.T, n *network) {
			n.setLink(linkThatLoses(0))
			client, server := n.dial()
			n.setLink(linkThatLoses(1))
			require.NoError(t, server.Send(reliable, tt.Pattern(10)))
			time.Sleep(outage)
			n.setLink(linkThatLoses(0))
			back := time.Now()
			require.NoError(t, client.Send(unreliable, tt.Pattern(1)), "as a client's pings do")
			require.Equal(t, tt.Pattern(10), client.Next(t))
			require.LessOrEqual(t, time.Since(back), firstTimeout+4*oneWay+2*updateInterval)
		})
	}
}

func TestANewSocketAtTheAddressOfAnOldPeerNeedNotWaitForItsTimeout(t *testing.T) {
	bubble(t, Options{}, func(t *testing.T, n *network) {
		old, server := n.raw()
		require.NoError(t, server.Send(reliable, tt.Pattern(10)))
		old.heard()
		start := time.Now()
		clients := tt.NewPeers()
		redial := func() error {
			again := n.socket()
			n.mu.Lock()
			again.addr, n.sockets[old.addr] = old.addr, again
			n.mu.Unlock()
			_, err := greet(t.Context(), again, n.server.addr, clients.Accept)
			return err
		}
		require.Error(t, redial(), "it has taken the old cookie")
		require.ErrorContains(t, tt.Await(t, server.End), "begun again")
		require.NoError(t, redial())
		require.Less(t, time.Since(start), time.Second)
	})
}
