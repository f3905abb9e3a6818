package server_test

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/internal/testkit/stock"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/auth"
)

func TestATicketStillHoldsAfterGoHasChangedTheRole(t *testing.T) {
	tickets, issue := ticketOffice(t)
	r := newRealm(t, "", tickets)
	ada := auth.Identity{Player: "ada", Team: "Red", Unit: "Mage"}
	r.join(client.Options{Ticket: issue(ada)})
	p := clientOf(r.room(), 0)
	r.do(r.room(), func() error { return errors.Join(p.SetTeam("Blue"), p.SetUnit("Knight")) })

	again := r.join(client.Options{Ticket: issue(ada)})
	require.NoError(t, again.err)
	require.Equal(t, []string{"Blue", "Knight"}, []string{again.Self().Team(), again.Self().Unit()})
}

func TestLeavingIsNoWayOutOfARoleThatGoGave(t *testing.T) {
	r := newRealm(t, "playerTeams: [Red]", loginByTicket)
	r.join(client.Options{Ticket: "keeps the room open"})
	ada := r.join(client.Options{Ticket: "ada"})
	p := clientOf(r.room(), 1)
	r.do(r.room(), func() error { return errors.Join(p.SetTeam("Blue"), p.SetUnit("Dummy")) })
	ada.Close()
	r.settle()
	self := r.join(client.Options{Ticket: "ada", Team: "Red", Unit: "Mage"}).Self()
	require.Equal(t, []string{"Blue", "Dummy"}, []string{self.Team(), self.Unit()})
}

func TestARoomHasNoHoldOnAClientThatHasMovedOn(t *testing.T) {
	t.Run("Kick", func(t *testing.T) {
		r := newRealm(t, "")
		c := r.join(client.Options{})
		p := clientOf(r.room(), 0)
		r.do(r.room(), func() error { return p.MoveTo("next") })
		p.Kick("idle for too long")
		c.requireInStep()
	})
	t.Run("ChangeScene as it ends", func(t *testing.T) {
		r := newRealm(t, "", func(c *server.Config) {
			c.Hooks.End = func(room *server.Room) {
				require.Empty(t, slices.Collect(room.Clients()))
				require.NoError(t, room.ChangeScene("Cave"))
			}
		})
		c := r.join(client.Options{})
		r.room().Do(func(room *server.Room) {
			require.NoError(t, clientOf(room, 0).MoveTo("next"))
			panic("bug")
		})
		r.run(time.Second)
		require.Empty(t, c.Scene(), "it was told to load none")
	})
}

func TestATravellerLoadsNoSceneOfTheRoomThatItLeaves(t *testing.T) {
	r := newRealm(t, "")
	c := r.join(client.Options{})
	r.every(tick/2, func() { require.NotEqual(t, cavePath, c.Scene()) })
	r.do(r.room(), func() error { return errors.Join(clientOf(r.room(), 0).MoveTo("next"), r.room().ChangeScene("Cave")) })
	r.settle()
	c.requireInStep()
}

func TestClientsThatNeverPlayedKeepNoDrainWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRealm(t, "", func(c *server.Config) {
			c.Handlers = []behaviour.Handler[server.Caller]{behaviour.OnCall(say, func(server.Caller, string) {})}
		})
		r.attach(&stock.Client{NoPlayer: true, Scenes: []string{townPath}})
		r.join(client.Options{Room: "match"})
		spectator := r.join(client.Options{Room: "match", NoPlayer: true})
		require.NoError(t, r.join(client.Options{Room: "cards", NoPlayer: true}).Send(say.With("deal")))
		r.startDrain(t.Context())
		r.run(30 * time.Second)
		require.Len(t, r.rooms(), 3, "a newcomer has the deadline's time")
		r.run(time.Minute)
		require.Equal(t, []string{"match", "cards"}, r.rooms())
		require.NoError(t, spectator.err)
		r.server.Close()
	})
}
