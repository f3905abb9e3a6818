package wire

import "github.com/gasmirror/gasmirror/internal/engine/core"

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
	if fx.Values.Set == 0 {
		return
	}
	client := r.deriver.Rules
	def := &client.Effects[fx.Def]
	if len(def.OnExpire) > 0 && owned && fx.Key.Entity == fx.Key.Target {
		return // its actions inherit them all, and this client predicts those
	}
	read := def.Lifesteal.Share.CallerReads()
	for _, m := range def.Modifiers {
		if m.Live && core.Sees(client, m.Attr, owned) {
			read |= m.Magnitude.CallerReads()
		}
	}
	if owned {
		for _, change := range def.Cooldowns {
			read |= change.Ticks.CallerReads() | change.Share.CallerReads()
		}
	}
	fx.Values.Hide(^read)
}
