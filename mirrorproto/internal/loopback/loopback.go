// Package loopback makes "localhost" mean both IP families to a listener. A
// Mirror client tries only the first address that the name resolves to.
package loopback

import (
	"io"
	"net"
	"strings"
)

// portTries bounds the search for a port that is free in both families.
const portTries = 8

// Listen opens addr with open, which is net.Listen or net.ListenPacket. The
// host localhost gives 127.0.0.1 and, if the machine has it, ::1 on the same port.
func Listen[S io.Closer](network, addr string, open func(network, addr string) (S, error), addrOf func(S) net.Addr) ([]S, error) {
	host, port, _ := net.SplitHostPort(addr) // open reports a bad address
	both := strings.EqualFold(host, "localhost")
	if both {
		addr = net.JoinHostPort("127.0.0.1", port)
		both = HasIPv6()
	}
	for try := 1; ; try++ {
		first, err := open(network, addr)
		if err != nil {
			return nil, err
		}
		if !both {
			return []S{first}, nil
		}
		_, boundPort, _ := net.SplitHostPort(addrOf(first).String())
		second, err := open(network, net.JoinHostPort("::1", boundPort))
		if err == nil {
			return []S{first, second}, nil
		}
		_ = first.Close()
		if port != "0" || try == portTries {
			return nil, err
		}
	}
}

// HasIPv6 reports whether the machine has ::1.
func HasIPv6() bool {
	probe, err := net.ListenPacket("udp", "[::1]:0")
	if err == nil {
		_ = probe.Close()
	}
	return err == nil
}
