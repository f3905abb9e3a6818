package ruleset

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// leastPauseSeconds leaves clients the time to show a result, and bots to check their state, before a room closes.
const leastPauseSeconds = 2

// compileMatch comes after the rest of the rules and the room.
func (l *loader) compileMatch(root *node, game *Game) {
	n := root.get("match")
	if !n.is(mapNode) {
		l.checkMatchRecipients(root)
		return
	}
	m := &rules.Match{
		Players: n.get("players").whole(),
		Ready:   n.get("ready").on(),
		Rounds:  n.get("rounds").whole(),
		Score:   l.attribute(n.get("score")),
		Terms:   l.compileTerms(n),
	}
	for _, team := range game.PlayerTeams {
		m.Teams = append(m.Teams, rules.TeamID(l.teams.ids[team]))
	}
	for _, objective := range n.get("objectives").entries() {
		l.compileObjective(m, objective)
	}
	l.compileRespawn(m.Terms, n, game)
	l.rules.Match = m
	l.checkMatch(root, game)
}

func (l *loader) compileTerms(n *node) *rules.Terms {
	t := &rules.Terms{
		ReadyTime: l.ticks(n.get("readyTime"), 1),
		Countdown: l.ticks(n.get("countdown"), 0),
		Pause:     max(l.ticks(n.get("pause"), 0), 1),
		Time:      l.ticks(n.get("time"), 1),
		TimeUp:    rules.TimeUp(n.get("timeUp").whole()),
		Closes:    n.get("after").word() == "close",
		Win:       l.matchCondition(n.get("win")),
		Lose:      l.matchCondition(n.get("lose")),
	}
	if t.Closes && t.Pause < rules.Tick(leastPauseSeconds*l.rules.TickRate) {
		l.fault(n.get("pause"), "pause must be at least %ds in a room that closes after it, or slow clients would miss the result", leastPauseSeconds)
	}
	for _, kept := range n.get("keep").entries() {
		name := kept.word()
		if l.abilities.has(name) {
			t.KeptAbilities = append(t.KeptAbilities, rules.AbilityID(l.abilities.ids[name]))
		}
		if l.attributes.has(name) {
			t.KeptAttrs = append(t.KeptAttrs, rules.AttrID(l.attributes.ids[name]))
		} else if name != "" && !l.abilities.has(name) {
			l.lookUp(newNamespace("attribute or ability", slices.Concat(l.attributes.names, l.abilities.names)...), kept, name)
		}
	}
	return t
}

// matchCondition compiles one that must be able to change, and only with the world.
func (l *loader) matchCondition(n *node) rules.Program {
	p := l.condition(n)
	_, constant := p.Const()
	switch {
	case constant:
		l.fault(n, "%s never changes, and a condition counts only when it becomes true", n.key)
	case p.Uses(rules.OpRandom):
		l.fault(n, "%s cannot roll: have an ability roll into an attribute, and ask that", n.key)
	case p.Uses(rules.OpCalc):
		l.fault(n, "%s cannot call Go code: end the match from a hook, with World.EndMatch", n.key)
	case p.Uses(rules.OpCaller):
		l.fault(n, "%s has no caller and no event to read", n.key)
	}
	return p
}

func (l *loader) compileObjective(m *rules.Match, n *node) {
	if len(m.Objectives) == rules.MaxObjectives {
		l.fault(n, "a match has at most %d objectives", rules.MaxObjectives)
	}
	objective := rules.Objective{Name: n.key, Text: cmp.Or(n.get("text").word(), n.key), Target: l.tag(n.get("target"))}
	goal := rules.Goal{Done: l.matchCondition(n.get("done")), Reach: n.get("reach").value()}
	switch {
	case n.has("done"):
		l.forbid(n, "cannot go with done: give only one of them", "reach")
	case n.lacks("target"):
		l.fault(n, `objective %s needs the key "done" or "target"`, n.key)
	case n.lacks("reach") && objective.Target != rules.None:
		text := fmt.Sprintf("enemies(%q) == 0", n.get("target").text)
		goal.Done = l.condition(&node{place: n.place, kind: scalarNode, key: "done", text: text})
	}
	m.Objectives, m.Terms.Goals = append(m.Objectives, objective), append(m.Terms.Goals, goal)
}

// compileRespawn also settles lateJoin, whose default keeps a player who stays dead from coming back as a new one.
func (l *loader) compileRespawn(t *rules.Terms, n *node, game *Game) {
	respawn := n.get("respawn")
	t.StaysDead = strings.EqualFold(respawn.word(), "never")
	isFlag := slices.Contains([]string{"true", "false", "yes", "no", "on", "off"}, strings.ToLower(respawn.word()))
	if isFlag {
		l.fault(respawn, `respawn must be a time, such as 5s, or "never"`)
	} else if !t.StaysDead {
		t.Respawn = l.timing(respawn, 1)
	}
	if l.rules.Life == rules.None && n.has("respawn") {
		l.fault(respawn, `respawn makes no sense in a game with no "death"`)
	}
	unitStaysDead := slices.ContainsFunc(game.Players, func(unit string) bool {
		return l.units.has(unit) && l.rules.Units[l.units.ids[unit]].Respawn == 0
	})
	t.LateJoin = rules.LateJoin(n.get("lateJoin").whole())
	deathLasts := t.StaysDead || len(t.Respawn) == 0 && unitStaysDead && l.rules.Life != rules.None
	if !n.has("lateJoin") && deathLasts {
		t.LateJoin = rules.LateWaits
	}
}

func (l *loader) checkMatch(root *node, game *Game) {
	n, m := root.get("match"), l.rules.Match
	if m.Players > game.Seats && game.Seats > 0 {
		l.fault(n.get("players"), "the match needs %d players, and a room has only %d seats", m.Players, game.Seats)
	}
	if !m.Ready {
		l.forbid(n, `makes sense only with "ready: true"`, "readyTime")
	}
	if n.lacks("time") {
		l.forbid(n, `makes sense only with a "time"`, "timeUp")
	}
	if m.Rounds == 1 {
		l.forbid(n, "makes sense only with more than one round", "keep")
	}
	if n.lacks("win") && n.lacks("lose") && n.lacks("time") && n.get("objectives").idle() {
		l.warn(n, "only Go code or a forfeit can end this match: give it win, lose, objectives or time")
	}
	l.checkScore(n)
	l.checkMatchNames(root)
	l.checkMatchReads(root, n)
	for _, owner := range []*node{n, n.get("team")} {
		l.checkMatchEntity(owner)
	}
	for _, key := range []string{"win", "lose"} {
		l.checkAsker(n.get(key), map[string]rules.Program{"win": m.Terms.Win, "lose": m.Terms.Lose}[key])
	}
	for i, objective := range n.get("objectives").entries() {
		l.checkAsker(objective.get("done"), m.Terms.Goals[i].Done)
	}
}

func (l *loader) checkScore(match *node) {
	score, attr := match.get("score"), l.rules.Match.Score
	switch {
	case attr == rules.None:
	case match.get("team").get("attributes").get(score.text) == nil:
		l.fault(score, `the score must be a side's own: add "team: {attributes: {%s: 0}}" to the match, and raise it with "to: team"`, score.text)
	case l.rules.Attributes[attr].Visibility != rules.Everyone:
		l.fault(score, "every client is told the scores, so %s must be visible to everyone", score.text)
	}
}

// checkMatchEntity looks at what the match, or a side, is given.
func (l *loader) checkMatchEntity(owner *node) {
	for _, start := range owner.get("attributes").entries() {
		if id, ok := l.attributes.ids[start.key]; ok && rules.AttrID(id) == l.rules.Life {
			l.fault(start, "the %s cannot die, so it cannot have %s", owner.key, start.key)
		}
	}
	for _, grant := range owner.get("abilities").entries() {
		name := grant.get("ability").word()
		if id, ok := l.abilities.ids[name]; ok && l.rules.Abilities[id].Requestable() {
			l.fault(grant, "nobody can use %s for the %s: make it passive or triggered, or serverOnly for Go code", name, owner.key)
		}
	}
}

// checkAsker finds a condition that reads a team as if it were a player.
func (l *loader) checkAsker(n *node, p rules.Program) {
	m := l.rules.Match
	team := l.rules.Units[l.units.ids[rules.MatchTeamUnit]]
	for _, in := range p {
		ofAsker := in.Op == rules.OpAttr && in.Of <= rules.Aim
		has := slices.ContainsFunc(team.Attributes, func(s rules.Start) bool { return int64(s.Attr) == in.Arg })
		if ofAsker && !has && len(m.Teams) > 0 && n != nil {
			l.fault(n, `%s is asked of a team, which has no %s: count players with allies("Tag"), or give the team an attribute`,
				n.key, l.attributes.names[in.Arg])
		}
	}
}
