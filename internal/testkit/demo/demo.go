// Package demo is the Go that is generated for the C# classes in the adapter's Tests~/Editor/DemoClasses.cs, of which
// ClassExportTests writes classes.yaml and classes.txt. Namespace Demo is the project that Mirror's vectors came from.
package demo

//go:generate go run github.com/gasmirror/gasmirror/cmd/gasmirror generate .

import (
	"bytes"
	"embed"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
)

// Files are those of a game with these classes.
//
//go:embed *.yaml
var Files embed.FS

// BlobState is what Demo.Blob's OnSerialize writes.
var BlobState = behaviour.Custom(Blob.Type, behaviour.Codec[[]byte]{
	Write: func(w *mirrorproto.Writer, data []byte) {
		w.Uint16(uint16(len(data)))
		w.Raw(data)
	},
	Read: func(r *mirrorproto.Reader) []byte { return bytes.Clone(r.Raw(int(r.Uint16()))) },
}).Default([]byte{1, 2, 3})

// Money has a writer of its own in C#. So has Demo.Odd.Sealed, for which Go supplies nothing.
type Money = int64

var MoneyCodec = behaviour.Long
