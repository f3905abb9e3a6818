package codec

import (
	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// A tick's changes are a list of items. Each starts with argument<<4 | kind.
type ItemKind uint8

const (
	// ItemPatches is the last item: the rest of the message is entity ids, each with a patch.
	ItemPatches ItemKind = iota
	itemActivated
	itemApplied
	itemVerdict
	itemEnded
	itemExecuted
	itemImmune
	itemSignal
	itemDied
	itemRespawned
	ItemObjectAdded // an object follows
	itemObjectHit
	ItemObjectRemoved
	ItemEntityRemoved
	ItemScenes // the loaded scenes follow
)

// MaxTickGap bounds the ticks between two messages of changes, and so a client's work for one.
const MaxTickGap core.Tick = 1024

// The argument of itemApplied, itemExecuted and itemImmune.
const (
	sameActivation = 1 << iota
	sameTarget
	unusual // a number follows with the occurrence and two flags
)

// Item is an event, or a change to which entities, objects and scenes there are.
type Item struct {
	Kind ItemKind
	core.Event
	// Implied says that the event is applied to its entity's state; see Codec.Imply.
	Implied bool
}

// Stream is what both ends of a connection remember, so as not to repeat it.
type Stream struct {
	lastSeq map[core.EntityID]uint64 // of each entity's latest request
	// Of the previous item in the message.
	activation core.Activation
	target     core.EntityID
}

// Restart begins a message.
func (s *Stream) Restart() { s.activation, s.target = core.Activation{}, 0 }

// Travels reports whether clients are sent an event. The rest they derive, or need not know.
func Travels(r *rules.Rules, ev *core.Event) bool {
	switch ev.Kind {
	case core.Accepted, core.Refused:
		return ev.Key.Requested()
	case core.AbilityEnded:
		return r.Abilities[ev.Def].Lasting
	case core.EffectRefused:
		return ev.Reason == core.Immune
	case core.EffectExecuted:
		return r.Effects[ev.Def].Opaque
	case core.ObjectHit:
		return !r.Objects[ev.Def].Area || r.Objects[ev.Def].HitCue != 0
	}
	return itemKinds[ev.Kind] != 0
}

var itemKinds = [core.Stranded + 1]ItemKind{
	core.AbilityActivated: itemActivated, core.AbilityEnded: itemEnded, core.Accepted: itemVerdict, core.Refused: itemVerdict,
	core.EffectApplied: itemApplied, core.EffectExecuted: itemExecuted, core.EffectRefused: itemImmune, core.Signal: itemSignal,
	core.Died: itemDied, core.Respawned: itemRespawned,
	core.ObjectAdded: ItemObjectAdded, core.ObjectHit: itemObjectHit, core.ObjectRemoved: ItemObjectRemoved,
}

// ItemOf returns the item for an event that travels.
func ItemOf(ev *core.Event) Item { return Item{Kind: itemKinds[ev.Kind], Event: *ev} }

// Item codes one item. A reader must be given a zero Item. It leaves an
// event's tick, GUID and place to the caller, and the unit of one who died.
func (c *Codec) Item(s *Stream, item *Item) {
	var arg int
	if !c.Reading() {
		arg = s.argument(item)
	}
	head := arg<<4 | int(item.Kind)
	bin.Index(&c.Coder, &head, rules.MaxEntries<<5)
	item.Kind, arg = ItemKind(head&15), head>>4
	ev := &item.Event
	switch item.Kind {
	case ItemPatches, ItemObjectAdded, ItemScenes:
	case itemActivated:
		c.activated(s, ev, arg)
	case itemApplied, itemExecuted, itemImmune:
		c.applied(s, item, arg)
	case itemVerdict:
		ev.Reason = c.reason(arg)
		ev.Kind = ev.Reason.Verdict()
		bin.Range(&c.Coder, &ev.Key.Seq, 1, core.ServerSeq-1)
		bin.Int(&c.Coder, &ev.Early)
	case itemEnded:
		ev.Kind, ev.Reason = core.AbilityEnded, c.reason(arg)
		c.activation(&ev.Key.Activation)
		ev.Entity = ev.Key.Entity
		bin.Index(&c.Coder, &ev.Def, len(c.rules().Abilities))
	case itemSignal:
		ev.Kind = core.Signal
		c.occurrence(ev, len(c.rules().Tags))
		c.ID(&ev.Other)
		c.Uvarint(&ev.ID)
		c.Value(&ev.Value)
	case itemDied:
		c.died(ev, arg)
	case itemRespawned:
		ev.Kind = core.Respawned
		c.ID(&ev.Entity)
	case itemObjectHit:
		ev.Kind = core.ObjectHit
		c.occurrence(ev, len(c.rules().Objects))
		c.Tick(&ev.Age)
		c.vec(&ev.Position)
		ev.Other, ev.ID = ev.Key.Entity, ev.Key.Hash()
	case ItemObjectRemoved:
		ev.Reason = c.reason(arg)
		bin.Uint(&c.Coder, &ev.Object)
		c.vec(&ev.Position)
	case ItemEntityRemoved:
		c.ID(&ev.Entity)
		delete(s.lastSeq, ev.Entity)
	default:
		c.Failf("item kind %d is unknown", item.Kind)
	}
}

func (s *Stream) argument(item *Item) (arg int) {
	switch item.Kind {
	case itemActivated:
		arg = int(item.Def) << 1
		if item.Key.Seq == s.lastSeq[item.Entity]+1 {
			arg |= 1
		}
	case itemApplied, itemExecuted, itemImmune:
		if item.Key.Activation == s.activation {
			arg |= sameActivation
		}
		if item.Entity == s.target {
			arg |= sameTarget
		}
		if item.Key.Occurrence != 0 || item.Critical || !item.Implied {
			arg |= unusual
		}
	case itemDied:
		arg = maskIf(bySummon, item.Other != item.Key.Entity)
	case itemVerdict, itemEnded, ItemObjectRemoved:
		arg = int(item.Reason)
	}
	return arg
}

// reason lets through numbers that a later server may add.
func (c *Codec) reason(arg int) core.Reason {
	if arg >= 255 {
		c.Failf("reason %d is out of range", arg)
	}
	return core.Reason(arg)
}

func (c *Codec) activated(s *Stream, ev *core.Event, arg int) {
	ev.Kind, ev.Def = core.AbilityActivated, int32(arg>>1)
	if int(ev.Def) >= len(c.rules().Abilities) {
		c.Failf("ability %d is unknown", ev.Def)
		return
	}
	c.ID(&ev.Entity)
	ev.Key.Entity = ev.Entity
	if arg&1 != 0 {
		ev.Key.Seq = s.lastSeq[ev.Entity] + 1
	} else {
		c.Seq(&ev.Key.Seq)
	}
	if ev.Key.Requested() {
		if s.lastSeq == nil {
			s.lastSeq = map[core.EntityID]uint64{}
		}
		s.lastSeq[ev.Entity] = ev.Key.Seq
	}
	switch c.rules().Abilities[ev.Def].Target.Kind {
	case rules.TargetSelf:
		ev.Other = ev.Entity
	case rules.TargetEntity, rules.TargetEntities:
		c.ID(&ev.Other)
	default:
		c.vec(&ev.Position)
	}
	s.activation, s.target = ev.Key.Activation, ev.Other
}

func (c *Codec) applied(s *Stream, item *Item, arg int) {
	ev := &item.Event
	if arg&sameActivation == 0 {
		s.activation = ev.Key.Activation
		c.activation(&s.activation)
	}
	if arg&sameTarget == 0 {
		s.target = ev.Entity
		c.ID(&s.target)
	}
	ev.Key.Activation, ev.Other = s.activation, s.activation.Entity
	ev.Key.Target, ev.Entity = s.target, s.target
	c.action(&ev.Key.Action)
	if arg&unusual == 0 {
		item.Implied = true
	} else {
		c.Flags(&item.Implied, &ev.Critical)
		bin.Uint(&c.Coder, &ev.Key.Occurrence)
	}
	if c.Err() != nil {
		return
	}
	action := &c.rules().Actions[ev.Key.Action]
	if action.Kind != rules.ApplyEffect {
		c.Failf("action %d applies no effect", ev.Key.Action)
		return
	}
	ev.Kind, ev.Def = core.EffectApplied, int32(action.Effect)
	switch item.Kind {
	case itemImmune:
		ev.Kind, ev.Reason, item.Implied = core.EffectRefused, core.Immune, false
		return
	case itemExecuted:
		ev.Kind = core.EffectExecuted
	}
	if modifiers := c.rules().Effects[ev.Def].Modifiers; len(modifiers) > 0 {
		ev.Attr, ev.Measured = modifiers[0].Attr, true
		c.Value(&ev.Value)
	}
}

// occurrence codes whom an event happened to, its definition and its whole key.
func (c *Codec) occurrence(ev *core.Event, definitions int) {
	c.ID(&ev.Entity)
	bin.Index(&c.Coder, &ev.Def, definitions)
	c.key(&ev.Key)
	c.ID(&ev.Key.Target)
}
