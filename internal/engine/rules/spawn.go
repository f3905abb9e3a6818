package rules

import "github.com/gasmirror/gasmirror/internal/engine/bin"

// MaxSpawnCount bounds how many one action spawns at one place.
const MaxSpawnCount = 256

// Bond says whether what is spawned is a summon, which serves its summoner and goes with it.
type Bond uint8

const (
	// BoundIfCast makes a summon of what comes of an ability that was asked for, or of a living summon.
	BoundIfCast Bond = iota
	Bound
	Unbound
)

// AtCap says what a spawn does once its source has as many as it may.
type AtCap uint8

const (
	// ReplaceSummons is Replace for a summon, and otherwise Refuse.
	ReplaceSummons AtCap = iota
	Replace
	Refuse
)

// Spawn is what an action of the kind SpawnUnits makes.
type Spawn struct {
	Unit   UnitID
	Team   TeamID // None is the source's
	Bond   Bond
	Spread Value // how far from the place each stands

	Count    Program
	Lifetime Program // in ticks; optional
	Cap      Program // optional
	AtCap    AtCap
	// Attributes take the place of the unit's starting values.
	Attributes []StartFormula
}

type StartFormula struct {
	Attr  AttrID
	Value Program
}

// EachFormula visits nothing for a nil Spawn.
func (s *Spawn) EachFormula(visit func(*Program)) {
	if s == nil {
		return
	}
	all(visit, &s.Count, &s.Lifetime, &s.Cap)
	each(s.Attributes, func(start *StartFormula) { visit(&start.Value) })
}

// strip leaves the cap, which tells a client whom a spawn may replace.
func (s *Spawn) strip(hide func(*Program)) {
	if s == nil {
		return
	}
	s.Count, s.Lifetime, s.Attributes = nil, nil, nil
	hide(&s.Cap)
}

func (c *codec) spawn(a *Action) {
	if c.Reading() {
		a.Spawn = new(Spawn)
	}
	s := a.Spawn
	bin.Index(c.Coder, &s.Unit, len(c.r.Units))
	bin.Range(c.Coder, &s.Team, None, TeamID(len(c.r.Teams)-1))
	bin.Range(c.Coder, &s.Bond, 0, Unbound)
	bin.Range(c.Coder, &s.AtCap, 0, Refuse)
	c.height(&s.Spread)
	all(c.program, &s.Count, &s.Lifetime, &s.Cap)
	list(c, &s.Attributes, MaxAttributes, func(start *StartFormula) {
		c.attr(&start.Attr)
		c.program(&start.Value)
	})
}
