package mirrorproto

// minBurst is the most bytes of a frame that fit in any transport's outbox.
const minBurst = 16384

// Outbox gathers one frame's messages for a connection, on both channels, so
// that each channel gets one write; or both together, where they share a stream.
type Outbox struct {
	// Time stamps the messages that are added, in seconds on the sender's clock.
	Time float64

	conn     Conn
	batchers [2]*batcher // into own
	own      [2]batcher
}

// NewOutbox returns an empty Outbox for conn.
func NewOutbox(conn Conn) *Outbox {
	o := &Outbox{conn: conn, own: [2]batcher{Reliable: {limits: conn.Limits(Reliable)}, Unreliable: {limits: conn.Limits(Unreliable)}}}
	o.batchers = [2]*batcher{&o.own[0], &o.own[1]}
	if conn.Multiplexed() {
		o.batchers[Unreliable] = o.batchers[Reliable]
	}
	return o
}

// Post queues a message that encodes itself.
func Post[M Message](o *Outbox, ch Channel, m M) error { return addMessage(o.batchers[ch], o.Time, m) }

// Send queues a copy of a reliable message.
func (o *Outbox) Send(id uint16, body []byte) error { return o.SendOn(Reliable, id, body) }

// SendOn queues a copy of a message.
func (o *Outbox) SendOn(ch Channel, id uint16, body []byte) error {
	return o.batchers[ch].Add(o.Time, id, body)
}

// Len returns the bytes that are queued.
func (o *Outbox) Len() int {
	return o.own[Reliable].Len() + o.own[Unreliable].Len()
}

// Multiplexed reports whether both channels share one stream, so that nothing is lost or overtaken.
func (o *Outbox) Multiplexed() bool { return o.batchers[Unreliable] == o.batchers[Reliable] }

// MaxBody returns the largest body that Send takes.
func (o *Outbox) MaxBody() int { return o.conn.Limits(Reliable).MaxMessage() - 2 }

// Combine moves the unreliable messages to the last reliable batch, so that one datagram carries both.
// It does so only if they fit there, and are all about time: a pong or time snapshot that is held up behind
// a lost segment does no harm, as a game's own unreliable messages might. Call it just before Flush.
func (o *Outbox) Combine() {
	reliable, unreliable := &o.own[Reliable], &o.own[Unreliable]
	if unreliable.Len() == 0 || len(unreliable.starts) > 1 {
		return
	}
	batch := unreliable.out.Bytes()
	messages := batch[timestampSize:]
	if isAllAboutTime(batch) && reliable.takes(unreliable.seconds, len(messages)) {
		reliable.out.Raw(messages)
		unreliable.reset()
	}
}

func isAllAboutTime(batch []byte) bool {
	for r := ReadBatch(batch); r.Next(); {
		if id := r.ID(); id != IDTimeSnapshot && id != IDPing && id != IDPong {
			return false
		}
	}
	return true
}

// Flush sends what is queued, and returns its size in bytes. It tells an [Elastic] connection of a burst.
func (o *Outbox) Flush() (sent int, err error) {
	if size := o.own[Reliable].Len(); size > minBurst {
		if conn, ok := o.conn.(Elastic); ok {
			conn.Stretch(size)
		}
	}
	for ch := Reliable; ch <= Unreliable && err == nil; ch++ {
		err = o.batchers[ch].Flush(func(batch []byte) error {
			sent += len(batch)
			return o.conn.Send(ch, batch)
		})
	}
	return sent, err
}
