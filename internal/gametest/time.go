package gametest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/gasmirror/gasmirror/gas"
)

// turn says who carries out a command, and so when it can begin and when it has taken effect.
type turn uint8

const (
	atOnce   turn = iota // it is done when it returns
	byServer             // in the server's next tick
	byClient             // in a frame of the client that its first word names; for an NPC, as byServer
)

// schedule has the lines of a script follow one another alike at any latency.
type schedule struct {
	takesTurns bool
	// due is the tick at which the last wait ends. The next line lets that time pass: a client, which runs ahead of the
	// server, acts when its own view gets there, so that its request is for that very tick.
	due gas.Tick
	// changedAt is when the last line took effect. A client acts only once it can have heard of that.
	changedAt time.Duration
	// finished, if the command in hand has set it, reports whether that has taken effect.
	finished func() bool
}

// scanTime is how long the server may take to notice that an entity has come into a client's sight.
const scanTime = 250 * time.Millisecond

var errTimeUp = errors.New("it did not happen within " + timeText(patience))

// pass lets time pass until done says so, for that long at most, and reports whether it did say so.
func (r *runner) pass(most time.Duration, done func() bool) (happened bool, err error) {
	stop := func() bool {
		if err = cmp.Or(r.fault, r.ctx.Err()); err == nil {
			happened = done()
		}
		return happened || err != nil
	}
	end := r.net.Now() + most
	if !stop() {
		r.net.RunUntil(min(end, maxRunTime), stop)
	}
	if !happened && err == nil && end > maxRunTime {
		err = fmt.Errorf("the test has run for %s of the game's time, which is the limit", timeText(maxRunTime))
	}
	return happened, err
}

// wait is pass for what is bound to happen.
func (r *runner) wait(done func() bool) error {
	happened, err := r.pass(patience, done)
	switch {
	case happened || err != nil:
		return err
	case r.roomClosed():
		return errRoomClosed
	}
	return errTimeUp
}

func (r *runner) sleep(d time.Duration) error {
	_, err := r.pass(d, func() bool { return false })
	return err
}

func (r *runner) rules() *gas.Rules { return r.game.loaded.Rules }

// ticks rounds up, as a game's files do.
func (r *runner) ticks(d time.Duration) gas.Tick {
	return gas.Tick((d*time.Duration(r.rules().TickRate()) + time.Second - 1) / time.Second)
}

// untilDue is a bound on the time that the last wait has left.
func (r *runner) untilDue() time.Duration {
	return r.rules().Duration(max(r.due-r.world.Tick(), 0)) + patience
}

func (r *runner) reachDue() error {
	if r.world.Tick() >= r.due {
		return nil
	}
	_, err := r.pass(r.untilDue(), func() bool { return r.world.Tick() >= r.due || r.roomClosed() })
	r.changedAt = r.net.Now()
	return err
}

func (r *runner) awaitTurn(l *line) error {
	p := r.actor(&l.args)
	if l.command.name == "wait" {
		return nil // it adds to the last
	}
	if p == nil || l.command.turn != byClient {
		return r.reachDue()
	}
	if err := r.awaitTargets(p, &l.args); err != nil {
		return err
	}
	// It acts as game code would: in a frame, whose flush follows at once.
	inFrame := func() bool { return p.frameAt == r.net.Now() }
	ready := func() bool { return inFrame() && r.hasHeard(p) && p.View().Tick() >= r.due }
	_, err := r.pass(r.untilDue(), func() bool { return p.absence() != nil || ready() })
	if err = cmp.Or(err, p.absence()); err == nil && !inFrame() {
		return errTimeUp
	}
	return err
}

// hasHeard reports whether a client has had a frame since it could hear of the last line.
func (r *runner) hasHeard(p *player) bool {
	return r.changedAt == 0 || p.frameAt > r.changedAt+p.seat.Wire().RoundTrip/2
}

// awaitTargets gives what a client is about to aim at the time to appear, and to come into its view.
func (r *runner) awaitTargets(p *player, a *arguments) error {
	for i, word := range a.words {
		if !r.takesTurns || a.params[i] != "TARGET" {
			continue
		}
		if isEntity, _ := parseTarget(&gas.Target{}, word); !isEntity {
			continue
		}
		inView := func() bool {
			id, err := r.entity(word)
			return err == nil && p.Joined() && p.View().Entity(id).Exists()
		}
		// A unit's name may come to mean another entity during a wait.
		if _, fixed := r.entities[word]; fixed && inView() {
			continue
		}
		if err := r.reachDue(); err != nil {
			return err
		}
		if _, err := r.pass(scanTime+p.seat.Wire().RoundTrip, inView); err != nil {
			return err
		}
	}
	return nil
}

// endTurn waits until the line has taken effect on the server.
func (r *runner) endTurn(l *line) error {
	if l.command.turn == atOnce || l.onlyStarts || !r.takesTurns {
		return nil
	}
	next := r.world.Tick() + 1
	if r.finished == nil {
		r.finished = func() bool { return r.world.Tick() >= next }
	}
	_, err := r.pass(maxTime, func() bool { return r.finished() || r.roomClosed() })
	r.changedAt = r.net.Now()
	return err
}

// finishesOnArrival ends the command in hand in the tick after the server has what a client has just sent.
func (r *runner) finishesOnArrival(p *player) {
	arrival := r.ticks(r.net.Now()+p.seat.Wire().RoundTrip/2) + 1
	last := max(arrival, p.View().Tick())
	r.finished = func() bool { return r.world.Tick() >= last }
}

func (r *runner) waitFor(a arguments) error {
	r.due = max(r.due, r.world.Tick()) + r.ticks(a.time)
	return nil
}

func (r *runner) runFor(a arguments) error { return r.sleep(a.time) }

func (r *runner) mark(a arguments) error {
	name := a.words[0]
	if _, taken := r.marks[name]; taken {
		return fmt.Errorf("the mark %q is taken", name)
	}
	r.marks[name] = r.world.Tick() + 1
	r.printf("%s is tick %d", name, r.marks[name])
	return nil
}

func (r *runner) tick(text string) (gas.Tick, error) {
	if parts := tickPattern.FindStringSubmatch(text); parts != nil {
		if tick, ok := r.marks[parts[1]]; ok {
			offset, err := strconv.Atoi(cmp.Or(parts[2], "0"))
			return tick + gas.Tick(offset), err
		}
	}
	return 0, fmt.Errorf("%q names no mark or request", text)
}

func (r *runner) until(a arguments) error {
	view, err := r.view(a.words[0])
	if err != nil {
		return err
	}
	if view.Tick() > a.tick {
		return fmt.Errorf("it is at tick %d, already past %d", view.Tick(), a.tick)
	}
	return r.wait(func() bool { return view.Tick() >= a.tick })
}

func (r *runner) await(a arguments) error {
	before := a.client.count(a.events[0])
	return r.wait(func() bool { return a.client.count(a.events[0]) > before })
}

// settle waits for every verdict, and then until each client has heard all that the server did so far.
func (r *runner) settle(arguments) error {
	next := r.world.Tick() + 1
	isBehind := func(p *player) bool {
		return p.absence() == nil && (!p.Joined() || p.Reconnecting() || p.Pending() > 0 || p.Confirmed().Tick() < next)
	}
	return r.wait(func() bool {
		next = max(next, r.lastVerdict)
		return !slices.ContainsFunc(r.players, isBehind) && r.world.Tick() >= next
	})
}
