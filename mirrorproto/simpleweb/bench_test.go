package simpleweb_test

import (
	"io"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
)

type echo struct{ mirrorproto.Conn }

func (e echo) Receive(ch mirrorproto.Channel, batch []byte) { _ = e.Send(ch, batch) }
func (echo) Closed(error)                                   {}

func listenEcho(b *testing.B) *simpleweb.Listener {
	l, err := simpleweb.Listen("127.0.0.1:0", func(c mirrorproto.Conn) mirrorproto.Handler { return echo{c} }, simpleweb.Options{})
	require.NoError(b, err)
	b.Cleanup(func() { require.NoError(b, l.Close()) })
	return l
}

// BenchmarkEcho counts the server's allocations for one batch in and one out.
func BenchmarkEcho(b *testing.B) {
	client := dialTCP(b, listenEcho(b).Addr())
	client.handshake(b, loadCapture(b))
	out, in := frame(binaryFrame, pattern(40)), make([]byte, 42)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := client.Write(out); err != nil {
			b.Fatal(err)
		}
		if _, err := io.ReadFull(client.in, in); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkConnections reports heap and stack per connection, the test's own
// sockets included.
func BenchmarkConnections(b *testing.B) {
	const clients = 500
	live := func() float64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.GC() // empties the pools
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc + m.StackInuse)
	}
	l, session := listenEcho(b), loadCapture(b)
	var total float64
	for b.Loop() {
		before := live()
		sockets := make([]io.Closer, clients)
		for i := range sockets {
			client := dialTCP(b, l.Addr())
			client.handshake(b, session)
			client.send(b, frame(binaryFrame, pattern(40)))
			client.expect(b, pattern(40))
			sockets[i] = client.TCPConn
		}
		// Later rounds start while the last one's connections are still closing.
		total = max(total, live()-before)
		for _, socket := range sockets {
			require.NoError(b, socket.Close())
		}
	}
	b.ReportMetric(total/clients, "B/conn")
}
