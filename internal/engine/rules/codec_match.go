package rules

import "github.com/gasmirror/gasmirror/internal/engine/bin"

// match is an appendix.
func (c *codec) match() {
	if c.Reading() {
		c.r.Match = new(Match)
	}
	m := c.r.Match
	if m == nil {
		return
	}
	list(c, &m.Teams, MaxEntries, func(team *TeamID) { bin.Range(c.Coder, team, 1, TeamID(len(c.r.Teams)-1)) })
	bin.Range(c.Coder, &m.Players, 1, MaxEntries)
	bin.Range(c.Coder, &m.Rounds, 1, MaxEntries)
	bin.Range(c.Coder, &m.Score, None, AttrID(len(c.r.Attributes)-1))
	list(c, &m.Objectives, MaxObjectives, func(o *Objective) {
		all(c.name, &o.Name, &o.Text)
		bin.Range(c.Coder, &o.Target, None, TagID(len(c.r.Tags)-1))
	})
	hasTerms := m.Terms != nil
	c.Flags(&m.Ready, &hasTerms)
	if !hasTerms {
		return
	}
	if c.Reading() {
		m.Terms = &Terms{Goals: make([]Goal, len(m.Objectives))}
	}
	c.terms(m.Terms)
}

func (c *codec) terms(t *Terms) {
	all(c.ticks, &t.ReadyTime, &t.Countdown, &t.Pause, &t.Time)
	bin.Range(c.Coder, &t.TimeUp, 0, AllWin)
	bin.Range(c.Coder, &t.LateJoin, 0, LateRefused)
	c.Flags(&t.Closes, &t.StaysDead)
	all(c.program, &t.Win, &t.Lose, &t.Respawn)
	each(t.Goals, func(goal *Goal) {
		c.program(&goal.Done)
		c.height(&goal.Reach)
	})
	list(c, &t.KeptAttrs, MaxAttributes, c.attr)
	list(c, &t.KeptAbilities, MaxEntries, func(id *AbilityID) { bin.Index(c.Coder, id, len(c.r.Abilities)) })
}
