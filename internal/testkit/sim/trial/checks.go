package trial

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/randomgame"
)

// Check names something that must be true of any game.
type Check string

const (
	// Agreement stands for the simulator's own checks.
	Agreement  Check = "the ends agree"
	MoveStands Check = "the server's move stands"
	OutOfWalls Check = "no body is in a wall"
	OnGround   Check = "no player sinks or hovers"
	Motor      Check = "a motor keeps to its speed and its ground"
	Withheld   Check = "a withheld request would have been refused"
	Shown      Check = "what a lone client is shown comes true"
	Secrecy    Check = "no secret is sent"
	Budget     Check = "no tick passes its budget"
)

// Failure is the first time that a check failed in a trial.
type Failure struct {
	Check  Check
	Detail string
}

func (f Failure) Error() string { return fmt.Sprintf("not true that %s: %s", f.Check, f.Detail) }

// Result is what a trial found.
type Result struct {
	Failures map[Check]Failure
	// Judged counts the occasions on which each check could have failed.
	Judged map[Check]int
	// CutShort says that the game raised too many events to be played to the end.
	CutShort bool
}

func (r *Result) failf(check Check, format string, args ...any) {
	if _, failed := r.Failures[check]; !failed {
		r.Failures[check] = Failure{Check: check, Detail: fmt.Sprintf(format, args...)}
	}
}

// maxWork leaves room for what each request is assured, and for the events of effects that end.
const maxWork = core.MaxTickWork + 16*core.AssuredWork + 4*core.MaxEffects

// maxRunEvents lets one tick that is used up reach the clients. A game that goes on like that would take minutes to check.
const maxRunEvents = 1 << 16

// checkBudget counts a tick's actions and events by World.Budget, which the engine's own bounds do not use.
// It halts a run that has failed so, or that raises too many events.
func (r *run) checkBudget(events []gas.Event) {
	w := r.engine()
	work := math.MaxInt - w.Budget
	w.Budget = math.MaxInt
	r.Judged[Budget]++
	if work > maxWork {
		r.failf(Budget, "tick %d has %d actions and events", w.Tick, work)
	}
	if len(w.Objects) > core.MaxObjects {
		r.failf(Budget, "tick %d has %d projectiles and areas", w.Tick, len(w.Objects))
	}
	for _, e := range w.Entities {
		if len(e.Effects) > core.MaxEffects {
			r.failf(Budget, "at tick %d entity %d has %d effects", w.Tick, e.ID, len(e.Effects))
		}
	}
	r.events += len(events)
	if _, overspent := r.Failures[Budget]; overspent || r.events > maxRunEvents {
		r.CutShort = true
		r.sim.Halt()
	}
}

// rounding covers a transform's precision.
const rounding = 0.03

// checkBodies looks at every entity on the server.
func (r *run) checkBodies() {
	if len(r.terrain.walls)+len(r.barriers) == 0 {
		return
	}
	for e := range r.world().View().Entities() {
		if r.Game.Value("units", e.Unit(), "body") == false || e.OfMatch() {
			continue
		}
		r.Judged[OutOfWalls]++
		if depth := r.terrainFor(e.ID()).depth(e.Position(), e.Radius()); depth > rounding && !r.isFixed(e) && !r.isHemmedIn(e) {
			r.failf(OutOfWalls, "at tick %d entity %d is at %v, %.2f into one", r.world().Tick(), e.ID(), e.Position(), depth)
		}
	}
}

// maxTimeAloft is more than the server allows for the highest jump and the longest fall of a random game.
const maxTimeAloft = 4 * time.Second

func (p *player) checkHeight(events []gas.Event) {
	r := p.run
	body, now := r.world().Entity(p.id), r.world().Tick()
	if !body.Exists() || r.Game.HasLevel() {
		p.carriedAt = now
		return
	}
	r.Judged[OnGround]++
	at := body.Position()
	if depth := (r.terrain.ground - at.Y).Float64(); depth > rounding {
		r.failf(OnGround, "at tick %d entity %d is at %v, %.2f under the ground", now, p.id, at, depth)
	}
	flies := r.Game.Value("units", body.Unit(), "fly") == true
	putThere := body.Dead() || body.Motion().End != 0 || slices.ContainsFunc(events, func(ev gas.Event) bool {
		jumped := ev.Kind == gas.Teleported && ev.Entity == p.id
		return jumped && (ev.Reason == gas.OK || r.terrainFor(p.id).carries(ev.Position, body.Radius()))
	})
	if flies || putThere || r.terrainFor(p.id).carries(at, body.Radius()) {
		p.carriedAt = now
	}
	if r.game.Rules.Duration(now-p.carriedAt) > maxTimeAloft {
		r.failf(OnGround, "at tick %d entity %d is at %v, in the air since tick %d", now, p.id, at, p.carriedAt)
	}
}

// secret is all that differs between the two runs of a spy trial.
type secret attributes.Value

// These differ in every byte, and in length.
var secrets = [2]secret{1234567, 7654321_0123}

// spy is the seat from which other entities' purses are hidden. Its own is the same in both runs.
const spy Actor = 1

// of returns the amount that a step confides.
func (v secret) of(s Step) attributes.Value {
	if s.Name == randomgame.GivePurse && s.Who == spy {
		return attributes.One
	}
	return attributes.Value(v)
}

func (p *player) recordTraffic() {
	if p.run.Kind == Spy {
		p.Wire.Down.Tap = func(batch []byte) { p.traffic = append(p.traffic, bytes.Clone(batch)) }
	}
}

// compareTraffic requires that the spy was sent the same bytes, whatever the secrets.
func (r *run) compareTraffic(twin *run) {
	if failure, failed := twin.Failures[Agreement]; failed {
		r.failf(Agreement, "with other secrets: %s", failure.Detail)
	}
	if twin.stopped() || len(r.players) <= int(spy) {
		return
	}
	r.Judged[Secrecy]++
	ours, theirs := r.players[spy].traffic, twin.players[spy].traffic
	for i := range min(len(ours), len(theirs)) {
		if !bytes.Equal(ours[i], theirs[i]) {
			r.failf(Secrecy, "batch %d to %v is %x, and with other secrets %x", i, spy, ours[i], theirs[i])
			return
		}
	}
	if len(ours) != len(theirs) {
		r.failf(Secrecy, "%v is sent %d batches, and with other secrets %d", spy, len(ours), len(theirs))
	}
}
