package ruleset

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const motorKeys = `
version: 1
players: [Hero]
speedAttribute: Speed
attributes: {Speed: {min: 0}}
prefabs:
  Hero: {assetId: 1, components: [{type: Mirror.NetworkTransformReliable, syncDirection: serverToClient}]}
units:
  Hero: {movement: server, attributes: {Speed: 5}, abilities: [Aim]}
abilities:
  Aim: {castTime: 1s, moveSpeed: 0.5, cancelOnMove: true}
`

func TestAMotorThatCouldNotWorkIsRefused(t *testing.T) {
	_, err := Parse(motorKeys)
	require.NoError(t, err)
	for _, c := range []struct{ old, changed, want string }{
		{"serverToClient", "clientToServer", "set its Sync Direction to Server To Client"},
		{"speedAttribute: Speed", "", "the unit Hero has no speed to walk at"},
		{"attributes: {Speed: 5}, ", "", "the unit Hero has no speed to walk at"},
		{"{min: 0}", "{visible: owner}", `Speed must be "visible: everyone"`},
		{"movement: server", "movement: server, fly: true", "it cannot fly"},
		{"movement: server", "movement: owner", "Aim has moveSpeed or cancelOnMove"},
		{"castTime: 1s, ", "", "makes no sense in an ability of kind instant"},
	} {
		_, err := Parse(strings.Replace(motorKeys, c.old, c.changed, 1))
		assert.ErrorContains(t, err, c.want, c.changed)
	}
}
