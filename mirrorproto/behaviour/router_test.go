package behaviour_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	b "github.com/gasmirror/gasmirror/mirrorproto/behaviour"
)

type journal struct{ lines []string }

func (j *journal) note(values ...any) { j.lines = append(j.lines, fmt.Sprintf("%v", values)) }

func TestNotify(t *testing.T) {
	router := must(b.NewRouter([]b.Handler[*journal]{
		b.OnChange(public, func(j *journal, previous, current int32) { j.note(previous, current) }),
		b.OnChange(private, func(j *journal, _, _ int32) { j.note("private") }),
		b.OnOperation(numbers, func(j *journal, op b.Operation[int, int32]) { j.note(op) }),
		b.OnOperation(prices, func(j *journal, op b.Operation[string, int32]) { j.note(op) }),
		b.OnOperation(marks, func(j *journal, op b.Operation[int32, struct{}]) { j.note(op.Op, op.Key) }),
	}))
	var clock b.Clock
	server, client := b.NewInstance(heir, &clock), b.NewInstance(heir, nil)
	public.Set(server, 1)
	for range 9 {
		numbers.Add(server, 7)
	}
	prices.Set(server, "a", 1)
	var j journal
	router.Notify(&j, transfer(t, client, true, func(w *writer) { server.WriteInitial(w, true) }))
	require.Equal(t, []string{"[{0 8 0 7}]", "[{0 a 0 1}]", "[0 1]"}, j.lines[8:])

	j, since := journal{}, clock.Version
	numbers.Set(server, 2, 8)
	numbers.RemoveAt(server, 2)
	prices.Set(server, "a", 2)
	marks.Add(server, 5)
	public.Set(server, 2)
	public.Set(server, 1)
	router.Notify(&j, transfer(t, client, false, func(w *writer) { server.WriteDelta(w, true, since) }))
	require.Equal(t, []string{"[{1 2 7 8}]", "[{3 2 8 0}]", "[{1 a 1 2}]", "[0 5]"}, j.lines)
}

func TestARefusedOwnerIsCorrected(t *testing.T) {
	var clock b.Clock
	server, owner := b.NewInstance(heir, &clock), b.NewInstance(heir, nil)
	router := must(b.NewRouter([]b.Handler[int32]{
		b.Validate(public, func(most, v int32) bool { return v <= most }),
		b.Validate(private, func(most, v int32) bool { return v <= most }),
		b.Validate(numbers, func(most int32, v []int32) bool { return slices.Max(v) <= most }),
		b.Validate(prices, func(most int32, v map[string]int32) bool { return v["a"] <= most }),
		b.Validate(marks, func(_ int32, v []int32) bool {
			marks.Add(server, 6) // a validator that meddles does not spoil what it accepted
			return len(v) == 1
		}),
	}))
	public.Set(owner, 11)
	private.Set(owner, 10)
	numbers.Add(owner, 1)
	numbers.Add(owner, 11)
	prices.Set(owner, "a", 11)
	marks.Add(owner, 5)

	var w writer
	owner.WriteDelta(&w, true, 0)
	changes := must(server.Read(mirrorproto.NewReader(w.Bytes()), false))
	server.Apply(router.Allow(10, changes))
	want := model{private: 10, numbers: []int32{}, prices: map[string]int32{}, marks: map[int32]bool{5: true}}
	require.Equal(t, want, modelOf(server))

	transfer(t, owner, false, func(w *writer) { server.WriteAll(w, true) })
	require.Equal(t, want, modelOf(owner))
}

func TestCallRefusesBadArguments(t *testing.T) {
	var log callLog
	for _, call := range []b.Call{cmdLook.With(float32(math.NaN())), cmdMove.With(move{to: vector{Z: float32(math.Inf(1))}})} {
		_, err := demoRouter.Call(&log, call.Function(), call.Args())
		require.ErrorContains(t, err, "NaN or infinite")
	}
	_, err := demoRouter.Call(&log, cmdSay.Function(), []byte{9})
	require.ErrorContains(t, err, "arguments of Demo.Stats.CmdSay")
	require.False(t, must(demoRouter.Call(&log, b.Message("M", b.None).Function(), nil)))
	require.Empty(t, log.shown)
}

func TestMessages(t *testing.T) {
	type samples map[int]*[]float64
	handMade := b.Message("Lab.Samples", b.Codec[samples]{
		Write: func(w *writer, v samples) { w.Float64((*v[0])[0]) },
		Read:  func(r *reader) samples { return samples{0: {r.Float64()}} },
	}, b.Unreliable)
	heard := 0
	handler := b.OnCall(handMade, func(int, samples) { heard++ })
	router := must(b.NewRouter([]b.Handler[int]{handler}))
	id := mirrorproto.MessageID("Lab.Samples")
	f := router.Message(id)
	require.Same(t, handMade.Function(), f)
	require.Equal(t, []any{b.KindMessage, id, mirrorproto.Unreliable, (*b.Type)(nil)}, []any{f.Kind(), f.Hash(mirrorproto.V96_0_1), f.Channel(), f.Type()})
	require.Nil(t, router.Message(id+1))
	require.True(t, must(router.Call(0, f, handMade.With(samples{0: {1}}).Args())))
	_, err := router.Call(0, f, handMade.With(samples{0: {math.NaN()}}).Args())
	require.ErrorContains(t, err, "NaN")
	require.Equal(t, 1, heard)

	ignore := func(name string) b.Handler[int] { return b.OnCall(b.Message(name, b.None), func(int, struct{}) {}) }
	for fault, other := range map[string]b.Handler[int]{
		"two handlers":       handler,
		"the same id":        ignore(collidingName(id, mirrorproto.MessageID)),
		"Mirror's own":       ignore("Mirror.ReadyMessage"),
		"handler 1 is empty": b.OnCall[int](cmdSay, nil),
	} {
		_, err := b.NewRouter([]b.Handler[int]{handler, other})
		require.ErrorContains(t, err, fault)
	}
}

func FuzzCall(f *testing.F) {
	call := cmdMany.With(many{list: []int32{1}, maybe: new(int32), join: join{note: new(note), tags: []string{"a"}}})
	f.Add(call.Args())
	router := must(b.NewRouter([]b.Handler[*b.Call]{b.OnCall(cmdMany, func(again *b.Call, v many) { *again = cmdMany.With(v) })}))
	f.Fuzz(func(t *testing.T, args []byte) {
		var first, second b.Call
		if _, err := router.Call(&first, call.Function(), args); err != nil {
			require.Nil(t, first.Function())
			return
		}
		require.True(t, must(router.Call(&second, call.Function(), first.Args())))
		require.Equal(t, first.Args(), second.Args())
	})
}
