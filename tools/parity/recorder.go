package main

import (
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/tap"
	"github.com/gasmirror/gasmirror/internal/net/wire"
)

// The dumps that may follow a call.
const (
	dumpState = 1 << iota
	dumpAPI
)

// apiEvery is how many dumps of the state there are to one through the public API, which is slow and follows from it.
const apiEvery = 16

// link records one client's calls.
type link struct {
	tap.Link
	*trace
	number int64
	dumps  int
	states [2]stateDump // of the confirmed world and the view
}

func (t *trace) tap(inner tap.Link, hello wire.Hello) tap.Link {
	t.clients++
	l := &link{Link: inner, trace: t, number: t.clients}
	l.begin(callNew)
	for _, s := range []string{hello.Mirror, hello.Room, hello.Unit, hello.Team} {
		t.text(s)
	}
	l.end(false)
	return l
}

// begin opens a call with the first of its numbers.
func (l *link) begin(c call, numbers ...int64) {
	l.put(int64(c), l.number)
	l.put(numbers...)
}

// end closes a call. At a milestone, game code would look at the view.
func (l *link) end(milestone bool) {
	p := l.Link.Predictor()
	if p == nil || !milestone && !l.close {
		l.put(0)
		return
	}
	l.dumps++
	dumps := int64(dumpState)
	if l.explain || l.dumps%apiEvery == 0 {
		dumps |= dumpAPI
	}
	l.put(dumps, int64(p.Pending()))
	for i, view := range []*gas.View{p.Confirmed(), p.View()} {
		l.states[i].write(l.trace, view)
		if dumps&dumpAPI != 0 {
			l.dump(func() { l.api(view) })
		}
	}
}

// outcome writes 0 for success, a reason's number, or -1 for any other error.
func (l *link) outcome(err error) {
	var reason gas.Reason
	if err != nil && !errors.As(err, &reason) {
		l.put(-1)
	} else {
		l.put(int64(reason))
	}
}

func (l *link) Predictor() tap.Predictor {
	if inner := l.Link.Predictor(); inner != nil {
		return &predictor{Predictor: inner, link: l}
	}
	return nil
}

func (l *link) Receive(id uint16, body []byte) error {
	err := l.Link.Receive(id, body)
	l.begin(callReceive, int64(id))
	l.raw(body)
	l.outcome(err)
	difference, done := l.Audit()
	l.put(bit(l.Link.Predictor() != nil), bit(done), bit(difference != ""))
	l.text(l.Room())
	l.end(false)
	return err
}

func (l *link) RequestAudit() {
	l.Link.RequestAudit()
	l.begin(callRequestAudit, 0)
}

func (l *link) Flush(s wire.Sender) error   { return l.sending(callFlush, l.Link.Flush, s) }
func (l *link) Goodbye(s wire.Sender) error { return l.sending(callGoodbye, l.Link.Goodbye, s) }

func (l *link) FlushUnreliable(s wire.Sender, lossy bool) error {
	return l.sending(callFlushUnreliable, func(s wire.Sender) error { return l.Link.FlushUnreliable(s, lossy) }, s, bit(lossy))
}

// sending records a call with the messages that it sends.
func (l *link) sending(c call, send func(wire.Sender) error, s wire.Sender, arguments ...int64) error {
	l.begin(c, arguments...)
	defer l.put(0, 0)
	return send(sender{Sender: s, trace: l.trace})
}

func (l *link) Suspend() {
	l.Link.Suspend()
	l.begin(callSuspend, l.Grace().Milliseconds(), bit(l.Away()))
	l.end(false)
}

type sender struct {
	wire.Sender
	*trace
}

func (s sender) Send(id uint16, body []byte) error {
	s.put(int64(id))
	s.raw(body)
	return s.Sender.Send(id, body)
}

type predictor struct {
	tap.Predictor
	link *link
}

func (p *predictor) SetEnabled(on bool) {
	p.Predictor.SetEnabled(on)
	p.link.begin(callSetEnabled, bit(on), 0)
}

func (p *predictor) SetSeen(at time.Duration) {
	p.Predictor.SetSeen(at)
	p.link.begin(callSetSeen, int64(at), 0)
}

func (p *predictor) Update(arrival time.Duration) {
	p.Predictor.Update(arrival)
	p.link.begin(callUpdate, int64(arrival))
	p.link.end(true)
	for e := range p.View().Entities() {
		if e.HasMotor() {
			p.Shown(e.ID())
		}
	}
}

func (p *predictor) SetNow(now time.Duration) {
	p.Predictor.SetNow(now)
	p.link.begin(callSetNow, int64(now), 0)
}

func (p *predictor) Shown(entity gas.EntityID) (position, facing gas.Vec, ok bool) {
	position, facing, ok = p.Predictor.Shown(entity)
	p.link.begin(callShown, int64(entity), bit(ok))
	p.link.vec(position)
	p.link.vec(facing)
	p.link.put(0)
	return position, facing, ok
}

func (p *predictor) Abandon() {
	p.Predictor.Abandon()
	p.link.begin(callAbandon, 0)
}

func (p *predictor) AppendEvents(dst []gas.Event) []gas.Event {
	l, all := p.link, p.Predictor.AppendEvents(dst)
	l.begin(callAppendEvents)
	for i := len(dst); i < len(all); i++ {
		l.event(&all[i])
	}
	l.put(0, 0)
	return all
}

func (p *predictor) Activate(entity gas.EntityID, ability string, t gas.Target) (uuid.UUID, error) {
	p.link.aimed(callActivate, entity, ability, t)
	return p.link.answer(p.Predictor.Activate(entity, ability, t))
}

func (p *predictor) Release(entity gas.EntityID, ability string, t gas.Target) (uuid.UUID, error) {
	p.link.aimed(callRelease, entity, ability, t)
	return p.link.answer(p.Predictor.Release(entity, ability, t))
}

func (p *predictor) Cancel(entity gas.EntityID, ability string) (uuid.UUID, error) {
	p.link.begin(callCancel, int64(entity))
	p.link.text(ability)
	return p.link.answer(p.Predictor.Cancel(entity, ability))
}

// aimed opens a request that has a target.
func (l *link) aimed(c call, entity gas.EntityID, ability string, t gas.Target) {
	l.begin(c, int64(entity))
	l.text(ability)
	l.put(int64(t.Entity), int64(len(t.Entities)))
	for _, id := range t.Entities {
		l.put(int64(id))
	}
	l.vec(t.Point)
	l.vec(t.Direction)
	l.put(int64(len(t.Inputs)))
	for _, name := range slices.Sorted(maps.Keys(t.Inputs)) {
		l.text(name)
		l.put(int64(t.Inputs[name]))
	}
}

func (p *predictor) Stop(entity gas.EntityID, ability string) (uuid.UUID, error) {
	p.link.begin(callStop, int64(entity))
	p.link.text(ability)
	return p.link.answer(p.Predictor.Stop(entity, ability))
}

func (l *link) answer(guid uuid.UUID, err error) (uuid.UUID, error) {
	l.outcome(err)
	l.guid(guid)
	l.end(err == nil)
	return guid, err
}

func (p *predictor) Move(entity gas.EntityID, position, facing gas.Vec) error {
	return p.link.posed(callMove, entity, position, facing, 0, p.Predictor.Move(entity, position, facing))
}

func (p *predictor) Place(entity gas.EntityID, position, facing gas.Vec, precision attributes.Value) error {
	return p.link.posed(callPlace, entity, position, facing, precision, p.Predictor.Place(entity, position, facing, precision))
}

func (p *predictor) Walk(entity gas.EntityID, direction, facing gas.Vec) error {
	defer p.Shown(entity)
	return p.link.posed(callWalk, entity, direction, facing, 0, p.Predictor.Walk(entity, direction, facing))
}

func (p *predictor) WalkTo(entity gas.EntityID, destination gas.Vec) error {
	defer p.Shown(entity)
	return p.link.posed(callWalkTo, entity, destination, gas.Vec{}, 0, p.Predictor.WalkTo(entity, destination))
}

func (p *predictor) Halt(entity gas.EntityID) error {
	defer p.Shown(entity)
	return p.link.posed(callHalt, entity, gas.Vec{}, gas.Vec{}, 0, p.Predictor.Halt(entity))
}

func (l *link) posed(c call, entity gas.EntityID, position, facing gas.Vec, precision attributes.Value, err error) error {
	l.begin(c, int64(entity))
	l.vec(position)
	l.vec(facing)
	l.put(int64(precision))
	l.outcome(err)
	l.end(false)
	return err
}
