package server_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
)

var withinTen = ruleset.Replication{Distance: 10 * attributes.One, Hysteresis: 2 * attributes.One}

func TestRelevanceRulesInTheirOrder(t *testing.T) {
	type settings = ruleset.Replication
	const ten = 10 * attributes.One
	near, far, covered := onMoor(5, 0), onMoor(50, 0), onMoor(0, -8)
	for name, c := range map[string]struct {
		settings
		at   gas.Vec
		rule string // what a Go rule says of everyone
		want string // who sees it: its owner, who is on the other team, a teammate, an enemy
	}{
		"the default has no limit":         {settings{}, far, "", "OTE"},
		"near":                             {settings{Distance: ten}, near, "", "OTE"},
		"owned beats distance":             {settings{Distance: ten}, far, "", "O"},
		"always beats all below":           {settings{Relevance: ruleset.Always, Distance: ten, Team: ruleset.OnlyTeam}, far, "no", "OTE"},
		"server-only beats owned":          {settings{Relevance: ruleset.ServerOnly, Team: ruleset.AlwaysTeam}, near, "yes", ""},
		"only the owner beats team":        {settings{Relevance: ruleset.OnlyOwner, Team: ruleset.AlwaysTeam}, near, "yes", "O"},
		"hidden beats team":                {settings{Relevance: ruleset.Hidden, Team: ruleset.AlwaysTeam}, near, "yes", "O"},
		"with its owner beats distance":    {settings{Relevance: ruleset.WithOwner, Distance: ten, Team: ruleset.OnlyTeam}, far, "no", "OTE"},
		"team always beats distance":       {settings{Team: ruleset.AlwaysTeam, Distance: ten}, far, "", "OT"},
		"team always beats a rule":         {settings{Team: ruleset.AlwaysTeam}, near, "no", "OT"},
		"team always lets enemies near":    {settings{Team: ruleset.AlwaysTeam, Distance: ten}, near, "", "OTE"},
		"team only beats a rule":           {settings{Team: ruleset.OnlyTeam}, near, "yes", "OT"},
		"team only keeps its distance":     {settings{Team: ruleset.OnlyTeam, Distance: ten}, far, "", "O"},
		"a rule beats distance":            {settings{Distance: ten}, far, "yes", "OTE"},
		"a rule beats a wall":              {settings{LineOfSight: true}, covered, "yes", "OTE"},
		"a rule hides":                     {settings{}, near, "no", "O"},
		"a wall hides":                     {settings{LineOfSight: true, Distance: ten}, covered, "", "O"},
		"a wall hides only if it is asked": {settings{Distance: ten}, covered, "", "OTE"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMoor(t, func(config *server.Config) {
				if c.rule != "" {
					config.Hooks.Relevant = map[string]func(*server.Player, *server.Object) bool{
						"Scout": func(*server.Player, *server.Object) bool { return c.rule == "yes" },
					}
				}
			})
			owner, early := m.join("Blue"), []*walker{m.join("Red"), m.join("Blue")}
			scout := m.add(gas.Spawn{Unit: "Scout", Team: "Red", Position: c.at}, c.settings)
			m.must(scout.SetOwner(owner.player))
			for _, others := range [][]*walker{early, {m.join("Red"), m.join("Blue")}} {
				var got string
				for i, w := range append([]*walker{owner}, others...) {
					if m.sees(w, scout) {
						got += "OTE"[i : i+1]
					}
				}
				assert.Equal(t, c.want, got)
			}
		})
	}
}

func TestNothingFlickersAtTheEdgeOfSight(t *testing.T) {
	m := newMoor(t)
	w := m.join("Red")
	scout := m.add(gas.Spawn{Unit: "Scout", Position: onMoor(17, 0)}, withinTen)
	for _, step := range []struct {
		x    float64
		seen bool
	}{{11, false}, {10.1, false}, {9.9, true}, {10.1, true}, {9.9, true}, {11.9, true}, {12.1, false}, {11.9, false}, {10.1, false}} {
		m.walk(scout, step.x, 0)
		require.Equal(t, step.seen, m.sees(w, scout), "at %v", step.x)
	}
	assert.Len(t, w.heard(gas.EntityAdded, scout.ID()), 1)
	assert.Len(t, w.sent(mirrorproto.IDObjectHide), 1)
}

func TestWhatGoesBehindAWallLingers(t *testing.T) {
	m := newMoor(t)
	w := m.join("Red")
	scout := m.add(gas.Spawn{Unit: "Scout", Position: onMoor(0, 8)}, ruleset.Replication{LineOfSight: true, Linger: 40})
	for range 2 { // each sighting starts the time over
		m.walk(scout, 0, 8)
		m.walk(scout, 0, -8)
		m.run(1400 * time.Millisecond)
		require.True(t, m.sees(w, scout))
	}
	m.run(2 * moorScan)
	require.False(t, m.sees(w, scout))
	m.walk(scout, 0, 8)
	assert.True(t, m.sees(w, scout))
}

func TestSettingsAndTeleportsActAtOnce(t *testing.T) {
	m := newMoor(t)
	w := m.join("Red")
	scout := m.add(gas.Spawn{Unit: "Scout", Position: onMoor(50, 0)}, ruleset.Replication{})
	m.run(3 * time.Second)
	after := func(err error) bool {
		m.must(err)
		m.run(2 * tick)
		return m.sees(w, scout)
	}
	assert.True(t, after(scout.SetReplication(ruleset.Replication{Distance: withinTen.Distance, Linger: 40})), "it was relevant until now")
	assert.False(t, after(scout.SetReplication(ruleset.Replication{Relevance: ruleset.Hidden, Linger: 40})), "the hidden do not linger")
	assert.True(t, after(scout.SetOwner(w.player)))
	assert.False(t, after(scout.SetOwner(nil)))
	assert.False(t, after(scout.SetReplication(withinTen)))
	for range 3 {
		assert.True(t, after(m.World().Teleport(scout.ID(), onMoor(5, 0), gas.Vec{})))
		assert.False(t, after(m.World().Teleport(w.Self().ID(), onMoor(-50, 0), gas.Vec{})))
		assert.True(t, after(m.World().Teleport(w.Self().ID(), gas.Vec{}, gas.Vec{})))
		assert.False(t, after(m.World().Teleport(scout.ID(), onMoor(50, 0), gas.Vec{})))
	}
	assert.Error(t, scout.SetReplication(ruleset.Replication{Linger: 39}))
}

func TestAFollowerComesAndGoesWithItsOwner(t *testing.T) {
	m := newMoor(t, func(config *server.Config) { config.Game.Replication["Hero"] = withinTen })
	w, owner := m.join("Red"), m.join("Blue")
	pet := m.add(gas.Spawn{Unit: "Scout", Position: onMoor(3, 0)}, ruleset.Replication{Relevance: ruleset.WithOwner})
	m.must(pet.SetOwner(owner.player))
	for _, x := range []float64{50, 5, 13, 9} {
		m.walk(owner.player.Object(), x, 0)
		assert.Equal(t, x < 10, m.sees(w, pet), "with its owner at %v", x)
	}
	owner.Wire.Down.Hold(time.Minute) // a client cannot play on without its entity
	owner.player.Object().Destroy()
	m.run(moorScan)
	require.NotNil(t, m.Room.Object(pet.ID()))
	owner.Leave()
	assert.False(t, m.sees(w, pet))
}

func TestAGoRuleIsAskedAgainAndAgain(t *testing.T) {
	var chosen *server.Player
	m := newMoor(t, func(config *server.Config) {
		config.Hooks.Relevant = map[string]func(*server.Player, *server.Object) bool{
			"Scout": func(p *server.Player, _ *server.Object) bool { return p == chosen },
		}
	})
	a, b := m.join("Red"), m.join("Red")
	scout := m.add(gas.Spawn{Unit: "Scout"}, ruleset.Replication{})
	for _, chosen = range []*server.Player{a.player, b.player, nil, a.player} {
		m.run(moorScan)
		assert.Equal(t, chosen == a.player, m.sees(a, scout))
		assert.Equal(t, chosen == b.player, m.sees(b, scout))
	}
}

func TestWhatReturnsIsSentAfresh(t *testing.T) {
	m := newMoor(t)
	w, plain := m.join("Red"), &raw{rig: &rig{t: t}}
	plain.conn = m.Connect(sim.Link{}, m.Server.Accept, func(mirrorproto.Conn) mirrorproto.Handler { return plain }).Up
	plain.send(msg("Ready"), msg("AddPlayer"))
	scout := m.add(gas.Spawn{Unit: "Scout", Position: onMoor(5, 0)}, withinTen)
	m.must(m.World().Apply(gas.Application{Effect: "Brand", Source: scout.ID(), Target: w.Self().ID()}))
	m.run(moorScan)
	brand, _ := w.Self().Effect("Brand")
	require.NotZero(t, brand.GUID)
	require.NotNil(t, w.Object(scout.ID()))

	m.walk(scout, 50, 0)
	unresolved, _ := w.Self().Effect("Brand")
	assert.Zero(t, unresolved.GUID)
	assert.Nil(t, w.Object(scout.ID()))
	m.apply("Wound", scout.ID())
	beaconText.Set(scout, "back")
	m.run(moorScan)

	m.walk(scout, 6, 1)
	resolved, _ := w.Self().Effect("Brand")
	assert.Equal(t, brand, resolved)
	assert.EqualValues(t, 990, w.health(scout.ID()))
	assert.Equal(t, "back", beaconText.Get(w.Object(scout.ID())))
	assert.Equal(t, onMoor(6, 1), w.View().Entity(scout.ID()).Position())

	spawns := slices.DeleteFunc(plain.spawns(), func(s mirrorproto.Spawn) bool { return s.NetID != uint32(scout.ID()) })
	require.Len(t, spawns, 2)
	assert.Equal(t, mirrorproto.Vector3{X: 6, Z: 1}, spawns[1].Position)
	hides := slices.DeleteFunc(slices.Concat(plain.batches...), func(m message) bool { return m.id != mirrorproto.IDObjectHide })
	assert.Equal(t, []message{{id: mirrorproto.IDObjectHide, body: []byte{byte(scout.ID())}}}, hides)
	assert.Empty(t, plain.received("ObjectDestroy"))
}
