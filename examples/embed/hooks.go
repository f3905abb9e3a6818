package main

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/server"
)

const killsToWin = 3

var hooks = server.Hooks{
	Start: start,
	Join:  join,
	Leave: leave,
	Tick:  tick,
	Think: map[string]func(*server.Room, gas.AbilitySystemComponent){"Ogre": think},
	End:   end,
}

// hunt is the state of one room.
type hunt struct {
	ogre     gas.EntityID
	kills    int
	byHunter map[gas.EntityID]int
}

func start(room *server.Room) {
	den := gas.Vec{Z: attributes.FromInt(12)}
	ogre, err := room.World().Spawn(gas.Spawn{Unit: "Ogre", Position: den})
	must(err)
	room.Data = &hunt{ogre: ogre, byHunter: map[gas.EntityID]int{}}
}

func join(room *server.Room, player *server.Player) {
	hunter := player.Entity()
	must(room.World().Apply(gas.Application{Effect: "Welcome", Source: hunter, Target: hunter}))
}

func leave(room *server.Room, player *server.Player) {
	h := room.Data.(*hunt)
	room.Logger().Info("a hunter leaves", "entity", player.Entity(), "kills", h.byHunter[player.Entity()])
	delete(h.byHunter, player.Entity())
}

func tick(room *server.Room, events []gas.Event) {
	h := room.Data.(*hunt)
	for _, event := range events {
		if event.Kind == gas.Died && event.Entity == h.ogre {
			h.kills++
			h.byHunter[event.Other]++
		}
	}
	if h.kills >= killsToWin {
		room.End()
	}
}

func end(room *server.Room) {
	room.Logger().Info("the hunt is over", "kills", room.Data.(*hunt).kills)
}
