package core

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// Extensions are a game's Go code, indexed as the rules name it.
type Extensions struct {
	Calculations []func(*Call) Value
	Abilities    []Custom
}

// Custom adds to an ability. Any function may be nil.
type Custom struct {
	Check         func(*Call) bool
	Commit, Pulse func(*Call)
	End           func(*Call, Reason)
}

// custom returns no functions for an ability that has no Go code.
func (w *World) custom(def *rules.Ability) Custom {
	if def.Custom == rules.None {
		return Custom{}
	}
	return w.extensions.Abilities[def.Custom]
}

// Call is what Go code sees of the step in hand. It is valid until that code returns.
type Call struct {
	world  *World
	scope  scope
	target *Entity
	made   uint64 // effects and events so far, to keep their keys apart
}

// enter copies s into a reused Call: handing out s itself would move every scope to the heap.
func (w *World) enter(s *scope, target *Entity) *Call {
	if w.callDepth == len(w.calls) {
		w.calls = append(w.calls, new(Call))
	}
	c := w.calls[w.callDepth]
	w.callDepth++
	*c = Call{world: w, target: w.byID[idOf(target)]}
	c.scope = scope{
		key: s.key, source: w.byID[s.key.Entity], team: s.team, level: s.level, values: s.values, target: s.target,
		origin: s.origin, aim: s.aim, dir: s.dir, aimed: s.aimed, party: s.party, seen: s.seen, depth: s.depth,
	}
	return c
}

func (w *World) leave() { w.callDepth-- }

func (w *World) calculate(index int, s *scope, target *Entity, site uint64) Value {
	defer w.leave()
	c := w.enter(s, target)
	c.made = Mix(site) // so that two uses in one effect roll apart
	return w.extensions.Calculations[index](c)
}

func (w *World) callCustomCheck(s *scope, def *rules.Ability) bool {
	if w.custom(def).Check == nil {
		return true
	}
	defer w.leave()
	return w.custom(def).Check(w.enter(s, w.firstTarget(s)))
}

func (w *World) callCustom(s *scope, def *rules.Ability, run func(*Call)) {
	if def.Scripted {
		w.doubter(s.source, faint).script(s.target)
	}
	if run != nil {
		s.followSource(w.Scenery)
		defer w.leave()
		run(w.enter(s, w.firstTarget(s)))
	}
}

func (w *World) callCustomEnd(e *Entity, index int, reason Reason) {
	run := &e.Running[index]
	if end := w.custom(&w.Rules.Abilities[run.Ability]).End; end != nil {
		defer enterSpan(w, Ending{Activation{e.ID, run.Seq}})()
		s := w.runningScope(e, run)
		s.key.Occurrence = ^uint32(0) // apart from the commit and every pulse
		defer w.leave()
		end(w.enter(&s, w.firstTarget(&s)), reason)
	}
}

func (c *Call) World() *World          { return c.world }
func (c *Call) Activation() Activation { return c.scope.key.Activation }
func (c *Call) Level() int             { return c.scope.level }
func (c *Call) Values() *Values        { return &c.scope.values }
func (c *Call) Aim() Vec               { return c.scope.aim }
func (c *Call) Direction() Vec         { return c.scope.dir }
func (c *Call) Target() EntityID       { return idOf(c.target) }
func (c *Call) Targets() []EntityID    { return c.scope.target.IDs() }

// Random gives each call within one Call a roll of its own.
func (c *Call) Random(low, high Value) Value {
	c.made++
	return c.world.between(c.scope.key, Mix(uint64(ForCustom), c.made), low, high)
}

func (c *Call) next() scope {
	c.made++
	s := c.scope
	s.key.Occurrence = s.key.nested(c.made)
	return s
}

func (c *Call) Apply(effect rules.EffectID, e *Entity, level int, values Values) Reason {
	s := c.next()
	s.key.Action, s.key.Target = rules.ActionID(effect), e.ID
	s.level = cmp.Or(level, s.level)
	s.values = c.world.fromGo(values)
	return c.world.apply(&s, effect, false, e)
}

func (c *Call) RemoveEffect(effect rules.EffectID, e *Entity) {
	c.world.removeAll(e, func(def rules.EffectID) bool { return def == effect })
	c.world.settle()
}

func (c *Call) Signal(tag rules.TagID, e *Entity, magnitude Value) {
	s := c.next()
	s.key.Target = e.ID
	c.world.signal(e, &Event{Kind: Signal, Entity: e.ID, Other: s.key.Entity, Def: int32(tag), Key: s.key, Value: magnitude, Position: e.Position})
}

func (c *Call) Teleport(e *Entity, to Vec) {
	c.world.teleport(e, Pose{Position: to})
	c.scope.followSource(c.world.Scenery)
}

func (c *Call) Remember(e *Entity, name string, v Value) {
	e.Private.Remember(name, v)
	c.world.Noted = append(c.world.Noted, e)
}

func (p *Private) memoIndex(name string) (int, bool) {
	return slices.BinarySearchFunc(p.Memory, name, func(m Memo, name string) int { return cmp.Compare(m.Name, name) })
}

// Recall returns 0 for a name that was never set.
func (p *Private) Recall(name string) Value {
	if i, ok := p.memoIndex(name); ok {
		return p.Memory[i].Value
	}
	return 0
}

func (p *Private) Remember(name string, v Value) {
	switch i, ok := p.memoIndex(name); {
	case ok && v == 0:
		p.Memory = slices.Delete(p.Memory, i, i+1)
	case ok:
		p.Memory[i].Value = v
	case v != 0:
		p.Memory = slices.Insert(p.Memory, i, Memo{name, v})
	}
}
