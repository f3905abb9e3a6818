package stats

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// Summary holds the same figures summed three ways.
type Summary struct {
	Abilities []Ability `json:"abilities"`
	Players   []Player  `json:"players"`
	Uses      []Use     `json:"uses"`

	showsWalking bool
}

// Source is an ability or, where none is known to be behind it, an effect.
type Source struct {
	Ability string `json:"ability,omitempty"`
	Effect  string `json:"effect,omitempty"`
}

func (s Source) String() string {
	if s.Effect != "" {
		return s.Effect + " (effect)"
	}
	return s.Ability
}

// Who is a player, a unit's entities that no player owns if Entity is 0, or the server if Name is empty too.
type Who struct {
	Name   string        `json:"player"`
	Entity core.EntityID `json:"entity"`
}

type Ability struct {
	Source
	Figures
}

type Player struct {
	Who
	Unit string `json:"unit"`
	Figures
	DamageTaken core.Value `json:"damageTaken"`
	Kills       int64      `json:"kills"`
	Deaths      int64      `json:"deaths"`
	// Summons is how many it has summoned.
	Summons int64 `json:"summons,omitempty"`
	// Walked is the distance that its motor took it.
	Walked core.Value `json:"walked,omitempty"`
}

// Use is what one player did with one source.
type Use struct {
	Who
	Source
	Figures
}

type Figures struct {
	Casts    int64            `json:"casts"`
	Refused  int64            `json:"refused"`
	Reasons  map[string]int64 `json:"reasons"`
	Damage   core.Value       `json:"damage"`
	Absorbed core.Value       `json:"absorbed"`
	Healing  core.Value       `json:"healing"`
	// Uptime is UpTicks over PresentTicks.
	Uptime       core.Value `json:"uptime"`
	UpTicks      int64      `json:"upTicks"`
	PresentTicks int64      `json:"presentTicks"`
}

func (f *Figures) refuse(reason string, n int64) {
	f.Refused += n
	f.Reasons[reason] += n
}

// add leaves out the uptime.
func (f *Figures) add(more *Figures) {
	f.Casts += more.Casts
	for reason, n := range more.Reasons {
		f.refuse(reason, n)
	}
	f.Damage = f.Damage.Add(more.Damage)
	f.Absorbed = f.Absorbed.Add(more.Absorbed)
	f.Healing = f.Healing.Add(more.Healing)
}

func (f *Figures) addUptime(up, present int64) {
	f.UpTicks += up
	f.PresentTicks += present
	if f.PresentTicks > 0 {
		f.Uptime = core.Value(f.UpTicks).Div(core.Value(f.PresentTicks))
	}
}

func noFigures() Figures { return Figures{Reasons: map[string]int64{}} }

func compareSources(a, b Source) int {
	return cmp.Or(cmp.Compare(a.Effect, b.Effect), cmp.Compare(a.Ability, b.Ability))
}

// compareWho puts players first, in the order that they came.
func compareWho(a, b Who) int {
	return cmp.Or(cmp.Compare(a.Entity-1, b.Entity-1), cmp.Compare(a.Name, b.Name))
}

// Summary sums up what has been added.
func (c *Counter) Summary() *Summary {
	s := &Summary{Abilities: []Ability{}, Players: []Player{}, Uses: []Use{}, showsWalking: c.hasMotor}
	totals := map[Source]*Figures{}
	slices.SortFunc(c.actors, func(a, b *actor) int { return compareWho(a.Who, b.Who) })
	for _, a := range c.actors {
		p := a.Player
		p.Figures = noFigures()
		p.addUptime(a.overall.UpTicks, a.present)
		for _, source := range slices.SortedFunc(maps.Keys(a.uses), compareSources) {
			u := Use{Who: a.Who, Source: source, Figures: noFigures()}
			if totals[source] == nil {
				totals[source] = new(noFigures())
			}
			for _, sum := range []*Figures{&u.Figures, totals[source]} {
				sum.add(&a.uses[source].Figures)
				sum.addUptime(a.uses[source].UpTicks, a.present)
			}
			p.add(&u.Figures)
			s.Uses = append(s.Uses, u)
		}
		tookPart := len(a.uses) > 0 || p.DamageTaken > 0 || p.Deaths > 0 || p.Walked > 0
		playerWasThere := a.Entity != 0 && a.present > 0
		if tookPart || playerWasThere {
			s.Players = append(s.Players, p)
		}
	}
	for _, source := range slices.SortedFunc(maps.Keys(totals), compareSources) {
		s.Abilities = append(s.Abilities, Ability{source, *totals[source]})
	}
	return s
}
