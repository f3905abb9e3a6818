package bot_test

import (
	"log/slog"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
	"github.com/gasmirror/gasmirror/mirrorproto/kcp2k"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/mirrorproto/telepathy"
	"github.com/gasmirror/gasmirror/server"
)

func TestOneBotFetchesTheLevelForAllOnEachTransport(t *testing.T) {
	t.Parallel()
	const text = "version: 1\nplayers: [Hero]\nunits: {Hero: {assetId: 1}}\nsolids: solids.obj\n"
	game, err := ruleset.Load(meshes.Game(text, "", meshes.Terrain(1, 60, 0)))
	require.NoError(t, err)
	s, err := server.New(server.Config{Game: game, Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	defer s.Close()

	const address = "127.0.0.1:0"
	ws, err := simpleweb.Listen(address, s.Accept, simpleweb.Options{})
	require.NoError(t, err)
	defer ws.Close()
	kcp, err := kcp2k.Listen(address, s.Accept, kcp2k.Options{})
	require.NoError(t, err)
	defer kcp.Close()
	tcp, err := telepathy.Listen(address, s.Accept, telepathy.Options{})
	require.NoError(t, err)
	defer tcp.Close()

	for scheme, at := range map[string]net.Addr{"ws": ws.Addr(), "kcp": kcp.Addr(), "tcp": tcp.Addr()} {
		var fetched [3]atomic.Bool
		watch := func(index int, options *client.Options) error {
			options.Downloading = func(_, _ int64) { fetched[index].Store(true) }
			return nil
		}
		report, err := bot.Run(t.Context(), bot.Config{URL: scheme + "://" + at.String(), Bots: len(fetched), Duration: time.Millisecond, Login: watch})
		require.NoError(t, err, scheme)
		assert.True(t, report.OK(), "%s: %+v", scheme, report)
		assert.Equal(t, []bool{true, false, false}, []bool{fetched[0].Load(), fetched[1].Load(), fetched[2].Load()}, scheme)
	}
}
