package gas

import (
	"cmp"
	"fmt"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// Spawn describes a new entity.
type Spawn struct {
	Unit     string
	Team     string // empty is no team: an enemy of everyone else
	Position Vec    // also where it respawns
	Facing   Vec    // zero faces +z
	// Login is a random id whose first ten bytes start the GUIDs of the
	// entity's activations. If it is zero, they derive from the seed.
	Login uuid.UUID
	// Carryover, if set, makes it go on from where an earlier entity left off, in that one's place.
	Carryover *Carryover
}

// Target is what an activation aims at. An ability uses the part that its
// [TargetKind] names and ignores the rest.
type Target struct {
	Entity    EntityID
	Entities  []EntityID // in addition to Entity
	Point     Vec
	Direction Vec
	// Inputs are caller values. From a client, only those that the ability declares count.
	Inputs map[string]attributes.Value
}

// Application describes an effect applied from Go.
type Application struct {
	Effect string
	Target EntityID
	// Source is optional. In a custom ability it is always the caster.
	Source EntityID
	Level  int // 0 is 1, or in a custom ability its level
	Values map[string]attributes.Value
}

// Spawn adds an entity and returns its id, which other inputs may use at once.
func (w *World) Spawn(s Spawn) (EntityID, error) {
	engine := w.engine()
	unit, unitErr := core.Lookup(engine.Rules.UnitByName, "unit", s.Unit)
	team, teamErr := core.Lookup(engine.Rules.TeamByName, "team", s.Team)
	carryover, carryoverErr := s.Carryover.into(engine)
	in := core.Input{Kind: core.InputSpawn, Def: int32(unit), Team: team, Carryover: carryover}
	in.Pose = core.Pose{Position: space.Vec(s.Position), Facing: space.Vec(s.Facing)}
	if err := cmp.Or(w.checkBetweenSteps(), unitErr, checkUnit(engine.Rules, unit), teamErr, in.Pose.Check(), carryoverErr); err != nil {
		return 0, err
	}
	in.Subject, in.Prefix = engine.NewEntity()
	if s.Login != uuid.Nil {
		in.Prefix = core.PrefixFrom(s.Login)
	}
	engine.Queue(&in)
	return in.Subject, nil
}

// Despawn removes an entity. Its projectiles and untied effects on others remain.
func (w *World) Despawn(id EntityID) error {
	return w.queue(&core.Input{Kind: core.InputDespawn, Subject: id}, w.checkNotOfMatch(id))
}

// SetTeam moves an entity to a team, or to none for "". Auras and aimed abilities that no longer fit the sides end.
// Its projectiles and areas stay on the side that launched them. In a room, use the player's method.
func (w *World) SetTeam(id EntityID, team string) error {
	def, err := core.Lookup(w.engine().Rules.TeamByName, "team", team)
	return w.queue(&core.Input{Kind: core.InputTeam, Subject: id, Team: def}, cmp.Or(err, w.checkNotOfMatch(id)))
}

// Grant gives an entity an ability, or changes its level. Levels start at 1.
func (w *World) Grant(id EntityID, ability string, level int) error {
	def, err := core.Lookup(w.engine().Rules.AbilityByName, "ability", ability)
	in := core.Input{Kind: core.InputGrant, Subject: id, Request: core.Request{Ability: def}, Level: level}
	return w.queue(&in, cmp.Or(err, checkLevel(level, 1)))
}

// Revoke takes back a grant, and ends the ability if it is running.
func (w *World) Revoke(id EntityID, ability string) error {
	def, err := core.Lookup(w.engine().Rules.AbilityByName, "ability", ability)
	return w.queue(&core.Input{Kind: core.InputRevoke, Subject: id, Request: core.Request{Ability: def}}, err)
}

// Activate starts an ability for the server, with the usual checks. An
// [Accepted] or [Refused] event with the returned GUID gives the verdict.
func (w *World) Activate(id EntityID, ability string, t Target) (uuid.UUID, error) {
	aim := core.Aim{Entity: t.Entity, Entities: t.Entities, Point: space.Vec(t.Point), Direction: space.Vec(t.Direction), Inputs: t.Inputs}
	return w.request(id, ability, &aim)
}

// Stop cancels a cast or channel, switches off a toggle, or releases a hold as it was last aimed.
func (w *World) Stop(id EntityID, ability string) (uuid.UUID, error) {
	return w.request(id, ability, &core.Aim{Stop: true})
}

func (w *World) request(id EntityID, ability string, aim *core.Aim) (uuid.UUID, error) {
	r, err := w.engine().NewRequest(ability, aim)
	prefix, missing := w.expect(id)
	if w.engine().Leaving(id) {
		missing = errNoEntity(id) // its verdict would come too late to carry the GUID
	}
	if err = cmp.Or(err, missing); err != nil {
		return uuid.Nil, err
	}
	r.Activation = w.engine().NewActivation(id)
	w.engine().Queue(&core.Input{Kind: core.InputRequest, Subject: id, Request: r})
	return prefix.GUID(r.Seq), nil
}

// Apply applies an effect.
func (w *World) Apply(a Application) error {
	effect, values, err := a.resolve(w.engine())
	in := core.Input{Kind: core.InputApply, Subject: a.Target, Def: int32(effect), Level: a.Level, Request: core.Request{Values: values}}
	return w.queueFrom(a.Source, &in, err)
}

func (a *Application) resolve(engine *core.World) (rules.EffectID, core.Values, error) {
	effect, err := core.Lookup(engine.Rules.EffectByName, "effect", a.Effect)
	values, valuesErr := engine.ValuesOf(a.Values)
	return effect, values, cmp.Or(err, valuesErr, checkLevel(a.Level, 0))
}

// RemoveEffect removes every instance of an effect from an entity.
func (w *World) RemoveEffect(id EntityID, effect string) error {
	def, err := core.Lookup(w.engine().Rules.EffectByName, "effect", effect)
	return w.queue(&core.Input{Kind: core.InputRemove, Subject: id, Def: int32(def)}, err)
}

// Signal sends an entity a gameplay event. The source is optional.
func (w *World) Signal(id EntityID, tag string, source EntityID, magnitude attributes.Value) error {
	def, err := core.Lookup(w.engine().Rules.TagByName, "tag", tag)
	in := core.Input{Kind: core.InputSignal, Subject: id, Def: int32(def)}
	in.Values.Put(core.CallerValue{Name: rules.CallerMagnitude, Value: magnitude})
	return w.queueFrom(source, &in, err)
}

// Move is one step of an NPC's walk: it is not checked against speed, and hits
// may be rewound along it. A step of up to 2 units slides along the walls that it
// meets; a longer one is only kept from ending in one. It does nothing to the
// dead or during a dash or knockback. A zero facing keeps the old one.
func (w *World) Move(id EntityID, position, facing Vec) error {
	return w.place(core.InputMove, id, position, facing)
}

// Claim is one step of a player's walk, as its client reports it. If the step
// is too fast or passes a wall, it is cut short and a [Teleported] event says why.
// It fails for a unit with "movement: server".
func (w *World) Claim(id EntityID, position, facing Vec) error {
	if unit, exists := w.engine().ExpectedUnit(id); exists && w.engine().Rules.Units[unit].Motor {
		return fmt.Errorf(`entity %d takes no claims: its unit has "movement: server", so use GoTo or Teleport`, id)
	}
	return w.place(core.InputClaim, id, position, facing)
}

// Teleport puts an entity somewhere, whatever it is doing and whatever its owner says.
// If that is in a wall, it is put beside the wall.
func (w *World) Teleport(id EntityID, position, facing Vec) error {
	return w.place(core.InputTeleport, id, position, facing)
}

// SetRespawnPoint has an entity respawn there, in place of where it first spawned. A zero facing keeps the old one.
func (w *World) SetRespawnPoint(id EntityID, position, facing Vec) error {
	return w.place(core.InputHome, id, position, facing)
}

func (w *World) place(kind core.InputKind, id EntityID, position, facing Vec) error {
	pose := core.Pose{Position: space.Vec(position), Facing: space.Vec(facing)}
	return w.queue(&core.Input{Kind: kind, Subject: id, Request: core.Request{Pose: pose}}, pose.Check())
}

// queue adds in unless err is set or its subject is unknown.
func (w *World) queue(in *core.Input, err error) error {
	_, missing := w.expect(in.Subject)
	if err = cmp.Or(err, missing); err == nil {
		w.engine().Queue(in)
	}
	return err
}

// queueFrom also gives in an activation of source.
func (w *World) queueFrom(source EntityID, in *core.Input, err error) error {
	if err == nil && source != 0 {
		_, err = w.expect(source)
	}
	if err = w.queue(in, err); err == nil {
		engine := w.engine()
		engine.Inputs[len(engine.Inputs)-1].Activation = engine.NewActivation(source)
	}
	return err
}

func (w *World) expect(id EntityID) (core.Prefix, error) {
	prefix, ok := w.engine().Expected(id)
	if !ok {
		return prefix, cmp.Or(w.checkBetweenSteps(), errNoEntity(id))
	}
	return prefix, w.checkBetweenSteps()
}

func errNoEntity(id EntityID) error { return fmt.Errorf("there is no entity %d", id) }

func checkLevel(level, lowest int) error {
	if level < lowest || level > rules.MaxLevel {
		return fmt.Errorf("level %d is outside 1 to %d", level, rules.MaxLevel)
	}
	return nil
}
