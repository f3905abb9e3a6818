package wire

import (
	"math"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// MaxGrace is the longest grace that a welcome can state.
const MaxGrace = math.MaxUint32 * time.Millisecond

// Token lets a client return to its seat. It is a secret. Zero is none.
type Token [16]byte

// Resume is what the hello of a returning client adds.
type Resume struct {
	Token Token
	// Attempt counts the hellos with this token, so that one which was delayed cannot oust a later one.
	Attempt uint32

	visit   uint64   // of its last welcome
	pending []uint64 // the counters that await verdicts
}

func (r *Resume) code(c *bin.Coder) {
	c.Raw(r.Token[:])
	bin.Uint(c, &r.Attempt)
	c.Uvarint(&r.visit)
	var last uint64
	for i := range bin.List(c, &r.pending, core.MaxQueued) {
		c.Uvarint(&r.pending[i])
		if r.pending[i] <= last || r.pending[i] >= core.ServerSeq {
			c.Failf("its pending counters are not a client's, in ascending order")
		}
		last = r.pending[i]
	}
	if r.Token == (Token{}) {
		c.Failf("its resume token is blank")
	}
}

// Resumes reports whether the client asks for a seat that it had.
func (h *Hello) Resumes() bool { return h.Resume.Token != Token{} }

// IsGoodbye reports whether a Mirror message id is that with which a client leaves on purpose.
func IsGoodbye(id uint16) bool { return id == idGoodbye }

// IsReceipt reports whether a Mirror message id is that with which a returning client says that it has its new token.
func IsReceipt(id uint16) bool { return id == idReceipt }

// Grace returns how long the server keeps the seat of a lost connection, or 0 if there is no way back.
func (c *Client) Grace() time.Duration {
	return time.Duration(c.welcome.graceMillis) * time.Millisecond
}

// Suspend takes in that the connection is lost. The next Flush says hello on a new one, with the token if there is one.
func (c *Client) Suspend() {
	c.greeted, c.welcomed, c.owesReceipt, c.layout, c.parts = false, false, false, nil, nil
	c.wantAudit = c.wantAudit || c.auditing
	c.suspendDownload()
	if c.predictor != nil {
		c.predictor.Suspend()
	}
}

// Away reports whether the client has been suspended with state, and has yet to catch up.
func (c *Client) Away() bool { return c.predictor != nil && c.predictor.Away() }

// Goodbye tells the server not to keep the seat. Close the connection after it.
func (c *Client) Goodbye(s Sender) error {
	if !c.greeted {
		return nil
	}
	return s.Send(idGoodbye, nil)
}

// nextHello trades the ticket, which is spent, for the token once there is one.
func (c *Client) nextHello() Hello {
	hello := c.hello
	if c.welcome.token == (Token{}) {
		return hello
	}
	c.attempts++
	hello.Ticket, hello.Resume = "", Resume{Token: c.welcome.token, Attempt: c.attempts, visit: c.welcome.visit}
	if c.predictor != nil {
		hello.cached, hello.Resume.pending = c.welcome.rules, c.predictor.AppendPending(nil)
	}
	return hello
}

// verdict is one that the client may have missed.
type verdict struct {
	seq    uint64
	reason core.Reason
}

// Offer has the peer's welcome bring a token, which holds for grace after the connection is lost.
// visit counts the seat's moves to another room.
func (p *Peer) Offer(token Token, grace time.Duration, visit uint64) {
	p.welcome.visit = visit
	p.welcome.token, p.welcome.graceMillis = token, uint32((grace+time.Millisecond-1)/time.Millisecond)
}

// Suspend makes the peer see nothing. It keeps its entities, and its verdicts for Resume. Do not flush it meanwhile.
func (p *Peer) Suspend() {
	p.refuseStrays()
	p.blind()
	p.stopMotors()
	*p = Peer{
		Allow: p.Allow, replicator: p.replicator, welcome: p.welcome, owned: p.owned, lastSeq: p.lastSeq,
		verdicts: p.verdicts, nextAudit: p.nextAudit, viewers: p.viewers, sighted: map[uint32]core.Tick{}, away: true,
	}
}

// Resume starts a suspended peer's messages anew, with a verdict for each request in
// the hello that does not still wait in the world. Show it its entities again.
func (p *Peer) Resume(hello Hello) {
	p.away, p.cached = false, hello.cached
	p.expectLevels(hello)
	if hello.Resume.visit != p.welcome.visit {
		return // its requests were for the last room
	}
	for _, seq := range hello.Resume.pending {
		if seq > p.lastSeq {
			// It never came, and the moment that it was meant for has passed.
			p.lastSeq = seq
			p.judge(verdict{seq, core.Disconnected}, 0)
		} else if i := slices.IndexFunc(p.verdicts, func(v verdict) bool { return v.seq == seq }); i >= 0 {
			p.writeVerdict(p.verdicts[i], 0)
		}
	}
}

// judge gives a request its verdict. All that a client has missed are of its pending requests, so that many are kept.
func (p *Peer) judge(v verdict, early core.Tick) {
	if len(p.verdicts) == core.MaxQueued {
		p.verdicts = slices.Delete(p.verdicts, 0, 1)
	}
	p.verdicts = append(p.verdicts, v)
	if !p.away {
		p.writeVerdict(v, early)
	}
}

func (p *Peer) writeVerdict(v verdict, early core.Tick) {
	// Accepted is written in the same way, with no reason.
	p.writeItem(codec.ItemOf(&core.Event{Kind: core.Refused, Reason: v.reason, Early: early, Key: core.Key{Activation: core.Activation{Seq: v.seq}}}))
}

func (p *Peer) refuseStrays() {
	for _, v := range p.strays {
		p.judge(v, 0)
	}
	p.strays = nil
}
