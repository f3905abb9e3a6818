package main

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
)

// extensions run inside the tick, so they use nothing but what they are handed.
var extensions = gas.Extensions{
	Calculations: map[string]func(*gas.Context) attributes.Value{"LongShot": longShot},
	Abilities:    map[string]gas.CustomAbility{"ThirdShot": {Commit: thirdShot}},
}

// longShot is the shooter's Power, and one more for each whole unit of distance.
func longShot(c *gas.Context) attributes.Value {
	distance := c.Target().Position().Sub(c.Source().Position()).Len()
	return c.Source().Current("Power").Add(distance.Floor())
}

// thirdShot makes every third shot of a hunter hobble its target.
func thirdShot(a *gas.Activation) {
	hunter, target := a.Context().Source(), a.Context().Target()
	shots := hunter.Recall("shots").Add(attributes.One)
	if shots == attributes.FromInt(3) {
		shots = 0
		// A target may refuse an effect, and the shot counts all the same.
		_ = a.Apply(gas.Application{Effect: "Hobbled", Target: target.ID()})
	}
	must(a.Remember(hunter.ID(), "shots", shots))
}

// must is for errors that only a mistake in this program can cause, such as a
// misspelt name. The server logs the panic and ends that one room.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
