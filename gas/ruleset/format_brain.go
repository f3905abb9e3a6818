package ruleset

import "github.com/gasmirror/gasmirror/internal/engine/rules"

var route = listForm{of: vector(coordinate), most: rules.MaxRoute}

var brainForm = &record{name: "brain", keys: []key{
	optional("notice", &record{name: "notice", short: "range", keys: []key{
		required("range", size, "How near an enemy must be."),
		preset("sight", flag, "true", "Whether walls hide enemies from it."),
		optional("when", condition, "It notices only a target of whom this holds."),
	}}, "Whom it notices. With none it fights only those who hurt it."),
	optional("callAllies", size, "As a fight starts, allies in sight and this near take on its enemy too."),
	optional("leash", size, "Further than this from its home or its summoner, it gives up a fight and walks back."),
	preset("forget", duration, "10s", "How long it remembers an enemy that it does not notice, hit or feel."),
	required("rules", listForm{of: brainRuleForm, least: 1}, "In order of priority. The first that can act, does."),
}}

var brainRuleForm = newBrainRuleForm()

func newBrainRuleForm() *record {
	f := &record{name: "rule", oneOf: []string{"cast", "chase", "keepAway", "flee", "follow", "goTo", "patrol", "wander", "stand", "rules"}}
	destination := &eitherForm{want: "a tag or a point", scalar: dottedName, list: &listForm{of: coordinate, least: 3, most: 3}}
	f.keys = []key{
		optional("cast", plainName, "Uses this ability, after getting into range and sight."),
		optional("chase", size, "Gets this near, and in sight."),
		optional("keepAway", size, "Backs off if it is nearer than this."),
		optional("flee", size, "Runs this far away, and stays there."),
		optional("follow", size, "Catches up with its summoner if it is further than this."),
		optional("goTo", destination, "Goes to a point, or to the nearest enemy or ally with a tag, anywhere."),
		optional("patrol", route, "Walks round these points. Those of an entry of npcs take their place."),
		optional("wander", size, "Strolls to places this near its home."),
		optional("stand", flag, "Stands still and does nothing."),
		optional("rules", listForm{of: f, least: 1}, "A group of rules that share a condition."),
		optional("when", condition, "The rule acts only while this holds. Its target is whom the rule is about."),
		optional("on", wordForm{"enemy", "anyEnemy", "ally", "self", "summoner"},
			"Whom the rule is about. The default is its enemy, or for follow its summoner."),
		optional("within", size, "How near cast or goTo gets. The default is the ability's reach, or 1."),
		optional("hold", duration, "How long cast holds an ability that is held. The default is to the full."),
		optional("wait", duration, "How long patrol or wander stays at each place. The default is none, or for wander 2s."),
		optional("once", flag, "The patrol ends at its last point, which becomes its home."),
	}
	return f
}
