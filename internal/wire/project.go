package wire

import (
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// project sets dst to what an audience is sent of e.
//
// An effect's caller values can be as secret as the attribute that they came
// from or went to, so only those that the audience has a use for are kept.
func (r *Replicator) project(dst, e *core.Entity, audience int) {
	r.world.Project(dst, e, audience == owner)
	dst.Carried = e.Carried || audience == others && r.still[e.ID]
	for i := range dst.Effects {
		fx := &dst.Effects[i]
		if fx.Values.Set == 0 {
			continue
		}
		keep, all := valuesReadLater(r.deriver.Rules, fx.Def, audience == owner), fx.Values
		fx.Values = core.Values{}
		for index, value := range all.Of {
			if (keep&all.Set)>>index&1 != 0 {
				fx.Values.Put(index, value)
			}
		}
	}
}

// valuesReadLater has a bit for each caller value that a client may read once an effect is on.
func valuesReadLater(client *rules.Rules, effect rules.EffectID, owned bool) (bits uint8) {
	def := &client.Effects[effect]
	if len(def.OnExpire) > 0 {
		return ^bits // its actions inherit them all
	}
	note := func(p rules.Program) {
		for _, in := range p {
			if in.Op == rules.OpCaller {
				bits |= 1 << in.Arg
			}
		}
	}
	note(def.Lifesteal.Share)
	for _, m := range def.Modifiers {
		if m.Live && core.Sees(client, m.Attr, owned) {
			note(m.Magnitude)
		}
	}
	if owned {
		for _, change := range def.Cooldowns {
			note(change.Ticks)
			note(change.Share)
		}
	}
	return bits
}
