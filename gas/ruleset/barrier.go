package ruleset

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

var barrierForm = &record{name: "barrier", oneOf: wallForm.oneOf, keys: append(slices.Clone(wallForm.keys),
	optional("require", requirement, "What the entity must meet for the wall to stand."),
)}

// compileBarrier returns nil for a unit or area with no wall.
func (l *loader) compileBarrier(n *node) *rules.Barrier {
	if !n.is(mapNode) {
		return nil
	}
	return &rules.Barrier{Wall: l.compileWall(n), Require: l.compileRequirement(n.get("require"))}
}

// compileAreaWall also sees to it that the area has a shape if it needs one.
func (l *loader) compileAreaWall(n *node) *rules.Barrier {
	l.forbid(n.get("wall"), "makes no sense in the wall of an area, which has no tags", "require")
	switch {
	case !n.lacks("shape"):
	case n.lacks("wall"):
		l.fault(n, `the area %s needs the key "shape", or "wall"`, n.key)
	default:
		l.forbid(n, "makes sense only with a shape", "onPulse", "period")
	}
	return l.compileBarrier(n.get("wall"))
}

func (l *loader) isSpeed(s rules.Start) bool { return s.Attr == l.rules.Speed }

// checkBarriers makes sure that every client can tell whether a wall stands.
func (l *loader) checkBarriers(units *node, game *Game) {
	var cooldowns []rules.TagID
	for i := range l.rules.Abilities {
		for _, cd := range l.rules.Abilities[i].Cooldowns {
			cooldowns = append(cooldowns, cd.Tag)
		}
	}
	for id, n := range units.entries() {
		b := l.rules.Units[id].Barrier
		if b == nil {
			continue
		}
		r := game.Replication[n.key]
		if r.Team == OnlyTeam || slices.Contains([]Relevance{OnlyOwner, Hidden, ServerOnly}, r.Relevance) {
			l.warn(n.get("wall"), "the replication of %s keeps it from some clients, who will walk and shoot into a wall that they lack", n.key)
		}
		if walks := slices.ContainsFunc(l.rules.Units[id].Attributes, l.isSpeed); walks && r.NoMovement {
			l.warn(n.get("wall"), "the replication of %s does not send its movement, so clients will have its wall in the wrong place", n.key)
		}
		l.checkWallCondition(n.get("wall").get("require"), b.Require.When, cooldowns)
		if l.rules.AnyIs(cooldowns, slices.Concat(b.Require.All, b.Require.Not)) {
			l.fault(n.get("wall").get("require"), "this asks for a cooldown's tag, which only an entity's owner is sent, so "+
				"the other clients could not tell whether the wall stands; have an effect grant a tag")
		}
	}
}
