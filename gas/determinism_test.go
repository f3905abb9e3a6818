package gas_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

func everything(t testing.TB) (*gas.Rules, gas.Extensions) {
	t.Helper()
	yaml, err := os.ReadFile("testdata/everything.yaml")
	require.NoError(t, err)
	x := calculations("Bite", func(c *gas.Context) attributes.Value { return c.Random(num(-6), num(-2)) - c.Source().Recall("rites") })
	// The target may be gone or dead by now, which is no fault in random play.
	x.Abilities = map[string]gas.CustomAbility{"Rite": {
		Check: func(c *gas.Context) bool { return c.Random(0, num(3)) > 0 },
		Pulse: func(a *gas.Activation) {
			_ = a.Apply(gas.Application{Effect: "Chill", Target: a.Context().Target().ID()})
		},
		End: func(a *gas.Activation, _ gas.Reason) {
			_ = a.Remember(a.Context().Source().ID(), "rites", a.Context().Random(0, num(3)))
		},
	}}
	return parse(t, string(yaml)), x
}

// player makes seeded random inputs. It uses no float and none of math/rand's
// derived methods, so the inputs are the same on every machine and Go release.
type player struct {
	*harness
	source   *rand.PCG
	requests []uuid.UUID
}

func newPlayer(t testing.TB, r *gas.Rules, x gas.Extensions, seed uint64) *player {
	return &player{harness: newHarness(t, r, seed, x), source: rand.NewPCG(seed, 0)}
}

func (p *player) below(n int) int { return int(p.source.Uint64() % uint64(n)) }

func (p *player) point() gas.Vec {
	return gas.Vec{X: attributes.Value(p.below(120000) - 60000), Z: attributes.Value(p.below(120000) - 60000)}
}

func (p *player) anyone() gas.EntityID {
	entities := engine(p.World).Entities
	return entities[p.below(len(entities))].ID
}

func (p *player) play(ticks int) *player {
	for range ticks {
		present := len(engine(p.World).Entities)
		if present < 6 {
			unit, team := []string{"Hero", "Hero", "Hero", "Crate"}[p.below(4)], []string{"", "red", "blue"}[p.below(3)]
			p.ok(second(p.Spawn(gas.Spawn{Unit: unit, Team: team, Position: p.point()})))
		}
		if present > 0 {
			for range p.below(5) {
				p.act(p.anyone())
			}
			if p.below(60) == 0 {
				p.ok(p.Despawn(p.anyone()))
			}
		}
		p.step()
	}
	return p
}

func (p *player) act(id gas.EntityID) {
	tables := engine(p.World).Rules
	ability, effect := tables.Abilities[p.below(len(tables.Abilities))].Name, tables.Effects[p.below(len(tables.Effects))].Name
	switch p.below(30) {
	case 0, 1:
		p.ok(p.Grant(id, ability, 1+p.below(3)))
	case 2:
		p.ok(p.Revoke(id, ability))
	case 3:
		p.ok(p.Apply(gas.Application{Effect: effect, Source: p.anyone(), Target: id}))
	case 4:
		p.ok(p.RemoveEffect(id, effect))
	case 5:
		p.ok(p.Signal(id, "Hurt", p.anyone(), num(8)))
	case 6:
		p.ok(p.Teleport(id, p.point(), p.point()))
	case 7, 8, 9:
		p.ok(p.Move(id, p.point(), gas.Vec{}))
	case 10, 11, 12, 13:
		p.requests = append(p.requests, p.activate(id, ability, gas.Target{Entity: p.anyone(), Point: p.point(), Direction: p.point()}))
	default:
		p.ask(id, ability)
	}
}

func (p *player) ask(id gas.EntityID, ability string) {
	w := engine(p.World)
	r, err := w.NewRequest(ability, &core.Aim{Entity: p.anyone(), Point: core.Vec(p.point()), Direction: core.Vec(p.point())})
	p.ok(err)
	p.seq++
	r.Activation, r.Tick, r.Stop = core.Activation{Entity: id, Seq: p.seq}, w.Tick+gas.Tick(p.below(4)), p.below(8) == 0
	if r.Placed = p.below(2) == 0; r.Placed {
		r.Pose, r.Warps = core.Pose{Position: core.Vec(p.point()), Facing: core.Vec(p.point())}, w.Entity(id).Warps
		r.Seen = max(w.Tick-gas.Tick(p.below(30)), 0)
	}
	p.requests = append(p.requests, p.send(r))
}

func TestRandomPlayIsDeterministic(t *testing.T) {
	r, x := everything(t)
	kinds, sums := map[gas.EventKind]bool{}, map[uint64]bool{}
	const seeds = 3
	for seed := range uint64(seeds) {
		first, again := newPlayer(t, r, x, seed).play(300), newPlayer(t, r, x, seed).play(300)
		require.True(t, slices.Equal(first.log, again.log), "events of seed %d", seed)
		require.Equal(t, checksum(t, first.World), checksum(t, again.World), "seed %d", seed)
		sums[checksum(t, first.World)] = true
		first.through(first.now() + 40)
		for _, guid := range first.requests {
			require.Contains(t, first.verdicts, guid, "seed %d left a request unanswered", seed)
		}
		for _, ev := range first.log {
			kinds[ev.Kind] = true
		}
	}
	require.Len(t, sums, seeds)
	for kind := gas.EntityAdded; kind <= gas.AttributeChanged; kind++ {
		require.True(t, kinds[kind], "random play never raised %v", kind)
	}
}

// The checksum was recorded on linux/amd64. A change to the rules or the saved
// format moves it, and makes old logs replay differently; another machine must not.
func TestThePinnedChecksum(t *testing.T) {
	r, x := everything(t)
	require.Equal(t, "994ce9b7857b9a2b", fmt.Sprintf("%016x", checksum(t, newPlayer(t, r, x, 7).play(600).World)))
}

func FuzzRestore(f *testing.F) {
	r, x := everything(f)
	p := newPlayer(f, r, x, 1)
	for range 8 {
		p.play(40)
		for range 6 {
			p.act(p.anyone())
		}
		saved, err := p.Save()
		require.NoError(f, err)
		f.Add(saved)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		w := newWorld(t, r, 0, x)
		if w.Restore(data) != nil {
			require.Zero(t, w.Tick(), "a failed Restore changes nothing")
			return
		}
		for range 40 {
			w.Step()
			w.AppendEvents(nil)
		}
	})
}
