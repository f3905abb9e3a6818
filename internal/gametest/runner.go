package gametest

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/virtual"
	"github.com/gasmirror/gasmirror/server"
)

// Setting is what a script leaves open.
type Setting struct {
	// Link is that of each client. A round trip in the script replaces its own.
	Link      virtual.Link
	FrameRate int
	// Phase is how long after a tick each client starts its frames.
	Phase time.Duration
	Seed  uint64
	// Rig starts what the script runs on. The default checks nothing of its own.
	Rig func(config server.Config, seed uint64) (Rig, error)
}

// Standard is the setting of the transcripts.
var Standard = Setting{Link: virtual.Link{RoundTrip: 100 * time.Millisecond}, FrameRate: 60, Phase: 5 * time.Millisecond, Seed: 1}

type runner struct {
	setting    Setting
	vocabulary map[string]bool
	rig        Rig
	net        *virtual.Net
	world      *gas.World
	players    []*player

	entities map[string]gas.EntityID
	marks    map[string]gas.Tick
	requests map[string]*request
	// lastVerdict is when the server last answered a request.
	lastVerdict gas.Tick
	// Short names for the transcript.
	activations map[uuid.UUID]string
	unasked     int // activations that no client asked for
	objects     map[uint64]string

	output []string
	muted  bool
}

// Run plays the script and returns its text with fresh outputs. It stops at the
// first command, expectation or check of the simulator that fails.
func (s *Script) Run(game *Game, setting Setting) (transcript string, err error) {
	r := &runner{
		setting: setting, vocabulary: game.vocabulary,
		entities: map[string]gas.EntityID{}, marks: map[string]gas.Tick{}, requests: map[string]*request{},
		activations: map[uuid.UUID]string{}, objects: map[uint64]string{},
	}
	config := server.Config{Game: game.loaded, Grace: maxWait, Hooks: server.Hooks{Join: r.notePlayer, Tick: r.noteVerdicts}}
	if setting.Rig == nil {
		setting.Rig = newPlainRig
	}
	if r.rig, err = setting.Rig(config, setting.Seed); err != nil {
		return "", fmt.Errorf("%s: %w", s.name, err)
	}
	r.net, r.world = r.rig.Net(), r.rig.Room().World()
	outputs := make([][]string, len(s.lines))
	for i, l := range s.lines {
		if l.command == nil {
			continue
		}
		err := l.command.call(r, l.args)
		outputs[i], r.output = r.output, nil
		failedCheck := r.rig.Run(0)
		if err = cmp.Or(failedCheck, err); err != nil {
			return s.format(outputs), s.errorAt(&l, fmt.Errorf("%s: %w", l.text, err))
		}
	}
	if err := r.rig.Settle(); err != nil {
		return s.format(outputs), fmt.Errorf("%s: after the last line: %w", s.name, err)
	}
	return s.format(outputs), nil
}

func (r *runner) printf(format string, args ...any) {
	if !r.muted {
		r.output = append(r.output, fmt.Sprintf(format, args...))
	}
}

// wait lets time pass until done says so.
func (r *runner) wait(done func() bool) error {
	if !done() {
		r.net.RunUntil(r.net.Now()+maxWait, done)
	}
	if !done() {
		return errors.New("it did not happen within a minute")
	}
	return nil
}

func (r *runner) runFor(a arguments) error { return r.rig.Run(a.time) }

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
	return r.wait(func() bool {
		next = max(next, r.lastVerdict)
		for _, p := range r.players {
			if !p.Joined() || p.Reconnecting() || p.Pending() > 0 || p.Confirmed().Tick() < next {
				return false
			}
		}
		return r.world.Tick() >= next
	})
}

// The commands here are the server's inputs. They run in its next tick.

func (r *runner) claim(name string) error {
	if r.entities[name] != 0 {
		return fmt.Errorf("the name %q is taken", name)
	}
	return nil
}

func (r *runner) spawn(a arguments) (err error) {
	name, unit := a.words[0], a.words[1]
	if err = r.claim(name); err == nil {
		r.entities[name], err = r.world.Spawn(gas.Spawn{Unit: unit, Position: a.point})
	}
	return err
}

func (r *runner) despawn(a arguments) error { return r.world.Despawn(a.entities[0]) }

func (r *runner) apply(a arguments) error {
	target, source := a.entities[0], a.entities[len(a.entities)-1]
	return r.world.Apply(gas.Application{Effect: a.words[1], Target: target, Source: source})
}

func (r *runner) remove(a arguments) error {
	return r.world.RemoveEffect(a.entities[0], a.words[1])
}

func (r *runner) grant(a arguments) error { return r.world.Grant(a.entities[0], a.words[1], 1) }

func (r *runner) activate(a arguments) error {
	_, err := r.world.Activate(a.entities[0], a.words[1], a.target)
	return err
}

func (r *runner) teleport(a arguments) error {
	return r.world.Teleport(a.entities[0], a.point, gas.Vec{})
}
