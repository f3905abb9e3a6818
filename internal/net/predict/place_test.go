package predict_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
)

const pullingGame = `
version: 1
players: [Hero]
prefabs:
  Body: {assetId: 1, components: [{type: Mirror.NetworkTransformReliable}]}
units:
  Hero: {prefab: Body, abilities: [Yank, Drag]}
abilities:
  Yank: {target: entity, effects: [{knockback: {distance: -1.2345}}]}
  Drag: {target: entity, effects: [{knockback: {distance: -1.2345, duration: 6 ticks}}]}
`

func TestATransformsRoundingDoesNotReplaceAnExactLanding(t *testing.T) {
	const centimetre = attributes.One / 100
	exact := gas.Vec{Z: 37655}
	rounded := gas.Vec{Z: 377 * centimetre}
	for _, ability := range []string{"Yank", "Drag"} {
		r := newRigOf(t, pullingGame)
		r.cast(ability)
		r.run(rigLead + 2) // a drag is still under way
		require.NoError(t, r.Place(r.foe, rounded, gas.Vec{}, centimetre))
		r.run(10)
		require.Equal(t, exact, r.world.Entity(r.foe).Position())
		assert.Equal(t, exact, r.Confirmed().Entity(r.foe).Position(), ability)
		assert.Equal(t, exact, r.View().Entity(r.foe).Position(), ability)

		walked := gas.Vec{Z: 376 * centimetre}
		require.NoError(t, r.Place(r.foe, walked, gas.Vec{}, centimetre))
		assert.Equal(t, walked, r.View().Entity(r.foe).Position(), "one step of the precision is a move")
	}
}
