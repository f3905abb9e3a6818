package explain

import (
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// unfinished matches a sentence with a part missing.
var unfinished = regexp.MustCompile(`^$|%!|[ :]$| ,|  `)

// meddling is Go code that applies and removes effects in the middle of the engine's work.
var meddling = gas.Extensions{
	Calculations: map[string]func(*gas.Context) attributes.Value{"Bite": func(c *gas.Context) attributes.Value { return c.Random(num(-6), num(-2)) }},
	Abilities: map[string]gas.CustomAbility{"Rite": {
		Check: func(c *gas.Context) bool { return c.Random(0, num(3)) > 0 },
		// The target may be gone or dead by now, which is no fault in random play.
		Pulse: func(a *gas.Activation) {
			_ = a.Apply(gas.Application{Effect: "Chill", Target: a.Context().Target().ID()})
		},
		End: func(a *gas.Activation, _ gas.Reason) { _ = a.RemoveEffect(a.Context().Target().ID(), "Chill") },
	}},
}

func (r *room) playAtRandom(random *rand.Rand) {
	w := r.engine
	place := func() gas.Vec { return gas.Vec(vec(random.Float64()*12-6, random.Float64()*12-6)) }
	anyone := func() gas.EntityID { return w.Entities[random.IntN(len(w.Entities))].ID }
	if len(w.Entities) < 6 {
		unit, team := []string{"Hero", "Hero", "Hero", "Crate"}[random.IntN(4)], []string{"", "red", "blue"}[random.IntN(3)]
		must(r.Spawn(gas.Spawn{Unit: unit, Team: team, Position: place()}))
		r.run(1)
	}
	for range random.IntN(5) {
		id, ability := anyone(), w.Rules.Abilities[random.IntN(len(w.Rules.Abilities))].Name
		effect := w.Rules.Effects[random.IntN(len(w.Rules.Effects))].Name
		verbs := []func() error{
			func() error { return r.Grant(id, ability, 1+random.IntN(3)) },
			func() error { return r.Grant(id, ability, 1) },
			func() error { return r.Revoke(id, ability) },
			func() error { return r.Apply(gas.Application{Effect: effect, Source: anyone(), Target: id}) },
			func() error { return r.RemoveEffect(id, effect) },
			func() error { return r.Signal(id, "Hurt", anyone(), num(8)) },
			func() error { return r.Move(id, place(), gas.Vec{}) },
		}
		if i := random.IntN(20); i < len(verbs) {
			require.NoError(r.t, verbs[i]())
			continue
		}
		r.send(ability, core.Aim{Entity: anyone(), Point: core.Vec(place()), Direction: core.Vec(place())}, func(q *core.Request) {
			q.Entity, q.Stop, q.Tick = id, random.IntN(8) == 0, q.Tick+core.Tick(random.IntN(4)-1)
			if q.Placed = random.IntN(2) == 0; q.Placed {
				q.Pose.Position, q.Warps, q.Seen = core.Vec(place()), w.Entity(id).Warps, max(w.Tick-core.Tick(random.IntN(30)), 0)
			}
		})
	}
	if random.IntN(60) == 0 {
		require.NoError(r.t, r.Despawn(anyone()))
	}
	r.run(1)
}

func TestEveryFeatureAtOnceIsPutIntoWords(t *testing.T) {
	game := must(ruleset.Parse(string(must(os.ReadFile("../../../gas/testdata/everything.yaml")))))
	for seed := range uint64(2) {
		r, random := openRoom(t, game, meddling, record.Revision), rand.New(rand.NewPCG(seed, 0))
		for range 600 {
			r.playAtRandom(random)
		}
		log := r.end()
		// Starting in the middle meets activations whose beginnings it has not seen.
		for _, from := range []core.Tick{0, 350} {
			c := NewCollector()
			var all []*Explanation
			play(t, c, log, playback.Options{Extensions: meddling, From: from}, func(_ *playback.Frame, finished []*Explanation) {
				all = append(all, finished...)
			})
			require.Greater(t, len(all), 200)
			for _, x := range slices.Concat(all, c.Running()) {
				text := textOf(x)
				require.NotEmpty(t, x.Summary, text)
				if from == 0 {
					require.NotContains(t, text, "it began before", "seed %d", seed)
				}
				walk(x.Steps, func(step *Step) {
					require.False(t, unfinished.MatchString(step.Text), "%q in\n%s", step.Text, text)
					require.False(t, step.Kind == Refused && len(step.Steps) == 0, "a refusal with no reason:\n%s", text)
				})
			}
		}
	}
}
