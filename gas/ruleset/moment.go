package ruleset

import (
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// moments is what the loader keeps for motions and objects.
type moments struct {
	// objectTags holds each projectile's and area's. They only pick objects, so the rules do not have them.
	objectTags [][]string
	places     *namespace
	wordReads  []wordRead
	returns    []*node // each returnTo
	remembered map[rules.PlaceID]bool
}

func (l *loader) beginMoments(objects []*node) {
	l.moments = moments{places: newNamespace("place"), remembered: map[rules.PlaceID]bool{}}
	l.objectTags = mapped(objects, func(n *node) []string { return collect(n.get("tags"), (*node).word) })
}

func (l *loader) endMoments() {
	l.rules.Places = l.places.names
	var known []string
	for id, name := range l.places.names {
		if l.remembered[rules.PlaceID(id)] {
			known = append(known, name)
		}
	}
	for _, n := range l.returns {
		if !slices.Contains(known, n.word()) && !l.incomplete {
			l.fault(n, "no action remembers the place %q%s", n.word(), nameHint(n.word(), known))
		}
	}
}

// compileCourse returns nil for a dash or knockback that only moves.
func (l *loader) compileCourse(kind rules.ActionKind, n *node, where setting) *rules.Course {
	course := &rules.Course{Stops: n.get("stopOnContact").on(), Filter: l.compileFilter(n, rules.Enemy), Radius: l.magnitude(n.get("radius"), distance)}
	inside := setting{cause: where.cause, untied: "in the actions of a dash or knockback"}
	course.OnContact = l.compileActions(n.get("onContact"), inside)
	if kind == rules.Dash {
		inside.noTarget = where.noTarget
	}
	course.OnEnd = l.compileActions(n.get("onEnd"), inside)
	if course.Touches() {
		return course
	}
	l.forbid(n, `makes sense only with "onContact" or "stopOnContact"`, "radius", "team", "require")
	if len(course.OnEnd) == 0 {
		return nil
	}
	return course
}

// compileChain returns nil if n is absent.
func (l *loader) compileChain(n *node) *rules.Chain {
	if !n.is(mapNode) {
		return nil
	}
	hops := numberForm{max: attributes.FromInt(rules.MaxHops), whole: true}
	return &rules.Chain{Hops: l.magnitude(n.get("hops"), hops), Range: l.magnitude(n.get("range"), size)}
}

// finishMoments follows an action's recipients.
func (l *loader) finishMoments(a *rules.Action, n *node) {
	if a.Kind == rules.HandleObjects {
		l.aimHandling(a, n)
	} else {
		l.forbid(n, "makes sense only with remove or detonate", "keep")
	}
	switch {
	case a.Kind == rules.CreateObject && n.has("projectile"):
		l.forbid(n, "belongs in the projectile itself, which then flies from each hit to the next", "chain")
	case a.Kind == rules.Dash || a.Kind == rules.HandleObjects:
		l.forbid(n, "makes no sense here, since this action has no recipients", "chain")
	default:
		if a.Chain = l.compileChain(n.get("chain")); a.Chain != nil {
			a.Chain.KeepsSide = !n.has("team")
			a.ThroughWalls = n.get("throughWalls").on()
		}
	}
}

// momentAction compiles an action of one of the momentKinds.
func (l *loader) momentAction(a *rules.Action, n *node) {
	for fate, key := range fateKeys {
		if n.has(key) {
			a.Kind, a.Handling = rules.HandleObjects, l.compileHandling(n.get(key), rules.Fate(fate), rules.Fate(fate) != rules.Reflect)
			return
		}
	}
	a.Kind = rules.Remember
	name := n.get("remember")
	if n.has("returnTo") {
		a.Kind, name = rules.ReturnTo, n.get("returnTo")
	}
	if !name.is(scalarNode) {
		return
	}
	a.Place = rules.PlaceID(l.intern(l.places, name, name.word()))
	if a.Kind == rules.Remember {
		l.remembered[a.Place] = true
	} else {
		l.returns = append(l.returns, name)
	}
}

func isMomentAction(n *node) bool { return slices.ContainsFunc(momentKinds, n.has) }

// aimHandling is for an action that runs on its source, so its team is that of the objects' sources, and its requirement the source's own.
func (l *loader) aimHandling(a *rules.Action, n *node) {
	l.forbid(n, "makes no sense here, since this action picks objects; use team, shape and keep", "to", "limit")
	a.Handling.Keep = n.get("keep").whole()
	switch {
	case n.has("team"):
		a.Handling.Relations = a.Filter.Relations
	case a.To != rules.ToShape && a.Handling.Fate != rules.Reflect:
		a.Handling.Relations = rules.Self
	}
	a.Filter.Relations = rules.Anyone
}

// compileHandling reads an objectChoice. It is for the enemies' objects.
func (l *loader) compileHandling(choice *node, fate rules.Fate, takesAreas bool) *rules.Handling {
	h := &rules.Handling{Fate: fate, Relations: rules.Enemy}
	words := choice.entries()
	if choice.is(scalarNode) {
		words = []*node{choice}
	}
	for _, word := range words {
		if word.is(scalarNode) {
			h.Objects = append(h.Objects, l.chooseObjects(word, takesAreas)...)
			slices.Sort(h.Objects)
			h.Objects = slices.Compact(h.Objects)
		}
	}
	return h
}

// chooseObjects returns those that have a name or a tag, or all for true.
func (l *loader) chooseObjects(n *node, takesAreas bool) (chosen []rules.ObjectID) {
	word := n.word()
	takesAll := strings.EqualFold(word, "true")
	answers := func(tag string) bool { return tag == word || strings.HasPrefix(tag, word+".") }
	matchesArea := false
	for id, o := range l.rules.Objects {
		switch matches := takesAll || o.Name == word || slices.ContainsFunc(l.objectTags[id], answers); {
		case matches && o.Area && !takesAreas:
			matchesArea = true
		case matches:
			chosen = append(chosen, rules.ObjectID(id))
		}
	}
	switch {
	case len(chosen) > 0 || takesAll || l.incomplete:
	case strings.EqualFold(word, "false"):
		l.fault(n, "%s: false does nothing; leave the key out", n.key)
	case matchesArea:
		l.fault(n, "%s works only on projectiles, and %s picks only areas", n.key, word)
	case l.effects.has(word):
		l.fault(n, `%s takes projectiles and areas, and %s is an effect; to end one, apply an effect that "dispels" its tag`, n.key, word)
	case l.units.has(word):
		l.fault(n, `%s takes projectiles and areas, and %s is a unit; to remove one, send it "despawn: true", as with "to: summons"`, n.key, word)
	default:
		known := slices.Concat(l.objects.names, slices.Concat(l.objectTags...))
		l.fault(n, "no projectile or area has the name or tag %q%s", word, nameHint(word, known))
	}
	return chosen
}

// compileGuard returns nil for an effect or area that lets projectiles be.
func (l *loader) compileGuard(n *node) *rules.Handling {
	if n.has("reflects") {
		l.forbid(n, "cannot go with reflects: give only one of the two", "absorbs")
		return l.compileHandling(n.get("reflects"), rules.Reflect, false)
	}
	if n.has("absorbs") {
		return l.compileHandling(n.get("absorbs"), rules.Remove, false)
	}
	return nil
}

func (l *loader) guardEffect(e *rules.Effect, n *node) {
	if e.Lifetime == rules.Instant {
		l.forbid(n, "makes no sense in an instant effect; give it a duration", "absorbs", "reflects")
		return
	}
	e.Guard = l.compileGuard(n)
}

// compileMoments adds what a projectile or area does besides its hits, pulses and end.
func (l *loader) compileMoments(o *rules.Object, n *node, where setting) {
	if !o.Area {
		if o.Chain = l.compileChain(n.get("chain")); o.Chain != nil && o.MaxHits > 1 {
			l.forbid(n, "makes no sense with a chain, which goes on from each hit", "maxHits")
		}
		return
	}
	if n.lacks("shape") {
		l.forbid(n, "makes sense only with a shape", "onEnter", "onLeave", "maxHits", "absorbs", "reflects")
		return
	}
	if o.Guard = l.compileGuard(n); o.Guard != nil {
		o.Guard.Relations = o.Filter.Relations
	}
	entry := where
	entry.untied, entry.inArea = "", true
	watch := &rules.Watch{OnEnter: l.compileActions(n.get("onEnter"), entry), OnLeave: l.compileActions(n.get("onLeave"), where)}
	o.MaxHits = n.get("maxHits").whole()
	if len(watch.OnEnter) > 0 || len(watch.OnLeave) > 0 || o.MaxHits > 0 {
		o.Watch = watch
	}
}

// tieToStay turns a tie in an area's onEnter into one that lasts while the entity is inside.
func (l *loader) tieToStay(a *rules.Action, n *node) {
	a.TiedToStay, a.Tied = a.Tied, false
	goesToOthers := n.has("shape") || n.has("chain") || !slices.Contains([]string{"target", "self"}, n.get("to").word())
	switch {
	case a.TiedToStay && goesToOthers:
		l.fault(n.get("tied"), "an effect can be tied to a stay in an area only if it goes to the one who enters, or to the source")
	case l.rules.Effects[a.Effect].Lifetime == rules.Infinite && !n.has("tied"):
		l.warn(n, `%s is infinite, so it stays after the entity leaves the area; add "tied: true" to end it then, or "tied: false"`, n.get("effect").word())
	}
}
