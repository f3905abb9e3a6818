package wire

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/net/predict"
)

const (
	// spareLevels is how many levels of earlier rules a client keeps, since a later room may have them.
	spareLevels = 8
	// maxKept bounds the encoded bytes of all that a server can make a client hold.
	maxKept = 1 << 30
)

// download is a client's levels, and how far it has come with those that it lacks.
type download struct {
	levels []*level.Level // the most recently needed last

	// The start of one level's pack, which outlasts a connection and a room.
	partialOf level.Hash
	partial   []byte

	// Since the last welcome.
	owesFetch      bool
	awaited        []level.Hash // asked for, in order
	untold         int          // bytes that it has yet to say it has taken
	received, left int64
}

// Download returns how many bytes of levels have come, and how many there are in all.
// Both count from the last welcome, and are 0 if it has had to fetch nothing. The total may grow.
func (c *Client) Download() (received, total int64) {
	d := &c.download
	return d.received, d.received + d.left
}

// restart takes in that the server has forgotten what it was asked for.
func (d *download) restart() {
	*d = download{levels: d.levels, partialOf: d.partialOf, partial: d.partial}
}

// suspendDownload lets go of rules that lack levels, since a hello that names rules says that the client has those too.
func (c *Client) suspendDownload() {
	c.download.restart()
	if c.cached != nil && (*rules.Sealed)(c.cached).LacksLevels() {
		c.cached, c.hello.cached = nil, rules.Hash{}
	}
}

func (d *download) kept() (bytes int) {
	for _, l := range d.levels {
		bytes += len(l.Encoded())
	}
	return bytes
}

// gather returns the levels with these hashes that the client has, and lets go of the oldest others.
func (d *download) gather(hashes []level.Hash) (found []*level.Level) {
	for _, hash := range hashes {
		if l := level.Find(d.levels, hash); l != nil {
			found = append(found, l)
		}
	}
	spare := slices.DeleteFunc(d.levels, func(l *level.Level) bool { return slices.Contains(found, l) })
	d.levels = slices.Concat(spare[max(len(spare)-spareLevels, 0):], found)
	return found
}

// enterWorld makes the predictor for the cached rules, unless there are levels to fetch first.
func (c *Client) enterWorld() error {
	sealed := (*rules.Sealed)(c.cached)
	hashes := sealed.LevelHashes()
	c.download.owesFetch = len(hashes) > 0
	if sealed.LacksLevels() {
		found := c.download.gather(hashes)
		if len(found) < len(hashes) {
			return nil
		}
		whole, err := sealed.WithLevels(found...)
		if err != nil {
			return err
		}
		c.cached = (*gas.Rules)(whole)
	}
	c.predictor, c.download.partial = predict.New(c.cached), nil
	return nil
}

// flushDownload comes before requests, which the server takes only from a client that has its levels.
func (c *Client) flushDownload(s Sender) error {
	d := &c.download
	if d.untold > 0 {
		var w bin.Coder
		(&taken{visit: c.welcome.visit, bytes: d.untold}).code(&w)
		d.untold = 0
		if err := s.Send(idTaken, w.Bytes()); err != nil {
			return err
		}
	}
	if !d.owesFetch {
		return nil
	}
	d.owesFetch = false
	if c.predictor == nil {
		d.await((*rules.Sealed)(c.cached).LevelHashes())
	}
	var w bin.Coder
	(&fetch{visit: c.welcome.visit, hashes: d.awaited, skip: len(d.partial)}).code(&w)
	return s.Send(idFetch, w.Bytes())
}

// await picks the next levels to ask for, starting with the one that has begun to come.
func (d *download) await(needed []level.Hash) {
	lacking := slices.DeleteFunc(slices.Clone(needed), func(hash level.Hash) bool { return level.Find(d.levels, hash) != nil })
	if i := slices.Index(lacking, d.partialOf); i >= 0 {
		lacking[0], lacking[i] = lacking[i], lacking[0]
	} else {
		d.partial = nil
	}
	d.awaited = lacking[:min(len(lacking), maxFetched)]
	d.received += int64(len(d.partial))
}

func (c *Client) takePiece(body []byte) error {
	d, hash := &c.download, c.download.awaited[0]
	var head piece
	r := new(bin.Coder).Read(body)
	head.code(r)
	data := r.Bytes()
	switch {
	case r.Err() != nil:
		return fmt.Errorf("malformed piece of a level: %w", r.Err())
	case len(data) == 0:
		return errors.New("a piece of a level is empty")
	case len(d.partial)+len(data) > maxPack:
		return fmt.Errorf("level %v is over the limit of %d bytes", hash, maxPack)
	}
	d.partialOf, d.partial = hash, append(d.partial, data...)
	d.untold += len(data)
	d.received, d.left = d.received+int64(len(data)), head.left
	if head.last {
		return c.finishLevel(hash)
	}
	return nil
}

func (c *Client) finishLevel(hash level.Hash) error {
	d := &c.download
	l, err := decodePack(d.partial, hash)
	d.partial = nil
	if err != nil {
		return fmt.Errorf("the server's level %v is unusable: %w", hash, err)
	}
	d.levels, d.awaited = append(d.levels, l), d.awaited[1:]
	if d.kept() > maxKept {
		return fmt.Errorf("the game's levels are over the limit of %d bytes in all", maxKept)
	}
	if len(d.awaited) > 0 {
		return nil
	}
	return c.enterWorld()
}
