package encryption

import (
	"bytes"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// Key is a P-256 key pair. Any goroutine may use it.
type Key struct {
	private *ecdh.PrivateKey
	public  []byte // DER
}

// keyFile is what Mirror's "Generate Key Pair" button saves.
type keyFile struct {
	Fingerprint string `json:"PublicKeyFingerprint"`
	Public      []byte `json:"PublicKey"`
	Private     []byte `json:"PrivateKey"` // PKCS #8
}

// GenerateKey returns a new key.
func GenerateKey() (*Key, error) {
	private, err := ecdh.P256().GenerateKey(rand.Reader)
	if err != nil {
		return nil, err
	}
	return newKey(private)
}

func newKey(private *ecdh.PrivateKey) (*Key, error) {
	public, err := x509.MarshalPKIXPublicKey(private.PublicKey())
	if err != nil {
		return nil, err
	}
	return &Key{private: private, public: public}, nil
}

// ParseKey reads a key pair in Mirror's JSON. Its errors quote nothing of the text.
func ParseKey(text []byte) (*Key, error) {
	var file keyFile
	err := json.Unmarshal(text, &file)
	if syntax, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		// Its own message would quote a character of the secret.
		line := 1 + bytes.Count(text[:max(syntax.Offset-1, 0)], []byte("\n"))
		return nil, fmt.Errorf("it is not a key pair in Mirror's JSON: line %d is not valid JSON, which has no comments or trailing commas", line)
	}
	if err != nil || len(file.Private) == 0 {
		return nil, errors.New("it is not a key pair in Mirror's JSON, with a PrivateKey in base64")
	}
	parsed, err := x509.ParsePKCS8PrivateKey(file.Private)
	signing, isElliptic := parsed.(*ecdsa.PrivateKey)
	if err != nil || !isElliptic {
		return nil, errNotP256
	}
	private, err := signing.ECDH()
	if err != nil || private.Curve() != ecdh.P256() {
		return nil, errNotP256
	}
	key, err := newKey(private)
	if err != nil {
		return nil, err
	}
	if !bytes.Equal(file.Public, key.public) || file.Fingerprint != key.Fingerprint() {
		return nil, errors.New("its PublicKey or PublicKeyFingerprint does not belong to its PrivateKey")
	}
	return key, nil
}

var errNotP256 = errors.New("its PrivateKey is not a P-256 key in PKCS #8")

// Marshal returns the key pair, with its secret, in the JSON that [ParseKey] and Mirror read.
func (k *Key) Marshal() ([]byte, error) {
	private, err := x509.MarshalPKCS8PrivateKey(k.private)
	if err != nil {
		return nil, err
	}
	return json.Marshal(keyFile{Fingerprint: k.Fingerprint(), Public: k.public, Private: private})
}

// Fingerprint returns what clients pin, as Mirror's list of trusted signatures takes it.
func (k *Key) Fingerprint() string { return fingerprint(k.public) }

func fingerprint(public []byte) string {
	sum := sha256.Sum256(public)
	return hex.EncodeToString(sum[:])
}

// ParseFingerprint checks a fingerprint, and returns it in lower case.
func ParseFingerprint(text string) (string, error) {
	if sum, err := hex.DecodeString(text); err != nil || len(sum) != sha256.Size {
		return "", fmt.Errorf("a fingerprint is %d hexadecimal digits", 2*sha256.Size)
	}
	return strings.ToLower(text), nil
}

func parsePublicKey(der []byte) (*ecdh.PublicKey, error) {
	parsed, err := x509.ParsePKIXPublicKey(der)
	if signing, isElliptic := parsed.(*ecdsa.PublicKey); err == nil && isElliptic {
		if public, err := signing.ECDH(); err == nil && public.Curve() == ecdh.P256() {
			return public, nil
		}
	}
	return nil, errors.New("the peer's public key is not a point of P-256")
}
