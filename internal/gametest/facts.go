package gametest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/gas"
)

const (
	attributeForm = "ENTITY ATTRIBUTE NUMBERS"
	refusedForm   = "refused [REASON]"
	acceptedForm  = "accepted"
)

// facts are read on the server, but for those of a CLIENT. The first that fits a condition's words is taken.
var facts = []fact{
	{refusedForm, (*runner).wasRefused},
	{acceptedForm, (*runner).wasAccepted},
	{"living UNIT/TAG NUMBERS", (*runner).countLiving},
	{"objects OBJECT NUMBERS", (*runner).countObjects},

	{"match phase Waiting|Countdown|Playing|Pause|Over", ofMatch((*runner).isInPhase)},
	{"match result Undecided|Won|Drawn|Lost", ofMatch((*runner).hasResult)},
	{"match winner SIDE", ofMatch((*runner).isWinner)},
	{"match round NUMBERS", ofMatch((*runner).round)},
	{"match time TIMES", ofMatch((*runner).matchTime)},
	{"match objective OBJECTIVE", ofMatch((*runner).isAtObjective)},
	{"SIDE wins NUMBERS", ofMatch((*runner).roundsWon)},

	{"ENTITY alive", (*runner).isAlive},
	{"ENTITY dead", (*runner).isDead},
	{"ENTITY gone", (*runner).isGone},
	{"ENTITY has TAG/EFFECT", ofEntity((*runner).has)},
	{"ENTITY stacks EFFECT NUMBERS", ofEntity((*runner).stacks)},
	{"ENTITY level ABILITY NUMBERS", ofEntity((*runner).abilityLevel)},
	{"ENTITY charges ABILITY NUMBERS", ofEntity((*runner).charges)},
	{"ENTITY cooldown ABILITY TIMES", ofEntity((*runner).cooldown)},
	{"ENTITY running ABILITY", ofEntity((*runner).isRunning)},
	{"ENTITY at POINT", ofEntity((*runner).isAt)},
	{"ENTITY distance TARGET NUMBERS", ofEntity((*runner).distance)},
	{"ENTITY team TEAM", ofEntity((*runner).isOnTeam)},
	{"CLIENT sees ENTITY", (*runner).sees},
	{"CLIENT disconnected", (*runner).isDisconnected},
	{attributeForm, ofEntity((*runner).attribute)},
}

type entity = gas.AbilitySystemComponent

// ofEntity makes a fact of an entity that is in the world. Its second word, if any, is what a failure explains.
func ofEntity(read func(*runner, entity, arguments) (finding, error)) func(*runner, arguments) (finding, error) {
	return func(r *runner, a arguments) (finding, error) {
		e, err := r.present(a.entities[0])
		if err != nil {
			return finding{}, err
		}
		found, err := read(r, e, a)
		found.topic = topic{entity: e.ID(), name: a.words[1]}
		return found, err
	}
}

var errNoRequest = errors.New("there has been no cast or join for this to be about")

func (r *runner) wasRefused(a arguments) (finding, error) {
	if r.last == nil {
		return finding{}, errNoRequest
	}
	reason := r.last.refusal()
	holds := reason != "" && reason == cmp.Or(a.word("REASON"), reason)
	return finding{holds: holds, got: r.last.outcome(), topic: topic{request: r.last}}, nil
}

func (r *runner) wasAccepted(arguments) (finding, error) {
	if r.last == nil {
		return finding{}, errNoRequest
	}
	holds := r.last.answered() && r.last.refusal() == ""
	return finding{holds: holds, got: r.last.outcome(), topic: topic{request: r.last}}, nil
}

func (r *runner) countLiving(a arguments) (finding, error) {
	found := a.comparison.count(len(r.living(a.words[0])))
	found.topic.name = a.words[0]
	return found, nil
}

func (r *runner) countObjects(a arguments) (finding, error) {
	count := 0
	for o := range r.world.View().Objects() {
		if o.Name == a.words[0] {
			count++
		}
	}
	found := a.comparison.count(count)
	found.topic.name = a.words[0]
	return found, nil
}

// life says how an entity stands. One that has died stays dead when its corpse goes.
func (r *runner) life(id gas.EntityID) (f finding, alive, dead bool) {
	e := r.world.Entity(id)
	f.topic = topic{entity: id, name: r.game.life}
	switch {
	case !e.Exists() && r.dead[id]:
		f.got = "dead and gone"
	case !e.Exists():
		f.got = "gone"
	case e.Dead():
		f.got = "dead"
	case e.HasAttribute(r.game.life):
		f.got = fmt.Sprintf("alive, with %s %v", r.game.life, e.Current(r.game.life))
	default:
		f.got = "alive"
	}
	return f, e.Exists() && !e.Dead(), e.Dead() || !e.Exists() && r.dead[id]
}

func (r *runner) isAlive(a arguments) (f finding, _ error) {
	f, alive, _ := r.life(a.entities[0])
	f.holds = alive
	return f, nil
}

func (r *runner) isDead(a arguments) (f finding, _ error) {
	f, _, dead := r.life(a.entities[0])
	f.holds = dead
	return f, nil
}

func (r *runner) isGone(a arguments) (f finding, _ error) {
	f, _, _ = r.life(a.entities[0])
	f.holds = !r.world.Entity(a.entities[0]).Exists()
	return f, nil
}

func (*runner) has(e entity, a arguments) (finding, error) {
	var tags, effects []string
	for tag := range e.Tags() {
		tags = append(tags, tag)
	}
	for fx := range e.Effects() {
		effects = append(effects, fx.Name)
	}
	holds := slices.Contains(tags, a.words[1]) || slices.Contains(effects, a.words[1])
	return finding{holds: holds, got: "tags: " + listText(leaves(tags)) + "; effects: " + listText(effects)}, nil
}

// leaves drops the tags that are only there as ancestors.
func leaves(tags []string) []string {
	return slices.DeleteFunc(slices.Clone(tags), func(tag string) bool {
		return slices.ContainsFunc(tags, func(other string) bool { return strings.HasPrefix(other, tag+".") })
	})
}

func listText(names []string) string {
	return cmp.Or(strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", "), "none")
}

func (*runner) stacks(e entity, a arguments) (finding, error) {
	count := 0
	for fx := range e.Effects() {
		if fx.Name == a.words[1] {
			count += fx.Stacks
		}
	}
	return a.comparison.count(count), nil
}

func (*runner) abilityLevel(e entity, a arguments) (finding, error) {
	ability, _ := e.Ability(a.words[1])
	return a.comparison.count(ability.Level), nil
}

// granted returns the ability that a fact's second word names.
func granted(e entity, a *arguments) (gas.Ability, error) {
	ability, ok := e.Ability(a.words[1])
	if !ok {
		return ability, absentf("%s does not have %s", a.words[0], a.words[1])
	}
	return ability, nil
}

func (*runner) charges(e entity, a arguments) (finding, error) {
	ability, err := granted(e, &a)
	return a.comparison.count(ability.Charges), err
}

func (r *runner) cooldown(e entity, a arguments) (finding, error) {
	ability, err := granted(e, &a)
	return r.timeLeft(a.comparison, ability.CooldownEnd-r.world.Tick()), err
}

func (*runner) isRunning(e entity, a arguments) (finding, error) {
	var names []string
	for run := range e.Running() {
		names = append(names, run.Name)
	}
	return finding{holds: slices.Contains(names, a.words[1]), got: "running: " + listText(names)}, nil
}

// apart measures from an entity to a place, on the level if that is a point with no height.
func (r *runner) apart(e entity, word string) (gas.Vec, error) {
	place, err := r.place(word)
	way := place.Sub(e.Position())
	if strings.Count(word, ",") == 1 {
		way = level(way)
	}
	return way, err
}

func placeText(v gas.Vec) string {
	if v.Y == 0 {
		return point(v)
	}
	return fmt.Sprintf("%v,%v,%v", v.X, v.Y, v.Z)
}

func (r *runner) isAt(e entity, a arguments) (finding, error) {
	way, err := r.apart(e, a.words[1])
	return finding{holds: way.Len() <= nearEnough, got: "at " + placeText(e.Position())}, err
}

func (r *runner) distance(e entity, a arguments) (finding, error) {
	way, err := r.apart(e, a.words[1])
	found := a.comparison.number(way.Len())
	found.got += ", at " + placeText(e.Position())
	return found, err
}

func (*runner) isOnTeam(e entity, a arguments) (finding, error) {
	return finding{holds: e.Team() == a.words[1], got: "team " + cmp.Or(e.Team(), "none")}, nil
}

func (r *runner) sees(a arguments) (finding, error) {
	if err := a.client.absence(); err != nil {
		return finding{}, err
	}
	if _, err := r.present(a.entities[0]); err != nil {
		return finding{}, err
	}
	if a.client.Confirmed().Entity(a.entities[0]).Exists() {
		return finding{holds: true, got: "it is in view"}, nil
	}
	return finding{got: "it is not in view"}, nil
}

func (*runner) isDisconnected(a arguments) (finding, error) {
	if err := a.client.absence(); err != nil {
		return finding{holds: true, got: err.Error()}, nil
	}
	return finding{got: "connected"}, nil
}

func (*runner) attribute(e entity, a arguments) (finding, error) {
	if !e.HasAttribute(a.words[1]) {
		return finding{}, fmt.Errorf("the unit %s has no %s", e.Unit(), a.words[1])
	}
	return a.comparison.number(e.Current(a.words[1])), nil
}
