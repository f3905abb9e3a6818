package core

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// This file is how the rules add entities, and despawn.go how they take them away. Only the authority does either.

const (
	// MaxSpawned bounds the entities in a world that the rules have spawned, and MaxSpawnsPerTick the new ones.
	MaxSpawned       = 4096
	MaxSpawnsPerTick = 512

	// The server and the rules take their ids from alternate blocks of this size. So neither can take one that the other
	// has reserved, and a run under other rules, which spawns more or fewer, leaves the server's ids as they were.
	idBlock = 1_000_000
	// MaxSpawnedID keeps clear of the ids that a server gives to objects that are no entities.
	MaxSpawnedID = 1<<30 - 1
)

// Spawned reports whether the id is among those that the rules hand out.
func (id EntityID) Spawned() bool { return id/idBlock%2 == 1 }

// nextID returns the id that follows another, for the rules or for the server.
func nextID(last EntityID, spawned bool) EntityID {
	id := last + 1
	if id.Spawned() != spawned {
		id = (id/idBlock+1)*idBlock + 1
	}
	return id
}

// HandedOut reports whether the server or the rules have got as far as an id.
func (s *State) HandedOut(id EntityID) bool {
	return id != 0 && (id <= s.LastEntity || id.Spawned() && id <= s.LastSpawned)
}

// Stay is what limits an entity's time in the world.
type Stay struct {
	Maker       EntityID `fact:"spawned by"` // whose cap it counts toward
	Until       Tick     `fact:"end of its lifetime"`
	CorpseUntil Tick     `fact:"removal of its corpse"`
}

// Capped is a fact for a tracer: a spawn would give its source more of a unit than it may have.
type Capped struct {
	Unit    rules.UnitID
	Cap     int
	Refused int // or else they replace others
}

// The indexes of a spawn's formulas under ForSpawn. Those of its attributes follow.
const (
	SpawnCount Salt = iota
	SpawnLifetime
	SpawnCap
	SpawnAttribute
)

// batch is a spawn with its formulas worked out, but for the attributes, which each entity rolls for itself.
type batch struct {
	*rules.Spawn
	count, cap int
	lifetime   Tick
	summoner   EntityID
}

// spawnUnits runs a spawn at a recipient, or else at the aim.
func (w *World) spawnUnits(s *scope, def *rules.Spawn, recipient *Entity) {
	b, reason := w.planBatch(s, def, recipient)
	if reason != OK {
		w.reportFailure(reason, s, recipient)
		return
	}
	if orphaned := b.summoner != 0 && w.byID[b.summoner] == nil; orphaned {
		return
	}
	replaced := w.applyCap(s, &b)
	center := w.spawnPlace(s, recipient)
	for i := range b.count {
		if !w.maySpawn(s) {
			return
		}
		e, reason := w.draft(s, &b, recipient, i)
		if reason != OK {
			w.reportFailure(reason, s, recipient)
			continue
		}
		if beyondRoom := i - (b.count - len(replaced)); beyondRoom >= 0 {
			w.dismiss(replaced[beyondRoom], OverCap)
		}
		turn := Value(i) * 360 * one / Value(b.count)
		e.Position = w.standing(e, center, space.Rotate(e.Facing, turn).WithLen(def.Spread))
		w.bringIn(s, e)
	}
}

func (w *World) planBatch(s *scope, def *rules.Spawn, recipient *Entity) (batch, Reason) {
	count, countFailure := w.eval(def.Count, s, recipient, ForSpawn+SpawnCount)
	lifetime, lifetimeFailure := w.evalTicks(def.Lifetime, s, recipient, ForSpawn+SpawnLifetime)
	most, capFailure := w.eval(def.Cap, s, recipient, ForSpawn+SpawnCap)
	b := batch{
		Spawn:    def,
		count:    int(min(max(count.Int(), 0), rules.MaxSpawnCount)),
		cap:      int(min(max(most.Int(), 0), MaxSpawned)),
		summoner: w.summonerFor(s, def.Bond),
	}
	if len(def.Lifetime) > 0 {
		b.lifetime = max(lifetime, 1)
	}
	return b, cmp.Or(countFailure, lifetimeFailure, capFailure)
}

// summonerFor returns whom a scope's spawn serves, or 0. What a summon calls up serves the same summoner.
func (w *World) summonerFor(s *scope, bond rules.Bond) EntityID {
	wasCast := s.key.Seq&causedSeq == 0 && s.key.Seq != innateSeq
	byLivingSummon := s.source != nil && s.source.Summoner != 0 && !s.source.Dead
	if bond == rules.Unbound || bond == rules.BoundIfCast && !wasCast && !byLivingSummon {
		return 0
	}
	leader := w.Leader(s.key.Entity)
	if e := w.byID[leader]; e != nil && e.book.dismissed {
		return 0 // an egg that hatches
	}
	return leader
}

// applyCap lowers a batch's count to what its cap allows, and returns those whom it replaces, oldest first.
func (w *World) applyCap(s *scope, b *batch) (replaced []*Entity) {
	if len(b.Cap) == 0 || b.count == 0 {
		return nil
	}
	var living []*Entity
	spawned := w.sinceFirstSpawned()
	w.work += len(spawned) / bodiesPerWork
	for _, e := range spawned {
		if e.Unit == b.Unit && e.ID.Spawned() && e.Private.Stay.Maker == s.key.Entity && !e.Dead && !e.book.dismissed {
			living = append(living, e)
		}
	}
	room := max(b.cap-len(living), 0)
	if b.count <= room {
		return nil
	}
	if b.AtCap == rules.Refuse || b.AtCap == rules.ReplaceSummons && b.summoner == 0 {
		note(w, Capped{b.Unit, b.cap, b.count - room})
		b.count = room
		return nil
	}
	note(w, Capped{b.Unit, b.cap, max(b.count-b.cap, 0)})
	b.count = min(b.count, b.cap)
	return living[:b.count-room]
}

// sinceFirstSpawned returns the end of w.Entities that holds all that the rules have spawned.
func (w *World) sinceFirstSpawned() []*Entity {
	i, _ := slices.BinarySearchFunc(w.Entities, idBlock, func(e *Entity, id EntityID) int { return cmp.Compare(e.ID, id) })
	return w.Entities[i:]
}

// enrol follows an entity's coming, with a change of 1, and its going, with -1.
func (w *World) enrol(e *Entity, change int) {
	if !w.Rules.HasSpawns {
		return
	}
	e.book.summoning = w
	if e.ID.Spawned() {
		w.spawned += change
	}
}

// maySpawn reports, with an Overrun if not, whether the limits allow one more.
func (w *World) maySpawn(s *scope) bool {
	full := w.spawned >= MaxSpawned || nextID(w.LastSpawned, true) > MaxSpawnedID
	if full || len(w.newcomers) >= MaxSpawnsPerTick {
		w.overrun(s.source)
		return false
	}
	return !w.exhausted(s.source)
}

// spawnPlace returns where the recipient is, or else as much of the way to the aim as no wall bars.
func (w *World) spawnPlace(s *scope, recipient *Entity) Vec {
	if recipient != nil {
		return recipient.Position
	}
	t := w.TerrainBetween(s.source, s.object, nil)
	if t.Sees(s.origin, s.aim) {
		return s.aim
	}
	return t.Reach(s.origin, s.aim)
}

// draft returns the nth entity of a batch, which has yet to get an id and a place.
func (w *World) draft(s *scope, b *batch, recipient *Entity, nth int) (*Entity, Reason) {
	e := w.Blank(0, b.Unit, false)
	own := *s
	own.key.Occurrence = s.key.nested(uint64(nth))
	for i, start := range b.Attributes {
		v, reason := w.eval(start.Value, &own, recipient, ForSpawn+SpawnAttribute+Salt(i))
		if reason != OK {
			return nil, reason
		}
		e.Attrs[start.Attr].Base = v
	}
	e.Team, e.Summoner = b.Team, b.summoner
	if b.Team == rules.None {
		e.Team = s.team
	}
	e.face(s.dir.Flat())
	e.Private = Private{MovedAt: w.Tick, Stay: Stay{Maker: s.key.Entity}}
	if b.lifetime > 0 {
		e.Private.Stay.Until = w.Tick + b.lifetime
	}
	return e, OK
}

// standing returns a free place on the floor for e, as far along an offset from center as it could walk.
func (w *World) standing(e *Entity, center, offset Vec) Vec {
	t := w.Terrain
	at := w.placeOn(t, e, w.onFloor(e, center))
	if !offset.IsZero() {
		at, _ = w.travelOn(t, e, at, at.Add(offset).Clamp())
	}
	return w.freePlace(e, w.onFloor(e, at))
}

// onFloor brings down a body that nothing else would. A motor finds the ground by itself.
func (w *World) onFloor(e *Entity, at Vec) Vec {
	t := w.Terrain
	at.Y = max(at.Y, t.Bottom())
	switch {
	case w.Rules.Units[e.Unit].Fly || w.HasMotor(e):
	case t.HasLevel():
		at = t.Settle(at, w.Radius(e))
	default:
		if floor := t.Floor(at, w.Radius(e)); floor > -space.Limit {
			at.Y = floor
		}
	}
	return at
}

// bringIn brings a draft into the world, where the operation's later actions find it.
func (w *World) bringIn(s *scope, e *Entity) {
	w.LastSpawned = nextID(w.LastSpawned, true)
	e.ID, e.Prefix = w.LastSpawned, w.prefixOf(w.LastSpawned)
	e.Private.Home = e.Pose
	w.newcomers = append(w.newcomers, e)
	instigator := w.op.instigator
	w.enterWorld(e, Event{Other: s.key.Entity, Key: s.key}, false)
	w.op.instigator = instigator
	// This comes after the start of its passives. No limit cuts it, or e could never die.
	w.op.deferred = append(w.op.deferred, deferred{kind: deferSpawned, entity: e, depth: w.op.depth})
}
