package gametest

type command struct {
	name string
	// params are checked by the parser. One in [ ] may be left out, and one with ... repeated.
	params string
	run    func(*runner, arguments) error
}

var commands = []command{
	{"join", "NAME [TIME]", (*runner).join},
	{"connect", "NAME [TIME]", (*runner).connect},
	{"delay", "CLIENT TIME", (*runner).delay},
	{"stall", "CLIENT up|down TIME", onEnds(stall)},
	{"cut", "CLIENT up|down|both", onEnds(cut)},
	{"notice", "CLIENT client|server|both", onEnds(notice)},
	{"redial", "CLIENT", (*runner).redial},
	{"prediction", "CLIENT on|off", inFrame((*runner).prediction)},
	{"cast", "CLIENT ABILITY [TARGET...]", inFrame((*runner).cast)},
	{"stop", "CLIENT ABILITY", inFrame((*runner).stop)},
	{"move", "CLIENT POINT", inFrame((*runner).move)},

	{"spawn", "NAME UNIT POINT", (*runner).spawn},
	{"despawn", "ENTITY", (*runner).despawn},
	{"apply", "ENTITY EFFECT [ENTITY]", (*runner).apply},
	{"remove", "ENTITY EFFECT", (*runner).remove},
	{"grant", "ENTITY ABILITY", (*runner).grant},
	{"activate", "ENTITY ABILITY [TARGET...]", (*runner).activate},
	{"teleport", "ENTITY POINT", (*runner).teleport},

	{"mark", "NAME", (*runner).mark},
	{"run", "TIME", (*runner).runFor},
	{"until", "VIEW TICK", (*runner).until},
	{"await", "CLIENT EVENT", (*runner).await},
	{"settle", "", (*runner).settle},
	{"show", "VIEW ENTITY", (*runner).show},

	{"expect value", "VIEW ENTITY FACT VALUE", (*runner).expectValue},
	{"expect shown", "CLIENT ENTITY ATTRIBUTE NUMBER...", (*runner).expectShown},
	{"expect count", "CLIENT EVENT COUNT", (*runner).expectCount},
	{"expect order", "CLIENT EVENT EVENT...", (*runner).expectOrder},
	{"expect verdict", "REQUEST VERDICT", (*runner).expectVerdict},
	{"expect ran", "REQUEST at|after TICK", (*runner).expectRan},
	{"expect lead", "CLIENT COUNT", (*runner).expectLead},
}
