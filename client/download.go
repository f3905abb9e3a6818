package client

// reportDownload tells Options.Downloading of the bytes of levels that this frame has brought.
func (c *Client) reportDownload() {
	if c.options.Downloading == nil {
		return
	}
	received, total := c.link.Download()
	if received > 0 && received != c.downloaded {
		c.options.Downloading(received, total)
	}
	c.downloaded = received
}
