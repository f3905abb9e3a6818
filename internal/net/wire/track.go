package wire

import (
	"slices"
	"sync"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// The audiences of an entity.
const (
	others = iota
	owner
)

// track is an entity that some peer sees.
type track struct {
	entity  *core.Entity
	viewers []*viewer
	// baselines are the states that viewers hold. There are more than two only while updates are put off.
	baselines []*baseline
	// current is, for each audience with a viewer, the baseline that equals the truth.
	current  [2]*baseline
	watching [2]int
}

// baseline is the state of an entity as some clients hold it.
type baseline struct {
	state    core.Entity
	tick     core.Tick
	audience int
	holders  int
	implied  bool // its derived fields are behind

	// patch leads to the truth as of patchTick, and is empty if it is there already.
	patch     []byte
	patchTick core.Tick
	pressing  bool // the patch must not wait
}

// viewer is one peer's sight of one entity.
type viewer struct {
	peer     *Peer
	track    *track
	audience int
	base     *baseline // nil while it waits for a snapshot
	told     bool      // the client has the entity
	waiting  bool      // for a patch
	urgentAt core.Tick // in this tick its patch must not wait
}

// newBaseline returns the truth as an audience may know it.
func (r *Replicator) newBaseline(t *track, audience int) *baseline {
	b := takeBaseline(len(t.entity.Effects))
	*b = baseline{state: b.state, patch: b.patch, tick: r.world.Tick, audience: audience}
	r.project(&b.state, t.entity, audience)
	t.baselines = append(t.baselines, b)
	return b
}

// hold moves a viewer to a baseline, or to none.
func (v *viewer) hold(b *baseline) {
	if v.base != nil {
		v.base.holders--
	}
	v.base, v.waiting = b, false
	if b != nil {
		b.holders++
	}
}

// prune lets go of the baselines that nobody holds or can move to.
func (t *track) prune() {
	t.baselines = slices.DeleteFunc(t.baselines, func(b *baseline) bool {
		unused := b.holders == 0 && b != t.current[b.audience]
		if unused {
			b.release()
		}
		return unused
	})
}

// catchUp derives a baseline up to this tick, as its holders do.
func (r *Replicator) catchUp(b *baseline) *core.Entity {
	if now := r.world.Tick; b.tick < now {
		if b.implied {
			r.deriver.Rebuild(&b.state)
		}
		r.deriver.Advance(&b.state, b.tick, now)
		b.tick, b.implied = now, false
	}
	return &b.state
}

// patchOf encodes what a baseline lacks once a tick, for all who hold it.
func (r *Replicator) patchOf(t *track, b *baseline) []byte {
	if b.patchTick != r.world.Tick {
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

// change takes in that an entity has changed.
func (r *Replicator) change(t *track) {
	for audience, old := range t.current {
		if old != nil {
			t.current[audience] = r.newBaseline(t, audience)
		}
	}
	for _, v := range t.viewers {
		switch {
		case v.base == nil:
		case !v.mayWait():
			v.catchUp()
		case !v.waiting:
			v.waiting = true
			v.peer.waiting = append(v.peer.waiting, t.entity.ID)
		}
	}
	t.prune()
}

// mayWait reports whether the viewer lacks something that can be put off.
func (v *viewer) mayWait() bool {
	r := v.peer.replicator
	urgent := v.audience == owner || v.urgentAt == r.world.Tick
	return !urgent && len(r.patchOf(v.track, v.base)) > 0 && !v.base.pressing
}

// catchUp sends a viewer what it lacks, and returns the size of that.
func (v *viewer) catchUp() int {
	t := v.track
	if v.base == nil || v.base == t.current[v.audience] {
		return 0
	}
	patch := v.peer.replicator.patchOf(t, v.base)
	v.peer.patches = append(v.peer.patches, patch...)
	v.hold(t.current[v.audience])
	return len(patch)
}

// catchUpMovement sends only where the entity is, which leaves the viewer at a baseline of its own.
func (v *viewer) catchUpMovement() {
	t, r := v.track, v.peer.replicator
	if v.base == nil || v.base == t.current[v.audience] {
		return
	}
	held, truth, b := r.catchUp(v.base), r.catchUp(t.current[v.audience]), r.newBaseline(t, v.audience)
	b.state.CopyFrom(held)
	b.implied = v.base.implied
	b.state.Pose, b.state.Motion, b.state.Warps, b.state.Carried = truth.Pose, truth.Motion, truth.Warps, truth.Carried
	r.codec.Write(v.peer.patches)
	r.codec.ID(&t.entity.ID)
	if r.codec.WritePatch(held, &b.state) {
		v.peer.patches = r.written()
		v.hold(b)
	}
	v.waiting = false // so that its next move is announced too
	t.prune()
}

// joinAudience also has the viewer sent a snapshot.
func (v *viewer) joinAudience(audience int) {
	v.audience = audience
	v.track.watching[audience]++
	v.peer.fresh = append(v.peer.fresh, v)
}

func (v *viewer) leaveAudience() {
	t, p := v.track, v.peer
	if v.base == nil {
		p.fresh = without(p.fresh, v)
	}
	v.hold(nil)
	t.watching[v.audience]--
	if t.watching[v.audience] == 0 {
		t.current[v.audience] = nil
	}
	t.prune()
}

// spareBaselines are kept by how many effects they have room for, since those are most of a
// player's memory. All rooms share them, so that the one at hand is in the cache.
var spareBaselines [17]sync.Pool

func sparesFor(effects int) *sync.Pool { return &spareBaselines[min(effects, len(spareBaselines)-1)] }

// takeBaseline returns one with room for an effect more, which an event may imply.
func takeBaseline(effects int) *baseline {
	if b, ok := sparesFor(effects + 1).Get().(*baseline); ok {
		return b
	}
	b := new(baseline)
	b.state.Effects = make([]core.Effect, 0, effects+1)
	return b
}

// release gives b to any room, so nothing may refer to it afterwards.
func (b *baseline) release() { sparesFor(cap(b.state.Effects)).Put(b) }

// project sets dst to what an audience is sent of e.
func (r *Replicator) project(dst, e *core.Entity, audience int) {
	r.world.Project(dst, e, audience == owner)
	dst.Carried = e.Carried || audience == others && r.still[e.ID]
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
	return inModifier || inCooldown || def.Lifesteal.Share.Reads(name)
}
