package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/server"
)

// patience bounds each wait. It is far above what a loaded machine needs, and above Stun's cooldown.
const patience = 20 * time.Second

// stage runs every client's frames on one goroutine, so that a scene reads from top to bottom.
// Once it has failed, every wait returns at once, and the rest of the scene says nothing and changes no error.
type stage struct {
	ctx    context.Context
	out    io.Writer
	room   *server.Room
	url    string
	rules  *gas.Rules
	frames <-chan time.Time
	err    error // the first lost connection, vain wait, failed check or interruption

	actors      []*actor
	hero, rival *actor
	extras      []*actor
	refused     uuid.UUID // the cast that was rolled back

	// The take in progress.
	began time.Time
	lines []line
}

type actor struct {
	*client.Client
	name    string
	latency time.Duration
	id      gas.EntityID
	heard   []moment              // since the take began
	counts  map[gas.EventKind]int // likewise

	// Of the brawl.
	before, after client.Stats
}

// moment is an event and when its client raised it.
type moment struct {
	gas.Event
	at time.Time
}

type line struct {
	at   time.Time
	text string
}

// assemble fills all seats but the late joiner's.
func (s *stage) assemble() {
	s.hero = &actor{name: "Ada", latency: 200 * time.Millisecond}
	s.rival = &actor{name: "Rex", latency: 10 * time.Millisecond}
	for i, name := range []string{"Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal"} {
		s.extras = append(s.extras, &actor{name: name, latency: time.Duration(30+20*i) * time.Millisecond})
	}
	s.join(append([]*actor{s.hero, s.rival}, s.extras...)...)
	s.regenerate(false)
	// A few pings set the clients' clocks.
	synced := time.Now().Add(500 * time.Millisecond)
	s.until("the clocks", func() bool { return time.Now().After(synced) })
}

// join connects actors while the others' frames go on.
func (s *stage) join(actors ...*actor) {
	ctx, cancel := context.WithTimeout(s.ctx, patience)
	defer cancel()
	results := make(chan error, len(actors))
	for _, a := range actors {
		go func() { results <- a.dial(ctx, s.url, s.room) }()
	}
	s.until("the bots to join", func() bool { return len(results) == len(actors) })
	cancel()
	for range actors {
		s.fail(<-results)
	}
	for _, a := range actors {
		if a.Client != nil {
			s.actors = append(s.actors, a)
		}
	}
}

func (a *actor) dial(ctx context.Context, url string, room *server.Room) (err error) {
	if a.Client, err = client.Dial(ctx, url, client.Options{Room: room.Name(), Link: client.Link{Latency: a.latency}}); err != nil {
		return err
	}
	a.id, a.counts = a.Self().ID(), map[gas.EventKind]int{}
	room.Do(func(r *server.Room) {
		for p := range r.Players() {
			if p.Entity() == a.id {
				p.SetName(a.name)
			}
		}
	})
	return a.hear(a.Next(ctx))
}

// leave disconnects an actor and waits until its seat is free.
func (s *stage) leave(a *actor) {
	a.Close()
	s.actors = slices.DeleteFunc(s.actors, func(other *actor) bool { return other == a })
	s.until(a.name+" to leave", func() bool { return !s.hero.Confirmed().Entity(a.id).Exists() })
}

func (a *actor) hear(events []gas.Event, err error) error {
	now := time.Now()
	for _, ev := range events {
		a.heard = append(a.heard, moment{Event: ev, at: now})
		a.counts[ev.Kind]++
	}
	if err != nil {
		return fmt.Errorf("%s lost the connection: %w", a.name, err)
	}
	return nil
}

// find returns the first event of a kind that an activation caused. An empty name matches any.
func (a *actor) find(kind gas.EventKind, guid uuid.UUID, name string) (moment, bool) {
	for _, m := range a.heard {
		if m.Kind == kind && m.GUID == guid && (name == "" || m.Name == name) {
			return m, true
		}
	}
	return moment{}, false
}

// has reports whether a view shows an effect on the actor.
func (a *actor) has(view *gas.View, effect string) bool {
	_, found := view.Entity(a.id).Effect(effect)
	return found
}

func (s *stage) fail(err error) { s.err = cmp.Or(s.err, err) }

// check fails the demo unless something that it is there to show holds.
func (s *stage) check(holds bool, fault string, args ...any) {
	if !holds {
		s.fail(fmt.Errorf(fault, args...))
	}
}

// hope spoils the take unless the dice and the timing went its way.
func (s *stage) hope(holds bool, why string, args ...any) {
	s.check(holds, "%w: %s", errRetake, fmt.Sprintf(why, args...))
}

// step ends every client's frame, and starts the next when it is due.
func (s *stage) step() {
	for _, a := range s.actors {
		s.fail(a.hear(nil, a.Flush()))
	}
	<-s.frames
	s.fail(s.ctx.Err())
	for _, a := range s.actors {
		s.fail(a.hear(a.Update()))
	}
}

func (s *stage) until(what string, done func() bool) {
	deadline := time.Now().Add(patience)
	for s.err == nil && !done() {
		s.check(time.Now().Before(deadline), "waited %v in vain for %s", patience, what)
		s.step()
	}
}

func (s *stage) untilAll(what string, done func(*actor) bool) {
	pending := func(a *actor) bool { return !done(a) }
	s.until(what, func() bool { return !slices.ContainsFunc(s.actors, pending) })
}

// verdict waits for the server's answer to a request of the hero's.
func (s *stage) verdict(guid uuid.UUID) (verdict moment) {
	s.until(s.hero.name+"'s verdict", func() (found bool) {
		if verdict, found = s.hero.find(gas.Accepted, guid, ""); !found {
			verdict, found = s.hero.find(gas.Refused, guid, "")
		}
		return found
	})
	return verdict
}

// onServer runs a task on the room's goroutine and waits for it.
func (s *stage) onServer(task func(*gas.World) error) {
	result := make(chan error, 1)
	s.room.Do(func(r *server.Room) { result <- task(r.World()) })
	s.until("the server", func() bool { return len(result) > 0 })
	if s.err == nil {
		s.err = <-result
	}
}

// regenerate switches everyone's Recovery, whose pulses would blur the numbers of a scene.
func (s *stage) regenerate(on bool) {
	actors := slices.Clone(s.actors)
	s.onServer(func(w *gas.World) (err error) {
		for _, a := range actors {
			if on && !a.has(w.View(), recovery) {
				err = errors.Join(err, w.Apply(gas.Application{Effect: recovery, Target: a.id}))
			} else if !on {
				err = errors.Join(err, w.RemoveEffect(a.id, recovery))
			}
		}
		return err
	})
	s.untilAll("regeneration to switch", func(a *actor) bool { return a.has(s.hero.Confirmed(), recovery) == on })
}

// begin starts the clock of a take, and forgets the events before it.
func (s *stage) begin() {
	s.began = time.Now()
	for _, a := range s.actors {
		a.heard = a.heard[:0]
		clear(a.counts)
	}
}

func (s *stage) say(at time.Time, format string, args ...any) {
	if s.err == nil {
		s.lines = append(s.lines, line{at: at, text: fmt.Sprintf(format, args...)})
	}
}

func (s *stage) printLines() {
	slices.SortStableFunc(s.lines, func(a, b line) int { return a.at.Compare(b.at) })
	for _, l := range s.lines {
		fmt.Fprintf(s.out, "%7d ms  %s\n", l.at.Sub(s.began).Milliseconds(), l.text)
	}
}

func (s *stage) millis(ticks gas.Tick) int64 { return s.rules.Duration(ticks).Milliseconds() }
