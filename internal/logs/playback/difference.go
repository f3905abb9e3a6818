package playback

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// Difference is the first thing in which a tick, run again, differs from its record.
type Difference struct {
	Tick core.Tick `json:"tick"`
	// Entity is 0, and Name empty, for what belongs to the room.
	Entity   core.EntityID `json:"entity"`
	Name     string        `json:"name"`
	Field    string        `json:"field"`
	Recorded string        `json:"recorded"`
	Replayed string        `json:"replayed"`
}

func (d *Difference) String() string {
	whose := "the room"
	if d.Entity != 0 {
		whose = fmt.Sprintf("%q (entity %d)", d.Name, d.Entity)
	}
	return fmt.Sprintf("tick %d, %s, %s: recorded %s, replayed %s", d.Tick, whose, d.Field, d.Recorded, d.Replayed)
}

// compareFacts returns nil if the two lists say the same.
func compareFacts(id core.EntityID, recorded, replayed []fact) *Difference {
	was, now := valuesOf(recorded), valuesOf(replayed)
	// Both in step, so that what only one has is not reported after its consequences.
	for i := range max(len(recorded), len(replayed)) {
		for _, facts := range [][]fact{recorded, replayed} {
			if i >= len(facts) {
				continue
			}
			field := facts[i].field
			if was[field] != now[field] {
				return &Difference{Entity: id, Field: field, Recorded: cmp.Or(was[field], absent), Replayed: cmp.Or(now[field], absent)}
			}
		}
	}
	return nil
}

func valuesOf(facts []fact) map[string]string {
	values := make(map[string]string, len(facts))
	for _, f := range facts {
		values[f.field] = f.value
	}
	return values
}

// compareWorlds is slow: it is for worlds that are known or suspected to differ.
func compareWorlds(recorded, replayed *core.World) *Difference {
	var ids, sources []core.EntityID
	for _, w := range []*core.World{recorded, replayed} {
		for _, e := range w.Entities {
			ids = append(ids, e.ID)
		}
		for _, o := range w.Objects {
			sources = append(sources, o.Key.Entity)
		}
	}
	slices.Sort(ids)
	slices.Sort(sources)
	for _, id := range slices.Compact(ids) {
		was, now := recorded.Entity(id), replayed.Entity(id)
		if was != nil && now != nil && codec.Diff(was, now) == "" {
			continue
		}
		if d := compareFacts(id, entityFacts(recorded.Rules, was), entityFacts(replayed.Rules, now)); d != nil {
			return d
		}
	}
	for _, id := range slices.Compact(sources) {
		if d := compareFacts(id, objectFacts(recorded, id), objectFacts(replayed, id)); d != nil {
			return d
		}
	}
	return compareFacts(0, roomFacts(recorded), roomFacts(replayed))
}

// compareVerdicts is for lists that are known to differ.
func compareVerdicts(r *rules.Rules, recorded, replayed []core.Event) *Difference {
	var ids []core.EntityID
	for _, ev := range slices.Concat(recorded, replayed) {
		ids = append(ids, ev.Entity)
	}
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		if d := compareFacts(id, verdictFacts(r, recorded, id), verdictFacts(r, replayed, id)); d != nil {
			return d
		}
	}
	return &Difference{Field: "order of verdicts", Recorded: askers(recorded), Replayed: askers(replayed)}
}

func verdictFacts(r *rules.Rules, verdicts []core.Event, id core.EntityID) []fact {
	l := factList{entries: map[string]int{}}
	for _, ev := range verdicts {
		if ev.Entity != id {
			continue
		}
		name := l.unique("verdict on " + r.Abilities[ev.Def].Name)
		verdict := "accepted"
		if ev.Kind == core.Refused {
			verdict = fmt.Sprintf("refused (%s)", gas.Reason(ev.Reason).String())
		}
		l.add(name, verdict)
		l.add(name+": activation", fmt.Sprintf("%012x", ev.Key.Seq))
		l.add(name+": arrived early by", fmt.Sprintf("%d ticks", ev.Early))
	}
	return l.facts
}

func askers(verdicts []core.Event) string {
	var list []string
	for i := range verdicts {
		list = append(list, fmt.Sprintf("%012x of entity %d", verdicts[i].Key.Seq, verdicts[i].Entity))
	}
	return strings.Join(list, ", ")
}
