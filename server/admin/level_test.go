package admin_test

import (
	"compress/gzip"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/logs/viewer"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/admin"
)

const islands = `
version: 1
ground: ground.obj
players: [Guard]
starts: [{at: [5, 0, 1]}]
npcs: [{unit: Guard, at: [1, 0, 5]}]
speedAttribute: Speed
attributes: {Speed: }
units: {Guard: {assetId: 1, movement: server, attributes: {Speed: 1}}}
`

// newIslands has an NPC, entity 1, that has just set off for the next island. It needs a bubble.
func newIslands(t *testing.T) *rig {
	game, err := ruleset.Load(meshes.Game(islands, meshes.Islands(), ""))
	require.NoError(t, err)
	s, err := sim.New(server.Config{Game: game, Hooks: server.Hooks{Join: func(room *server.Room, _ *server.Player) {
		assert.NoError(t, room.World().GoTo(1, gas.Vec(meshes.At(20, 0, 8))))
	}}}, 1)
	require.NoError(t, err)
	t.Cleanup(s.Server.Close)
	s.Join(sim.Link{}, client.Options{})
	r := &rig{Sim: s, t: t, handler: local(admin.Handler(s.Server, admin.Options{}))}
	r.run(time.Second)
	return r
}

func TestARoomSaysWhereItsEntitiesAreGoing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newIslands(t)
		answer := make(chan *httptest.ResponseRecorder, 1)
		go func() { answer <- call(r.handler, "GET /api/rooms/sim", "") }()
		r.run(300 * time.Millisecond)
		body := (<-answer).Body.String()
		assert.Regexp(t, `"position":\[[12]\.\d+,0,5\],"destination":\[20,0,8\],"path":\[\[9,0,5\],\[16,0,5\],\[20,0,8\]\],"walking":true}`, body)
		assert.Contains(t, body, `"position":[5,0,1],"name"`)
	})
}

func TestTheInspectorGetsALevelByItsHash(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newIslands(t)
		b := r.watch("sim")
		r.run(time.Second)
		b.leave()
		require.True(t, b.served())
		assert.Len(t, latest[viewer.Segment](t, b, "segment").Entities[0].Routes[0].Points, 3*4)

		answer := call(r.handler, "GET /inspect/level?hash="+latest[viewer.Room](t, b, "room").Scenes[0].Level, "")
		unzipped, err := gzip.NewReader(answer.Body)
		require.NoError(t, err)
		var level viewer.Level
		require.NoError(t, json.NewDecoder(unzipped).Decode(&level))
		assert.Len(t, level.Links, 3*6)
		assert.Equal(t, http.StatusNotFound, call(r.handler, "GET /inspect/level?hash=0", "").Code)
	})
}
