package admin_test

import (
	"context"
	"net/http"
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
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/admin"
	"github.com/gasmirror/gasmirror/server/auth"
)

const duel = `
version: 1
tickRate: 20
players: [Mage]
npcs: [{unit: Mage}]
firstScene: Hall
scenes: {Hall: {path: Hall.unity}, Cellar: {path: Cellar.unity}}
attributes: {Health: {}}
units:
  Mage: {assetId: 1, attributes: {Health: 100}, abilities: [Zap]}
abilities:
  Zap: {target: entity, effects: [Hurt]}
effects:
  Hurt: {modifiers: [{attribute: Health, add: -10}]}
  Heal: {modifiers: [{attribute: Health, add: caller.Amount}]}
`

// newDuel has an NPC, entity 1, and the player ada. It needs a bubble. The room runs only while a request waits for it.
func newDuel(t *testing.T, moreKeys ...string) (*port, *sim.Sim) {
	game, err := ruleset.Parse(duel + strings.Join(moreKeys, "\n"))
	require.NoError(t, err)
	s, err := sim.New(server.Config{Game: game, Grace: time.Minute, Login: auth.Func(func(_ context.Context, c auth.Client) (auth.Identity, error) {
		ticket, err := c.Ticket()
		return auth.Identity{Player: ticket}, err
	})}, 1)
	require.NoError(t, err)
	t.Cleanup(s.Server.Close)
	s.Join(sim.Link{RoundTrip: roundTrip}, client.Options{Ticket: "ada"})
	for range 10 {
		require.NoError(t, s.Run(100*time.Millisecond))
		synctest.Wait()
	}
	handler := local(admin.Handler(s.Server, admin.Options{}))
	return &port{Server: s.Server, t: t, handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		go handler.ServeHTTP(w, r)
		synctest.Wait()
		s.RunUntil(s.Now()+500*time.Millisecond, nil)
		synctest.Wait()
	})}, s
}

func TestARoomShowsItsMatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, s := newDuel(t, "match: {countdown: 0, time: 1m, score: Kills, team: {attributes: {Kills: 4}}}")
		answer := p.expect("GET /api/rooms/sim", "", http.StatusOK, `"match":{"phase":"Playing","secondsLeft":5`).Body.String()
		require.Contains(t, answer, `"score":4`)
		require.NotContains(t, answer, "Match.")

		require.NoError(t, s.World().EndMatch(gas.Result{Outcome: gas.Drawn}))
		require.NoError(t, s.Run(100*time.Millisecond))
		p.expect("GET /api/rooms/sim", "", http.StatusOK, `"result":{"outcome":"Drawn","cause":"ByServer"`)
	})
}

func TestAnEffectIsALoggedInput(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, s := newDuel(t)
		const route = "POST /api/rooms/sim/effects"
		p.expect(route, `{"entity":1,"effect":"Hurt","source":2}`, http.StatusAccepted, `{"entity":1,"tick":`)
		p.expect(route, `{"player":"ada","effect":"Heal","values":{"Amount":2.5}}`, http.StatusAccepted, `"entity":2`)
		for body, want := range map[string]string{
			`{"entity":1,"effect":"hurt"}`:                      "no effect 'hurt'; nearest: 'Hurt'",
			`{"entity":1,"effect":"Heal","values":{"Amont":1}}`: "nearest: 'Amount'",
			`{"entity":1,"effect":"Hurt","level":-1}`:           "level -1",
			`{"entity":1,"effect":"Hurt","source":9}`:           "no entity 9",
		} {
			p.expect(route, body, http.StatusUnprocessableEntity, want)
		}
		p.expect(route, `{"entity":9,"effect":"Hurt"}`, http.StatusNotFound, "no entity 9")
		p.expect(route, `{"entity":1}`, http.StatusBadRequest, "'effect' is missing")

		require.NoError(t, s.Settle())
		assert.Equal(t, attributes.FromInt(90), s.World().Entity(1).Current("Health"))
		assert.Equal(t, "102.5", s.World().Entity(2).Current("Health").String())
		require.NoError(t, s.VerifyLog())
	})
}

func TestARequestThatGaveUpDoesNothingLater(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, s := newDuel(t)
		p.handler = local(admin.Handler(s.Server, admin.Options{}))
		p.expect("POST /api/rooms/sim/effects", `{"entity":1,"effect":"Hurt"}`, http.StatusGatewayTimeout, "nothing was done")
		require.NoError(t, s.Run(time.Second))
		assert.Equal(t, attributes.FromInt(100), s.World().Entity(1).Current("Health"))
	})
}

func TestAKickedPlayerIsToldWhyAndGetsNoGrace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, s := newDuel(t)
		const route = "POST /api/rooms/sim/kick"
		p.expect("GET /api/rooms/sim", "", http.StatusOK, `[{"entity":1,"unit":"Mage"},{"entity":2,"unit":"Mage","name":"Mage 2","player":"ada","address":`)
		p.expect(route, `{}`, http.StatusBadRequest, "either 'entity' or 'player'")
		p.expect(route, `{"entity":2,"player":"ada"}`, http.StatusBadRequest, "either")
		p.expect(route, `{"player":"adda"}`, http.StatusNotFound, "nearest: 'ada'")
		p.expect(route, `{"entity":1}`, http.StatusUnprocessableEntity, "not a player")
		p.expect(route, `{"player":"ada","reason":"be nice"}`, http.StatusNoContent, "")
		require.ErrorContains(t, s.Run(time.Second), "be nice")
		assert.False(t, s.World().Entity(2).Exists())
	})
}

func TestAnOperatorChangesScenesAndMovesClients(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, s := newDuel(t)
		const scene, move = "POST /api/rooms/sim/scene", "POST /api/rooms/sim/move"
		p.expect(scene, `{"load":"Cellar"}`, http.StatusNoContent, "")
		p.expect("GET /api/rooms/sim", "", http.StatusOK, `"scene":"Hall","additive":["Cellar"]`)
		p.expect(scene, `{"unload":"Cellar"}`, http.StatusNoContent, "")
		p.expect(scene, `{"unload":"Cellar"}`, http.StatusUnprocessableEntity, "not loaded")
		p.expect(scene, `{"change":"Celar"}`, http.StatusUnprocessableEntity, "did you mean 'Cellar'")
		p.expect(scene, `{"change":"Hall","load":"Cellar"}`, http.StatusBadRequest, "one of")
		p.expect(scene, `{"change":"Cellar"}`, http.StatusNoContent, "")
		p.expect("GET /api/rooms/sim", "", http.StatusOK, `"scene":"Cellar","entities":[{"entity":3,"unit":"Mage","name":"Mage 3"`)

		var address string
		s.Server.Rooms()[0].Do(func(room *server.Room) {
			for client := range room.Clients() {
				address = client.Address()
				require.NoError(t, client.SetObject(nil))
			}
		})
		p.expect("GET /api/rooms/sim", "", http.StatusOK, `"clients":[{"player":"ada","address":`)
		p.expect(move, `{"address":"nowhere","to":"next"}`, http.StatusNotFound, "no client at")
		p.expect(move, `{"player":"ada","to":"sim"}`, http.StatusUnprocessableEntity, "already")
		p.expect(move, `{"address":"`+address+`","to":"next"}`, http.StatusNoContent, "")
		p.expect("GET /api/rooms/next", "", http.StatusOK, `"taken":1`)
	})
}
