package gas_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

func TestRulesDescribeAbilities(t *testing.T) {
	r := parse(t, common+`
abilities:
  Volley: {castTime: 1s, charges: {max: 2, refill: 1s}, target: {kind: entities, max: 3, range: 9, lineOfSight: true, team: enemy}}
  Secret: {serverOnly: true, predict: false}`)
	volley, _ := r.Ability("Volley")
	require.Equal(t, gas.AbilityInfo{
		Name: "Volley", Kind: gas.Cast, Requestable: true, Predicted: true, Target: gas.TargetEntities,
		Relations: gas.Enemy, MaxTargets: 3, Range: num(9), LineOfSight: true, MaxCharges: 2,
	}, volley)
	secret, _ := r.Ability("Secret")
	require.False(t, secret.Requestable || secret.Predicted)
	_, ok := r.Ability("Nope")
	require.False(t, ok)
	require.Equal(t, "1.5s", r.Duration(45).String())
	require.Contains(t, r.Attributes(), gas.AttributeInfo{Name: "Mana", Visibility: gas.VisibleToEveryone})
}

func TestAViewShowsEntities(t *testing.T) {
	h := play(t, "name: Plain")
	h.ok(h.Teleport(bob, vec(1, 2), gas.Heading(num(90))))
	h.apply(bob, "Wet")
	entities := slices.Collect(h.View().Entities())
	require.Len(t, entities, 2)
	c := entities[1]
	require.Equal(t, []any{bob, "Hero", "blue", vec(1, 2), vec(1, 0), num(5)}, []any{c.ID(), c.Unit(), c.Team(), c.Position(), c.Facing(), c.Speed()})
	var tags []string
	for tag, count := range c.Tags() {
		tags = append(tags, fmt.Sprint(tag, " ", count))
	}
	require.Equal(t, []string{"State 1", "State.Wet 1"}, tags)
}

func TestEveryReasonAndEventKindHasAName(t *testing.T) {
	for reason := range gas.MissingValue + 1 {
		require.Regexp(t, `^[A-Za-z]+$`, reason.String())
		require.NotEmpty(t, reason.Error())
	}
	for kind := gas.EntityAdded; kind <= gas.Stranded; kind++ {
		require.Regexp(t, `^[A-Za-z]+$`, kind.String())
	}
	require.Equal(t, "Reason(99)", gas.Reason(99).Error())
	require.Equal(t, "EventKind(0)", gas.EventKind(0).String())
}
