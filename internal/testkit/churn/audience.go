package churn

import (
	"fmt"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
)

// endOf pairs each event that begins something with the one that ends it.
var endOf = map[gas.EventKind]gas.EventKind{
	gas.EntityAdded: gas.EntityRemoved, gas.EffectAdded: gas.EffectRemoved, gas.ObjectAdded: gas.ObjectRemoved, gas.CueStarted: gas.CueStopped,
}

// thing is something that game code shows until an event ends it.
type thing struct {
	end    gas.EventKind
	entity gas.EntityID
	id     uint64
}

// audience is game code that knows only what its events have told it.
type audience struct {
	asked map[uuid.UUID]bool // and has had no verdict
	shown map[thing]bool
}

func newAudience() audience { return audience{asked: map[uuid.UUID]bool{}, shown: map[thing]bool{}} }

func (a audience) hear(ev *gas.Event) error {
	var inTurn bool
	switch ev.Kind {
	case gas.Accepted, gas.Refused:
		inTurn = a.asked[ev.GUID]
		delete(a.asked, ev.GUID)
	case gas.EntityAdded, gas.EffectAdded, gas.ObjectAdded, gas.CueStarted:
		begun := thing{end: endOf[ev.Kind], entity: ev.Entity, id: ev.ID}
		inTurn = !a.shown[begun]
		a.shown[begun] = true
	case gas.EntityRemoved, gas.EffectRemoved, gas.ObjectRemoved, gas.CueStopped:
		ended := thing{end: ev.Kind, entity: ev.Entity, id: ev.ID}
		inTurn = a.shown[ended]
		delete(a.shown, ended)
	default:
		return nil
	}
	if !inTurn {
		return fmt.Errorf("an event is out of turn: %+v", *ev)
	}
	return nil
}

func (a audience) checkAnswered() error {
	if len(a.asked) > 0 {
		return fmt.Errorf("requests have had no verdict: %v", a.asked)
	}
	return nil
}

func (a audience) checkEmpty() error {
	if len(a.shown) > 0 {
		return fmt.Errorf("nothing is in view, but these have not been ended: %v", a.shown)
	}
	return nil
}
