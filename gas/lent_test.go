package gas_test

import (
	"fmt"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"

	"github.com/gasmirror/gasmirror/gas"
)

func TestALentTriggerHearsWhatEndsItsLender(t *testing.T) {
	for name, c := range map[string]struct {
		trigger, lender string
		effects         []string
		fired           float64
	}{
		"death":                      {"event: Event.Death", "", []string{"Kill"}, 1},
		"the hit that breaks it":     {"event: Struck", "shield: {attribute: Health, amount: 5}", []string{"Twice"}, 1},
		"both hits that break it":    {"event: Struck", "shield: {attribute: Health, amount: 15}", []string{"Twice"}, 2},
		"death through its shield":   {"event: Event.Death", "shield: {attribute: Health, amount: 5}", []string{"Kill"}, 1},
		"a dispel":                   {"event: Struck", "tags: Buff", []string{"Purge"}, 1},
		"not a hit after the dispel": {"event: Struck", "tags: Buff", []string{"PurgeThenStrike"}, 0},
		"its expiry":                 {"event: Struck", "onExpire: [{event: Struck}]", nil, 1},
		"the loss of its tag":        {"tagLost: Buff", "grants: Buff", nil, 1},
		"the tag that removes it":    {"tagGained: State.Wet", "removeWhen: {all: State.Wet}", []string{"Wet"}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			h := play(t, fmt.Sprintf(`
tags: [Buff]
abilities: {Answer: {trigger: {%s}, whileDead: true, effects: [Count]}}
effects:
  Lender: {duration: 1s, abilities: [Answer], %s}
  Strike: {modifiers: [{attribute: Health, add: -10}], events: [Struck]}
  Twice: {onApply: [Strike, Strike]}
  Purge: {dispels: Buff, events: [Struck]}
  Cleanse: {dispels: Buff}
  PurgeThenStrike: {onApply: [Cleanse, Strike]}`, c.trigger, c.lender))
			h.apply(bob, "Lender")
			h.applyFrom(alice, bob, c.effects...)
			h.through(40).is(bob, "Stat", 100+c.fired)
		})
	}
}

func TestATriggerThatDispelsItsLenderFiresOnce(t *testing.T) {
	h := play(t, `
abilities: {Parry: {trigger: {event: Struck}, effects: [Spend, Count]}}
effects:
  Guard: {duration: 1s, tags: Buff, abilities: [Parry]}
  Spend: {dispels: Buff}
  Flurry: {onApply: [{event: Struck}, {event: Struck}]}`)
	h.apply(bob, "Guard", "Flurry")
	h.is(bob, "Stat", 101)
}

func TestEachRestartOfAnEffectNamesItsTriggersAnew(t *testing.T) {
	// The two effects switch each other on and off whenever their carrier is looked at.
	h := play(t, `
abilities: {Answer: {trigger: {tagLost: Hot}}}
effects:
  Heat: {duration: 5 ticks, abilities: [Answer], stacking: {by: target, expiry: restart}}
  Fire: {duration: infinite, grants: Hot, ongoing: {none: Cold}}
  Frost: {duration: infinite, grants: Cold, ongoing: {all: Hot}}`)
	h.apply(bob, "Heat", "Fire", "Frost")
	ticks, guids := map[gas.Tick]bool{}, map[uuid.UUID]bool{}
	for _, ev := range h.through(20).events(gas.AbilityActivated, "Answer") {
		assert.False(t, guids[ev.GUID], "at tick %d", ev.Tick)
		ticks[ev.Tick], guids[ev.GUID] = true, true
	}
	assert.Greater(t, len(ticks), 3)
}
