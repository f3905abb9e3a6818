package core

import (
	"encoding/binary"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/cooldowns"
	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// A field of the state is declared here alone. Copies, checksums, reports of a divergence,
// what-if runs and the dumps that C# is checked against follow from the structs. Only package
// codec names each field again, and its tests say which one it lacks. Two tags guide the rest:
//
//	state:"key"       tells the entries of a list apart
//	state:"sorted"    a list that is kept in the order of its keys
//	state:"server"    no client holds it
//	state:"derived"   follows from the rest, or is unset between ticks, so nothing saves it
//	fact:"name,verb"  how a report names and formats it; both parts are optional
//
// Without a fact tag, the name is the field's own in lower case. Indexes into the rules must have
// their own types, such as rules.TagID: that is how they are named and carried into other rules.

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
	LastEntity  EntityID `fact:"entities spawned so far"`
	LastSpawned EntityID `fact:"last id that the rules handed out"`
	LastObject  uint32   `fact:"projectiles and areas made so far"`
	LastSeq     uint64   `fact:"activations started by the server so far"`

	Scenes rules.SceneSet `fact:""`

	Entities []*Entity // by id
	Objects  []*Object // by id
	Leavers  []Leaver  `fact:"last numbers of entity"` // by id
	Inputs   []Input   // for the next Step
}

// Activation names one request or use of an ability. With its entity's prefix it makes a GUID.
type Activation struct {
	Entity EntityID `fact:"source"`
	Seq    uint64   `fact:"activation,%012x"`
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
	Action     rules.ActionID `fact:"step of its activation"`
	Target     EntityID
	Occurrence uint32
}

// Target is what a request aims at. The ability says which part counts.
type Target struct {
	Count    int                        `fact:"number of targets"`
	Entities [rules.MaxTargets]EntityID `fact:"targets"`
	Vec      Vec                        `fact:"aim"` // a point or a direction
}

func (t *Target) IDs() []EntityID { return t.Entities[:t.Count] }

func At(id EntityID) Target { return Target{Count: 1, Entities: [rules.MaxTargets]EntityID{id}} }

type Pose struct {
	Position, Facing Vec
}

// Entity lists its fields in the order in which a divergence is looked for: causes first.
type Entity struct {
	// Everyone who sees the entity is sent these.
	ID        EntityID
	Unit      rules.UnitID
	Attrs     []Attr `fact:""` // by attribute
	Dead      bool
	RespawnAt Tick     `fact:"respawn"`
	Effects   []Effect `fact:"effect"` // oldest first
	// Parts holds what each holder has put into the stacks that have several; see stack.go.
	Parts   []Effect  `fact:"part of the stack"` // by latest application
	Running []Running `fact:"running ability"`   // oldest first
	Pose
	// Carried says that the pose travels some other way, or not at all. It is
	// then sent only in snapshots, and when the server moves the entity.
	Carried bool      `fact:"moved by a NetworkTransform"`
	Walk    move.Walk `fact:""`
	Motion  Motion    `fact:"dash or knockback"`
	// Course has one entry during a motion that has actions.
	Course []Course `fact:"actions of its motion"`
	// An owner's claim counts only if it was made after the same warps.
	Warps  Warps `fact:"sum of its jumps and motions"`
	Team   rules.TeamID
	Prefix Prefix `fact:"start of its GUIDs,%x"`
	// Summoner is whom it serves and goes with, or 0.
	Summoner EntityID

	// Only its owner is sent these.
	Grants    []rules.Grant `state:"sorted" fact:"ability"`
	Cooldowns []Cooldown    `state:"sorted" fact:"cooldown"`
	Charges   []Charges     `state:"sorted" fact:"charges of"`
	Places    []Place       `state:"sorted" fact:"remembered place"`
	Contacts  []EntityID    `fact:"entities met in its motion"`
	Steered   uint32        `fact:"latest input to its motor"`

	Private Private `fact:""`

	// Owned is set in an owner's copy.
	Owned bool `state:"derived"`
	// Tags counts each tag with its descendants. It follows from the rest.
	Tags []int32 `state:"derived"`

	book bookkeeping
}

type Attr struct {
	Base    Value `fact:""`
	Current Value `state:"derived" fact:"with its modifiers"`
}

// Motion is a dash or knockback under way. End is 0 when there is none.
type Motion struct {
	End, Start Tick
	From, To   Vec
	Imposed    bool // it is not the entity's own doing
}

// Effect is a lasting effect on an entity. Its source is Key.Entity.
type Effect struct {
	Def    rules.EffectID `state:"key"`
	Key    Key            `fact:""` // of the newest application
	Level  int
	Stacks int

	Start      Tick  // of the first application
	End        Tick  // 0 when infinite
	Length     Tick  `fact:"duration"`
	Next       Tick  `fact:"next execution"`                            // execution; 0 with no period
	Lag        Value `fact:"next execution: ticks past its exact time"` // how far Next is past the exact time
	Executions uint32
	// Origin tells a stack from earlier ones of its identity: a hash of its first key.
	Origin uint32 `fact:"first application"`

	Inhibited   bool
	Tied        bool                      `fact:"tied to its ability"`
	Stay        uint32                    `fact:"tied to a stay in an area"` // or 0; see watch.go
	Shield      Value                     // left to absorb
	StackShield Value                     `fact:"shield of one stack"` // what one stack absorbs, in an effect that stacks
	Magnitudes  [rules.MaxModifiers]Value `fact:"modifier"`            // for one stack
	Values      Values                    `fact:"value"`

	// Team is the source's. It stays on the server.
	Team rules.TeamID `fact:"source's team"`
	// Captured is only in logs of format 1, whose checksums cover it.
	Captured [rules.MaxLiveCaptures]Value `state:"server" fact:"source's"`

	// Gone entries keep their place until the tick ends, so that indexes hold.
	Gone bool `state:"derived"`
}

func (fx *Effect) Active() bool { return !fx.Gone && !fx.Inhibited }

// Running is an ability in progress.
type Running struct {
	Ability  rules.AbilityID `state:"key"`
	Seq      uint64          `fact:"activation,%012x"`
	Level    int
	Start    Tick // of the phase
	Phase    int  // in the ability's plan
	End      Tick // of the phase; 0 until stopped
	Next     Tick `fact:"next pulse"` // pulse; 0 with no period
	Pulses   uint32
	Released bool   `fact:"its hold is released"`
	Target   Target `fact:""`
	Values   Values `fact:"value"`
	Gone     bool   `state:"derived"`
}

type Cooldown struct {
	Tag rules.TagID `state:"key"`
	cooldowns.Cooldown
}

type Charges struct {
	Ability rules.AbilityID `state:"key"`
	cooldowns.Charges
}

// Private never leaves the server.
type Private struct {
	Home Pose `state:"server" fact:"respawn place"`
	// StartedFull lists the attributes that a respawn takes to their maximum.
	StartedFull []rules.AttrID `state:"server" fact:"attributes that respawn full"`
	// Met lists, in order, its triggers that wait for a condition which is true.
	Met []rules.AbilityID `state:"server" fact:"triggers whose condition is true"`
	// Shares are those of pools that its unit lacks, from units that its player has been. A carryover has those of all.
	Shares []Share `state:"server" fact:"share kept of"`
	// Wounded names the blow that left it alive on a bonus alone.
	Wounded Activation `state:"server" fact:"blow that left it on a bonus"`
	Stay    Stay       `state:"server" fact:""`

	LastSeq   uint64    `fact:"latest request: number"`
	LastStamp Tick      `fact:"latest request: time"`
	Queue     []Request `fact:"waiting request for"` // waiting for their ticks
	// Delay is how long after their ticks its recent requests ran. It counts before DelayUntil.
	Delay      Tick `fact:"delay of its requests,%d ticks"`
	DelayUntil Tick `fact:"delay of its requests: counts until"`

	// Allowance is the distance that the owner could still have walked as of MovedAt.
	Allowance Value `state:"server" fact:"walking allowance"`
	MovedAt   Tick  `state:"server" fact:"walking allowance: as of"`
	// After a slow, the old speed holds until GraceUntil: its owner has yet to hear.
	GraceSpeed Value       `state:"server" fact:"speed before a slow"`
	GraceUntil Tick        `state:"server" fact:"speed before a slow: holds until"`
	Trail      []Footprint `state:"server" fact:"position before"` // oldest first
	Air        Air         `state:"server" fact:""`
	// Unrouted says that its path has a new destination, which nobody has searched the way to.
	Unrouted bool `state:"server" fact:"waits for a route"`
	Trip     Trip `state:"server" fact:""`

	Memory []Memo `state:"server" fact:"remembered value"` // by name

	// Buffered waits for a cooldown until BufferedUntil, which is 0 when there is none.
	BufferedUntil Tick    `fact:"buffered request: waits until"`
	Buffered      Request `fact:"buffered request for"`
}

// Air is what bounds the height of a body that its owner moves.
type Air struct {
	// Falls is set for a player, and from an owner's first claim until the server next walks the entity.
	Falls   bool  `fact:"held to the ground"`
	Footing Value `fact:"height of its footing"` // the height that it last stood at, or was put at
	Since   Tick  `fact:"in the air since"`      // when it left its footing; 0 while it stands
}

// Footprint says where an entity stood before a tick.
type Footprint struct {
	Until    Tick `state:"key"`
	Position Vec  `fact:""`
}

// Memo is a value that Go code keeps on an entity.
type Memo struct {
	Name  string `state:"key" fact:",%q"`
	Value Value  `fact:""`
}

// Request asks to start or stop an ability.
type Request struct {
	Activation
	Ability  rules.AbilityID `state:"key"`
	StopKind StopKind        `fact:"kind of stop"`
	After    Tick            `fact:"releases no sooner than,%d ticks"` // after the press
	Stop     bool            `fact:"stops it"`
	Tick     Tick            `fact:"time"`                      // to run at
	Early    Tick            `fact:"arrived early by,%d ticks"` // how long before Tick it arrived; negative when late
	Late     Tick            `fact:"put off by,%d ticks"`       // how far the queue has moved Tick past the tick that was asked for
	Held     bool            `fact:"waits for a late request"`  // it has had a turn, and waits for what a late request before it set going
	Target   Target          `fact:""`
	Values   Values          `fact:"value"`

	lent  int      // the level of a triggered ability whose lender has just ended
	other EntityID // a trigger's other party

	// Placed requests carry these.
	Placed bool
	Pose   Pose  `fact:""`
	Warps  Warps `fact:"sum of its jumps and motions"`
	Seen   Tick  `fact:"saw the others at"` // at which the caster saw the others
}

// Object is a projectile or a ground area. Its source is Key.Entity, and
// Key.Target is what it homes on.
type Object struct {
	ID   uint32         `fact:"number"`
	Def  rules.ObjectID `state:"key"`
	Key  Key            `fact:""`
	Team rules.TeamID
	Born Tick `fact:"start"`
	Pose
	Hits       []EntityID `fact:"entities hit"`    // projectiles
	Sizes      []Value    `fact:"size"`            // as the definition's Varying; see World.Extent
	TargetLost bool       `fact:"lost its target"` // what it homed on has died
	Hop        int        // of its chain

	// Only the source's owner is sent these.
	Origin   Vec `fact:"launched from"` // where it was launched, before its offset
	Level    int
	Values   Values  `fact:"value"`
	Captured []Value `fact:"source's"` // as the definition's Captures
	// Borrowed says that it was reflected, or made by one that was, so that Captured is not its source's own.
	Borrowed bool      `fact:"reflected"`
	Visitors []Visitor `fact:"visitor"` // of an area with a watch, by entity

	Gone bool `state:"derived"`
	// unsure marks, in a prediction, captures that only the server knows.
	unsure bool
	// astray marks, in a prediction, one that has come near a wall which is in doubt.
	astray bool
}
