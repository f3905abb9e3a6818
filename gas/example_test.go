package gas_test

import (
	"fmt"
	"log"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
)

func Example() {
	game, err := ruleset.Parse(`
version: 1
attributes: {Health: {min: 0}, Mana: {min: 0}}
units:
  Mage: {attributes: {Health: 100, Mana: 50}, abilities: [Ignite]}
abilities:
  Ignite: {target: entity, cost: {Mana: 20}, cooldown: 3s, effects: [Burn]}
effects:
  Burn: {duration: 2s, period: 1s, modifiers: [{attribute: Health, add: -5}]}
`)
	if err != nil {
		log.Fatal(err)
	}
	world, err := gas.NewWorld(game.Rules, 42, gas.Extensions{})
	if err != nil {
		log.Fatal(err)
	}
	// These fail only for unknown names and entities.
	caster, _ := world.Spawn(gas.Spawn{Unit: "Mage"})
	victim, _ := world.Spawn(gas.Spawn{Unit: "Mage"})
	_, _ = world.Activate(caster, "Ignite", gas.Target{Entity: victim})
	_, _ = world.Activate(caster, "Ignite", gas.Target{Entity: victim})

	var events []gas.Event
	for range 90 {
		world.Step()
		events = world.AppendEvents(events[:0])
		for _, ev := range events {
			switch ev.Kind {
			case gas.Accepted, gas.Refused:
				fmt.Printf("tick %d: %s: %v\n", ev.Tick, ev.Name, ev.Reason)
			case gas.AttributeChanged:
				fmt.Printf("tick %d: %s of entity %d is %v\n", ev.Tick, ev.Name, ev.Entity, ev.Value)
			}
		}
	}
	// Output:
	// tick 1: Ignite: accepted
	// tick 1: Mana of entity 1 is 30
	// tick 1: Ignite: the ability is cooling down
	// tick 31: Health of entity 2 is 95
	// tick 61: Health of entity 2 is 90
}
