package churn

import "bytes"

type message struct {
	id   uint16
	body []byte
	due  int
}

// pipe carries messages one way, in order, and counts time in ticks.
type pipe struct {
	delay, stalled int
	now            int
	messages       []message
}

func (p *pipe) MaxBody() int { return 1 << 20 }

func (p *pipe) Send(id uint16, body []byte) error {
	p.messages = append(p.messages, message{id: id, body: bytes.Clone(body), due: p.now + p.delay})
	return nil
}

func (p *pipe) stall(ticks int) { p.stalled = ticks }

// tick returns the messages that have arrived.
func (p *pipe) tick() (arrived []message) {
	for p.stalled == 0 && len(p.messages) > 0 && p.messages[0].due <= p.now {
		arrived, p.messages = append(arrived, p.messages[0]), p.messages[1:]
	}
	p.now++
	p.stalled = max(p.stalled-1, 0)
	return arrived
}
