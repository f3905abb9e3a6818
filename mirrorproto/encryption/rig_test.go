package encryption

import (
	"bytes"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	tt "github.com/gasmirror/gasmirror/mirrorproto/internal/transporttest"
)

const reliable, unreliable = mirrorproto.Reliable, mirrorproto.Unreliable

var fin = []byte{opFin}

func generate(t testing.TB) *Key {
	t.Helper()
	key, err := GenerateKey()
	require.NoError(t, err)
	return key
}

// wire is a transport's connection that keeps what is sent, for a test to deliver as it likes.
type wire struct {
	mu     sync.Mutex
	sent   [][]byte
	closed bool
}

func (w *wire) Send(_ mirrorproto.Channel, packet []byte) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.sent = append(w.sent, bytes.Clone(packet))
	return nil
}

func (w *wire) Close() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.closed = true
}

func (*wire) Limits(mirrorproto.Channel) mirrorproto.Limits {
	return mirrorproto.Limits{MaxBatch: 16384, Threshold: 1194}
}

func (*wire) Multiplexed() bool { return false }

func (*wire) RemoteAddr() string { return "wire" }

func (w *wire) take() (sent [][]byte) {
	w.mu.Lock()
	defer w.mu.Unlock()
	sent, w.sent = w.sent, nil
	return sent
}

func (w *wire) isClosed() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.closed
}

// rig is a server whose clients a test plays packet by packet.
type rig struct {
	t        testing.TB
	key      *Key
	accept   mirrorproto.Accept
	peers    tt.Peers
	onAccept func(mirrorproto.Conn)
}

func newRig(t testing.TB, opts Options) *rig {
	t.Helper()
	r := &rig{t: t, key: generate(t), peers: tt.NewPeers(), onAccept: func(mirrorproto.Conn) {}}
	var err error
	r.accept, err = Accept(r.key, func(c mirrorproto.Conn) mirrorproto.Handler {
		r.onAccept(c)
		return r.peers.Accept(c)
	}, opts)
	require.NoError(t, err)
	return r
}

// visitor is one of a rig's connections.
type visitor struct {
	mirrorproto.Handler // takes the client's packets
	t                   testing.TB
	wire                *wire
	server              *tt.Peer
	key                 *Key
	cipher              *packetCipher
}

func (r *rig) connect() *visitor {
	v := &visitor{t: r.t, wire: new(wire), key: generate(r.t)}
	v.Handler = r.accept(v.wire)
	v.server = <-r.peers
	return v
}

func (v *visitor) start() []byte { return slices.Concat([]byte{opStart}, v.key.public) }

// shakeHands returns the batches that follow the greeting.
func (v *visitor) shakeHands() (batches [][]byte) {
	v.t.Helper()
	v.Receive(unreliable, v.start())
	acks := v.wire.take()
	require.Len(v.t, acks, 1)
	var err error
	v.cipher, err = agree(v.key, acks[0][1+saltSize:], acks[0][1:1+saltSize])
	require.NoError(v.t, err)
	v.Receive(unreliable, fin)
	for _, packet := range v.wire.take() {
		batch, err := v.cipher.open(nil, packet)
		require.NoError(v.t, err)
		batches = append(batches, batch)
	}
	require.NotEmpty(v.t, batches)
	require.Equal(v.t, greeting, batches[0])
	return batches[1:]
}

func (v *visitor) seal(text string) []byte {
	return v.cipher.seal(make([]byte, len(text)+Overhead), []byte(text))
}

// end requires that the server has hung up, and returns what its handler is told.
func (v *visitor) end() error {
	v.t.Helper()
	require.True(v.t, v.wire.isClosed())
	v.Closed(nil)
	return <-v.server.End
}
