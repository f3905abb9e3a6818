package auth

import (
	"crypto/sha256"
	"sync"
	"time"
)

const (
	// maxSpent is over 160 logins a second, if every ticket lasts as long as it may.
	maxSpent      = 100_000
	sweepInterval = 10 * time.Second
)

// spent remembers the ids of used tickets until they expire. When full it refuses new ones, and forgets none early.
type spent struct {
	capacity int

	mu    sync.Mutex
	until map[[16]byte]int64 // in Unix seconds, by the id's hash
	swept time.Time
	// forgotten is the latest expiry swept out, so that a clock that is put back revives no ticket.
	forgotten int64
}

func spentKey(id string) [16]byte {
	sum := sha256.Sum256([]byte(id))
	return [16]byte(sum[:16])
}

func (s *spent) has(id string) bool {
	key := spentKey(id)
	s.mu.Lock()
	defer s.mu.Unlock()
	_, used := s.until[key]
	return used
}

func (s *spent) add(id string, until, now time.Time) error {
	key := spentKey(id)
	s.mu.Lock()
	defer s.mu.Unlock()
	if now.Sub(s.swept).Abs() >= sweepInterval {
		s.sweep(now)
	}
	switch _, used := s.until[key]; {
	case used:
		return errUsed
	case until.Unix() <= s.forgotten:
		return errExpired
	case len(s.until) >= s.capacity:
		return errBusy
	case s.until == nil:
		s.until = map[[16]byte]int64{}
	}
	s.until[key] = until.Unix()
	return nil
}

func (s *spent) sweep(now time.Time) {
	s.swept = now
	for key, until := range s.until {
		if until < now.Unix() {
			delete(s.until, key)
			s.forgotten = max(s.forgotten, until)
		}
	}
}
