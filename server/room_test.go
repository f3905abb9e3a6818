package server_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/server"
)

func (p *player) requireRefused(why string) {
	p.rig.t.Helper()
	require.ErrorIs(p.rig.t, p.err, wire.ErrRefused)
	require.ErrorContains(p.rig.t, p.err, why)
}

func TestBadConfigurations(t *testing.T) {
	game := func(change func(*ruleset.Game)) func(*server.Config) {
		return func(c *server.Config) { g := *c.Game; change(&g); c.Game = &g }
	}
	for want, spoil := range map[string]func(*server.Config){
		"Config.Game":         func(c *server.Config) { c.Game = nil },
		"Config.Limits.Rooms": func(c *server.Config) { c.Limits.Rooms = -1 },
		"Omen":                func(c *server.Config) { c.Extensions.Calculations = nil },
		"Hooks.Think": func(c *server.Config) {
			c.Hooks.Think = map[string]func(*server.Room, gas.AbilitySystemComponent){"Ogre": nil}
		},
		`no "players"`: game(func(g *ruleset.Game) { g.Players = nil }),
		`no "assetId"`: game(func(g *ruleset.Game) { g.Players = []string{"Spirit"} }),
	} {
		config := testConfig(t)
		spoil(&config)
		_, err := server.New(config)
		assert.ErrorContains(t, err, want)
	}
}

func TestRoomsFillOpenAndClose(t *testing.T) {
	r := newRig(t, func(c *server.Config) { c.Limits.Rooms = 3 })
	var players []*player
	for _, want := range []string{"room-1", "room-1", "room-1", "room-2"} {
		players = append(players, r.join(client.Options{}))
		assert.Equal(t, want, players[len(players)-1].Room())
	}
	r.join(client.Options{Room: "room-1"}).requireRefused(`room "room-1" is full`)
	r.join(client.Options{Room: "two\nlines"}).requireRefused("no control characters")
	r.join(client.Options{Room: strings.Repeat("x", 65)}).requireRefused("at most 64 bytes")
	assert.Equal(t, "ours", r.join(client.Options{Room: "ours"}).Room())
	r.join(client.Options{Room: "theirs"}).requireRefused("the server is full")
	assert.Len(t, slices.Collect(players[3].View().Entities()), 3, "rooms share nothing")

	players[0].Close()
	players[3].Close()
	r.settle()
	assert.Equal(t, []string{"room-1", "ours"}, r.rooms())
	assert.Equal(t, "room-1", r.join(client.Options{}).Room())
	players[1].requireHealthy()
}

func TestAnOpenedRoomLastsUntilItsEnd(t *testing.T) {
	r := newRig(t)
	room, err := r.server.OpenRoom("room-1")
	require.NoError(t, err)
	_, err = r.server.OpenRoom("room-1")
	assert.ErrorContains(t, err, "already open")
	r.join(client.Options{}).Close()
	r.settle()
	assert.Len(t, slices.Collect(room.World().View().Entities()), 2)
	_, err = r.server.OpenRoom("")
	require.NoError(t, err)
	assert.Equal(t, []string{"room-1", "room-2"}, r.rooms())

	p := r.join(client.Options{})
	room.End()
	room.Do(func(*server.Room) { t.Error("a task ran after the end") })
	r.settle()
	p.requireRefused("the room has ended")
	assert.Equal(t, []string{"room-2"}, r.rooms())
}

func TestNobodyIsSeatedInARoomThatIsEnding(t *testing.T) {
	r := newRig(t)
	room, err := r.server.OpenRoom("match")
	require.NoError(t, err)
	room.End()
	r.frozen = true
	anywhere, rematch := r.join(client.Options{}), r.join(client.Options{Room: "match"})
	r.frozen = false
	r.settle()
	assert.Equal(t, []string{"room-1", "match"}, r.rooms())
	anywhere.requireHealthy()
	rematch.requireHealthy()
}

func TestTeamsStartsAndUnits(t *testing.T) {
	r := newRig(t)
	describe := func(options client.Options) string {
		e := r.join(options).Self()
		return fmt.Sprint(e.Unit(), " ", e.Team(), " ", e.Position().X.Int(), e.Position().Z.Int())
	}
	assert.Equal(t, "Mage Red 1 -5", describe(client.Options{}))
	assert.Equal(t, "Knight Blue 1 5", describe(client.Options{Unit: "Knight"}))
	assert.Equal(t, "Mage Red 2 -5", describe(client.Options{}))
	for range 2 {
		assert.Equal(t, "Mage Blue 1 5", describe(client.Options{Team: "Blue"}))
	}
	r.join(client.Options{Unit: "Dummy"}).requireRefused("the choices are Mage, Knight")
	r.join(client.Options{Team: "Green"}).requireRefused(`no team "Green"`)
}

// allHooks calls note with each hook's name.
func allHooks(note func(r *server.Room, hook string)) server.Hooks {
	withPlayer := func(hook string) func(*server.Room, *server.Player) {
		return func(r *server.Room, p *server.Player) {
			if r.World().Entity(p.Entity()).Exists() && slices.Contains(slices.Collect(r.Players()), p) {
				note(r, hook)
			}
		}
	}
	return server.Hooks{
		Start: func(r *server.Room) { note(r, "Start") },
		Join:  withPlayer("Join"), Leave: withPlayer("Leave"),
		Tick: func(r *server.Room, _ []gas.Event) { note(r, "Tick") },
		Think: map[string]func(*server.Room, gas.AbilitySystemComponent){
			"Dummy": func(r *server.Room, _ gas.AbilitySystemComponent) { note(r, "Think") },
			"Mage":  func(r *server.Room, _ gas.AbilitySystemComponent) { note(r, "a player thought") },
		},
		End: func(r *server.Room) { note(r, "End") },
	}
}

func TestHooksRunInOrder(t *testing.T) {
	var calls []string
	r := newRig(t, func(c *server.Config) {
		c.Hooks = allHooks(func(_ *server.Room, hook string) { calls = append(calls, hook) })
	})
	step := func(want string) {
		t.Helper()
		assert.Equal(t, want, strings.Join(calls, " "))
		calls = nil
	}
	leaver, stayer := r.connect(), r.connect()
	leaver.enter()
	step("Start Join Tick Think")
	r.server.Rooms()[0].Do(func(*server.Room) { calls = append(calls, "Do") })
	stayer.enter()
	step("Do Join Tick Think")
	require.NoError(t, r.world().Despawn(dummy))
	leaver.conn.Close()
	r.run(tick)
	step("Leave Tick")
	r.server.Close()
	step("Leave End")
}

func TestAPanicEndsOnlyItsRoom(t *testing.T) {
	for _, place := range []string{"Start", "Join", "Tick", "Think", "Leave", "End", "Do", "calculation", "ability"} {
		t.Run(place, func(t *testing.T) {
			armed, ends := true, 0
			reach := func(here string) {
				if here == place && armed {
					panic("boom in " + here)
				}
			}
			r := newRig(t, func(c *server.Config) {
				c.Hooks = allHooks(func(room *server.Room, hook string) {
					if room.Name() == "bad" {
						ends += strings.Count(hook, "End")
						reach(hook)
					}
				})
				c.Extensions.Calculations["Omen"] = func(*gas.Context) attributes.Value { reach("calculation"); return 0 }
				c.Extensions.Abilities["Rite"] = gas.CustomAbility{Commit: func(*gas.Activation) { reach("ability") }}
			})
			bystander := r.join(client.Options{Room: "good"})
			victim := r.join(client.Options{Room: "bad"})
			if victim.err == nil {
				room := r.server.Rooms()[1]
				r.join(client.Options{Room: "bad"}).Close()
				room.Do(func(*server.Room) { reach("Do") })
				_, err := victim.Activate("Rite", gas.Target{})
				require.NoError(t, err)
				r.settle()
				room.End()
				r.settle()
			}
			if place != "End" {
				victim.requireRefused("an error on the server")
			}
			assert.NotContains(t, victim.err.Error(), "boom")
			assert.Contains(t, r.log.String(), `room=bad panic="boom in `+place)
			assert.Equal(t, 1, ends)
			assert.Equal(t, []string{"good"}, r.rooms())
			bystander.requireHealthy()
			armed = false
			r.join(client.Options{Room: "bad"}).requireHealthy()
		})
	}
}

func TestKick(t *testing.T) {
	r := newRig(t)
	stayer, kicked := r.join(client.Options{}), r.join(client.Options{})
	id := kicked.Self().ID()
	r.server.Rooms()[0].Do(func(room *server.Room) { slices.Collect(room.Players())[1].Kick("idle for too long") })
	r.settle()
	kicked.requireRefused("idle for too long")
	assert.False(t, stayer.View().Entity(id).Exists())
	stayer.requireHealthy()
}

// The bubble fails the test if a goroutine outlives it.
func TestRoomsTickOnTheirOwnUntilClose(t *testing.T) {
	config := testConfig(t)
	synctest.Test(t, func(t *testing.T) {
		ended := make(chan gas.Tick, 2)
		config.Hooks.End = func(r *server.Room) { ended <- r.World().Tick() }
		s, err := server.New(config)
		require.NoError(t, err)
		for _, name := range []string{"a", "b"} {
			_, err := s.OpenRoom(name)
			require.NoError(t, err)
		}
		time.Sleep(time.Second + tick/2)
		s.Close()
		require.Len(t, ended, 2)
		assert.Equal(t, []gas.Tick{20, 20}, []gas.Tick{<-ended, <-ended})
		assert.Empty(t, s.Rooms())
		s.Close()
	})
}

func TestCloseTellsClients(t *testing.T) {
	r := newRig(t)
	p := r.join(client.Options{})
	r.server.Close()
	r.join(client.Options{}).requireRefused("shutting down")
	p.requireRefused("shutting down")
}

func TestALateRoomCatchesUpOrSlips(t *testing.T) {
	for stall, slips := range map[time.Duration]bool{5 * tick: false, time.Second: true, time.Minute: true} {
		r := newRig(t)
		watcher := r.connect()
		watcher.enter()
		p := r.join(client.Options{})
		r.frozen = true
		r.run(min(stall, time.Second))
		p.wire.Up.Hold(stall - time.Second)
		r.run(max(stall-time.Second, 0))
		r.frozen = false
		r.run(5 * time.Second)

		assert.Equal(t, slips, strings.Contains(r.log.String(), "lets its clock slip"))
		assert.Equal(t, slips, len(watcher.received("Clock")) == 2)
		assert.Equal(t, slips, r.world().Tick() < gas.Tick(r.Now()/tick))
		assert.InDelta(t, 1, int(p.View().Tick()-r.world().Tick()), 1, "the view leads by the delay again")
		p.requireHealthy()
		assert.Zero(t, p.count(gas.Correction))
	}
}
