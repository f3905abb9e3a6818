package sim

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// What docs/replication.md promises, worked out from the oracle's history alone.
const (
	scansPerSecond      = 5
	heartbeatsPerSecond = 10
	// edge covers the server's float32 distances and a transform's precision.
	edge = 0.03
	// maxWaitSeconds is how long the tests' budgets may put an update off.
	maxWaitSeconds = 3
)

type sight uint8

const (
	unclear sight = iota
	inSight
	outOfSight // but it may linger
	forbidden
)

func (p *ViewCopy) entity(id gas.EntityID) *entityState {
	i, found := sort.Find(len(p.entities), func(i int) int { return cmp.Compare(id, p.entities[i].ID) })
	if !found {
		return nil
	}
	return &p.entities[i]
}

// entityAt returns nil if the entity did not exist then, or the tick is not on record.
func (o *oracle) entityAt(tick gas.Tick, id gas.EntityID) *entityState {
	if tick <= 0 || o.ticks[tick%history].Tick != tick {
		return nil
	}
	return o.ticks[tick%history].entity(id)
}

func (o *oracle) perSecond(times int) gas.Tick {
	return gas.Tick((o.game.Rules.TickRate() + times - 1) / times)
}

func distance(a, b gas.Vec) float64 {
	return math.Hypot(math.Hypot((a.X-b.X).Float64(), (a.Y-b.Y).Float64()), (a.Z - b.Z).Float64())
}

// sightOf applies the rules to one tick, as if the server looked in each.
func (o *oracle) sightOf(e, self *entityState) sight {
	s, teammate := &e.settings, e.Team != "" && e.Team == self.Team
	switch {
	case e == self:
		return inSight
	case s.Relevance == ruleset.ServerOnly:
		return forbidden
	case e.owner == self.ID:
		return inSight
	case e.stealthy && !teammate && e.summoner != self.ID:
		return forbidden
	case s.Relevance == ruleset.Always:
		return inSight
	case s.Relevance == ruleset.WithOwner && e.follows():
		return unclear
	case s.Relevance == ruleset.OnlyOwner, s.Relevance == ruleset.Hidden, s.Team == ruleset.OnlyTeam && !teammate:
		return forbidden
	case s.Team == ruleset.AlwaysTeam && teammate:
		return inSight
	case e.ruled:
		return unclear
	}
	away := distance(e.Position, self.Position) - e.extent.Float64()
	tooFar := s.Distance > 0 && away > (s.Distance+s.Hysteresis).Float64()+edge
	switch {
	case tooFar, s.LineOfSight && e.isHiddenFrom(self):
		return outOfSight
	case s.Distance > 0 && away > s.Distance.Float64()-edge:
		return unclear
	}
	return inSight
}

func (p *entityState) isHiddenFrom(eye *entityState) bool {
	isWall := p.extent > 0
	return !isWall && (slices.Contains(p.hiddenFrom, eye.ID) || !p.walls.LineOfSight(eye.Position, p.Position))
}

func (o *oracle) stealthy(e *entityState) bool {
	r := (*rules.Sealed)(o.game.Rules).Full()
	var hides, reveals bool
	for _, fx := range e.effects {
		if def := &r.Effects[r.EffectByName[fx.Name]]; !fx.Inhibited {
			hides, reveals = hides || def.Stealth, reveals || def.Reveal
		}
	}
	return hides && !reveals
}

func (p *entityState) follows() bool { return p.owner != 0 && p.owner != p.ID }

// throughout reports whether an entity's sight was one of those given, at every tick of a span in which both existed.
func (o *oracle) throughout(from, to gas.Tick, id, self gas.EntityID, sights ...sight) bool {
	for tick := to; tick >= from; tick-- {
		e, eye := o.entityAt(tick, id), o.entityAt(tick, self)
		if e != nil && eye != nil && !slices.Contains(sights, o.sightOf(e, eye)) {
			return false
		}
	}
	return true
}

// checkRelevance requires every entity that is clearly relevant, and none that clearly is not.
func (o *oracle) checkRelevance(got *ViewCopy, self gas.EntityID) string {
	now, scan := got.Tick, o.perSecond(scansPerSecond)
	// A snapshot can arrive a batch ahead of its tick.
	soon := now + o.perSecond(heartbeatsPerSecond)
	if o.entityAt(now, self) == nil {
		return ""
	}
	for i := range o.ticks[now%history].entities {
		e := &o.ticks[now%history].entities[i]
		has, hasOwner := got.entity(e.ID) != nil, got.entity(e.owner) != nil
		goesWithOwner := e.settings.Relevance == ruleset.WithOwner && e.follows() && o.entityAt(now, e.owner) != nil
		lingeredFrom := now - scan - e.settings.Linger
		switch {
		case !has && o.throughout(now-scan, now, e.ID, self, inSight):
			return fmt.Sprintf("it lacks entity %d, which is relevant", e.ID)
		case has && o.throughout(now, soon, e.ID, self, forbidden),
			has && o.throughout(lingeredFrom, soon, e.ID, self, outOfSight, forbidden):
			return fmt.Sprintf("it has entity %d, which is not relevant", e.ID)
		case goesWithOwner && has != hasOwner:
			return fmt.Sprintf("it has only one of entity %d and its owner", e.ID)
		}
	}
	return ""
}

// wasNear reports whether the server had an entity where a client has it, at most so many ticks ago.
func (o *oracle) wasNear(got *entityState, now, age gas.Tick) bool {
	// A transform is sent without waiting for a heartbeat. An unreliable one also passes what a loss holds up.
	ahead := o.perSecond(heartbeatsPerSecond)
	if o.lossy && o.carried(got.Unit) {
		ahead = maxWaitSeconds * o.perSecond(1)
	}
	for tick := now + ahead; tick >= now-age; tick-- {
		if then := o.entityAt(tick, got.ID); then != nil && (then.settings.NoMovement || distance(then.Position, got.Position) <= edge) {
			return true
		}
	}
	return false
}

// checkAges compares what may lag: carried poses, and entities whose updates are put off. behind
// is the client's count, for each entity, of the ticks in a row at which it was seen to be wrong.
func (o *oracle) checkAges(got *ViewCopy, self gas.EntityID, passed gas.Tick, behind map[gas.EntityID]gas.Tick) string {
	for i := range got.entities {
		mine := &got.entities[i]
		want := o.entityAt(got.Tick, mine.ID)
		if want == nil || mine.ID == self || want.owner == self || o.putOffByGo {
			continue
		}
		var d string
		var patience gas.Tick
		if o.Paced {
			patience = want.settings.UpdateEvery
		}
		if o.game.Bandwidth > 0 {
			patience += maxWaitSeconds * o.perSecond(1)
		}
		if !o.wasNear(mine, got.Tick, patience+1) {
			d = differ("position", mine.Position, want.Position)
		} else if o.Paced && !want.settings.NoProperties {
			d = o.compareEntity(mine, want, false)
		}
		if d == "" {
			delete(behind, mine.ID)
			continue
		}
		if patience > 0 {
			patience += o.perSecond(1) // it may have been right at a tick that no frame showed, so one wait is too few
		}
		behind[mine.ID] += min(passed, o.perSecond(heartbeatsPerSecond))
		if behind[mine.ID] > patience {
			return fmt.Sprintf("entity %d has been wrong for %d ticks: %s", mine.ID, behind[mine.ID], d)
		}
	}
	return ""
}
