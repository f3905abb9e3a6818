package gas_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

// Screen stands between alice and bob, and Pillar on bob.
const scenes = `
firstScene: Field
scenes:
  Field: {path: Field, ground: 0}
  Screen: {path: Screen, walls: [{box: [4, 4, 0.2], at: [0, 0, 2.5]}]}
  Pillar: {path: Pillar, walls: [{box: [1, 8, 1], at: [0.2, 0, 5]}]}
  Cellar: {path: Cellar, starts: [{at: [0, -6, 0]}]}
  Roof: {path: Roof, ground: 9}
  Stage: {path: Stage, walls: [{box: [4, 2, 4], at: [20, 2, 0]}]}
abilities:
  Zap: {target: {kind: entity, lineOfSight: true}, effects: [Hit]}
  Shoot: {target: direction, effects: [{projectile: Bolt}, {area: Pool}]}
  Roll: {target: direction, effects: [{dash: {distance: 4, duration: 1s}}]}
projectiles: {Bolt: {speed: 1, lifetime: 10s, onEnd: [{effect: Count, to: self}]}}
areas: {Pool: {shape: {sphere: 1}, duration: 10s, onEnd: [{effect: Count, to: self}]}}
`

func TestWallsComeAndGoWithTheirScenes(t *testing.T) {
	h := play(t, scenes)
	rules := h.View().Rules()
	inSight := func() bool { return rules.LineOfSight(vec(0, 0), vec(0, 5)) }
	h.cast("Zap")

	h.ok(h.SetScenes("Field", "Stage", "Screen", "Field", "Screen"))
	require.True(t, inSight(), "it is only queued")
	h.refuse("Zap", gas.NoLineOfSight)
	require.False(t, inSight())
	require.True(t, rules.InWall(vec(0, 2.5), 0))
	require.Less(t, rules.Travel(vec(0, 0), vec(0, 5), num(0.5)).Z, num(2))
	main, additive := h.View().Scenes()
	require.Equal(t, []string{"Field", "Screen", "Stage"}, append([]string{main}, additive...))

	h.ok(h.SetScenes("Field", "Stage"))
	h.cast("Zap")
	require.True(t, inSight())
	require.EqualError(t, h.SetScenes("Field", "Moon"), `the game has no scene "Moon"`)
}

func TestRulesNeverAnswerForTheWrongScenes(t *testing.T) {
	rules := parse(t, common+scenes)
	first, second := newWorld(t, rules, 1, gas.Extensions{}), newWorld(t, rules, 1, gas.Extensions{})
	require.NoError(t, first.SetScenes("Screen"))
	first.Step()
	at := vec(0, 2.5)
	require.True(t, first.View().Rules().InWall(at, 0))
	require.False(t, second.View().Rules().InWall(at, 0))
	require.False(t, newWorld(t, first.View().Rules(), 1, gas.Extensions{}).View().Rules().InWall(at, 0))
	require.Panics(t, func() { rules.InWall(at, 0) })

	screened, err := second.View().Rules().WithScenes("Field", "Screen")
	require.NoError(t, err)
	require.True(t, screened.InWall(at, 0))
	require.False(t, second.View().Rules().InWall(at, 0))
}

func TestWhatIsInFlightEndsWithTheMainScene(t *testing.T) {
	for name, end := range map[string]func(*harness) error{
		"another scene": func(h *harness) error { return h.SetScenes("Stage", "Field") },
		"a restart":     func(h *harness) error { return h.ClearObjects() },
	} {
		t.Run(name, func(t *testing.T) {
			h := play(t, scenes)
			h.cast("Shoot")
			h.do(h.SetScenes("Field", "Stage"))
			h.happened(gas.ObjectRemoved, "")
			h.do(end(h))
			h.happened(gas.ObjectRemoved, "", 2, 2)
			require.Equal(t, gas.Cancelled, h.events(gas.ObjectRemoved, "Bolt")[0].Reason)
			h.through(400).is(alice, "Stat", 100)
		})
	}
}

func TestANewWallPutsBodiesBesideIt(t *testing.T) {
	h := play(t, scenes)
	leaver := h.spawn("Hero", "", 0, 5)
	h.step()
	h.ok(h.Despawn(leaver))
	h.ok(h.SetScenes("Field", "Pillar"))
	late := h.spawn("Hero", "", 0, 5)
	h.step()
	require.Equal(t, []gas.EntityID{bob}, h.whom(gas.Teleported, ""))
	h.standsAt(bob, -0.8, 5)
	h.standsAt(late, -0.8, 5)
}

func TestANewWallEndsADashThatWouldCrossIt(t *testing.T) {
	h := play(t, scenes)
	h.cast("Roll")
	h.at(3).do(h.SetScenes("Field", "Stage"))
	h.at(6).do(h.SetScenes("Field", "Screen"))
	h.through(40).standsAt(alice, 0, 0.8)
}

func TestTheGroundIsTheLowestThatALoadedSceneHas(t *testing.T) {
	for want, loaded := range map[float64][][]string{
		0:  {{"Field"}, {"Field", "Roof"}, {"Screen"}},
		-6: {{"Field", "Cellar"}, {"Cellar", "Screen"}},
		9:  {{"Roof", "Screen"}, {"Screen", "Roof"}},
	} {
		for _, names := range loaded {
			h := play(t, scenes)
			h.do(h.Claim(alice, vec(0, 0), gas.Vec{})) // so that the ground holds her
			h.do(h.SetScenes(names[0], names[1:]...))
			require.Equal(t, num(want), h.through(300).Entity(alice).Position().Y, names)
			require.Zero(t, h.Entity(bob).Position().Y, "the server moves bob")
		}
	}
}

func TestAGroundThatRisesLiftsAFlier(t *testing.T) {
	h := play(t, scenes+"units: {Bat: {fly: true}}")
	h.ok(h.SetScenes("Field", "Cellar"))
	bat, err := h.Spawn(gas.Spawn{Unit: "Bat", Position: gas.Vec{X: num(9), Y: num(-4)}})
	h.do(err)
	h.do(h.SetScenes("Field"))
	h.standsAt(bat, 9, 0)
}

func TestAPlayerFallsWhenItsFloorIsUnloaded(t *testing.T) {
	h := play(t, scenes)
	onStage := gas.Vec{X: num(20), Y: num(3)}
	h.ok(h.SetScenes("Field", "Stage"))
	h.do(h.Teleport(alice, onStage, gas.Vec{}))
	h.do(h.Claim(alice, onStage, gas.Vec{}))
	require.Equal(t, onStage, h.through(200).Entity(alice).Position())
	h.do(h.SetScenes("Field"))
	h.through(400).standsAt(alice, 20, 0)
}

func TestAChangeOfTeamEndsWhatRestsOnTheOldSides(t *testing.T) {
	const game = `
abilities:
  Rally: {kind: toggle, effects: [{effect: Wet, tied: true, team: ally, shape: {sphere: 9}}]}
  Drain: {kind: channel, duration: 5s, target: {kind: entity, team: enemy}}`
	const carol = 3
	for name, change := range map[string]func(*harness) error{
		"the source's": func(h *harness) error { return h.SetTeam(alice, "blue") },
		"the targets'": func(h *harness) error {
			h.ok(h.SetTeam(bob, "red"))
			return h.SetTeam(carol, "")
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := play(t, game)
			h.spawn("Hero", "red", 1, 0)
			h.cast("Rally")
			h.cast("Drain")
			require.Len(t, h.stacks(carol, "Wet"), 1)
			h.do(change(h))
			require.Empty(t, h.stacks(carol, "Wet"))
			h.ended("Drain", 2, gas.BadTarget)
			require.Equal(t, h.Entity(bob).Team(), h.Entity(alice).Team())
			require.EqualError(t, h.SetTeam(alice, "green"), `the game has no team "green"`)
		})
	}
}

// The time must not grow with the number of walls.
func BenchmarkLoadingAScene(b *testing.B) {
	for _, walls := range []int{10, 3000} {
		b.Run(strconv.Itoa(walls), func(b *testing.B) {
			var yaml strings.Builder
			yaml.WriteString("firstScene: A\nscenes:\n  A: {path: A}\n  B:\n    path: B\n    walls:\n")
			for i := range walls {
				fmt.Fprintf(&yaml, "    - {sphere: 1, at: [%d, 0, 0]}\n", 10+3*i)
			}
			h := play(b, yaml.String())
			for b.Loop() {
				h.ok(h.SetScenes("A", "B"))
				h.ok(h.SetScenes("A"))
				h.Step()
			}
		})
	}
}
