package component

import (
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
	"github.com/gasmirror/gasmirror/server/internal/replica"
)

// restsPerSecond sets how soon after its last unreliable move a pose is sent reliably.
const restsPerSecond = 5

// feed sends one transform's poses to one client, in the way of its kind.
type feed struct {
	slot   replica.Slot
	stream transform.Stream
	// restAt is when to repeat the last unreliable move reliably, or Never.
	restAt gas.Tick
	// rebaseAt is when a hybrid transform's next move is a baseline.
	rebaseAt gas.Tick
}

// newFeed returns the feed of a client whose object starts with the transform at pose.
func newFeed(slot replica.Slot, pose transform.Pose) *feed {
	return &feed{slot: slot, stream: transform.NewStream(slot.Link().Version, slot.Settings().Transform, pose), restAt: replica.Never}
}

// usesHybridMessages is false on a stream. Nothing is lost there, and most releases refuse a delta that comes on one.
// A hybrid transform's deltas then travel in EntityState, as they do for the releases that show no baselines.
func (f *feed) usesHybridMessages() bool {
	l := f.slot.Link()
	return f.slot.Settings().Transform.Hybrid && !l.Out.Multiplexed() && l.Version.ShowsHybridBaselines()
}

// update reports whether a delta is to follow in EntityState.
func (f *feed) update(now gas.Tick, pose transform.Pose, moved bool) bool {
	settings, rests := f.slot.Settings(), now >= f.restAt
	if !moved && !rests {
		return false
	}
	f.restAt = replica.Never
	onlyBaselines := settings.Transform.Hybrid && settings.Bare() // its first baseline is not known
	switch {
	case settings.Transform.Unreliable && moved:
		f.sendSync(mirrorproto.Unreliable, pose)
		f.repeatLater(now)
	case settings.Transform.Unreliable:
		f.sendSync(mirrorproto.Reliable, pose)
	case !f.usesHybridMessages() && !onlyBaselines:
		return true
	case f.slot.Link().Loading: // a client refuses a hybrid message that seems to come on the other channel
		f.restAt, f.rebaseAt = now+1, 0
	case onlyBaselines:
		f.slot.SendBaseline()
	case moved && now < f.rebaseAt:
		f.slot.SendUnreliably()
		f.repeatLater(now)
	default:
		f.slot.SendBaseline()
		f.rebaseAt = now + f.slot.TickRate()
	}
	return false
}

// repeatLater is in case the move is lost, and is the last.
func (f *feed) repeatLater(now gas.Tick) { f.restAt = now + f.slot.TickRate()/restsPerSecond + 1 }

func (f *feed) sendSync(channel mirrorproto.Channel, pose transform.Pose) {
	f.slot.RPC(channel, transform.RPCSync.Hash(f.slot.Link().Version), func(w *mirrorproto.Writer) {
		transform.WriteSync(w, f.slot.Settings().Transform, pose)
	})
}

// teleported follows an RpcTeleport. That keeps a hybrid transform's tick, so a baseline
// with a new one must follow: the client then drops the deltas that cross the teleport, either way.
func (f *feed) teleported(pose transform.Pose, rotated bool) {
	f.stream.Teleported(pose, rotated)
	f.rebase()
}

// rebase has a hybrid transform's next update be a baseline.
func (f *feed) rebase() {
	if f.usesHybridMessages() {
		f.restAt, f.rebaseAt = 0, 0
	}
}

// pause is for a client that is sent no poses.
func (f *feed) pause() { f.restAt = replica.Never }
