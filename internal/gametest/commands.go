package gametest

type command struct {
	name string
	// params are checked by the parser; see grammar.go.
	params string
	turn   turn
	run    func(*runner, arguments) error
}

var commands = []command{
	{"join", "NAME [UNIT] [POINT] [TIME] [team TEAM] [facing TARGET]", atOnce, (*runner).join},
	{"leave", "CLIENT", byClient, (*runner).leave},
	{"cast", "ENTITY ABILITY [TARGET...]", byClient, (*runner).cast},
	{"stop", "ENTITY ABILITY", byClient, (*runner).stop},
	{"release", "ENTITY ABILITY [TARGET...]", byClient, (*runner).release},
	{"cancel", "ENTITY ABILITY", byClient, (*runner).cancel},
	{"walk", "ENTITY TARGET", byClient, (*runner).walk},
	{"halt", "ENTITY", byClient, (*runner).halt},
	{"ready", "CLIENT [on|off]", byClient, (*runner).ready},
	{"bot", "CLIENT [on|off]", byClient, (*runner).bot},

	{"spawn", "NAME UNIT [POINT] [team TEAM] [facing TARGET]", byServer, (*runner).spawn},
	{"despawn", "ENTITY", byServer, (*runner).despawn},
	{"set", "ENTITY ATTRIBUTE NUMBER", byServer, (*runner).set},
	{"apply", "ENTITY EFFECT [ENTITY]", byServer, (*runner).apply},
	{"remove", "ENTITY EFFECT", byServer, (*runner).remove},
	{"grant", "ENTITY ABILITY [COUNT]", byServer, (*runner).grant},
	{"signal", "ENTITY TAG [NUMBER] [from ENTITY]", byServer, (*runner).signal},
	{"activate", "ENTITY ABILITY [TARGET...]", byServer, (*runner).activate},
	{"teleport", "ENTITY TARGET [facing TARGET]", byServer, (*runner).teleport},
	{"face", "ENTITY TARGET", byServer, (*runner).face},
	{"name", "NAME UNIT [near TARGET]", atOnce, (*runner).name},

	{"wait", "TIME", atOnce, (*runner).waitFor},
	{"wait until", "CONDITION [within TIME]", atOnce, (*runner).waitUntil},
	{"expect", "CONDITION [for TIME]", atOnce, (*runner).expect},
	{"show", "[VIEW] ENTITY", atOnce, (*runner).show},

	// The rest is for tests of prediction and of bad connections.
	{"connect", "NAME [UNIT] [POINT] [TIME] [team TEAM] [facing TARGET]", atOnce, (*runner).connect},
	{"delay", "CLIENT TIME", atOnce, (*runner).delay},
	{"stall", "CLIENT up|down TIME", atOnce, onEnds(stall)},
	{"cut", "CLIENT up|down|both", atOnce, onEnds(cut)},
	{"notice", "CLIENT client|server|both", atOnce, onEnds(notice)},
	{"redial", "CLIENT", atOnce, (*runner).redial},
	{"prediction", "CLIENT on|off", byClient, (*runner).prediction},
	{"move", "CLIENT POINT", byClient, (*runner).move},

	{"mark", "NAME", atOnce, (*runner).mark},
	{"run", "TIME", atOnce, (*runner).runFor},
	{"until", "VIEW TICK", atOnce, (*runner).until},
	{"await", "CLIENT EVENT", atOnce, (*runner).await},
	{"settle", "", atOnce, (*runner).settle},

	{"expect value", "VIEW ENTITY FACT VALUE", atOnce, (*runner).expectValue},
	{"expect shown", "CLIENT ENTITY ATTRIBUTE NUMBER...", atOnce, (*runner).expectShown},
	{"expect count", "CLIENT EVENT COUNT", atOnce, (*runner).expectCount},
	{"expect order", "CLIENT EVENT EVENT...", atOnce, (*runner).expectOrder},
	{"expect verdict", "REQUEST VERDICT", atOnce, (*runner).expectVerdict},
	{"expect ran", "REQUEST at|after TICK", atOnce, (*runner).expectRan},
	{"expect lead", "CLIENT COUNT", atOnce, (*runner).expectLead},
}
