package kcp2k

import (
	"bytes"
	"math/rand/v2"
	"net"
	"net/netip"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	tt "github.com/gasmirror/gasmirror/mirrorproto/internal/transporttest"
)

// network carries datagrams between fake sockets in a synctest bubble.
type network struct {
	t        *testing.T
	listener *Listener
	server   *fakeSocket
	peers    tt.Peers

	mu      sync.Mutex
	sockets map[netip.AddrPort]*fakeSocket
	link    link
}

// link is perfect if it has no random.
type link struct {
	random       *rand.Rand
	loss, repeat float64
	delay        time.Duration // each copy takes from this to twice this, which reorders them
}

func bubble(t *testing.T, opts Options, test func(*testing.T, *network)) {
	bubbleOn(t, opts, func(fake *fakeSocket) socket { return &plainSocket{udpConn: fake} }, test)
}

func bubbleOn[S socket](t *testing.T, opts Options, wrap func(*fakeSocket) S, test func(*testing.T, *network)) {
	synctest.Test(t, func(t *testing.T) {
		n := &network{t: t, peers: tt.NewPeers(), sockets: map[netip.AddrPort]*fakeSocket{}}
		n.server = n.socket()
		n.listener = serve([]socket{wrap(n.server)}, n.peers.Accept, opts.withDefaults())
		defer func() {
			require.NoError(t, n.listener.Close())
			time.Sleep(time.Minute) // lets diallers that missed the goodbye time out
		}()
		test(t, n)
	})
}

func (n *network) setLink(l link) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.link = l
}

func (n *network) socket() *fakeSocket {
	n.mu.Lock()
	defer n.mu.Unlock()
	s := &fakeSocket{
		network: n, addr: netip.AddrPortFrom(netip.IPv6Loopback(), uint16(len(n.sockets)+1)),
		in: make(chan packet, 4096), closed: make(chan struct{}),
	}
	n.sockets[s.addr] = s
	return s
}

func (n *network) dial() (client, server *tt.Peer) {
	n.t.Helper()
	clients := tt.NewPeers()
	_, err := greet(n.t.Context(), n.socket(), n.server.addr, clients.Accept)
	require.NoError(n.t, err)
	return <-clients, tt.Await(n.t, n.peers)
}

type fakeSocket struct {
	*network
	addr   netip.AddrPort
	in     chan packet
	closed chan struct{}
	stall  chan struct{} // if set, writes wait for it to close; guarded by mu
}

func (s *fakeSocket) LocalAddr() net.Addr { return net.UDPAddrFromAddrPort(s.addr) }

func (s *fakeSocket) Close() error {
	close(s.closed)
	return nil
}

func (s *fakeSocket) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	select {
	case p := <-s.in:
		return copy(b, p.data), p.addr, nil
	case <-s.closed:
		return 0, netip.AddrPort{}, net.ErrClosed
	}
}

func (s *fakeSocket) WriteToUDPAddrPort(b []byte, to netip.AddrPort) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if stall := s.stall; stall != nil {
		s.mu.Unlock()
		<-stall
		s.mu.Lock()
	}
	p, target, l := packet{addr: s.addr, data: bytes.Clone(b)}, s.sockets[to], s.link
	arrive := func() {
		p := p
		p.arrived = time.Now()
		select {
		case target.in <- p:
		default:
		}
	}
	if l.random == nil {
		arrive()
		return len(b), nil
	}
	for again := l.random.Float64() >= l.loss; again; again = l.random.Float64() < l.repeat {
		time.AfterFunc(l.delay+time.Duration(l.random.Int64N(int64(l.delay))), arrive)
	}
	return len(b), nil
}

// say sends a datagram to the listener, and lets it react.
func (s *fakeSocket) say(b []byte) {
	_, _ = s.WriteToUDPAddrPort(b, s.server.addr)
	synctest.Wait()
}

// heard returns the datagrams that have arrived since the last call.
func (s *fakeSocket) heard() (all [][]byte) {
	for synctest.Wait(); len(s.in) > 0; {
		all = append(all, (<-s.in).data)
	}
	return all
}

func helloDatagram() []byte {
	return segment{command: commandPush, data: []byte{kindHello}}.appendTo(appendHeader(nil, channelReliable, 0))
}

// cookie says hello, and returns the cookie of the answer.
func (s *fakeSocket) cookie(hello []byte) uint32 {
	s.t.Helper()
	s.say(hello)
	answers := s.heard()
	require.Len(s.t, answers, 1)
	d, ok := parseDatagram(answers[0])
	require.True(s.t, ok)
	require.NotZero(s.t, d.cookie)
	return d.cookie
}

// raw is a client that has shaken hands, and then sends only what a test tells it to.
type raw struct {
	*fakeSocket
	cookie uint32
	next   byte // segment number
}

func (n *network) raw() (*raw, *tt.Peer) {
	r := &raw{fakeSocket: n.socket(), next: 1}
	r.cookie = r.fakeSocket.cookie(helloDatagram())
	r.send(channelReliable, segment{command: commandAck, stamp: stampOf(time.Now()), received: 1}.appendTo(nil)...)
	return r, tt.Await(n.t, n.peers)
}

func (r *raw) send(channel byte, body ...byte) {
	r.say(append(appendHeader(nil, channel, r.cookie), body...))
}

func (r *raw) push(message ...byte) {
	b := segment{command: commandPush, number: uint32(r.next), received: 1, data: message}.appendTo(nil)
	r.next++
	r.send(channelReliable, b...)
}
