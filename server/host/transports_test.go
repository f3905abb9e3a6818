package host

import (
	"context"
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/server"
)

func TestEveryTransportMeetsInOneRoom(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	program, started := stock, make(chan *server.Server, 1)
	program.WhileServing = func(ctx context.Context, s *server.Server) error {
		started <- s
		<-ctx.Done()
		return nil
	}
	urls, _ := startServeOf(t, program, "--ws", "127.0.0.1:0", "--kcp", "127.0.0.1:0", "--tcp", "127.0.0.1:0")

	local, err := client.Local(ctx, (<-started).Accept, client.Options{})
	require.NoError(t, err)
	defer local.Close()
	clients := []*client.Client{local}
	for _, url := range urls {
		c, err := client.Dial(ctx, url, client.Options{})
		require.NoError(t, err)
		defer c.Close()
		clients = append(clients, c)
	}
	require.Len(t, clients, 4)
	for _, c := range clients {
		require.Equal(t, local.Room(), c.Room())
		for len(slices.Collect(c.View().Entities())) < len(clients) {
			_, err := c.Next(ctx)
			require.NoError(t, err)
		}
	}
}

func TestBotOverKCPAndTCP(t *testing.T) {
	t.Parallel()
	urls, _ := startServe(t, "--ws", off, "--kcp", "127.0.0.1:0", "--tcp", "127.0.0.1:0", "--mirror", "v96.0.1")
	require.Len(t, urls, 2)
	for _, url := range urls {
		got := gasmirror("bot", "--url", url, "--bots", "3", "--duration", "200ms", "--rate", "max", "--loss", "0.05")
		require.Equal(t, cli.ExitOK, got.status, got.stderr)
	}
}

func TestServeWithTLSAndOrigins(t *testing.T) {
	t.Parallel()
	web := httptest.NewTLSServer(nil) // lends its certificate
	web.Close()
	write := func(kind string, der []byte) string {
		return windowsFile(t, unicode.UTF8BOM, string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der})))
	}
	der, err := x509.MarshalPKCS8PrivateKey(web.TLS.Certificates[0].PrivateKey)
	require.NoError(t, err)
	cert, key := write("CERTIFICATE", web.Certificate().Raw), write("PRIVATE KEY", der)

	urls, _ := startServe(t, "--ws", "127.0.0.1:0", "--tls-cert", cert, "--tls-key", key, "--origin", "https://a.example, https://b.example")
	browser := websocket.Dialer{TLSClientConfig: web.Client().Transport.(*http.Transport).TLSClientConfig}
	_, _, err = browser.Dial(urls[0], http.Header{"Origin": {"https://c.example"}})
	require.ErrorIs(t, err, websocket.ErrBadHandshake)
	ws, _, err := browser.Dial(urls[0], http.Header{"Origin": {"https://b.example"}})
	require.NoError(t, err)
	require.NoError(t, ws.Close())

	got := gasmirror("bot", "--url", urls[0], "--bots", "1")
	require.Equal(t, cli.ExitFailed, got.status)
	require.Contains(t, got.stderr, "certificate")
	got = gasmirror("serve", "--tls-cert", key, "--tls-key", cert)
	require.Equal(t, cli.ExitFailed, got.status)
	require.Contains(t, got.stderr, "cannot use --tls-cert")
}
