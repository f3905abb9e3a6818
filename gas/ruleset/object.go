package ruleset

import (
	"github.com/shopspring/decimal"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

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
	where := setting{cause: l.objectVertex(id), untied: "in the actions of a projectile or area"}
	o.OnHit = l.compileActions(n.get(onHit), where)
	where.noTarget = "onEnd"
	o.OnEnd = l.compileActions(n.get("onEnd"), where)
	o.LoopCue = l.cue(n.get("loopCue"))
	o.HitCue = l.cue(n.get("hitCue"))
	o.EndCue = l.cue(n.get("endCue"))
}

func (l *loader) compileArea(o *rules.Object, n *node) {
	o.Shape = compileShape(n.get("shape"))
	o.Lifetime = l.ticks(n.get("duration"), 1)
	o.Period = l.period(n.get("period"))
	o.PulseOnStart = n.get("onStart").on()
	if n.lacks("period") && !o.PulseOnStart && n.get("onStart").is(scalarNode) {
		l.forbid(n, `never runs; give the area a period or "onStart: true"`, "onPulse")
	}
}

func (l *loader) compileProjectile(o *rules.Object, n *node) {
	o.Speed = n.get("speed").value()
	o.Radius = n.get("radius").value()
	o.Offset = n.get("offset").value()
	o.MaxHits = n.get("maxHits").whole()
	homing := n.get("homing")
	o.Homing = homing.on() || homing.is(mapNode)
	o.Turn = homing.get("turn").value()
	o.TurnGain = homing.get("turnGain").value()
	if o.Homing && o.MaxHits > 1 {
		l.forbid(n, "makes no sense in a homing projectile, which hits only its target", "maxHits")
	}
	o.Lifetime = l.ticks(n.get("lifetime"), 1)
	if reach := n.get("range"); reach.is(scalarNode) && o.Speed > 0 {
		o.Range = reach.value()
		ticks := (int64(reach.value())*int64(l.rules.TickRate) + int64(o.Speed) - 1) / int64(o.Speed)
		o.Lifetime = l.wholeTicks(reach, decimal.NewFromInt(ticks), 1)
	}
}
