package kcp2k

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	tt "github.com/gasmirror/gasmirror/mirrorproto/internal/transporttest"
)

// A stock client warns of a second cookie. The listener's secret may turn between any two of its hellos.
func TestACapturedClientThatRepeatsItsHelloGetsOneCookie(t *testing.T) {
	sent := tt.Load(t, "repeated_hello_kcp2k.json").Wire
	early, echo := sent[:len(sent)-1], sent[len(sent)-1]
	turn := Options{}.withDefaults().HandshakeTimeout
	for start := time.Duration(0); start < 2*turn; start += turn / 20 {
		bubble(t, Options{}, func(t *testing.T, n *network) {
			time.Sleep(start)
			s, began := n.socket(), time.Now()
			waitUntil := func(seconds float64) { time.Sleep(time.Duration(seconds*float64(time.Second)) - time.Since(began)) }
			cookie := s.cookie(early[0].Hex)
			for _, sent := range early[1:] { // hellos and pings
				waitUntil(sent.At)
				s.say(sent.Hex)
			}
			answers := s.heard()
			require.NotEmpty(t, answers)
			for _, answer := range answers {
				d, _ := parseDatagram(answer)
				require.Equal(t, cookie, d.cookie, "the first hello came after %v", start)
			}

			waitUntil(echo.At)
			d, _ := parseDatagram(echo.Hex)
			s.say(append(appendHeader(nil, d.channel, cookie), d.body...))
			require.Len(t, n.peers, 1)
		})
	}
}
