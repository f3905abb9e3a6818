package server

// seat reserves a place for a connection: in the named room, or else the first with one free.
func (s *Server) seat(c *connection, name string) (*Room, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r, err := s.place(name)
	if err != nil {
		return nil, err
	}
	r.seated++
	r.admit(c)
	return r, nil
}

// unseat frees a place, and reports whether the room has thereby closed.
func (s *Server) unseat(r *Room) (closed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.seated--; r.seated > 0 || r.lasting {
		return false
	}
	s.unlist(r)
	return true
}
