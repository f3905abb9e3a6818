package tactics

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client/bot/internal/worth"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// mostAims is how many entities it tries aiming an ability at.
const mostAims = 8

// choice is a request that it could make.
type choice struct {
	ability rules.AbilityID
	aim     worth.Aim
	worth   worth.Points

	// Set by prepare.
	target gas.Target
	// awaitsServer says that the view will not show the outcome, as of a revival or a use.
	awaitsServer bool
}

// Cast makes at most one request, and returns its GUID.
func (p *Player) Cast() uuid.UUID {
	if !p.open() || p.w.Tick < p.castAt {
		return uuid.Nil
	}
	p.look()
	guid := p.start()
	if guid == uuid.Nil {
		p.castAt = p.after(thinkEvery)
	}
	return guid
}

// start asks for the best that the view does not refuse.
func (p *Player) start() uuid.UUID {
	var choices []choice
	for id, def := range p.abilities {
		if !p.isReady(id) || p.resting[id] > p.w.Tick || p.wouldSpoil(def) {
			continue
		}
		if best := p.bestAim(id); best.worth > 0 {
			choices = append(choices, best)
		}
	}
	// A request, even one that is refused, may renew the view and its entities.
	for i := range choices {
		p.prepare(&choices[i])
	}
	slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(b.worth, a.worth) })
	for _, c := range choices {
		if guid := p.activate(c); guid != uuid.Nil {
			return guid
		}
	}
	return uuid.Nil
}

func (p *Player) isReady(id rules.AbilityID) bool {
	def := &p.w.Rules.Abilities[id]
	cooling := slices.ContainsFunc(def.Cooldowns, func(c rules.Cooldown) bool { return p.self.CooldownOf(c.Tag).End > p.w.Tick })
	spent := def.Charges > 0 && p.self.ChargesOf(id).Available(p.w.StockOf(p.self, id)) <= 0
	return !cooling && !spent && p.self.RunningIndex(id) < 0 && (!p.self.Dead || def.WhileDead)
}

// canPay reports whether nothing but the target's place keeps the player from using an ability.
func (p *Player) canPay(id rules.AbilityID, target *core.Entity) bool {
	r := core.Request{Activation: core.Activation{Entity: p.self.ID, Seq: 1}, Ability: id, Tick: p.w.Tick, Target: core.At(target.ID)}
	reason, _ := p.w.Judge(&r)
	return reason != core.Cost && reason != core.SourceTags
}

// wouldSpoil reports whether an ability would cancel one that is under way, or have the player do two things at once.
func (p *Player) wouldSpoil(def *rules.Ability) bool {
	return slices.ContainsFunc(p.self.Running, func(run core.Running) bool {
		running := &p.w.Rules.Abilities[run.Ability]
		occupies := !run.Gone && !running.HasAuras && !p.w.PhaseOf(&run).Recovers
		takesTime := def.Lasting && !def.HasAuras && def.Phases[0].Waits()
		return occupies && (takesTime || def.Dashes || p.w.Rules.AnyIs(running.Tags, def.Cancels))
	})
}

// bestAim tries an ability on each of the nearest entities, and a dash also away from danger.
func (p *Player) bestAim(id rules.AbilityID) choice {
	def, best := &p.w.Rules.Abilities[id], choice{ability: id}
	try := func(aim worth.Aim) {
		points := p.judge.Use(id, aim)
		if aim.Entity != nil && aim.Entity.ID == p.judge.Foe && !def.Dashes {
			points *= 1.5 // one enemy down is better than two hurt
		}
		if points > best.worth {
			best.aim, best.worth = aim, points
		}
	}
	if def.Target.Kind == rules.TargetSelf {
		try(worth.Aim{})
		return best
	}
	namesEntity := def.Target.Kind == rules.TargetEntity || def.Target.Kind == rules.TargetEntities
	tried := 0
	for _, e := range p.judge.Bodies() {
		fits := def.Target.Filter.Relations&core.Relation(p.self.ID, p.self.Team, e) != 0
		if namesEntity && !fits || !namesEntity && (p.judge.IsThing(e) || e.Dead && core.Relation(p.self.ID, p.self.Team, e) == rules.Enemy) {
			continue
		}
		if tried++; tried > mostAims && e.ID != p.judge.Foe && e.ID != p.goal.subject {
			continue
		}
		if namesEntity && p.isTended(e) {
			continue
		}
		try(worth.Aim{Entity: e, Point: p.withinRange(id, e.Position)})
	}
	if threat := p.judge.Threat(p.self.Position); def.Dashes && !namesEntity && p.judge.Retreats && threat != nil {
		away := p.self.Position.Sub(threat.Position).Flat().WithLen(farthest)
		for _, turn := range [...]int64{0, 60, -60} {
			try(worth.Aim{Point: p.withinRange(id, p.self.Position.Add(space.Rotate(away, attributes.FromInt(turn))).Clamp())})
		}
	}
	return best
}

// withinRange brings a point that an ability is aimed at as near as it must be.
func (p *Player) withinRange(id rules.AbilityID, point vec) vec {
	if p.w.Rules.Abilities[id].Target.Kind != rules.TargetPoint {
		return point
	}
	reach, way := p.w.RangeOf(p.self, id, nil)/20*19, point.Sub(p.self.Position)
	if reach == 0 || way.Len() <= reach {
		return point
	}
	return p.self.Position.Add(way.WithLen(reach))
}

// target turns an aim into a request's.
func (p *Player) target(c choice) gas.Target {
	def := &p.w.Rules.Abilities[c.ability]
	var t gas.Target
	switch def.Target.Kind {
	case rules.TargetEntity, rules.TargetEntities:
		t.Entities = p.withOthers(c)
	case rules.TargetPoint:
		t.Point = gas.Vec(p.withinRange(c.ability, p.lead(c)))
	case rules.TargetDirection:
		t.Direction = gas.Vec(p.w.Scenery.Heading(p.self.Position, p.lead(c)))
	}
	return t
}

// withOthers fills a request for several entities with those that are worth it.
func (p *Player) withOthers(c choice) []gas.EntityID {
	ids := []gas.EntityID{c.aim.Entity.ID}
	for _, e := range p.judge.Near() {
		room := len(ids) < p.w.Rules.Abilities[c.ability].Target.Max
		if room && e != c.aim.Entity && p.judge.Use(c.ability, worth.Aim{Entity: e, Point: e.Position}) > 0 {
			ids = append(ids, e.ID)
		}
	}
	return ids
}

// lead aims a projectile at where the foe will be, if it keeps on as it goes.
func (p *Player) lead(c choice) vec {
	if c.aim.Entity == nil || c.aim.Entity.ID != p.judge.Foe {
		return c.aim.Point
	}
	for _, id := range p.w.Rules.Abilities[c.ability].OnCommit {
		action := &p.w.Rules.Actions[id]
		if action.Kind != rules.CreateObject {
			continue
		}
		if _, shot := p.w.ExtentOf(p.self, c.ability, action, c.aim.Entity); shot.Speed > 0 {
			seconds := min(p.gap(c.aim.Entity).Div(shot.Speed), one)
			ahead := c.aim.Point.Add(p.foeSpeed.WithLen(p.foeSpeed.Len().Mul(max(seconds, 0)))).Clamp()
			if p.w.TerrainFor(p.self).Sees(p.self.Position, ahead) && ahead != p.self.Position {
				return ahead
			}
		}
	}
	return c.aim.Point
}

func (p *Player) prepare(c *choice) {
	c.target = p.target(*c)
	c.awaitsServer = c.aim.Entity != nil && (c.aim.Entity.Dead || p.w.Rules.Abilities[c.ability].Target.Usable)
}

func (p *Player) activate(c choice) uuid.UUID {
	def := &p.w.Rules.Abilities[c.ability]
	guid := p.withInputs(def, c.target)
	if p.open(); guid == uuid.Nil {
		return guid
	}
	if def.Target.Usable {
		p.tried[c.target.Entities[0]] = true
	}
	// Until the server has answered, the view may show no sign that it has been asked.
	if c.awaitsServer || p.isReady(c.ability) && def.Charges == 0 {
		p.resting[c.ability] = p.answered()
	}
	if i := p.self.RunningIndex(c.ability); c.awaitsServer && i >= 0 && !def.Holds() {
		p.resting[c.ability] += max(p.self.Running[i].End-p.w.Tick, 0)
	}
	if def.CancelOnMove {
		p.standUntil = p.answered()
		p.stand()
	}
	return guid
}

// withInputs asks with the greatest inputs that the player can pay for, of the most, half and the least.
func (p *Player) withInputs(def *rules.Ability, target gas.Target) uuid.UUID {
	for _, halves := range [...]value{2, 1, 0} {
		target.Inputs = map[string]attributes.Value{}
		for _, in := range def.Inputs {
			target.Inputs[p.w.Rules.CallerValues[in.Index]] = in.Min.Add(in.Max.Sub(in.Min) / 2 * halves)
		}
		if guid, _ := p.client.Activate(def.Name, target); guid != uuid.Nil || len(def.Inputs) == 0 {
			return guid
		}
	}
	return uuid.Nil
}
