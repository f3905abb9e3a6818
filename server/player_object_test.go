package server_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/testkit/stock"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server"
)

func whole(x, z int64) gas.Vec { return gas.Vec{X: attributes.FromInt(x), Z: attributes.FromInt(z)} }

func echo(c *server.Config) {
	c.Handlers = []behaviour.Handler[server.Caller]{behaviour.OnCall(say, func(from server.Caller, text string) {
		_ = from.Room.Broadcast(say.With("heard " + text))
	})}
}

func TestAClientStaysWithNoPlayerAndExchangesMessages(t *testing.T) {
	r := newRealm(t, "", echo)
	var heard []string
	menu := r.join(client.Options{NoPlayer: true, Handlers: []behaviour.Handler[client.Caller]{
		behaviour.OnCall(say, func(_ client.Caller, text string) { heard = append(heard, text) }),
	}})
	plain := &stock.Client{NoPlayer: true, Scenes: []string{townPath}}
	r.attach(plain)
	r.run(3 * time.Minute)
	require.NoError(t, menu.Send(say.With("hello")))
	menu.requireAudit()

	require.Equal(t, []string{"heard hello"}, heard)
	require.False(t, plain.Gone)
	require.Empty(t, plain.Objects)
	require.Empty(t, menu.objectNames())
	require.Equal(t, "[Enter Ready Enter Ready]", r.ran())
	require.Empty(t, slices.Collect(r.room().Players()))
	require.Equal(t, 2, r.server.Status().Players)

	menu.lose()
	menu.redial()
	require.False(t, menu.Reconnecting())
	menu.AddPlayer()
	r.settle()
	require.Equal(t, "[Join]", r.ran())
	menu.requireInStep()
	menu.Close()
	r.settle()
	require.Equal(t, "[Leave Exit]", r.ran())
	require.Empty(t, r.log.String())
}

func TestAMessageSeatsAClientThatNeverGetsReady(t *testing.T) {
	r := newRealm(t, "", echo, func(c *server.Config) {
		c.Handlers = []behaviour.Handler[server.Caller]{behaviour.OnCall(say, func(from server.Caller, text string) { _ = from.Player.Send(say.With(text)) })}
	})
	menu, hi := r.connect(), message{id: mirrorproto.MessageID("Realm.Say"), body: say.With("hi").Args()}
	require.Equal(t, []message{hi}, menu.exchange(hi))
	r.run(3 * time.Minute)
	require.False(t, menu.closed)
}

func TestWhatASpectatorSees(t *testing.T) {
	const near = "replication: {default: {distance: 5}}\n"
	r := newRealm(t, near+"spectators: true")
	spectator := r.join(client.Options{NoPlayer: true})
	player := r.join(client.Options{})
	r.do(r.room(), func() error { return r.world().Teleport(player.Self().ID(), whole(50, 0), gas.Vec{}) })
	require.Equal(t, []string{"Card", "Dummy", "Mage", "Well"}, spectator.objectNames())
	spectator.requireAudit()
	spectator.AddPlayer()
	r.run(time.Second)
	require.Nil(t, spectator.Object(player.Self().ID()), "with a player, distance counts again")

	r = newRealm(t, near)
	spectator, player = r.join(client.Options{NoPlayer: true}), r.join(client.Options{})
	r.do(r.room(), func() error { return r.world().Teleport(player.Self().ID(), whole(50, 0), gas.Vec{}) })
	require.Empty(t, spectator.objectNames())
	r.do(r.room(), func() error { return clientOf(r.room(), 0).Watch(clientOf(r.room(), 1).Object()) })
	require.Equal(t, []string{"Card", "Mage"}, spectator.objectNames())
	spectator.requireAudit()
}

func TestGoAddsReplacesAndRemovesAPlayer(t *testing.T) {
	r := newRealm(t, "", func(c *server.Config) { c.Hooks.AddPlayer = func(*server.Room, *server.Player) {} })
	owner := r.join(client.Options{})
	room, p := r.room(), clientOf(r.room(), 0)
	require.Nil(t, owner.Player())
	require.Equal(t, "[Enter Ready]", r.ran())

	r.do(room, func() error { return p.SetUnit("Knight") })
	require.Equal(t, "Knight", owner.Player().Name())
	require.Equal(t, "[Join]", r.ran())
	owner.requireInStep()

	knight := p.Object()
	r.do(room, func() error { return p.Spawn(gas.Spawn{Unit: "Mage", Position: whole(2, 2)}) })
	require.Equal(t, []string{"Card", "Dummy", "Mage", "Well"}, owner.objectNames())
	require.Equal(t, whole(2, 2), owner.Self().Position())
	require.Error(t, p.SetObject(knight))
	owner.requireInStep()

	mage := p.Object()
	cursor, err := room.Spawn("Cursor", gas.Vec{}, gas.Vec{})
	require.NoError(t, err)
	r.settle()
	r.do(room, func() error { return p.SetObject(cursor) })
	require.Equal(t, cursor.ID(), owner.Player().ID())
	require.Zero(t, p.Entity())
	require.Equal(t, mirrorproto.AutonomousProxy, owner.Object(mage.ID()).Role())
	require.NoError(t, owner.Move(whole(7, 7), whole(1, 0)))
	r.settle()
	require.Equal(t, server.Vector3(whole(7, 7)), cursor.Pose().Position)
	require.InDelta(t, 1, cursor.Facing().X.Float64(), 0.001)
	require.Equal(t, whole(7, 7), cursor.Position())
	require.Error(t, cursor.SetOwner(nil))

	r.do(room, func() error { return p.SetObject(mage) })
	owner.requireInStep()
	require.Equal(t, "[]", r.ran(), "a replacement is no Join")

	r.do(room, func() error { return p.SetObject(nil) })
	require.Equal(t, "[Leave]", r.ran())
	require.Nil(t, p.Object())
	require.Nil(t, owner.Player())
	r.do(room, func() error { mage.Destroy(); return nil })
	require.Equal(t, []string{"Card", "Cursor", "Dummy", "Well"}, owner.objectNames())
	owner.requireAudit()

	require.ErrorContains(t, p.SetUnit("mage"), `did you mean "Mage"`)
	require.Empty(t, r.log.String())
}

func TestAnEliminatedPlayerCannotAskForAnother(t *testing.T) {
	r := newRealm(t, "unitChange: always")
	loser := r.join(client.Options{})
	r.do(r.room(), func() error { clientOf(r.room(), 0).Object().Destroy(); return nil })
	loser.AddPlayer()
	require.Error(t, loser.choose("Knight"))
	require.Nil(t, loser.Player())
}

func TestAPlayerChangesTeamWithAllThatItHas(t *testing.T) {
	r := newRealm(t, "replication: {Card: {}, Mage: {team: only}}")
	turncoat, blue := r.join(client.Options{Team: "Red"}), r.join(client.Options{Team: "Blue"})
	id, p := turncoat.Self().ID(), clientOf(r.room(), 0)
	require.Nil(t, blue.Object(id))

	r.do(r.room(), func() error { return p.SetTeam("Blue") })
	require.Equal(t, []any{id, "Blue", "Blue"}, []any{turncoat.Self().ID(), turncoat.Self().Team(), p.Team()})
	require.NotNil(t, blue.Object(id))
	require.NotNil(t, turncoat.Object(blue.Self().ID()))
	turncoat.requireInStep()

	r.do(r.room(), func() error { return p.SetTeam("Red") })
	require.Nil(t, blue.Object(id))
	require.Nil(t, turncoat.Object(blue.Self().ID()))
	require.ErrorContains(t, p.SetTeam("Green"), "no team")
}

func TestARoleGivenOnEnteringBeatsTheWishes(t *testing.T) {
	r := newRealm(t, "", func(c *server.Config) {
		c.Hooks.Enter = func(_ *server.Room, p *server.Player) { require.NoError(t, p.SetTeam("Blue")) }
	})
	self := r.join(client.Options{Team: "Red", Unit: "Knight"}).Self()
	require.Equal(t, []string{"Blue", "Knight"}, []string{self.Team(), self.Unit()})
}

func TestAClientPicksItsUnitAfterConnecting(t *testing.T) {
	r := newRealm(t, "")
	p := r.join(client.Options{NoPlayer: true})
	require.ErrorContains(t, p.choose("Dummy"), "the choices are Mage, Knight")
	require.NoError(t, p.choose("Knight"))
	require.Equal(t, "Knight", p.Self().Unit())
	p.requireInStep()
	require.ErrorContains(t, p.choose("Mage"), "does not let a player change")
	require.NoError(t, p.err)
}

func TestAChangeOfUnitUndoesNothing(t *testing.T) {
	r := newRealm(t, "unitChange: always")
	p := r.join(client.Options{})
	require.NoError(t, r.world().Apply(gas.Application{Effect: "Hurt", Target: p.Self().ID()}))
	require.NoError(t, r.world().Teleport(p.Self().ID(), whole(3, 4), gas.Vec{}))
	r.settle()
	r.ran()
	_, err := p.Activate("Meditate", gas.Target{}) // in the very tick of the change
	require.NoError(t, err)
	require.NoError(t, p.ChooseUnit("Knight"))
	require.ErrorContains(t, p.choose("Mage"), "once a second")

	require.Equal(t, []string{"Card", "Dummy", "Knight", "Well"}, p.objectNames())
	require.Equal(t, attributes.FromInt(270), p.Self().Current("Health"))
	require.Equal(t, whole(3, 4), p.Self().Position())
	meditate, _ := p.Self().Ability("Meditate")
	require.Equal(t, p.count(gas.Accepted) == 1, meditate.CooldownEnd != 0)
	require.Equal(t, 1, p.count(gas.Accepted)+p.count(gas.Refused))
	require.Equal(t, "[]", r.ran())
	p.requireInStep()
}

func TestAGameMayLetOnlyTheDeadChangeUnit(t *testing.T) {
	r := newRealm(t, "unitChange: dead")
	p := r.join(client.Options{})
	require.ErrorContains(t, p.choose("Knight"), "only while it is dead")
	r.do(r.room(), func() error { return r.world().Apply(gas.Application{Effect: "Slay", Target: p.Self().ID()}) })
	require.NoError(t, p.choose("Knight"))
	require.True(t, p.Self().Dead())
	r.run(5 * time.Second)
	require.Equal(t, attributes.FromInt(300), p.Self().Current("Health"))
	p.requireInStep()
}

func TestLeavingIsNoWayToChangeUnit(t *testing.T) {
	r := newRealm(t, "", loginByTicket)
	r.join(client.Options{Ticket: "keeps the room open"})
	r.join(client.Options{Ticket: "ada"}).Close()
	r.settle()
	again := r.join(client.Options{Ticket: "ada", NoPlayer: true})
	require.ErrorContains(t, again.choose("Knight"), "cannot change")
	require.NoError(t, again.choose("Mage"))
}
