package timeline

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/explain"
	"github.com/gasmirror/gasmirror/replay/internal/text"
)

// State is a world after a tick. All its times are ticks, and are left out where there is none.
type State struct {
	Tick    core.Tick   `json:"tick"`
	Seconds json.Number `json:"seconds"`
	// Scenes are the loaded ones, the main one first, in a game that has several.
	Scenes   []string `json:"scenes,omitempty"`
	Entities []Entity `json:"entities"`
	Objects  []Object `json:"objects"`
}

type Entity struct {
	ID         core.EntityID         `json:"entity"`
	Name       string                `json:"player"`
	Unit       string                `json:"unit"`
	Team       string                `json:"team,omitempty"`
	Position   Vec                   `json:"position"`
	Facing     Vec                   `json:"facing"`
	Motion     *Motion               `json:"motion,omitempty"`
	Walk       *Walk                 `json:"walk,omitempty"`
	Brain      *explain.Thought      `json:"brain,omitempty"`
	Dead       bool                  `json:"dead"`
	RespawnAt  core.Tick             `json:"respawnAt,omitempty"`
	Attributes []Attribute           `json:"attributes"`
	Tags       map[string]int32      `json:"tags"`
	Abilities  map[string]int        `json:"abilities"` // levels
	Effects    []Work                `json:"effects"`
	Running    []Work                `json:"running"`
	Waiting    []Work                `json:"waiting"`
	Cooldowns  []Work                `json:"cooldowns"`
	Charges    []Work                `json:"charges"`
	Memory     map[string]core.Value `json:"memory"`
}

type Motion struct {
	To  Vec       `json:"to"`
	End core.Tick `json:"end"`
}

type Attribute struct {
	Name    string     `json:"name"`
	Base    core.Value `json:"base"`
	Current core.Value `json:"current"`
}

// Work is an effect, a running ability, a waiting request, a cooldown or spent charges.
type Work struct {
	Name       string        `json:"name"`
	GUID       uuid.UUID     `json:"guid,omitzero"`
	Source     core.EntityID `json:"source,omitempty"`
	SourceName string        `json:"sourceName,omitempty"`
	Level      int           `json:"level,omitempty"`
	Stacks     int           `json:"stacks,omitempty"`
	Spent      int           `json:"spent,omitempty"`
	Start      core.Tick     `json:"start,omitempty"`
	Next       core.Tick     `json:"next,omitempty"`
	End        core.Tick     `json:"end,omitempty"`
	Modifiers  []Modifier    `json:"modifiers,omitempty"`
	Shield     core.Value    `json:"shield,omitempty"`
	Inhibited  bool          `json:"inhibited,omitempty"`
}

// Modifier has the magnitude of one stack.
type Modifier struct {
	Attribute string     `json:"attribute"`
	Op        string     `json:"op"`
	Magnitude core.Value `json:"magnitude"`
}

// Object is a projectile or an area.
type Object struct {
	Work
	Position Vec `json:"position"`
	Facing   Vec `json:"facing"`
}

// StateOf describes the entities that players name, or all, with their objects.
func StateOf(w *core.World, names Names, players []string) *State {
	s := &State{Tick: w.Tick, Seconds: text.Clock(w.Rules.TickRate).Seconds(w.Tick), Entities: []Entity{}, Objects: []Object{}}
	if len(w.Rules.Scenes) > 1 {
		s.Scenes = w.Rules.SceneNames(w.Scenes)
	}
	r := Reader{Filter: Filter{Players: players}, names: names}
	for _, e := range w.Entities {
		if r.involves(e.ID) {
			s.Entities = append(s.Entities, entityOf(w, names, e))
		}
	}
	for _, o := range w.Objects {
		if r.involves(o.Key.Entity) {
			work := caused(w, names, w.Rules.Objects[o.Def].Name, o.Key.Activation)
			work.Level, work.Start = o.Level, o.Born
			s.Objects = append(s.Objects, Object{work, vec(o.Position), vec(o.Facing)})
		}
	}
	return s
}

func caused(w *core.World, names Names, name string, by core.Activation) Work {
	return Work{Name: name, GUID: w.GUID(by), Source: by.Entity, SourceName: names.orNone(by.Entity)}
}

func entityOf(w *core.World, names Names, e *core.Entity) Entity {
	r := w.Rules
	out := Entity{
		ID: e.ID, Name: names(e.ID), Unit: r.Units[e.Unit].Name, Team: r.Teams[e.Team],
		Position: vec(e.Position), Facing: vec(e.Facing), Walk: walkOf(e), Dead: e.Dead, RespawnAt: e.RespawnAt,
		Tags: map[string]int32{}, Abilities: map[string]int{}, Memory: map[string]core.Value{},
		Attributes: []Attribute{}, Effects: []Work{}, Running: []Work{}, Waiting: []Work{}, Cooldowns: []Work{}, Charges: []Work{},
	}
	if e.Motion.End != 0 {
		out.Motion = &Motion{vec(e.Motion.To), e.Motion.End}
	}
	for id, a := range e.Attrs {
		if r.Units[e.Unit].Has[id] {
			out.Attributes = append(out.Attributes, Attribute{r.Attributes[id].Name, a.Base, a.Current})
		}
	}
	for id, count := range e.Tags {
		if count > 0 {
			out.Tags[r.Tags[id].Name] = count
		}
	}
	for i := range e.Effects {
		out.Effects = append(out.Effects, effectOf(w, names, &e.Effects[i]))
	}
	for _, memo := range e.Private.Memory {
		out.Memory[memo.Name] = memo.Value
	}
	out.addAbilities(w, e)
	return out
}

func effectOf(w *core.World, names Names, fx *core.Effect) Work {
	def := &w.Rules.Effects[fx.Def]
	work := caused(w, names, def.Name, fx.Key.Activation)
	work.Level, work.Stacks, work.Shield, work.Inhibited = fx.Level, fx.Stacks, fx.Shield, fx.Inhibited
	work.Start, work.Next, work.End = fx.Start, fx.Next, fx.End
	for i, m := range def.Modifiers {
		work.Modifiers = append(work.Modifiers, Modifier{w.Rules.Attributes[m.Attr].Name, m.Op.String(), fx.Magnitudes[i]})
	}
	return work
}

func (out *Entity) addAbilities(w *core.World, e *core.Entity) {
	name := func(id rules.AbilityID) string { return w.Rules.Abilities[id].Name }
	for id := w.NextAbility(e, rules.None); id != rules.None; id = w.NextAbility(e, id) {
		out.Abilities[name(id)] = w.Level(e, id)
	}
	for _, run := range e.Running {
		out.Running = append(out.Running, Work{
			Name: name(run.Ability), GUID: e.Prefix.GUID(run.Seq), Level: run.Level, Start: run.Start, Next: run.Next, End: run.End,
		})
	}
	if p := &e.Private; p.BufferedUntil != 0 {
		out.Waiting = append(out.Waiting, Work{Name: name(p.Buffered.Ability), GUID: e.Prefix.GUID(p.Buffered.Seq), End: p.BufferedUntil})
	}
	for _, request := range e.Private.Queue {
		out.Waiting = append(out.Waiting, Work{Name: name(request.Ability), GUID: e.Prefix.GUID(request.Seq), End: request.Tick})
	}
	for _, cd := range e.Cooldowns {
		out.Cooldowns = append(out.Cooldowns, Work{Name: w.Rules.Tags[cd.Tag].Name, End: cd.End})
	}
	for _, c := range e.Charges {
		out.Charges = append(out.Charges, Work{Name: name(c.Ability), Spent: c.Spent, Next: c.Next})
	}
}

// words gathers the parts of a line.
type words []string

func (w *words) add(when bool, format string, args ...any) {
	if when {
		*w = append(*w, fmt.Sprintf(format, args...))
	}
}

func (w *words) join() string { return text.Safe(strings.Join(*w, ", ")) }

// Print writes the state for a terminal.
func (s *State) Print(w io.Writer, clock text.Clock) {
	fmt.Fprintf(w, "The state after %s\n", clock.At(s.Tick))
	if len(s.Scenes) > 0 {
		fmt.Fprintf(w, "The scene is %s\n", text.Safe(describeScenes(s.Scenes)))
	}
	for i := range s.Entities {
		s.printEntity(w, clock, &s.Entities[i])
	}
	if len(s.Objects) > 0 {
		fmt.Fprint(w, "\nProjectiles and areas\n")
	}
	for _, o := range s.Objects {
		o.Name += fmt.Sprintf(" at %v facing %v", o.Position, o.Facing)
		fmt.Fprintf(w, "  %s\n", s.describe(clock, &o.Work))
	}
}

func (s *State) printEntity(w io.Writer, clock text.Clock, e *Entity) {
	var head, attributes words
	head.add(true, "%s: entity %d, %s", e.Name, e.ID, e.Unit)
	head.add(e.Team != "", "team %s", e.Team)
	head.add(true, "at %v facing %v", e.Position, e.Facing)
	if e.Motion != nil {
		head.add(true, "reaches %v in %s", e.Motion.To, clock.Time(e.Motion.End-s.Tick))
	}
	head.add(e.Dead, "dead")
	head.add(e.RespawnAt != 0, "respawns in %s", clock.Time(e.RespawnAt-s.Tick))
	fmt.Fprintf(w, "\n%s\n", head.join())
	row := func(label, content string) {
		if content != "" {
			fmt.Fprintf(w, "  %-11s %s\n", label, content)
		}
	}
	for _, a := range e.Attributes {
		attributes.add(a.Base == a.Current, "%s %v", a.Name, a.Current)
		attributes.add(a.Base != a.Current, "%s %v (base %v)", a.Name, a.Current, a.Base)
	}
	if e.Walk != nil {
		row("walks", e.Walk.describe())
	}
	if e.Brain != nil {
		row("brain", text.Safe(e.Brain.Brain+": "+e.Brain.Doing))
	}
	for _, reason := range reasons(e.Brain) {
		row("", reason)
	}
	row("attributes", attributes.join())
	row("tags", list(e.Tags, 1, "%s x%v"))
	row("abilities", list(e.Abilities, 1, "%s (level %v)"))
	row("remembers", list(e.Memory, 0, "%s %v"))
	labels := []string{"effect", "running", "waiting", "cooldown", "charges"}
	for i, works := range [][]Work{e.Effects, e.Running, e.Waiting, e.Cooldowns, e.Charges} {
		for j := range works {
			row(labels[i], s.describe(clock, &works[j]))
		}
	}
}

// list leaves out the values that go without saying.
func list[V comparable](values map[string]V, plain V, format string) string {
	var w words
	for _, name := range slices.Sorted(maps.Keys(values)) {
		w.add(values[name] == plain, "%s", name)
		w.add(values[name] != plain, format, name, values[name])
	}
	return w.join()
}

func (s *State) describe(clock text.Clock, work *Work) string {
	w := words{work.Name}
	w.add(work.SourceName != "", "from %s", work.SourceName)
	w.add(work.Level > 1, "level %d", work.Level)
	w.add(work.Stacks > 1, "%d stacks", work.Stacks)
	w.add(work.Spent > 0, "%d spent", work.Spent)
	for _, m := range work.Modifiers {
		w.add(true, "%s %s %v", m.Attribute, m.Op, m.Magnitude)
	}
	w.add(work.Shield > 0, "shield %v", work.Shield)
	w.add(work.Inhibited, "inhibited")
	w.add(work.Next > s.Tick, "next in %s", clock.Time(work.Next-s.Tick))
	w.add(work.End > s.Tick, "%s left", clock.Time(work.End-s.Tick))
	if work.GUID == uuid.Nil {
		return w.join()
	}
	return w.join() + "  " + work.GUID.String()
}
