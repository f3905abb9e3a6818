package server

// resumes is the server's state for Config.Grace.
type resumes struct{}

func (s *Server) setUpResumes() error { return nil }
