package replica

import (
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
)

// call is a remote call or custom message that waits until the tick's spawns have gone out.
type call struct {
	behaviour.Call
	subject   *Subject // nil for a message
	component int
	to        *Viewer // nil for all
}

// Call runs a function of a component on one viewer, or on all for nil, if the subject is relevant there at the end of the tick.
func (s *Subject) Call(component int, c behaviour.Call, to *Viewer) {
	s.set.calls = append(s.set.calls, call{Call: c, subject: s, component: component, to: to})
}

// Message sends a custom message to one viewer, or for nil to all that are ready or have a body.
func (set *Set) Message(c behaviour.Call, to *Viewer) {
	set.calls = append(set.calls, call{Call: c, to: to})
}

func (set *Set) routeCalls() {
	for i := range set.calls {
		c := &set.calls[i]
		switch {
		case c.subject != nil:
			c.routeTo(c.subject.views)
			c.routeTo(c.subject.lastViews)
		case c.to != nil:
			c.to.deliver(c)
		default:
			for _, v := range set.viewers {
				if v.started || v.body != nil {
					v.deliver(c)
				}
			}
		}
	}
	set.calls = nil
}

func (c *call) routeTo(views []*view) {
	for _, v := range views {
		addressed := c.to == nil || c.to == v.viewer
		skipped := c.Function().SkipsOwner() && v.owned()
		if addressed && !skipped {
			v.viewer.deliver(c)
		}
	}
}

func (v *Viewer) deliver(c *call) {
	if v.link != nil {
		v.calls = append(v.calls, c)
	}
}

// sendCalls leaves out a call that is too large for the transport: that is the game's fault, not the client's.
func (v *Viewer) sendCalls() {
	for _, c := range v.calls {
		if err := v.sendCall(c); err != nil {
			name := c.Function().Name()
			v.set.warn(name, "a call was not sent", "call", name, "error", err)
		}
	}
	v.calls = nil
}

func (v *Viewer) sendCall(c *call) error {
	channel, hash := c.Function().Channel(), c.Function().Hash(v.link.Version)
	if c.subject == nil {
		return v.link.Out.SendOn(channel, hash, c.Args())
	}
	rpc := mirrorproto.RPC{NetID: uint32(c.subject.ID), Component: uint8(c.component), Function: hash, Args: c.Args()}
	return mirrorproto.Post(v.link.Out, channel, rpc)
}
