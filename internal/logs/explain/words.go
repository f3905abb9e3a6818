package explain

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

func (t *tracer) who(id core.EntityID) string {
	if id == 0 {
		return "the server"
	}
	return t.name(id)
}

// guid also knows the activations of those who left, while their stories run.
func (t *tracer) guid(a core.Activation) uuid.UUID {
	if s := t.book.stories[a]; s != nil {
		return s.head.GUID
	}
	return t.w.GUID(a)
}

// whose names what is at work in a spot, as in "Ada's Fireball".
func (t *tracer) whose(s spot) string {
	if s.what == "" {
		return "the server"
	}
	return t.who(s.by.Entity) + "'s " + s.what
}

func (t *tracer) attr(id rules.AttrID) string { return t.w.Rules.Attributes[id].Name }
func (t *tracer) tag(id rules.TagID) string   { return t.w.Rules.Tags[id].Name }

func (t *tracer) tags(ids []rules.TagID) string { return list(ids, ", ", t.tag) }

func (t *tracer) targets(named *core.Target) string {
	return list(named.Entities[:named.Count], ", ", t.target)
}

func first[T any](items []T, most int) []T { return items[:min(len(items), most)] }

// list puts each item into words.
func list[T any](items []T, between string, word func(T) string) string {
	var words []string
	for _, item := range items {
		words = append(words, word(item))
	}
	return strings.Join(words, between)
}

func (t *tracer) time(ticks core.Tick) string {
	return timeOf(int64(ticks), t.w.Rules.TickRate)
}

func timeOf[N int64 | float64](ticks N, rate int) string {
	ms := math.Round(float64(ticks) * 1000 / float64(rate))
	if math.Abs(ms) < 1000 {
		return fmt.Sprintf("%.0f ms", ms)
	}
	return strconv.FormatFloat(ms/1000, 'f', -1, 64) + " s"
}

// ticks gives a length of time both ways.
func (t *tracer) ticks(n core.Tick) string {
	return fmt.Sprintf("%s (%s)", t.time(n), count(n, "tick"))
}

func whole[N ~int | ~int64](n N) core.Value { return attributes.FromInt(int64(n)) }

func count[N ~int | ~int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func signed(v core.Value) string {
	if v > 0 {
		return "+" + v.String()
	}
	return v.String()
}

// length rounds a distance to hundredths, but never to nothing.
func length(v core.Value) string {
	const hundredth = attributes.One / 100
	if v.Abs() < hundredth {
		return v.String()
	}
	return (core.Value(math.Round(float64(v)/float64(hundredth))) * hundredth).String()
}

func point(v core.Vec) string {
	return fmt.Sprintf("(%s, %s, %s)", length(v.X), length(v.Y), length(v.Z))
}
