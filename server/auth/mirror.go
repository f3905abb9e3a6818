package auth

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

var (
	basicRequest   = mirrorproto.MessageID("Mirror.Authenticators.BasicAuthenticator+AuthRequestMessage")
	basicResponse  = mirrorproto.MessageID("Mirror.Authenticators.BasicAuthenticator+AuthResponseMessage")
	deviceRequest  = mirrorproto.MessageID("Mirror.Authenticators.DeviceAuthenticator+AuthRequestMessage")
	deviceResponse = mirrorproto.MessageID("Mirror.Authenticators.DeviceAuthenticator+AuthResponseMessage")
)

// Basic is the server's half of Mirror's BasicAuthenticator: one user name and
// password for everybody. Its players are anonymous, so none replaces another.
func Basic(username, password string) Authenticator {
	return BasicFunc(func(_ context.Context, gotName, gotPassword string) (Identity, error) {
		if same(gotName, username)&same(gotPassword, password) == 0 {
			return Identity{}, Refusal("wrong user name or password")
		}
		return Identity{}, nil
	})
}

// same compares digests, so that its time does not depend on the secret's length either.
func same(a, b string) int {
	x, y := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
	return subtle.ConstantTimeCompare(x[:], y[:])
}

// BasicFunc is [Basic] for a game with accounts, which check looks up.
func BasicFunc(check func(ctx context.Context, username, password string) (Identity, error)) Authenticator {
	return Func(func(ctx context.Context, client Client) (Identity, error) {
		body, err := client.Receive(basicRequest)
		if err != nil {
			return Identity{}, err
		}
		r := mirrorproto.NewReader(body)
		username, password := r.Text(), r.Text()
		if err := r.Err(); err != nil {
			return Identity{}, fmt.Errorf("unusable BasicAuthenticator request: %w", err)
		}
		identity, err := check(ctx, username, password)
		if err != nil {
			return Identity{}, errors.Join(err, answerBasic(client, 200, "Invalid Credentials"))
		}
		return identity, answerBasic(client, 100, "Success")
	})
}

func answerBasic(client Client, code uint8, message string) error {
	var w mirrorproto.Writer
	w.Uint8(code)
	w.Text(message)
	return client.Send(basicResponse, w.Bytes())
}

// Device is the server's half of Mirror's DeviceAuthenticator. It lets anybody
// in, and knows a device again. Whoever has a device's id can pose as it, so
// the identity's Player is a hash of the id.
func Device() Authenticator {
	return Func(func(_ context.Context, client Client) (Identity, error) {
		body, err := client.Receive(deviceRequest)
		if err != nil {
			return Identity{}, err
		}
		r := mirrorproto.NewReader(body)
		id := r.Text()
		if err := r.Err(); err != nil {
			return Identity{}, fmt.Errorf("unusable DeviceAuthenticator request: %w", err)
		}
		if id == "" {
			return Identity{}, Refusal("the client sent no device id")
		}
		sum := sha256.Sum256([]byte("gasmirror device " + id))
		return Identity{Player: "device-" + hex.EncodeToString(sum[:16])}, client.Send(deviceResponse, nil)
	})
}
