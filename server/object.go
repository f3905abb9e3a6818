package server

import (
	"errors"
	"fmt"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
	"github.com/gasmirror/gasmirror/server/internal/component"
	"github.com/gasmirror/gasmirror/server/internal/replica"
)

// Object is something in a room that clients can be sent: an entity of the
// world, or a prefab or scene object with no abilities. It is a
// [behaviour.Holder], and belongs to the room's goroutine.
type Object struct {
	// Data is for the game's own state.
	Data any

	room    *Room
	name    string // of its unit, or else its prefab
	subject replica.Subject
	body    *component.Body
	// player is the client whose player or state it is, or nil.
	player   *Player
	survives bool // a change of scene
}

var errGone = errors.New("the object no longer exists")

func objectOf(s *replica.Subject) *Object {
	if s == nil {
		return nil
	}
	return s.Data.(*Object)
}

// ID returns its Mirror netId. For an entity that is the entity's id.
func (o *Object) ID() gas.EntityID { return o.subject.ID }

// Name returns the name of its unit, or else of its prefab or scene object.
func (o *Object) Name() string { return o.name }

// Position returns where it is.
func (o *Object) Position() gas.Vec { return *o.subject.Position }

// Facing returns the direction of its +z.
func (o *Object) Facing() gas.Vec { return wire.Facing(o.subject.Rotation) }

// Pose returns its position, rotation and scale in Mirror's terms.
func (o *Object) Pose() transform.Pose { return o.subject.Pose() }

// Behaviour returns its first component of that type or of a subclass, or nil.
func (o *Object) Behaviour(t *behaviour.Type) *behaviour.Instance {
	_, instance := o.script(t)
	return instance
}

func (o *Object) script(t *behaviour.Type) (index int, instance *behaviour.Instance) {
	for index, c := range o.subject.Components {
		script, ok := c.(*component.Script[Caller])
		if !ok {
			script, ok = o.body.Subclass(index).(*component.Script[Caller])
		}
		if ok && script.Instance.Type().Is(t) {
			return index, script.Instance
		}
	}
	return -1, nil
}

// Role returns Authority, or ServerOnly if no client can be sent it.
func (o *Object) Role() mirrorproto.Role {
	if o.Replication().Relevance == ruleset.ServerOnly {
		return mirrorproto.ServerOnly
	}
	return mirrorproto.Authority
}

// RoleFor returns what it is on a player's client: AutonomousProxy for its
// owner, SimulatedProxy for others, and NoRole while it is not relevant there.
func (o *Object) RoleFor(p *Player) mirrorproto.Role {
	switch {
	case !p.viewer.Sees(&o.subject):
		return mirrorproto.NoRole
	case o.Owner() == p:
		return mirrorproto.AutonomousProxy
	}
	return mirrorproto.SimulatedProxy
}

// Owner returns the player who owns it, or nil.
func (o *Object) Owner() *Player { return playerOf(o.subject.Owner()) }

// SetOwner gives it to a player, or to nobody for nil, by the next tick. The
// owner may use its abilities and commands and move it, and it is destroyed
// when the owner leaves. A player's own object and state cannot be given away.
func (o *Object) SetOwner(p *Player) error {
	switch {
	case o.subject.Gone():
		return errGone
	case o.player != nil:
		return errors.New("a player's own object cannot change owner")
	case p != nil && (p.room != o.room || p.stage == left):
		return errors.New("the player is not in this room")
	}
	o.subject.SetOwner(viewerOf(p))
	return nil
}

// Replication returns who is sent it, and how often.
func (o *Object) Replication() ruleset.Replication { return o.subject.Settings }

// SetReplication replaces the settings that the game's files gave it.
func (o *Object) SetReplication(settings ruleset.Replication) error {
	if o.subject.Gone() {
		return errGone
	}
	if err := settings.Check(); err != nil {
		return err
	}
	second := gas.Tick(o.room.rules().TickRate())
	if settings.Linger != 0 && (settings.Linger < 2*second || settings.Linger > 10*second) {
		return fmt.Errorf("a linger is 0, or from %d to %d ticks", 2*second, 10*second)
	}
	o.subject.Configure(settings)
	return nil
}

// Move puts an object that is no entity somewhere. Move entities through [Room.World].
func (o *Object) Move(position gas.Vec, rotation mirrorproto.Quaternion) error {
	pose := o.subject.Pose()
	pose.Position, pose.Rotation = wire.Vector3(position), rotation
	switch _, err := wire.Position(pose.Position); {
	case o.subject.Gone():
		return errGone
	case err != nil:
		return err
	case o.subject.Entity != nil:
		return fmt.Errorf("%s is an entity: move it through the room's world", o.name)
	case !pose.Finite():
		return errors.New("the rotation is not a finite, non-zero quaternion")
	}
	o.body.Move(position, rotation)
	return nil
}

// DontDestroyOnLoad has it survive each [Room.ChangeScene]. A player's entity is then put at a start.
// A client that has not marked its own copy in the same way gets a new one.
func (o *Object) DontDestroyOnLoad() error {
	if prefab := o.subject.Prefab; prefab != nil && prefab.SceneID != 0 {
		return fmt.Errorf("%s is a scene object, and goes with its scene: make it a prefab", o.name)
	}
	o.survives = true
	return nil
}

// Destroy removes it. An entity goes in the next tick.
func (o *Object) Destroy() {
	if o.subject.Entity != nil {
		_ = o.room.world.Despawn(o.ID()) // fails only if it has gone already
	} else if !o.subject.Gone() {
		o.room.objects.remove(o)
	}
}
