package playback

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// WhatifReport says how far a run under other rules can be compared with the original.
type WhatifReport struct {
	// Skipped counts the inputs left out, by what the other game lacks, such as "ability Fireball".
	Skipped map[string]int
	// Caveats are whole sentences.
	Caveats []string
}

// whatif runs a log's inputs under other rules.
type whatif struct {
	*translator
	twins   twins
	world   *core.World
	skipped map[string]int
	lost    map[core.EntityID]string // entities that cannot exist there, with what is lacking

	lateStart, firstGap core.Tick
	gaps                int
	routed              bool // the log has given a route
}

func newWhatif(recorded *rules.Rules, other *rules.Sealed, x gas.Extensions) (*whatif, error) {
	if rate := other.Full().TickRate; rate != recorded.TickRate {
		return nil, fmt.Errorf("the log runs at %d ticks a second and the changed game at %d: inputs are recorded by tick, so the two cannot be compared",
			recorded.TickRate, rate)
	}
	w, err := newWorld(other, x)
	return &whatif{translator: newTranslator(recorded, other.Full()), twins: twins{}, world: w, skipped: map[string]int{}, lost: map[core.EntityID]string{}}, err
}

// load starts again from the original's state.
func (x *whatif) load(original *core.World, gap bool) {
	if gap {
		x.gaps++
		if x.gaps == 1 {
			x.firstGap = original.Tick
		}
	} else if len(original.Entities) > 0 {
		x.lateStart = original.Tick
	}
	clear(x.lost)
	x.twins.reset(original)
	s := original.State
	s.Entities, s.Objects, s.Inputs = nil, nil, nil
	x.carry(&s) // what is left is the room's own, such as its leavers
	s.Scenes = x.scenesFor(original.Scenes)
	for _, src := range original.Entities {
		if e, lacks := x.entity(x.world, src); e != nil {
			s.Entities = append(s.Entities, e)
		} else {
			x.lost[src.ID] = lacks
		}
	}
	for _, src := range original.Objects {
		if o := x.object(src); o != nil {
			s.Objects = append(s.Objects, o)
		}
	}
	x.world.Load(s)
	x.placeWalkers()
}

// placeWalkers puts those with a motor on the other game's ground.
func (x *whatif) placeWalkers() {
	w := x.world
	for _, e := range w.Entities {
		if w.HasMotor(e) && !e.Walk.Crossing && e.Motion.End == 0 {
			e.Position = move.Place(e.Position, w.Radius(e), w.Scenery)
			w.Relocate(e)
		}
	}
	w.FindBarriers()
}

// step runs the inputs that wait in the original, which has yet to step.
func (x *whatif) step(original *core.World) {
	w := x.world
	w.LastEntity, w.LastSeq = original.LastEntity, original.LastSeq
	if x.from.HasSpawns {
		x.pairTwins(original)
	}
	for i, in := range original.Inputs {
		lacks, lost := x.lost[in.Subject]
		if !lost {
			lacks = cmp.Or(x.redirect(original, &in), x.input(w, &in))
		}
		switch {
		case lacks != "":
			x.skip(&in, lacks)
		case in.Kind == core.InputRoute:
			x.routed = true
		case in.Kind == core.InputScenes:
			in.Scenes = x.scenesFor(in.Scenes)
		case in.Kind == core.InputRequest && in.Placed:
			// The client would have heard of this world's jumps as it did of the original's.
			if was, now := original.Entity(original.Inputs[i].Entity), w.Entity(in.Entity); was != nil && now != nil {
				in.Warps += now.Warps - was.Warps
			}
		}
		w.Queue(&in)
	}
	step(w)
}

// scenesFor counts each scene that the other game lacks as skipped.
func (x *whatif) scenesFor(recorded rules.SceneSet) rules.SceneSet {
	set, lacking := x.scenes(recorded)
	for _, lacks := range lacking {
		x.skipped[lacks]++
	}
	return set
}

// skip leaves an input that does nothing, because rolls depend on each input's place in its tick.
func (x *whatif) skip(in *core.Input, lacks string) {
	x.skipped[lacks]++
	switch in.Kind {
	case core.InputSpawn:
		x.lost[in.Subject] = lacks
	case core.InputDespawn:
		delete(x.lost, in.Subject)
	}
	*in = core.Input{Kind: core.InputHandOver}
}

// Whatif describes the run so far under Options.Rules, which must be set.
func (p *Player) Whatif() WhatifReport {
	x := p.other
	r := WhatifReport{Skipped: maps.Clone(x.skipped), Caveats: []string{}}
	say := func(format string, args ...any) { r.Caveats = append(r.Caveats, fmt.Sprintf(format, args...)) }
	if x.rollsDiffer() {
		say("Effects, abilities or their actions were added, removed or reordered, so random rolls differ too. Changing only numbers keeps every roll.")
	}
	if x.routed && x.world.Sealed.FullHash() != p.Header().Rules.FullHash() {
		say("No route is searched again. A walker heads for the logged waypoints from wherever it now is, and takes their links. " +
			"It slides along what is now in its way and may stay stuck there, and it finds no new short cut.")
	}
	if len(x.from.Brains)+len(x.to.Brains) > 0 && x.world.Sealed.FullHash() != p.Header().Rules.FullHash() {
		say("No brain thinks again. NPCs ask for the logged casts and walks, whatever their brains and their enemies are now.")
	}
	if units := x.otherwiseMoved(); len(units) > 0 {
		say("The log's moves of %s are for another kind of movement, and are ignored.", english.WordSeries(units, "and"))
	}
	if x.lateStart != 0 {
		say("The log starts at tick %d, from a state that the original rules made.", x.lateStart)
	}
	if x.gaps > 0 {
		say("The log has gaps (%d), the first ending at tick %d. Nothing in a gap can be compared, and after each both runs start again from the recorded state.",
			x.gaps, x.firstGap)
	}
	if p.first != nil {
		say("The log does not run as recorded (first at %v), so both sides are recomputed from its inputs.", p.first)
	}
	return r
}

// otherwiseMoved names the units that have a motor in only one of the games.
func (t *translator) otherwiseMoved() (names []string) {
	for i, place := range tableOf[rules.UnitID](t).to {
		if unit := &t.from.Units[i]; place != rules.None && unit.Motor != t.to.Units[place].Motor {
			names = append(names, unit.Name)
		}
	}
	return names
}

// rollsDiffer reports whether anything that a roll hashes has moved.
func (t *translator) rollsDiffer() bool {
	effects, abilities := tableOf[rules.EffectID](t), tableOf[rules.AbilityID](t)
	if effects.moved() || abilities.moved() || tableOf[callerID](t).moved() {
		return true
	}
	return actionsMoved(t.from.Effects, t.to.Effects, effects, func(e *rules.Effect) []rules.ActionID {
		return slices.Concat(e.OnApply, e.OnExpire, e.OnOverflow)
	}) || actionsMoved(t.from.Abilities, t.to.Abilities, abilities, func(a *rules.Ability) []rules.ActionID {
		return slices.Concat(a.OnCommit, a.OnPulse, a.OnFinish)
	}) || actionsMoved(t.from.Objects, t.to.Objects, tableOf[rules.ObjectID](t), func(o *rules.Object) []rules.ActionID {
		return o.Actions()
	})
}

func actionsMoved[T any](from, to []T, t *table, actions func(*T) []rules.ActionID) bool {
	for i, place := range t.to {
		if place != rules.None && !slices.Equal(actions(&from[i]), actions(&to[place])) {
			return true
		}
	}
	return false
}
