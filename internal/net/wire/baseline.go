package wire

import (
	"slices"
	"sync"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// baseline is the state of an entity as some clients hold it.
type baseline struct {
	track    *track
	state    *core.Entity // nil while the track's copy stands for it
	tick     core.Tick
	audience int
	holders  int
	implied  bool // its derived fields are behind

	// patch leads to the truth as of patchTick, and is empty if it is there already.
	patch     []byte
	patchTick core.Tick
	pressing  bool // the patch must not wait
}

// All rooms share the spares, so that the one at hand is in the cache. States
// are kept by how many effects they have room for, since those are most of their size.
var (
	spareBaselines = sync.Pool{New: func() any { return new(baseline) }}
	spareStates    [17]sync.Pool
)

func sparesFor(effects int) *sync.Pool { return &spareStates[min(effects, len(spareStates)-1)] }

func takeState(effects int) *core.Entity {
	if e, ok := sparesFor(effects).Get().(*core.Entity); ok {
		return e
	}
	return &core.Entity{Effects: make([]core.Effect, 0, effects)}
}

// releaseState gives any state to any room, so nothing else may refer to it.
func releaseState(state **core.Entity) {
	if e := *state; e != nil {
		sparesFor(cap(e.Effects)).Put(e)
		*state = nil
	}
}

// newBaseline returns the truth as an audience may know it.
func (r *Replicator) newBaseline(t *track, audience int) *baseline {
	b := spareBaselines.Get().(*baseline)
	*b = baseline{track: t, patch: b.patch, tick: r.world.Tick, audience: audience}
	r.fill(b, t.entity)
	t.baselines = append(t.baselines, b)
	return b
}

// fill leaves room for an effect more, which an event may imply.
func (r *Replicator) fill(b *baseline, from *core.Entity) {
	b.state = takeState(len(from.Effects) + 1)
	r.project(b.state, from, b.audience)
}

// unfold gives any baseline its own state, if the track's copy stands for it.
func (r *Replicator) unfold(b *baseline) {
	if b != nil && b.state == nil {
		r.fill(b, b.track.copy)
	}
}

func (b *baseline) release() {
	releaseState(&b.state)
	b.track = nil
	spareBaselines.Put(b)
}

// catchUp derives a baseline up to this tick, as its holders do.
func (r *Replicator) catchUp(b *baseline) *core.Entity {
	r.unfold(b)
	if now := r.world.Tick; b.tick < now {
		if b.implied {
			r.deriver.Rebuild(b.state)
		}
		r.deriver.Advance(b.state, b.tick, now)
		b.tick, b.implied = now, false
	}
	return b.state
}

// patchOf encodes what a baseline lacks once a tick, for all who hold it.
func (r *Replicator) patchOf(b *baseline) []byte {
	if t := b.track; b.patchTick != r.world.Tick {
		held, truth := r.catchUp(b), r.catchUp(t.current[b.audience])
		b.pressing = misleads(held, truth)
		r.codec.Write(b.patch[:0])
		r.codec.ID(&t.entity.ID)
		differs := r.codec.WritePatch(held, truth)
		b.patch, b.patchTick = r.written(), r.world.Tick
		if !differs {
			b.patch = b.patch[:0]
		}
	}
	return b.patch
}

// misleads reports whether a client that keeps held would derive a periodic
// execution that does not happen, and play its cue.
func misleads(held, truth *core.Entity) bool {
	rest := truth.Effects // both lists keep their order
	for i := range held.Effects {
		old := &held.Effects[i]
		if old.Next == 0 {
			continue
		}
		for len(rest) > 0 && !executesAlike(old, &rest[0]) {
			rest = rest[1:]
		}
		if len(rest) == 0 {
			return true
		}
	}
	return false
}

func executesAlike(old, fx *core.Effect) bool {
	same := fx.Def == old.Def && fx.Start == old.Start && fx.Key == old.Key
	return same && fx.Next == old.Next && fx.Inhibited == old.Inhibited && fx.Executions == old.Executions && fx.End >= old.End
}

// project sets dst to what an audience is sent of e.
func (r *Replicator) project(dst, e *core.Entity, audience int) {
	r.world.Project(dst, e, audience == owner)
	dst.Carried = e.Carried || audience == others && r.still[e.ID]
	if dst.Carried {
		dst.Walk = move.Walk{Path: dst.Walk.Path[:0]}
	}
	for i := range dst.Effects {
		r.trimValues(&dst.Effects[i], audience == owner)
	}
	for i := range dst.Parts {
		r.trimValues(&dst.Parts[i], audience == owner)
	}
}

// trimValues hides the caller values of an effect that an audience has no use for.
// Even a player's own input may be meant for a hidden attribute.
func (r *Replicator) trimValues(fx *core.Effect, owned bool) {
	client := r.deriver.Rules
	def := &client.Effects[fx.Def]
	if len(def.OnExpire) > 0 && owned && fx.Key.Entity == fx.Key.Target {
		return // its actions inherit them all, and this client predicts those
	}
	for i, name := range fx.Values.Names[:fx.Values.Count] {
		if !readsLater(client, def, int(name), owned) {
			fx.Values.Hide(i)
		}
	}
}

// readsLater reports whether a formula that an audience runs after an effect's application reads a caller value.
func readsLater(client *rules.Rules, def *rules.Effect, name int, owned bool) bool {
	inModifier := slices.ContainsFunc(def.Modifiers, func(m rules.Modifier) bool {
		return m.Live && core.Sees(client, m.Attr, owned) && m.Magnitude.Reads(name)
	})
	inCooldown := owned && slices.ContainsFunc(def.Cooldowns, func(change rules.CooldownChange) bool {
		return change.Ticks.Reads(name) || change.Share.Reads(name)
	})
	inCondition := def.Ongoing.When.Reads(name) || def.Removal.When.Reads(name)
	return inModifier || inCondition || inCooldown || def.Lifesteal.Share.Reads(name)
}
