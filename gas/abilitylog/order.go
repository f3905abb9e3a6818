package abilitylog

import (
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/move"
)

// OrderKind says what an [Order] does.
type OrderKind uint8

const (
	// Steer sets a Direction and a Facing, which hold until the next.
	Steer OrderKind = iota + 1
	// GoTo sets a Destination.
	GoTo
	// Halt drops the destination.
	Halt
	// Route is a Path that the server found.
	Route
)

// Order is an input to the motor of an entity whose unit has "movement: server". Where it took the entity is in the frame's View.
type Order struct {
	Kind   OrderKind
	Entity gas.EntityID
	// FromClient is false for the orders of Go code, and for routes.
	FromClient bool
	// A client's order of any kind has these. The length of Direction is its share of full speed. A zero Facing follows the walk.
	Direction, Facing gas.Vec
	Destination       gas.Vec
	Path              []gas.Waypoint
}

var orderKinds = [...]OrderKind{move.Keep: Steer, move.GoTo: GoTo, move.Halt: Halt}

func appendOrders(orders []Order, inputs []core.Input) []Order {
	for i := range inputs {
		switch in := &inputs[i]; in.Kind {
		case core.InputSteer:
			s := &in.Steering
			orders = append(orders, Order{
				Kind: orderKinds[s.Order], Entity: in.Subject, FromClient: s.Seq != 0,
				Direction: gas.Vec(s.Direction.Share()), Facing: gas.Vec(s.Look.Unit()), Destination: gas.Vec(s.Destination),
			})
		case core.InputRoute:
			order := Order{Kind: Route, Entity: in.Subject}
			for _, point := range in.Path {
				order.Path = append(order.Path, gas.Waypoint{Position: gas.Vec(point.At), Link: point.Link})
			}
			orders = append(orders, order)
		default:
		}
	}
	return orders
}
