// Package timeline puts a log's events and states into words.
package timeline

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/google/uuid"
	pretty "github.com/jedib0t/go-pretty/v6/text"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/explain"
	"github.com/gasmirror/gasmirror/replay/internal/text"
)

// Line is one thing that happened.
type Line struct {
	Tick    core.Tick   `json:"tick"`
	Seconds json.Number `json:"seconds"`
	// Kind is the name of a gas.EventKind, or Joined, Renamed, Left, Team, Stray, Scenes, Match, Objective, RoomEnded, Gap, Brain, or one of moves.go.
	Kind string `json:"kind"`
	Text string `json:"text"`

	Entity    core.EntityID `json:"entity,omitempty"`
	Player    string        `json:"player,omitempty"`
	Other     core.EntityID `json:"other,omitempty"`
	OtherName string        `json:"otherName,omitempty"`
	// Name is that of the unit, ability, effect, object, tag, attribute, team or main scene.
	Name       string           `json:"name,omitempty"`
	GUID       uuid.UUID        `json:"guid,omitzero"`
	Reason     string           `json:"reason,omitempty"`
	Attribute  string           `json:"attribute,omitempty"`
	Value      *core.Value      `json:"value,omitempty"`
	Old        *core.Value      `json:"old,omitempty"`
	Position   *Vec             `json:"position,omitempty"`
	Path       []Waypoint       `json:"path,omitempty"`
	Thought    *explain.Thought `json:"thought,omitempty"`
	Critical   bool             `json:"critical,omitempty"`
	Stop       bool             `json:"stop,omitempty"`
	Recomputed bool             `json:"recomputed,omitempty"`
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
		words = pretty.Pad(words, textWidth, ' ') + "  " + l.GUID.String()
	}
	for _, reason := range reasons(l.Thought) {
		words += fmt.Sprintf("\n%23s%s", "", reason)
	}
	return fmt.Sprintf("%10s %6d %s%s", clock.Time(l.Tick), l.Tick, mark, words)
}

// Names gives an entity's display name.
type Names func(core.EntityID) string

// orNone gives entity 0 no name.
func (names Names) orNone(id core.EntityID) string {
	if id == 0 {
		return ""
	}
	return names(id)
}

// sentences has the usual words for each kind of event that a server's world gives.
var sentences = map[core.EventKind]string{
	core.EntityAdded:      "$player spawns as $name at $position",
	core.EntityRemoved:    "$player is removed",
	core.Died:             "$player dies",
	core.Respawned:        "$player respawns at $position",
	core.Teleported:       "$player is moved to $position",
	core.AbilityGranted:   "$player is granted $name",
	core.AbilityRevoked:   "$player no longer has $name",
	core.Accepted:         "$player ${verb}s $name$aim",
	core.Refused:          "$player cannot $verb $name$aim: $reason",
	core.AbilityActivated: "$player's $name begins",
	core.AbilityEnded:     "$player's $name ends",
	core.EffectApplied:    "$player gets $effect",
	core.EffectRefused:    "$player does not get $effect: $reason",
	core.EffectExecuted:   "$player feels $effect",
	core.EffectAdded:      "$player now carries $effect",
	core.EffectRemoved:    "$effect ends on $player",
	core.ObjectAdded:      "$player's $name appears at $position",
	core.ObjectHit:        "$other's $name hits $player",
	core.ObjectRemoved:    "$player's $name is gone at $position",
	core.TagGained:        "$player gains the tag $name",
	core.TagLost:          "$player loses the tag $name",
	core.Signal:           "$player gets the event $name, magnitude $value",
	core.AttributeChanged: "$player's $name goes from $old to $value",
	core.Arrived:          "$player arrives at $position",
	core.Stranded:         "$player can get no nearer than $position",
	core.Overrun:          "a chain of consequences is cut at its limit, at $anybody",
	core.FormulaFailed:    "a formula for $anybody has no value: $reason",
}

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
	l.Player, l.OtherName = names.orNone(l.Entity), names.orNone(l.Other)
	if ev.Reason != core.OK {
		l.Reason = gas.Reason(ev.Reason).String()
	}
	l.addNumbers(r, ev)
	words := map[string]any{
		"player": l.Player, "anybody": cmp.Or(l.Player, "no entity"), "other": l.OtherName, "name": l.Name, "reason": l.Reason,
		"verb": l.verb(r, ev), "aim": aim, "effect": l.effect(ev),
		"position": l.Position, "attribute": l.Attribute, "value": ev.Value, "loss": ev.Value.Neg(), "old": ev.Old,
	}
	l.Text = os.Expand(l.sentence(ev), func(word string) string { return fmt.Sprint(words[word]) })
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

func (l *Line) addNumbers(r *rules.Rules, ev *core.Event) {
	instant := ev.Kind == core.EffectApplied && r.Effects[ev.Def].Lifetime == rules.Instant
	switch {
	case ev.Kind <= core.Teleported, ev.Kind >= core.ObjectAdded && ev.Kind <= core.ObjectRemoved, ev.Kind == core.Arrived, ev.Kind == core.Stranded:
		l.Position = new(vec(ev.Position))
	case ev.Measured && (instant || ev.Kind == core.EffectExecuted):
		l.Attribute, l.Value = r.Attributes[ev.Attr].Name, new(ev.Value)
	case ev.Kind == core.Signal:
		l.Value = new(ev.Value)
	case ev.Kind == core.AttributeChanged:
		l.Attribute, l.Value, l.Old = l.Name, new(ev.Value), new(ev.Old)
	}
}

func (l *Line) sentence(ev *core.Event) string {
	measured := executes(ev) && l.Value != nil
	switch {
	case ev.Kind == core.EntityAdded && l.byAnother():
		return "$other spawns $player at $position"
	case ev.Kind == core.Died && l.byAnother():
		return "$player is killed by $other"
	case ev.Kind == core.Teleported && l.Reason != "":
		return "$player is held back at $position: $reason"
	case ev.Kind == core.ObjectRemoved && l.Reason != "":
		return "$player's $name is cleared away at $position"
	case ev.Kind == core.AbilityEnded && l.Reason != "":
		return "$player's $name is cut short: $reason"
	case measured && ev.Value > 0:
		return "$player gains $value $attribute from $effect"
	case measured && ev.Value < 0:
		return "$player loses $loss $attribute to $effect"
	case measured:
		return "$player's $attribute is unchanged by $effect"
	}
	return sentences[ev.Kind]
}

func executes(ev *core.Event) bool {
	return ev.Kind == core.EffectApplied || ev.Kind == core.EffectExecuted
}

func (l *Line) byAnother() bool { return l.Other != 0 && l.Other != l.Entity }

var verbs = map[rules.Starter]string{rules.ByRequest: "cast", rules.ByTrigger: "trigger", rules.ByGrant: "start"}

func (l *Line) verb(r *rules.Rules, ev *core.Event) string {
	switch {
	case !ev.IsVerdict():
		return ""
	case l.Stop:
		return "stop"
	}
	return verbs[r.Abilities[ev.Def].StartedBy]
}

func (l *Line) effect(ev *core.Event) string {
	effect := l.Name
	if l.byAnother() {
		effect = l.OtherName + "'s " + effect
	}
	if ev.Critical && executes(ev) {
		effect += ", critical"
	}
	return effect
}
