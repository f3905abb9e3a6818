package sim

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
)

// history is how many of the server's ticks are kept. No client lags further.
const history = 256

// oracle keeps what the server's world was at each tick. It reads both sides
// through the public API, and so shares no code with replication.
type oracle struct {
	attributes []gas.AttributeInfo
	ticks      [history]ViewCopy
	scratch    ViewCopy
	game       *ruleset.Game
	// hidesSizes reports whether an owner may be unable to work out the range or the most charges of an ability.
	hidesSizes func(ability string) bool
	// Partial says that clients need not have every entity, and Paced that others' state may be put off.
	Partial, Paced bool
	// putOffByGo says that Go code puts it off in ways that the history does not show.
	putOffByGo bool
	lossy      bool // some link is
	rules      map[string]func(*server.Player, *server.Object) bool
}

// ViewCopy is a copy of a view.
type ViewCopy struct {
	Tick     gas.Tick
	entities []entityState
	objects  []gas.Object
	scenes   []string // the main one first
}

type entityState struct {
	outline
	attributes []attribute
	tags       []tag
	effects    []gas.Effect
	running    []gas.Running
	abilities  []gas.Ability

	// These are known on the server only.
	owner    gas.EntityID // the owner's own entity
	settings ruleset.Replication
	ruled    bool // by Go code
	stealthy bool
	summoner gas.EntityID
	walls    *gas.Rules // of the scenes that were loaded
	// hiddenFrom are those from whom a barrier may hide it.
	hiddenFrom []gas.EntityID
	extent     attributes.Value // of its wall, if that counts for its relevance
}

type outline struct {
	ID               gas.EntityID
	Unit, Team       string
	Position, Facing gas.Vec
	Motion           gas.Motion
	Dead             bool
	Respawn          gas.Tick
}

type attribute struct {
	Has           bool
	Base, Current attributes.Value
}

type tag struct {
	Name  string
	Count int
}

func newOracle(config *server.Config) *oracle {
	game := config.Game
	return &oracle{attributes: game.Rules.Attributes(), game: game, rules: config.Hooks.Relevant, Paced: game.Bandwidth > 0}
}

// carried reports whether a unit's pose travels outside the confirmed ticks.
func (o *oracle) carried(unit string) bool {
	r := (*rules.Sealed)(o.game.Rules).Full()
	return !r.Units[r.UnitByName[unit]].Motor && slices.ContainsFunc(o.game.Prefabs, func(p mirrorproto.Prefab) bool {
		return p.Name == o.game.UnitPrefabs[unit] && p.TransformIndex() >= 0
	})
}

func (o *oracle) record(r *server.Room) error {
	view := r.World().View()
	p := o.take(&o.ticks[view.Tick()%history], view)
	walls, err := o.game.Rules.WithScenes(p.scenes[0], p.scenes[1:]...)
	for i := range p.entities {
		state := &p.entities[i]
		object := r.Object(state.ID)
		if view.Entity(state.ID).OfMatch() {
			*state = entityState{
				outline: state.outline, attributes: state.attributes, tags: state.tags, effects: state.effects, running: state.running,
				settings: ruleset.Replication{Relevance: ruleset.Always}, walls: walls,
			}
			continue
		}
		s := object.Replication()
		state.settings, state.owner, state.walls = s, 0, walls
		o.recordWalls(state, view)
		state.stealthy, state.summoner = o.stealthy(state), view.Entity(state.ID).Summoner()
		state.ruled = o.rules[object.Name()] != nil
		if owner := object.Owner(); owner != nil {
			state.owner = owner.Entity()
		}
		o.Paced = o.Paced || s.UpdateEvery > 1 || s.NoProperties
		byPlace := s.Distance > 0 || s.LineOfSight
		byViewer := state.ruled || state.stealthy || s.Relevance > ruleset.Always || s.Team == ruleset.OnlyTeam
		o.Partial = o.Partial || byPlace || byViewer
	}
	return err
}

func (o *oracle) recordWalls(state *entityState, view *gas.View) {
	r := (*rules.Sealed)(o.game.Rules).Full()
	state.hiddenFrom, state.extent = state.hiddenFrom[:0], 0
	if unit := &r.Units[r.UnitByName[state.Unit]]; unit.Fixed || view.Entity(state.ID).IsWall() {
		state.extent = unit.Barrier.Extent
	}
	if !r.HasBarriers || !state.settings.LineOfSight {
		return
	}
	for viewer := range view.Entities() {
		if !viewer.HasLineOfSight(state.ID) {
			state.hiddenFrom = append(state.hiddenFrom, viewer.ID())
		}
	}
}

// take reuses p's storage.
func (o *oracle) take(p *ViewCopy, view *gas.View) *ViewCopy {
	tables := (*rules.Sealed)(o.game.Rules).Full()
	p.Tick, p.entities = view.Tick(), p.entities[:0]
	main, additive := view.Scenes()
	p.scenes = append(append(p.scenes[:0], main), additive...)
	p.objects = slices.AppendSeq(p.objects[:0], view.Objects())
	for e := range view.Entities() {
		p.entities = slices.Grow(p.entities, 1)[:len(p.entities)+1]
		state := &p.entities[len(p.entities)-1]
		state.outline = outline{e.ID(), e.Unit(), e.Team(), e.Position(), e.Facing(), e.Motion(), e.Dead(), e.RespawnTick()}
		state.attributes, state.tags = state.attributes[:0], state.tags[:0]
		has := tables.Units[tables.UnitByName[state.Unit]].Has // which spares asking by name for the many that it lacks
		for i, info := range o.attributes {
			var a attribute
			if has[i] && e.HasAttribute(info.Name) {
				a = attribute{true, e.Base(info.Name), e.Current(info.Name)}
			}
			state.attributes = append(state.attributes, a)
		}
		for name, count := range e.Tags() {
			state.tags = append(state.tags, tag{name, count})
		}
		state.effects = slices.AppendSeq(state.effects[:0], e.Effects())
		state.running = slices.AppendSeq(state.running[:0], e.Running())
		state.abilities = slices.AppendSeq(state.abilities[:0], e.Abilities())
		for i := range state.abilities {
			if a := &state.abilities[i]; o.hidesSizes(a.Name) {
				a.Range, a.MaxCharges, a.Charges = 0, 0, 0
			}
		}
	}
	return p
}

// compareView returns the first way in which got is not what the owner of self may see of the server's world.
func (o *oracle) compareView(got *ViewCopy, self gas.EntityID) string {
	want := &o.ticks[got.Tick%history]
	if want.Tick != got.Tick {
		return "the server has no record of that tick"
	}
	if !slices.Equal(got.scenes, want.scenes) {
		return differ("scenes", got.scenes, want.scenes)
	}
	for i := range got.entities {
		mine := &got.entities[i]
		truth := want.entity(mine.ID)
		owned := truth != nil && (mine.ID == self || truth.owner == self)
		switch {
		case truth == nil && !o.existedLater(mine.ID, got.Tick): // a snapshot can arrive a batch ahead of its tick
			return fmt.Sprintf("it has entity %d, which the server has not", mine.ID)
		case owned, truth != nil && !o.Paced:
			if d := o.compareEntity(mine, truth, owned); d != "" {
				return fmt.Sprintf("entity %d: %s", mine.ID, d)
			}
		}
	}
	for i := range want.entities {
		if id := want.entities[i].ID; !o.Partial && got.entity(id) == nil {
			return fmt.Sprintf("it lacks entity %d", id)
		}
	}
	wanted := want.objects
	if o.Partial {
		wanted = slices.DeleteFunc(slices.Clone(wanted), func(w gas.Object) bool {
			return !slices.ContainsFunc(got.objects, func(g gas.Object) bool { return g.ID == w.ID })
		})
	}
	if !slices.EqualFunc(got.objects, wanted, o.sameObject) {
		return differ("objects", got.objects, wanted)
	}
	return ""
}

func (o *oracle) existedLater(id gas.EntityID, tick gas.Tick) bool {
	for later := tick + 1; o.ticks[later%history].Tick == later; later++ {
		if o.entityAt(later, id) != nil {
			return true
		}
	}
	return false
}

func differ(what string, got, want any) string {
	return fmt.Sprintf("%s: %+v, but the server has %+v", what, got, want)
}

// sameObject leaves out the flight toward a target, which is the client's own estimate.
func (o *oracle) sameObject(got, want gas.Object) bool {
	if want.Source == 0 || o.Partial && got.GUID == uuid.Nil {
		want.GUID = uuid.Nil
	}
	// One that was first seen without its source hides its age.
	if o.Partial && !got.Area && got.Start > want.Start {
		got.Start, got.End = want.Start, got.End-(got.Start-want.Start)
	}
	if got.Target != 0 && !got.Area {
		got.Position, got.Facing = want.Position, want.Facing
	}
	return got == want
}

func (o *oracle) compareEntity(got, want *entityState, owner bool) string {
	outline := got.outline
	mayLag := !owner && (o.Paced || want.settings.NoMovement)
	if mayLag || o.carried(got.Unit) {
		outline.Position, outline.Facing = want.Position, want.Facing
	}
	if outline != want.outline {
		return differ("outline", got.outline, want.outline)
	}
	for i, info := range o.attributes {
		visible := want.attributes[i]
		switch v := info.Visibility; {
		case v == gas.VisibleInitially:
			visible.Base, visible.Current = got.attributes[i].Base, got.attributes[i].Current
		case v == gas.VisibleToServer, v == gas.VisibleToOwner && !owner, v == gas.VisibleToOthers && owner:
			visible = attribute{}
		}
		if got.attributes[i] != visible {
			return differ(info.Name, got.attributes[i], visible)
		}
	}
	switch {
	case !slices.EqualFunc(got.effects, want.effects, o.sameEffect):
		return differ("effects", got.effects, want.effects)
	case !slices.Equal(got.running, want.running):
		return differ("running", got.running, want.running)
	case owner && !slices.Equal(got.abilities, want.abilities), !owner && len(got.abilities) > 0:
		return differ("abilities", got.abilities, want.abilities)
	case owner && !slices.Equal(got.tags, want.tags), !owner && !sameButForCooldowns(got.tags, want.tags):
		return differ("tags", got.tags, want.tags)
	}
	return ""
}

// sameEffect allows for what a client is not sent: the magnitude or shield on a private
// attribute, and the GUID of what has no source in view.
func (o *oracle) sameEffect(got, want gas.Effect) bool {
	if want.Source == 0 || o.Partial && got.GUID == uuid.Nil {
		want.GUID = uuid.Nil
	}
	if got.Magnitude == 0 {
		want.Magnitude = 0
	}
	if got.Shield == 0 && want.Shield != 0 && o.shieldsPrivately(want.Name) {
		want.Shield = 0
	}
	return got == want
}

func (o *oracle) shieldsPrivately(effect string) bool {
	r := (*rules.Sealed)(o.game.Rules).Full()
	return o.attributes[r.Effects[r.EffectByName[effect]].Shield.Attr].Visibility != gas.VisibleToEveryone
}

// sameButForCooldowns relies on the tests' games having "Cooldown" in the name of each cooldown's tag.
func sameButForCooldowns(got, want []tag) bool {
	// A cooldown's tag also counts toward its ancestors.
	private := func(t tag) bool {
		return slices.ContainsFunc(want, func(w tag) bool { return isCooldown(w) && strings.HasPrefix(w.Name, t.Name) })
	}
	public := func(tags []tag) []tag { return slices.DeleteFunc(slices.Clone(tags), private) }
	return !slices.ContainsFunc(got, isCooldown) && slices.Equal(public(got), public(want))
}

func isCooldown(t tag) bool { return strings.Contains(t.Name, "Cooldown") }
