package server_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/server"
)

func TestAPlayerMovesToAnotherRoomOnOneConnection(t *testing.T) {
	r := newRealm(t, online, func(c *server.Config) {
		c.Hooks.Start = func(room *server.Room) {
			if room.Name() == "dungeon" {
				require.NoError(t, errors.Join(room.ChangeScene("Cave"), room.LoadScene("Annex")))
			}
		}
	})
	stayer, mover, plain := r.join(client.Options{}), r.join(client.Options{Unit: "Knight", Team: "Red"}), r.attachPlain()
	hub, p := r.room(), clientOf(r.room(), 1)
	p.Data = "luggage"
	p.SetName("Ada")
	r.ran()

	r.do(hub, func() error { return p.MoveTo("dungeon") })
	r.settle()
	require.Equal(t, "[Leave Exit Enter Ready Join]", r.ran())
	arrived := clientOf(r.roomNamed("dungeon"), 0)
	require.Equal(t, []any{"luggage", "Ada", "Knight", "Red"}, []any{arrived.Data, arrived.Name(), mover.Self().Unit(), mover.Self().Team()})
	require.Equal(t, []string{"dungeon", cavePath}, []string{mover.Room(), mover.Scene()})
	require.Equal(t, []string{"Card", "Chest", "Dummy", "Guard", "Knight", "Troll"}, mover.objectNames())
	require.Equal(t, []string{"Card", "Card", "Dummy", "Mage", "Mage", "Well"}, stayer.objectNames())
	require.Zero(t, mover.Stats().Reconnects)
	require.Equal(t, mover.count(gas.EntityAdded)-4, mover.count(gas.EntityRemoved))
	mover.requireInStep()
	require.Error(t, p.MoveTo("elsewhere"))

	r.do(hub, func() error { return clientOf(hub, 1).MoveTo("dungeon") })
	r.settle()
	require.Equal(t, []string{cavePath, annexPath}, plain.Scenes)
	require.Len(t, plain.Objects, 8)
	require.Empty(t, plain.Logs)

	r.do(r.roomNamed("dungeon"), func() error { return arrived.MoveTo("") })
	r.settle()
	require.Equal(t, hub.Name(), mover.Room())
	mover.requireInStep()
	require.Empty(t, r.log.String())
}

func TestAClientThatIsSentOnAsItEntersIsAnsweredByItsNextRoom(t *testing.T) {
	for _, more := range []string{"", online} {
		r := newRealm(t, more, func(c *server.Config) {
			c.Hooks.Enter = func(room *server.Room, p *server.Player) {
				if room.Name() != "level" {
					require.NoError(t, p.MoveTo("level"))
				}
			}
		})
		p, plain := r.join(client.Options{Unit: "Knight"}), r.attachPlain()
		r.settle()
		require.Equal(t, "[Exit Ready Join Exit Ready Join]", r.ran())
		require.Equal(t, []string{"level", "Knight"}, []string{p.Room(), p.Self().Unit()})
		require.NotZero(t, plain.Player)
		require.Empty(t, plain.Logs)
		p.requireInStep()
	}
}

func TestWhatWasMeantForTheLastRoomDoesNothingInTheNext(t *testing.T) {
	r := newRealm(t, "")
	p := r.join(client.Options{})
	id := p.Self().ID()
	p.wire.RoundTrip = 400 * time.Millisecond
	require.NoError(t, clientOf(r.room(), 0).MoveTo("next"))
	r.run(2 * tick)
	_, err := p.Activate("Zap", gas.Target{Entity: dummy})
	require.NoError(t, err)
	require.NoError(t, p.Move(whole(1, 2), gas.Vec{}))
	r.run(2 * time.Second)

	require.Equal(t, []string{"next"}, r.rooms())
	require.Equal(t, id, p.Self().ID(), "the ids repeat")
	require.Equal(t, attributes.FromInt(1000000), r.world().Entity(dummy).Current("Health"))
	require.Equal(t, whole(1, 1), r.world().Entity(id).Position())
	require.Equal(t, 1, p.count(gas.Refused))
	p.requireInStep()
}

func TestAMoveThatFailsChangesNothing(t *testing.T) {
	r := newRealm(t, "")
	stayer := r.join(client.Options{})
	for range 4 {
		r.join(client.Options{Room: "full"})
	}
	p := clientOf(r.room(), 0)
	require.ErrorContains(t, p.MoveTo("full"), "is full")
	require.ErrorContains(t, p.MoveTo(r.room().Name()), "already")
	require.ErrorContains(t, p.MoveTo(".."), "cannot be named")
	stayer.requireInStep()
	require.Equal(t, []string{"room-1", "full"}, r.rooms())
}

func TestPlayersWhoMoveOnOutliveTheirRoom(t *testing.T) {
	for name, end := range map[string]func(*server.Room){"End": (*server.Room).End, "a panic": func(*server.Room) { panic("bug") }} {
		t.Run(name, func(t *testing.T) {
			r := newRealm(t, "")
			p := r.join(client.Options{})
			r.room().Do(func(room *server.Room) {
				require.NoError(t, clientOf(room, 0).MoveTo("lobby"))
				end(room)
			})
			r.run(time.Second)
			require.Equal(t, []string{"lobby"}, r.rooms())
			p.requireInStep()
		})
	}
}

func TestAClientThatMissedItsMoveResumesInTheNewRoom(t *testing.T) {
	for _, noticed := range []bool{false, true} {
		r := newRealm(t, "")
		p := r.join(client.Options{})
		p.requireInStep()
		p.cut()
		_, err := p.Activate("Meditate", gas.Target{})
		require.NoError(t, err)
		if noticed {
			p.lose()
		}
		r.do(r.room(), func() error { return clientOf(r.room(), 0).MoveTo("next") })
		p.lose()
		p.redial()
		require.Equal(t, []any{"next", 1, 1}, []any{p.Room(), p.Stats().Reconnects, p.count(gas.Refused)})
		p.requireInStep()
	}
}

func TestAMoveBringsTheRulesOfAReload(t *testing.T) {
	r := newRealm(t, "")
	p := r.join(client.Options{})
	patched, err := ruleset.Parse(realmGame + "tags: [Patched]\nmaxRewind: 100ms")
	require.NoError(t, err)
	require.NoError(t, r.server.Reload(patched))
	first := r.room()
	r.join(client.Options{Room: first.Name()})
	r.do(first, func() error { return clientOf(first, 0).MoveTo("patched") })
	p.requireInStep()
	r.do(r.roomNamed("patched"), func() error { return clientOf(r.roomNamed("patched"), 0).MoveTo(first.Name()) })
	p.requireInStep()
}
