package predict

import (
	"time"

	"github.com/gasmirror/gasmirror/internal/engine/codec"
)

// Inputs to a motor go on the unreliable channel, where a lost one holds up no other. Each message has all that are pending.
// Requests go reliably, but would then be a round trip late for the steps around them, so they are repeated there too.

const (
	// quickSends is how many frames in a row carry something new. After those it is late anyway, and goes every slowSend.
	quickSends = 5
	slowSend   = 100 * time.Millisecond
	// minSend keeps a high frame rate from becoming a high message rate.
	minSend = 6 * time.Millisecond
	// fullMessage leaves room in a datagram for one more entity's inputs.
	fullMessage = 600
)

// FlushSteering passes send the bodies that hold the pending inputs, if they are due. On a link that loses nothing, each goes once.
func (p *Predictor) FlushSteering(lossy bool, send func(body []byte) error) error {
	if p.away {
		return nil
	}
	p.codec.Write(p.encoded[:0])
	for i, d := range p.drivers {
		if d.isDue(p.frame.now, lossy) {
			p.sending = d.appendUnsent(p.sending[:0], lossy)
			p.codec.Steers(&d.entity, &p.sending)
			d.sends++
			d.sentAt, d.sentSeq = p.frame.now, d.pending[len(d.pending)-1].Seq
		}
		p.encoded = p.codec.Bytes()
		if size := len(p.encoded); size >= fullMessage || size > 0 && i == len(p.drivers)-1 {
			if err := p.sendEncoded(send); err != nil {
				return err
			}
			p.codec.Write(p.encoded[:0])
		}
	}
	return nil
}

// appendUnsent appends the inputs that the server may lack. The oldest have had their repeats, so if there are many, they become one.
func (d *driver) appendUnsent(list []codec.Steer, lossy bool) []codec.Steer {
	for i, s := range d.pending {
		if !lossy && s.Seq <= d.sentSeq {
			continue
		}
		if isOld := len(d.pending)-i >= codec.MaxSteers; isOld && len(list) > 0 {
			s.Input = list[0].Then(s.Input)
			list = list[:0]
		}
		list = append(list, s)
	}
	return list
}

func (d *driver) isDue(now time.Duration, lossy bool) bool {
	waited := now - d.sentAt
	switch {
	case len(d.pending) == 0, !lossy && d.sends > 0:
		return false
	case d.sends < quickSends:
		return waited >= minSend || d.sentSeq == 0
	}
	return waited >= slowSend
}

// FlushRepeats passes send the body of each recent request of an entity with a motor. Call it after Flush.
func (p *Predictor) FlushRepeats(send func(body []byte) error) error {
	if p.away || !p.rules.HasMotor || p.frame.now-p.repeatedAt < minSend {
		return nil
	}
	for i := range p.pending {
		r := &p.pending[i]
		if e := p.view.Entity(r.Entity); e == nil || !p.view.HasMotor(e) || r.repeats == quickSends {
			continue
		}
		r.repeats, p.repeatedAt = r.repeats+1, p.frame.now
		p.codec.Write(p.encoded[:0])
		p.codec.Request(&r.Request)
		if err := p.sendEncoded(send); err != nil {
			return err
		}
	}
	return nil
}

func (p *Predictor) sendEncoded(send func(body []byte) error) error {
	p.encoded = p.codec.Bytes()
	if err := p.codec.Err(); err != nil {
		return err
	}
	return send(p.encoded)
}
