package tactics_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/server"
)

// yard takes the hero's movement and abilities, and further keys. The hero starts at the origin.
const yard = `
version: 1
teams: [Us, Them]
playerTeams: [Us]
players: [Hero]
speedAttribute: Speed
death: {attribute: Health}
attributes: {Health: {min: 0, max: 100}, Speed: {min: 0}, Gold: {min: 0}}
starts: [{team: Us, at: [0, 0, 0]}]
prefabs:
  Hero: {assetId: 1, components: [{type: Mirror.NetworkTransformReliable, syncDirection: %s}, GasMirror.AbilitySystemComponentMirror]}
units:
  Hero: {movement: %s, tags: [Hero], attributes: {Health: 100, Speed: 6, Gold: 0}, abilities: [%s]}
  Post: {assetId: 2, tags: [Post], attributes: {Health: 100}}
  Statue: {assetId: 3, attributes: {Health: 100}, effects: [Stone]}
  Walker: {assetId: 4, movement: server, attributes: {Health: 100, Speed: 1}}
  Wolf: {assetId: 5, attributes: {Health: 100}}
  Flag: {assetId: 6, tags: [Flag]}
  Door: {assetId: 7, tags: [Door], wall: {box: [4, 4, 1], require: {none: [Open]}}}
  Lever:
    assetId: 8
    tags: [Lever]
    use: {require: {none: [Open]}, effects: [Opened, {effect: Opened, to: everyone, require: {all: [Door]}}]}
  Coins: {assetId: 9, use: {effects: [{effect: Riches, to: self}, {despawn: true}]}}
  Potion: {assetId: 10, use: {effects: [{effect: Cure, to: self}, {despawn: true}]}}
  Orb: {assetId: 11, abilities: [Glow]}
  Imp: {assetId: 12, attributes: {Health: 100}, abilities: [Ignite]}
abilities:
  Jab: {cooldown: 500ms, target: {kind: entity, team: enemy, range: 1.5}, effects: [{effect: Hurt, magnitude: 50}]}
  Bolt: {cooldown: 500ms, target: direction, effects: [{projectile: Bolt, magnitude: 10}]}
  Dice: {cooldown: 500ms, target: {kind: entity, range: 20}, effects: [Luck]}
  Nova: {cooldown: 1s, effects: [{effect: Hurt, shape: {sphere: 3}, magnitude: 10}, {effect: Guard, to: self}]}
  Meteor: {cooldown: 9s, target: {kind: point, range: 15}, effects: [{effect: Hurt, shape: {sphere: 2}, at: aim, team: [ally, enemy], magnitude: 10}]}
  Stun: {target: {kind: entity, team: enemy, range: 20}, effects: [Stunned]}
  Mend: {cooldown: 500ms, target: {kind: entity, range: 8}, effects: [Cure]}
  Shield: {effects: [Guard]}
  Call: {cooldown: 200ms, effects: [{spawn: {unit: Wolf, cap: 2}}]}
  Raise: {castTime: 1s, cancelOnMove: true, target: {kind: entity, team: ally, range: 1.5, require: {all: [State.Dead]}}, effects: [Revived]}
  Lift: {target: {kind: entity, team: ally, range: 1.5, require: {all: [State.Dead]}}, effects: [Revived]}
  Use: {target: {kind: entity, range: 1.5, usable: true}}
  Draw: {hold: {max: 1s, atMax: wait}, cooldown: 9s, target: direction, effects: [{projectile: Bolt, magnitude: 40 * held}]}
  Sling: {hold: {max: 1s}, cooldown: 9s, target: direction, effects: [{projectile: Bolt, magnitude: 40 * held}]}
  Leap: {cooldown: 9s, target: direction, effects: [{dash: {distance: 6, duration: 200ms}}]}
  Burn: {kind: toggle, pulse: {period: 200ms, effects: [{effect: Hurt, shape: {sphere: 3}, magnitude: 25}]}}
  Echo: {cooldown: 1s, target: {kind: entity, team: enemy}, effects: [Echo]}
  Taunt: {cooldown: 1s, target: {kind: entity, team: enemy, range: 5}, cue: Cue.Taunt}
  Glow: {kind: passive, pulse: {period: 200ms, effects: [{effect: Riches, shape: {sphere: 1}, team: ally}]}}
  Ignite: {target: point, effects: [{area: Flames}]}
projectiles:
  Bolt: {speed: 30, range: 12, onHit: [Hurt]}
areas:
  Flames: {shape: {sphere: 2}, duration: 9s, period: 1s, onPulse: [{effect: Hurt, magnitude: 10}]}
effects:
  Hurt: {tags: [Harm], modifiers: [{attribute: Health, add: -caller.Magnitude}]}
  Luck: {modifiers: [{attribute: Health, add: {min: -9, max: -1}}]}
  Cure: {modifiers: [{attribute: Health, add: 30}]}
  Guard: {duration: 9s, shield: {attribute: Health, amount: 20}}
  Stunned: {duration: 9s, grants: [Stunned]}
  Stone: {duration: infinite, immunity: {effects: [Harm]}}
  Revived: {require: {all: [State.Dead]}, modifiers: [{attribute: Health, override: 100}]}
  Opened: {duration: infinite, grants: [Open]}
  Riches: {modifiers: [{attribute: Gold, add: 1}]}
  Echo: {duration: 9s, onExpire: [Echo, Echo, Echo]}
%s
`

// bout is one bot in the yard.
type bout struct {
	*sim.Sim
	t     *testing.T
	hero  *sim.Client
	casts map[string]int
}

func newBout(t *testing.T, movement, abilities, more string) *bout {
	direction := map[string]string{"owner": "clientToServer", "server": "serverToClient"}[movement]
	game, err := ruleset.Parse(fmt.Sprintf(yard, direction, movement, abilities, more))
	require.NoError(t, err)
	s, err := sim.New(server.Config{Game: game}, 1)
	require.NoError(t, err)
	s.NoReplay = true
	r := &bout{Sim: s, t: t, casts: map[string]int{}}
	r.hero = s.Join(sim.Link{RoundTrip: 100 * time.Millisecond}, client.Options{FrameRate: 30})
	r.hero.OnEvent = func(ev gas.Event) {
		if ev.Kind == gas.AbilityActivated && ev.Entity == r.hero.Self().ID() {
			r.casts[ev.Name]++
		}
	}
	r.run(500 * time.Millisecond)
	return r
}

func (r *bout) run(d time.Duration) {
	r.t.Helper()
	require.NoError(r.t, r.Run(d))
}

// play first lets the client hear of what has been set up.
func (r *bout) play(move bool, seconds time.Duration) {
	r.t.Helper()
	if r.hero.Bot == nil {
		r.run(300 * time.Millisecond)
		r.hero.Bot = bot.New(r.hero.Client, bot.Style{Rate: bot.MaxRate, Move: move})
	}
	r.run(seconds * time.Second)
}

func at(x, z int64) gas.Vec { return gas.Vec{X: attributes.FromInt(x), Z: attributes.FromInt(z)} }

func (r *bout) spawn(unit, team string, x, z int64) gas.AbilitySystemComponent {
	id, err := r.World().Spawn(gas.Spawn{Unit: unit, Team: team, Position: at(x, z)})
	require.NoError(r.t, err)
	return r.World().Entity(id)
}

func (r *bout) hurt(e gas.AbilitySystemComponent, amount int64) {
	values := map[string]attributes.Value{"Magnitude": attributes.FromInt(amount)}
	require.NoError(r.t, r.World().Apply(gas.Application{Effect: "Hurt", Target: e.ID(), Values: values}))
}

func (r *bout) self() gas.AbilitySystemComponent { return r.World().Entity(r.hero.Self().ID()) }

func (r *bout) distanceTo(e gas.AbilitySystemComponent) float64 {
	return e.Position().Sub(r.self().Position()).Len().Float64()
}

func health(e gas.AbilitySystemComponent) int64 { return e.Current("Health").Int() }

const wallAhead = "walls: [{box: [10, 4, 1], at: [0, 0, 4]}]"

func TestNothingIsWasted(t *testing.T) {
	r := newBout(t, "server", "Jab, Bolt, Nova, Mend, Shield, Call, Raise, Use, Draw, Leap, Burn", wallAhead)
	r.spawn("Post", "Them", 0, 6)
	r.spawn("Post", "Them", 0, -30)
	r.spawn("Post", "Us", 1, 0)
	r.spawn("Potion", "Us", -1, 0)
	r.play(false, 2)
	assert.Empty(t, r.casts)
}

func TestAHealGoesToTheFriendWhoIsWorstOff(t *testing.T) {
	r := newBout(t, "server", "Mend", "")
	scratched, wounded, enemy := r.spawn("Post", "Us", 1, 0), r.spawn("Post", "Us", 5, 0), r.spawn("Post", "Them", 2, 0)
	r.hurt(scratched, 5)
	r.hurt(wounded, 60)
	r.hurt(enemy, 60)
	r.play(false, 3)
	assert.Equal(t, []int64{95, 100, 40}, []int64{health(scratched), health(wounded), health(enemy)})
	assert.Equal(t, 2, r.casts["Mend"])
}

func TestABlastGoesWhereItHitsMostAndSparesFriends(t *testing.T) {
	r := newBout(t, "server", "Meteor", "")
	pair := r.spawn("Post", "Them", 10, 0)
	r.spawn("Post", "Them", 11, 0)
	for _, team := range []string{"Them", "Them", "Us", "Us"} {
		r.spawn("Post", team, 0, 5)
	}
	r.play(false, 1)
	assert.EqualValues(t, 90, health(pair))
}

func TestHarmThatIsHiddenIsForEnemies(t *testing.T) {
	r := newBout(t, "server", "Dice", "")
	friend, enemy := r.spawn("Post", "Us", 1, 0), r.spawn("Post", "Them", 5, 0)
	r.play(false, 1)
	assert.Less(t, health(enemy), int64(100))
	assert.Equal(t, []int64{100, 100}, []int64{health(friend), health(r.self())})
}

func TestWhatLastsIsNotCastAgain(t *testing.T) {
	r := newBout(t, "server", "Stun, Shield, Call", "")
	r.spawn("Post", "Them", 5, 0)
	r.spawn("Post", "Them", 6, 0)
	r.play(false, 3)
	assert.Equal(t, map[string]int{"Stun": 2, "Shield": 1, "Call": 2}, r.casts)
}

func TestAbilitiesThatTellNothingOrLoopAreStillUsed(t *testing.T) {
	r := newBout(t, "server", "Taunt, Echo", "")
	r.spawn("Post", "Them", 4, 0)
	r.play(false, 1)
	assert.Positive(t, r.casts["Taunt"])
	assert.Positive(t, r.casts["Echo"])
}

func TestAHoldIsReleasedFullAtTheAimOfThatMoment(t *testing.T) {
	for _, ability := range []string{"Draw", "Sling"} {
		r := newBout(t, "server", ability, "")
		enemy := r.spawn("Post", "Them", 5, 0)
		r.At(r.Now()+800*time.Millisecond, func() { require.NoError(t, r.World().Teleport(enemy.ID(), at(0, -5), gas.Vec{})) })
		r.play(false, 2)
		assert.EqualValues(t, 60, health(enemy), ability)
	}
}

func TestAToggleIsOnWhileItDoesGood(t *testing.T) {
	r := newBout(t, "server", "Burn", "")
	enemy := r.spawn("Post", "Them", 2, 0)
	r.play(false, 3)
	burn, _ := r.self().Ability("Burn")
	assert.True(t, enemy.Dead())
	assert.False(t, burn.Running)
	assert.Equal(t, 1, r.casts["Burn"])
}

func TestADashClosesAGapOrOpensOne(t *testing.T) {
	r := newBout(t, "server", "Jab, Leap", "")
	enemy := r.spawn("Post", "Them", 8, 0)
	r.play(false, 1)
	assert.InDelta(t, 2, r.distanceTo(enemy), 0.1)

	r = newBout(t, "server", "Bolt, Leap", "")
	enemy = r.spawn("Walker", "Them", 1, 0)
	r.play(false, 1)
	assert.InDelta(t, 7, r.distanceTo(enemy), 0.1)
}

func inBothMovements(t *testing.T, abilities, more string, test func(*testing.T, *bout)) {
	for _, movement := range []string{"owner", "server"} {
		t.Run(movement, func(t *testing.T) { test(t, newBout(t, movement, abilities, more)) })
	}
}

func TestItWalksRoundAWallToWhomItCanHarm(t *testing.T) {
	inBothMovements(t, "Jab", wallAhead, func(t *testing.T, r *bout) {
		r.spawn("Statue", "Them", 0, -2)
		enemy := r.spawn("Post", "Them", 0, 8)
		r.play(true, 4)
		assert.True(t, enemy.Dead())
		assert.Equal(t, 2, r.casts["Jab"])
	})
}

func TestAnArcherKeepsItsDistance(t *testing.T) {
	inBothMovements(t, "Bolt", "", func(t *testing.T, r *bout) {
		enemy := r.spawn("Walker", "Them", 20, 0)
		r.play(true, 3)
		assert.InDelta(t, 9, r.distanceTo(enemy), 2)
		require.NoError(t, r.World().Teleport(enemy.ID(), r.self().Position().Add(at(1, 0)), gas.Vec{}))
		r.play(true, 1)
		assert.Greater(t, r.distanceTo(enemy), 2.9)
		assert.Less(t, health(enemy), int64(80))
	})
}

func TestItLeavesTheFlames(t *testing.T) {
	r := newBout(t, "server", "Bolt", "")
	imp := r.spawn("Imp", "Them", 8, 0)
	r.play(true, 1)
	_, err := r.World().Activate(imp.ID(), "Ignite", gas.Target{Point: r.self().Position()})
	require.NoError(t, err)
	r.play(true, 3)
	assert.EqualValues(t, 100, health(r.self()))
}

func TestItRevivesAFriendAndPicksUpLoot(t *testing.T) {
	for movement, revival := range map[string]string{"server": "Raise", "owner": "Lift"} {
		r := newBout(t, movement, revival+", Use", "")
		friend, coins, potion := r.spawn("Post", "Us", 6, 0), r.spawn("Coins", "Us", 0, 4), r.spawn("Potion", "Us", 1, 0)
		r.hurt(friend, 100)
		r.play(true, 5)
		assert.False(t, friend.Dead() || coins.Exists())
		assert.True(t, potion.Exists(), "it is not hurt")
		assert.Equal(t, map[string]int{revival: 1, "Use": 1}, r.casts)
	}
}

func TestItWalksOverLoot(t *testing.T) {
	r := newBout(t, "server", "Jab", "")
	r.spawn("Orb", "Us", -7, 3)
	r.play(true, 2)
	assert.Positive(t, r.self().Current("Gold"))
}

func TestItRoamsWithNobodyInView(t *testing.T) {
	inBothMovements(t, "Jab", "", func(t *testing.T, r *bout) {
		r.play(true, 1)
		assert.Greater(t, r.self().Position().Len().Float64(), 4.0)
	})
}

// vault has a room whose door is opened by a lever outside.
const vault = `
walls:
  - {box: [4, 4, 1], at: [-4, 0, 4]}
  - {box: [4, 4, 1], at: [4, 0, 4]}
  - {box: [12, 4, 1], at: [0, 0, 12]}
  - {box: [1, 4, 8], at: [-6, 0, 8]}
  - {box: [1, 4, 8], at: [6, 0, 8]}
npcs:
  - {unit: Door, team: Us, at: [0, 0, 4]}
  - {unit: Lever, team: Us, at: [-8, 0, -2]}
  - {unit: Post, team: Them, at: [4, 0, 10]}
  - {unit: Flag, team: Us, at: [-4, 0, 10]}
match:
  ready: true
  countdown: 1s
  objectives:
`

func TestItSaysReadyAndDoesTheObjectives(t *testing.T) {
	const rest = "    Kill: {text: Kill, target: Post}\n    Reach: {text: Reach, target: Flag, reach: 1}"
	for name, objectives := range map[string]string{
		"told of the lever": "    Pull: {text: Pull, target: Lever, done: 'count(\"Open\") > 0'}\n" + rest,
		"not told":          rest,
	} {
		t.Run(name, func(t *testing.T) {
			inBothMovements(t, "Jab, Use", vault+objectives, func(t *testing.T, r *bout) {
				var match gas.Match
				for match.Phase != gas.MatchOver && r.Now() < 25*time.Second {
					r.play(true, 1)
					match, _ = r.hero.Match()
				}
				assert.True(t, match.Won())
			})
		})
	}
}
