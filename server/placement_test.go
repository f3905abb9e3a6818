package server_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/auth"
)

// joinAt is join for a client with a network address.
func (r *rig) joinAt(address string, options client.Options) *player {
	options.Clock = r.Now
	p := &player{Client: client.New(options), rig: r}
	p.wire = r.Connect(sim.Link{RoundTrip: 20 * time.Millisecond}, r.acceptFrom(address), p.Accept)
	r.every(tick/2, func() {
		if _, p.err = p.Update(); p.err == nil {
			p.err = p.Flush()
		}
	})
	r.settle()
	return p
}

func TestANamedRoomGetsNoStranger(t *testing.T) {
	tickets, issue := ticketOffice(t)
	r := newRig(t, tickets)
	ticket := func(player, room string) string { return issue(auth.Identity{Player: player, Room: room}) }
	r.join(client.Options{Ticket: ticket("host", "by ticket")})
	r.join(client.Options{Ticket: ticket("wisher", ""), Room: "room-1"}) // the name that would be made up next

	assert.Equal(t, "room-2", r.join(client.Options{Ticket: ticket("stranger", "")}).Room())
	assert.Equal(t, "by ticket", r.join(client.Options{Ticket: ticket("friend", "by ticket")}).Room())
	require.NoError(t, r.server.Reload(editedGame(t)))
	assert.Equal(t, "room-3", r.join(client.Options{Ticket: ticket("latecomer", "")}).Room())
}

func TestAPlainClientIsNotPutInANamedRoom(t *testing.T) {
	r := newRig(t)
	r.join(client.Options{Room: "ours"})
	r.connect().exchange(msg("Ready"), msg("AddPlayer"))
	assert.Equal(t, []string{"ours", "room-1"}, r.rooms())
}

func TestANamedRoomStaysPrivateWhenItOpensAgain(t *testing.T) {
	r := newRig(t, loginBy(auth.Device()))
	r.join(client.Options{DeviceID: "host", Room: "room-1"}).Close()
	r.settle()
	assert.Equal(t, "room-2", r.join(client.Options{DeviceID: "stranger"}).Room())
	host := r.join(client.Options{DeviceID: "host"})
	assert.Equal(t, "room-2", host.Room(), "it did not name its room this time")
	assert.Equal(t, "room-1", r.join(client.Options{DeviceID: "host", Room: "room-1"}).Room(), "a wish moves a seated player")
	host.requireRefused("connected again")
}

func TestAReservedRoomsNameCannotBeGuessed(t *testing.T) {
	var names []string
	for range 2 {
		room, err := newRig(t).server.ReserveRoom("", 0)
		require.NoError(t, err)
		assert.Regexp(t, `^room-\w{26}$`, room.Name())
		names = append(names, room.Name())
	}
	assert.NotEqual(t, names[0], names[1])
}

func TestARefusalSpendsNoTicket(t *testing.T) {
	tickets, issue := ticketOffice(t)
	r := newRig(t, tickets, limitedTo(server.Limits{Rooms: 1}))
	var others []*player
	for i := range 3 {
		others = append(others, r.join(client.Options{Ticket: issue(auth.Identity{Player: fmt.Sprint(i), Room: "duel"})}))
	}
	ticket := issue(auth.Identity{Player: "ann"})
	r.join(client.Options{Ticket: ticket, Room: "duel"}).requireRefused(`room "duel" is full`)
	r.join(client.Options{Ticket: ticket}).requireRefused("the server is full")
	others[1].Close()
	r.settle()
	r.join(client.Options{Ticket: ticket, Room: "duel", Team: "Red"}).requireRefused(`team "Red" is full`)
	r.join(client.Options{Ticket: ticket, Room: "duel", Unit: "Dummy"}).requireRefused("the choices are")

	early := r.connect()
	early.exchange(msg("Ready"), helloWishing(t, client.Options{Ticket: ticket, Room: "duel", Unit: "Dummy"}))
	early.requireTold("the choices are")

	r.join(client.Options{Ticket: ticket, Room: "duel"}).requireHealthy()
	r.join(client.Options{Ticket: ticket, Room: "duel"}).requireRefused("the ticket has been used")
}

// helloWishing returns a hello with the ticket and the wishes of options.
func helloWishing(t *testing.T, options client.Options) message {
	body := hello.body[:len(hello.body)-3]
	for _, text := range []string{options.Room, options.Unit, options.Team} {
		require.Less(t, len(text), 128)
		body = fmt.Appendf(body[:len(body):len(body)], "%c%s", len(text), text)
	}
	if options.Ticket != "" {
		body = append(body, helloWithTicket(options.Ticket).body[len(hello.body):]...)
	}
	return msg("Hello", body...)
}

func TestOfTwoLoginsThatRaceWithOneTicketOneIsSeated(t *testing.T) {
	tickets, issue := ticketOffice(t)
	const goAhead = 1001
	r := newRig(t, tickets, func(c *server.Config) {
		inner := c.Login
		c.Login = auth.Func(func(ctx context.Context, client auth.Client) (auth.Identity, error) {
			who, err := inner.Authenticate(ctx, client)
			if err == nil {
				_, err = client.Receive(goAhead)
			}
			return who, err
		})
	})
	ticket, first, second := issue(auth.Identity{Player: "ann"}), r.connect(), r.connect()
	first.exchange(helloWishing(t, client.Options{Ticket: ticket, Room: "one"}))
	second.exchange(helloWishing(t, client.Options{Ticket: ticket, Room: "two"}))
	require.False(t, second.closed, "both have passed the check")
	first.exchange(message{id: goAhead}, msg("AddPlayer"))
	second.exchange(message{id: goAhead}, msg("AddPlayer"))
	second.requireTold("the ticket has been used")
	assert.False(t, first.closed)
	assert.Equal(t, []string{"one"}, r.rooms())
}

func TestSeatsInGraceCountAgainstTheirAddress(t *testing.T) {
	g := newGraced(t, limitedTo(server.Limits{ConnectionsPerAddress: 3}), func(c *server.Config) { c.Grace = time.Minute })
	const home = "192.0.2.1:1"
	var lost []*player
	for i := range 3 {
		lost = append(lost, g.joinAt(home, client.Options{Room: fmt.Sprint(i)}))
		lost[i].lose()
	}
	g.joinAt(home, client.Options{Room: "more"}).requireRefused("too many players from this address")
	assert.Equal(t, map[string]uint64{"per_address": 1}, g.exceeded())
	require.NoError(t, g.joinAt("192.0.2.2:1", client.Options{}).err)

	for i, address := range []string{home, "192.0.2.3:1"} {
		g.Connect(sim.Link{}, g.acceptFrom(address), lost[i].Accept)
		g.settle()
		assert.True(t, g.joined[i].Connected(), "returning needs no new seat")
	}
	g.joinAt(home, client.Options{}).requireRefused("too many players") // a seat cannot be parked on another address
	g.run(time.Minute)
	require.NoError(t, g.joinAt(home, client.Options{}).err)
}

func TestARoomThatEndsFreesItsAddresses(t *testing.T) {
	r := newRig(t, limitedTo(server.Limits{ConnectionsPerAddress: 1, Rooms: 2}))
	for range 2 {
		require.NoError(t, r.joinAt("192.0.2.1:1", client.Options{Room: "ours"}).err)
		r.firstRoom().End()
		r.settle()
	}
}

func TestOneAddressCannotWishForEveryRoom(t *testing.T) {
	tickets, issue := ticketOffice(t)
	for name, c := range map[string]struct {
		limits   server.Limits
		byTicket bool
		opened   int
	}{
		"wishes":  {limits: server.Limits{Rooms: 4}, opened: 2},
		"tickets": {limits: server.Limits{Rooms: 4}, byTicket: true, opened: 4},
		"a proxy": {limits: server.Limits{Rooms: 4, Connections: 100, ConnectionsPerAddress: 100}, opened: 4},
	} {
		r := newRig(t, tickets, limitedTo(c.limits))
		for i := range 4 {
			who := auth.Identity{Player: strings.Repeat("x", i+1)}
			if c.byTicket {
				who.Room = who.Player
			}
			r.joinAt("192.0.2.1:1", client.Options{Ticket: issue(who), Room: who.Player})
		}
		assert.Len(t, r.rooms(), c.opened, name)
	}
}
