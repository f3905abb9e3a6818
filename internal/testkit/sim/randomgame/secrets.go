package randomgame

import "slices"

// A secret is the value of Secret or Purse. It flows into Stash, which only the
// server sees, or from an entity's Purse into its own Savings, and nowhere else.
// It travels as secretValue, which no other rule reads, and as the Magnitude of
// the rules in this file, which lead only to each other.
const (
	secretValue = "Hush"
	secretEvent = "Whisper"
)

// secret returns a formula whose value is above 0, so that no shield ever soaks it up.
func (g *generator) secret() string {
	return pick(g, "source.Secret", "target.Secret", "source.Purse", "target.Purse", "source.Secret + source.Purse") + " + 1"
}

func (g *generator) addSecrets() {
	adding := func(attribute string, amount any) list { return list{table{"attribute": attribute, "add": amount}} }
	carried := pick(g, "caller.Magnitude", "caller.Magnitude", "caller."+secretValue, g.secret())
	live := list{table{"attribute": "Stash", "add": carried, "capture": "live"}}
	lasting := func(e table) table {
		e["duration"] = g.duration(0.3, 1)
		g.maybe(e, "stacking", 0.3, table{"by": "target", "limit": 3})
		g.maybe(e, "loopCue", 0.3, g.cue())
		return e
	}
	g.effects[GiveSecret] = table{"modifiers": adding("Secret", "caller.Magnitude")}
	g.effects[GivePurse] = table{"modifiers": adding("Purse", "caller.Magnitude")}
	g.effects["Hide"] = table{"modifiers": adding("Stash", carried), "cue": g.cue()}
	g.effects["Save"] = table{"modifiers": adding("Savings", "target.Purse"), "cue": g.cue()}
	g.effects["Tell"] = table{"modifiers": adding("Stash", carried), "events": list{table{"event": secretEvent, "to": pick(g, "target", "source")}}}
	g.effects["Hold"] = lasting(table{"modifiers": pick(g, adding("Stash", carried), live)})
	g.effects["Drip"] = lasting(table{"period": "200ms", "modifiers": pick(g, adding("Stash", carried), live), "periodCue": g.cue()})
	g.effects["Fuse"] = lasting(table{"onExpire": list{"Hide"}})
	g.effects["Ward"] = lasting(table{"shield": table{"attribute": "Stash", "amount": carried}})
	g.projectiles["Courier"] = table{"speed": 12, "radius": 2, "lifetime": "700ms", "onHit": list{pick(g, "Hide", "Fuse")}, "hitCue": g.cue()}
	g.areas["Cache"] = table{"shape": table{"sphere": 9}, "duration": "700ms", "period": "300ms", "team": "any", "onPulse": list{"Hide"}}
	// It runs with the magnitude of the event, and must not send another.
	g.abilities["Listen"] = table{"trigger": table{"event": secretEvent}, "cue": g.cue(), "effects": list{g.secretCause()}}
}

func (g *generator) secretCause() table {
	if g.chance(0.3) {
		return pick(g, table{"projectile": "Courier"}, table{"area": "Cache"})
	}
	return table{"effect": pick(g, "Hide", "Save", "Hold", "Drip", "Fuse", "Ward")}
}

func (g *generator) secretAction(where place) table {
	a := g.secretCause()
	if g.chance(0.3) {
		a = pick(g, table{"event": secretEvent}, table{"effect": "Tell"})
	}
	a["magnitude"], a["values"] = g.secret(), table{secretValue: g.secret()}
	g.addRecipients(a, where)
	return a
}

// hidesSecrets reports whether each attribute that a secret flows into is still kept from clients.
func (g Game) hidesSecrets() bool {
	return !slices.ContainsFunc([]string{"Secret", "Stash", "Purse", "Savings"}, func(name string) bool {
		return g.Value("attributes", name) != nil && g.Value("attributes", name, "visible") == nil
	})
}
