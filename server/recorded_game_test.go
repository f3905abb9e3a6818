package server_test

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server"
)

// order is how a recorded client has the server act, as in "change Town, load Annex".
var order = behaviour.Message("Realm.Order", behaviour.String)

// keepKeepers does what that prefab's script does on clients.
func keepKeepers(_ *server.Room, o *server.Object) {
	if o.Name() == "Keeper" {
		_ = o.DontDestroyOnLoad() // fails only for a scene object
	}
}

func obey(room *server.Room, p *server.Player, orders string) (err error) {
	for one := range strings.SplitSeq(orders, ", ") {
		verb, operand, _ := strings.Cut(one, " ")
		err = errors.Join(err, obeyOne(room, p, verb, operand))
	}
	return err
}

func obeyOne(room *server.Room, p *server.Player, verb, operand string) error {
	switch verb {
	case "change":
		return room.ChangeScene(operand)
	case "load":
		return room.LoadScene(operand)
	case "unload":
		return room.UnloadScene(operand)
	case "move":
		return p.MoveTo(operand)
	case "unit":
		return p.SetUnit(operand)
	case "spawn":
		return p.Spawn(gas.Spawn{Unit: operand, Position: room.NextStart("").Position})
	case "object":
		o, err := room.Spawn(operand, room.NextStart("").Position, gas.Vec{})
		return errors.Join(err, p.SetObject(o))
	case "take":
		var id gas.EntityID
		_, err := fmt.Sscan(operand, &id)
		return errors.Join(err, p.SetObject(room.Object(id)))
	case "prop":
		_, err := room.Spawn(operand, gas.Vec{}, gas.Vec{})
		return err
	case "push":
		var id gas.EntityID
		_, err := fmt.Sscan(operand, &id)
		o := room.Object(id)
		return errors.Join(err, o.Move(o.Position().Add(gas.Vec{X: attributes.FromInt(1)}), o.Pose().Rotation))
	case "remove":
		defer p.Object().Destroy()
		return p.SetObject(nil)
	case "teleport":
		var x, z, facingX int64
		_, err := fmt.Sscan(operand, &x, &z, &facingX)
		at, facing := gas.Vec{X: attributes.FromInt(x), Z: attributes.FromInt(z)}, gas.Vec{X: attributes.FromInt(facingX)}
		return errors.Join(err, room.World().Teleport(p.Entity(), at, facing))
	}
	return fmt.Errorf("there is no order %q", verb)
}
