package server_test

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas"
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
				for b := bot.New(c, bot.Style{Random: true, Rate: 10}); err == nil && (c.Room() != "end" || c.Player() == nil); {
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

// This too is for the race detector. Rooms end and change scene as they pass clients on, while logins take those over.
func TestRoomsThatEndPassTheirClientsOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var moves atomic.Int32
		config := testConfig(t)
		gameFromText(t, realmGame)(&config)
		loginByTicket(&config)
		config.Grace = grace
		config.Hooks.End = func(room *server.Room) { assert.NoError(t, room.ChangeScene("Cave")) }
		config.Hooks.Tick = func(room *server.Room, _ []gas.Event) {
			for p := range room.Players() {
				if p.MoveTo(fmt.Sprint("room", moves.Load()%3)) != nil {
					continue
				}
				switch moves.Add(1) % 5 {
				case 0:
					room.End()
				case 1:
					panic("bug")
				case 2:
					assert.NoError(t, room.ChangeScene("Town"))
				}
			}
		}
		s, err := server.New(config)
		require.NoError(t, err)
		defer s.Close()
		var done sync.WaitGroup
		for i := range 4 {
			done.Go(func() {
				for range 10 {
					visitFor(time.Duration(3+i)*7*tick, s, client.Options{Ticket: fmt.Sprint("ticket", i%3)})
				}
			})
		}
		done.Wait()
		time.Sleep(grace + time.Second)
		require.Greater(t, moves.Load(), int32(30))
		require.Equal(t, []int{0, 0, 0}, []int{s.Status().Rooms, s.Status().Players, s.Status().Connections})
	})
}

// visitFor plays until the time is up or the client is dismissed.
func visitFor(stay time.Duration, s *server.Server, options client.Options) {
	ctx, cancel := context.WithTimeout(context.Background(), stay)
	defer cancel()
	c, err := client.Local(ctx, s.Accept, options)
	if err != nil {
		return
	}
	defer c.Close()
	for b := bot.New(c, bot.Style{Random: true, Rate: 10, Move: true}); err == nil; _, err = c.Next(ctx) {
		b.Play()
	}
}
