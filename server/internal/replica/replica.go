// Package replica decides who is sent what, and when.
//
// A room has one [Set]. A [Subject] is something that clients can be sent, a [Viewer] is who they are sent to,
// and a view is one subject as one viewer has it. The state of abilities goes through the set's wire.Replicator,
// and all else through each subject's [Component]s.
//
// A view goes through these states:
//
//   - Entering: the subject has become relevant. The viewer's next Send spawns it.
//   - Current: the client has all there is. A change to the subject queues the view.
//   - Queued: the client may lack something. Send serves it when the subject's update rate and the viewer's
//     budget allow, or at once if it is urgent. What it lacks is worked out only then, so updates that were put off merge.
//   - Closed: the subject is gone, or is no longer relevant. The next Send tells the client. If it returns, it gets a new view.
//
// In each tick, the room passes messages to [Viewer.Receive], steps its world, reports what changed to the subjects,
// calls [Set.Update] and then each [Viewer.Send]. Everything belongs to the room's goroutine.
package replica

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Set holds the subjects and viewers of one room.
type Set struct {
	// Replicator sends the state of abilities.
	Replicator *wire.Replicator
	// HandedOver, if set, is told of each change of owner.
	HandedOver func(gas.EntityID)

	world *gas.World
	game  *ruleset.Game
	warn  func(key, message string, args ...any)

	subjects  map[gas.EntityID]*Subject
	viewers   []*Viewer
	turns     gas.Tick // how many viewers there have been
	relevance relevance

	// What waits for its place in the tick.
	changed   []*Subject
	walked    []*Subject
	handovers []handover
	calls     []call

	ids     []gas.EntityID
	scratch mirrorproto.Writer
}

// NewSet returns an empty set. warn must log each key only once, since clients can make it repeat.
func NewSet(world *gas.World, game *ruleset.Game, warn func(key, message string, args ...any)) *Set {
	return &Set{Replicator: wire.NewReplicator(world), world: world, game: game, warn: warn, subjects: map[gas.EntityID]*Subject{}}
}

// Subject returns the subject with that id, or nil.
func (set *Set) Subject(id gas.EntityID) *Subject { return set.subjects[id] }

// Subjects yields the subjects in order of id.
func (set *Set) Subjects() iter.Seq[*Subject] {
	byID := func(a, b *Subject) int { return cmp.Compare(a.ID, b.ID) }
	return slices.Values(slices.SortedFunc(maps.Values(set.subjects), byID))
}

// Add enters a new subject, with its owner, which may be nil.
func (set *Set) Add(s *Subject, owner *Viewer) {
	s.set, s.owner = set, owner
	set.subjects[s.ID] = s
	if owner != nil {
		owner.owned = append(owner.owned, s)
	}
	s.applySettings()
}

// Remove destroys a subject.
func (set *Set) Remove(s *Subject) {
	for _, v := range slices.Clone(s.views) {
		if v.spawned {
			s.lastViews = append(s.lastViews, v)
		}
		v.close(true)
	}
	if s.owner != nil {
		s.owner.owned = without(s.owner.owned, s)
	}
	set.relevance.remove(s)
	delete(set.subjects, s.ID)
	s.gone = true
	s.Changed()
}

// Update opens and closes views, and queues those whose subjects have changed.
func (set *Set) Update() {
	set.reviewWalls()
	set.reviewStealth()
	set.relevance.update(set.viewers)
	set.routeCalls()
	for _, s := range set.changed {
		for _, v := range s.views {
			v.queue()
		}
		s.changed, s.lastViews = false, nil
	}
	clear(set.changed)
	set.changed = set.changed[:0]
	set.queueWalked()
	set.Replicator.Update()
}

func (set *Set) queueWalked() {
	isPlain := func(v *Viewer) bool { return !v.Predicts() }
	if len(set.walked) > 0 && slices.ContainsFunc(set.viewers, isPlain) {
		for _, s := range set.walked {
			for _, v := range s.views {
				if isPlain(v.viewer) {
					v.queue()
				}
			}
		}
	}
	clear(set.walked)
	set.walked = set.walked[:0]
}

// writer returns the room's one buffer for the state of components, emptied.
func (set *Set) writer() *mirrorproto.Writer {
	set.scratch.Reset()
	return &set.scratch
}

func (set *Set) tickRate() gas.Tick { return gas.Tick(set.game.Rules.TickRate()) }

func without[T comparable](list []T, item T) []T {
	if i := slices.Index(list, item); i >= 0 {
		return slices.Delete(list, i, i+1)
	}
	return list
}
