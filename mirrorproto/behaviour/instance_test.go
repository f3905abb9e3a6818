package behaviour_test

import (
	"encoding/hex"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	b "github.com/gasmirror/gasmirror/mirrorproto/behaviour"
)

var (
	mixed    = b.NewType("Lab.Mixed")
	public   = b.SyncVar(mixed, b.Int)
	private  = b.SyncVar(mixed, b.Int).Only(b.OwnerOnly).Default(4)
	outward  = b.SyncVar(mixed, b.Int).Only(b.SkipOwner)
	atSpawn  = b.SyncVar(mixed, b.Int).Only(b.InitialOnly)
	numbers  = b.SyncList(mixed, b.Int).Limit(300)
	heir     = mixed.Derive("Lab.Heir")
	prices   = b.SyncDictionary(heir, b.String, b.Int).Only(b.OwnerOnly)
	marks    = b.SyncSet(heir, b.Int)
	heirloom = b.SyncVar(heir, b.Array(b.Int)).Default([]int32{1})
)

// transfer reads and applies all that write writes.
func transfer(t testing.TB, to *b.Instance, initial bool, write func(*writer)) []b.Change {
	t.Helper()
	var w writer
	write(&w)
	r := mirrorproto.NewReader(w.Bytes())
	changes, err := to.Read(r, initial)
	require.NoError(t, err)
	require.Zero(t, r.Len())
	to.Apply(changes)
	return changes
}

// model is a Lab.Heir in plain Go.
type model struct {
	public, private, outward, atSpawn int32
	numbers                           []int32
	prices                            map[string]int32
	marks                             map[int32]bool
}

func modelOf(in *b.Instance) model {
	m := model{
		public: public.Get(in), private: private.Get(in), outward: outward.Get(in), atSpawn: atSpawn.Get(in),
		numbers: numbers.Get(in), prices: prices.Get(in), marks: map[int32]bool{},
	}
	for _, mark := range marks.Get(in) {
		m.marks[mark] = marks.Contains(in, mark)
	}
	return m
}

// change makes the same random change to m and in.
func (m *model) change(rng *rand.Rand, in *b.Instance) {
	v, at := rng.Int32N(200), rng.IntN(len(m.numbers)+1)
	key := strconv.Itoa(int(v / 2))
	switch choice := rng.IntN(14); {
	case choice < 4:
		[]*b.Var[int32]{public, private, outward, atSpawn}[choice].Set(in, v%3)
		*[]*int32{&m.public, &m.private, &m.outward, &m.atSpawn}[choice] = v % 3
	case choice == 4 && numbers.Add(in, v):
		m.numbers = append(m.numbers, v)
	case choice == 5 && numbers.Insert(in, at, v):
		m.numbers = slices.Insert(m.numbers, at, v)
	case choice == 6 && at < len(m.numbers):
		numbers.Set(in, at, v)
		m.numbers[at] = v
	case choice == 7 && at < len(m.numbers):
		numbers.RemoveAt(in, at)
		m.numbers = slices.Delete(m.numbers, at, at+1)
	case choice == 8 || choice == 9:
		prices.Set(in, key, v)
		m.prices[key] = v
	case choice == 10:
		prices.Remove(in, key)
		delete(m.prices, key)
	case choice == 11:
		marks.Add(in, v)
		m.marks[v] = true
	case choice == 12:
		marks.Remove(in, v)
		delete(m.marks, v)
	case v == 0:
		numbers.Clear(in)
		prices.Clear(in)
		marks.Clear(in)
		m.numbers, m.prices, m.marks = []int32{}, map[string]int32{}, map[int32]bool{}
	}
}

func TestPutOffUpdatesLeaveReceiversEqual(t *testing.T) {
	type receiver struct {
		in      *b.Instance
		since   uint64
		atSpawn int32
	}
	for seed := range uint64(4) {
		rng := rand.New(rand.NewPCG(seed, 0))
		var clock b.Clock
		server := b.NewInstance(heir, &clock)
		truth := modelOf(server)
		var receivers [6]receiver
		for range 4000 {
			truth.change(rng, server)
			for i := range receivers {
				r, owner := &receivers[i], i%2 == 0
				if rng.IntN([]int{20, 100, 700}[i/2]) != 0 {
					continue
				}
				if r.in == nil {
					r.in, r.atSpawn = b.NewInstance(heir, nil), truth.atSpawn
					transfer(t, r.in, true, func(w *writer) { server.WriteInitial(w, owner) })
				} else if server.Changed(owner, r.since) {
					transfer(t, r.in, false, func(w *writer) { server.WriteDelta(w, owner, r.since) })
				}
				r.since = clock.Version
				want := truth
				if want.atSpawn = r.atSpawn; owner {
					want.outward = 0
				} else {
					want.private, want.prices = 4, map[string]int32{}
				}
				require.Equal(t, want, modelOf(r.in), "seed %d, receiver %d", seed, i)
			}
		}
	}
}

func TestALogThatStartsTooLateIsNotUsed(t *testing.T) {
	// With only additions, the log is always the shorter form.
	words := b.NewType("Lab.Words")
	texts := b.SyncList(words, b.String)
	server := b.NewInstance(words, nil)
	for i := range 300 {
		texts.Add(server, strconv.Itoa(i))
	}
	for since := range 300 {
		client := b.NewInstance(words, nil)
		for i := range since {
			texts.Add(client, strconv.Itoa(i))
		}
		transfer(t, client, false, func(w *writer) { server.WriteDelta(w, true, uint64(since)) })
		require.Equal(t, texts.Get(server), texts.Get(client))
	}
}

func TestEqualValuesAreNoChange(t *testing.T) {
	calls := 0
	clock := b.Clock{OnChange: func() { calls++ }}
	in := b.NewInstance(heir, &clock)
	numbers.Add(in, 1)
	for range 2 {
		public.Set(in, 1)
		heirloom.Set(in, []int32{2})
		numbers.Set(in, 0, 2)
		prices.Set(in, "a", 1)
		marks.Add(in, 1)
	}
	require.False(t, marks.Remove(in, 9))
	require.EqualValues(t, 6, clock.Version)
	require.Equal(t, 6, calls)
	require.False(t, in.Changed(true, 6))
	require.EqualValues(t, 2, numbers.At(in, 0))
	price, ok := prices.Lookup(in, "a")
	require.True(t, ok && price == 1)

	private.Set(in, 1)
	atSpawn.Set(in, 1)
	require.True(t, in.Changed(true, 6))
	require.False(t, in.Changed(false, 6))
	require.False(t, in.Changed(true, 7))
}

func TestObjectsDoNotShareADefault(t *testing.T) {
	heirloom.Get(b.NewInstance(heir, nil))[0] = 9
	require.Equal(t, []int32{1}, heirloom.Get(b.NewInstance(heir, nil)))
}

func TestWriteAllBringsANewOwnerUpToDate(t *testing.T) {
	server, client := b.NewInstance(heir, nil), b.NewInstance(heir, nil)
	private.Set(server, 7)
	prices.Set(server, "a", 1)
	numbers.Add(server, 3)
	transfer(t, client, true, func(w *writer) { server.WriteInitial(w, false) })
	atSpawn.Set(server, 1)
	transfer(t, client, false, func(w *writer) { server.WriteAll(w, true) })
	want := modelOf(server)
	want.atSpawn = 0
	require.Equal(t, want, modelOf(client))

	// An initial-only value that was hidden at the spawn is sent after all.
	vault := b.NewType("Lab.Vault").Only(b.OwnerOnly).Derive("Lab.Safe")
	code := b.SyncVar(vault, b.Int).Only(b.InitialOnly)
	server, client = b.NewInstance(vault, nil), b.NewInstance(vault, nil)
	code.Set(server, 5)
	transfer(t, client, true, func(w *writer) { server.WriteInitial(w, false) })
	transfer(t, client, false, func(w *writer) { server.WriteAll(w, false) })
	require.Zero(t, code.Get(client))
	transfer(t, client, false, func(w *writer) { server.WriteAll(w, true) })
	require.EqualValues(t, 5, code.Get(client))
}

func TestCustomWithTwoForms(t *testing.T) {
	gauge := b.NewType("Lab.Gauge")
	state := b.Custom(gauge, itemCodec).Only(b.OwnerOnly).Delta(
		func(w *writer, v item) { w.Uint16(v.count) },
		func(r *reader, v item) item { v.count = r.Uint16(); return v })
	server, client := b.NewInstance(gauge, nil), b.NewInstance(gauge, nil)
	state.Set(server, item{id: 1, name: "a", count: 2})
	transfer(t, client, true, func(w *writer) { server.WriteInitial(w, true) })
	state.Set(server, item{count: 3})
	transfer(t, client, false, func(w *writer) { server.WriteDelta(w, true, 1) })
	require.Equal(t, item{id: 1, name: "a", count: 3}, state.Get(client))

	var w writer
	server.WriteAll(&w, false)
	require.Equal(t, []byte{0, 0}, w.Bytes(), "the others get the default")
}

func TestBadStateIsRefusedWhole(t *testing.T) {
	strict := b.NewType("Lab.Strict")
	few := b.SyncList(strict, b.Byte).Limit(2)
	ratio := b.SyncVar(strict, b.Float)
	const mask, add = "0100000000000000", "0007"
	for fault, c := range map[string]struct {
		hex     string
		initial bool
	}{
		"index 1 is out of range":       {hex: mask + "02000000" + add + "0301000000"},
		"is out of range for 0":         {hex: mask + "01000000" + "02ffffffff07"},
		"operation 5 is unknown":        {hex: mask + "02000000" + add + "05"},
		"grow past its limit of 2":      {hex: mask + "03000000" + add + add + add},
		"operations are too many":       {hex: mask + "ffffffff"},
		"SyncVar 0 of Lab.Strict: a nu": {hex: mask + "01000000" + add + "01" + "0000c07f"},
		"NaN or infinite":               {hex: "00000000" + "00000000" + "0000807f", initial: true},
		"3 elements are over its limit": {hex: "03000000", initial: true},
		"collection 0 of Lab.Strict: n": {hex: mask + "02000000" + add},
		"a mask of Lab.Strict":          {hex: "00"},
	} {
		in := b.NewInstance(strict, nil)
		changes, err := in.Read(mirrorproto.NewReader(must(hex.DecodeString(c.hex))), c.initial)
		require.ErrorContains(t, err, fault)
		require.Empty(t, changes)
		require.Zero(t, few.Len(in))
		require.Zero(t, ratio.Get(in))
	}
}

func TestLimitsHoldLocally(t *testing.T) {
	tiny := b.NewType("Lab.Tiny")
	l, d, s := b.SyncList(tiny, b.Int).Limit(1), b.SyncDictionary(tiny, b.Int, b.Int).Limit(1), b.SyncSet(tiny, b.Int).Limit(1)
	in := b.NewInstance(tiny, nil)
	require.True(t, l.Add(in, 1) && d.Set(in, 1, 1) && d.Set(in, 1, 2) && s.Add(in, 1) && s.Add(in, 1))
	require.False(t, l.Add(in, 2) || l.Insert(in, 0, 2) || d.Set(in, 2, 1) || s.Add(in, 2))
	l.Set(in, 0, 5)
	require.Equal(t, []int32{5}, l.Get(in))
	require.Equal(t, map[int32]int32{1: 2}, d.Get(in))
	require.PanicsWithValue(t, "behaviour: collection 0 of Lab.Tiny: index 1 is out of range for 1 elements", func() { l.RemoveAt(in, 1) })
}

func TestAnyStringCanBeSent(t *testing.T) {
	in := b.NewInstance(stats, nil)
	for sent, want := range map[string]string{"h\xc3": "h\uFFFD", "a" + strings.Repeat("é", 40000): "a" + strings.Repeat("é", 32766)} {
		title.Set(in, sent)
		client := b.NewInstance(stats, nil)
		transfer(t, client, true, func(w *writer) { in.WriteInitial(w, true) })
		require.Equal(t, want, title.Get(client))
	}
}

func TestSettingAndWritingDoNotAllocate(t *testing.T) {
	var clock b.Clock
	var w writer
	in := b.NewInstance(heir, &clock)
	numbers.Add(in, 1)
	require.Zero(t, testing.AllocsPerRun(10, func() {
		public.Set(in, public.Get(in)+1)
		w.Reset()
		in.WriteInitial(&w, true)
		in.WriteDelta(&w, true, 0)
	}))
}
