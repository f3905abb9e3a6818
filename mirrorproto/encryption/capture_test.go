package encryption

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	tt "github.com/gasmirror/gasmirror/mirrorproto/internal/transporttest"
)

type recording struct {
	ServerKey json.RawMessage
	Sessions  []session
}

type session struct {
	tt.Capture
	Name        string
	LeadingZero bool
	ClientKey   json.RawMessage
}

func load(t testing.TB) (r recording) {
	t.Helper()
	text, err := os.ReadFile("../../testdata/mirror/encryption.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &r))
	require.NotEmpty(t, r.Sessions)
	return r
}

func parse(t *testing.T, text []byte) *Key {
	t.Helper()
	key, err := ParseKey(text)
	require.NoError(t, err)
	return key
}

// plain returns one direction's batches, of both channels.
func (s *session) plain(dir string) (batches [][]byte) {
	for _, b := range s.Batches {
		if b.Dir == dir {
			batches = append(batches, b.Hex)
		}
	}
	return batches
}

func (s *session) salt() []byte { return s.Packets(tt.ToClient)[0][1 : 1+saltSize] }

func eachSession(t *testing.T, test func(t *testing.T, s *session, server, client *Key)) {
	r := load(t)
	for _, s := range r.Sessions {
		t.Run(s.Name, func(t *testing.T) { test(t, &s, parse(t, r.ServerKey), parse(t, s.ClientKey)) })
	}
}

func TestTheServerReadsMirrorsClient(t *testing.T) {
	eachSession(t, func(t *testing.T, s *session, server, client *Key) {
		shared, err := server.private.ECDH(client.private.PublicKey())
		require.NoError(t, err)
		require.Equal(t, s.LeadingZero, shared[0] == 0)

		peers, inner := tt.NewPeers(), new(wire)
		accept, err := Accept(server, peers.Accept, Options{})
		require.NoError(t, err)
		c, packets := accept(inner).(*serverConn), s.Packets(tt.ToServer)
		c.Receive(unreliable, packets[0])
		// The salt is random, so the recorded one takes its place.
		ack := inner.take()[0]
		copy(ack[1:], s.salt())
		require.Equal(t, s.Packets(tt.ToClient)[0], ack)
		c.cipher, err = agree(server, packets[0][1:], s.salt())
		require.NoError(t, err)

		for _, packet := range packets[1:] {
			c.Receive(reliable, packet)
		}
		c.Closed(nil)
		peer := <-peers
		require.NoError(t, <-peer.End)
		require.Equal(t, s.plain(tt.ToServer), peer.Rest(reliable))
	})
}

func TestDialReadsWhatMirrorsClientDid(t *testing.T) {
	eachSession(t, func(t *testing.T, s *session, server, client *Key) {
		peers := tt.NewPeers()
		_, err := dialWith(t.Context(), client, replaying(s.Packets(tt.ToClient)...), peers.Accept, []string{server.Fingerprint()})
		require.NoError(t, err)
		isGreeting := func(batch []byte) bool { return bytes.Equal(batch, greeting) }
		require.Equal(t, slices.DeleteFunc(s.plain(tt.ToClient), isGreeting), (<-peers).Rest(reliable))
	})
}

func TestSealingGivesMirrorsBytes(t *testing.T) {
	eachSession(t, func(t *testing.T, s *session, server, client *Key) {
		c, err := agree(client, server.public, s.salt())
		require.NoError(t, err)
		packets := slices.DeleteFunc(s.Packets(tt.ToServer), func(packet []byte) bool { return packet[0] != opData })
		nonce := packets[0][len(packets[0])-nonceSize:]
		c.first = binary.LittleEndian.Uint64(nonce)
		copy(c.suffix[:], nonce[counterSize:])
		for i, batch := range s.plain(tt.ToServer) {
			require.Equal(t, packets[i], c.seal(make([]byte, len(batch)+Overhead), batch))
		}
	})
}

func TestKeysThatDoNotFitAreRefused(t *testing.T) {
	r := load(t)
	var server, other keyFile
	require.NoError(t, json.Unmarshal(r.ServerKey, &server))
	require.NoError(t, json.Unmarshal(r.Sessions[0].ClientKey, &other))
	for _, c := range []struct {
		file keyFile
		want string
	}{
		{keyFile{server.Fingerprint, server.Public, nil}, "not a key pair"},
		{keyFile{server.Fingerprint, server.Public, server.Public}, "not a P-256 key"},
		{keyFile{server.Fingerprint, other.Public, server.Private}, "does not belong"},
		{keyFile{other.Fingerprint, server.Public, server.Private}, "does not belong"},
	} {
		text, err := json.Marshal(c.file)
		require.NoError(t, err)
		_, err = ParseKey(text)
		assert.ErrorContains(t, err, c.want)
	}
}

func FuzzParseKey(f *testing.F) {
	f.Add([]byte(load(f).ServerKey))
	f.Fuzz(func(t *testing.T, text []byte) {
		if key, err := ParseKey(text); err == nil {
			again, err := key.Marshal()
			require.NoError(t, err)
			require.Equal(t, key.Fingerprint(), parse(t, again).Fingerprint())
		}
	})
}

func TestAKeyFileThatIsNotJSONNamesItsLine(t *testing.T) {
	for text, want := range map[string]string{"": "line 1 ", "// mine\n{}": "line 1 ", "{\n\"PrivateKey\": \"AA==\",\n}": "line 3 "} {
		_, err := ParseKey([]byte(text))
		require.ErrorContains(t, err, want+"is not valid JSON")
	}
}
