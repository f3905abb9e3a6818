package server_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/auth"
)

func gameEdited(t *testing.T, edits ...string) func(*server.Config) {
	return func(c *server.Config) { c.Game = editedGame(t, edits...) }
}

func (p *player) role() string {
	p.rig.t.Helper()
	require.NoError(p.rig.t, p.err)
	return p.Self().Team() + " " + p.Self().Unit()
}

func TestNobodyJoinsATeamThatIsNotForPlayers(t *testing.T) {
	tickets, issue := ticketOffice(t)
	r := newRig(t, tickets, gameEdited(t, "teams: [Red, Blue]", "teams: [Monsters, Red, Blue]"))
	for i, want := range []string{"Red Mage", "Blue Mage", "Red Mage"} {
		assert.Equal(t, want, r.join(client.Options{Ticket: issue(auth.Identity{Player: fmt.Sprint(i)})}).role())
	}
	const why = `cannot be on team "Monsters": the choices are Red, Blue`
	r.join(client.Options{Ticket: issue(auth.Identity{Player: "wisher"}), Team: "Monsters"}).requireRefused(why)
	r.join(client.Options{Ticket: issue(auth.Identity{Player: "holder", Team: "Monsters"})}).requireRefused(why)
}

func TestWishesFillATeamOnlyToItsShare(t *testing.T) {
	g := newGraced(t, gameEdited(t, "seats: 3", "seats: 4"))
	first := g.join(client.Options{Team: "Blue"})
	g.frozen = true // a seat counts before its player has an entity
	second, third := g.join(client.Options{Team: "Blue"}), g.join(client.Options{Team: "Blue"})
	g.frozen = false
	g.settle()
	assert.Equal(t, []string{"room-1", "room-1", "room-2"}, []string{first.Room(), second.Room(), third.Room()})
	assert.Equal(t, "Blue Mage", third.role())

	second.lose()
	g.join(client.Options{Room: "room-1", Team: "Blue"}).requireRefused(`team "Blue" is full in room "room-1"`)
	late := g.connect()
	late.exchange(msg("Ready"))
	late.exchange(helloWishing(t, client.Options{Team: "Blue"}), msg("AddPlayer"))
	late.requireTold(`team "Blue" is full`)

	first.Close()
	g.settle()
	assert.Equal(t, "Blue Mage", g.join(client.Options{Room: "room-1", Team: "Blue"}).role())
}

func TestAHelloAfterReadyStillChoosesTheRole(t *testing.T) {
	r := newRig(t)
	c := r.connect()
	c.exchange(msg("Ready"))
	c.exchange(helloWishing(t, client.Options{Team: "Blue", Unit: "Knight"}), msg("AddPlayer"))
	e := r.world().Entity(dummy + 2)
	assert.Equal(t, "Blue Knight", e.Team()+" "+e.Unit())
}

func TestTicketsMayOverfillATeamOnlyInARoomThatIsNamed(t *testing.T) {
	tickets, issue := ticketOffice(t)
	r := newRig(t, tickets)
	for i := range 3 {
		p := r.join(client.Options{Ticket: issue(auth.Identity{Player: fmt.Sprint("named", i), Room: "uneven", Team: "Blue"})})
		assert.Equal(t, "Blue Mage", p.role())
	}
	for i, want := range []string{"room-1", "room-1", "room-2"} {
		assert.Equal(t, want, r.join(client.Options{Ticket: issue(auth.Identity{Player: fmt.Sprint(i), Team: "Blue"})}).Room())
	}
}

func TestATicketThatCannotBeObeyedTakesNoSeatOver(t *testing.T) {
	tickets, issue := ticketOffice(t)
	r := newRig(t, tickets)
	login := func(team, unit string) client.Options {
		return client.Options{Ticket: issue(auth.Identity{Player: "ann", Team: team, Unit: unit})}
	}
	first := r.join(login("Red", "Mage"))
	r.join(login("Blue", "")).requireRefused(`is on team "Red" in room "room-1", and cannot change to "Blue"`)
	knight := login("", "Knight")
	r.join(knight).requireRefused(`is a Mage in room "room-1", and cannot change to Knight`)
	first.requireHealthy()

	second := r.join(login("Red", "Mage"))
	assert.Equal(t, first.Self().ID(), second.Self().ID())
	second.Close()
	r.settle()
	assert.Equal(t, "Red Knight", r.join(knight).role(), "the refusal did not spend it")
}

func TestATicketIsObeyedOnASeatThatHasNoEntityYet(t *testing.T) {
	tickets, issue := ticketOffice(t)
	r := newRig(t, tickets)
	r.connect().exchange(helloWithTicket(issue(auth.Identity{Player: "ann", Team: "Red"})))
	p := r.join(client.Options{Ticket: issue(auth.Identity{Player: "ann", Team: "Blue", Unit: "Knight"})})
	assert.Equal(t, "Blue Knight", p.role())
}
