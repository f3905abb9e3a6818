package replica

import (
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/internal/link"
)

// view is one subject as one client has it. The package's comment lists its states.
type view struct {
	viewer     *Viewer
	subject    *Subject
	components []ComponentView // from its spawn on; nil for an inert one
	input      *ownerInput     // nil until it is needed
	hybrid     *hybridOutput   // likewise

	spawned, closed bool
	queued, urgent  bool
	handedOver      bool
	polled          bool
	patchWaits      bool // in the replicator
	patchIsNew      bool // since the last update, so it may hold movement

	queuedAt, dueAt, sentAt, relevantAt gas.Tick
}

type departure struct {
	id        gas.EntityID
	destroyed bool
	prefab    *mirrorproto.Prefab
}

func (viewer *Viewer) open(s *Subject) *view {
	v := viewer.kept[s.ID]
	if v == nil {
		v = &view{viewer: viewer, subject: s}
	} else { // the client may have kept the object through a change of scene, and with it the baselines
		queued := slices.Contains(viewer.queued, v)
		*v = view{viewer: viewer, subject: s, components: v.components, input: v.input, hybrid: v.hybrid, queued: queued}
		v.ownerInput().mayBeNew = true
	}
	viewer.views[s.ID] = v
	viewer.entering = append(viewer.entering, v)
	s.views = append(s.views, v)
	if v.owned() {
		s.ownerView = v
	}
	if s.Entity != nil && viewer.peer != nil {
		viewer.peer.Show(s.ID)
	}
	return v
}

// close takes the subject out of view, because it was destroyed or else is hidden.
func (v *view) close(destroyed bool) {
	viewer, s := v.viewer, v.subject
	v.poll(false)
	v.detach()
	delete(viewer.views, s.ID)
	if viewer.kept[s.ID] != v {
		v.cancelOverwrites()
	}
	// The replicator hides the destroyed itself, after their last events.
	if s.Entity != nil && viewer.peer != nil && !destroyed {
		viewer.peer.Hide(s.ID)
	}
	if v.spawned && s.Prefab != nil {
		viewer.departures = append(viewer.departures, departure{s.ID, destroyed, s.Prefab})
	}
}

func (v *view) detach() {
	v.closed = true
	v.subject.views = without(v.subject.views, v)
	if v.owned() {
		v.subject.ownerView = nil
	}
}

func (v *view) owned() bool { return v.subject.owner == v.viewer }

func (v *view) queue() {
	if !v.queued {
		v.queued = true
		v.queuedAt = v.viewer.set.world.Tick()
		v.viewer.queued = append(v.viewer.queued, v)
	}
}

func (v *view) hurry() {
	v.urgent = true
	v.queue()
}

func (v *view) handOver() {
	v.handedOver = true
	v.cancelOverwrites()
	v.input = v.input.renewed()
	v.hurry()
}

func (v *view) flags() (flags mirrorproto.SpawnFlags) {
	if v.owned() {
		flags = mirrorproto.FlagOwned
	}
	if v.subject == v.viewer.body {
		flags |= mirrorproto.FlagLocalPlayer
	}
	return flags
}

// Respawn sends the subject's Spawn again to the clients that have it. Nothing else sets its scale.
func (s *Subject) Respawn() {
	for _, v := range s.views {
		if v.spawned {
			v.enter()
		}
	}
}

// enter queues the view's Spawn, unless one waits already.
func (v *view) enter() {
	if !slices.Contains(v.viewer.entering, v) {
		v.viewer.entering = append(v.viewer.entering, v)
	}
}

// spawn also serves a client that has the object already. A hand-over then brings its baselines into step.
func (v *view) spawn() {
	s := v.subject
	v.spawned, v.handedOver = true, false
	v.sentAt = s.set.world.Tick()
	if v.closed || s.Prefab == nil {
		return
	}
	if v.components == nil {
		v.components = make([]ComponentView, len(s.Components))
	} else {
		v.handOver()
	}
	var visible uint64
	for index, component := range s.Components {
		if component == nil {
			continue
		}
		c := component.View(Slot{v, index})
		v.components[index] = c
		if c != nil && c.Visible() {
			visible |= 1 << index
		}
	}
	state, pose := v.writeState(visible, ComponentView.WriteInitial), s.Pose()
	link.Post(v.viewer.link, mirrorproto.Reliable, mirrorproto.Spawn{
		NetID: uint32(s.ID), Flags: v.flags(), SceneID: s.Prefab.SceneID, AssetID: s.Prefab.AssetID,
		Position: pose.Position, Rotation: pose.Rotation, Scale: pose.Scale, State: state,
	})
}

func (v *view) writeState(mask uint64, write func(ComponentView, *mirrorproto.Writer)) []byte {
	w := v.subject.set.writer()
	mirrorproto.WriteState(w, mask, func(index int) { write(v.components[index], w) })
	return w.Bytes()
}

// due returns the tick from which an update would have something to send.
func (v *view) due() gas.Tick {
	patchIsDue := v.patchWaits && !v.subject.Settings.NoProperties
	if v.urgent || v.patchIsNew || patchIsDue {
		return 0
	}
	due := Never
	for _, c := range v.components {
		if c != nil {
			due = min(due, c.Due())
		}
	}
	return due
}

// update sends all that the client lacks.
func (v *view) update(now gas.Tick) {
	v.releasePatch()
	if v.handedOver && v.subject.Prefab != nil {
		v.sendHandOver()
	}
	v.urgent, v.handedOver = false, false
	v.queuedAt, v.sentAt = now, now

	var changed uint64
	for index, c := range v.components {
		if c != nil && c.Update(now) {
			changed |= 1 << index
		}
	}
	if changed != 0 {
		state := v.writeState(changed, ComponentView.WriteDelta)
		link.Post(v.viewer.link, mirrorproto.Reliable, mirrorproto.EntityState{NetID: uint32(v.subject.ID), State: state})
	}
	if v.hybrid != nil {
		v.sendHybrid(now)
	}
	v.askOverwrites()
}

func (v *view) releasePatch() {
	switch s := v.subject; {
	case v.patchWaits && !s.Settings.NoProperties:
		v.viewer.peer.Release(s.ID)
		v.patchWaits = false
	case v.patchIsNew:
		v.viewer.peer.ReleaseMovement(s.ID)
	}
	v.patchIsNew = false
}

func (v *view) sendHandOver() {
	for _, c := range v.components {
		if c != nil {
			c.HandOver()
		}
	}
	link.Post(v.viewer.link, mirrorproto.Reliable, mirrorproto.ChangeOwner{NetID: uint32(v.subject.ID), Flags: v.flags()})
}
