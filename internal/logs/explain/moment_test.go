package explain

import (
	"testing"

	"github.com/gasmirror/gasmirror/gas"
)

func TestMotionsAndObjectsAreExplained(t *testing.T) {
	const (
		zone  = "abilities: {A: {target: point, effects: [{area: Z}]}, B: {effects: [{detonate: Z}]}}\nareas: {Z: {shape: {sphere: 1}, "
		shot  = "abilities: {A: {target: direction, effects: [{projectile: P}]}}\nprojectiles: {P: {speed: 30, range: 9, onHit: Hit"
		parry = "effects: {Parry: {duration: 1s, reflects: true}}\n"
	)
	withCy := after(func(r *room) {
		r.join("Cy", "blue", 3, 5)
		r.run(1)
	})
	parrying := after(func(r *room) { must(0, r.Apply(gas.Application{Effect: "Parry", Source: bo, Target: bo})) })
	playScenes(t, []scene{
		{"contact", "abilities: {A: {target: direction, effects: [{dash: {distance: 9, duration: 300ms, stopOnContact: true, onContact: Hit}}]}}", nil, "",
			lines("Ada made contact with Bo, and stopped at (0, 0, 4)")},
		{"wall", "abilities: {A: {effects: [{yaw: 90, dash: {distance: 9, duration: 300ms, onEnd: [{effect: SetRage, magnitude: blocked}]}}]}}\n" +
			"effects: {SetRage: {modifiers: [{attribute: Power, add: caller.Magnitude}]}}", nil, "",
			lines("the motion of Ada ended at (2, 0, 0), at a wall")},
		{"stay", zone + "duration: 1s, onEnter: [{effect: Stun, tied: true}]}}", nil, "",
			lines("Bo entered Z at (0, 0, 5)", "it went with the stay in the area that it was tied to", "Bo left Z, which had ended")},
		{"trap", zone + "duration: infinite, maxHits: 1}}", nil, "",
			lines("placed Z at (0, 0, 5) until it is removed", "Z ended at (0, 0, 5): it had had its last entry")},
		{"detonated", zone + "duration: 3s}}", before(func(r *room) { r.cast("B") }), "", lines("Z ended at (0, 0, 5): it was detonated by Ada")},
		{"chain", "abilities: {A: {target: entity, effects: [{effect: Hit, chain: {hops: 2, range: 4}}]}}", withCy, "",
			lines("hop 1 went from Bo to Cy, the nearest new one within 4", "no hop 2: nobody new that it could take was in sight within 4 of Cy")},
		{"glaive", shot + ", chain: {hops: 1, range: 4}}}", withCy, "",
			lines("hop 1 went from Bo to Cy, the nearest new one within 4", "P ended at (0, 0, 4.5): it went on to its next target")},
		{"parried", parry + shot + "}}", parrying, "", lines("P ended at (0, 0, 4.5): it was reflected by the Parry of Bo")},
		{"places", "abilities: {A: {effects: [{returnTo: Home}, {remember: Home}, {returnTo: Home}]}}", nil, "",
			lines("Ada remembers no place Home to return to", "Ada remembered (0, 0, 0) as Home", "put Ada at (0, 0, 0)")},
	})
}
