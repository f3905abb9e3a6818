package trial

import (
	"fmt"
	"time"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
)

// Step is one line of a script. It does nothing if what it names is not there.
type Step struct {
	At, For    time.Duration
	Verb       Verb
	Who, Other Actor
	Name       string
	Place      gas.Vec // a point, with its height above the ground, or a direction
	Amount     int     // a level, and every caller value
}

// Actor is a player's seat from 0 up, or from -1 down one of the entities that no player owns.
type Actor int

func (a Actor) String() string {
	if a < 0 {
		return fmt.Sprintf("NPC %d", -a)
	}
	return fmt.Sprintf("client %d", a+1)
}

type Verb string

// What players do.
const (
	Press     Verb = "presses" // in every frame for a time, and at least once
	Release   Verb = "stops"
	Walk      Verb = "walks"    // and keeps clear of walls
	Blunder   Verb = "blunders" // into walls, the ground or the air
	Freeze    Verb = "freezes"  // from now on it does nothing, for a time, whenever the server moves it
	Unpredict Verb = "does not predict"
	Leave     Verb = "leaves"
)

// What happens to their links.
const (
	StallUp   Verb = "is not heard"
	StallDown Verb = "hears nothing"
	Cut       Verb = "is cut off"
)

// What the server does to an entity.
const (
	Teleport Verb = "is teleported"
	Apply    Verb = "is given"
	Confide  Verb = "is given in secret"
	Remove   Verb = "is rid of"
	Grant    Verb = "is granted"
	Revoke   Verb = "loses"
	Activate Verb = "is made to use"
	Signal   Verb = "is sent"
	Spawn    Verb = "is joined by"
	Despawn  Verb = "is despawned"
)

func (s Step) String() string {
	text := fmt.Sprintf("%v: %v %s", s.At, s.Who, s.Verb)
	if s.Name != "" {
		text += fmt.Sprintf(" %s (%v, amount %d)", s.Name, s.Other, s.Amount)
	}
	if s.Place != (gas.Vec{}) {
		text += fmt.Sprintf(" %v", s.Place)
	}
	if s.For > 0 {
		text += fmt.Sprintf(" for %v", s.For)
	}
	return text
}

func (s Step) amount() attributes.Value { return attributes.FromInt(int64(s.Amount)) }
