package server

import (
	"maps"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/server/internal/grid"
)

// scansPerSecond is how often a player's surroundings are searched. Spawns,
// teleports and changes of settings do not wait for it.
const scansPerSecond = 5

// relevanceIndex finds the objects that may have become relevant to a player.
type relevanceIndex struct {
	near     grid.Grid[*Object]
	reach    float32   // the longest distance of any in the grid
	anywhere []*Object // that can come and go at any distance
	settled  []*Object // whose relevance, at least to their team, changes only with a review
	reviews  []*Object // to be judged for every player in this tick
	found    []*Object
	held     []*view
	// byPlace is the players, with neighbours together: they read the same objects, which then stay in the cache.
	byPlace []*Player
}

// indexing says where the index holds an object.
type indexing struct {
	inGrid, anywhere, settled bool
	cell                      grid.Cell
	enter, leave              float32 // squared distances
	rule                      func(*Player, *Object) bool
	reviewing                 bool
}

func (r *Room) reindex(o *Object) {
	settings, x := &o.replication, &r.index
	enter := float32(settings.Distance.Float64())
	leave := enter + float32(settings.Hysteresis.Float64())
	o.index = indexing{enter: enter * enter, leave: leave * leave, rule: r.server.config.Hooks.Relevant[o.name], reviewing: o.index.reviewing}
	r.review(o)
	fickle := o.index.rule != nil || enter > 0 || settings.LineOfSight
	switch {
	case !fickle, settings.Relevance != ruleset.Nearby && settings.Relevance != ruleset.WithOwner:
		o.index.settled, x.settled = true, append(x.settled, o)
	case o.index.rule != nil, enter == 0:
		o.index.anywhere, x.anywhere = true, append(x.anywhere, o)
	default:
		o.index.inGrid, o.index.cell = true, grid.CellOf(o.pose.Position.X, o.pose.Position.Z)
		x.near.Insert(o, o.index.cell)
		if x.reach = max(x.reach, enter); settings.Team == ruleset.AlwaysTeam {
			o.index.settled, x.settled = true, append(x.settled, o)
		}
	}
}

func (r *Room) unindex(o *Object) {
	x := &r.index
	if o.index.inGrid {
		x.near.Remove(o, o.index.cell)
	}
	if o.index.anywhere {
		x.anywhere = without(x.anywhere, o)
	}
	if o.index.settled {
		x.settled = without(x.settled, o)
	}
	// If it is going for good, nothing else will have its followers judged.
	if o.owner != nil && o.owner.body == o {
		for _, follower := range o.owner.owned {
			r.review(follower)
		}
	}
	o.index = indexing{reviewing: o.index.reviewing}
}

func (r *Room) followMove(o *Object) {
	if cell := grid.CellOf(o.pose.Position.X, o.pose.Position.Z); o.index.inGrid && cell != o.index.cell {
		r.index.near.Remove(o, o.index.cell)
		r.index.near.Insert(o, cell)
		o.index.cell = cell
	}
}

func (r *Room) review(o *Object) {
	if !o.index.reviewing {
		o.index.reviewing = true
		r.index.reviews = append(r.index.reviews, o)
	}
}

// updateRelevance opens and closes every player's views.
func (r *Room) updateRelevance() {
	period := gas.Tick(max(r.rules().TickRate()/scansPerSecond, 1))
	r.orderPlayers()
	for _, p := range r.index.byPlace {
		if p.body == nil || p.absent {
			continue
		}
		changed := r.index.reviews
		if !p.looked {
			changed = slices.Concat(r.index.settled, p.owned) // and its first scan finds the rest
		}
		for _, o := range changed {
			p.consider(o)
		}
		// Players take turns, to spread the work over the ticks.
		if !p.looked || p.body.jumped || (r.world.Tick()+gas.Tick(p.body.id))%period == 0 {
			p.scan()
		}
		if p.looked = true; p.greeted {
			p.greeted = false
			for _, id := range slices.Sorted(maps.Keys(p.views)) {
				p.peer.Show(id)
			}
		}
	}
	for _, o := range r.index.reviews {
		o.index.reviewing = false
	}
	r.index.reviews = r.index.reviews[:0]
}

// orderPlayers keeps byPlace complete, and sorts it once a second.
func (r *Room) orderPlayers() {
	x := &r.index
	if len(x.byPlace) != len(r.players) || r.world.Tick()%gas.Tick(r.rules().TickRate()) == 0 {
		x.byPlace = append(x.byPlace[:0], r.players...)
		slices.SortStableFunc(x.byPlace, func(a, b *Player) int { return a.cell().Compare(b.cell()) })
	}
}

func (p *Player) cell() grid.Cell {
	if p.body == nil {
		return grid.Cell{}
	}
	return p.body.index.cell
}

func (p *Player) scan() {
	x, eye := &p.room.index, p.body.pose.Position
	// What it has comes first, which spares looking those views up.
	x.held = append(x.held[:0], p.fickle...)
	for _, v := range x.held {
		if p.takesTurn(v.object) {
			p.decide(v.object, v)
		}
	}
	x.found = slices.DeleteFunc(x.near.Near(x.found[:0], eye.X, eye.Z, x.reach), func(o *Object) bool {
		return squaredDistance(o.pose.Position, eye) > o.index.enter
	})
	x.found = append(x.found, x.anywhere...)
	for _, o := range x.found {
		p.consider(o)
	}
	if p.peer != nil {
		p.peer.LookAround(p.body.position, p.body.replication.Distance)
	}
}

// consider judges an object for the player, at most once a tick.
func (p *Player) consider(o *Object) {
	if p.takesTurn(o) {
		p.decide(o, p.views[o.id])
	}
}

func (p *Player) takesTurn(o *Object) bool {
	now := p.room.world.Tick()
	if o.gone || o.judgedFor == p && o.judgedAt == now {
		return false
	}
	o.judgedFor, o.judgedAt = p, now
	return true
}

// decide opens, keeps or closes the player's view of o, which is nil if it has none.
func (p *Player) decide(o *Object, v *view) {
	now := p.room.world.Tick()
	if v != nil && !v.fickle {
		v.relevantAt = now - 1 // it was so all along, with no scan to note it
	}
	switch verdict := p.judge(o, v != nil); {
	case verdict == relevant && v == nil:
		v = p.open(o)
	case v == nil:
		return
	case verdict == barred, verdict == lapsed && now-v.relevantAt > o.replication.Linger:
		v.close(false)
		v = nil
	case verdict == lapsed:
		v.watch(true)
		return
	}
	if v != nil {
		v.relevantAt = now
		v.watch(o.index.inGrid || o.index.anywhere)
	}
	if owner := o.owner; owner != nil && owner.body == o {
		for _, follower := range owner.owned {
			if follower.replication.Relevance == ruleset.WithOwner {
				p.consider(follower)
			}
		}
	}
}

type verdict uint8

const (
	relevant verdict = iota
	lapsed           // but it may linger
	barred
)

func (p *Player) judge(o *Object, seen bool) verdict {
	settings := &o.replication
	teammate := o.team != "" && o.team == p.team
	switch {
	case o == p.body:
		return relevant
	case settings.Relevance == ruleset.ServerOnly:
		return barred
	case settings.Relevance == ruleset.Always, o.owner == p:
		return relevant
	case settings.Relevance == ruleset.WithOwner && o.owner != nil && o.owner.body != nil && o.owner.body != o:
		p.consider(o.owner.body)
		return either(p.views[o.owner.body.id] != nil, barred)
	case settings.Relevance == ruleset.OnlyOwner, settings.Relevance == ruleset.Hidden, settings.Team == ruleset.OnlyTeam && !teammate:
		return barred
	case settings.Team == ruleset.AlwaysTeam && teammate:
		return relevant
	case o.index.rule != nil:
		return either(o.index.rule(p, o), lapsed)
	}
	limit := o.index.enter
	if seen {
		limit = o.index.leave
	}
	if o.index.enter > 0 && squaredDistance(o.pose.Position, p.body.pose.Position) > limit {
		return lapsed
	}
	return either(!settings.LineOfSight || p.room.rules().LineOfSight(p.body.position, o.position), lapsed)
}

func either(ok bool, otherwise verdict) verdict {
	if ok {
		return relevant
	}
	return otherwise
}
