package wire

import (
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// project sets dst to what an audience is sent of e.
func (r *Replicator) project(dst, e *core.Entity, audience int) {
	r.world.Project(dst, e, audience == owner)
	dst.Carried = e.Carried || audience == others && r.still[e.ID]
	for i := range dst.Effects {
		r.trimValues(&dst.Effects[i], audience == owner)
	}
	for i := range dst.Parts {
		r.trimValues(&dst.Parts[i], audience == owner)
	}
}

// trimValues hides the caller values of an effect that an audience has no use for.
// Even a player's own input may be meant for a hidden attribute.
func (r *Replicator) trimValues(fx *core.Effect, owned bool) {
	client := r.deriver.Rules
	def := &client.Effects[fx.Def]
	if len(def.OnExpire) > 0 && owned && fx.Key.Entity == fx.Key.Target {
		return // its actions inherit them all, and this client predicts those
	}
	for i, name := range fx.Values.Names[:fx.Values.Count] {
		if !readsLater(client, def, int(name), owned) {
			fx.Values.Hide(i)
		}
	}
}

// readsLater reports whether a formula that an audience runs after an effect's application reads a caller value.
func readsLater(client *rules.Rules, def *rules.Effect, name int, owned bool) bool {
	for _, m := range def.Modifiers {
		if m.Live && core.Sees(client, m.Attr, owned) && m.Magnitude.Reads(name) {
			return true
		}
	}
	for _, change := range def.Cooldowns {
		if owned && (change.Ticks.Reads(name) || change.Share.Reads(name)) {
			return true
		}
	}
	return def.Lifesteal.Share.Reads(name)
}
