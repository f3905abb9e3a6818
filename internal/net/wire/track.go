package wire

import (
	"slices"

	"github.com/gasmirror/gasmirror/gas"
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
	// copy is the entity as of its latest change. It stands for both current baselines, which are much of a player's memory.
	copy *core.Entity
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
	t.fold()
}

// fold puts one copy in place of the states of two current baselines. Those before them were unfolded for their patches.
func (t *track) fold() {
	releaseState(&t.copy)
	if t.current[owner] != nil && t.current[others] != nil {
		releaseState(&t.current[owner].state)
		releaseState(&t.current[others].state)
		t.copy = takeState(len(t.entity.Effects))
		t.copy.CopyFrom(t.entity)
	}
}

// mayWait reports whether the viewer lacks something that can be put off.
func (v *viewer) mayWait() bool {
	r := v.peer.replicator
	urgent := v.audience == owner || v.urgentAt == r.world.Tick
	return !urgent && len(r.patchOf(v.base)) > 0 && !v.base.pressing
}

// behind reports whether the viewer holds an older baseline than the current one.
func (v *viewer) behind() bool { return v.base != nil && v.base != v.track.current[v.audience] }

// catchUp sends a viewer what it lacks, and returns the size of that.
func (v *viewer) catchUp() int {
	if !v.behind() {
		return 0
	}
	patch := v.peer.replicator.patchOf(v.base)
	v.peer.patches = append(v.peer.patches, patch...)
	v.hold(v.track.current[v.audience])
	return len(patch)
}

// ReleaseMovement is Release for the entity's pose, walk, dashes and teleports alone. It leaves the viewer at a baseline of its own.
func (p *Peer) ReleaseMovement(id gas.EntityID) {
	v := p.viewers[id]
	if v == nil || !v.behind() {
		return
	}
	t, r := v.track, p.replicator
	held, truth, b := r.catchUp(v.base), r.catchUp(t.current[v.audience]), r.newBaseline(t, v.audience)
	b.state.CopyFrom(held)
	b.implied = v.base.implied
	b.state.Pose, b.state.Motion, b.state.Warps, b.state.Carried = truth.Pose, truth.Motion, truth.Warps, truth.Carried
	b.state.Course, b.state.Contacts = append(b.state.Course[:0], truth.Course...), append(b.state.Contacts[:0], truth.Contacts...)
	b.state.Walk.CopyFrom(&truth.Walk)
	r.codec.Write(p.patches)
	r.codec.ID(&t.entity.ID)
	if r.codec.WritePatch(held, b.state) {
		p.patches = r.written()
		v.hold(b)
	}
	v.waiting = false // so that its next move is announced too
	t.prune()
}

// joinAudience also has the viewer sent a snapshot.
func (v *viewer) joinAudience() {
	v.audience = others
	if v.peer.replicator.owners[v.track.entity.ID] == v.peer {
		v.audience = owner
	}
	v.track.watching[v.audience]++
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
