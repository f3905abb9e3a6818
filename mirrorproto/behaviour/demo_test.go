package behaviour_test

import (
	"bytes"
	"encoding/hex"
	"slices"
	"strconv"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/mirrorproto"
	b "github.com/gasmirror/gasmirror/mirrorproto/behaviour"
)

// This file declares the C# project that the captures came from.

type (
	writer = mirrorproto.Writer
	reader = mirrorproto.Reader
	vector = mirrorproto.Vector3
	fields = map[string]any

	team  int32
	small uint8
	item  struct {
		id    int32
		name  string
		count uint16
	}
	note struct {
		level int32
		text  string
	}
	join struct {
		match  uuid.UUID
		team   team
		size   small
		item   item
		note   *note
		seat   *int32
		scores []int32
		tags   []string
	}
	move struct {
		steps int32
		to    vector
	}
	many struct {
		list, array []int32
		bytes       []byte
		item        item
		maybe       *int32
		team        team
		object      uint32
		join        join
	}
	said struct {
		text string
		by   uint32
	}
	refs struct {
		identity uint32
		stats    b.Ref
	}
)

var (
	teamCodec = b.Enum[team]("Demo.Team")
	itemCodec = b.Struct("Demo.Item",
		b.Field(b.Int, func(v *item) *int32 { return &v.id }),
		b.Field(b.String, func(v *item) *string { return &v.name }),
		b.Field(b.UShort, func(v *item) *uint16 { return &v.count }))
	noteCodec = b.Class("Demo.Note",
		b.Field(b.Int, func(v *note) *int32 { return &v.level }),
		b.Field(b.String, func(v *note) *string { return &v.text }))
	joinCodec = b.Struct("Demo.Lobby+JoinMessage",
		b.Field(b.GUID, func(v *join) *uuid.UUID { return &v.match }),
		b.Field(teamCodec, func(v *join) *team { return &v.team }),
		b.Field(b.Enum[small]("Demo.Small"), func(v *join) *small { return &v.size }),
		b.Field(itemCodec, func(v *join) *item { return &v.item }),
		b.Field(noteCodec, func(v *join) **note { return &v.note }),
		b.Field(b.Nullable(b.Int), func(v *join) **int32 { return &v.seat }),
		b.Field(b.List(b.Int), func(v *join) *[]int32 { return &v.scores }),
		b.Field(b.Array(b.String), func(v *join) *[]string { return &v.tags }))
	blobCodec = b.Codec[[]byte]{
		Write: func(w *writer, v []byte) { w.Uint16(uint16(len(v))); w.Raw(v) },
		Read:  func(r *reader) []byte { return bytes.Clone(r.Raw(int(r.Uint16()))) },
	}

	stats  = b.NewType("Demo.Stats")
	health = b.SyncVar(stats, b.Int).Default(100)
	title  = b.SyncVar(stats, b.String).Default("new")
	speed  = b.SyncVar(stats, b.Float).Default(1.5)
	gold   = b.SyncVar(stats, b.UInt)
	home   = b.SyncVar(stats, b.Vector3)
	alive  = b.SyncVar(stats, b.Bool).Default(true)
	side   = b.SyncVar(stats, teamCodec)
	target = b.SyncVar(stats, b.NetworkIdentity)
	xp     = b.SyncVar(stats, b.ULong)

	secret = b.NewType("Demo.Secret").Only(b.OwnerOnly)
	pin    = b.SyncVar(secret, b.Int).Default(1234)

	bag   = b.NewType("Demo.Bag")
	slots = b.SyncVar(bag, b.Byte).Default(8) // above the collections, yet after them on the wire
	list  = b.SyncList(bag, b.Int)
	dict  = b.SyncDictionary(bag, b.String, b.Int)
	set   = b.SyncSet(bag, b.String)

	blob     = b.NewType("Demo.Blob")
	blobData = b.Custom(blob, blobCodec).Default([]byte{1, 2, 3})

	plain = b.NewType("Demo.Plain")

	aim   = b.NewType("Demo.Aim")
	yaw   = b.SyncVar(aim, b.Float)
	pitch = b.SyncVar(aim, b.Short)

	animal = b.NewType("Demo.Animal")
	dog    = animal.Derive("Demo.Dog")
	nick   = b.SyncVar(dog, b.String).Default("rex") // above its base's, yet after it on the wire
	legs   = b.SyncVar(animal, b.Int).Default(4)

	counter = b.NewType("Demo.Counter")
	count   = b.SyncVar(counter, b.Int)

	cmdSay     = b.Command(stats, "CmdSay", b.String)
	cmdNothing = b.Command(stats, "CmdNothing", b.None)
	cmdPoke    = b.Command(stats, "CmdPoke", b.UInt, b.NoAuthority, b.WithSender)
	cmdLook    = b.Command(stats, "CmdLook", b.Float, b.Unreliable)
	cmdFeed    = b.Command(animal, "CmdFeed", b.None)
	cmdMove    = b.Command(stats, "CmdMove", b.Params(
		b.Field(b.Int, func(v *move) *int32 { return &v.steps }),
		b.Field(b.Vector3, func(v *move) *vector { return &v.to })))
	cmdMany = b.Command(stats, "CmdMany", b.Params(
		b.Field(b.List(b.Int), func(v *many) *[]int32 { return &v.list }),
		b.Field(b.Array(b.Int), func(v *many) *[]int32 { return &v.array }),
		b.Field(b.Bytes, func(v *many) *[]byte { return &v.bytes }),
		b.Field(itemCodec, func(v *many) *item { return &v.item }),
		b.Field(b.Nullable(b.Int), func(v *many) **int32 { return &v.maybe }),
		b.Field(teamCodec, func(v *many) *team { return &v.team }),
		b.Field(b.GameObject, func(v *many) *uint32 { return &v.object }),
		b.Field(joinCodec, func(v *many) *join { return &v.join })))
	rpcSaid = b.ClientRPC(stats, "RpcSaid", b.Params(
		b.Field(b.String, func(v *said) *string { return &v.text }),
		b.Field(b.UInt, func(v *said) *uint32 { return &v.by })))
	rpcRef = b.ClientRPC(stats, "RpcRef", b.Params(
		b.Field(b.NetworkIdentity, func(v *refs) *uint32 { return &v.identity }),
		b.Field(b.Reference("Demo.Stats"), func(v *refs) *b.Ref { return &v.stats })))
	rpcOthers    = b.ClientRPC(stats, "RpcOthers", b.Long, b.ExcludeOwner)
	targetNotify = b.TargetRPC(stats, "TargetNotify", b.String, b.WithTarget)
	targetScore  = b.TargetRPC(stats, "TargetScore", b.Int)
)

const playerAsset = 3237998081

var prefabs = map[uint32][]*b.Type{
	playerAsset: {stats, secret, bag, blob, plain, aim, dog, counter},
	77:          {counter},
	78:          {},
	2005:        {counter},
}

type object struct {
	clock      b.Clock
	components []*b.Instance
}

func newObject(types ...*b.Type) *object {
	o := new(object)
	for _, t := range types {
		o.components = append(o.components, b.NewInstance(t, &o.clock))
	}
	return o
}

func (o *object) Behaviour(t *b.Type) *b.Instance {
	for _, in := range o.components {
		if found := in.Behaviour(t); found != nil {
			return found
		}
	}
	return nil
}

// The rest turns values into the JSON of the captures, where "" and netId 0 are null.

func orNull[T comparable](v T, shown any) any {
	if v == *new(T) {
		return nil
	}
	return shown
}

func showText(s string) any       { return orNull(s, s) }
func showObject(netID uint32) any { return orNull(netID, fields{"netId": netID}) }
func showVector(v vector) any     { return []float32{v.X, v.Y, v.Z} }
func showItem(v item) any         { return fields{"id": v.id, "name": v.name, "count": v.count} }

func showMany(v many) []any {
	j := v.join
	var tags []any
	for _, tag := range j.tags {
		tags = append(tags, showText(tag))
	}
	return []any{v.list, v.array, hex.EncodeToString(v.bytes), showItem(v.item), v.maybe, v.team, showObject(v.object), fields{
		"match": j.match, "team": j.team, "size": j.size, "item": showItem(j.item), "seat": j.seat, "scores": j.scores, "tags": tags,
		"note": fields{"level": j.note.level, "text": j.note.text},
	}}
}

func (o *object) show() fields {
	shown := fields{"Counter": fields{"count": count.Get(o)}}
	if o.Behaviour(stats) == nil {
		return shown
	}
	shown["Stats"] = fields{
		"health": health.Get(o), "title": showText(title.Get(o)), "speed": speed.Get(o), "gold": gold.Get(o),
		"home": showVector(home.Get(o)), "alive": alive.Get(o), "team": side.Get(o), "target": showObject(target.Get(o)),
		"xp": strconv.FormatUint(xp.Get(o), 10),
	}
	elements := set.Get(o)
	slices.Sort(elements)
	shown["Bag"] = fields{"list": list.Get(o), "dict": dict.Get(o), "set": elements, "slots": slots.Get(o)}
	shown["Secret"] = fields{"pin": pin.Get(o)}
	shown["Blob"] = fields{"data": hex.EncodeToString(blobData.Get(o))}
	shown["Plain"] = fields{}
	shown["Aim"] = fields{"yaw": yaw.Get(o), "pitch": pitch.Get(o)}
	shown["Dog"] = fields{"nick": nick.Get(o), "legs": legs.Get(o)}
	return shown
}

// callLog is the context of demoRouter's handlers.
type callLog struct {
	shown []fields
	again b.Call // the last call, encoded from its decoded arguments
}

func logCall[T any](f *b.Remote[T], show func(T) []any) b.Handler[*callLog] {
	return b.OnCall(f, func(log *callLog, args T) {
		log.shown = append(log.shown, fields{"method": f.Function().Name(), "args": show(args)})
		log.again = f.With(args)
	})
}

func one[T any](v T) []any { return []any{v} }
func none(struct{}) []any  { return []any{} }

var demoRouter = must(b.NewRouter([]b.Handler[*callLog]{
	logCall(cmdSay, one), logCall(cmdPoke, one), logCall(cmdLook, one), logCall(targetNotify, one), logCall(targetScore, one),
	logCall(cmdNothing, none), logCall(cmdFeed, none), logCall(cmdMany, showMany),
	logCall(cmdMove, func(v move) []any { return []any{v.steps, showVector(v.to)} }),
	logCall(rpcSaid, func(v said) []any { return []any{v.text, v.by} }),
	logCall(rpcOthers, func(v int64) []any { return one(strconv.FormatInt(v, 10)) }),
	logCall(rpcRef, func(v refs) []any {
		return []any{showObject(v.identity), fields{"netId": v.stats.NetID, "componentIndex": v.stats.Component}}
	}),
}))

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
