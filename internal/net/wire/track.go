package wire

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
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
	owner    *viewer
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
	b.tick, b.audience, b.holders, b.implied, b.patchTick = r.world.Tick, audience, 0, false, 0
	r.project(&b.state, t.entity, audience)
	t.baselines = append(t.baselines, b)
	return b
}

// hold moves a viewer to a baseline, or to none.
func (v *viewer) hold(b *baseline) {
	if v.base != nil {
		v.base.holders--
	}
	if v.base, v.waiting = b, false; b != nil {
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
		if b.patch, b.patchTick = r.written(), r.world.Tick; !differs {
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
	shared := t.current[others]
	for audience, old := range t.current {
		if old != nil {
			t.current[audience] = r.newBaseline(t, audience)
		}
	}
	// Mostly the others have derived it all. Their baseline then stays theirs, and none of them need be visited.
	if shared != nil && shared.holders == t.watching[others] && len(r.patchOf(t, shared)) == 0 {
		truth := t.current[others]
		shared.state, truth.state, shared.implied, t.current[others] = truth.state, shared.state, false, shared
		if t.owner != nil {
			t.owner.catchUp()
		}
		t.prune()
		return
	}
	for _, v := range t.viewers {
		switch p := v.peer; {
		case v.base == nil:
		case !p.paced || v.audience == owner || v.urgentAt == r.world.Tick || len(r.patchOf(t, v.base)) == 0 || v.base.pressing:
			v.catchUp()
		case !v.waiting:
			v.waiting = true
			p.waiting = append(p.waiting, t.entity.ID)
		}
	}
	t.prune()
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
	if r.codec.ID(&t.entity.ID); r.codec.WritePatch(held, &b.state) {
		v.peer.patches = r.written()
		v.hold(b)
	}
	v.waiting = false // so that its next move is announced too
	t.prune()
}

// enlist enters a viewer in an audience, to be sent a snapshot.
func (v *viewer) enlist(audience int) {
	v.audience = audience
	if v.track.watching[audience]++; audience == owner {
		v.track.owner = v
	}
	v.peer.fresh = append(v.peer.fresh, v)
}

// discharge takes a viewer out of its audience.
func (v *viewer) discharge() {
	t, p := v.track, v.peer
	if v.base == nil {
		p.fresh = slices.DeleteFunc(p.fresh, func(other *viewer) bool { return other == v })
	}
	if v.hold(nil); t.owner == v {
		t.owner = nil
	}
	if t.watching[v.audience]--; t.watching[v.audience] == 0 {
		t.current[v.audience] = nil
	}
	t.prune()
}
