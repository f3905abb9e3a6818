package server_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/mirrorproto/memory"
	"github.com/gasmirror/gasmirror/mirrorproto/telepathy"
	"github.com/gasmirror/gasmirror/server"
)

func labServer(t *testing.T, clock func() time.Duration) *server.Server {
	config := testConfig(t)
	labConfig(t, labGame)(&config)
	config.Clock = clock
	s, err := server.New(config)
	require.NoError(t, err)
	t.Cleanup(s.Close)
	return s
}

// playLab has each client score once, and runs frames until all see the total.
func playLab(t *testing.T, clients []*client.Client, frame func(*client.Client) error) {
	for _, c := range clients {
		for !c.Joined() {
			require.NoError(t, frame(c))
		}
		require.NoError(t, c.Object(c.Self().ID()).Call(cmdRename.With("Ada")))
		require.NoError(t, c.Flush())
	}
	for _, c := range clients {
		for matchScore(c) != len(clients) {
			require.NoError(t, frame(c))
		}
		require.Equal(t, "Ada", cardName.Get(c.Object(clients[0].Self().ID())))
	}
}

func matchScore(c *client.Client) int {
	for o := range c.Objects() {
		if o.Name() == "Match" {
			return int(tallyScore.Get(o))
		}
	}
	return 0
}

func TestOneGameRunsInEveryMode(t *testing.T) {
	for mode, local := range map[string][]bool{"dedicated": {false, false}, "listen": {true, false}, "standalone": {true}} {
		t.Run(mode, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
			defer cancel()
			s, options, address := labServer(t, nil), client.Options{Behaviours: labTypes}, ""
			if mode != "standalone" {
				listener, err := telepathy.Listen("127.0.0.1:0", s.Accept, telepathy.Options{})
				require.NoError(t, err)
				defer func() { require.NoError(t, listener.Close()) }()
				address = "tcp://" + listener.Addr().String()
			}
			var clients []*client.Client
			for _, inProcess := range local {
				join := func() (*client.Client, error) { return client.Dial(ctx, address, options) }
				if inProcess {
					join = func() (*client.Client, error) { return client.Local(ctx, s.Accept, options) }
				}
				c, err := join()
				require.NoError(t, err)
				defer c.Close()
				clients = append(clients, c)
			}
			playLab(t, clients, func(c *client.Client) error {
				_, err := c.Next(ctx)
				return err
			})
		})
	}
}

func TestAStandaloneGameRunsOnTheCallersClock(t *testing.T) {
	var now time.Duration
	clock := func() time.Duration { return now }
	s, c := labServer(t, clock), client.New(client.Options{Behaviours: labTypes, Clock: clock})
	memory.Pipe(s.Accept, c.Accept)
	playLab(t, []*client.Client{c}, func(c *client.Client) error {
		now += tick
		require.Less(t, now, time.Second)
		s.Advance()
		_, err := c.Update()
		return errors.Join(err, c.Flush())
	})
}
