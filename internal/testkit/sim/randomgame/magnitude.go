package randomgame

import "fmt"

// ranked lists the attributes that rules use freely. Each may follow, live or
// by a bound, only those before it, so that there is no cycle.
var ranked = []string{"Luck", "Birth", "Fame", "Power", "Armor", "Speed", "HealthMax", "Mana", "Health"}

// obscure is how many of ranked some client is not kept up to date on.
const obscure = 3

func (g *generator) attributes() table {
	mana := table{"min": 0, "max": pick[any](g, 100, list{120, "HealthMax"})}
	g.maybe(mana, "visible", 0.5, pick(g, "owner", "owner", "everyone"))
	return table{
		"Luck": table{"visible": "server"}, "Birth": table{"visible": "initial"}, "Fame": table{"visible": "others"},
		"Power": table{"min": -50, "max": 200}, "Armor": table{}, "Speed": table{"min": 0, "max": 12},
		"HealthMax": table{}, "Mana": mana, "Health": table{"min": 0, "max": "HealthMax"},
		"Secret": table{"visible": "server"}, "Stash": table{"visible": "server"},
		"Purse": table{"visible": "owner"}, "Savings": table{"visible": "owner"},
	}
}

// attribute favours those that fights are about.
func (g *generator) attribute() string {
	if g.likes("obscure attributes", 0.08) {
		return pick(g, ranked[:obscure]...)
	}
	return pick(g, "Health", "Health", "Health", "Mana", "Mana", "Power", "Armor", "Speed", "HealthMax")
}

// magnitude returns an amount between two numbers, in any form.
func (g *generator) magnitude(least, most float64) any {
	switch {
	case g.likes("formulas", 0.25):
		return g.formula(least, most, g.term)
	case g.likes("levels", 0.1):
		return list{g.number(least, most), g.number(least, most)}
	case g.likes("rolls", 0.06):
		return table{"min": least, "max": most}
	case g.likes("unpredicted amounts", 0.04):
		return table{"value": g.number(least, most), "predict": false}
	case g.likes("calculations", 0.02):
		return table{"calculation": calculation}
	}
	return g.number(least, most)
}

// timing is magnitude for seconds.
func (g *generator) timing(least, most float64) any {
	switch {
	case g.likes("timing formulas", 0.12):
		return g.formula(least, most, g.term)
	case g.likes("rolled timings", 0.06):
		return fmt.Sprintf("random(%v, %v)", least, most)
	case g.likes("levels", 0.1):
		return list{g.duration(least, most), g.duration(least, most)}
	}
	return g.duration(least, most)
}

// formula joins two terms at most, each of which is commonly 0 to 10.
func (g *generator) formula(least, most float64, term func() string) string {
	a, b := term(), term()
	joined := pick(g,
		a, a, a+" + "+b, a+" - "+b, a+" * "+b+" / 5", "min("+a+", "+b+")", "max("+a+", "+b+")",
		"abs("+a+")", "floor("+a+" / 3)", "ceil("+a+" / 3)",
		a+pick(g, " < ", " <= ", " > ", " >= ", " == ", " != ")+b+" ? 8 : 2",
		a+pick(g, " && ", " || ")+"!("+b+") ? 3 : 7",
	)
	if g.likes("division", 0.1) {
		joined = "10 / (" + a + ")"
	}
	return fmt.Sprintf("clamp(%v + (%s) * %.4f, %v, %v)", least, joined, (most-least)/10, least, most)
}

func (g *generator) term() string {
	if g.likes("calculations", 0.03) {
		return `calculation("` + calculation + `")`
	}
	return g.termOf(g.attribute(), g.attribute())
}

// termOf may read one attribute, of the source or of the target.
func (g *generator) termOf(source, target string) string {
	switch {
	case g.likes("caller values", 0.15):
		return pick(g, "caller."+Input, "caller.Magnitude", "event.magnitude")
	case g.likes("tags in formulas", 0.15):
		return fmt.Sprintf(`%s.has("%s") * 5`, pick(g, "source", "target"), g.stateQuery())
	case g.likes("rolls", 0.06):
		return "random(1, 9)"
	case g.likes("levels", 0.1):
		return pick(g, "level", "byLevel(2, 5, 9)")
	case target == "" || g.chance(0.5):
		return scaled("source", source)
	}
	return scaled("target", target)
}

func scaled(whose, attribute string) string {
	if attribute == "Health" || attribute == "HealthMax" || attribute == "Mana" {
		return whose + "." + attribute + " * 0.1"
	}
	return whose + "." + attribute
}
