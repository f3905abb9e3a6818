package ruleset

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// setting is where a list of actions stands.
type setting struct {
	cause             int    // the vertex of loader.causes that runs the list, or None if the list may lead back to it
	noTarget          string // names the place if it never has a target entity
	untied            string // names the place if no running ability can hold an effect
	aimed             bool   // at something other than the source
	onCaster          bool   // and yet the source is the target
	tiedByDefault     bool
	inBranch, inShape bool // it is inside a do or an else, and one of an action with a shape
	inArea            bool // a tie is to the stay of one who enters an area
}

func (l *loader) compileActions(list *node, where setting) []rules.ActionID {
	return collect(list, func(n *node) rules.ActionID {
		if len(l.rules.Actions) == rules.MaxEntries {
			l.fault(n, "the game has more than the limit of %d actions and effects together", rules.MaxEntries)
		}
		action := l.compileAction(n, where) // which adds those that it holds
		l.rules.Actions = append(l.rules.Actions, action)
		return rules.ActionID(len(l.rules.Actions) - 1)
	})
}

func (l *loader) compileAction(n *node, where setting) rules.Action {
	a := rules.Action{Values: l.compileValues(n), Yaw: n.get("yaw").value()}
	l.actionLevel(&a, n)
	switch {
	case n.has("effect"):
		l.effectAction(&a, n, where)
	case n.has("projectile"):
		l.objectAction(&a, n.get("projectile"), where)
	case n.has("area"):
		l.objectAction(&a, n.get("area"), where)
		l.tieArea(&a, n, where)
	case n.has("dash"):
		l.motionAction(&a, rules.Dash, n.get("dash"), where)
		l.forbid(n, "makes no sense in a dash, which moves the source", "shape")
	case n.has("knockback"):
		l.motionAction(&a, rules.Knockback, n.get("knockback"), where)
	case n.has("spawn"):
		l.spawnAction(&a, n.get("spawn"))
	case n.has("despawn"):
		l.despawnAction(&a, n.get("despawn"))
	case n.has("grant"), n.has("revoke"):
		l.grantAction(&a, n)
	case n.has("do"):
		a.Kind = rules.RunGroup
	case n.has("event"):
		a.Kind, a.Tag = rules.SendSignal, l.tag(n.get("event"))
	case isMomentAction(n):
		l.momentAction(&a, n)
	default:
		return a
	}
	l.recipients(&a, n)
	l.finishMoments(&a, n)
	l.compileBranches(&a, n, where)
	l.warnOfIdleKeys(&a, n, where)
	if a.Kind != rules.ApplyEffect && n.lacks("area") {
		l.forbid(n, "makes sense only with an effect or an area", "tied")
	}
	if a.Kind != rules.CreateObject && a.Kind != rules.Dash {
		l.forbid(n, "makes sense only with a projectile, an area or a dash", "yaw")
		if where.noTarget != "" && !a.OnSource() && !a.TakesPlace() && a.Kind != rules.RunGroup && n.lacks("shape") && n.get("to").word() == "target" {
			l.fault(n, `this action goes to the target, but %s has no target entity; add "to: self" or a shape`, where.noTarget)
		}
	}
	return a
}

// warnOfIdleKeys names the keys that an action accepts but has no use for.
func (l *loader) warnOfIdleKeys(a *rules.Action, n *node, where setting) {
	idle := func(why string, keys ...string) {
		for _, key := range keys {
			if n.has(key) {
				l.warn(n.get(key), "%q does nothing %s", key, why)
			}
		}
	}
	switch {
	case a.Course != nil && a.Kind == rules.Dash:
		idle("here; to choose with whom it makes contact, put it inside the dash", "team")
	case a.Course != nil:
	case a.Kind >= rules.HandleObjects && a.Kind <= rules.ReturnTo:
		idle("here", "values", "magnitude", "level")
	case a.Kind == rules.Dash:
		idle("in a dash, which moves the source", "team", "values", "magnitude", "level")
	case a.Kind == rules.Knockback:
		idle("in a knockback", "values", "magnitude", "level")
	case a.Kind == rules.Despawn:
		idle("in a despawn", "values", "magnitude", "level")
	case a.Kind == rules.GrantAbility:
		idle("in a grant", "values", "magnitude")
	case a.Kind == rules.SendSignal:
		idle("in an event", "level")
	case a.Kind == rules.CreateObject && a.To == rules.ToTarget && where.noTarget != "":
		idle(`here, since `+where.noTarget+` has no target entity; put it on the projectile or area`, "team")
	}
}

func (l *loader) effectAction(a *rules.Action, n *node, where setting) {
	a.Kind = rules.ApplyEffect
	a.Effect = refer[rules.EffectID](l, l.effects, n.get("effect"))
	if a.Effect == rules.None {
		return
	}
	l.causes.add(where.cause, int(a.Effect), n)
	lasting := l.rules.Effects[a.Effect].Lifetime != rules.Instant
	if where.untied != "" {
		l.forbid(n, "makes no sense "+where.untied, "tied")
	} else if !lasting {
		l.forbid(n, "makes no sense with an instant effect", "tied")
	}
	a.Tied = where.tiedByDefault && lasting
	if n.has("tied") {
		a.Tied = n.get("tied").on()
	}
	if where.inArea {
		l.tieToStay(a, n)
	}
}

func (l *loader) objectAction(a *rules.Action, name *node, where setting) {
	a.Kind = rules.CreateObject
	a.Object = refer[rules.ObjectID](l, l.objects, name)
	if a.Object == rules.None {
		return
	}
	l.causes.add(where.cause, l.objectVertex(int(a.Object)), name)
	if area := l.rules.Objects[a.Object].Area; area && name.key != "area" {
		l.fault(name, `%s is an area; write "area: %[1]s"`, name.text)
	} else if !area && name.key == "area" {
		l.fault(name, `%s is a projectile; write "projectile: %[1]s"`, name.text)
	}
}

// tieArea says whether an area goes with its ability. By default one does that a passive or toggle would leave for ever.
func (l *loader) tieArea(a *rules.Action, n *node, where setting) {
	switch {
	case a.Object == rules.None:
	case where.untied != "":
		l.forbid(n, "makes no sense "+where.untied, "tied")
	case where.inArea:
		l.forbid(n, "makes no sense with an area that another area places", "tied")
	case n.has("shape") || where.inShape:
		l.forbid(n, "makes no sense with areas that are placed on those in a shape", "tied")
	case n.has("tied"):
		a.Tied = n.get("tied").on()
	default:
		a.Tied = where.tiedByDefault && l.rules.Objects[a.Object].Lifetime == rules.Endless
	}
}

func (l *loader) motionAction(a *rules.Action, kind rules.ActionKind, n *node, where setting) {
	a.Kind, a.Course = kind, l.compileCourse(kind, n, where)
	size := rules.SizeKnockback
	if kind == rules.Dash {
		size = rules.SizeDash
	}
	a.Distance = l.size(n.get("distance"), coordinate, size, &a.Varying)
	a.Duration = l.span(n.get("duration"), 0, rules.SizeDuration, &a.Varying)
	isNegative := func(item *node) bool { return strings.HasPrefix(item.word(), "-") }
	negativeAtALevel := n.get("distance").is(listNode) && slices.ContainsFunc(n.get("distance").items, isNegative)
	if kind == rules.Dash && (a.Distance < 0 || negativeAtALevel) {
		l.fault(n.get("distance"), `a dash's distance must not be negative; to dash backward, add "yaw: 180"`)
	}
}

func (l *loader) recipients(a *rules.Action, n *node) {
	if !n.has("shape") {
		if n.lacks("shape") {
			l.forbid(n, "makes sense only with a shape", "at", "limit")
		}
		if n.lacks("shape") && n.lacks("chain") {
			l.forbid(n, "makes sense only with a shape", "throughWalls")
		}
		a.To = rules.Recipients(n.get("to").whole())
		if group, named := groups[n.get("to").word()]; named {
			a.To = group
		}
		if who, named := subjectNamed(n.get("to").word()); named && who != rules.Target {
			a.To, a.Subject = rules.ToSubject, who
		}
		a.Filter = l.compileFilter(n, rules.Anyone)
		return
	}
	if n.get("shape").is(mapNode) {
		l.forbid(n, "cannot go with a shape, which picks the recipients", "to")
	}
	a.To = rules.ToShape
	a.Filter = l.compileFilter(n, rules.Enemy)
	a.Shape = l.compileShape(n.get("shape"), &a.VaryingShape)
	a.AtAim = n.get("at").word() == "aim"
	a.Limit = l.count(n.get("limit"), rules.MaxEntries, rules.SizeLimit, &a.VaryingShape)
	a.ThroughWalls = n.get("throughWalls").on()
}

func (l *loader) compileValues(action *node) []rules.Assignment {
	values := collect(action.get("values"), func(n *node) rules.Assignment {
		return rules.Assignment{Index: l.intern(l.callers, n, n.key), Value: l.magnitude(n, anyNumber)}
	})
	if short := action.get("magnitude"); short != nil {
		if long := action.get("values").get(l.callers.names[rules.CallerMagnitude]); long != nil {
			l.fault(short, "%q is given twice: here and at %s", long.key, long.place)
		}
		values = append(values, rules.Assignment{Index: rules.CallerMagnitude, Value: l.magnitude(short, anyNumber)})
	}
	return values
}

// compileFilter reads the keys team and require of n.
func (l *loader) compileFilter(n *node, fallback rules.Relations) rules.Filter {
	var relations rules.Relations
	for _, word := range n.get("team").entries() {
		relations |= []rules.Relations{rules.Self, rules.Ally, rules.Enemy, rules.Anyone}[word.whole()]
	}
	require := admitDead(l.compileRequirement(n.get("require")))
	if require.When.Uses(rules.OpRandom) {
		l.fault(n.get("require"), `this may be asked of one entity more than once, so it cannot roll; give the action a "chance"`)
	}
	return rules.Filter{Relations: cmp.Or(relations, fallback), Require: require}
}

func (l *loader) compileObject(id int, n *node) {
	o := &l.rules.Objects[id]
	onHit := "onHit"
	if o.Area {
		l.compileArea(o, n)
		onHit = "onPulse"
	} else {
		l.compileProjectile(o, n)
	}
	o.Filter = l.compileFilter(n, rules.Enemy)
	o.ThroughWalls = n.get("throughWalls").on()
	where := setting{cause: l.objectVertex(id), aimed: true, untied: "in the actions of a projectile or area"}
	o.OnHit = l.compileActions(n.get(onHit), where)
	l.compileMoments(o, n, where)
	where.noTarget = "onEnd"
	o.OnEnd = l.compileActions(n.get("onEnd"), where)
	o.LoopCue = l.cue(n.get("loopCue"))
	o.HitCue = l.cue(n.get("hitCue"))
	o.EndCue = l.cue(n.get("endCue"))
}

func (l *loader) compileArea(o *rules.Object, n *node) {
	if n.has("shape") {
		o.Shape = l.compileShape(n.get("shape"), &o.Varying)
	}
	o.Barrier = l.compileAreaWall(n)
	o.Lifetime = rules.Endless
	if lifetime(n) != rules.Infinite {
		o.Lifetime = l.span(n.get("duration"), 1, rules.SizeLifetime, &o.Varying)
	}
	o.Period = l.period(n.get("period"))
	o.PulseOnStart = n.get("onStart").on()
	if n.lacks("period") && !o.PulseOnStart && n.get("onStart").is(scalarNode) {
		l.forbid(n, `never runs; give the area a period or "onStart: true"`, "onPulse")
	}
}

func (l *loader) compileProjectile(o *rules.Object, n *node) {
	o.Speed = l.size(n.get("speed"), size, rules.SizeSpeed, &o.Varying)
	o.Radius = l.size(n.get("radius"), distance, rules.SizeHitRadius, &o.Varying)
	o.Offset = n.get("offset").value()
	o.MaxHits = n.get("maxHits").whole()
	homing := n.get("homing")
	o.Homing = homing.on() || homing.is(mapNode)
	o.Turn = homing.get("turn").value()
	o.TurnGain = homing.get("turnGain").value()
	if o.Homing && o.MaxHits > 1 {
		l.forbid(n, "makes no sense in a homing projectile, which hits only its target", "maxHits")
	}
	o.Lifetime = l.span(n.get("lifetime"), 1, rules.SizeLifetime, &o.Varying)
	o.Range = l.size(n.get("range"), size, rules.SizeRange, &o.Varying)
	if o.Range > 0 && o.Speed > 0 {
		o.Lifetime = l.wholeTicks(n.get("range"), decimal.NewFromInt(int64(l.rules.FlightTime(o.Range, o.Speed))), 1)
	}
}
