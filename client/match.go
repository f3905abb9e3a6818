package client

import (
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/net/wire"
)

// matchState is what a client keeps about its room's match.
type matchState struct {
	stamp         uint64 // as of the last gas.MatchChanged
	ready, unsent bool
}

// Match returns how the room's match stands, or false if there is none. Nothing in it is predicted but the time left.
// It stays as it last was after the room has ended, or the connection. A [gas.MatchChanged] event tells of each change.
func (c *Client) Match() (gas.Match, bool) {
	if c.predictor() == nil {
		return gas.Match{}, false
	}
	confirmed := c.predictor().Confirmed()
	m, exists := confirmed.Match()
	// The view's tick is that at which a request made now would run.
	if ahead := c.predictor().View().Tick() - confirmed.Tick(); ahead > 0 {
		m.TimeLeft = max(m.TimeLeft-confirmed.Rules().Duration(ahead), 0)
	}
	return m.As(c.link.Entrant()), exists
}

// SetReady says whether the player is ready for the match. That holds until a match starts, and shows in [gas.Match.Self].
func (c *Client) SetReady(ready bool) error {
	if err := c.usable(); err != nil {
		return err
	}
	c.match.ready, c.match.unsent = ready, true
	return nil
}

func (c *Client) sendReady() error {
	if !c.match.unsent {
		return nil
	}
	c.match.unsent = false
	return wire.SendMatchReady((*countingSender)(c), c.match.ready)
}

// benched reports whether the client has been let in, but gets no player until the next round.
func (c *Client) benched() bool {
	m, _ := c.Match()
	return m.Self.Benched
}

// followMatch adds the match's event to the frame's.
func (c *Client) followMatch() {
	confirmed := (*core.Sealed)(c.predictor().Confirmed()).Open()
	stamp := confirmed.MatchStamp()
	if stamp == c.match.stamp {
		return
	}
	c.match.stamp = stamp
	ev := gas.Event{Kind: gas.MatchChanged, Tick: confirmed.Tick}
	if state := confirmed.Match.State; state != nil {
		ev.Entity = state.ID
	}
	c.events = append(c.events, ev)
}
