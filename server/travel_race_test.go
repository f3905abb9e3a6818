package server_test

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/server"
)

// It is for the race detector: each room has a goroutine of its own.
func TestClientsHopBetweenRunningRooms(t *testing.T) {
	const hops = 12
	synctest.Test(t, func(t *testing.T) {
		config := testConfig(t)
		config.Hooks.Join = func(room *server.Room, p *server.Player) {
			made, _ := p.Data.(int)
			if p.Data = made + 1; made == hops {
				assert.NoError(t, p.MoveTo("end"))
			} else if made < hops {
				assert.NoError(t, p.MoveTo(map[bool]string{true: "west", false: "east"}[room.Name() == "east"]))
			}
		}
		s, err := server.New(config)
		require.NoError(t, err)
		defer s.Close()
		for _, name := range []string{"east", "west"} {
			_, err := s.OpenRoom(name)
			require.NoError(t, err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		var done sync.WaitGroup
		for _, name := range []string{"east", "west"} {
			done.Go(func() {
				c, err := client.Local(ctx, s.Accept, client.Options{Room: name})
				for b := bot.New(c, bot.Style{Rate: 10}); err == nil && (c.Room() != "end" || c.Player() == nil); {
					b.Play()
					_, err = c.Next(ctx)
				}
				if assert.NoError(t, err, "in room %s", c.Room()) {
					c.Close()
				}
			})
		}
		done.Wait()
	})
}
