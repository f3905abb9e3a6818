package playback

import (
	"fmt"
	"strconv"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// fact is one field of the state, in a designer's words.
type fact struct{ field, value string }

// sheet lists the facts of one thing, those that matter most to a player first.
type sheet struct {
	rules *rules.Rules
	facts []fact
	named map[string]int
}

func (s *sheet) add(field string, value any) {
	s.facts = append(s.facts, fact{field, fmt.Sprint(value)})
}

// entry notes that something is there and returns the start of its fields' names.
func (s *sheet) entry(name string) string {
	if s.named == nil {
		s.named = map[string]int{}
	}
	if s.named[name]++; s.named[name] > 1 {
		name += " #" + strconv.Itoa(s.named[name])
	}
	s.add(name, present)
	return name + ": "
}

const present, absent = "present", "absent"

func tickText(t core.Tick) string {
	if t == 0 {
		return "none"
	}
	return fmt.Sprintf("tick %d", t)
}

func lengthText(t core.Tick) string { return fmt.Sprintf("%d ticks", t) }
func vecText(v core.Vec) string     { return fmt.Sprintf("(%v, %v, %v)", v.X, v.Y, v.Z) }

func (s *sheet) pose(of string, p core.Pose) {
	s.add(of+"position", vecText(p.Position))
	s.add(of+"facing", vecText(p.Facing))
}

func (s *sheet) team(of string, team rules.TeamID) {
	if team == 0 {
		s.add(of+"team", "none")
	} else {
		s.add(of+"team", s.rules.Teams[team])
	}
}

func (s *sheet) values(of string, v *core.Values) {
	for i, name := range s.rules.CallerValues {
		if v.Set>>i&1 != 0 {
			s.add(of+"value "+name, v.Of[i])
			s.add(of+"value "+name+": hidden from all clients", v.Hidden>>i&1 != 0)
			s.add(of+"value "+name+": hidden from all but the owner", v.Personal>>i&1 != 0)
		}
	}
}

func (s *sheet) target(of string, t *core.Target) {
	s.add(of+"targets", t.Entities[:t.Count])
	s.add(of+"aim", vecText(t.Vec))
}

func (s *sheet) key(of string, k core.Key) {
	s.add(of+"source", k.Entity)
	s.add(of+"target", k.Target)
	s.add(of+"activation", fmt.Sprintf("%012x", k.Seq))
	s.add(of+"step of its activation", fmt.Sprintf("%d.%d", k.Action, k.Occurrence))
}

func entityFacts(r *rules.Rules, e *core.Entity) []fact {
	if e == nil {
		return nil
	}
	s := sheet{rules: r}
	s.add("entity", present)
	s.add("unit", r.Units[e.Unit].Name)
	// Current values come later, since they follow from the base values and the effects.
	for id, a := range e.Attrs {
		s.add(r.Attributes[id].Name, a.Base)
	}
	s.add("dead", e.Dead)
	s.add("respawn", tickText(e.RespawnAt))
	var order []string
	for i := range e.Effects {
		s.effect("effect ", &e.Effects[i])
		order = append(order, r.Effects[e.Effects[i].Def].Name)
	}
	for i := range e.Parts {
		s.effect("part of the stack ", &e.Parts[i])
	}
	for i := range e.Running {
		s.running(&e.Running[i])
		order = append(order, r.Abilities[e.Running[i].Ability].Name)
	}
	for id, a := range e.Attrs {
		s.add(r.Attributes[id].Name+" with its modifiers", a.Current)
	}
	s.abilities(e)
	s.pose("", e.Pose)
	s.add("dash or knockback: end", tickText(e.Motion.End))
	s.add("dash or knockback: start", tickText(e.Motion.Start))
	s.add("dash or knockback: from", vecText(e.Motion.From))
	s.add("dash or knockback: to", vecText(e.Motion.To))
	s.add("dash or knockback: imposed", e.Motion.Imposed)
	s.add("sum of its jumps and motions", e.Warps)
	s.team("", e.Team)
	s.add("start of its GUIDs", fmt.Sprintf("%x", e.Prefix))
	s.add("moved by a NetworkTransform", e.Carried)
	s.private(&e.Private)
	s.add("order of effects and running abilities", order)
	return s.facts
}

func (s *sheet) effect(kind string, fx *core.Effect) {
	def := &s.rules.Effects[fx.Def]
	of := s.entry(kind + def.Name)
	s.add(of+"stacks", fx.Stacks)
	s.add(of+"level", fx.Level)
	for i, m := range def.Modifiers {
		s.add(fmt.Sprintf("%smodifier %d, of %s", of, i+1, s.rules.Attributes[m.Attr].Name), fx.Magnitudes[i])
	}
	s.add(of+"shield", fx.Shield)
	s.add(of+"shield of one stack", fx.StackShield)
	s.add(of+"start", tickText(fx.Start))
	s.add(of+"end", tickText(fx.End))
	s.add(of+"duration", lengthText(fx.Length))
	s.add(of+"next execution", tickText(fx.Next))
	s.add(of+"next execution: ticks past its exact time", fx.Lag)
	s.add(of+"executions", fx.Executions)
	s.add(of+"inhibited", fx.Inhibited)
	s.add(of+"tied to its ability", fx.Tied)
	s.values(of, &fx.Values)
	s.key(of, fx.Key)
	s.add(of+"first application", fx.Origin)
	s.team(of+"source's ", fx.Team)
	for i, attr := range def.Captures {
		s.add(of+"source's "+s.rules.Attributes[attr].Name, fx.Captured[i])
	}
}

func (s *sheet) running(run *core.Running) {
	of := s.entry("running ability " + s.rules.Abilities[run.Ability].Name)
	s.add(of+"level", run.Level)
	s.add(of+"start", tickText(run.Start))
	s.add(of+"end", tickText(run.End))
	s.add(of+"next pulse", tickText(run.Next))
	s.add(of+"pulses", run.Pulses)
	s.target(of, &run.Target)
	s.values(of, &run.Values)
	s.add(of+"activation", fmt.Sprintf("%012x", run.Seq))
}

func (s *sheet) abilities(e *core.Entity) {
	for _, cd := range e.Cooldowns {
		of := s.entry("cooldown " + s.rules.Tags[cd.Tag].Name)
		s.add(of+"end", tickText(cd.End))
		s.add(of+"duration", lengthText(cd.Length))
	}
	for _, c := range e.Charges {
		of := "charges of " + s.rules.Abilities[c.Ability].Name + ": "
		s.add(of+"spent", c.Spent)
		s.add(of+"next refill", tickText(c.Next))
		s.add(of+"refill time", lengthText(c.Length))
	}
	for _, g := range e.Grants {
		s.add(s.entry("ability "+s.rules.Abilities[g.Ability].Name)+"level", g.Level)
	}
}

func (s *sheet) private(p *core.Private) {
	for _, m := range p.Memory {
		s.add(fmt.Sprintf("remembered value %q", m.Name), m.Value)
	}
	for i := range p.Queue {
		s.request("waiting request for ", &p.Queue[i])
	}
	if p.BufferedUntil != 0 {
		s.add(s.request("buffered request for ", &p.Buffered)+"waits until", tickText(p.BufferedUntil))
	}
	s.add("latest request: number", p.LastSeq)
	s.add("latest request: time", tickText(p.LastStamp))
	s.add("delay of its requests", lengthText(p.Delay))
	s.add("delay of its requests: counts until", tickText(p.DelayUntil))
	s.pose("respawn ", p.Home)
	for _, attr := range p.StartedFull {
		s.add(s.rules.Attributes[attr].Name+" respawns full", true)
	}
	s.add("blow that left it on a bonus", fmt.Sprintf("%012x of entity %d", p.Wounded.Seq, p.Wounded.Entity))
	s.add("walking allowance", p.Slack)
	s.add("walking allowance: as of", tickText(p.MovedAt))
	s.add("speed before a slow", p.GraceSpeed)
	s.add("speed before a slow: holds until", tickText(p.GraceUntil))
	s.add("held to the ground", p.Air.Falls)
	s.add("height of its footing", p.Air.Footing)
	s.add("in the air since", tickText(p.Air.Since))
	for _, step := range p.Trail {
		s.add("position before "+tickText(step.Until), vecText(step.Position))
	}
}

func (s *sheet) request(kind string, r *core.Request) (of string) {
	of = s.entry(kind + s.rules.Abilities[r.Ability].Name)
	s.add(of+"activation", fmt.Sprintf("%012x of entity %d", r.Seq, r.Entity))
	s.add(of+"stops it", r.Stop)
	s.add(of+"time", tickText(r.Tick))
	s.add(of+"arrived early by", lengthText(r.Early))
	s.add(of+"put off by", lengthText(r.Late))
	s.add(of+"waits for a late request", r.Held)
	s.target(of, &r.Target)
	s.values(of, &r.Values)
	if r.Placed {
		s.pose(of, r.Pose)
		s.add(of+"sum of its jumps and motions", r.Warps)
		s.add(of+"saw the others at", tickText(r.Seen))
	}
	return of
}

// objectFacts lists the projectiles and areas of one source.
func objectFacts(w *core.World, source core.EntityID) []fact {
	s := sheet{rules: w.Rules}
	for _, o := range w.Objects {
		if o.Key.Entity != source {
			continue
		}
		def, kind := &w.Rules.Objects[o.Def], "projectile "
		if def.Area {
			kind = "area "
		}
		of := s.entry(kind + def.Name)
		s.pose(of, o.Pose)
		s.add(of+"start", tickText(o.Born))
		if w.Rules.Format >= 2 {
			s.add(of+"launched from", vecText(o.Origin))
			s.add(of+"lost its target", o.TargetLost)
		}
		s.add(of+"entities hit", o.Hits)
		s.add(of+"level", o.Level)
		s.values(of, &o.Values)
		for i, v := range o.Captured {
			s.add(of+"source's "+w.Rules.Attributes[def.Captures[i]].Name, v)
		}
		s.team(of, o.Team)
		s.key(of, o.Key)
		s.add(of+"number", o.ID)
	}
	return s.facts
}

func roomFacts(w *core.World) []fact {
	s := sheet{rules: w.Rules}
	s.add("seed", w.Seed)
	s.add("entities spawned so far", w.LastEntity)
	s.add("projectiles and areas made so far", w.LastObject)
	s.add("activations started by the server so far", w.LastSeq)
	for _, l := range w.Leavers {
		of := s.entry(fmt.Sprintf("last numbers of entity %d", l.ID))
		for _, a := range l.Attrs {
			s.add(of+w.Rules.Attributes[a.Attr].Name, a.Value)
		}
		for _, tag := range l.Tags {
			s.add(of+"tag "+w.Rules.Tags[tag].Name, present)
		}
	}
	return s.facts
}
