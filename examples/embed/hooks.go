package main

import (
	"fmt"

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
	ogre gas.EntityID
}

func start(room *server.Room) {
	den := gas.Vec{Z: attributes.FromInt(12)}
	ogre, err := room.World().Spawn(gas.Spawn{Unit: "Ogre", Position: den})
	must(err)
	room.Data = &hunt{ogre: ogre}
}

func join(room *server.Room, player *server.Player) {
	hunter := player.Entity()
	Name.Set(player.State(), fmt.Sprint(defaultName, hunter))
	must(room.World().Apply(gas.Application{Effect: "Welcome", Source: hunter, Target: hunter}))
}

func leave(room *server.Room, player *server.Player) {
	room.Logger().Info("a hunter leaves", "name", Name.Get(player.State()), "kills", Score.Get(player.State()))
}

func tick(room *server.Room, events []gas.Event) {
	for _, event := range events {
		if event.Kind != gas.Died || event.Entity != room.Data.(*hunt).ogre {
			continue
		}
		Kills.Set(room.Match(), Kills.Get(room.Match())+1)
		if killer := room.Object(event.Other); killer != nil && killer.Owner() != nil {
			state := killer.Owner().State()
			Score.Set(state, Score.Get(state)+1)
		}
	}
	if Kills.Get(room.Match()) >= killsToWin {
		room.End()
	}
}

func end(room *server.Room) {
	room.Logger().Info("the hunt is over", "kills", Kills.Get(room.Match()))
}
