package gas_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

const levelGame = `
abilities:
  Look: {target: {kind: entity, lineOfSight: true}}
  Shoot: {target: direction, effects: [{projectile: Bolt}]}
  Snipe: {target: direction, effects: [{projectile: Bullet}]}
  ShootAt: {target: entity, effects: [{projectile: Bolt}]}
  Seek: {target: entity, effects: [{projectile: Seeker}]}
  Lob: {target: point, effects: [{projectile: Bomb}]}
  Beam: {target: direction, effects: [{effect: Hit, team: enemy, shape: {ray: {length: 9, radius: 0.1}}}]}
  Cleave: {target: direction, effects: [{effect: Hit, team: enemy, shape: {cone: {radius: 9, angle: 20}}}]}
  Nova: {effects: [{effect: Hit, team: enemy, shape: {sphere: 6}}]}
  Rain: {target: {kind: point, range: 8, lineOfSight: true}, effects: [{area: Puddle}]}
  Dash: {target: direction, effects: [{dash: {distance: 8, duration: 400ms}}]}
  Blink: {target: direction, effects: [{dash: {distance: 8}}]}
  Shove: {target: entity, effects: [{knockback: {distance: 4, duration: 200ms}}]}
projectiles:
  Bolt: {speed: 15, radius: 0.1, range: 40, onHit: [Hit]}
  Bullet: {speed: 600, radius: 0.1, range: 40, onHit: [Hit]}
  Seeker: {speed: 15, radius: 0.1, range: 40, homing: true, onHit: [Hit]}
  Bomb: {speed: 15, radius: 0.1, range: 40, onEnd: [{effect: Hit, team: enemy, shape: {sphere: 3}}]}
areas:
  Puddle: {duration: 100ms, period: 100ms, shape: {sphere: 0.5}, team: enemy, onPulse: [Hit]}
`

// hill rises from x = 0 to a height of 6 at x = 8, and falls again by x = 16. A storey lies over the flat from x = -20 to -10.
var hill = meshes.Floor(-30, -9, 0, 9, 0) + meshes.Ramp(0, -9, 8, 9, 0, 6) + meshes.Ramp(8, -9, 16, 9, 6, 0) + meshes.Floor(16, -9, 30, 9, 0) +
	meshes.Floor(-20, -9, -10, 9, 3)

var east, west = gas.Target{Direction: place(1, 0, 0)}, gas.Target{Direction: place(-1, 0, 0)}

// onLevels runs a test with a mesh as the ground, as the solids, and as both. The function that it is given starts
// a world with alice and bob at two places.
func onLevels(t *testing.T, mesh meshes.OBJ, test func(t *testing.T, start func(a, b gas.Vec) *harness)) {
	t.Helper()
	for kind, s := range map[string]site{"ground": {ground: mesh}, "solids": {solids: mesh}, "both": {ground: mesh, solids: mesh}} {
		rules := levelRules(t, levelGame, s.ground, s.solids)
		t.Run(kind, func(t *testing.T) {
			test(t, func(a, b gas.Vec) *harness { return standApart(t, rules, a, b) })
		})
	}
}

func standApart(t *testing.T, rules *gas.Rules, a, b gas.Vec) *harness {
	h := playWith(t, rules, 1, gas.Extensions{})
	h.ok(h.Teleport(alice, a, gas.Vec{}))
	h.ok(h.Teleport(bob, b, gas.Vec{}))
	h.setUp()
	return h
}

func (h *harness) isAbout(id gas.EntityID, want gas.Vec, name string) {
	h.t.Helper()
	got := h.Entity(id).Position()
	assert.LessOrEqual(h.t, got.Sub(want).Len(), num(0.05), "%s: want %v, got %v", name, want, got)
}

func TestSightInALevel(t *testing.T) {
	onLevels(t, hill, func(t *testing.T, start func(a, b gas.Vec) *harness) {
		for name, c := range map[string]struct {
			a, b gas.Vec
			want gas.Reason
		}{
			"up a slope":            {place(-5, 0, 0), place(8, 6, 0), gas.OK},
			"over the crest":        {place(7.5, 5.625, 0), place(8.5, 5.625, 0), gas.OK},
			"through the hill":      {place(2, 1.5, 0), place(14, 1.5, 0), gas.NoLineOfSight},
			"to the storey above":   {place(-15, 0, 0), place(-14, 3, 0), gas.NoLineOfSight},
			"to the storey's edge":  {place(-2, 0, 0), place(-10.5, 3, 0), gas.OK},
			"from under the storey": {place(-15, 1.6, 0), place(-14, 3, 0), gas.NoLineOfSight},
		} {
			h := start(c.a, c.b)
			assert.Equal(t, c.want == gas.OK, h.View().Rules().LineOfSight(c.a, c.b), name)
			h.try("Look", atBob, c.want)
		}
	})
}

func TestSightIsNotLostWhereTheGroundIsUnderTheSolids(t *testing.T) {
	for _, off := range []float64{-0.6, -0.24, 0.24, 0.9} {
		rules := levelRules(t, "", meshes.Floor(-9, -9, 9, 9, off), meshes.Floor(-9, -9, 9, 9, 0))
		assert.True(t, rules.LineOfSight(place(-5, off, 0), place(5, 0, 0)), "%v off", off)
	}
}

func TestWhatIsAimedAlongTheGroundFollowsIt(t *testing.T) {
	onLevels(t, hill, func(t *testing.T, start func(a, b gas.Vec) *harness) {
		for name, c := range map[string]struct {
			ability string
			target  gas.Target
			a, b    gas.Vec
			hits    bool
		}{
			"a shot uphill":                {"Shoot", east, place(-4, 0, 0), place(6, 4.5, 0), true},
			"a shot downhill":              {"Shoot", west, place(6, 4.5, 0), place(-4, 0, 0), true},
			"a shot over the hill":         {"Shoot", east, place(-4, 0, 0), place(20, 0, 0), true},
			"a bullet at the crest":        {"Snipe", east, place(-4, 0, 0), place(8, 6, 0), true},
			"a shot under the storey":      {"Shoot", west, place(-4, 0, 0), place(-15, 3, 0), false},
			"a shot off the storey":        {"Shoot", east, place(-15, 3, 0), place(-5, 0, 0), false},
			"a shot at one on the slope":   {"ShootAt", atBob, place(-4, 0, 0), place(12, 3, 0), true},
			"a shot at one on the storey":  {"ShootAt", atBob, place(-2, 0, 0), place(-10.5, 3, 0), true},
			"a shot through the storey":    {"ShootAt", atBob, place(-18, 0, 0), place(-14, 3, 0), false},
			"a seeker over the hill":       {"Seek", atBob, place(-4, 0, 0), place(13, 2.25, 3), true},
			"a bomb from the storey":       {"Lob", gas.Target{Point: place(-6, 0, 0)}, place(-10.2, 3, 0), place(-4, 0, 2), true},
			"a bomb at the ceiling":        {"Lob", gas.Target{Point: place(-15, 3, 0)}, place(-16, 0, 0), place(-15, 3, 1), false},
			"a beam uphill":                {"Beam", east, place(-2, 0, 0), place(6, 4.5, 0), true},
			"a cone downhill":              {"Cleave", west, place(6, 4.5, 0), place(-2, 0, 0), true},
			"a cone under the storey":      {"Cleave", west, place(-8, 0, 0), place(-10.5, 3, 0), false},
			"a sphere on the slope":        {"Nova", gas.Target{}, place(0, 0, 0), place(6, 4.5, 0), true},
			"a sphere under the storey":    {"Nova", gas.Target{}, place(-15, 0, 0), place(-14, 3, 0), false},
			"an area aimed level, uphill":  {"Rain", gas.Target{Point: place(6, 0, 0)}, place(-2, 0, 0), place(6, 4.5, 0), true},
			"an area aimed level, down":    {"Rain", gas.Target{Point: place(-2, 4.5, 0)}, place(6, 4.5, 0), place(-2, 0, 0), true},
			"an area aimed into the slope": {"Rain", gas.Target{Point: place(4, 2, 0)}, place(-2, 0, 0), place(4, 3, 0), true},
		} {
			h := start(c.a, c.b)
			h.try(c.ability, c.target, gas.OK)
			for range 90 {
				h.Step()
			}
			assert.Equal(t, c.hits, h.Entity(bob).Current("Health") < num(100), name)
		}
	})
}

func TestAShotStopsAtASolidAndClearsLowCover(t *testing.T) {
	for height, health := range map[float64]float64{0.8: 90, 1.1: 100} {
		solids := meshes.Floor(-9, -9, 9, 9, 0) + meshes.Box(point{0, 0, -1}, point{1, height, 1})
		h := standApart(t, levelRules(t, levelGame, "", solids), place(-5, 0, 0), place(5, 0, 0))
		h.try("Shoot", east, gas.OK)
		h.through(30).is(bob, "Health", health)
	}
}

func TestADashFollowsTheFloor(t *testing.T) {
	onLevels(t, hill, func(_ *testing.T, start func(a, b gas.Vec) *harness) {
		h := start(place(4, 3, 0), place(-25, 0, 0))
		h.try("Dash", east, gas.OK)
		h.through(6).isAbout(alice, place(8, 6, 0), "at the crest")
		h.through(12).isAbout(alice, place(12, 3, 0), "beyond it")

		h = start(place(-6, 0, 0), place(-25, 0, 0))
		h.try("Blink", west, gas.OK)
		h.isAbout(alice, place(-14, 0, 0), "under the storey")

		h = start(place(-14, 3, 0), place(-12, 3, 0))
		h.try("Shove", atBob, gas.OK)
		h.through(6).isAbout(bob, place(-8, 0, 0), "an NPC that is pushed off the storey")
		h.do(h.Claim(alice, place(-14, 3, 0), gas.Vec{}))
		h.try("Blink", east, gas.OK)
		h.isAbout(alice, place(-6, 3, 0), "a player who leaves it")
	})
}

func TestADashInTheTown(t *testing.T) {
	for kind, s := range map[string]site{
		"ground": {ground: townGround(0)}, "solids": {solids: townSolids()}, "both": {ground: townGround(0), solids: townSolids()},
		"walls": {yaml: townWalls(), ground: townGround(0)},
	} {
		rules := levelRules(t, levelGame+s.yaml, s.ground, s.solids)
		for name, c := range map[string]struct {
			from, want gas.Vec
			way        gas.Target
		}{
			"up the stairs":   {place(3, 0, 0), place(-5, 3, 0), west},
			"down the stairs": {place(-5, 3, 0), place(3, 0, 0), east},
			"over the kerb":   {place(-5, 0, -8), place(3, 0, -8), east},
			"at a thin wall":  {place(2, 0, -6), place(5, 0, -6), east},
			"at the crate":    {place(2, 0, 5), place(5, 0, 5), east},
			"along a wall":    {place(0, 0, 14), place(8, 0, 14), east},
		} {
			h := standApart(t, rules, c.from, place(10, 0, 10))
			h.try("Blink", c.way, gas.OK)
			h.isAbout(alice, c.want, name+", on "+kind)
			assert.False(t, rules.InWall(h.Entity(alice).Position(), num(0.5)))
		}
	}
}

func TestTheServersMovesRespectTheLevel(t *testing.T) {
	onLevels(t, hill, func(t *testing.T, start func(a, b gas.Vec) *harness) {
		h := start(place(-15, 0, 0), place(4, 2, 0))
		h.isAbout(alice, place(-15, 0, 0), "under the storey")
		h.isAbout(bob, place(4, 3, 0), "out of the hill")
		for range 32 {
			h.do(h.Move(bob, h.Entity(bob).Position().Add(place(0.25, 0, 0)), gas.Vec{}))
		}
		h.isAbout(bob, place(12, 3, 0), "in level steps over the crest")

		h.do(h.Teleport(bob, place(-15, 3, 0), gas.Vec{}))
		h.do(h.Move(bob, place(-15, 1.5, 0), gas.Vec{}))
		require.Greater(t, h.Entity(bob).Position().Y, num(2.4), "through the storey")
	})
}

func TestATeleportIntoAHollowSolidEndsOutside(t *testing.T) {
	h := standApart(t, levelRules(t, "", townGround(0), townSolids()), place(8, 0, 5.5), place(7.5, 2, 5.5))
	h.isAbout(alice, place(9, 0, 5.5), "in the shed")
	h.isAbout(bob, place(7.5, 2, 5.5), "on its roof")
}
