package viewer

import (
	"math"
	"slices"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// trail writes a Path.
type trail struct{ last [5]int64 }

func (t *trail) follow(path *Path, tick int64, pose core.Pose) {
	at := pointOf(pose.Position)
	yaw := math.Atan2(pose.Facing.X.Float64(), pose.Facing.Z.Float64()) * 180 / math.Pi
	now := [5]int64{tick, at.x, at.y, at.z, int64(math.Round(yaw))}
	if len(*path) > 0 && slices.Equal(now[1:], t.last[1:]) {
		return
	}
	for i := range now {
		*path = append(*path, now[i]-t.last[i])
	}
	t.last = now
}

// track follows one entity from segment to segment.
type track struct {
	*Entity         // nil between segments
	since     int64 // its first tick
	open      []openSpan
	path      []move.Waypoint // as of the last tick
	thought   Thought
	rethinkAt core.Tick
}

// openSpan is a bar that went on in the last tick.
type openSpan struct {
	Span
	cause core.Activation
}

func (t *track) observe(w *core.World, e *core.Entity, segmentFrom int64) {
	tick := int64(w.Tick)
	if t.Entity == nil {
		t.Entity = &Entity{Identity: Identity{ID: uint32(e.ID), Unit: int(e.Unit), Team: int(e.Team)}, From: tick, Values: make([][]float64, len(e.Attrs))}
	}
	t.To, t.Summoner = tick+1, uint32(e.Summoner)
	t.follow(&t.Path, tick, e.Pose)
	t.followRoute(tick, e.Walk.Path)
	t.followTeam(tick, int(e.Team))
	for attr, has := range w.Rules.Units[e.Unit].Has {
		values, now := t.Values[attr], e.Attrs[attr].Current.Float64()
		changed := values == nil || values[len(values)-1] != now
		if has && changed && !w.Rules.Match.Keeps(rules.AttrID(attr)) {
			t.Values[attr] = append(values, float64(tick-segmentFrom), now)
		}
	}
	for _, run := range e.Running {
		t.extend(w, &Span{Kind: "running", Def: int(run.Ability), ID: uint32(run.Seq), Due: int64(run.End)}, run.Start, core.Activation{Entity: e.ID, Seq: run.Seq})
	}
	for i := range e.Effects {
		fx := &e.Effects[i]
		t.extend(w, &Span{
			Kind: "effect", Def: int(fx.Def), ID: uint32(core.Mix(w.EffectIdentity(fx), uint64(fx.Start))), Due: int64(fx.End),
			Count: fx.Stacks, Inhibited: fx.Inhibited, Source: uint32(fx.Key.Entity),
		}, fx.Start, fx.Key.Activation)
	}
	for _, cd := range e.Cooldowns {
		t.extend(w, &Span{Kind: "cooldown", Def: int(cd.Tag), Due: int64(cd.End)}, cd.End-cd.Length, core.Activation{})
	}
	for _, c := range e.Charges {
		t.extend(w, &Span{Kind: "charges", Def: int(c.Ability), Due: int64(c.Next), Count: c.Spent}, c.Next-c.Length, core.Activation{})
	}
	if e.Dead {
		t.extend(w, &Span{Kind: "dead", Due: int64(e.RespawnAt)}, w.Tick, core.Activation{})
	}
	t.closeSpans(tick + 1)
}

func (t *track) followTeam(tick int64, team int) {
	if team == t.Team {
		return
	}
	if t.Teams == nil {
		t.Teams = []int64{t.From, int64(t.Team)}
	}
	t.Team, t.Teams = team, append(t.Teams, tick, int64(team))
}

// extend notes that a bar covers this tick. Its start counts only for what was under way when the track began.
func (t *track) extend(w *core.World, now *Span, start core.Tick, cause core.Activation) {
	tick := int64(w.Tick)
	i := slices.IndexFunc(t.open, func(s openSpan) bool {
		restarted := s.Kind == "cooldown" && now.Due > s.Due
		same := s.ID == now.ID && s.Def == now.Def && s.Kind == now.Kind
		unchanged := s.Count == now.Count && s.Inhibited == now.Inhibited
		return same && unchanged && !restarted
	})
	if i < 0 {
		now.From = tick
		if t.since == tick {
			now.From = max(min(int64(start), tick), 0)
		}
		i = len(t.open)
		t.open = append(t.open, openSpan{Span: *now})
	}
	s := &t.open[i]
	s.To, s.Due, s.Source = tick+1, now.Due, now.Source
	if s.cause != cause {
		s.cause, s.GUID = cause, guidText(w.GUID(cause))
	}
}

// closeSpans ends the bars that stop short of a tick.
func (t *track) closeSpans(before int64) {
	t.open = slices.DeleteFunc(t.open, func(s openSpan) bool {
		if s.To >= before {
			return false
		}
		s.Due = 0
		t.Spans = append(t.Spans, s.Span)
		return true
	})
}

// cut returns the entity's part of the segment that ends at a tick.
func (t *track) cut(to int64) *Entity {
	t.closeSpans(to)
	e := t.Entity
	for _, s := range t.open {
		s.Open = true
		e.Spans = append(e.Spans, s.Span)
	}
	t.Entity = nil
	return e
}

func guidText(guid uuid.UUID) string {
	if guid == uuid.Nil {
		return ""
	}
	return guid.String()
}
