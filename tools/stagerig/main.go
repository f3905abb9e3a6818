// Stagerig is a server for the Unity package's tests, which order it to change players, scenes and rooms.
// It has gasmirror's command line. An order is a custom message with one string: a verb, and for most a name.
package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/host"
)

var order = behaviour.Message("GasMirror.Tests.Layer.StageRig+OrderMessage", behaviour.String)

func main() {
	host.Main(host.Program{Handlers: []behaviour.Handler[server.Caller]{behaviour.OnCall(order, take)}})
}

// take kicks a client whose order fails, so that its test says why.
func take(c server.Caller, text string) {
	verb, name, _ := strings.Cut(text, " ")
	if err := obey(c.Room, c.Player, verb, name); err != nil {
		c.Player.Kick(err.Error())
	}
}

func obey(room *server.Room, player *server.Player, verb, name string) error {
	switch verb {
	case "spawn":
		return player.Spawn(gas.Spawn{Unit: name})
	case "add":
		_, err := room.World().Spawn(gas.Spawn{Unit: name})
		return err
	case "take":
		return takeOver(room, player, name)
	case "haunt":
		return haunt(room, player)
	case "remove":
		player.Object().Destroy()
		return player.SetObject(nil)
	case "keep":
		return player.Object().DontDestroyOnLoad()
	case "change":
		return room.ChangeScene(name)
	case "load":
		return room.LoadScene(name)
	case "unload":
		return room.UnloadScene(name)
	case "move":
		return player.MoveTo(name)
	}
	return fmt.Errorf("there is no order %q", verb)
}

// takeOver makes the object with that netId the player, and leaves the former one standing with no owner.
func takeOver(room *server.Room, player *server.Player, netID string) error {
	id, err := strconv.ParseUint(netID, 10, 32)
	if err != nil {
		return err
	}
	former := player.Object()
	if err := player.SetObject(room.Object(gas.EntityID(id))); err != nil {
		return err
	}
	return former.SetOwner(nil)
}

// haunt makes the player an object with no abilities.
func haunt(room *server.Room, player *server.Player) error {
	ghost, err := room.Spawn("Ghost", gas.Vec{}, gas.Vec{})
	if err != nil {
		return err
	}
	return player.SetObject(ghost)
}
