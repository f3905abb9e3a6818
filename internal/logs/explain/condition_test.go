package explain

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gasmirror/gasmirror/gas"
)

func TestConditionsAreExplainedWithTheirValues(t *testing.T) {
	r := newRoom(t, `
units: {Wolf: {}}
abilities:
  Mighty: {require: source.Power > 99, effects: [Mark]}
  Aimed: {target: entity, require: target.stacks("Mark") > 0, effects: [Mark]}
  Choosy: {target: entity, effects: [{require: "enemies(0.1) > 7", effect: Kill, else: [Frail]}, {chance: 0, effect: Kill}]}
  Brief: {effects: [Fleeting, Mark]}
effects:
  Mark: {duration: 9s}
  Frail: {require: source.Power < 3}
  Fleeting: {duration: 9s, removeWhen: target.stacks("Mark") > 0}
`)
	mighty := r.cast("Mighty")
	aimed := must(r.Activate(ada, "Aimed", gas.Target{Entity: bo}))
	choosy := must(r.Activate(ada, "Choosy", gas.Target{Entity: bo}))
	brief := r.cast("Brief")
	log := r.end()
	assert.Contains(t, textOf(explained(t, log, mighty)), "Ada did not meet 99 < source.Power: 99 < 10 is false")
	assert.Contains(t, textOf(explained(t, log, aimed)), `Ada did not meet 0 < target.stacks("Mark"): 0 < 0 is false`)
	text := textOf(explained(t, log, choosy))
	assert.Contains(t, text, "no Kill for Bo, who did not meet 7 < enemies(0.1): 7 < 0 is false, so its else runs")
	assert.Contains(t, text, "Bo did not meet source.Power < 3: 10 < 3 is false")
	assert.Contains(t, text, "no Kill for Bo, who was passed over by chance")
	assert.Contains(t, textOf(explained(t, log, brief)), `removed: Ada met 0 < target.stacks("Mark"): 0 < 1 is true`)
}
