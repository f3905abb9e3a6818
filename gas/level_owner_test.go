package gas_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/controller"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

var (
	levelFolder = flag.String("levels", "", "a folder of OBJ grounds for the honest player, with any solids in its folder solids")
	playSeconds = flag.Int("seconds", 90, "how long the honest player runs about each level")
)

type point = meshes.Point

func place(x, y, z float64) gas.Vec { return gas.Vec(meshes.At(x, y, z)) }

// levelRules loads a game with either mesh, or both.
func levelRules(t testing.TB, yaml string, ground, solids meshes.OBJ) *gas.Rules {
	t.Helper()
	if ground != "" {
		yaml += "\nground: ground.obj"
	}
	if solids != "" {
		yaml += "\nsolids: solids.obj"
	}
	game, err := ruleset.Load(meshes.Game(common+yaml, ground, solids))
	require.NoError(t, err)
	return game.Rules
}

// The town is a walled square. A terrace 3 high has stairs to the east, a ramp to the west and a balcony to the north.
// A crate, and a shed that can be reached from it, have no ground on them.
func townBoxes() [][2]point {
	boxes := [][2]point{
		{{-15, -1, -15}, {15, 0, 15}},
		{{-15, 0, -15}, {-14.5, 9, 15}}, {{14.5, 0, -15}, {15, 9, 15}}, {{-15, 0, -15}, {15, 9, -14.5}}, {{-15, 0, 14.5}, {15, 9, 15}},
		{{-8.5, 0, -3.5}, {-3.5, 3, 3.5}},    // the terrace
		{{-7.5, 2.8, 3.5}, {-4.5, 3, 9.5}},   // the balcony
		{{5.5, 0, 4.5}, {6.5, 1, 5.5}},       // the crate
		{{6.5, 0, 4.5}, {8.5, 2, 6.5}},       // the shed
		{{5.5, 0, -10.5}, {5.7, 4, -4.5}},    // a thin wall
		{{-2.5, 0, -9.5}, {1.5, 0.25, -7.5}}, // a kerb
	}
	for step := range 14 {
		x, y := -3.5+float64(step)/3, 2.8-0.2*float64(step)
		boxes = append(boxes, [2]point{{x, 0, -1.5}, {x + 1.0/3, y, 1.5}})
	}
	return boxes
}

var townRamp = meshes.Ramp(-12.5, -1.5, -8.5, 1.5, 0, 3) +
	meshes.Face(point{-12.5, 0, -1.5}, point{-8.5, 0, -1.5}, point{-8.5, 3, -1.5}) + meshes.Face(point{-12.5, 0, 1.5}, point{-8.5, 0, 1.5}, point{-8.5, 3, 1.5})

func townSolids() meshes.OBJ {
	solids := townRamp
	for _, box := range townBoxes() {
		solids += meshes.Box(box[0], box[1])
	}
	return solids
}

func townWalls() string {
	var walls []string
	for _, b := range townBoxes() {
		low, high := b[0], b[1]
		walls = append(walls, fmt.Sprintf("{box: [%.4f, %.4f, %.4f], at: [%.4f, %.4f, %.4f]}",
			high[0]-low[0], high[1]-low[1], high[2]-low[2], (high[0]+low[0])/2, (high[1]+low[1])/2, (high[2]+low[2])/2))
	}
	return "walls: [" + strings.Join(walls, ", ") + "]"
}

// townGround is as a bake would make it: half a unit short of every wall and ledge, and off in height.
func townGround(off float64) meshes.OBJ {
	holes := [][4]float64{{-9, -4, -3, 4}, {-3, -2, 1, 2}, {-12, -2, -9, 2}, {5, 4, 9, 7}, {5, -11, 6, -4}}
	ground := meshes.Floor(-8, -3, -4, 3, 3+off) + meshes.Floor(-7, 3, -5, 9, 3+off) + meshes.Floor(-8.5, -1, -8, 1, 3+off) +
		meshes.Floor(-4, -1, -3.5, 1, 3+off) + meshes.Ramp(-3.5, -1, 1, 1, 3+off, 0.2+off) + meshes.Ramp(-12, -1, -8.5, 1, 0.37+off, 3+off)
	for x := -14.0; x < 14; x++ {
		for z := -14.0; z < 14; z++ {
			if !slices.ContainsFunc(holes, func(h [4]float64) bool { return h[0] <= x && x < h[2] && h[1] <= z && z < h[3] }) {
				ground += meshes.Floor(x, z, x+1, z+1, off)
			}
		}
	}
	return ground
}

// site is a level as the server has it, and as the player's machine does.
type site struct {
	yaml           string
	ground, solids meshes.OBJ
	real           meshes.OBJ
	realOff        float64 // how much higher the real one is than written
}

func sites(t *testing.T) map[string]site {
	town, hills := townSolids(), meshes.Terrain(3, 20, 0)
	all := map[string]site{
		"town, solids":      {solids: town, real: town},
		"town, ground high": {ground: townGround(0.24), real: town},
		"town, ground low":  {ground: townGround(-0.24), real: town},
		"town, both":        {ground: townGround(0.24), solids: town, real: town},
		"town of walls":     {yaml: townWalls(), ground: townGround(0.1), solids: townRamp, real: town},
		"hills, solids":     {solids: hills, real: hills},
		"hills, ground":     {ground: meshes.Terrain(3, 20, 0.1), real: hills, realOff: -0.24},
		"storeys, ground":   {ground: meshes.Storeys(), real: meshes.Storeys(), realOff: 0.24},
	}
	if *levelFolder == "" {
		return all
	}
	grounds := meshes.InFolder(t, *levelFolder)
	for name, ground := range grounds {
		all[name+", ground"] = site{ground: ground, real: ground, realOff: -0.24}
		all[name+", both"] = site{ground: ground, solids: ground, real: ground}
	}
	for name, solids := range meshes.InFolder(t, filepath.Join(*levelFolder, "solids")) {
		all[name+", solids"] = site{solids: solids, real: solids}
		if ground := grounds[name]; ground != "" {
			all[name+", with its solids"] = site{ground: ground, solids: solids, real: solids}
		}
	}
	return all
}

// runner is an honest player who runs and jumps about, and whose reports are rounded and sometimes lost.
type runner struct {
	controller.Capsule
	random    *rand.Rand
	triangles []controller.Triangle
	lowest    float64
	velocity  controller.Vec
}

func newRunner(s site) *runner {
	r := &runner{random: rand.New(rand.NewPCG(1, 2)), lowest: math.Inf(1)}
	for _, t := range meshes.Level("", s.real).Solids() {
		var corners controller.Triangle
		for i, c := range t {
			corners[i] = controller.Vec{c.X.Float64(), c.Y.Float64() + s.realOff, c.Z.Float64()}
			r.lowest = min(r.lowest, corners[i][1])
		}
		r.triangles = append(r.triangles, corners)
	}
	r.Scene = controller.NewScene(r.triangles)
	return r
}

// respawn looks for room over a triangle that the server would leave a body on.
func (r *runner) respawn(accepts func(gas.Vec) bool) (found bool) {
	for range 10000 {
		t := r.triangles[r.random.IntN(len(r.triangles))]
		r.Capsule = controller.Capsule{Scene: r.Scene, Feet: t[0].Add(t[1]).Add(t[2]).Scale(1.0 / 3).Add(controller.Vec{1: 0.25})}
		if r.Scene.Fits(r.Feet) && accepts(r.report()) {
			return true
		}
	}
	return false
}

func (r *runner) report() gas.Vec {
	round := func(v float64) float64 { return math.Round(v*100) / 100 }
	return place(round(r.Feet[0]), round(r.Feet[1]), round(r.Feet[2]))
}

// tick runs two frames. Now and then it stands for long enough to be taken for one who hovers.
func (r *runner) tick() {
	const speed, jump = 5, 1.5
	standing := r.velocity == controller.Vec{}
	switch roll := r.random.IntN(400); {
	case standing && roll >= 4:
	case roll < 12:
		sin, cos := math.Sincos(r.random.Float64() * 2 * math.Pi)
		r.velocity = controller.Vec{speed * sin, 0, speed * cos}
	case roll < 14:
		r.velocity = controller.Vec{}
	case roll < 26:
		r.Jump(jump)
	}
	r.Move(r.velocity, 1.0/60)
	r.Move(r.velocity, 1.0/60)
}

func TestAnHonestPlayerIsNeverCorrected(t *testing.T) {
	for name, s := range sites(t) {
		t.Run(name, func(t *testing.T) {
			r := newRunner(s)
			if s.ground == "" {
				s.yaml += fmt.Sprintf("\nground: %.2f", r.lowest-20)
			}
			w := newWorld(t, levelRules(t, s.yaml, s.ground, s.solids), 1, gas.Extensions{})
			id, err := w.Spawn(gas.Spawn{Unit: "Hero"})
			require.NoError(t, err)
			terrain := engine(w).Terrain
			isStart := func(at gas.Vec) bool {
				if terrain.Mesh == nil {
					return !terrain.Walls.Overlaps(meshes.At(at.X.Float64(), at.Y.Float64(), at.Z.Float64()), num(0.5))
				}
				_, onGround := terrain.Mesh.Under(meshes.At(at.X.Float64(), at.Y.Float64(), at.Z.Float64()), num(0.1), num(0.6))
				return onGround
			}
			var corrections []string
			var events []gas.Event
			const lifeTicks = 450
			life, lost := 0, 0
			for range *playSeconds * 30 {
				if life--; life <= 0 || r.Feet[1] < r.lowest-10 {
					require.True(t, r.respawn(isStart), "there is no room to stand")
					require.NoError(t, w.Teleport(id, r.report(), gas.Vec{}))
					w.Step()
					life = lifeTicks
				}
				r.tick()
				if lost--; lost < 0 {
					require.NoError(t, w.Claim(id, r.report(), gas.Vec{}))
					if r.random.IntN(20) == 0 {
						lost = r.random.IntN(5)
					}
				}
				before := w.Entity(id).Position()
				w.Step()
				events = w.AppendEvents(events[:0])
				for _, ev := range events {
					if ev.Kind == gas.Teleported && ev.Reason != gas.OK {
						corrections = append(corrections, fmt.Sprintf("%v from %v toward %v, to %v", ev.Reason, before, r.report(), ev.Position))
						life = 0
					}
				}
			}
			assert.Empty(t, strings.Join(corrections[:min(len(corrections), 6)], "\n"), "%d in all", len(corrections))
		})
	}
}

func TestNoCheatGetsThroughALevel(t *testing.T) {
	town, ground := townSolids(), townGround(0)
	for name, c := range map[string]struct {
		from, to    gas.Vec
		needsSolids bool
		// gained reports whether the cheat has worked.
		gained func(at gas.Vec) bool
	}{
		"sinking":                  {place(10, 0, 0), place(10, -5, 0), false, func(at gas.Vec) bool { return at.Y < num(-0.55) }},
		"sinking a little":         {place(10, 0, 0), place(10, -0.4, 0), true, func(at gas.Vec) bool { return at.Y < num(-0.03) }},
		"down through the balcony": {place(-6, 3, 7), place(-6, 0, 7), false, func(at gas.Vec) bool { return at.Y < num(2.4) }},
		"up through the balcony":   {place(-6, 0, 7), place(-6, 3, 7), false, func(at gas.Vec) bool { return at.Y > num(2.5) }},
		"into the ramp":            {place(-13, 0, 0), place(-9, 0, 0), false, func(at gas.Vec) bool { return at.X > num(-10) && at.Y < num(1) }},
		"through a thin wall":      {place(4, 0, -8), place(8, 0, -8), true, func(at gas.Vec) bool { return at.X > num(5.4) }},
		"up a wall":                {place(5, 0, -8), place(5, 4, -8), true, func(at gas.Vec) bool { return at.Y > num(2.85) }},
		"into the sky":             {place(10, 0, 0), place(10, 50, 0), false, func(at gas.Vec) bool { return at.Y > num(2.85) }},
		"into the sky over a gap":  {place(7, 2, 5), place(7, 50, 5), false, func(at gas.Vec) bool { return at.Y > num(7) }},
	} {
		for kind, s := range map[string]site{"ground": {ground: ground}, "solids": {solids: town}, "both": {ground: ground, solids: town}} {
			if c.needsSolids && s.solids == "" {
				continue
			}
			h := playWith(t, levelRules(t, "", s.ground, s.solids), 1, gas.Extensions{})
			// It tries at a creep, at a walk and at once.
			for _, stride := range []float64{0.05, 0.18, 100} {
				h.do(h.Teleport(alice, c.from, gas.Vec{}))
				for range 100 {
					at := h.Entity(alice).Position()
					way := c.to.Sub(at)
					require.NoError(t, h.Claim(alice, at.Add(way.WithLen(min(way.Len(), num(stride)))), gas.Vec{}))
					h.Step()
					require.False(t, c.gained(h.Entity(alice).Position()), "%s, on %s, by %v: at %v", name, kind, stride, h.Entity(alice).Position())
				}
			}
		}
	}
}

func TestNoCheatHoversInALevel(t *testing.T) {
	town, ground := townSolids(), townGround(0)
	for kind, s := range map[string]site{"ground": {ground: ground}, "solids": {solids: town}, "both": {ground: ground, solids: town}} {
		h := playWith(t, levelRules(t, "", s.ground, s.solids), 1, gas.Extensions{})
		for name, c := range map[string]struct {
			at    gas.Vec
			floor float64
		}{
			"over the square":   {place(10, 0.7, 0), 0},
			"under the balcony": {place(-6, 1.2, 7), 0},
			"over the balcony":  {place(-6, 4.5, 7), 3},
			"over the ramp":     {place(-10.5, 3, 0), 1.5},
			"far from a ledge":  {place(0, 3, 8), 0},
		} {
			h.do(h.Teleport(alice, c.at, gas.Vec{}))
			h.do(h.Claim(alice, c.at, gas.Vec{}))
			for range 90 {
				h.Step()
			}
			assert.InDelta(t, c.floor, h.Entity(alice).Position().Y.Float64(), 0.15, "%s, on %s", name, kind)
		}
	}
}

func TestACheatUnderTheLevelIsPutBackOnIt(t *testing.T) {
	h := playWith(t, levelRules(t, "", meshes.Yard(), ""), 1, gas.Extensions{})
	h.at(60).climb(alice, 0, -2)
	h.climb(alice, 4, -2)
	h.isNear(alice, high(4, -2))
	h.through(200).standsAt(alice, 4, 0)
}

// BenchmarkAClaimInALevel checks an honest player's reports on hills, against those of one on flat ground with no level.
func BenchmarkAClaimInALevel(b *testing.B) {
	hills := meshes.Terrain(3, 60, 0)
	for name, s := range map[string]site{
		"none":   {real: meshes.Floor(-60, -60, 60, 60, 0)},
		"ground": {ground: hills, real: hills},
		"solids": {solids: hills, real: hills},
		"both":   {ground: hills, solids: hills, real: hills},
	} {
		b.Run(name, func(b *testing.B) {
			r, reports := newRunner(s), make([]gas.Vec, 300)
			r.Capsule = controller.Capsule{Scene: r.Scene}
			for i := range reports {
				r.tick()
				reports[i] = r.report()
			}
			w := newWorld(b, levelRules(b, "", s.ground, s.solids), 1, gas.Extensions{})
			id, err := w.Spawn(gas.Spawn{Unit: "Hero"})
			require.NoError(b, err)
			b.ReportAllocs()
			for i := 0; b.Loop(); i = (i + 1) % len(reports) {
				if i == 0 {
					require.NoError(b, w.Teleport(id, gas.Vec{}, gas.Vec{}))
				}
				require.NoError(b, w.Claim(id, reports[i], gas.Vec{}))
				w.Step()
			}
		})
	}
}
