package wire

import (
	"math"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

var (
	idFetch = mirrorproto.MessageID("GasMirror.FetchMessage")
	idTaken = mirrorproto.MessageID("GasMirror.TakenMessage")
	idLevel = mirrorproto.MessageID("GasMirror.LevelMessage")
)

// maxFetched is how many levels one fetch may name, which keeps it a small message.
const maxFetched = 64

// IsDownload reports whether a Mirror message id is one that a client sends to get its levels.
func IsDownload(id uint16) bool { return id == idFetch || id == idTaken }

// fetch asks for the packs of some levels. One that names none says that the client has them all.
type fetch struct {
	visit  uint64 // of the welcome that it follows: the next room may get it
	hashes []level.Hash
	skip   int // bytes of the first pack that a lost connection brought
}

func (f *fetch) code(c *bin.Coder) {
	c.Uvarint(&f.visit)
	for i := range bin.List(c, &f.hashes, maxFetched) {
		c.Raw(f.hashes[i][:])
	}
	bin.Range(c, &f.skip, 0, maxPack)
}

// taken tells how many bytes of packs the client has read since it last said so.
type taken struct {
	visit uint64
	bytes int
}

func (t *taken) code(c *bin.Coder) {
	c.Uvarint(&t.visit)
	bin.Range(c, &t.bytes, 1, math.MaxInt32)
}

// piece is the head of a level message, whose other bytes go on with the pack in hand.
type piece struct {
	left int64 // bytes of the fetch that follow this message
	last bool  // of its pack
}

func (p *piece) code(c *bin.Coder) {
	bin.Range(c, &p.left, 0, maxFetched*maxPack)
	c.Flags(&p.last)
}
