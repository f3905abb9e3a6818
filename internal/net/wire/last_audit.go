package wire

import (
	"errors"
	"fmt"
)

// A room's end leaves no time to ask for an audit, so a client may ask ahead for one to be sent then.

// atEnd is the body of such a request.
const atEnd = "\x01"

// ErrRoomEnded is the refusal of a room that has come to its normal end.
var ErrRoomEnded = errors.New("the room has ended")

func refusal(body []byte) error {
	text := textOf(body)
	if text == ErrRoomEnded.Error() {
		return fmt.Errorf("%w: %w", ErrRefused, ErrRoomEnded)
	}
	return fmt.Errorf("%w: %s", ErrRefused, text)
}

// AuditAtEnd has the client ask each room that it enters for a last audit. Call it before the first Flush.
func (c *Client) AuditAtEnd() { c.auditsAtEnd = true }

func (c *Client) askForLastAudit(s Sender) error {
	if !c.owesLastAudit {
		return nil
	}
	c.owesLastAudit = false
	return s.Send(idAuditRequest, []byte(atEnd))
}

func (p *Peer) takeAuditRequest(body []byte) {
	if string(body) == atEnd {
		p.wantLastAudit = true
	} else {
		p.wantAudit = true
	}
}

// WantsLastAudit reports whether FlushLastAudit has anything to send.
func (p *Peer) WantsLastAudit() bool { return p.wantLastAudit && p.started }

// FlushLastAudit comes after the room's last tick has been flushed.
func (p *Peer) FlushLastAudit(s Sender) error {
	if p.sentTick < p.replicator.world.Tick {
		p.wantAudit, p.nextAudit = true, 0
		return p.FlushChanges(s)
	}
	// The tick's changes have gone, so what was put off stays so.
	return sendSplit(s, idAudit, p.auditBody(true))
}
