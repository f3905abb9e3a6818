package server_test

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/auth"
)

const grace = 3 * time.Second

// graced is a server with a grace, and the players that its hooks were called for.
type graced struct {
	*rig
	joined, left []*server.Player
}

func newGraced(t *testing.T, changes ...func(*server.Config)) *graced {
	g := new(graced)
	g.rig = newRig(t, append([]func(*server.Config){func(c *server.Config) {
		c.Grace = grace
		c.Hooks.Join = func(_ *server.Room, p *server.Player) { g.joined = append(g.joined, p) }
		c.Hooks.Leave = func(_ *server.Room, p *server.Player) { g.left = append(g.left, p) }
	}}, changes...)...)
	return g
}

// cut loses both directions, and tells nobody.
func (p *player) cut() {
	p.wire.Up.Sever()
	p.wire.Down.Sever()
}

// lose is a cut that both sides notice.
func (p *player) lose() {
	p.cut()
	p.wire.Up.Notice()
	p.wire.Down.Notice()
	p.rig.settle()
}

func (p *player) redial() {
	p.wire = p.rig.Connect(p.wire.Link, p.rig.server.Accept, p.Accept)
	p.rig.settle()
}

// token returns that of the client's welcome, which ends with it and the grace in two bytes.
func (c *raw) token() []byte {
	welcomes := c.received("Welcome")
	require.Len(c.rig.t, welcomes, 1)
	body := welcomes[0].body
	return body[len(body)-18 : len(body)-2]
}

func (r *rig) resume(token []byte, attempt byte) *raw {
	c := r.connect()
	c.exchange(msg("Hello", slices.Concat(hello.body, []byte{0}, token, []byte{attempt, 0, 0})...), msg("Ready"), msg("AddPlayer"))
	return c
}

func (c *raw) requireTold(why string) {
	c.rig.t.Helper()
	require.Len(c.rig.t, c.received("Refusal"), 1)
	require.Contains(c.rig.t, string(c.received("Refusal")[0].body), why)
	require.True(c.rig.t, c.closed)
}

func TestALostPlayerKeepsAllThatItHad(t *testing.T) {
	g := newGraced(t)
	p, other := g.join(client.Options{}), g.join(client.Options{})
	held, self := g.joined[0], p.Self().ID()
	require.NoError(t, g.firstRoom().Object(dummy).SetOwner(held))
	p.requireHealthy()
	assert.True(t, held.Connected())

	p.lose()
	assert.False(t, held.Connected())
	assert.True(t, p.Reconnecting())
	assert.ErrorIs(t, p.Move(gas.Vec{}, gas.Vec{}), gas.Disconnected)
	other.requireHealthy()
	assert.True(t, other.View().Entity(self).Exists())

	p.redial()
	assert.True(t, held.Connected())
	assert.False(t, p.Reconnecting())
	assert.Equal(t, self, p.Self().ID())
	assert.Equal(t, mirrorproto.AutonomousProxy, p.Object(dummy).Role())
	g.run(2 * grace)
	p.requireHealthy()
	assert.Equal(t, 1, p.Stats().Reconnects)
	assert.Len(t, g.joined, 2)
	assert.Empty(t, g.left)
	assert.Empty(t, g.log.String())
}

func TestTheGraceEnds(t *testing.T) {
	g := newGraced(t)
	p := g.join(client.Options{})
	guid, err := p.Activate("Zap", gas.Target{Entity: dummy})
	require.NoError(t, err)
	p.lose()
	g.run(grace - time.Second)
	assert.Empty(t, g.left)
	require.NoError(t, p.err)

	g.run(time.Second)
	assert.Len(t, g.left, 1)
	assert.Empty(t, g.rooms())
	require.ErrorIs(t, p.err, client.ErrDisconnected)
	assert.False(t, p.Reconnecting())
	verdict := p.events[slices.IndexFunc(p.events, func(ev gas.Event) bool { return ev.Kind == gas.Refused })]
	assert.Equal(t, []any{guid, gas.Disconnected}, []any{verdict.GUID, verdict.Reason})
}

func TestWhoGetsNoGrace(t *testing.T) {
	for name, end := range map[string]func(*graced){
		"a goodbye": func(g *graced) { g.join(client.Options{}).Close() },
		"a kick": func(g *graced) {
			g.join(client.Options{})
			g.joined[0].Kick("out")
		},
		"a fault": func(g *graced) {
			c := g.connect()
			c.enter()
			c.send(hello)
		},
		"a plain client": func(g *graced) {
			c := g.connect()
			c.exchange(msg("Ready"), msg("AddPlayer"))
			c.conn.Close()
		},
		"a kick within the grace": func(g *graced) {
			p := g.join(client.Options{})
			p.lose()
			g.joined[0].Kick("out")
			p.redial()
			p.requireRefused("cannot be resumed")
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGraced(t)
			end(g)
			g.settle()
			assert.Len(t, g.joined, 1)
			assert.Len(t, g.left, 1)
			assert.Empty(t, g.rooms())
		})
	}
}

func TestATokenHoldsUntilTheNextHasArrived(t *testing.T) {
	g := newGraced(t)
	first := g.connect()
	self := first.enter()
	g.resume(bytes.Repeat([]byte{7}, 16), 1).requireTold("cannot be resumed")

	second := g.resume(first.token(), 2)
	first.requireTold("connected again")
	g.resume(first.token(), 1).requireTold("cannot be resumed") // it was overtaken
	g.resume(first.token(), 2).requireTold("cannot be resumed") // it is a copy

	third := g.resume(first.token(), 3) // as if the second welcome had been lost
	g.resume(second.token(), 1).requireTold("cannot be resumed")
	third.exchange(message{id: mirrorproto.MessageID("GasMirror.ReceiptMessage")})
	g.resume(first.token(), 4).requireTold("cannot be resumed")
	assert.False(t, third.closed)
	assert.EqualValues(t, self, third.spawns()[len(third.spawns())-1].NetID)

	third.conn.Close()
	g.run(grace + 2*tick)
	g.resume(third.token(), 1).requireTold("cannot be resumed")
	assert.Len(t, g.joined, 1)
}

func TestASecondLoginTakesOver(t *testing.T) {
	for _, length := range []time.Duration{0, grace} {
		g := newGraced(t, loginBy(auth.Device()), func(c *server.Config) { c.Grace = length })
		first := g.join(client.Options{DeviceID: "one"})
		first.requireHealthy()
		first.wire.Up.Sever()
		lost, err := first.Activate("Zap", gas.Target{Entity: dummy})
		require.NoError(t, err)

		second := g.join(client.Options{DeviceID: "one"})
		first.requireRefused("connected again")
		assert.Equal(t, 1, first.count(gas.Refused))
		assert.Equal(t, first.Self().ID(), second.Self().ID())
		assert.Equal(t, attributes.FromInt(999), second.Self().Current("Mana"))
		second.requireHealthy()
		second.requireHealthy()
		for _, ev := range second.events {
			if ev.Kind == gas.Accepted {
				assert.NotEqual(t, lost, ev.GUID)
				assert.False(t, slices.ContainsFunc(first.events, func(old gas.Event) bool { return old.GUID == ev.GUID }))
			}
		}
		assert.Len(t, g.joined, 1)
		assert.Empty(t, g.left)
	}
}

func TestAReplacedClientCannotComeBack(t *testing.T) {
	g := newGraced(t, loginBy(auth.Device()))
	first := g.join(client.Options{DeviceID: "one"})
	first.cut()
	second := g.join(client.Options{DeviceID: "one"})
	first.redial()
	first.requireRefused("cannot be resumed")
	second.lose()
	second.redial()
	second.requireHealthy()
	assert.Equal(t, g.joined[0].Identity(), slices.Collect(g.firstRoom().Players())[0].Identity())
	assert.NotEmpty(t, g.joined[0].Identity().Player)
}

func TestAPlainClientReturnsByItsLogin(t *testing.T) {
	g := newGraced(t, loginBy(auth.Func(func(context.Context, auth.Client) (auth.Identity, error) { return auth.Identity{Player: "ann"}, nil })))
	first := g.connect()
	first.exchange(msg("Ready"), msg("AddPlayer"))
	first.conn.Close()
	g.run(grace / 2)
	second := g.connect()
	second.exchange(msg("Ready"), msg("AddPlayer"))
	require.NotEmpty(t, second.spawns())
	assert.Equal(t, first.spawns(), second.spawns())
	assert.Len(t, g.joined, 1)
}

func TestALoginThatCrossesAGoodbyeStartsAfresh(t *testing.T) {
	g := newGraced(t, loginBy(auth.Device()))
	first := g.join(client.Options{DeviceID: "one"})
	g.frozen = true
	first.Close()
	second := g.join(client.Options{DeviceID: "one"})
	g.frozen = false
	g.settle()
	second.requireHealthy()
	assert.NotEqual(t, first.Self().ID(), second.Self().ID())
	assert.Len(t, g.left, 1)
	second.Close()
	g.settle()
	assert.Empty(t, g.rooms())
}

func TestATicketForAnotherRoomMovesThePlayer(t *testing.T) {
	login, issue := ticketOffice(t)
	g := newGraced(t, login)
	first := g.join(client.Options{Ticket: issue(auth.Identity{Player: "ann", Room: "one"})})
	second := g.join(client.Options{Ticket: issue(auth.Identity{Player: "ann", Room: "two"})})
	first.requireRefused("connected again")
	assert.Equal(t, []string{"two"}, g.rooms())
	second.lose()
	second.redial() // its ticket is spent
	second.requireHealthy()
}

func TestTransformsAgreeAfterAReturn(t *testing.T) {
	onEveryTrack(t, func(t *testing.T, k *track) {
		g := newGraced(t, gameFromText(t, strings.ReplaceAll(trackGame, "KIND", k.kind)))
		options := client.Options{Mirror: k.version}
		p, other := g.join(options), g.join(options)
		walk := func(who *player) {
			for range 10 {
				require.NoError(t, who.Move(who.Self().Position().Add(gas.Vec{X: attributes.One / 10}), gas.Vec{}))
				g.run(tick)
			}
			g.run(time.Second)
		}
		walk(p)
		p.cut()
		walk(p) // which the server never hears of
		walk(other)
		p.redial()
		walk(p)
		walk(other)
		for _, walker := range []*player{p, other} {
			id := walker.Self().ID()
			for _, at := range []gas.Vec{g.world().Entity(id).Position(), p.View().Entity(id).Position(), other.View().Entity(id).Position()} {
				assert.InDelta(t, 12, at.X.Float64(), 0.03)
			}
		}
	})
}
