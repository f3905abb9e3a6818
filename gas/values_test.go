package gas_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
)

// repeated writes a text once for each number below count, with the number in place of # and the next in place of @.
func repeated(count int, text string) string {
	var all strings.Builder
	for i := range count {
		all.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i+1)).Replace(text))
	}
	return all.String()
}

func TestEachOfFortyAbilitiesHasAnInputOfItsOwn(t *testing.T) {
	h := play(t, "abilities:\n"+repeated(40, "  A#: {inputs: {V#: {min: 0, max: 50}}, effects: [E#]}\n")+
		"effects:\n"+repeated(40, "  E#: {modifiers: [{attribute: Stat, override: caller.V#}]}\n"))
	for i := range 40 {
		given := map[string]attributes.Value{fmt.Sprint("V", i): num(float64(i))}
		h.try(fmt.Sprint("A", i), gas.Target{Inputs: given}, gas.OK)
		h.is(alice, "Stat", float64(i))
	}
}

func TestOneAbilitySetsFortyValuesForFortyEffects(t *testing.T) {
	h := play(t, "abilities: {A: {effects: ["+repeated(40, "{effect: E#, values: {V#: 2}},")+"]}}\n"+
		"effects:\n"+repeated(40, "  E#: {modifiers: [{attribute: Stat, add: caller.V#}]}\n"))
	h.cast("A")
	h.is(alice, "Stat", 180)
}

// chain sets one more value at each of its links. Its last reads the newest, the first, and an event's magnitude.
var chain = `
abilities:
  A: {effects: [{effect: E0, magnitude: 1000, values: {V0: 1, First: 300, Unread: 5}}]}
  Hear: {trigger: {event: Done}, effects: [SetPower]}
effects:
` + repeated(12, "  E#: {onApply: [{effect: E@, values: {V@: caller.V# + 1}}]}\n") + `
  E12: {modifiers: [{attribute: Stat, override: caller.V12 + caller.First}], onApply: [{event: Done}]}
`

func TestAChainKeepsTheValuesThatAreReadFurtherOn(t *testing.T) {
	h := play(t, chain)
	h.cast("A")
	h.is(alice, "Stat", 313)
	h.is(alice, "Power", 1000)
}

func TestAChainOfManyValuesAllocatesNothing(t *testing.T) {
	h := play(t, chain)
	request := h.request("A")
	cast := func() {
		request.Seq++
		request.Tick = h.Tick() + 1
		h.send(request)
		h.Step()
	}
	require.Zero(t, testing.AllocsPerRun(1, cast))
	h.is(alice, "Stat", 313)
}

func TestGoCodeReadsAValueThatNoFormulaDoesWhileAllFit(t *testing.T) {
	unread := func(c *gas.Context) attributes.Value {
		if v, supplied := c.Value("Unread"); supplied {
			return v
		}
		return num(-1)
	}
	game := common + strings.NewReplacer(
		"E3: {", "E3: {modifiers: [{attribute: Mana, override: {calculation: Unread}}], ",
		"E11: {", "E11: {modifiers: [{attribute: Health, add: {calculation: Unread}}], ",
	).Replace(chain)
	h := playWith(t, parse(t, game), 1, gas.Extensions{Calculations: map[string]func(*gas.Context) attributes.Value{"Unread": unread}})
	h.cast("A")
	h.is(alice, "Mana", 5)
	h.is(alice, "Health", 99)
}

func TestMoreThanEightValuesAtOnceAreAnError(t *testing.T) {
	h := play(t, "abilities:\n"+repeated(10, "  A#: {inputs: {V#: {min: 0, max: 1}}}\n"))
	given := map[string]attributes.Value{}
	for i := range 8 {
		given[fmt.Sprint("V", i)] = 0
	}
	h.try("A0", gas.Target{Inputs: given}, gas.OK)
	_, err := h.Activate(alice, "A9", gas.Target{Inputs: given})
	require.EqualError(t, err, "at most 8 caller values can be given at once, and the inputs of A9 count")

	given["V8"] = 0
	err = h.Apply(gas.Application{Effect: "Hit", Target: bob, Values: given})
	require.EqualError(t, err, "at most 8 caller values can be given at once")
}
