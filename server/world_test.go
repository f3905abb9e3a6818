package server_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/server"
)

func TestARoomsWorldCannotBeRestored(t *testing.T) {
	r := newRig(t)
	p := r.join(client.Options{})
	saved, err := r.world().Save()
	require.NoError(t, err)
	p.requireHealthy()
	assert.ErrorContains(t, r.world().Restore(saved), "open a new room")
	p.requireHealthy()

	apart, err := gas.NewWorld(r.server.Game().Rules, 1, testConfig(t).Extensions)
	require.NoError(t, err)
	assert.NoError(t, apart.Restore(saved), "as the error advises")
}

func TestSteppingARoomsWorldEndsItAndSaysWhy(t *testing.T) {
	r := newRig(t)
	p, bystander := r.join(client.Options{Room: "a"}), r.join(client.Options{Room: "b"})
	r.server.Rooms()[0].Do(func(room *server.Room) { room.World().Step() })
	r.settle()
	assert.ErrorContains(t, p.err, "an error on the server")
	assert.Contains(t, r.log.String(), "a room steps its own world")
	bystander.requireHealthy()
}
