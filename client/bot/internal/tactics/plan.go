package tactics

import (
	"cmp"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client/bot/internal/worth"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

const (
	// notice is how near an enemy must be to draw a player from its objective.
	notice = 9 * one
	// farthest is the most distance that it keeps, whatever its reach.
	farthest = 10 * one
	// detour is how far it goes out of its way for loot or a friend.
	detour = 15 * one
	// ranged is the least reach that is worth backing away for, and crowded how near an enemy then may come.
	ranged, crowded = 5 * one, 3 * one
	// urgent is the worth of an errand that it leaves a fight for.
	urgent worth.Points = 30
	// wounded is the share of its life below which it would rather get away.
	wounded = 0.3
)

// goal is where the player wants to be. The zero goal is to stand.
type goal struct {
	walks bool
	place vec
	// subject is whom or what the walk is for, if anything.
	subject core.EntityID
}

// objective is the match's current one.
type objective struct {
	exists bool
	place  vec
	tag    rules.TagID
}

// plan takes the first of its aims that applies.
func (p *Player) plan() {
	if p.self.Dead {
		p.goal = goal{}
		return
	}
	wanted := p.objective()
	foe, reach := p.chooseFoe(wanted)
	p.takeStance(foe, reach, wanted)
	errand, errandWorth := p.bestErrand()
	wasRoaming := p.roaming
	p.roaming = false
	switch shelter, exposed := p.shelter(); {
	case exposed:
		p.goal = shelter
	case errandWorth >= urgent:
		p.goal = errand
	case foe != nil && (errandWorth == 0 || p.notices(foe)):
		p.goal = p.fight(foe, reach)
	case errandWorth > 0:
		p.goal, p.roaming = errand, wasRoaming
	case wanted.exists && p.w.Tick >= p.stuckUntil:
		p.goal = goal{walks: p.self.Position.Dist(wanted.place) > one/2, place: wanted.place}
	default:
		p.roam(wasRoaming)
	}
}

func (p *Player) objective() objective {
	match, _ := p.client.Match()
	current, _ := match.Objective()
	if current.Entity == 0 {
		return objective{tag: rules.None}
	}
	o := objective{exists: true, place: vec(current.Place), tag: p.w.Rules.TagByName[current.Target]}
	if e := p.w.Entity(current.Entity); e != nil {
		o.place = e.Position
	}
	return o
}

func (o *objective) names(e *core.Entity) bool { return o.exists && e.HasTag(o.tag) }

// chooseFoe returns the enemy that it had best attack, and the reach of its main attack on that.
func (p *Player) chooseFoe(wanted objective) (foe *core.Entity, reach value) {
	const (
		mostWeighed = 24
		// These count as so much distance.
		forObjective, forPresent, forFullLife, forHidden = 6, 2, 4, 6
	)
	least, weighed := 0.0, 0
	for _, e := range p.judge.Bodies() {
		if !p.judge.IsEnemy(e) || p.shunned[e.ID] > p.w.Tick || !p.w.MayChoose(p.self, e) || weighed >= mostWeighed && !wanted.names(e) {
			continue
		}
		if wanted.exists && !wanted.names(e) && !p.notices(e) {
			continue
		}
		weighed++
		cost := p.gap(e).Float64() + forFullLife*p.judge.LifeShare(e)
		cost += forHidden*weight(!p.sees(e)) - forObjective*weight(wanted.names(e)) - forPresent*weight(e.ID == p.judge.Foe)
		if foe != nil && cost >= least {
			continue
		}
		if attackReach, harms := p.mainAttack(e); harms {
			foe, reach, least = e, attackReach, cost
		}
	}
	return foe, reach
}

func (p *Player) notices(e *core.Entity) bool { return p.gap(e) <= notice && p.sees(e) }

func weight(b bool) float64 { return rules.Truth(b).Float64() }

// mainAttack returns the reach of the ability that does most to e over time, or false if none does anything.
func (p *Player) mainAttack(e *core.Entity) (reach value, harms bool) {
	var best worth.Points
	for id, def := range p.abilities {
		points, itsReach := p.judge.Prospect(id, e)
		if rate := points / worth.Points(p.interval(def, e)); rate > best {
			best, reach = rate, itsReach
		}
	}
	return reach, best > 0
}

// interval returns about how many seconds pass between two uses of an ability.
func (p *Player) interval(def *rules.Ability, target *core.Entity) float64 {
	ticks := func(length rules.Program) value {
		v, _ := p.w.Ask(length, p.self, target)
		return v
	}
	wait := ticks(def.Refill)
	for _, cooldown := range def.Cooldowns {
		wait = max(wait, ticks(cooldown.Duration))
	}
	return max(wait.Add(ticks(def.Duration)).Float64()/float64(p.w.Rules.TickRate), 0.5)
}

func (p *Player) takeStance(foe *core.Entity, reach value, wanted objective) {
	stance := &p.judge.Stance
	former := stance.Foe
	stance.Foe, stance.Objective, stance.Distance = 0, 0, min(reach/4*3, farthest)
	p.foeSpeed = vec{}
	if foe != nil {
		stance.Foe = foe.ID
		if moved := foe.Position.Sub(p.foeWas).Flat(); foe.ID == former {
			p.foeSpeed = moved.WithLen(min(moved.Len()*value(time.Second/thinkEvery), p.w.Speed(foe)))
		}
		p.foeWas = foe.Position
	}
	if i := slices.IndexFunc(p.judge.Bodies(), func(e *core.Entity) bool { return wanted.names(e) && p.w.CanUse(p.self, e) }); i >= 0 {
		stance.Objective = p.judge.Bodies()[i].ID
	}
	outranges := reach >= ranged || p.judge.LifeShare(p.self) < wounded
	stance.Retreats = outranges && p.judge.Clearance(p.self.Position) < crowded
}

// fight keeps the foe in reach and in sight, and one who has a long reach out of the enemy's.
func (p *Player) fight(foe *core.Entity, reach value) goal {
	if p.judge.Retreats && reach >= ranged {
		if back, free := p.awayFrom(p.judge.Threat(p.self.Position).Position, crowded); free {
			return back
		}
	}
	return p.approach(foe, min(reach, farthest/3*4))
}

// approach goes well within reach, and sets off again only when it is nearly out of it.
func (p *Player) approach(e *core.Entity, reach value) goal {
	near := reach / 10 * 9
	if p.goal.walks {
		near = reach / 4 * 3
	}
	return goal{walks: p.gap(e) > near || !p.sees(e), place: e.Position, subject: e.ID}
}

// awayFrom returns a walk of that length to where it is furthest from a place, or false if it is cornered.
func (p *Player) awayFrom(place vec, length value) (back goal, free bool) {
	from := p.self.Position
	away := cmp.Or(from.Sub(place).Flat(), p.self.Facing).WithLen(length)
	most := from.Dist(place) + length/4
	for _, turn := range [...]int64{0, 45, -45, 90, -90} {
		to := from.Add(space.Rotate(away, attributes.FromInt(turn))).Clamp()
		end := p.w.TerrainFor(p.self).Travel(from, to, p.w.Radius(p.self))
		if distance := end.Dist(place); distance > most && (end.Y-from.Y).Abs() <= length/2 {
			back, free, most = goal{walks: true, place: end}, true, distance
		}
	}
	return back, free
}

// shelter returns the way out of an area that does it harm.
func (p *Player) shelter() (goal, bool) {
	for _, o := range p.w.Objects {
		if o.Gone || !p.w.Rules.Objects[o.Def].Area || !p.judge.IsHostile(o) {
			continue
		}
		shape := p.w.Extent(o).Shape
		if p.w.Scenery.Touches(shape, o.Position, o.Facing, p.self.Position, p.w.Radius(p.self)) && p.judge.Standing(o) < 0 {
			return p.awayFrom(o.Position, crowded)
		}
	}
	return goal{}, false
}

// bestErrand looks for a friend to help, a thing to use and loot to walk over. Its worth is 0 if there is none.
func (p *Player) bestErrand() (best goal, itsWorth worth.Points) {
	var most float64
	consider := func(g goal, points worth.Points) {
		if rate := float64(points) / (p.self.Position.Dist(g.place) + detour/3).Float64(); rate > most {
			best, itsWorth, most = g, points, rate
		}
	}
	for _, e := range p.judge.Near() {
		tooFar := p.gap(e) > detour && e.ID != p.judge.Objective && !p.roaming
		if e == p.self || tooFar || p.judge.IsEnemy(e) || p.shunned[e.ID] > p.w.Tick || p.isTended(e) {
			continue
		}
		if points, reach := p.service(e); points > 0 {
			consider(p.approach(e, reach), points)
		}
	}
	for _, o := range p.w.Objects {
		isLoot := !o.Gone && p.w.Rules.Objects[o.Def].Area && p.w.Rules.Objects[o.Def].MaxHits > 0
		if isLoot && p.self.Position.Dist(o.Position) <= detour && p.w.Tick >= p.stuckUntil {
			consider(goal{walks: true, place: o.Position}, p.judge.Standing(o))
		}
	}
	return best, itsWorth
}

// service returns the most that is to be had from going to e, and how near it must go.
func (p *Player) service(e *core.Entity) (best worth.Points, reach value) {
	isThing := p.judge.IsThing(e)
	if isThing {
		if best, reach = p.judge.Visiting(e); reach >= worth.Far {
			best = 0
		}
	}
	for id := range p.abilities {
		if !p.isReady(id) && p.self.RunningIndex(id) < 0 {
			continue
		}
		// A friend is followed only for what it badly needs.
		if points, itsReach := p.judge.Prospect(id, e); points > best && (isThing || points >= urgent) && p.canPay(id, e) {
			best, reach = points, itsReach
		}
	}
	return best, reach
}

// isTended reports whether someone else is at work on a thing, or on one who is down.
func (p *Player) isTended(e *core.Entity) bool {
	aimsAtIt := func(run core.Running) bool {
		return !run.Gone && run.Target.Count > 0 && run.Target.Entities[0] == e.ID
	}
	return (e.Dead || p.judge.IsThing(e)) && slices.ContainsFunc(p.judge.Near(), func(other *core.Entity) bool {
		// Of two who began together, one goes on.
		first := other.ID < p.self.ID || !slices.ContainsFunc(p.self.Running, aimsAtIt)
		return other != p.self && other != e && first && !p.judge.IsEnemy(other) && slices.ContainsFunc(other.Running, aimsAtIt)
	})
}

// roam walks from one place to another at random, which brings enemies and things into view.
func (p *Player) roam(wasRoaming bool) {
	const stride = 12 * one
	p.roaming = true
	underWay := wasRoaming && p.goal.walks && p.goal.subject == 0 && p.self.Position.Sub(p.goal.place).Flat().Len() > one
	if !underWay {
		heading := vec(gas.Heading(attributes.FromInt(p.random.Int64N(360))))
		p.goal = goal{walks: true, place: p.self.Position.Add(heading.WithLen(stride)).Clamp()}
	}
}

// giveUp leaves a goal that it gets no nearer to, for a while.
func (p *Player) giveUp() {
	const pause = 3 * time.Second
	for id, until := range p.shunned {
		if until <= p.w.Tick {
			delete(p.shunned, id)
		}
	}
	if p.goal.subject != 0 {
		p.shunned[p.goal.subject] = p.after(pause)
	} else if !p.roaming {
		p.stuckUntil = p.after(pause)
	}
	p.goal = goal{}
}
