package server_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/server"
)

// editedGame is testdata/game.yaml with pairs of old and new text.
func editedGame(t *testing.T, edits ...string) *ruleset.Game {
	text, err := os.ReadFile("testdata/game.yaml")
	require.NoError(t, err)
	game, err := ruleset.Parse(strings.NewReplacer(edits...).Replace(string(text)))
	require.NoError(t, err)
	return game
}

func TestAReloadAffectsOnlyNewRooms(t *testing.T) {
	r := newRig(t)
	first := r.join(client.Options{})
	require.NoError(t, r.server.Reload(editedGame(t, "add: -10", "add: -25", "tickRate: 20", "tickRate: 10", "Red", "Green", "assetId: 11", "assetId: 21")))

	friend, stranger := r.join(client.Options{Room: "room-1", Team: "Red"}), r.join(client.Options{Team: "Green"})
	require.ErrorContains(t, r.join(client.Options{Room: "room-1", Team: "Green"}).err, `no team "Green"`)
	require.ErrorContains(t, r.join(client.Options{Team: "Red"}).err, `no team "Red"`)
	require.Equal(t, []string{"room-1", "room-2"}, r.rooms(), "though the first has a free seat")
	for _, p := range []*player{first, friend, stranger} {
		p.requireHealthy()
	}
	rooms := r.server.Rooms()
	require.Equal(t, attributes.FromInt(980), rooms[0].World().Entity(dummy).Current("Health"))
	require.Equal(t, attributes.FromInt(975), rooms[1].World().Entity(dummy).Current("Health"))
	require.NotSame(t, r.server.Game(), rooms[0].Game())
	require.Same(t, r.server.Game(), rooms[1].Game())
}

func TestAFaultyReloadChangesNothing(t *testing.T) {
	r := newRig(t)
	before, elsewhere := r.server.Game(), editedGame(t)
	elsewhere.OnlineScene = "Moon"
	for want, game := range map[string]*ruleset.Game{
		"no game":       nil,
		"Portent":       editedGame(t, "calculation: Omen", "calculation: Portent"),
		`has no "asset`: editedGame(t, "[Mage, Knight]", "[Spirit]"),
		"online scene":  elsewhere,
	} {
		require.ErrorContains(t, r.server.Reload(game), want)
		require.Same(t, before, r.server.Game())
	}
	r.join(client.Options{}).requireHealthy()
}

func TestAnExportIsCheckedAgainstTheRoomsGame(t *testing.T) {
	export := func(content uint64) *ruleset.Game {
		game := editedGame(t)
		game.Content = content
		return game
	}
	greeting := msg("Hello", bytes.Clone(hello.body)...)
	greeting.body[2] = 7
	r := newRig(t, func(c *server.Config) { c.Game = export(7) })
	early, late := r.connect(), r.connect()
	early.exchange(msg("Ready"))
	require.NoError(t, r.server.Reload(export(9)))
	early.exchange(greeting)
	late.exchange(greeting)
	require.False(t, early.closed)
	require.True(t, late.closed)

	seated := r.connect()
	seated.exchange(msg("Ready"))
	require.NoError(t, r.server.Reload(export(7)))
	seated.exchange(greeting)
	r.run(tick)
	require.True(t, seated.closed, "its room has the export that was current then")
}
