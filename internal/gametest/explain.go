package gametest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/explain"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

const (
	maxExplanations     = 2 // beside that of the last request
	maxExplanationLines = 60
)

// topic is what a failure is about: one activation, or else a name, an entity, or a name on an entity.
type topic struct {
	request *request
	guid    uuid.UUID
	entity  gas.EntityID
	name    string
}

// latest returns the last tick at which steps bear on the topic, or 0.
func (t *topic) latest(steps []*explain.Step, tick int64) (last int64) {
	for _, step := range steps {
		at := cmp.Or(step.Tick, tick)
		sameEntity := t.entity == 0 || gas.EntityID(step.Entity) == t.entity
		moved := step.Kind == explain.Place && strings.Contains(t.name, ",")
		if sameEntity && t.name != "" && (step.Name == t.name || moved) {
			last = max(last, at)
		}
		last = max(last, t.latest(step.Steps, at))
	}
	return last
}

// askServer puts to the server a cast that its client refused by itself, since only the server's verdicts are in the log.
func (r *runner) askServer(q *request) {
	if q == nil || q.retry == nil {
		return
	}
	guid, err := q.retry()
	if err != nil {
		return
	}
	again := &request{guid: guid, verdict: pending}
	r.byGUID[guid] = again
	if r.wait(again.answered) == nil && again.reason == q.reason {
		q.guid = guid
	}
}

// explanations returns what replay explain says of the latest activations that bear on a topic, and of the last request.
func (r *runner) explanations(t topic, log []byte) (found []*explain.Explanation, err error) {
	if q := cmp.Or(t.request, r.last); q != nil {
		t.guid = cmp.Or(t.guid, q.guid)
	}
	var asked *explain.Explanation
	lateness := map[*explain.Explanation]int64{}
	take := func(told []*explain.Explanation) {
		for _, x := range told {
			if x.GUID == t.guid {
				asked = x
			} else if last := t.latest(x.Steps, x.Tick); last > 0 {
				found, lateness[x] = append(found, x), last
			}
		}
		slices.SortStableFunc(found, func(a, b *explain.Explanation) int { return cmp.Compare(lateness[a], lateness[b]) })
		for len(found) > maxExplanations {
			delete(lateness, found[0])
			found = found[1:]
		}
	}
	collector := explain.NewCollector()
	options := playback.Options{Extensions: r.setting.Config.Extensions, Levels: record.LevelsOf((*rules.Sealed)(r.rules()))}
	player, err := collector.Open(bytes.NewReader(log), options)
	for err == nil {
		var frame *playback.Frame
		if frame, err = player.Next(); err == nil {
			take(collector.Frame(frame))
			err = r.ctx.Err()
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	take(collector.Running())
	if asked != nil {
		found = append([]*explain.Explanation{asked}, found...)
	}
	return found, nil
}

// explain writes the explanations of a topic, with the names that the script has given.
func (r *runner) explain(t topic, log []byte) string {
	found, err := r.explanations(t, log)
	if err != nil {
		return fmt.Sprintf("There is no explanation: %v\n", err)
	}
	var all strings.Builder
	for _, x := range found {
		var text strings.Builder
		_ = x.WriteText(&text) // a Builder cannot fail
		lines := slices.Collect(strings.Lines(text.String()))
		if left := len(lines) - maxExplanationLines; left > 0 {
			lines = append(lines[:maxExplanationLines], fmt.Sprintf("        and %d more lines, which replay explain has\n", left))
		}
		all.WriteString("\n" + strings.Join(lines, ""))
	}
	return loggedName.ReplaceAllStringFunc(all.String(), r.scriptName)
}

// loggedName matches how a log names an entity that is no player: by its unit and id.
var loggedName = regexp.MustCompile(`[\pL\pN_.-]+ \d+\b`)

func (r *runner) scriptName(logged string) string {
	unit, number, _ := strings.Cut(logged, " ")
	id, _ := strconv.Atoi(number)
	if !slices.Contains(r.appeared[unit], gas.EntityID(id)) {
		return logged
	}
	return r.entityName(gas.EntityID(id))
}
