package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

type InputKind uint8

// The comments say which fields an input uses besides Subject.
const (
	InputRequest  InputKind = iota // Request
	InputSpawn                     // Def (unit), Team, Prefix, Pose, Carryover
	InputDespawn                   //
	InputGrant                     // Ability, Level
	InputRevoke                    // Ability
	InputApply                     // Def (effect), Activation, Level, Values
	InputRemove                    // Def (effect)
	InputSignal                    // Def (tag), Activation, Values
	InputMove                      // Pose
	InputTeleport                  // Pose
	InputClaim                     // Pose
	InputHandOver                  //
	InputTeam                      // Team

	// These two have no subject.
	InputScenes       // Scenes
	InputClearObjects //

	InputHome // Pose

	// These two run before or after the rest of a tick; see walk.go.
	InputSteer // Steering
	InputRoute // Path, Stage

	InputMatch // Match

	InputFace // Pose.Facing

	InputSetBase // Def (attribute), Values
)

// Input is one thing that enters the world from outside. The seed and the
// inputs decide every state.
type Input struct {
	Kind    InputKind
	Subject EntityID
	Request
	Def    int32
	Level  int
	Team   rules.TeamID
	Prefix Prefix
	// Carryover is optional, and never changed; see carryover.go.
	Carryover *Entity
	Scenes    rules.SceneSet
	Steering  Steering
	Path      []move.Waypoint
	Stage     TripStage
	Match     MatchOrder
}

// innateSeq is the activation that gives an entity its unit's effects.
const innateSeq = ServerSeq

// Queue adds an input to the next Step.
func (w *World) Queue(in *Input) {
	w.Inputs = append(w.Inputs, *in)
	if in.Kind == InputDespawn {
		w.leaving = append(w.leaving, in.Subject)
	}
}

// NewActivation names something that the server starts from outside a Step.
func (w *World) NewActivation(source EntityID) Activation {
	w.LastSeq++
	return Activation{Entity: source, Seq: ServerSeq | w.LastSeq}
}

// NewEntity reserves an id, and derives a prefix for an entity that has no login.
func (w *World) NewEntity() (EntityID, Prefix) {
	w.LastEntity = nextID(w.LastEntity, false)
	return w.LastEntity, w.prefixOf(w.LastEntity)
}

// Expected returns the prefix of an entity that exists or is queued to spawn.
func (w *World) Expected(id EntityID) (Prefix, bool) {
	if e := w.byID[id]; e != nil {
		return e.Prefix, true
	}
	if spawn := Find(w.Inputs, func(in *Input) bool { return in.Kind == InputSpawn && in.Subject == id }); spawn != nil {
		return spawn.Prefix, true
	}
	return Prefix{}, false
}

// Leaving reports whether an entity is queued to despawn.
func (w *World) Leaving(id EntityID) bool { return slices.Contains(w.leaving, id) }

func (w *World) runInput(in *Input, index int) {
	e := w.byID[in.Subject]
	switch {
	case in.Kind == InputSteer, in.Kind == InputRoute:
		return
	case in.Kind == InputRequest && (in.Requested() || e == nil):
		w.receive(&in.Request)
		return
	case in.Kind == InputRequest:
		r := in.Request
		r.Values = w.fromGo(r.Values)
		w.runRequest(e, &r)
		return
	}
	w.begin(Mix(causeInput, uint64(w.Tick), uint64(index)), in.Activation)
	w.assure()
	switch {
	case in.Kind == InputScenes:
		w.loadScenes(in.Scenes)
	case in.Kind == InputClearObjects:
		w.clearObjects()
		w.dismissNewcomers()
	case in.Kind == InputSpawn && e == nil:
		w.spawn(in)
	case e != nil:
		w.change(e, in)
	}
	w.finish()
}

func (w *World) change(e *Entity, in *Input) {
	switch in.Kind {
	case InputDespawn:
		w.despawn(e)
	case InputGrant:
		w.grant(e, rules.Grant{Ability: in.Ability, Level: in.Level})
	case InputRevoke:
		w.revoke(e, in.Ability)
	case InputApply:
		s := w.outsideScope(in.Activation, e)
		s.level, s.values = max(in.Level, 1), w.fromGo(in.Values)
		w.actOn(&s, rules.ActionID(in.Def), e)
	case InputRemove:
		w.removeAll(e, func(def rules.EffectID) bool { return def == rules.EffectID(in.Def) })
	case InputSignal:
		magnitude, _ := in.Values.Get(rules.CallerMagnitude)
		w.signal(e, &Event{
			Kind: Signal, Entity: e.ID, Other: in.Entity, Def: in.Def, Key: Key{Activation: in.Activation, Target: e.ID},
			Value: magnitude.Value, Position: e.Position,
		})
	case InputMove:
		w.step(e, in.Pose)
	case InputTeleport:
		w.teleport(e, in.Pose)
	case InputClaim:
		w.Claim(e, in.Pose, e.Warps)
	case InputHandOver:
		w.handOver(e)
	case InputTeam:
		w.changeTeam(e, in.Team)
	case InputFace:
		w.turn(e, in.Pose.Facing)
	case InputSetBase:
		w.overwrite(e, in)
	case InputHome:
		w.setHome(e, in.Pose)
	case InputMatch:
		w.obey(e, &in.Match)
	}
}

// setHome keeps the old facing for a zero one.
func (w *World) setHome(e *Entity, pose Pose) {
	e.Private.Home.Position = pose.Position
	if !pose.Facing.IsZero() {
		e.Private.Home.Facing = pose.Facing.Unit()
	}
	w.mark(e)
}

// outsideScope is the setting for an effect that no ability applies.
func (w *World) outsideScope(a Activation, target *Entity) scope {
	s := scope{key: Key{Activation: a}, source: w.byID[a.Entity], level: 1, party: idOf(target)}
	s.standAtSource(target)
	return s
}

func (w *World) removeAll(e *Entity, matches func(rules.EffectID) bool) {
	for i := range e.Effects {
		if fx := &e.Effects[i]; !fx.Gone && matches(fx.Def) {
			w.removeEffect(e, fx)
		}
	}
}

// Blank returns an entity of a unit with its starting values and nothing else.
func (w *World) Blank(id EntityID, unit rules.UnitID, owned bool) *Entity {
	e := new(Entity)
	w.SetBlank(e, id, unit, owned)
	return e
}

// SetBlank makes e what Blank returns, reusing its attributes' storage.
func (w *World) SetBlank(e *Entity, id EntityID, unit rules.UnitID, owned bool) {
	attrs := append(e.Attrs[:0], make([]Attr, len(w.Rules.Attributes))...)
	*e = Entity{ID: id, Unit: unit, Owned: owned, Carried: w.Rules.Units[unit].Carried, Pose: Pose{Facing: space.Forward}, Attrs: attrs}
	for _, start := range w.Rules.Units[unit].Attributes {
		if w.knows(e, start.Attr) {
			e.Attrs[start.Attr].Base = start.Value
		}
	}
}

func (w *World) spawn(in *Input) {
	e := w.Blank(in.Subject, rules.UnitID(in.Def), false)
	e.Team, e.Prefix, e.Position = in.Team, in.Prefix, in.Pose.Position
	e.face(in.Pose.Facing)
	e.Private = Private{MovedAt: w.Tick}
	if hasLogin := e.Prefix != w.prefixOf(e.ID); hasLogin {
		w.ground(e)
	}
	e.Position = w.freePlace(e, e.Position)
	e.Private.Home = e.Pose
	if in.Carryover != nil {
		e.Pose = Pose{w.freePlace(e, in.Carryover.Position), in.Carryover.Facing}
	}
	w.LastEntity = max(w.LastEntity, e.ID)
	w.enterWorld(e, Event{}, in.Carryover != nil && in.Carryover.Unit != e.Unit)
	w.relearn(e, in.Carryover)
	w.finish() // which starts its passives
	w.completeSpawn(e)
	if in.Carryover != nil {
		w.carryOver(e, in.Carryover)
	}
}

// enterWorld adds a new entity with its unit's effects and abilities. The event may name what caused that.
func (w *World) enterWorld(e *Entity, added Event, changesUnit bool) {
	w.Insert(e)
	w.takeFooting(e)
	added.Kind, added.Entity, added.Def, added.Position = EntityAdded, e.ID, int32(e.Unit), e.Position
	w.Emit(added)
	w.outfit(e, 0, changesUnit)
}

// outfit gives e its unit's effects, whose occurrences count from first, and its abilities.
func (w *World) outfit(e *Entity, first uint32, changesUnit bool) {
	e.book.spawning = true
	w.touch(e)
	w.settle()
	w.noteFull(e) // by the unit's own numbers

	unit := &w.Rules.Units[e.Unit]
	s := w.outsideScope(Activation{e.ID, innateSeq}, e)
	for i, effect := range unit.Effects {
		if changesUnit && w.Rules.Effects[effect].Lifetime == rules.Timed {
			continue // or else each change would renew a spawn protection
		}
		s.key.Occurrence = first + uint32(i)
		w.actOn(&s, rules.ActionID(effect), e)
	}
	for _, g := range unit.Abilities {
		w.grant(e, g)
	}
}

// completeSpawn follows the start of e's passives. From then on its bounds hold, and it can die.
func (w *World) completeSpawn(e *Entity) {
	e.book.spawning = false
	w.await(e)
	w.wakeCounters(e)
	w.touch(e)
	w.settle()
	e.forgetCuts()
	w.noteFull(e)
	w.op.mortal = append(w.op.mortal, e)
}

func (w *World) despawn(e *Entity) {
	w.refuseWaiting(e)
	w.rememberLeaver(e)
	if e.book.carriesOver {
		w.Carryovers = append(w.Carryovers, w.Carryover(e))
	}
	e.book.leaving = true
	w.dismissSummons(e, SummonerLeft)
	// With no abilities left, nothing that follows can start one on it.
	e.Grants = nil
	w.removeAll(e, func(def rules.EffectID) bool { return len(w.Rules.Effects[def].Abilities) > 0 })
	for i := range e.Running {
		w.end(e, i, Cancelled)
	}
	w.endAimers(e)
	w.finish()
	w.wakeFollowers(e) // they are settled once it is gone
	w.wakeCounters(e)
	w.Emit(Event{Kind: EntityRemoved, Entity: e.ID, Def: int32(e.Unit), Position: e.Position})
	w.Remove(e.ID)
	w.Departed = append(w.Departed, e.ID)
}
