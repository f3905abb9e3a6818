package gas_test

import (
	"testing"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// replan gives slowCast's Bolt phases that no kind compiles to.
func replan(t *testing.T, phases ...rules.Phase) *harness {
	r := parse(t, common+slowCast)
	var plan rules.Plan
	for _, phase := range phases {
		plan.Add(phase)
	}
	(*rules.Sealed)(r).Full().Abilities[0].Plan = plan
	return playWith(t, r, 1, gas.Extensions{})
}

func TestAnActivationWaitsInAPhaseAfterItsCommit(t *testing.T) {
	h := replan(t,
		rules.Phase{Length: rules.Constant(num(30)), Rechecks: true},
		rules.Phase{Commits: true},
		rules.Phase{Length: rules.Constant(num(10))},
	)
	h.cast("Bolt")
	h.through(29).is(bob, "Health", 100)
	h.through(30).is(bob, "Health", 90)
	h.at(39).refuse("Bolt", gas.AlreadyActive)
	h.through(60).ended("Bolt", 40, gas.OK)
	h.is(alice, "Mana", 90)
}

func TestAStopCompletesAReleasablePhase(t *testing.T) {
	hold := rules.Phase{Open: true, Releasable: true, Rechecks: true}
	h := replan(t, hold, rules.Phase{Commits: true})
	h.cast("Bolt")
	h.through(99).is(alice, "Mana", 100)
	h.stop("Bolt", gas.OK)
	h.ended("Bolt", 100, gas.OK)
	h.is(alice, "Mana", 90)
	h.is(bob, "Health", 90)

	h = replan(t, hold, rules.Phase{Commits: true})
	h.cast("Bolt")
	h.write(alice, "Mana", 5)
	h.stop("Bolt", gas.OK)
	h.ended("Bolt", 2, gas.Cost)
	h.is(bob, "Health", 100)
}
