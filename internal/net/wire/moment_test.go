package wire

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAReflectorLearnsNoSecretOfTheShooters(t *testing.T) {
	const game = `
version: 1
attributes: {Secret: {visible: owner}, Stash: {visible: server}}
units: {Hero: {attributes: {Secret: 0, Stash: 0}, abilities: [A], effects: [Parry]}}
abilities: {A: {effects: [Roll, {projectile: Shot, magnitude: source.Secret}]}}
projectiles:
  Shot: {speed: 1, radius: 1, lifetime: 1s, onHit: [ACTION]}
  Shard: {speed: 1, lifetime: 1s, onEnd: [{event: Told, to: self, magnitude: source.Secret}]}
effects:
  Parry: {duration: 5 ticks, reflects: Shot, tags: Guard}
  Roll: {onApply: [Lower], modifiers: [{attribute: Secret, add: "random(1, 99999)"}]}
  Lower: {dispels: Guard}
`
	for _, action := range []string{"{event: Told, to: self}", "{event: Told, to: self, magnitude: source.Secret}", "{projectile: Shard}"} {
		text := strings.Replace(game, "ACTION", action, 1)
		_, others1 := overhear(t, text, 1, "A")
		_, others2 := overhear(t, text, 2, "A")
		assert.Equal(t, others1, others2, action)
	}
}
