//go:build unix

package main

import "github.com/gasmirror/gasmirror/mirrorproto"

// blinkers counts what arrives, and keeps the others' moves from a client.
// Following those would be a third of a bot's work, and changes nothing for the server.
type blinkers struct {
	mirrorproto.Handler
	kept mirrorproto.Writer
}

func (b *blinkers) Receive(ch mirrorproto.Channel, batch []byte) {
	count("bytes down", len(batch))
	b.kept.Reset()
	for r := mirrorproto.ReadBatch(batch); r.Next(); {
		if r.ID() == mirrorproto.IDEntityState {
			continue
		}
		if b.kept.Len() == 0 {
			b.kept.Float64(r.Time())
		}
		const idSize = 2
		b.kept.VarUint(uint64(idSize + len(r.Body())))
		b.kept.Uint16(r.ID())
		b.kept.Raw(r.Body())
	}
	if b.kept.Len() > 0 {
		b.Handler.Receive(ch, b.kept.Bytes())
	}
}
