package auth

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// script is a client that has sent a ticket, or one message.
type script struct {
	ticket string
	id     uint16
	body   []byte
	sent   []string // in hex, with their ids
}

func (s *script) Address() string         { return "test" }
func (s *script) Ticket() (string, error) { return s.ticket, nil }

func (s *script) Receive(id uint16) ([]byte, error) {
	if id != s.id {
		return nil, io.EOF
	}
	return s.body, nil
}

func (s *script) Send(id uint16, body []byte) error {
	s.sent = append(s.sent, inHex(id, body))
	return nil
}

func inHex(id uint16, body []byte) string {
	return fmt.Sprintf("%02x%02x%x", byte(id), byte(id>>8), body)
}

func sending(id uint16, texts ...string) *script {
	var w mirrorproto.Writer
	for _, text := range texts {
		w.Text(text)
	}
	return &script{id: id, body: w.Bytes()}
}

func TestBasicSpeaksAsTheStockServerDid(t *testing.T) {
	capture, err := os.ReadFile("../../testdata/mirror/session_kcp2k_auth_scene.json")
	require.NoError(t, err)
	client := sending(basicRequest, "user", "example")
	identity, err := Basic("user", "example").Authenticate(t.Context(), client)
	require.NoError(t, err)
	assert.Zero(t, identity, "players who share a password must not replace each other")
	require.Len(t, client.sent, 1)
	for _, message := range []string{inHex(client.id, client.body), client.sent[0]} {
		assert.Contains(t, string(capture), fmt.Sprintf("%02x%s", len(message)/2, message))
	}
}

func TestBasicRefusesAllWrongGuessesAlike(t *testing.T) {
	for _, guess := range [][]string{{"user", "exampl"}, {"User", "example"}, {"", ""}, {"userexample", ""}, {"example", "user"}} {
		client := sending(basicRequest, guess...)
		_, err := Basic("user", "example").Authenticate(t.Context(), client)
		require.EqualError(t, err, "wrong user name or password")
		assert.Equal(t, []string{"3066c81400" + hex.EncodeToString([]byte("Invalid Credentials"))}, client.sent)
	}
}

func TestBasicFuncGivesItsIdentityOrError(t *testing.T) {
	down := errors.New("the database is down")
	accounts := BasicFunc(func(_ context.Context, username, password string) (Identity, error) {
		if password != "right" {
			return Identity{Player: username}, down
		}
		return Identity{Player: username}, nil
	})
	identity, err := accounts.Authenticate(t.Context(), sending(basicRequest, "p1", "right"))
	require.NoError(t, err)
	assert.Equal(t, "p1", identity.Player)
	identity, err = accounts.Authenticate(t.Context(), sending(basicRequest, "p1", "wrong"))
	require.ErrorIs(t, err, down)
	assert.Zero(t, identity)
}

func TestDeviceKnowsADeviceAgainWithoutShowingItsID(t *testing.T) {
	login := func(id string) Identity {
		client := sending(deviceRequest, id)
		identity, err := Device().Authenticate(t.Context(), client)
		require.NoError(t, err)
		assert.Equal(t, []string{inHex(deviceResponse, nil)}, client.sent)
		assert.NotContains(t, fmt.Sprint(identity), id)
		return identity
	}
	first := login("0123456789abcdef")
	assert.Equal(t, first, login("0123456789abcdef"))
	assert.NotEqual(t, first, login("0123456789abcdee"))
	_, err := Device().Authenticate(t.Context(), sending(deviceRequest, ""))
	require.ErrorContains(t, err, "no device id")
}

func FuzzMirrorRequests(f *testing.F) {
	f.Add(sending(0, "user", "example").body)
	f.Add([]byte{0, 0, 0, 0})
	f.Add([]byte{0xff, 0xff, 'a'})
	f.Fuzz(func(t *testing.T, body []byte) {
		_, err := Basic("user", "example").Authenticate(t.Context(), &script{id: basicRequest, body: body})
		require.Equal(t, strings.HasPrefix(string(body), "\x05\x00user\x08\x00example"), err == nil, err)

		device := &script{id: deviceRequest, body: body}
		identity, err := Device().Authenticate(t.Context(), device)
		require.Equal(t, err == nil, identity.Player != "")
		require.Equal(t, err == nil, len(device.sent) == 1)
	})
}
