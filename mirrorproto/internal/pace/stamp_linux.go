package pace

import (
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// maxAge bounds what a stamp can claim, since it is by the wall clock, which may be set.
const maxAge = time.Second

// Stamp is the control message of SO_TIMESTAMP_NEW, in which the kernel tells when bytes arrived.
type Stamp struct {
	header          unix.Cmsghdr
	seconds, micros int64
}

// Expect has a recvmsg fill in s.
func (s *Stamp) Expect(message *unix.Msghdr) {
	*s = Stamp{}
	message.Control = (*byte)(unsafe.Pointer(s))
	message.SetControllen(int(unsafe.Sizeof(*s)))
}

// Time returns the time of arrival, for a read that has just ended.
func (s *Stamp) Time(now time.Time) time.Time {
	if s.header.Type != unix.SO_TIMESTAMP_NEW {
		return now
	}
	age := now.Sub(time.Unix(s.seconds, 1000*s.micros))
	return now.Add(-min(max(age, 0), maxAge))
}
