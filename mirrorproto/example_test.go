package mirrorproto_test

import (
	"fmt"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// The fields of the C# struct { public string name; public int score; }, as Mirror writes them.
func Example() {
	var w mirrorproto.Writer
	w.Text("Ada")
	w.VarInt32(-3)
	fmt.Printf("% x\n", w.Bytes())

	r := mirrorproto.NewReader(w.Bytes())
	name, score := r.Text(), r.VarInt32()
	fmt.Println(name, score, r.Err())
	// Output:
	// 04 00 41 64 61 05
	// Ada -3 <nil>
}
