package gametest

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
	"unicode"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
)

// request is a cast, a stop or a join that the script has asked for.
type request struct {
	guid uuid.UUID
	// verdict is as its client knows it, and reason the server's, which it gave at the tick ran.
	verdict string
	reason  gas.Reason
	ran     gas.Tick
	// retry, for a cast that its client did not send, asks the same of the server.
	retry func() (uuid.UUID, error)
	// turnedAway is why a join failed.
	turnedAway error
}

const (
	pending      = "pending"
	unsentPrefix = "unsent:"
)

func (q *request) answered() bool { return q.ran != 0 || q.verdict != pending }

// refusal returns the name of the reason, or "" unless the request is known to have been refused.
func (q *request) refusal() string {
	switch {
	case q.turnedAway != nil:
		return gas.NotAllowed.String()
	case q.reason != gas.OK:
		return q.reason.String()
	}
	return ""
}

func (q *request) outcome() string {
	switch {
	case q.turnedAway != nil:
		return q.turnedAway.Error()
	case q.reason != gas.OK:
		return "refused " + q.reason.String() + " (" + q.reason.Error() + ")"
	case q.answered():
		return "accepted"
	}
	return "no verdict yet"
}

func (r *runner) noteVerdict(ev *gas.Event) {
	if q := r.byGUID[ev.GUID]; q != nil {
		q.ran, q.reason = ev.Tick, ev.Reason
		r.lastVerdict = ev.Tick
	}
}

// hearVerdict takes a client's event. The server turns some requests down before they reach its world.
func (r *runner) hearVerdict(ev *gas.Event) {
	switch q := r.byGUID[ev.GUID]; {
	case q != nil && ev.Kind == gas.Accepted:
		q.verdict = ev.Kind.String()
	case q != nil && ev.Kind == gas.Refused:
		q.verdict, q.reason = ev.Reason.String(), ev.Reason
	}
}

// track makes q the request that expectations are about, and has the command in hand end with its verdict.
func (r *runner) track(q *request) {
	r.last = q
	giveUp := r.net.Now() + patience // as on a connection that is cut
	r.finished = func() bool { return q.answered() || r.net.Now() > giveUp }
	if q.guid != uuid.Nil {
		r.byGUID[q.guid] = q
	}
}

// aim returns the line's target. An entity stands for its place, if the ability wants a point or a direction.
func (r *runner) aim(a *arguments) (gas.Target, error) {
	target := a.target
	info, _ := r.rules().Ability(a.words[1])
	wantsPlace := info.Target == gas.TargetPoint || info.Target == gas.TargetDirection
	if !wantsPlace || len(target.Entities) == 0 {
		return target, nil
	}
	other, err := r.present(target.Entities[0])
	target.Point = other.Position()
	target.Direction = target.Point.Sub(r.world.Entity(a.entities[0]).Position())
	target.Entities = nil
	return target, err
}

func (r *runner) cast(a arguments) error {
	if a.client == nil {
		return r.activate(a)
	}
	target, err := r.aim(&a)
	if err != nil {
		return err
	}
	if err := r.ask(a.client, func() (uuid.UUID, error) { return a.client.Activate(a.words[1], target) }); err != nil {
		return err
	}
	if strings.HasPrefix(r.last.verdict, unsentPrefix) {
		r.last.retry = func() (uuid.UUID, error) { return r.world.Activate(a.entities[0], a.words[1], target) }
	}
	return nil
}

func (r *runner) activate(a arguments) error {
	target, err := r.aim(&a)
	if err != nil {
		return err
	}
	return r.order(r.world.Activate(a.entities[0], a.words[1], target))
}

func (r *runner) stop(a arguments) error {
	if a.client == nil {
		return r.order(r.world.Stop(a.entities[0], a.words[1]))
	}
	return r.ask(a.client, func() (uuid.UUID, error) { return a.client.Stop(a.words[1]) })
}

// order follows a request that the server has made.
func (r *runner) order(guid uuid.UUID, err error) error {
	if err == nil {
		r.track(&request{guid: guid, verdict: pending})
	}
	return err
}

// ask has a client make a request, and names it. Its first events come before its GUID is known, so they wait.
func (r *runner) ask(p *player, send func() (uuid.UUID, error)) error {
	var events []gas.Event
	p.held = &events
	guid, err := p.seat.Request(send)
	p.held = nil

	name := p.nextRequest()
	r.marks[name] = p.View().Tick()
	var reason gas.Reason
	switch earlier := r.activations[guid]; {
	case errors.As(err, &reason):
		r.requests[name] = &request{verdict: unsentPrefix + reason.String(), reason: reason}
		r.printf("%s is not sent: %s", name, reason.String())
	case err != nil:
		return err
	case earlier != "":
		r.requests[name] = &request{verdict: "repeats:" + earlier}
		r.printf("%s repeats %s", name, earlier)
	default:
		r.requests[name], r.activations[guid] = &request{guid: guid, verdict: pending}, name
		r.printf("%s is for tick %d", name, r.marks[name])
	}
	r.track(cmp.Or(r.byGUID[guid], r.requests[name]))
	for _, ev := range events {
		r.hear(p, &ev)
	}
	return nil
}

// nextRequest returns a1, a2 and so on, or p1.1 for a name that ends in a digit.
func (p *player) nextRequest() string {
	p.asked++
	if strings.TrimRightFunc(p.name, unicode.IsDigit) != p.name {
		return p.name + "." + strconv.Itoa(p.asked)
	}
	return p.name + strconv.Itoa(p.asked)
}
