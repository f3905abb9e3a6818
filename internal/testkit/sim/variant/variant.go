// Package variant changes how the moba, which has 30 ticks a second, is replicated.
package variant

import (
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/server"
)

// Fog gives each unit other rules, and each player a dummy that is as relevant as its owner.
func Fog(config *server.Config) {
	const one = attributes.One
	maps.Copy(config.Game.Replication, map[string]ruleset.Replication{
		"Warden":     {Distance: 10 * one, Hysteresis: one, LineOfSight: true},
		"Pyromancer": {Distance: 9 * one, Hysteresis: one, LineOfSight: true, Linger: 60, Team: ruleset.AlwaysTeam},
		"Reaver":     {Distance: 8 * one},
		"Oracle":     {LineOfSight: true, Team: ruleset.AlwaysTeam},
		"Turret":     {Distance: 12 * one, Team: ruleset.OnlyTeam},
		"Dummy":      {Relevance: ruleset.WithOwner, Distance: 10 * one},
	})
	config.Hooks.Join = func(r *server.Room, p *server.Player) {
		at := p.Object().Position()
		at.Z /= 2
		id, err := r.World().Spawn(gas.Spawn{Unit: "Dummy", Position: at})
		check(err)
		p.Data = id
	}
	config.Hooks.Spawn = func(r *server.Room, o *server.Object) {
		for p := range r.Players() {
			if p.Data == o.ID() {
				check(o.SetOwner(p))
			}
		}
		if o.Name() == "Turret" && o.Position().Z > 0 {
			check(o.SetReplication(ruleset.Replication{Relevance: ruleset.Hidden}))
		}
	}
}

// Budget allows about half of what the bots would be sent.
func Budget(config *server.Config) {
	config.Game.Bandwidth = 1500
	for unit, every := range map[string]gas.Tick{"Warden": 3, "Oracle": 6, "Turret": 30, "Dummy": 15} {
		settings := config.Game.Replication[unit]
		settings.UpdateEvery, settings.Priority = every, attributes.FromInt(int64(every))/6
		config.Game.Replication[unit] = settings
	}
}

// Shifting has both, and changes some object's settings, or a dummy's owner, three times a second.
func Shifting(config *server.Config) {
	Fog(config)
	Budget(config)
	config.Hooks.Tick = func(r *server.Room, _ []gas.Event) {
		objects, players := slices.Collect(r.Objects()), append(slices.Collect(r.Players()), nil)
		if r.World().Tick()%10 != 0 {
			return
		}
		// The checksum makes each seed shift in its own way.
		sum, err := r.World().Checksum()
		check(err)
		random := rand.New(rand.NewPCG(sum, 0))
		o := objects[random.IntN(len(objects))]
		if o.Name() == "Dummy" && random.IntN(2) == 0 {
			check(o.SetOwner(players[random.IntN(len(players))]))
			return
		}
		check(o.SetReplication(ruleset.Replication{
			Relevance: ruleset.Relevance(max(random.IntN(12)-6, 0)), Team: ruleset.TeamRule(random.IntN(3)),
			Distance: attributes.FromInt(6 * random.Int64N(4)), LineOfSight: random.IntN(2) == 0, Linger: 60 * gas.Tick(random.IntN(2)),
			UpdateEvery: gas.Tick(random.IntN(10)), NoMovement: random.IntN(4) == 0, NoProperties: random.IntN(4) == 0,
		}))
	}
}

// check ends the room, which fails the seed.
func check(err error) {
	if err != nil {
		panic(err)
	}
}
