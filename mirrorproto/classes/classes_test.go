package classes_test

import (
	"encoding/hex"
	"fmt"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	b "github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/mirrorproto/classes"
)

// A declaration in Go is held against what the exporter found in C#.
func Example() {
	description, err := classes.Parse("behaviour Demo.Tank\n syncVar health int\n syncVar fuel float\n")
	if err != nil {
		log.Fatal(err)
	}
	tank := b.NewType("Demo.Tank")
	b.SyncVar(tank, b.Int)
	fmt.Println(description.Compare([]*b.Type{tank}, nil))
	// Output:
	// the Go declaration of Demo.Tank differs from the C#: Go lacks its 2nd SyncVar, a System.Single
}

func parse(t *testing.T, text string) *classes.Description {
	t.Helper()
	description, err := classes.Parse(text)
	require.NoError(t, err)
	return description
}

func TestCompareByHand(t *testing.T) {
	description := parse(t, `behaviour Base
 syncVar side Side
behaviour T
 base Base
 syncVar at Point
 list hits int[]
 command CmdGo to:Point unreliable
 clientRpc RpcGo excludeOwner
struct Point
 message
 field x float
 field y float
enum Side
 base int
`)
	type point struct{ x, y float32 }
	x, y := b.Field(b.Float, func(p *point) *float32 { return &p.x }), b.Field(b.Float, func(p *point) *float32 { return &p.y })
	whole, half := b.Struct("Point", x, y), b.Struct("Point", x)
	byHand := b.Codec[point]{Name: "Point", Write: whole.Write, Read: whole.Read}
	state := func(at b.Codec[point]) *b.Type {
		base := b.NewType("Base")
		b.SyncVar(base, b.Int) // an enum is its number
		class := base.Derive("T")
		b.SyncVar(class, at)
		b.SyncList(class, b.List(b.Int)) // and a List is an array
		return class
	}
	with := func(declare func(*b.Type)) *b.Type {
		class := state(whole)
		declare(class)
		return class
	}
	flat := b.NewType("T")
	b.SyncVar(flat, b.Int)
	b.SyncVar(flat, b.Vector2)
	b.SyncList(flat, b.Array(b.Int))
	custom := b.NewType("T")
	b.Custom(custom, b.Bytes)

	for _, fits := range []*b.Type{state(whole), state(byHand), custom, b.NewType("Unknown"), with(func(c *b.Type) { b.Command(c, "CmdGo", whole, b.Unreliable) })} {
		assert.NoError(t, description.Compare([]*b.Type{fits}, nil))
	}
	for want, class := range map[string]*b.Type{
		"its 2nd SyncVar, a Point, has other fields":            state(half),
		"C# lacks its 3rd SyncVar, a System.Boolean":            with(func(c *b.Type) { b.SyncVar(c, b.Bool) }),
		"C# lacks its 2nd collection, a SyncSet<System.String>": with(func(c *b.Type) { b.SyncSet(c, b.String) }),
		"Base declares 1 of its SyncVars in C#, where Go has 2": flat,
		"need FirstBit(1)":                             with(func(c *b.Type) { c.FirstBit(0) }),
		"C# has no T.CmdGo(System.Int32)":              with(func(c *b.Type) { b.Command(c, "CmdGo", b.Int) }),
		"T.CmdGo has another channel":                  with(func(c *b.Type) { b.Command(c, "CmdGo", whole) }),
		"T.CmdGo carries other fields":                 with(func(c *b.Type) { b.Command(c, "CmdGo", half, b.Unreliable) }),
		"requiresAuthority false in Go and true in C#": with(func(c *b.Type) { b.Command(c, "CmdGo", whole, b.Unreliable, b.NoAuthority) }),
		"includeOwner true in Go and false in C#":      with(func(c *b.Type) { b.ClientRPC(c, "RpcGo", b.None) }),
		"another kind of call":                         with(func(c *b.Type) { b.Command(c, "RpcGo", b.None) }),
	} {
		assert.ErrorContains(t, description.Compare([]*b.Type{class}, nil), want)
	}
	assert.NoError(t, description.Compare(nil, []*b.Function{b.Message("Point", whole).Function()}))
	assert.ErrorContains(t, description.Compare(nil, []*b.Function{b.Message("Point", half).Function()}), "Point carries other fields")
}

// A C# dictionary throws on a null key and on a second equal one, which would cost every late joiner the component.
func TestKeysThatCSharpTakesForOneAreOne(t *testing.T) {
	for keyType, c := range map[string]struct{ first, second, kept string }{
		"string": {"0000", "0100", "0100"},
		"int":    {"02", "fa020000", "02"},
		"bool":   {"01", "07", "01"},
		"float":  {"00000080", "00000000", "00000000"},
	} {
		in := b.NewInstance(parse(t, "behaviour T\n set s "+keyType).Types(classes.Untrusted)["T"], nil)
		delta, _ := hex.DecodeString("0100000000000000" + "02000000" + "00" + c.first + "00" + c.second)
		changes, err := in.Read(mirrorproto.NewReader(delta), false)
		require.NoError(t, err, keyType)
		in.Apply(changes)
		var w mirrorproto.Writer
		in.WriteInitial(&w, false)
		assert.Equal(t, "01000000"+c.kept+"00000000", hex.EncodeToString(w.Bytes()), keyType)
	}
}

func TestATypeThatDoublesItselfIsRefused(t *testing.T) {
	var text strings.Builder
	text.WriteString("struct T0\n")
	for i := 1; i < 60; i++ {
		fmt.Fprintf(&text, "struct T%d\n field a T%d\n field b T%[2]d\n", i, i-1)
	}
	_, err := classes.Parse(text.String())
	assert.ErrorContains(t, err, "more than the limit of 4096 fields")
}

func FuzzParse(f *testing.F) {
	seed, err := os.ReadFile("../../internal/testkit/demo/classes.txt")
	require.NoError(f, err)
	f.Add(string(seed), []byte{1, 0, 0, 0, 0, 0, 0, 0, 0})
	f.Add("behaviour A\n syncVar x B\n set s int?\nclass B\n field b B[]\n", []byte{0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 0})
	f.Fuzz(func(t *testing.T, text string, state []byte) {
		description, err := classes.Parse(text)
		if err != nil {
			return
		}
		again := parse(t, description.String())
		require.Equal(t, description.String(), again.String())
		require.Empty(t, description.ChangesSince(again))
		for _, class := range description.Types(classes.Untrusted) {
			in := b.NewInstance(class, nil)
			changes, _ := in.Read(mirrorproto.NewReader(state), false)
			in.Apply(changes)
		}
	})
}
