package client

import (
	"fmt"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

var (
	idBasicRequest  = mirrorproto.MessageID("Mirror.Authenticators.BasicAuthenticator+AuthRequestMessage")
	idDeviceRequest = mirrorproto.MessageID("Mirror.Authenticators.DeviceAuthenticator+AuthRequestMessage")
)

// sendCredentials comes ahead of the hello. It need not wait for the answer: the
// server holds what follows, and says why in a refusal. A resume token needs none.
func (c *Client) sendCredentials() error {
	o, w := &c.options, new(mirrorproto.Writer)
	id := idBasicRequest
	switch {
	case c.link.Grace() != 0:
		return nil
	case o.Username != "" || o.Password != "":
		w.Text(o.Username)
		w.Text(o.Password)
	case o.DeviceID != "":
		id = idDeviceRequest
		w.Text(o.DeviceID)
	default:
		return nil
	}
	if w.Err() != nil {
		return fmt.Errorf("the credentials cannot be sent: %w", w.Err())
	}
	return c.out.Send(id, w.Bytes())
}
