package server_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/server"
)

const kennel = `
---
unitChange: always
units:
  Wolf: {assetId: 21, attributes: {MaxHealth: 10, Health: 10}}
  Imp: {assetId: 22, abilities: [Drop]}
  Coin: {assetId: 23}
  Den: {body: false, abilities: [Breed]}
abilities:
  Call: {effects: [spawn: Wolf]}
  Dismiss: {effects: [{despawn: true, to: summons}]}
  Breed: {kind: passive, pulse: {period: 1 tick, effects: [spawn: {unit: Imp, cap: 2, atCap: replace}]}}
  Drop: {kind: passive, pulse: {period: 1 tick, effects: [spawn: {unit: Coin, lifetime: 1s}]}}
scenes:
  Lair: {path: Assets/Lair.unity, npcs: [{unit: Den}]}
`

// summon has a player call a wolf.
func (r *realm) summon(p *player) gas.EntityID {
	r.t.Helper()
	r.do(r.room(), func() error { return r.world().Grant(p.Self().ID(), "Call", 1) })
	_, err := p.Activate("Call", gas.Target{})
	require.NoError(r.t, err)
	r.settle()
	wolves := r.named("Wolf")
	require.NotEmpty(r.t, wolves)
	return wolves[len(wolves)-1]
}

func (r *realm) named(names ...string) (ids []gas.EntityID) {
	for o := range r.room().Objects() {
		if slices.Contains(names, o.Name()) {
			ids = append(ids, o.ID())
		}
	}
	return ids
}

func TestWhatTheRulesSpawnIsAMirrorObject(t *testing.T) {
	var spawned []string
	thought := 0
	r := newRealm(t, kennel, func(c *server.Config) {
		c.Hooks.Spawn = func(_ *server.Room, o *server.Object) { spawned = append(spawned, o.Name()) }
		c.Hooks.Think = map[string]func(*server.Room, gas.AbilitySystemComponent){"Wolf": func(*server.Room, gas.AbilitySystemComponent) { thought++ }}
	})
	p, plain := r.join(client.Options{}), r.attachPlain()
	wolf := r.summon(p)
	assert.Contains(t, spawned, "Wolf")
	assert.Positive(t, thought)
	assert.Equal(t, p.Self().ID(), p.View().Entity(wolf).Summoner())
	assert.Contains(t, plain.Objects, uint32(wolf))
	late := r.join(client.Options{})
	assert.Equal(t, p.Self().ID(), late.View().Entity(wolf).Summoner())
	late.requireAudit()

	r.do(r.room(), func() error { return r.world().Grant(p.Self().ID(), "Dismiss", 1) })
	_, err := p.Activate("Dismiss", gas.Target{})
	require.NoError(t, err)
	r.settle()
	before := thought
	r.settle()
	assert.Equal(t, before, thought)
	assert.Nil(t, r.room().Object(wolf))
	assert.NotContains(t, p.objectNames(), "Wolf")
	assert.NotContains(t, plain.Objects, uint32(wolf))
	assert.Empty(t, r.log.String())
}

func TestASummonStaysThroughAReconnectAndGoesWithItsSummonersEntity(t *testing.T) {
	r := newRealm(t, kennel)
	p := r.join(client.Options{})
	r.join(client.Options{}) // who keeps the room open
	wolf := r.summon(p)
	p.lose()
	p.redial()
	assert.Equal(t, p.Self().ID(), p.View().Entity(wolf).Summoner())

	require.NoError(t, p.choose("Knight"))
	assert.Empty(t, r.named("Wolf"), "after a change of unit")

	r.summon(p)
	p.Close()
	r.settle()
	assert.Empty(t, r.named("Wolf"), "after leaving")
}

func TestWhoSeesASummonFollowsItsChangeOfTeam(t *testing.T) {
	r := newRealm(t, kennel+"replication: {Wolf: {team: only}}")
	p := r.join(client.Options{Team: "Red"})
	red, blue := r.join(client.Options{Team: "Red"}), r.join(client.Options{Team: "Blue"})
	r.summon(p)
	assert.Contains(t, red.objectNames(), "Wolf")
	assert.NotContains(t, blue.objectNames(), "Wolf")

	r.do(r.room(), func() error { return clientOf(r.room(), 0).SetTeam("Blue") })
	assert.NotContains(t, red.objectNames(), "Wolf")
	assert.Contains(t, blue.objectNames(), "Wolf")
}

func TestWhatASceneSpawnsGoesWithIt(t *testing.T) {
	for name, leave := range map[string]func(*server.Room) error{
		"unloaded": func(room *server.Room) error { return room.UnloadScene("Lair") },
		"changed":  func(room *server.Room) error { return room.ChangeScene("Cave") },
	} {
		r := newRealm(t, kennel)
		wolf := r.summon(r.join(client.Options{}))
		r.do(r.room(), func() error { return r.room().LoadScene("Lair") })
		r.run(time.Second)
		require.NotEmpty(t, r.named("Coin"), name)
		r.do(r.room(), func() error { return leave(r.room()) })
		assert.Empty(t, r.named("Imp", "Coin"), name)
		assert.Equal(t, name == "unloaded", r.room().Object(wolf) != nil, name)
	}
}
