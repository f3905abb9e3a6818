package explain

import (
	"testing"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

func TestWallsThatChangeAreNamed(t *testing.T) {
	const door = "units: {Door: {wall: {box: [4, 4, 1]}}}\n"
	const ice = "areas: {Ice: {duration: 2s, wall: {box: [4, 4, 1]}}}\n"
	behindDoor := after(func(r *room) {
		must(r.Spawn(gas.Spawn{Unit: "Door", Position: gas.Vec(vec(-1.5, 3))}))
		r.run(1)
	})
	playScenes(t, []scene{
		{"sight", door + "abilities: {A: {target: {kind: entity, lineOfSight: true}}}", behindDoor, "NoLineOfSight",
			lines("Bo was behind Door 3 (a wall at (-1.5, 0, 3))")},
		{"range", door + "abilities: {A: {target: {kind: entity, range: 2}}}", func(r *room) uuid.UUID {
			id := must(r.Spawn(gas.Spawn{Unit: "Door", Position: gas.Vec(vec(-1.5, 3))}))
			return r.run(1).aim("A", core.Aim{Entity: id})
		}, "OutOfRange", lines("Door 3 was 0.49 beyond a range of 2")},
		{"shot", door + "abilities: {A: {target: direction, effects: [{projectile: P}]}}\nprojectiles: {P: {speed: 30, range: 9, team: ally}}", behindDoor, "",
			lines("P ended at (0, 0, 2.49): it struck Door 3 (a wall at (-1.5, 0, 3))")},
		{"dash", door + "abilities: {A: {target: direction, effects: [{dash: {distance: 4}}]}}", behindDoor, "",
			lines("moved Ada by 2, from (0, 0, 0) to (0, 0, 2): 2 short, because of Door 3 (a wall at (-1.5, 0, 3))")},
		{"shape", ice + "abilities: {A: {target: point, effects: [{area: Ice}, {effect: Hit, shape: {sphere: 9}}]}}", aiming(core.Aim{Point: vec(0, 3)}), "",
			lines("Bo was inside, but behind Ada's Ice (a wall at (0, 0, 3))")},
		{"dash under way", ice + "abilities: {A: {target: point, effects: [{dash: {distance: 4, duration: 1s}}, {area: Ice}]}}", aiming(core.Aim{Point: vec(0, 3)}), "",
			lines("moved Ada by 2, from (0, 0, 0) to (0, 0, 2), over 667 ms: 1 short, because of Ada's Ice (a wall at (0, 0, 3))")},
	})
}
