package simpleweb_test

import (
	"crypto/tls"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	tt "github.com/gasmirror/gasmirror/mirrorproto/internal/transporttest"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
)

type logLines chan string

func (l logLines) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}

func newLog() (logLines, *slog.Logger) {
	lines := make(logLines, 16)
	return lines, slog.New(slog.NewTextHandler(lines, nil))
}

func TestTLS(t *testing.T) {
	web := httptest.NewTLSServer(nil) // lends its certificate
	web.Close()
	lines, log := newLog()
	s := listen(t, simpleweb.Options{Logger: log, TLS: &tls.Config{Certificates: web.TLS.Certificates, NextProtos: []string{"h2", "http/1.1"}}})
	url, clients := "wss://"+s.Addr().String(), tt.NewPeers()

	_, err := simpleweb.Dial(t.Context(), url, nil)
	require.ErrorContains(t, err, "certificate")
	require.Contains(t, await(t, lines), "TLS handshake error")

	trust := &tls.Config{RootCAs: web.Client().Transport.(*http.Transport).TLSClientConfig.RootCAs, NextProtos: []string{"h2", "http/1.1"}}
	conn, err := simpleweb.DialTLS(t.Context(), url, clients.Accept, trust)
	require.NoError(t, err)
	p, client := await(t, s.peers), <-clients
	require.NoError(t, conn.Send(mirrorproto.Reliable, pattern(maxBatch)))
	require.NoError(t, p.Send(mirrorproto.Reliable, await(t, p.batches)))
	p.Close()
	require.Equal(t, pattern(maxBatch), client.Next(t))
	require.NoError(t, await(t, client.End))
	require.NoError(t, await(t, p.closed))
}

func TestOrigins(t *testing.T) {
	const game = "https://play.example"
	for _, c := range []struct {
		allowed, origin string
		admitted        bool
	}{
		{game, game, true},
		{"https://Play.Example", game, true},
		{"*", "null", true},
		{game, "http://localhost:61234", true},
		{game, "http://play.example", false},
		{game, game + ":8443", false},
		{game, game + ".other.example", false},
	} {
		lines, log := newLog()
		s := listen(t, simpleweb.Options{Logger: log, Origins: []string{c.allowed}})
		client := dialTCP(t, s.Addr())
		head := client.request(t, strings.Replace(s.capture.Request, "\r\n", "\r\nOrigin: "+c.origin+"\r\n", 1))
		require.NoError(t, client.Close())
		if c.admitted {
			require.Contains(t, head, " 101 ", c)
			continue
		}
		require.Contains(t, head, " 403 ", c)
		line := await(t, lines)
		require.Contains(t, line, "--origin")
		require.Contains(t, line, c.origin)
	}
}

func TestBadWebOptions(t *testing.T) {
	for _, origin := range []string{"", "play.example", "https://play.example/", "https://*.example", "https://play.example:443"} {
		_, err := simpleweb.Listen("127.0.0.1:0", nil, simpleweb.Options{Origins: []string{origin}})
		require.ErrorContains(t, err, `origin "`+origin+`" must`)
	}
	_, err := simpleweb.Listen("127.0.0.1:0", nil, simpleweb.Options{TLS: new(tls.Config)})
	require.ErrorContains(t, err, "no certificate")
}
