package core

import (
	"encoding/binary"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/cooldowns"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

type (
	Value = attributes.Value
	Tick  = cooldowns.Tick
	Vec   = space.Vec

	// EntityID 0 is no entity. Ids are never reused.
	EntityID uint32
)

// State is everything that a World saves.
type State struct {
	Tick Tick
	Seed uint64

	// The last ids handed out.
	LastEntity EntityID
	LastObject uint32
	LastSeq    uint64

	Entities []*Entity // by id
	Objects  []*Object // by id
	Leavers  []Leaver  // by id
	Inputs   []Input   // for the next Step
}

// Activation names one request or use of an ability. With its entity's prefix it makes a GUID.
type Activation struct {
	Entity EntityID
	Seq    uint64
}

const (
	// ServerSeq is set in the Seq of what the server starts; clients count up from 1.
	ServerSeq = 1 << 47
	// causedSeq is also set when the rest is a hash of the cause, which a client can predict.
	causedSeq = 1 << 46
	MaxSeq    = 1<<48 - 1
)

// Requested reports whether a client asked for the activation.
func (a Activation) Requested() bool { return a.Seq != 0 && a.Seq < ServerSeq }

// Prefix is the part of a GUID that one login's activations share.
type Prefix [10]byte

func (p Prefix) GUID(seq uint64) uuid.UUID {
	var id uuid.UUID
	binary.BigEndian.PutUint64(id[8:], seq)
	copy(id[:], p[:])
	return id
}

// Key names one thing that an activation caused, the same on server and client.
type Key struct {
	Activation
	Action     rules.ActionID
	Target     EntityID
	Occurrence uint32
}

// Values are the caller-supplied magnitudes.
type Values struct {
	Set uint8 // a bit for each index
	// Hidden values reach no client, and Personal ones only the owner of their activation's entity.
	// A client has as hidden all that it was not sent or cannot work out.
	Hidden, Personal uint8
	Of               [rules.MaxCallerValues]Value
}

func (v *Values) Put(index int, value Value) {
	v.Set |= 1 << index
	v.Hidden &^= 1 << index
	v.Personal &^= 1 << index
	v.Of[index] = value
}

// Target is what a request aims at. The ability says which part counts.
type Target struct {
	Count    int
	Entities [rules.MaxTargets]EntityID
	Vec      Vec // a point or a direction
}

func At(id EntityID) Target { return Target{Count: 1, Entities: [rules.MaxTargets]EntityID{id}} }

type Pose struct {
	Position, Facing Vec
}

type Entity struct {
	// Everyone who sees the entity is sent these.
	ID     EntityID
	Unit   rules.UnitID
	Team   rules.TeamID
	Prefix Prefix
	Pose
	// Carried says that the pose travels some other way, or not at all. It is
	// then sent only in snapshots, and when the server moves the entity.
	Carried bool
	Motion  Motion
	// An owner's claim counts only if it was made after the same warps.
	Warps     Warps
	Dead      bool
	RespawnAt Tick
	Attrs     []Attr    // by attribute
	Effects   []Effect  // oldest first
	Running   []Running // oldest first
	// Parts holds what each holder has put into the stacks that have several; see stack.go.
	Parts []Effect // by latest application

	// Only its owner is sent these.
	Grants    []rules.Grant // by ability
	Cooldowns []Cooldown    // by tag
	Charges   []Charges     // by ability

	Private Private

	// Owned is set in an owner's copy.
	Owned bool
	// Tags counts each tag with its descendants. It follows from the rest.
	Tags []int32

	book bookkeeping
}

type Attr struct {
	Base, Current Value
}

// Motion is a dash or knockback under way. End is 0 when there is none.
type Motion struct {
	From, To   Vec
	Start, End Tick
	Imposed    bool // it is not the entity's own doing
}

// Effect is a lasting effect on an entity. Its source is Key.Entity.
type Effect struct {
	Def    rules.EffectID
	Key    Key // of the newest application
	Level  int
	Stacks int

	Start      Tick // of the first application
	End        Tick // 0 when infinite
	Length     Tick
	Next       Tick  // execution; 0 with no period
	Lag        Value // how far Next is past the exact time
	Executions uint32
	// Origin tells a stack from earlier ones of its identity: a hash of its first key.
	Origin uint32

	Inhibited, Tied bool
	Shield          Value                     // left to absorb
	StackShield     Value                     // what one stack absorbs, in an effect that stacks
	Magnitudes      [rules.MaxModifiers]Value // for one stack
	Values          Values

	// Team is the source's. It stays on the server.
	Team rules.TeamID
	// Captured is only in logs of format 1, whose checksums cover it.
	Captured [rules.MaxLiveCaptures]Value

	// Gone entries keep their place until the tick ends, so that indexes hold.
	Gone bool
}

func (fx *Effect) Active() bool { return !fx.Gone && !fx.Inhibited }

// Running is an ability in progress.
type Running struct {
	Ability rules.AbilityID
	Seq     uint64
	Level   int
	Start   Tick
	End     Tick // 0 until stopped
	Next    Tick // pulse; 0 with no period
	Pulses  uint32
	Target  Target
	Values  Values
	Gone    bool
}

type Cooldown struct {
	Tag rules.TagID
	cooldowns.Cooldown
}

type Charges struct {
	Ability rules.AbilityID
	cooldowns.Charges
}

// Private never leaves the server.
type Private struct {
	Home Pose
	// StartedFull lists the attributes that a respawn takes to their maximum.
	StartedFull []rules.AttrID
	// Wounded names the blow that left it alive on a bonus alone.
	Wounded Activation

	LastSeq   uint64
	LastStamp Tick
	Queue     []Request // waiting for their ticks
	// Delay is how long after their ticks its recent requests ran. It counts before DelayUntil.
	Delay, DelayUntil Tick

	// Slack is the distance that the owner could still have walked as of MovedAt.
	Slack   Value
	MovedAt Tick
	// After a slow, the old speed holds until GraceUntil: its owner has yet to hear.
	GraceSpeed Value
	GraceUntil Tick
	Trail      []Footprint // oldest first
	Air        Air

	Memory []Memo // by name

	// Buffered waits for a cooldown until BufferedUntil, which is 0 when there is none.
	// It is large and seldom read, so it comes last.
	BufferedUntil Tick
	Buffered      Request
}

// Air is what bounds the height of a body that its owner moves.
type Air struct {
	// Falls is set for a player, and from an owner's first claim until the server next walks the entity.
	Falls   bool
	Footing Value // the height that it last stood at, or was put at
	Since   Tick  // when it left its footing; 0 while it stands
}

// Footprint says where an entity stood before a tick.
type Footprint struct {
	Until    Tick
	Position Vec
}

// Memo is a value that Go code keeps on an entity.
type Memo struct {
	Name  string
	Value Value
}

// Request asks to start or stop an ability.
type Request struct {
	Activation
	Ability rules.AbilityID
	Stop    bool
	Tick    Tick // to run at
	Early   Tick // how long before Tick it arrived; negative when late
	Late    Tick // how far the queue has moved Tick past the tick that was asked for
	Held    bool // it has had a turn, and waits for what a late request before it set going
	Target  Target
	Values  Values

	lent int // the level of a triggered ability whose lender has just ended

	// Placed requests carry these.
	Placed bool
	Pose   Pose
	Warps  Warps
	Seen   Tick // at which the caster saw the others
}

// Object is a projectile or a ground area. Its source is Key.Entity, and
// Key.Target is what it homes on.
type Object struct {
	ID   uint32
	Def  rules.ObjectID
	Key  Key
	Team rules.TeamID
	Born Tick
	Pose
	Hits       []EntityID // projectiles
	TargetLost bool       // what it homed on has died

	// Only the source's owner is sent these.
	Origin   Vec // where it was launched, before its offset
	Level    int
	Values   Values
	Captured []Value // as the definition's Captures

	Gone bool
	// unsure marks, in a prediction, captures that only the server knows.
	unsure bool
}
