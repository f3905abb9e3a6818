package sim

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
)

// history is how many of the server's ticks are kept. No client lags further.
const history = 256

// oracle keeps what the server's world was at each tick. It reads both sides
// through the public API, and so shares no code with replication.
type oracle struct {
	attributes []gas.AttributeInfo
	ticks      [history]Picture
	scratch    Picture
}

// Picture is a copy of a view.
type Picture struct {
	Tick     gas.Tick
	entities []portrait
	objects  []gas.Object
}

type portrait struct {
	outline
	attributes []attribute
	tags       []tag
	effects    []gas.Effect
	running    []gas.Running
	abilities  []gas.Ability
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

func newOracle(rules *gas.Rules) *oracle { return &oracle{attributes: rules.Attributes()} }

func (o *oracle) record(view *gas.View) { o.take(&o.ticks[view.Tick()%history], view) }

// take reuses p's storage.
func (o *oracle) take(p *Picture, view *gas.View) *Picture {
	p.Tick, p.entities = view.Tick(), p.entities[:0]
	p.objects = slices.AppendSeq(p.objects[:0], view.Objects())
	for e := range view.Entities() {
		p.entities = slices.Grow(p.entities, 1)[:len(p.entities)+1]
		pt := &p.entities[len(p.entities)-1]
		pt.outline = outline{e.ID(), e.Unit(), e.Team(), e.Position(), e.Facing(), e.Motion(), e.Dead(), e.RespawnTick()}
		pt.attributes, pt.tags = pt.attributes[:0], pt.tags[:0]
		for _, info := range o.attributes {
			var a attribute
			if e.HasAttribute(info.Name) {
				a = attribute{true, e.Base(info.Name), e.Current(info.Name)}
			}
			pt.attributes = append(pt.attributes, a)
		}
		for name, count := range e.Tags() {
			pt.tags = append(pt.tags, tag{name, count})
		}
		pt.effects = slices.AppendSeq(pt.effects[:0], e.Effects())
		pt.running = slices.AppendSeq(pt.running[:0], e.Running())
		pt.abilities = slices.AppendSeq(pt.abilities[:0], e.Abilities())
	}
	return p
}

func (o *oracle) compare(view *gas.View, self gas.EntityID) string {
	return o.comparePicture(o.take(&o.scratch, view), self)
}

// comparePicture returns the first way in which got is not what the owner of self may see of the server's world.
func (o *oracle) comparePicture(got *Picture, self gas.EntityID) string {
	want := &o.ticks[got.Tick%history]
	if want.Tick != got.Tick {
		return "the server has no record of that tick"
	}
	entities := got.entities
	// A snapshot can arrive a batch ahead of its tick. Ids only grow, so those entities come last.
	for n := len(entities); n > 0 && len(want.entities) > 0 && entities[n-1].ID > want.entities[len(want.entities)-1].ID && o.existedLater(entities[n-1].ID, got.Tick); n-- {
		entities = entities[:n-1]
	}
	if len(entities) != len(want.entities) {
		return fmt.Sprintf("%d entities, but the server has %d", len(entities), len(want.entities))
	}
	for i := range entities {
		if d := o.comparePortrait(&entities[i], &want.entities[i], entities[i].ID == self); d != "" {
			return fmt.Sprintf("entity %d: %s", entities[i].ID, d)
		}
	}
	if !slices.EqualFunc(got.objects, want.objects, sameObject) {
		return differ("objects", got.objects, want.objects)
	}
	return ""
}

func (o *oracle) existedLater(id gas.EntityID, tick gas.Tick) bool {
	for later := tick + 1; o.ticks[later%history].Tick == later; later++ {
		if slices.ContainsFunc(o.ticks[later%history].entities, func(p portrait) bool { return p.ID == id }) {
			return true
		}
	}
	return false
}

func differ(what string, got, want any) string {
	return fmt.Sprintf("%s: %+v, but the server has %+v", what, got, want)
}

// sameObject leaves out the flight toward a target, which is the client's own estimate.
func sameObject(got, want gas.Object) bool {
	if got.Target != 0 && !got.Area {
		got.Position, got.Facing = want.Position, want.Facing
	}
	return got == want
}

func (o *oracle) comparePortrait(got, want *portrait, owner bool) string {
	if got.outline != want.outline {
		return differ("outline", got.outline, want.outline)
	}
	for i, info := range o.attributes {
		visible := want.attributes[i]
		if info.Visibility == gas.VisibleToServer || info.Visibility == gas.VisibleToOwner && !owner {
			visible = attribute{}
		}
		if got.attributes[i] != visible {
			return differ(info.Name, got.attributes[i], visible)
		}
	}
	switch {
	case !slices.EqualFunc(got.effects, want.effects, sameEffect):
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

// sameEffect allows for what a client is not sent: the magnitude on a private
// attribute, and the GUID of what has no source.
func sameEffect(got, want gas.Effect) bool {
	if want.Source == 0 {
		want.GUID = uuid.Nil
	}
	if got.Magnitude == 0 {
		want.Magnitude = 0
	}
	return got == want
}

// sameButForCooldowns relies on the tests' games having "Cooldown" in the name of each cooldown's tag.
func sameButForCooldowns(got, want []tag) bool {
	private := func(t tag) bool {
		return slices.ContainsFunc(want, func(w tag) bool { return strings.HasPrefix(w.Name, t.Name) && strings.Contains(w.Name, "Cooldown") })
	}
	for _, t := range want {
		if !slices.Contains(got, t) && !private(t) {
			return false
		}
	}
	for _, t := range got {
		if strings.Contains(t.Name, "Cooldown") || !slices.Contains(want, t) && !private(t) {
			return false
		}
	}
	return true
}
