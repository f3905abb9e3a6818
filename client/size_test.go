package client_test

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
)

// largestGame compiles to just under the limit, by the names of its effects.
func largestGame(t *testing.T) *ruleset.Game {
	files := fstest.MapFS{"game.yaml": {Data: []byte(floodGame)}}
	for file := range 15 {
		var text strings.Builder
		text.WriteString("version: 1\neffects:\n")
		for i := range 940 {
			fmt.Fprintf(&text, "  E%0120d_%0128d: {}\n", file, i)
		}
		files[fmt.Sprint(file, ".yaml")] = &fstest.MapFile{Data: []byte(text.String())}
	}
	game, err := ruleset.Load(files)
	require.NoError(t, err)
	require.InEpsilon(t, rules.MaxEncoded, len((*rules.Sealed)(game.Rules).EncodedClient()), 0.02)
	return game
}

func TestTheLargestRulesAndTicksCrossEachTransport(t *testing.T) {
	s, err := server.New(server.Config{Game: largestGame(t), Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	defer s.Close()
	addresses := listenOnEachTransport(t, s.Accept)
	addresses["memory"] = ""

	for name, address := range addresses {
		t.Run(name, func(t *testing.T) {
			room, err := s.OpenRoom(name)
			require.NoError(t, err)
			ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute) // megabytes are slow under the race detector
			defer cancel()
			options := client.Options{Room: name}
			join := func() (*client.Client, error) { return client.Dial(ctx, address, options) }
			if address == "" {
				join = func() (*client.Client, error) { return client.Local(ctx, s.Accept, options) }
			}
			c, err := join()
			require.NoError(t, err)
			defer c.Close()

			self := c.Self().ID()
			room.Do(func(r *server.Room) { flood(t, r.World(), self) })
			for applied := 0; applied < floodSize; {
				events, err := c.Next(ctx)
				require.NoError(t, err)
				for _, ev := range events {
					if ev.Kind == gas.EffectApplied {
						applied++
					}
				}
			}
			// On a slow machine the client is still seconds behind at first.
			verdict := gas.Stale
			for verdict == gas.Stale && ctx.Err() == nil {
				verdict = verdictOf(t, c, func() {})
			}
			assert.Equal(t, gas.OK, verdict)
		})
	}
}

// slowLink is a TCP connection as the server sees it, whose outbox takes a while over a burst.
type slowLink struct {
	mirrorproto.Conn
	rig       *rig
	drainedAt time.Duration
}

func (*slowLink) RemoteAddr() string { return "127.0.0.1:1" }
func (l *slowLink) Stretched() bool  { return l.rig.Now() < l.drainedAt }

func (l *slowLink) Stretch(int) {
	l.drainedAt = l.rig.Now() + time.Minute
	l.rig.wire.Down.Hold(time.Minute)
}

func TestAClientIsNotDroppedWhileABurstHoldsUpItsPings(t *testing.T) {
	r := newRig(t, floodGame)
	r.wire = r.Connect(link, func(conn mirrorproto.Conn) mirrorproto.Handler {
		return r.server.Accept(&slowLink{Conn: conn, rig: r})
	}, r.Accept)
	r.run(time.Second)
	flood(t, r.world(), r.Self().ID())
	r.run(time.Minute + time.Second)
	require.NoError(t, r.err)
	assert.Equal(t, floodSize, r.counts[gas.EffectApplied])
}

func TestAReturnMayTakeLongerThanTheGraceOnceTheServerHasAnswered(t *testing.T) {
	r := join(t, waveGame)
	for range 300 {
		_, err := r.world().Spawn(gas.Spawn{Unit: "Hero"})
		require.NoError(t, err)
	}
	r.run(time.Second)
	r.dial()
	r.wire.MaxBatch = 1000
	sent := 0
	r.wire.Down.Tap = func(batch []byte) {
		if sent += len(batch); sent > 2000 && sent-len(batch) <= 2000 {
			r.wire.Down.Hold(2 * grace)
		}
	}
	r.run(grace + time.Second)
	require.True(t, r.Reconnecting())
	r.run(grace)
	require.NoError(t, r.err)
	assert.Equal(t, 1, r.Stats().Reconnects)
}
