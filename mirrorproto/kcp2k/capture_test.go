package kcp2k

import (
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	tt "github.com/gasmirror/gasmirror/mirrorproto/internal/transporttest"
)

func eachCapture(t *testing.T, test func(*testing.T, *network, tt.Capture)) {
	for _, name := range []string{"session_kcp2k.json", "session_kcp2k_auth_scene.json", "v96.0.1/session_kcp2k.json"} {
		t.Run(name, func(t *testing.T) {
			bubble(t, Options{}, func(t *testing.T, n *network) { test(t, n, tt.Load(t, name)) })
		})
	}
}

func TestCapturedMessagesDecode(t *testing.T) {
	eachCapture(t, func(t *testing.T, _ *network, c tt.Capture) { c.CheckMessages(t) })
}

func TestListenerReadsCapturedClient(t *testing.T) {
	eachCapture(t, func(t *testing.T, n *network, c tt.Capture) {
		packets, s := c.Packets(tt.ToServer), n.socket()
		cookie := s.cookie(packets[0])
		for _, p := range packets[1:] {
			if d, _ := parseDatagram(p); d.cookie != 0 {
				p = append(appendHeader(nil, d.channel, cookie), d.body...)
			}
			s.say(p)
		}
		p := tt.Await(t, n.peers)
		require.NoError(t, tt.Await(t, p.End))
		require.Empty(t, n.peers, "the repeats of the goodbye open nothing")
		require.Equal(t, c.Sent(tt.ToServer, reliable), p.Rest(reliable))
		require.Equal(t, c.Sent(tt.ToServer, unreliable), p.Rest(unreliable))
	})
}

func TestDiallerReadsCapturedServer(t *testing.T) {
	eachCapture(t, func(t *testing.T, n *network, c tt.Capture) {
		client, server, peers := n.socket(), n.socket(), tt.NewPeers()
		go func() {
			hello := (<-server.in).data
			stamp := headerSize + 8
			want := c.Packets(tt.ToServer)[0]
			if !slices.Equal(want[stamp+4:], hello[stamp+4:]) || !slices.Equal(want[:stamp-2], hello[:stamp-2]) {
				t.Errorf("the hello %x differs from Mirror's %x in more than window and time", hello, want)
			}
			for _, p := range c.Packets(tt.ToClient) {
				_, _ = server.WriteToUDPAddrPort(p, client.addr)
			}
		}()
		_, err := greet(t.Context(), client, server.addr, peers.Accept)
		require.NoError(t, err)
		p := <-peers
		require.NoError(t, tt.Await(t, p.End))
		require.Equal(t, c.Sent(tt.ToClient, reliable), p.Rest(reliable))
		// Mirror's server sends one ping ahead of its hello, which its own client drops too.
		require.Equal(t, c.Sent(tt.ToClient, unreliable)[1:], p.Rest(unreliable))
	})
}

func TestListenerWritesWhatMirrorWrote(t *testing.T) {
	eachCapture(t, func(t *testing.T, n *network, c tt.Capture) {
		r, p := n.raw()
		for _, ch := range []mirrorproto.Channel{reliable, unreliable} {
			for _, batch := range c.Sent(tt.ToClient, ch) {
				require.NoError(t, p.Send(ch, batch))
			}
		}
		p.Close()
		require.NoError(t, tt.Await(t, p.End))
		wantSegments, wantBare := dissect(t, c.Packets(tt.ToClient))
		segments, bare := dissect(t, r.heard())
		require.Equal(t, wantBare, bare)
		require.NotEmpty(t, segments)
		require.Equal(t, wantSegments, segments)
	})
}

type piece struct {
	fragment byte
	data     []byte
}

// dissect returns the first copies of the segments of data, and the bodies of the unreliable datagrams.
func dissect(t *testing.T, datagrams [][]byte) (segments []piece, bare [][]byte) {
	seen := map[string]bool{}
	for _, b := range datagrams {
		d, ok := parseDatagram(b)
		require.True(t, ok)
		if d.channel == channelUnreliable {
			bare = append(bare, d.body)
			continue
		}
		for rest := d.body; len(rest) > 0; {
			end := segmentHeader + int(rest[20]) + int(rest[21])<<8
			number, data := string(rest[12:16]), rest[segmentHeader:end]
			if rest[4] == commandPush && len(data) > 1 && !seen[number] {
				seen[number] = true
				segments = append(segments, piece{fragment: rest[5], data: data})
			}
			rest = rest[end:]
		}
	}
	return segments, bare
}

// FuzzDatagrams gives an open connection datagrams with the right cookie, each behind a 16-bit length.
func FuzzDatagrams(f *testing.F) {
	var session []byte
	for _, p := range tt.Load(f, "session_kcp2k_auth_scene.json").Packets(tt.ToServer) {
		session = append(append(session, byte(len(p)), byte(len(p)>>8)), p...)
	}
	f.Add(session)
	f.Add(append([]byte{0xff, 0xff}, segment{command: commandPush, data: make([]byte, 1600)}.appendTo([]byte{1, 0, 0, 0, 0})...))
	f.Fuzz(func(t *testing.T, data []byte) {
		c := newConn(newHub(nil, Options{}.withDefaults()), netip.AddrPort{}, nil)
		c.resume(1)
		c.handler = sizeChecker{t: t, conn: c}
		for len(data) >= lengthSize {
			end := min(len(data), lengthSize+int(data[0])+int(data[1])<<8)
			if d, ok := parseDatagram(data[lengthSize:end]); ok {
				if _, hello := d.hello(); hello {
					require.LessOrEqual(t, len(appendWelcome(nil, 1, 0)), 3*(end-lengthSize))
				}
				d.cookie = 1
				c.input(d, time.Now())
				c.update(atOnce, time.Now(), false, new(sender))
			}
			data = data[end:]
		}
	})
}

type sizeChecker struct {
	t    *testing.T
	conn *conn
}

func (s sizeChecker) Receive(ch mirrorproto.Channel, batch []byte) {
	require.NotEmpty(s.t, batch)
	require.LessOrEqual(s.t, len(batch), s.conn.Limits(ch).MaxBatch)
}

func (sizeChecker) Closed(error) {}
