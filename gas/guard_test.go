package gas_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

const meddling = `
version: 1
attributes: {Score: {}}
units: {Post: {attributes: {Score: 0}}}
effects: {Meddle: {modifiers: [{attribute: Score, add: {calculation: Meddle}}]}}
`

func TestAnExtensionCannotUseAWorldThatItHasKept(t *testing.T) {
	var w *gas.World
	var saved []byte
	var errs []error
	w, err := gas.NewWorld(parse(t, meddling), 1, calculations("Meddle", func(c *gas.Context) attributes.Value {
		id := c.Target().ID()
		_, spawnErr := w.Spawn(gas.Spawn{Unit: "Post"})
		_, saveErr := w.Save()
		errs = append(errs, spawnErr, saveErr, w.Restore(saved), w.Despawn(id), w.Apply(gas.Application{Effect: "Meddle", Target: id}))
		assert.Panics(t, w.Step)
		return attributes.One
	}))
	require.NoError(t, err)
	id, err := w.Spawn(gas.Spawn{Unit: "Post"})
	require.NoError(t, err)
	saved, err = w.Save()
	require.NoError(t, err)
	require.NoError(t, w.Apply(gas.Application{Effect: "Meddle", Target: id}))
	w.Step()

	require.Len(t, errs, 5)
	for _, err := range errs {
		assert.ErrorContains(t, err, "in the middle of a Step")
	}
	assert.Equal(t, attributes.One, w.Entity(id).Current("Score"))
	assert.NoError(t, w.Despawn(id), "the Step is over")
}

func TestALentWorldIsNeitherSteppedNorRestored(t *testing.T) {
	w, err := gas.NewWorld(parse(t, "version: 1"), 1, gas.Extensions{})
	require.NoError(t, err)
	lent := (*gas.World)((*core.Sealed)(w).Open().Lend())
	saved, err := lent.Save()
	require.NoError(t, err)
	w.Step()
	assert.ErrorContains(t, lent.Restore(saved), "a room's world cannot be restored")
	assert.Panics(t, lent.Step)
	assert.EqualValues(t, 1, lent.Tick())
}
