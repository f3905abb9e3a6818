package encryption

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	tt "github.com/gasmirror/gasmirror/mirrorproto/internal/transporttest"
	"github.com/gasmirror/gasmirror/mirrorproto/telepathy"
)

type echo struct{ mirrorproto.Conn }

func (e echo) Receive(ch mirrorproto.Channel, batch []byte) { _ = e.Send(ch, batch) }

func (echo) Closed(error) {}

// BenchmarkCost compares round trips of a tick's batch over loopback TCP, encrypted and plain in turn.
func BenchmarkCost(b *testing.B) {
	clients := tt.NewPeers()
	connector := func(server mirrorproto.Accept) func(mirrorproto.Accept) error {
		l, err := telepathy.Listen("127.0.0.1:0", server, telepathy.Options{})
		require.NoError(b, err)
		b.Cleanup(func() { _ = l.Close() })
		return func(accept mirrorproto.Accept) error {
			_, err := telepathy.Dial(b.Context(), l.Addr().String(), accept)
			return err
		}
	}
	answer := func(c mirrorproto.Conn) mirrorproto.Handler { return echo{c} }
	require.NoError(b, connector(answer)(clients.Accept))
	key := generate(b)
	answerEncrypted, err := Accept(key, answer, Options{})
	require.NoError(b, err)
	_, err = Dial(b.Context(), connector(answerEncrypted), clients.Accept)
	require.NoError(b, err)
	plain, encrypted := <-clients, <-clients

	batch, salt := tt.Pattern(100), tt.Pattern(saltSize)
	roundTrips := func(p *tt.Peer) time.Duration {
		start := time.Now()
		for range 100 {
			_ = p.Send(reliable, batch)
			<-p.Batches[reliable]
		}
		return time.Since(start)
	}
	var plainTime, encryptedTime, agreeing time.Duration
	for b.Loop() {
		plainTime += roundTrips(plain)
		encryptedTime += roundTrips(encrypted)
		start := time.Now()
		_, err := agree(key, key.public, salt)
		agreeing += time.Since(start)
		require.NoError(b, err)
	}
	b.ReportMetric(float64(encryptedTime)/float64(plainTime), "encrypted/plain")
	b.ReportMetric(100*float64(agreeing)/float64(plainTime), "trips/handshake")
}
