package server

import (
	"errors"
	"fmt"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/internal/netbehaviour"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
)

// Object is something in a room that clients can be sent: an entity of the
// world, or a prefab or scene object with no abilities. It is a
// [behaviour.Holder], and belongs to the room's goroutine.
type Object struct {
	// What every update reads comes first, to share cache lines: a crowded room is bound by memory.
	moves       uint32 // counts the changes of pose
	id          gas.EntityID
	clock       netbehaviour.Clock
	owner       *Player
	prefab      *prefab // nil for an entity that Mirror has no object for
	room        *Room
	pose        transform.Pose // as clients are told it
	entity      bool
	gone        bool
	instances   []*netbehaviour.Instance // by component
	replication ruleset.Replication
	index       indexing
	judgedFor   *Player
	judgedAt    gas.Tick

	// Data is for the game's own state.
	Data any

	name     string // of its unit, or else its prefab
	team     string
	position gas.Vec
	steering steering

	views  []*view
	queued int // of those views
	// What its viewers have yet to be marked for.
	dirty, jumped bool
}

var errGone = errors.New("the object no longer exists")

// ID returns its Mirror netId. For an entity that is the entity's id.
func (o *Object) ID() gas.EntityID { return o.id }

// Name returns the name of its unit, or else of its prefab or scene object.
func (o *Object) Name() string { return o.name }

// Position returns where it is.
func (o *Object) Position() gas.Vec { return o.position }

// Behaviour returns its first component of that type or of a subclass, or nil.
func (o *Object) Behaviour(t *behaviour.Type) *behaviour.Instance {
	if index := o.componentOf((*netbehaviour.Type)(t)); index >= 0 {
		return (*behaviour.Instance)(o.instances[index])
	}
	return nil
}

func (o *Object) componentOf(t *netbehaviour.Type) int {
	for index, instance := range o.instances {
		if instance != nil && instance.Type().Is(t) {
			return index
		}
	}
	return -1
}

// Role returns Authority, or ServerOnly if no client can be sent it.
func (o *Object) Role() mirrorproto.Role {
	if o.replication.Relevance == ruleset.ServerOnly {
		return mirrorproto.ServerOnly
	}
	return mirrorproto.Authority
}

// RoleFor returns what it is on a player's client: AutonomousProxy for its
// owner, SimulatedProxy for others, and NoRole while it is not relevant there.
func (o *Object) RoleFor(p *Player) mirrorproto.Role {
	switch {
	case p.views[o.id] == nil:
		return mirrorproto.NoRole
	case o.owner == p:
		return mirrorproto.AutonomousProxy
	}
	return mirrorproto.SimulatedProxy
}

// Owner returns the player who owns it, or nil.
func (o *Object) Owner() *Player { return o.owner }

// SetOwner gives it to a player, or to nobody for nil, by the next tick. The
// owner may use its abilities and commands and move it, and it is destroyed
// when the owner leaves. A player's own object and state cannot be given away.
func (o *Object) SetOwner(p *Player) error {
	switch {
	case o.gone:
		return errGone
	case o.owner != nil && (o == o.owner.body || o == o.owner.state):
		return errors.New("a player's own object cannot change owner")
	case p != nil && (p.room != o.room || p.left):
		return errors.New("the player is not in this room")
	case o.owner == nil && len(o.views) == 0:
		o.handOver(p) // so that its first spawn says so
	default:
		o.room.handovers = append(o.room.handovers, handover{object: o, to: p})
	}
	return nil
}

// Replication returns who is sent it, and how often.
func (o *Object) Replication() ruleset.Replication { return o.replication }

// SetReplication replaces the settings that the game's files gave it.
func (o *Object) SetReplication(settings ruleset.Replication) error {
	if o.gone {
		return errGone
	}
	if err := settings.Check(); err != nil {
		return err
	}
	if rate := gas.Tick(o.room.rules().TickRate()); settings.Linger != 0 && (settings.Linger < 2*rate || settings.Linger > 10*rate) {
		return fmt.Errorf("a linger is 0, or from %d to %d ticks", 2*rate, 10*rate)
	}
	o.room.unindex(o)
	o.replication = settings
	o.room.reindex(o)
	if o.entity {
		o.room.replicator.SetMovement(o.id, !settings.NoMovement)
	}
	// Whatever was held back while switched off is due now.
	o.markDirty()
	return nil
}

// Move puts an object that is no entity somewhere. Move entities through [Room.World].
func (o *Object) Move(position gas.Vec, rotation mirrorproto.Quaternion) error {
	pose := transform.Pose{Position: wire.Vector3(position), Rotation: rotation, Scale: o.pose.Scale}
	switch _, err := wire.Position(pose.Position); {
	case o.gone:
		return errGone
	case err != nil:
		return err
	case o.entity:
		return fmt.Errorf("%s is an entity: move it through the room's world", o.name)
	case !pose.Finite():
		return errors.New("the rotation is not a finite, non-zero quaternion")
	}
	// An owner that moves it would otherwise put it straight back.
	if o.steered() {
		o.teleport(position, &rotation)
		return nil
	}
	o.pose.Rotation = rotation
	o.place(position)
	return nil
}

// Destroy removes it. An entity goes in the next tick.
func (o *Object) Destroy() {
	if o.entity {
		_ = o.room.world.Despawn(o.id) // fails only if it has gone already
	} else if !o.gone {
		o.room.removeObject(o)
	}
}

func (o *Object) markDirty() {
	if !o.dirty && !o.gone {
		o.dirty = true
		o.room.dirty = append(o.room.dirty, o)
	}
}

func (o *Object) hasTransform() bool { return o.prefab != nil && o.prefab.transform >= 0 }

// steered reports whether its owner moves it.
func (o *Object) steered() bool {
	return o.owner != nil && o.hasTransform() && o.prefab.Components[o.prefab.transform].FromOwner
}
