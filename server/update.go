package server

import (
	"errors"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/netbehaviour"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
)

// restsPerSecond sets how soon after its last unreliable move an object's place is sent reliably.
const restsPerSecond = 5

// sendSpawns follows a stock server: the first spawns go between two markers, and the player's own after them.
func (p *Player) sendSpawns() (err error) {
	first := p.looked && !p.started
	if first {
		err = mirrorproto.Post(p.out, mirrorproto.Reliable, mirrorproto.ObjectSpawnStarted{})
	}
	for _, v := range p.entering {
		if v.object != p.body {
			err = errors.Join(err, v.spawn())
		}
	}
	if first {
		err = errors.Join(err, mirrorproto.Post(p.out, mirrorproto.Reliable, mirrorproto.ObjectSpawnFinished{}))
		if own := p.views[p.body.id]; own != nil {
			err = errors.Join(err, own.spawn())
		}
	}
	p.entering, p.started = nil, p.looked
	return err
}

func (v *view) flags() (flags mirrorproto.SpawnFlags) {
	if v.owned() {
		flags = mirrorproto.FlagOwned
	}
	if v.object == v.player.body {
		flags |= mirrorproto.FlagLocalPlayer
	}
	return flags
}

func (v *view) owned() bool { return v.object.owner == v.player }

func (v *view) spawn() error {
	p, o := v.player, v.object
	v.spawned, v.version, v.sentAt = true, o.clock.Version, p.room.world.Tick()
	v.moves, v.jumped, v.handedOver = o.moves, false, false
	if v.closed || o.prefab == nil {
		return nil
	}
	var mask uint64
	for index := range o.prefab.Components {
		if v.sees(index) {
			mask |= 1 << index
		}
	}
	w := p.room.writer()
	mirrorproto.WriteState(w, mask, func(index int) {
		if index == o.prefab.transform {
			transform.WriteInitial(w, o.prefab.settings(), o.pose)
		} else {
			o.instances[index].WriteInitial(w, v.owned())
		}
	})
	if o.hasTransform() {
		v.baseline = transform.BaselineOf(o.prefab.settings(), o.pose)
	}
	if v.owned() && o.steered() {
		o.startSteering()
		o.steering.baseline = transform.OwnerBaseline(p.version, o.prefab.settings(), o.pose)
		// A scene object's baseline is wherever it stood in the scene, until it is reset.
		if o.prefab.SceneID != 0 {
			v.handedOver = true
			v.hurry()
		}
	}
	return mirrorproto.Post(p.out, mirrorproto.Reliable, mirrorproto.Spawn{
		NetID: uint32(o.id), Flags: v.flags(), SceneID: o.prefab.SceneID, AssetID: o.prefab.AssetID,
		Position: o.pose.Position, Rotation: o.pose.Rotation, Scale: o.pose.Scale, State: w.Bytes(),
	})
}

// sees reports whether the client is sent a component at all.
func (v *view) sees(index int) bool {
	p := v.object.prefab
	switch t := p.types[index]; {
	case p.Components[index].OwnerOnly && !v.owned():
		return false
	case index == p.transform:
		return true
	case t == nil:
		return false
	case v.owned():
		return t.Condition() != netbehaviour.SkipOwner
	default:
		return t.Condition() != netbehaviour.OwnerOnly
	}
}

// update sends all that the client lacks of the object.
func (v *view) update(now gas.Tick) (err error) {
	p, o := v.player, v.object
	if v.patchWaits && !o.replication.NoProperties {
		v.patchWaits = false
		p.peer.Release(o.id)
	}
	moved := v.moves != o.moves
	if !o.replication.NoMovement {
		v.moves = o.moves
	}
	if v.sentAt = now; o.prefab == nil {
		return nil
	}
	whole := v.handedOver
	switch {
	case v.handedOver:
		err = v.sendHandover()
	case v.jumped && v.steers():
		err = v.sendTeleport(o.steering.turned)
	case v.jumped && v.followsMoves():
		err = v.sendTeleport(true)
	}
	v.handedOver, v.jumped = false, false

	var mask uint64
	if v.followsMoves() {
		if o.prefab.settings().Unreliable {
			err = errors.Join(err, v.sendSync(now, moved))
		} else if moved {
			mask = 1 << o.prefab.transform
		}
	} else {
		v.restAt = 0
	}
	if err = errors.Join(err, v.sendState(mask, whole)); v.owned() {
		for _, w := range o.steering.overwrites {
			err = errors.Join(err, p.ask(&w.receipt))
		}
	}
	return err
}

// followsMoves reports whether the client is sent the object's moves.
func (v *view) followsMoves() bool {
	o := v.object
	return o.hasTransform() && v.sees(o.prefab.transform) && !v.steers() && !o.replication.NoMovement
}

// steers reports whether this client is the one that moves the object.
func (v *view) steers() bool { return v.owned() && v.object.steered() }

// sendState adds the changed components to mask, and sends them.
func (v *view) sendState(mask uint64, whole bool) error {
	o, owned := v.object, v.owned()
	all, since := v.overruled, v.version
	if !o.replication.NoProperties || whole {
		v.version = o.clock.Version
	}
	for index, instance := range o.instances {
		switch {
		case instance == nil || !v.sees(index):
		case whole:
			all |= 1 << index
		case owned && o.prefab.Components[index].FromOwner: // it would only echo
		case v.version != since && instance.Changed(owned, since):
			mask |= 1 << index
		}
	}
	if v.overruled = 0; mask|all == 0 {
		return nil
	}
	w := v.player.room.writer()
	mirrorproto.WriteState(w, mask|all, func(index int) {
		switch {
		case index == o.prefab.transform:
			v.baseline.WriteDelta(w, o.prefab.settings(), o.pose)
		case all>>index&1 != 0:
			o.instances[index].WriteAll(w, owned)
		default:
			o.instances[index].WriteDelta(w, owned, since)
		}
	})
	return mirrorproto.Post(v.player.out, mirrorproto.Reliable, mirrorproto.EntityState{NetID: uint32(o.id), State: w.Bytes()})
}

// sendSync moves an unreliable transform. Its last move is repeated reliably, in case that was lost.
func (v *view) sendSync(now gas.Tick, moved bool) error {
	channel := mirrorproto.Unreliable
	switch {
	case moved:
		v.restAt = now + gas.Tick(v.player.room.rules().TickRate()/restsPerSecond) + 1
	case v.restAt != 0 && now >= v.restAt:
		v.restAt, channel = 0, mirrorproto.Reliable
	default:
		return nil
	}
	w := v.player.room.writer()
	transform.WriteSync(w, v.object.prefab.settings(), v.object.pose)
	return v.callTransform(channel, transform.RPCSync, w.Bytes())
}

// sendTeleport follows what the teleport does to the client's baselines.
func (v *view) sendTeleport(rotated bool) error {
	p, o := v.player, v.object
	w, function := p.room.writer(), transform.RPCTeleport
	if w.Vector3(o.pose.Position); rotated {
		w.Quaternion(o.pose.Rotation)
		function = transform.RPCTeleportRotated
	}
	v.baseline.Teleported(p.version, o.prefab.settings(), o.pose, rotated)
	if s := &o.steering; v.steers() {
		s.turned = false
		if s.baseline.Teleported(p.version, o.prefab.settings(), o.pose, rotated); !o.prefab.settings().Unreliable && (rotated || p.version == mirrorproto.V96_0_1) {
			s.overwrite(o.prefab.transform)
		}
	}
	return v.callTransform(mirrorproto.Reliable, function, w.Bytes())
}

// sendHandover first gives both directions a known baseline. Mirror's own
// RpcResetState would take it from wherever the client happens to show the object.
func (v *view) sendHandover() (err error) {
	p, o := v.player, v.object
	if v.steers() {
		o.startSteering()
		o.await(false)
	}
	for index, settings := range o.prefab.Components {
		if v.owned() && settings.FromOwner && o.prefab.types[index] != nil {
			o.steering.overwrite(index) // what it sent as an earlier owner may still be on its way
		}
	}
	if o.hasTransform() {
		err = v.sendTeleport(true)
	}
	return errors.Join(err, mirrorproto.Post(p.out, mirrorproto.Reliable, mirrorproto.ChangeOwner{NetID: uint32(o.id), Flags: v.flags()}))
}

func (v *view) callTransform(channel mirrorproto.Channel, function transform.Function, args []byte) error {
	return mirrorproto.Post(v.player.out, channel, mirrorproto.RPC{
		NetID: uint32(v.object.id), Component: uint8(v.object.prefab.transform), Function: function.Hash(v.player.version), Args: args,
	})
}

func (p *Player) sendDepartures() (err error) {
	for _, d := range p.leaving {
		if d.destroyed {
			err = errors.Join(err, mirrorproto.Post(p.out, mirrorproto.Reliable, mirrorproto.ObjectDestroy{NetID: uint32(d.id)}))
		} else {
			err = errors.Join(err, mirrorproto.Post(p.out, mirrorproto.Reliable, mirrorproto.ObjectHide{NetID: uint32(d.id)}))
		}
	}
	p.leaving = p.leaving[:0]
	return err
}
