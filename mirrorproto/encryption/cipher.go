package encryption

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"sync/atomic"
)

// The first byte of a packet.
const (
	opData  = 1
	opStart = 2
	opAck   = 3
	opFin   = 4
)

// Sizes in bytes.
const (
	// Overhead is what each batch grows by, and so what a transport's limits fall by.
	Overhead = 1 + tagSize + nonceSize

	tagSize       = 16
	nonceSize     = 12
	counterSize   = 8
	saltSize      = 64
	publicKeySize = 91
	secretSize    = 32
)

const keyInfo = "Mirror/EncryptionTransport"

var (
	errForged    = errors.New("received a packet that does not decrypt: it was changed on the way")
	errReflected = errors.New("received a packet that this end had sent")
	errReplayed  = errors.New("received a packet for the second time, or far too late")
)

// packetCipher seals and opens one connection's data. Any goroutine may seal, and one at a time may open.
type packetCipher struct {
	aead cipher.AEAD
	// A nonce of ours is a counter, which starts at first, and then suffix. All of it is
	// random, which is what keeps it apart from the nonces that the peer uses with this key.
	first  uint64
	suffix [nonceSize - counterSize]byte
	sealed atomic.Uint64
	opened replayWindow
}

// agree does the costly part of a handshake.
func agree(own *Key, peerDER, salt []byte) (*packetCipher, error) {
	peer, err := parsePublicKey(peerDER)
	if err != nil {
		return nil, err
	}
	shared, err := own.private.ECDH(peer)
	if err != nil {
		return nil, err
	}
	// Mirror holds the secret as a number, which has no leading zeros.
	secret, err := hkdf.Key(sha256.New, bytes.TrimLeft(shared, "\x00"), salt, keyInfo, secretSize)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(secret)
	if err != nil {
		return nil, err
	}
	aead, err := cipher.NewGCM(block)
	if err != nil {
		return nil, err
	}
	var nonce [nonceSize]byte
	rand.Read(nonce[:])
	c := &packetCipher{aead: aead, first: binary.LittleEndian.Uint64(nonce[:])}
	copy(c.suffix[:], nonce[counterSize:])
	return c, nil
}

// seal returns the packet for a batch, in space, which must have the capacity.
func (c *packetCipher) seal(space, batch []byte) []byte {
	packet := space[:len(batch)+Overhead]
	packet[0] = opData
	nonce := packet[len(packet)-nonceSize:]
	counter := c.first + c.sealed.Add(1) - 1
	binary.LittleEndian.PutUint64(nonce, counter)
	copy(nonce[counterSize:], c.suffix[:])
	c.aead.Seal(packet[1:1], nonce, batch, nil)
	return packet
}

// open returns the batch in a data packet, in space.
func (c *packetCipher) open(space, packet []byte) ([]byte, error) {
	if len(packet) <= Overhead {
		return nil, errors.New("received a data packet that is too short")
	}
	sealed, nonce := packet[1:len(packet)-nonceSize], packet[len(packet)-nonceSize:]
	counter := binary.LittleEndian.Uint64(nonce)
	if counter-c.first < c.sealed.Load() && bytes.Equal(nonce[counterSize:], c.suffix[:]) {
		return nil, errReflected
	}
	if !c.opened.isFresh(counter) {
		return nil, errReplayed
	}
	batch, err := c.aead.Open(space[:0], nonce, sealed, nil)
	if err != nil {
		return nil, errForged
	}
	c.opened.add(counter)
	return batch, nil
}
