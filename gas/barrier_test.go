package gas_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

// barrierGame is joined to the examples of docs/walls.md.
const barrierGame = `
units:
  Runner: {movement: server, attributes: {Health: 100, Speed: 6}}
  Bearer: {attributes: {Health: 100, Speed: 5}, wall: {box: [3, 2, 0.2], at: [0, 1, 0.4]}, abilities: [Shoot, Leap]}
  Plate: {wall: {box: [4, 0.2, 4], at: [0, 0.1, 0]}}
  Long: {attributes: {Health: 100}, wall: {box: [40, 3, 1], at: [0, 1.5, 0]}}
projectiles:
  Arrow: {speed: 30, range: 20, onHit: [Hit]}
  Seeker: {speed: 30, range: 20, homing: true, onHit: [Hit]}
  Ghost: {speed: 30, range: 20, throughWalls: true, maxHits: 5, onHit: [Hit]}
effects:
  Shove: {onApply: [{knockback: {distance: 4, duration: 10 ticks}}]}
abilities:
  Shoot: {target: direction, effects: [{projectile: Arrow}]}
  Seek: {target: entity, effects: [{projectile: Seeker}]}
  Haunt: {target: direction, effects: [{projectile: Ghost}]}
  Zap: {target: {kind: entity, range: 6, lineOfSight: true}, effects: [Hit]}
  Nova: {effects: [{effect: Hit, shape: {sphere: 6}}]}
  Beam: {target: direction, effects: [{effect: Hit, shape: {ray: {length: 30}}}]}
  Sweep: {target: direction, effects: [{effect: Hit, shape: {cone: {radius: 4, angle: 60}}}]}
  Leap: {target: direction, effects: [{dash: {distance: 10, duration: 10 ticks}}]}
  Barge: {target: entity, effects: [Opened, {dash: {distance: 10}, yaw: 360}]}
`

func playWalls(t testing.TB, more string) *harness { return play(t, wallsGame(t, more)) }

func wallsGame(t testing.TB, more string) string {
	t.Helper()
	page, err := os.ReadFile("../docs/walls.md")
	require.NoError(t, err)
	documents := []string{barrierGame}
	for _, example := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllSubmatch(page, -1) {
		documents = append(documents, string(example[1]))
	}
	if more != "" {
		documents = append(documents, more)
	}
	return strings.Join(documents, "---\n")
}

// put spawns a unit with no team.
func (h *harness) put(unit string, x, z float64) gas.EntityID {
	id := h.spawn(unit, "", x, z)
	h.step()
	return id
}

func (h *harness) standsNear(id gas.EntityID, x, z float64) {
	h.t.Helper()
	at := h.Entity(id).Position()
	require.Less(h.t, at.Sub(vec(x, z)).Len(), num(0.03), "entity %d is at %v at tick %d", id, at, h.now())
}

func (h *harness) wait(ticks int) { h.through(h.now() + ticks) }

func (h *harness) iceAt(x, z float64) { h.try("RaiseIce", gas.Target{Point: vec(x, z)}, gas.OK) }

func TestADoorStopsEverythingUntilItIsOpened(t *testing.T) {
	h := playWalls(t, "")
	door := h.put("Door", 0, 2)
	require.True(t, h.Entity(door).IsWall())
	require.False(t, h.View().Rules().LineOfSight(vec(0, 0), vec(0, 5)))
	require.False(t, h.Entity(alice).HasLineOfSight(bob))
	require.True(t, h.Entity(alice).HasLineOfSight(door))
	h.refuse("Zap", gas.NoLineOfSight)
	h.cast("Nova")
	h.cast("Shoot")
	h.at(30).walkTo(0, 3)
	h.standsNear(alice, 0, 1.25)
	h.do(h.Move(alice, vec(0, 3), gas.Vec{}))
	h.standsNear(alice, 0, 1.25)
	h.is(bob, "Health", 100)

	h.at(60).try("OpenDoor", gas.Target{Entity: door}, gas.OK)
	require.False(t, h.Entity(door).IsWall())
	h.cast("Shoot")
	h.cast("Zap")
	h.at(90).walkTo(0, 3)
	h.standsAt(alice, 0, 3)
	h.is(bob, "Health", 80)
	require.False(t, h.through(149).Entity(door).IsWall())
	require.True(t, h.through(150).Entity(door).IsWall())
}

func TestAWallIsTurnedWithItsEntity(t *testing.T) {
	h := playWalls(t, "")
	door, err := h.Spawn(gas.Spawn{Unit: "Door", Position: vec(10, 0), Facing: vec(1, 0)})
	h.do(err)
	rules := h.View().Rules()
	require.True(t, rules.InWall(vec(10, 1.9), 0))
	require.False(t, rules.InWall(vec(11.9, 0), 0))
	h.do(h.Move(door, vec(10, 0), vec(0, 1)))
	require.True(t, rules.InWall(vec(11.9, 0), 0))
	h.do(h.Despawn(door))
	require.False(t, rules.InWall(vec(10, 0), 0))
	require.Same(t, engine(h.World).Scenery, engine(h.World).Terrain)
}

func TestAGateOpensForItsTeam(t *testing.T) {
	h := playWalls(t, "")
	gate := h.spawn("Gate", "red", 0, 7)
	require.True(t, h.through(30).Entity(gate).IsWall(), "bob is an enemy")
	h.walkTo(0, 4)
	h.wait(7)
	for range 60 {
		require.False(t, h.Entity(gate).IsWall())
		h.step()
	}
	h.walkTo(0, 0)
	h.wait(31)
	require.True(t, h.Entity(gate).IsWall())
}

func TestCoverTakesShotsUntilItBreaks(t *testing.T) {
	h := playWalls(t, "")
	crate := h.put("Crate", 0.9, 3) // the shots miss its body
	for _, ability := range []string{"Shoot", "Seek", "Shoot", "Shoot"} {
		h.cast(ability)
		h.wait(10)
	}
	require.True(t, h.Entity(crate).Dead())
	h.is(bob, "Health", 90)

	h.do(h.Teleport(bob, vec(0.9, 3.2), gas.Vec{}))
	h.wait(300)
	require.True(t, h.Entity(crate).IsWall())
	h.standsNear(bob, 0.9, 4)
}

func TestAWallIsReachedAtItsEdge(t *testing.T) {
	h := playWalls(t, "walls: [{box: [1, 4, 3], at: [8, 0, 1]}]")
	long := h.put("Long", 18, 3) // its body is far off, and hidden
	h.try("Zap", gas.Target{Entity: long}, gas.OK)
	h.cast("Nova")
	h.cast("Sweep")
	h.try("Beam", gas.Target{Direction: vec(1, 1)}, gas.OK)
	h.is(long, "Health", 60)
	h.is(bob, "Health", 100)

	h.try("Sweep", gas.Target{Direction: vec(0, -1)}, gas.OK)
	h.try("Beam", gas.Target{Direction: vec(-1, 1)}, gas.OK)
	h.is(long, "Health", 60)
	h.cast("Haunt")
	h.wait(10)
	h.is(long, "Health", 50)
	h.is(bob, "Health", 90)

	h.do(h.Teleport(alice, vec(0, -4), gas.Vec{}))
	h.try("Zap", gas.Target{Entity: long}, gas.OutOfRange)
}

func TestAWallNeverStopsItsOwnEntity(t *testing.T) {
	h := playWalls(t, "")
	bearer := h.put("Bearer", 0, 2)
	h.standsAt(bearer, 0, 2)
	h.activate(bearer, "Shoot", atBob)
	h.wait(10)
	h.is(bob, "Health", 90)
	h.activate(bearer, "Leap", atBob)
	h.wait(12)
	h.standsAt(bearer, 0, 12)
	require.True(t, h.View().Rules().InWall(vec(0, 12.4), 0))
}

func TestAFixedWallIsMovedOnlyByGoCode(t *testing.T) {
	h := playWalls(t, "walls: [{box: [2, 4, 2], at: [3, 0, 2]}]")
	door := h.put("Door", 2, 2)
	h.applyFrom(alice, door, "Shove")
	h.iceAt(2, 2)
	h.wait(12)
	h.standsAt(door, 2, 2)
	h.do(h.Move(door, vec(3, 2), gas.Vec{}))
	h.standsAt(door, 3, 2)
}

func TestAnIceWallPutsOutAndChillsThoseThatItRisesOn(t *testing.T) {
	h := playWalls(t, "")
	runner, behind := h.put("Runner", 1, 4.9), h.put("Hero", -1, 7)
	h.iceAt(0, 4.95)
	h.standsNear(bob, 0, 5.95)
	h.standsNear(runner, 1, 3.95)
	require.ElementsMatch(t, []gas.EntityID{bob, runner, behind}, h.whom(gas.EffectApplied, "Chill"))
	for o := range h.View().Objects() {
		require.True(t, o.Wall)
	}
	h.refuse("Zap", gas.NoLineOfSight)
	h.wait(120)
	h.cast("Zap")
	require.Len(t, h.events(gas.Teleported, "Hero"), 1)
}

func TestNobodyIsPutThroughAnotherWall(t *testing.T) {
	for _, unit := range []string{"Hero", "Runner"} {
		h := playWalls(t, "")
		h.put("Door", 0, 10)
		body := h.put(unit, 0, 9.2)
		h.iceAt(0, 9)
		h.standsNear(body, 0, 8)
	}
}

func TestOneWithNoWayOutStaysUntilAWallFalls(t *testing.T) {
	h := playWalls(t, `
walls:
  - {box: [4, 4, 1], at: [0, 0, 3.9]}
  - {box: [1, 4, 4], at: [-1.1, 0, 5]}
  - {box: [1, 4, 4], at: [1.1, 0, 5]}`)
	door := h.put("Door", 0, 5.9)
	h.iceAt(0, 5)
	h.standsAt(bob, 0, 5)
	h.apply(door, "Opened")
	h.standsNear(bob, 0, 6)
}

func TestWhatIsPutIntoAWallEndsBesideIt(t *testing.T) {
	h := playWalls(t, "")
	h.put("Door", 10, 0)
	h.standsNear(h.put("Hero", 10, 0.1), 10, 0.75)
	h.standsNear(h.put("Runner", 10, -0.1), 10, -0.75)
	h.do(h.Teleport(bob, vec(11.9, 0), gas.Vec{}))
	h.standsNear(bob, 12.5, 0)
	h.do(h.Move(alice, vec(9, -0.2), gas.Vec{}))
	h.standsNear(alice, 9, -0.75)
}

func TestAMotionEndsAtAWallThatRisesInItsWay(t *testing.T) {
	h := playWalls(t, "")
	h.try("Leap", gas.Target{Direction: vec(1, 0)}, gas.OK)
	h.wait(2)
	_, err := h.Spawn(gas.Spawn{Unit: "Door", Position: vec(7.75, 0), Facing: vec(1, 0)})
	h.do(err)
	require.InDelta(t, 4, h.through(4).Entity(alice).Position().X.Float64(), 0.35, "it keeps its speed")
	h.through(7).standsNear(alice, 7, 0)
	require.Zero(t, h.Entity(alice).Motion())
}

func TestAnActionMeetsTheWallsThatTheOneBeforeHasLeft(t *testing.T) {
	h := playWalls(t, "")
	h.try("Barge", gas.Target{Entity: h.put("Door", 0, 2)}, gas.OK)
	h.standsAt(alice, 0, 10)
}

func TestWhatStoodOnAWallFallsWithIt(t *testing.T) {
	h := playWalls(t, "")
	runner := h.put("Runner", 1, 5)
	plate := h.put("Plate", 0, 5)
	for _, id := range []gas.EntityID{bob, runner} {
		require.InDelta(t, 0.2, h.Entity(id).Position().Y.Float64(), 0.001)
	}
	h.do(h.Despawn(plate))
	h.standsAt(bob, 0, 5)
	h.standsAt(runner, 1, 5)

	crate := h.put("Crate", 0, 1.5)
	onTop := gas.Vec{Y: num(1.5), Z: num(1.5)}
	h.at(60).do(h.Claim(alice, gas.Vec{Y: num(1.5)}, gas.Vec{}))
	h.do(h.Claim(alice, onTop, gas.Vec{}))
	require.Equal(t, onTop, h.through(200).Entity(alice).Position())
	h.apply(crate, "Kill")
	h.through(300).standsNear(alice, 0, 1.5)
}

// BenchmarkStillWalls has 100 bodies walk among walls that do not change. Compare its cases.
func BenchmarkStillWalls(b *testing.B) {
	for _, doors := range []int{0, 100} {
		for _, walkers := range []int{0, 100} {
			b.Run(fmt.Sprintf("doors=%d/walkers=%d", doors, walkers), func(b *testing.B) {
				h := playWalls(b, "")
				var bodies []gas.EntityID
				for i := range doors {
					h.spawn("Door", "", float64(i%10*10), float64(i/10*10+15))
				}
				for i := range walkers {
					bodies = append(bodies, h.spawn("Hero", "", float64(i%10*10), float64(i/10*10+10)))
				}
				h.Step()
				for way := 0.1; b.Loop(); way = -way {
					for _, id := range bodies {
						h.ok(h.Move(id, h.Entity(id).Position().Add(vec(way, 0)), gas.Vec{}))
					}
					h.Step()
				}
			})
		}
	}
}

func BenchmarkADoorAmongAHundred(b *testing.B) {
	h := playWalls(b, "")
	var door gas.EntityID
	for i := range 100 {
		door = h.spawn("Door", "", float64(i%10*10), float64(i/10*10+15))
	}
	for b.Loop() {
		h.ok(h.Apply(gas.Application{Effect: "Opened", Target: door}))
		h.ok(h.RemoveEffect(door, "Opened"))
		h.Step()
	}
}
