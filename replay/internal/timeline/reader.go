package timeline

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/logs/record"
	"github.com/gasmirror/gasmirror/replay/internal/cause"
	"github.com/gasmirror/gasmirror/replay/internal/text"
)

// Filter selects lines. Each must pass every list that is not empty.
type Filter struct {
	From core.Tick
	// Players are names or entity ids, of either party.
	Players []string
	// Abilities also select what their activations cause.
	Abilities []rules.AbilityID
	// Verdicts select only verdicts. OK is accepted.
	Verdicts []core.Reason
	// All adds the small events, such as changes of tags and attributes.
	All bool
	// Moves adds where those with a motor go.
	Moves bool
	// Brains adds what NPCs decide.
	Brains bool
}

// Reader turns frames into lines.
type Reader struct {
	Filter
	names  Names
	causes cause.Tracker
	moves  moves
	doing  map[core.EntityID]record.Thought
	last   core.Tick
	lines  []Line
}

func NewReader(filter Filter, names Names) *Reader {
	return &Reader{Filter: filter, names: names}
}

// Lines must see every frame. Its result is valid until the next call.
func (r *Reader) Lines(f *playback.Frame) []Line {
	w, previous := f.World, r.last
	r.causes.Learn(w, f.Inputs)
	r.lines = r.lines[:0]
	r.last = f.Tick
	moved := r.moved(f)
	thought := r.thought(f)
	if f.Tick < r.From {
		return nil
	}
	if f.Gap {
		gap := Line{Kind: "Gap", Text: "GAP: the ticks before this one were not logged"}
		if previous != 0 {
			gap.Text = fmt.Sprintf("GAP: what happened in ticks %d to %d was not logged", previous+1, f.Tick)
		}
		r.lines = append(r.lines, gap)
	}
	r.addNotes(f, true)
	r.addInputs(f)
	if f.Recomputed {
		for i := range f.Verdicts {
			r.add(w, &f.Verdicts[i], false)
		}
	}
	for i := range w.Events {
		if ev := &w.Events[i]; !f.Recomputed || !ev.IsVerdict() {
			r.add(w, ev, f.Recomputed)
		}
	}
	r.lines = append(r.lines, moved...)
	r.lines = append(r.lines, thought...)
	r.addNotes(f, false)
	for i := range r.lines {
		r.lines[i].Tick = f.Tick
		r.lines[i].Seconds = text.Clock(w.Rules.TickRate).Seconds(f.Tick)
	}
	return r.lines
}

func (r *Reader) moved(f *playback.Frame) []Line {
	wanted := (r.Moves || r.All) && len(r.Abilities)+len(r.Verdicts) == 0
	if !wanted {
		return nil
	}
	return slices.DeleteFunc(r.moves.lines(f, r.names), func(l Line) bool { return !r.involves(l.Entity) })
}

// addInputs adds the changes of scene and team, which raise no event.
func (r *Reader) addInputs(f *playback.Frame) {
	if len(r.Abilities)+len(r.Verdicts) > 0 {
		return
	}
	game := f.World.Rules
	for i := range f.Inputs {
		switch in := &f.Inputs[i]; {
		case in.Kind == core.InputScenes && len(game.Scenes) > 1:
			names := game.SceneNames(in.Scenes)
			r.lines = append(r.lines, Line{Kind: "Scenes", Name: names[0], Text: "the scene is " + describeScenes(names)})
		case in.Kind == core.InputTeam && r.involves(in.Subject):
			l := Line{Kind: "Team", Entity: in.Subject, Player: r.names(in.Subject), Name: game.Teams[in.Team]}
			l.Text = fmt.Sprintf("%s is now on %s", l.Player, cmp.Or(l.Name, "no team"))
			r.lines = append(r.lines, l)
		}
	}
}

// describeScenes takes the main scene first.
func describeScenes(names []string) string {
	if len(names) == 1 {
		return names[0]
	}
	return names[0] + ", with " + english.WordSeries(names[1:], "and")
}

// addNotes adds those that read best before the tick's events, or the others.
func (r *Reader) addNotes(f *playback.Frame, before bool) {
	for i := range f.Notes {
		note := &f.Notes[i]
		readsBestAfter := note.Kind == record.Left || note.Kind == record.Ended
		if readsBestAfter == before || !r.wantsNote(note) {
			continue
		}
		l := Line{Entity: note.Entity, Player: note.Text}
		switch note.Kind {
		case record.Joined:
			l.Kind, l.Text = "Joined", fmt.Sprintf("%s joins as entity %d", l.Player, l.Entity)
		case record.Renamed:
			l.Kind, l.Text = "Renamed", fmt.Sprintf("entity %d is now called %s", l.Entity, l.Player)
		case record.Left:
			l.Kind, l.Text = "Left", l.Player+" leaves"
		case record.Ended:
			l = Line{Kind: "RoomEnded", Text: "the room ends: " + note.Text}
		case record.Stray:
			l = r.stray(f.World, note)
		default:
			continue
		}
		r.lines = append(r.lines, l)
	}
}

func (r *Reader) wantsNote(note *record.Note) bool {
	if note.Kind != record.Stray {
		return len(r.Abilities)+len(r.Verdicts) == 0 && r.involves(note.Entity)
	}
	return r.involves(note.Entity) && passes(r.Abilities, note.Request.Ability) && passes(r.Verdicts, core.NotAllowed)
}

func passes[T comparable](filter []T, value T) bool {
	return len(filter) == 0 || slices.Contains(filter, value)
}

// stray describes a request that the server refused before it reached the world.
func (r *Reader) stray(w *core.World, note *record.Note) Line {
	l := Line{Kind: "Stray", Entity: note.Entity, Other: note.Request.Entity, Reason: gas.NotAllowed.String()}
	l.Name = w.Rules.Abilities[note.Request.Ability].Name
	l.OtherName = r.names(l.Other)
	l.Player = r.names.orNone(l.Entity)
	l.Text = fmt.Sprintf("%s cannot cast %s as %s, who is not theirs: %s", cmp.Or(l.Player, "a client"), l.Name, l.OtherName, l.Reason)
	return l
}

func (r *Reader) add(w *core.World, ev *core.Event, recomputed bool) {
	var request *core.Request
	ability, others := r.causes.Ability(ev.Key.Activation), []core.EntityID{ev.Other}
	if ev.Kind >= core.AbilityGranted && ev.Kind <= core.AbilityEnded {
		ability = rules.AbilityID(ev.Def)
	}
	if ev.IsVerdict() {
		request = r.causes.Request(ev.Key.Activation)
		if request != nil {
			others = request.Target.Entities[:request.Target.Count]
		}
	}
	switch {
	case !r.All && small(ev) && !ofMatch(w, ev):
	case ev.Kind == core.Arrived && !r.All && !r.Moves:
	case len(r.Verdicts) > 0 && (!ev.IsVerdict() || !slices.Contains(r.Verdicts, ev.Reason)):
	case !passes(r.Abilities, ability):
	case r.involves(ev.Entity) || len(r.Verdicts) == 0 && slices.ContainsFunc(others, r.involves):
		l := Describe(w.Rules, r.names, ev, request)
		l.Recomputed = recomputed
		if r.retell(w, ev, &l) {
			r.lines = append(r.lines, l)
		}
	}
}

func (r *Reader) involves(id core.EntityID) bool {
	return len(r.Players) == 0 || id != 0 && slices.ContainsFunc(r.Players, func(p string) bool { return Means(p, id, r.names(id)) })
}

// Means reports whether what a user typed stands for an entity: its name in any case, or its id as 7 or #7.
func Means(typed string, id core.EntityID, name string) bool {
	return strings.EqualFold(typed, name) || strings.TrimPrefix(typed, "#") == strconv.Itoa(int(id))
}

// small reports whether an event is routine, or mostly repeats what another says.
func small(ev *core.Event) bool {
	switch ev.Kind {
	case core.AbilityGranted, core.AbilityRevoked, core.AbilityActivated, core.EffectAdded,
		core.TagGained, core.TagLost, core.Signal, core.AttributeChanged:
		return true
	case core.AbilityEnded:
		return ev.Reason == core.OK
	case core.EffectExecuted: // a unit's own regeneration
		return ev.Key.Seq == core.ServerSeq && ev.Value >= 0
	default:
		return false
	}
}
