package server

// logins is the server's state for Config.Login.
type logins struct{}

func (s *Server) setUpLogins() error { return nil }
