package server_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/internal/testkit/stock"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server"
)

const (
	townPath, cavePath, annexPath = "Assets/Town.unity", "Assets/Cave.unity", "Assets/Annex.unity"

	realmGame = `
version: 1
tickRate: 20
seats: 4
players: [Mage, Knight]
teams: [Red, Blue]
death: {attribute: Health}
speedAttribute: Speed
attributes: {Speed: {}, MaxHealth: {}, Health: {min: 0, max: MaxHealth}}
units:
  Mage: {attributes: {MaxHealth: 100, Health: 100, Speed: 20}, abilities: [Zap, Blink, Meditate], respawn: 5s}
  Knight: {attributes: {MaxHealth: 300, Health: 300, Speed: 20}, abilities: [Zap, Meditate], respawn: 5s}
  Dummy: {assetId: 13, attributes: {MaxHealth: 1000000, Health: 1000000}}
abilities:
  Zap: {target: entity, effects: [Hurt]}
  Blink: {target: point, effects: [{dash: {distance: 20}}]}
  Meditate: {cooldown: 60s}
effects:
  Hurt: {modifiers: [{attribute: Health, add: -10}]}
  Slay: {modifiers: [{attribute: Health, add: -1000}]}
prefabs:
  Mage: {assetId: 11, components: [Mirror.NetworkTransformReliable]}
  Knight: {assetId: 12, components: [Mirror.NetworkTransformReliable]}
  Cursor: {assetId: 14, components: [Mirror.NetworkTransformReliable]}
  Card: {assetId: 15}
playerStatePrefab: Card
firstScene: Town
scenes:
  Town:
    path: Assets/Town.unity
    starts: [{at: [1, 0, 1]}]
    npcs: [{unit: Dummy}]
    sceneObjects: {Well: {sceneId: 101}}
  Cave:
    path: Assets/Cave.unity
    starts: [{at: [30, 0, 0]}]
    walls: [{box: [1, 4, 40], at: [35, 0, 0]}]
    sceneObjects: {Troll: {sceneId: 201, unit: Dummy, at: [30, 0, 5]}}
  Annex:
    path: Assets/Annex.unity
    customHandling: true
    walls: [{box: [1, 4, 40], at: [6, 0, 0]}]
    npcs: [{unit: Dummy, at: [0, 0, 9]}]
    sceneObjects: {Chest: {sceneId: 301}, Guard: {sceneId: 302, unit: Dummy}}
`
	online = "onlineScene: Assets/Town.unity\n"
)

var (
	realmObjects = map[string][]uint64{townPath: {101}, cavePath: {201}, annexPath: {301, 302}}
	say          = behaviour.Message("Realm.Say", behaviour.String)
)

// realm is a server of several scenes, with the hooks that have run.
type realm struct {
	*rig
	hooks []string
}

func newRealm(t *testing.T, more string, changes ...func(*server.Config)) *realm {
	game, err := ruleset.Parse(realmGame + more)
	require.NoError(t, err)
	r := new(realm)
	note := func(hook string) func(*server.Room, *server.Player) {
		return func(*server.Room, *server.Player) { r.hooks = append(r.hooks, hook) }
	}
	r.rig = newRig(t, append([]func(*server.Config){func(c *server.Config) {
		c.Game, c.Extensions, c.Grace = game, gas.Extensions{}, grace
		c.Hooks = server.Hooks{Enter: note("Enter"), Ready: note("Ready"), Join: note("Join"), Leave: note("Leave"), Exit: note("Exit")}
	}}, changes...)...)
	return r
}

// ran returns the hooks since its last call.
func (r *realm) ran() string {
	hooks := r.hooks
	r.hooks = nil
	return fmt.Sprint(hooks)
}

func (r *rig) room() *server.Room { return r.server.Rooms()[0] }

func (r *rig) roomNamed(name string) *server.Room {
	i := slices.Index(r.rooms(), name)
	require.GreaterOrEqual(r.t, i, 0, "no room %s", name)
	return r.server.Rooms()[i]
}

func clientOf(room *server.Room, i int) *server.Player { return slices.Collect(room.Clients())[i] }

// do runs a change as a hook would, and lets the clients hear of it.
func (r *rig) do(room *server.Room, change func() error) {
	r.t.Helper()
	var err error
	room.Do(func(*server.Room) { err = change() })
	r.settle()
	require.NoError(r.t, err)
}

// attach connects a model of a plain Mirror client.
func (r *rig) attach(c *stock.Client) {
	r.Connect(sim.Link{RoundTrip: 20 * time.Millisecond}, r.server.Accept, c.Accept)
	r.every(tick/2, func() { c.Frame(r.Now()) })
	r.settle()
}

func (r *rig) attachPlain() *stock.Client {
	c := &stock.Client{SceneObjects: realmObjects}
	if r.server.Game().OnlineScene == "" {
		c.Scenes = []string{townPath}
	}
	r.attach(c)
	return c
}

func (p *player) objectNames() (names []string) {
	for o := range p.Objects() {
		names = append(names, o.Name())
	}
	slices.Sort(names)
	return names
}

// requireInStep checks that the player's cast is predicted and accepted, and that it agrees with the server.
func (p *player) requireInStep() {
	t, accepted := p.rig.t, p.count(gas.Accepted)
	t.Helper()
	var target gas.AbilitySystemComponent
	for e := range p.View().Entities() {
		if e.Unit() == "Dummy" {
			target = e
		}
	}
	id, before := target.ID(), target.Current("Health")
	_, err := p.Activate("Zap", gas.Target{Entity: id})
	require.NoError(t, err)
	require.Less(t, p.View().Entity(id).Current("Health"), before)
	p.requireAudit()
	require.Equal(t, accepted+1, p.count(gas.Accepted))
}

func (p *player) requireAudit() {
	t := p.rig.t
	t.Helper()
	p.RequestAudit()
	p.rig.run(time.Second + 6*tick)
	require.NoError(t, p.err)
	difference, done := p.Audit()
	require.True(t, done)
	require.Empty(t, difference)
}

func (p *player) choose(unit string) error {
	require.NoError(p.rig.t, p.ChooseUnit(unit))
	p.rig.settle()
	done, refusal := p.Choice()
	require.True(p.rig.t, done)
	return refusal
}
