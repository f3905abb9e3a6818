package explain

import (
	"fmt"

	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// spawnFormula tells a spawn's count, lifetime, cap or starting value, unless it is a constant.
func (t *tracer) spawnFormula(s *span, f *core.Evaluated) {
	label := "count"
	switch index := core.Salt(f.Index); {
	case index == core.SpawnLifetime:
		label = "lifetime in ticks"
	case index == core.SpawnCap:
		label = "cap"
	case index >= core.SpawnAttribute:
		start := t.w.Rules.Actions[f.Key.Action].Spawn.Attributes[index-core.SpawnAttribute]
		label = "starting " + t.attr(start.Attr)
	}
	s.at.attach(t.unlessPlain(label, f)...)
}

func (t *tracer) spawned(s *span, ev *core.Event) {
	e := t.w.Entity(ev.Entity)
	if !e.ID.Spawned() {
		return
	}
	unit := t.w.Rules.Units[e.Unit].Name
	text := fmt.Sprintf("spawned %s %d at %s", unit, e.ID, point(e.Position))
	if e.Summoner != 0 {
		text += ", as a summon of " + t.who(e.Summoner)
	}
	if until := e.Private.Stay.Until; until != 0 {
		text += ", for " + t.time(until-t.w.Tick)
	}
	s.story.highlight("spawned %s", unit)
	s.at.add(Spawn, "%s", text).about(e.ID, unit)
}

func (t *tracer) capped(s *span, f core.Capped) {
	unit := t.w.Rules.Units[f.Unit].Name
	if f.Refused == 0 {
		s.at.add(Spawn, "the cap is %d of %s, so the oldest make room", f.Cap, unit)
	} else {
		s.at.add(Refused, "%d of %s did not spawn: the cap is %d", f.Refused, unit, f.Cap)
	}
}

var dismissals = map[core.Dismissal]string{
	core.OverCap:      ", to keep within the cap",
	core.LifetimeOver: ", whose time was up",
	core.CorpseOver:   ", whose corpse had lain its time",
	core.SummonerDied: ", as its summoner died",
	core.SummonerLeft: ", as its summoner left",
	core.Cleared:      ", as the server cleared the world",
}

func (t *tracer) dismissed(in *span, f core.Dismissed) {
	at := in.spot
	if f.Why == core.SummonerDied {
		at = t.death
	}
	if f.Why == core.ByAction {
		at.story.highlight("removed %s", t.who(f.Entity.ID))
	}
	at.at.add(Spawn, "removed %s%s", t.who(f.Entity.ID), dismissals[f.Why]).about(f.Entity.ID, "")
}
