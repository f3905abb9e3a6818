package wire

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
)

const roads = `
version: 1
attributes:
  Secret: {visible: VISIBLE}
  Stash: {visible: server}
  Power:
units: {Hero: {attributes: {Secret: 0, Stash: 0, Power: 7}, abilities: [A, Echo]}}
abilities:
  A: {effects: [Roll, EFFECTS]}
  Echo: {trigger: {event: Changed}, effects: [{event: Echoed}]}
projectiles: {Shot: {speed: 1, lifetime: 1s, onHit: [Keep], onEnd: [{effect: Peek, to: self}]}}
effects:
  Roll: {modifiers: [{attribute: Secret, add: "random(1, 99999)"}]}
  Grow: {modifiers: [{attribute: Secret, add: target.Secret}], events: [Changed]}
  Keep: {modifiers: [{attribute: Stash, add: caller.Magnitude}]}
  Peek: {modifiers: [{attribute: Power, add: source.Secret * 0}]}
  Fuse: {duration: 1s, onExpire: [Keep]}
  Heap: {duration: 1s, stacking: {by: target}, onExpire: [Keep]}
`

func TestASecretReachesAClientByNoRoad(t *testing.T) {
	for _, effects := range []string{
		"{event: Told, magnitude: source.Secret}",
		"{event: Told, magnitude: target.Secret + 1}",
		"Grow",
		"{projectile: Shot, magnitude: source.Secret}",
		"{effect: Fuse, magnitude: source.Secret}",
		"{effect: Heap, magnitude: source.Secret}, {effect: Heap, magnitude: source.Secret}",
	} {
		for _, visible := range []string{"server", "owner", "others"} {
			game := strings.NewReplacer("VISIBLE", visible, "EFFECTS", effects).Replace(roads)
			caster1, others1 := overhear(t, game, 1, "A")
			caster2, others2 := overhear(t, game, 2, "A")
			if visible != "others" {
				assert.Equal(t, others1, others2, "%s: %s", visible, effects)
			}
			if visible != "owner" {
				assert.Equal(t, caster1, caster2, "%s: %s", visible, effects)
			}
		}
	}
}

func TestAnEventsMagnitudeReachesThoseWhoMayKnowIt(t *testing.T) {
	for magnitude, want := range map[string][2]bool{
		"source.Power":               {true, true},
		"{min: 1, max: 9}":           {true, true},
		"source.Secret":              {true, false},
		"{value: 5, predict: false}": {false, false},
	} {
		game := strings.NewReplacer("VISIBLE", "owner", "EFFECTS", "{event: Told, magnitude: "+magnitude+"}").Replace(roads)
		b := newTable(t, parse(t, game), 1)
		caster, watcher := b.sit(), b.sit()
		b.run(1)
		b.cast(caster, "A", 0)
		b.run(5)
		for i, s := range []*seat{caster, watcher} {
			events := s.Predictor().AppendEvents(nil)
			at := slices.IndexFunc(events, func(ev gas.Event) bool { return ev.Kind == gas.Signal && ev.Name == "Told" })
			require.GreaterOrEqual(t, at, 0, magnitude)
			assert.Equal(t, want[i], events[at].Value != 0, "%s, seat %d", magnitude, i)
		}
	}
}

func TestAValueFromGoForAHiddenAttributeIsHidden(t *testing.T) {
	heard := func(secret int64) []message {
		b := newTable(t, parse(t, strings.NewReplacer("VISIBLE", "server", "EFFECTS", "Grow").Replace(roads)), 1)
		s := b.sit()
		b.run(1)
		values := map[string]attributes.Value{"Magnitude": attributes.FromInt(secret)}
		require.NoError(t, b.world.Apply(gas.Application{Effect: "Fuse", Target: s.entity, Source: s.entity, Values: values}))
		b.run(40)
		return s.down.messages
	}
	assert.Equal(t, heard(1), heard(2))
}
