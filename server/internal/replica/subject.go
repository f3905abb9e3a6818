package replica

import (
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
)

// Subject is something that clients can be sent. Set its fields before [Set.Add].
type Subject struct {
	ID gas.EntityID
	// Entity is nil for a subject that has no abilities.
	Entity *core.Entity
	// Position points to the one place where that is kept: for an entity, in the engine.
	Position *gas.Vec
	Rotation mirrorproto.Quaternion
	Scale    mirrorproto.Vector3
	Team     string
	// Prefab is nil for an entity that Mirror has no object for.
	Prefab *mirrorproto.Prefab
	// Components follow the prefab's. One that is nil is inert.
	Components []Component
	// Settings say who is sent it, and how often. Later, change them with Configure.
	Settings ruleset.Replication
	// Rule, if set, decides relevance in place of distance and line of sight.
	Rule func(*Viewer) bool
	// Data is the caller's.
	Data any

	set       *Set
	owner     *Viewer
	views     []*view
	ownerView *view   // the owner's among them, which each of its messages needs
	lastViews []*view // in the tick that destroyed it, for its last calls
	changed   bool
	gone      bool

	// For relevance.
	reach     reach
	filedAt   space.Vec        // in the grid
	extent    attributes.Value // of its wall
	hidden    bool             // by stealth, as of the last Update
	reviewing bool
	judgedIn  uint64
}

// Pose returns its place in Mirror's terms.
func (s *Subject) Pose() transform.Pose {
	return transform.Pose{Position: wire.Vector3(*s.Position), Rotation: s.Rotation, Scale: s.Scale}
}

// Gone reports whether it has been removed.
func (s *Subject) Gone() bool { return s.gone }

// Configure replaces its settings. Whatever the old ones held back is due now.
func (s *Subject) Configure(settings ruleset.Replication) {
	s.set.relevance.remove(s)
	s.Settings = settings
	s.applySettings()
	s.Changed()
}

func (s *Subject) applySettings() {
	s.set.relevance.add(s)
	if s.Entity != nil {
		s.set.Replicator.SetMovement(s.ID, !s.Settings.NoMovement)
	}
}

// SetTeam changes its team, for the rules about who sees it.
func (s *Subject) SetTeam(team string) {
	s.Team = team
	s.set.relevance.review(s)
}

// Changed says that a component may have something to send.
func (s *Subject) Changed() {
	if !s.changed {
		s.changed = true
		s.set.changed = append(s.set.changed, s)
	}
}

// Walked is Changed for a motor's step, which only plain Mirror clients cannot derive.
func (s *Subject) Walked() { s.set.walked = append(s.set.walked, s) }

// Hurry is Changed for what must go in this tick, whatever the update rate and the budget.
func (s *Subject) Hurry() {
	for _, v := range s.views {
		v.hurry()
	}
}

// Moved says that its position has changed.
func (s *Subject) Moved() { s.set.relevance.move(s) }

// Jumped says that it did not walk there, so that its relevance cannot wait for the next scan.
func (s *Subject) Jumped() {
	s.set.relevance.review(s)
	if s.isBody() {
		s.owner.scanDue = true
	}
}

func (s *Subject) isBody() bool { return s.owner != nil && s.owner.body == s }

// Owner returns the viewer who owns it, or nil.
func (s *Subject) Owner() *Viewer { return s.owner }

// OwnersView returns what a component keeps for the owner, or nil while no owner's client has the subject.
func (s *Subject) OwnersView(index int) ComponentView {
	if v := s.ownerView; v != nil && v.spawned {
		return v.components[index]
	}
	return nil
}

type handover struct {
	subject *Subject
	to      *Viewer
}

// SetOwner gives it to a viewer, or to nobody for nil. Unless nobody has it yet, that waits for [Set.HandOver].
func (s *Subject) SetOwner(to *Viewer) {
	if s.owner == nil && len(s.views) == 0 {
		s.set.handovers = slices.DeleteFunc(s.set.handovers, func(earlier handover) bool { return earlier.subject == s })
		s.handOver(to) // so that its first spawn says so
		return
	}
	s.set.handovers = append(s.set.handovers, handover{s, to})
}

// HandOver makes the changes of owner that wait. Call it before a Step, which refuses what the old owners still ask for.
func (set *Set) HandOver() {
	for _, h := range set.handovers {
		heirLeft := h.to != nil && h.to.left
		if !h.subject.gone && !heirLeft {
			h.subject.handOver(h.to)
		}
		if h.to != nil && h.to.nextBody == h.subject && !heirLeft {
			h.to.takeBody()
		}
	}
	set.handovers = nil
}

func (s *Subject) handOver(to *Viewer) {
	from := s.owner
	if from == to {
		return
	}
	s.owner, s.ownerView = to, nil
	if s.set.HandedOver != nil {
		s.set.HandedOver(s.ID)
	}
	for _, v := range s.views {
		if v.viewer == to {
			s.ownerView = v
		}
		if v.viewer == from || v.viewer == to {
			v.handOver()
		}
	}
	if from != nil {
		from.owned = without(from.owned, s)
	}
	if s.Entity != nil {
		s.set.Replicator.Disown(s.ID)
	}
	if to != nil {
		to.owned = append(to.owned, s)
		to.grant(s)
	}
	s.set.relevance.review(s)
}
