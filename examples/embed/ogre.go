package main

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/server"
)

var (
	ogreSight = attributes.FromInt(30)
	ogreReach = attributes.FromInt(2)
)

// think walks the ogre up to the nearest hunter, and smashes.
func think(room *server.Room, ogre gas.AbilitySystemComponent) {
	world := room.World()
	prey, found := nearestEnemy(world.View(), ogre)
	smash, _ := ogre.Ability("Smash")
	if !found || smash.Running {
		return
	}
	toPrey := prey.Position().Sub(ogre.Position())
	if toPrey.Len() > ogreReach {
		step := ogre.Speed().Div(attributes.FromInt(int64(world.View().Rules().TickRate())))
		must(world.Move(ogre.ID(), ogre.Position().Add(toPrey.WithLen(step)), toPrey))
	} else if smash.CooldownEnd == 0 {
		_, err := world.Activate(ogre.ID(), "Smash", gas.Target{Entity: prey.ID()})
		must(err)
	}
}

func nearestEnemy(view *gas.View, self gas.AbilitySystemComponent) (gas.AbilitySystemComponent, bool) {
	for _, id := range view.AppendWithin(nil, self.Position(), ogreSight) {
		if self.RelationTo(id) == gas.Enemy {
			return view.Entity(id), true
		}
	}
	return gas.AbilitySystemComponent{}, false
}
