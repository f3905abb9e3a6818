package wire

import (
	"errors"
	"fmt"
	"time"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/level"
)

const (
	// maxPiece takes a second at 64 kbit/s, so that no link takes it for silence.
	maxPiece = 8 << 10
	// maxPieceHead is the most that a piece's head takes.
	maxPieceHead = 8
	// The window is the least of these plus what the client takes in two round trips. That fills a link, and no more than
	// a router's queue, which KCP would overflow again and again. The most is a quarter of the smallest outbox.
	minWindow, maxWindow = 2 * maxPiece, 256 << 10
	// maxTurn is the most that one client is sent in a tick.
	maxTurn = 64 << 10
)

// upload serves a client that has yet to say that it has the game's levels.
// Its packs wait in a queue, which leaves in turns, as far as the window and the server's throttle allow.
type upload struct {
	asked  map[level.Hash]bool
	queue  [][]byte // what is unsent of each pack
	unsent int64

	inFlight int       // sent, and not yet taken
	recent   int       // taken within about the horizon
	horizon  core.Tick // two of the first piece's round trips, and at most a second; 0 until it is taken

	turn   int // bytes that the throttle has granted
	turnAt core.Tick

	busyAt core.Tick // when the client last got on, or was not what held things up
}

// expectLevels starts the upload for a connection or a visit, unless the hello shows that it needs none.
func (p *Peer) expectLevels(hello Hello) {
	w := p.replicator.world
	hasThem := hello.cached == w.Sealed.ClientHash() && !hello.moved
	p.upload = nil
	if len(w.Sealed.LevelHashes()) > 0 && !hasThem {
		p.upload = &upload{asked: map[level.Hash]bool{}, busyAt: w.Tick}
	}
}

// LacksLevels reports whether the client has yet to say that it has the game's
// levels. Until then it is sent no state: [Peer.Show] does nothing.
func (p *Peer) LacksLevels() bool { return p.upload != nil }

// Stalled returns for how long a client that lacks levels has neither asked for any nor taken what it was sent.
func (p *Peer) Stalled() time.Duration {
	if p.upload == nil {
		return 0
	}
	w := p.replicator.world
	return time.Duration(w.Tick-p.upload.busyAt) * time.Second / time.Duration(w.Rules.TickRate)
}

func (p *Peer) takeFetch(body []byte) error {
	var f fetch
	c := new(bin.Coder).Read(body)
	f.code(c)
	switch err := c.Finish(); {
	case err != nil:
		return fmt.Errorf("malformed fetch: %w", err)
	case f.visit != p.welcome.visit:
		return nil
	case len(f.hashes) == 0:
		p.upload = nil
		return nil
	case p.upload == nil:
		return errors.New("it asked for a level after it had said that it has all")
	}
	p.upload.busyAt = p.replicator.world.Tick
	return p.upload.add(&f, p.replicator.Levels)
}

func (u *upload) add(f *fetch, packs Packs) error {
	if len(u.queue) > 0 {
		return errors.New("it asked for levels before it had those that it last asked for")
	}
	skip := f.skip
	for _, hash := range f.hashes {
		packed, known := packs[hash]
		switch {
		case !known:
			return fmt.Errorf("it asked for level %v, which the game does not have", hash)
		case u.asked[hash]:
			return fmt.Errorf("it asked for level %v twice", hash)
		case skip >= len(packed):
			return fmt.Errorf("it asked for level %v from past its end", hash)
		}
		u.asked[hash] = true
		u.queue = append(u.queue, packed[skip:])
		u.unsent += int64(len(packed) - skip)
		skip = 0
	}
	return nil
}

func (p *Peer) takeTaken(body []byte) error {
	var t taken
	c := new(bin.Coder).Read(body)
	t.code(c)
	u := p.upload
	switch err := c.Finish(); {
	case err != nil:
		return fmt.Errorf("malformed taken: %w", err)
	case t.visit != p.welcome.visit:
		return nil
	case u == nil || t.bytes > u.inFlight:
		return errors.New("it has taken more of its levels than it was sent")
	}
	w := p.replicator.world
	if u.horizon == 0 {
		roundTrip := w.Tick + 1 - u.busyAt // this tick has yet to step
		u.horizon = min(2*roundTrip, core.Tick(w.Rules.TickRate))
	}
	u.inFlight -= t.bytes
	u.recent += t.bytes
	u.busyAt = w.Tick
	return nil
}

// flush comes once a tick, and sends the turn that is due.
func (u *upload) flush(s Sender, r *Replicator) error {
	now := r.world.Tick
	if u.turn == 0 {
		u.askForTurn(r)
	}
	u.recent -= u.recent / int(max(u.horizon, 1))
	if u.turn > 0 && u.inFlight == 0 {
		u.busyAt = now
	}
	for u.turn > 0 && now >= u.turnAt {
		if err := u.sendPiece(s, r); err != nil {
			return err
		}
	}
	return nil
}

func (u *upload) askForTurn(r *Replicator) {
	room := min(minWindow+u.recent, maxWindow) - u.inFlight
	wholePieces := min(room, maxTurn) / maxPiece * maxPiece
	u.turn, u.turnAt = int(min(int64(max(wholePieces, 0)), u.unsent)), r.world.Tick
	if u.turn > 0 && r.Throttle != nil {
		u.turnAt += core.Tick(r.Throttle(u.turn) * time.Duration(r.world.Rules.TickRate) / time.Second)
	}
}

func (u *upload) sendPiece(s Sender, r *Replicator) error {
	rest := u.queue[0]
	size := min(len(rest), u.turn, maxPiece, s.MaxBody()-maxPieceHead)
	u.turn -= size
	u.unsent -= int64(size)
	u.inFlight += size
	head := piece{left: u.unsent, last: size == len(rest)}
	u.queue[0] = rest[size:]
	if head.last {
		u.queue = u.queue[1:]
	}
	c := new(bin.Coder).Write(r.buf[:0])
	head.code(c)
	r.buf = append(c.Bytes(), rest[:size]...)
	return s.Send(idLevel, r.buf)
}
