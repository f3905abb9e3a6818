// Package timeline puts a log's events and states into words.
package timeline

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/replay/internal/text"
)

// Line is one thing that happened.
type Line struct {
	Tick    core.Tick   `json:"tick"`
	Seconds json.Number `json:"seconds"`
	// Kind is the name of a gas.EventKind, or Joined, Renamed, Left, Stray, RoomEnded or Gap.
	Kind string `json:"kind"`
	Text string `json:"text"`

	Entity    core.EntityID `json:"entity,omitempty"`
	Player    string        `json:"player,omitempty"`
	Other     core.EntityID `json:"other,omitempty"`
	OtherName string        `json:"otherName,omitempty"`
	// Name is that of the unit, ability, effect, object, tag or attribute.
	Name       string      `json:"name,omitempty"`
	GUID       uuid.UUID   `json:"guid,omitzero"`
	Reason     string      `json:"reason,omitempty"`
	Attribute  string      `json:"attribute,omitempty"`
	Value      *core.Value `json:"value,omitempty"`
	Old        *core.Value `json:"old,omitempty"`
	Position   *Vec        `json:"position,omitempty"`
	Critical   bool        `json:"critical,omitempty"`
	Stop       bool        `json:"stop,omitempty"`
	Recomputed bool        `json:"recomputed,omitempty"`
}

// Vec is x, y and z.
type Vec [3]core.Value

func vec(v core.Vec) Vec { return Vec{v.X, v.Y, v.Z} }

func (v Vec) String() string {
	return fmt.Sprintf("(%v, %v, %v)", v[0].Decimal().Round(2), v[1].Decimal().Round(2), v[2].Decimal().Round(2))
}

// Format writes the line for a terminal. A ~ marks what is only recomputed.
func (l *Line) Format(clock text.Clock) string {
	const textWidth = 62
	mark, words := " ", text.Safe(l.Text)
	if l.Recomputed {
		mark = "~"
	}
	if l.GUID != uuid.Nil {
		words += strings.Repeat(" ", max(textWidth-text.Width(words), 0)) + "  " + l.GUID.String()
	}
	return fmt.Sprintf("%10s %6d %s%s", clock.Time(l.Tick), l.Tick, mark, words)
}

// Names gives an entity's display name.
type Names func(core.EntityID) string

// Describe puts an event into words. A verdict's request may be nil.
func Describe(r *rules.Rules, names Names, ev *core.Event, request *core.Request) Line {
	l := Line{
		Tick: ev.Tick, Seconds: text.Clock(r.TickRate).Seconds(ev.Tick), Kind: gas.EventKind(ev.Kind).String(),
		Entity: ev.Entity, Other: ev.Other, Name: ev.Name(r), GUID: ev.GUID, Critical: ev.Critical,
	}
	aim := ""
	if request != nil {
		l.Stop = request.Stop
		aim = l.aim(&r.Abilities[ev.Def], names, &request.Target)
	}
	if l.Entity != 0 {
		l.Player = names(l.Entity)
	}
	if l.Other != 0 {
		l.OtherName = names(l.Other)
	}
	if ev.Reason != core.OK {
		l.Reason = gas.Reason(ev.Reason).String()
	}
	switch {
	case ev.Kind <= core.Teleported:
		l.Position = new(vec(ev.Position))
		l.Text = l.ofEntity(ev)
	case ev.Kind <= core.AbilityEnded:
		l.Text = l.ofAbility(&r.Abilities[ev.Def], ev, aim)
	case ev.Kind <= core.EffectRemoved:
		l.Text = l.ofEffect(r, ev)
	default:
		l.Text = l.ofRest(ev)
	}
	return l
}

func (l *Line) aim(def *rules.Ability, names Names, t *core.Target) string {
	switch kind := def.Target.Kind; {
	case l.Stop || kind == rules.TargetSelf:
		return ""
	case kind == rules.TargetPoint:
		l.Position = new(vec(t.Vec))
		return fmt.Sprint(" at ", l.Position)
	case kind == rules.TargetDirection:
		l.Position = new(vec(t.Vec))
		return fmt.Sprint(" along ", l.Position)
	case t.Count == 0:
		return " at nobody"
	}
	var targets []string
	for _, id := range t.Entities[:t.Count] {
		targets = append(targets, names(id))
	}
	l.Other = t.Entities[0]
	return " at " + strings.Join(targets, ", ")
}

func (l *Line) ofEntity(ev *core.Event) string {
	switch {
	case ev.Kind == core.EntityAdded:
		return fmt.Sprintf("%s spawns as %s at %v", l.Player, l.Name, l.Position)
	case ev.Kind == core.EntityRemoved:
		return l.Player + " is removed"
	case ev.Kind == core.Died && l.Other != 0 && l.Other != l.Entity:
		return fmt.Sprintf("%s is killed by %s", l.Player, l.OtherName)
	case ev.Kind == core.Died:
		return l.Player + " dies"
	case ev.Kind == core.Respawned:
		return fmt.Sprintf("%s respawns at %v", l.Player, l.Position)
	case l.Reason != "":
		return fmt.Sprintf("%s is held back at %v: %s", l.Player, l.Position, l.Reason)
	}
	return fmt.Sprintf("%s is moved to %v", l.Player, l.Position)
}

func (l *Line) ofAbility(def *rules.Ability, ev *core.Event, aim string) string {
	verb := "cast"
	switch {
	case l.Stop:
		verb = "stop"
	case def.StartedBy == rules.ByTrigger:
		verb = "trigger"
	case def.StartedBy == rules.ByGrant:
		verb = "start"
	}
	switch {
	case ev.Kind == core.AbilityGranted:
		return l.Player + " is granted " + l.Name
	case ev.Kind == core.AbilityRevoked:
		return l.Player + " no longer has " + l.Name
	case ev.Kind == core.Accepted:
		return fmt.Sprintf("%s %ss %s%s", l.Player, verb, l.Name, aim)
	case ev.Kind == core.Refused:
		return fmt.Sprintf("%s cannot %s %s%s: %s", l.Player, verb, l.Name, aim, l.Reason)
	case ev.Kind == core.AbilityActivated:
		return fmt.Sprintf("%s's %s begins", l.Player, l.Name)
	case l.Reason != "":
		return fmt.Sprintf("%s's %s is cut short: %s", l.Player, l.Name, l.Reason)
	}
	return fmt.Sprintf("%s's %s ends", l.Player, l.Name)
}

func (l *Line) ofEffect(r *rules.Rules, ev *core.Event) string {
	effect := l.Name
	if l.Other != 0 && l.Other != l.Entity {
		effect = l.OtherName + "'s " + effect
	}
	switch ev.Kind {
	case core.EffectRefused:
		return fmt.Sprintf("%s does not get %s: %s", l.Player, effect, l.Reason)
	case core.EffectAdded:
		return fmt.Sprintf("%s now carries %s", l.Player, effect)
	case core.EffectRemoved:
		return fmt.Sprintf("%s ends on %s", effect, l.Player)
	}
	if ev.Critical {
		effect += ", critical"
	}
	lasting := r.Effects[ev.Def].Lifetime != rules.Instant
	switch {
	case !ev.Measured && ev.Kind == core.EffectExecuted:
		return l.Player + " feels " + effect
	case !ev.Measured, ev.Kind == core.EffectApplied && lasting:
		return l.Player + " gets " + effect
	}
	l.Attribute, l.Value = r.Attributes[ev.Attr].Name, new(ev.Value)
	switch {
	case ev.Value > 0:
		return fmt.Sprintf("%s gains %v %s from %s", l.Player, ev.Value, l.Attribute, effect)
	case ev.Value < 0:
		return fmt.Sprintf("%s loses %v %s to %s", l.Player, ev.Value.Neg(), l.Attribute, effect)
	}
	return fmt.Sprintf("%s's %s is unchanged by %s", l.Player, l.Attribute, effect)
}

func (l *Line) ofRest(ev *core.Event) string {
	if ev.Kind <= core.ObjectRemoved {
		l.Position = new(vec(ev.Position))
	}
	switch ev.Kind {
	case core.ObjectAdded:
		return fmt.Sprintf("%s's %s appears at %v", l.Player, l.Name, l.Position)
	case core.ObjectHit:
		return fmt.Sprintf("%s's %s hits %s", l.OtherName, l.Name, l.Player)
	case core.ObjectRemoved:
		return fmt.Sprintf("%s's %s is gone at %v", l.Player, l.Name, l.Position)
	case core.TagGained:
		return l.Player + " gains the tag " + l.Name
	case core.TagLost:
		return l.Player + " loses the tag " + l.Name
	case core.Signal:
		l.Value = new(ev.Value)
		return fmt.Sprintf("%s gets the event %s, magnitude %v", l.Player, l.Name, ev.Value)
	case core.AttributeChanged:
		l.Attribute, l.Value, l.Old = l.Name, new(ev.Value), new(ev.Old)
		return fmt.Sprintf("%s's %s goes from %v to %v", l.Player, l.Name, ev.Old, ev.Value)
	case core.FormulaFailed:
		return fmt.Sprintf("a formula for %s has no value: %s", cmp.Or(l.Player, "no entity"), l.Reason)
	default:
		return "a chain of consequences is cut at its limit, at " + cmp.Or(l.Player, "no entity")
	}
}
