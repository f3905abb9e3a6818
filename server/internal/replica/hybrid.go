package replica

import (
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/internal/link"
)

// maxUnreliableState leaves room for the headers in the smallest datagram of any transport. A larger state goes as a baseline.
const maxUnreliableState = 1000

// hybridOutput sends the components that sync by the method Hybrid.
//
// A client keeps one baseline tick for the whole object, and drops a delta that names another. Each view has its own
// ticks and baselines, so one client's spawn or baseline never changes what another's deltas mean.
type hybridOutput struct {
	tick uint8 // of the last baseline
	// The components for this update.
	baselines, deltas uint64
}

// SendBaseline has this update send the component's WriteInitial reliably, as the base of its later deltas.
// A view's first must come before any delta, since a Spawn does not reset the client's tick.
func (s Slot) SendBaseline() { s.view.hybridOutput().baselines |= 1 << s.index }

// SendUnreliably has this update send the component's WriteDelta unreliably, or else do as [Slot.SendBaseline].
func (s Slot) SendUnreliably() { s.view.hybridOutput().deltas |= 1 << s.index }

func (v *view) hybridOutput() *hybridOutput {
	if v.hybrid == nil {
		v.hybrid = new(hybridOutput)
	}
	return v.hybrid
}

// sendHybrid sends one message at most: a client drops a second delta with the same stamp, and one beside a baseline could name either tick.
func (v *view) sendHybrid(now gas.Tick) {
	h, netID := v.hybrid, uint32(v.subject.ID)
	changed, rebase := h.baselines|h.deltas, h.baselines != 0
	h.baselines, h.deltas = 0, 0
	if changed == 0 {
		return
	}
	if !rebase {
		if state := v.writeState(changed, ComponentView.WriteDelta); len(state) <= maxUnreliableState {
			link.Post(v.viewer.link, mirrorproto.Unreliable, mirrorproto.UnreliableDelta{BaselineTick: h.tick, NetID: netID, State: state})
			return
		}
	}
	h.advance(now)
	state := v.writeState(changed, ComponentView.WriteInitial)
	link.Post(v.viewer.link, mirrorproto.Reliable, mirrorproto.UnreliableBaseline{BaselineTick: h.tick, NetID: netID, State: state})
}

// advance never gives 0, which a new object has. It starts from the clock, since a scene object may have the tick of an earlier view.
func (h *hybridOutput) advance(now gas.Tick) {
	const ticks = 255
	if h.tick == 0 {
		h.tick = uint8(now % ticks)
	}
	h.tick = h.tick%ticks + 1
}
