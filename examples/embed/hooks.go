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

func end(room *server.Room) {
	room.Logger().Info("the hunt is over", "kills", Kills.Get(room.Match()))
}
