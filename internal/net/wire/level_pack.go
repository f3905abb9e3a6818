package wire

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// maxPack has room for a level that does not compress.
const maxPack = level.MaxEncoded + level.MaxEncoded/64

// Packs holds a game's levels as they are sent, and as a client's files hold them: each is its size and then its DEFLATE stream.
// It does not change, so all rooms share it.
type Packs map[level.Hash][]byte

// PackLevels compresses the levels of a game.
func PackLevels(game *gas.Rules) Packs {
	packs := Packs{}
	for _, l := range (*rules.Sealed)(game).Levels() {
		packs[l.Hash()] = pack(l.Encoded())
	}
	return packs
}

func pack(encoded []byte) []byte {
	out := bytes.NewBuffer(binary.AppendUvarint(nil, uint64(len(encoded))))
	// The setting is valid and a buffer takes everything, so none of these fails.
	w, _ := flate.NewWriter(out, flate.DefaultCompression)
	_, _ = w.Write(encoded)
	_ = w.Close()
	return out.Bytes()
}

// Unpack returns a level's bytes, if they have the size that the pack states and that hash.
func Unpack(packed []byte, hash level.Hash) ([]byte, error) {
	in := bytes.NewReader(packed)
	size, err := binary.ReadUvarint(in)
	if err != nil || size > level.MaxEncoded {
		return nil, fmt.Errorf("it states no size of at most %d bytes", level.MaxEncoded)
	}
	encoded, err := io.ReadAll(io.LimitReader(flate.NewReader(in), int64(size)+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("it does not inflate: %w", err)
	case uint64(len(encoded)) != size:
		return nil, fmt.Errorf("it does not have its stated %d bytes", size)
	case level.HashOf(encoded) != hash:
		return nil, errors.New("it does not match its hash")
	}
	return encoded, nil
}
