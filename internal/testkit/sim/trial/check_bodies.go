package trial

import (
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/gas"
)

// rounding covers a transform's precision.
const rounding = 0.03

// checkBodies looks at every entity on the server.
func (r *run) checkBodies() {
	if len(r.terrain.walls) == 0 {
		return
	}
	for e := range r.world().View().Entities() {
		r.Judged[OutOfWalls]++
		if depth := r.terrain.depth(e.Position(), e.Radius()); depth > rounding {
			r.failf(OutOfWalls, "at tick %d entity %d is at %v, %.2f into one", r.world().Tick(), e.ID(), e.Position(), depth)
		}
	}
}

// maxTimeAloft is more than the server allows for the highest jump and the longest fall of a random game.
const maxTimeAloft = 4 * time.Second

func (p *player) checkHeight(events []gas.Event) {
	r := p.run
	body, now := r.world().Entity(p.id), r.world().Tick()
	if !body.Exists() {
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
		return jumped && (ev.Reason == gas.OK || r.terrain.carries(ev.Position, body.Radius()))
	})
	if flies || putThere || r.terrain.carries(at, body.Radius()) {
		p.carriedAt = now
	}
	if r.game.Rules.Duration(now-p.carriedAt) > maxTimeAloft {
		r.failf(OnGround, "at tick %d entity %d is at %v, in the air since tick %d", now, p.id, at, p.carriedAt)
	}
}
